//! The first roll and step of a spelling, from the commonest shapes of numbers.

use std::collections::BTreeMap;

use super::{Addition, JOINTS_TRIED, NUMBERS_COUNTED, SHAPES_TRIED, Tokens};
use crate::read::layout::description::Layout;
use crate::read::layout::marks::{Hop, Mark, MarkKind, Target, lines};
use crate::read::layout::pattern::{Hole, Pattern};
use crate::read::layout::search::score::{Scored, best};
use crate::read::layout::search::shapes::{Shapes, may_be_point};

const MIN_SIGHTINGS_OF_A_SEED: usize = 5;

impl<'a> Tokens<'a> {
    /// The words that stand for dice, as in `six five`: each comes with steps of one length.
    pub fn words_for_dice(&self) -> BTreeMap<String, u8> {
        let mut layout = Layout::default();
        layout.lines.step = self
            .seeds()
            .1
            .into_iter()
            .filter(|step| step.count(Hole::To) == 1)
            .take(1)
            .collect();
        let marks = self.marked(&layout);
        // For each word: the lines with two steps that have it, those with a step of each length, and the doubles.
        let mut tallies: BTreeMap<String, (usize, [usize; 6], [usize; 6])> = BTreeMap::new();
        for line in lines(&marks) {
            let lengths: Vec<usize> = line.iter().filter_map(length_of_step).collect();
            if lengths.len() < 2 {
                continue;
            }
            let mut words: Vec<String> = line
                .iter()
                .filter(|mark| mark.is_word())
                .map(|mark| mark.text(self.text).to_lowercase())
                .collect();
            words.sort();
            words.dedup();
            for word in words {
                let (count, with_length, doubles) = tallies.entry(word).or_default();
                *count += 1;
                for face in 0..6 {
                    with_length[face] += usize::from(lengths.contains(&(face + 1)));
                    doubles[face] += usize::from(lengths.iter().all(|&length| length == face + 1));
                }
            }
        }
        let mut numbers = BTreeMap::new();
        for (word, (count, with_length, doubles)) in tallies {
            let face_with = |tally: [usize; 6], tenths| {
                (1..)
                    .zip(tally)
                    .find(|&(_, own)| 10 * own >= tenths * count)
                    .map(|(face, _)| face)
            };
            let of_double = face_with(doubles, 10).map(|face: u8| 11 * face);
            numbers.extend(
                of_double
                    .or(face_with(with_length, 9).filter(|_| count >= 3))
                    .map(|number| (word, number)),
            );
        }
        numbers
    }

    /// The likeliest patterns for a roll, and for a step.
    pub(super) fn seeds(&self) -> (Vec<Pattern>, Vec<Pattern>) {
        let [mut rolls, mut bare_rolls, mut joints, mut steps] = <[Shapes; 4]>::default();
        let is_face = |number| Hole::Die.takes(number);
        let mut counted = 0;
        for line in self.lines() {
            let numbers = (0..line.marks.len()).filter_map(|at| Some((at, line.number(at)?)));
            let mut has_step = false;
            for (at, number) in numbers.clone().take(NUMBERS_COUNTED) {
                let pair = line
                    .partner(at)
                    .and_then(|next| Some((next, line.number(next)?)));
                if let Some((next, other)) =
                    pair.filter(|&(_, other)| may_be_point(number) && may_be_point(other))
                {
                    let is_step = number.max(other) > 6;
                    has_step |= is_step && number.abs_diff(other) <= 6;
                    for holes in [[Hole::From, Hole::To], [Hole::From, Hole::Die]]
                        .into_iter()
                        .filter(|_| is_step)
                    {
                        let is_hit = if holes[1] == Hole::To {
                            (1..=6).contains(&number.abs_diff(other))
                        } else {
                            is_face(other)
                        };
                        let holes = [(at, holes[0]), (next, holes[1])];
                        joints.note(line, &line.core(&holes), is_hit);
                        // Among bare cells only the words before them tell a step from a roll.
                        if self.has_rolls || line.marks[at + 1].kind == MarkKind::Break {
                            steps.note_in_contexts(line, &holes, is_hit);
                        }
                    }
                }
                if self.has_rolls {
                    continue;
                }
                let two_faces = pair.map(|(next, other)| {
                    (
                        vec![(at, Hole::Die), (next, Hole::Die)],
                        is_face(number) && is_face(other),
                    )
                });
                for (holes, is_hit) in two_faces
                    .into_iter()
                    .chain([(vec![(at, Hole::Roll)], Hole::Roll.takes(number))])
                {
                    bare_rolls.note(line, &line.core(&holes), is_hit);
                    rolls.note_in_contexts(line, &holes, is_hit);
                }
            }
            if has_step || counted > 0 {
                counted += numbers.count();
            }
            if counted > NUMBERS_COUNTED {
                break;
            }
        }
        for shapes in [&mut rolls, &mut bare_rolls, &mut joints, &mut steps] {
            shapes.keep_varied();
        }
        // One roll has many contexts, which must not crowd out the other shapes.
        let mut ranked: Vec<(usize, Pattern)> = Vec::new();
        for pattern in rolls.commonest(10 * SHAPES_TRIED, MIN_SIGHTINGS_OF_A_SEED, 1) {
            let rank = ranked
                .iter()
                .filter(|(_, other)| other.core_parts() == pattern.core_parts())
                .count();
            ranked.push((rank / 3, pattern));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        let mut roll_seeds: Vec<Pattern> = ranked
            .into_iter()
            .map(|(_, pattern)| pattern)
            .take(4 * SHAPES_TRIED)
            .collect();
        for (place, bare) in bare_rolls
            .commonest(3, MIN_SIGHTINGS_OF_A_SEED, 0)
            .into_iter()
            .enumerate()
        {
            roll_seeds.retain(|seed| *seed != bare);
            roll_seeds.insert(place.min(roll_seeds.len()), bare);
        }
        let mut step_seeds = joints.commonest(JOINTS_TRIED, MIN_SIGHTINGS_OF_A_SEED, 1);
        step_seeds.extend(steps.commonest(SHAPES_TRIED, MIN_SIGHTINGS_OF_A_SEED, 1));
        (roll_seeds, step_seeds)
    }

    /// The roll and the step that predict each other best, and on which side of its move the roll stands.
    pub(super) fn best_seed(
        &self,
        base: &Layout,
        rolls: &[Pattern],
        steps: &[Pattern],
    ) -> Option<Scored> {
        let layout = |roll: Option<&Pattern>, step: &Pattern, dice_after_move| {
            let mut layout = base.clone();
            layout.dice_after_move = dice_after_move;
            layout.lines.roll = Vec::from_iter(roll.cloned());
            layout.lines.step = vec![step.clone()];
            layout
        };
        if self.has_rolls {
            return best(
                steps
                    .iter()
                    .map(|step| self.score(layout(None, step, false))),
            )
            .filter(|seed| seed.whole_turns > 0);
        }
        let first_numbers = self
            .marks
            .iter()
            .enumerate()
            .filter(|(_, mark)| matches!(mark.kind, MarkKind::Number(_)));
        let end = first_numbers
            .map(|(at, _)| at)
            .nth(2 * NUMBERS_COUNTED)
            .unwrap_or(self.marks.len());
        let start = Tokens {
            marks: &self.marks[..end],
            ..*self
        };
        let mut first_tries = Vec::new();
        for roll in rolls.iter().take(SHAPES_TRIED + 3) {
            for step in steps {
                first_tries.extend(
                    [false, true].map(|is_after| start.score(layout(Some(roll), step, is_after))),
                );
            }
        }
        let first = first_tries
            .into_iter()
            .rev()
            .max_by_key(|scored| scored.points + 2 * scored.whole_turns as i32)?
            .layout;
        let with_roll = |roll| {
            self.score(layout(
                Some(roll),
                &first.lines.step[0],
                first.dice_after_move,
            ))
        };
        let is_seed = |seed: &Scored| {
            seed.whole_turns >= MIN_SIGHTINGS_OF_A_SEED && 5 * seed.whole_turns > seed.turns
        };
        let alone = best(rolls.iter().map(with_roll)).filter(is_seed);
        alone.or_else(|| {
            self.seed_with_two_rolls(base, rolls, &steps[0])
                .filter(is_seed)
        })
    }

    /// Two players may write their steps alike and their rolls not. Each roll by itself then has the steps of two turns.
    fn seed_with_two_rolls(
        &self,
        base: &Layout,
        rolls: &[Pattern],
        step: &Pattern,
    ) -> Option<Scored> {
        let rolls = &rolls[..rolls.len().min(SHAPES_TRIED + 3)];
        let mut tries = Vec::new();
        for (index, first) in rolls.iter().enumerate() {
            for second in rolls[index + 1..]
                .iter()
                .filter(|second| second.core_parts() != first.core_parts())
            {
                let mut layout = base.clone();
                layout.lines.roll = vec![first.clone(), second.clone()];
                layout.lines.step = vec![step.clone()];
                layout.lines.chains = true;
                tries.push(self.score(layout));
            }
        }
        let found = best(tries)?;
        Some(found).filter(|found| 2 * found.whole_turns > found.turns)
    }

    /// Tries to add a second spelling of the roll and of the step together, since in a chat each player may have their
    /// own. Neither would raise the score alone. The pair is kept only if it raises the number of whole turns by more
    /// than half.
    pub(super) fn with_second_hand(
        &self,
        scored: Scored,
        rolls: &[Pattern],
        steps: &[Pattern],
    ) -> Scored {
        let mut tries = vec![scored.clone()];
        for step in steps
            .iter()
            .filter(|step| **step != scored.layout.lines.step[0])
            .take(2)
        {
            let with_step = Addition::Step(step.clone()).made_to(&scored.layout);
            let with_both = rolls
                .iter()
                .take(2 * SHAPES_TRIED)
                .map(|roll| self.score(Addition::Roll(roll.clone()).made_to(&with_step)));
            tries.extend(with_both.filter(|both| 2 * both.whole_turns > 3 * scored.whole_turns));
        }
        best(tries).unwrap_or(scored)
    }
}

fn length_of_step(mark: &Mark) -> Option<usize> {
    let MarkKind::Step(Hop {
        from: Some(from),
        to: Target::Number(to),
    }) = mark.kind
    else {
        return None;
    };
    let apart = usize::from(from.abs_diff(to));
    Some(apart.min(24usize.saturating_sub(apart)))
}
