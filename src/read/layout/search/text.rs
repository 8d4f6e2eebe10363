//! Learns how a text spells its rolls and steps. It starts from the commonest shapes of numbers, and then adds
//! whatever makes more turns use all their dice: a word for off, a word for the head, a second way to write a roll.

use std::collections::BTreeMap;

use super::score::{Scored, best};
use super::shapes::{Line, Shapes, may_be_point};
use crate::read::grammar::words::{Word, whole_word};
use crate::read::layout::description::{Layout, Meaning};
use crate::read::layout::fields::meaning_of_name;
use crate::read::layout::marks::{Hop, Kind, Mark, Target, lines, unescaped};
use crate::read::layout::pattern::{Hole, Pattern};
use crate::read::layout::spelling::Speller;

/// So many numbers are counted to find the commonest shapes, from the first line that may be a turn.
const NUMBERS_COUNTED: usize = 1200;
/// A shape is a habit if it is seen so often. One turn alone never decides how it is read.
const MIN_SIGHTINGS: usize = 2;
const MIN_SIGHTINGS_OF_A_SEED: usize = 5;
/// How many shapes of each kind are tried.
const JOINTS_TRIED: usize = 4;
pub(super) const SHAPES_TRIED: usize = 12;
/// Each round may add several spellings, and those show where to look in the next.
const ROUNDS: usize = 6;
const TURNS_OF_A_LARGE_GAIN: usize = 16;
/// The spellings that anyone may use for a repeated step. One sighting of these is enough.
const USUAL_REPEATS: [&str; 6] = [
    "({count})",
    "x{count}",
    "х{count}",
    "×{count}",
    "(x{count})",
    "(х{count})",
];

/// A sample as tokens. Where the rolls are in a field of their own, they are already made.
pub(in crate::read::layout) struct Tokens<'a> {
    pub marks: &'a [Mark],
    pub text: &'a str,
    pub has_rolls: bool,
}

/// One more spelling for a layout.
#[derive(Clone)]
enum Addition {
    Roll(Pattern),
    Step(Pattern),
    Repeat(Pattern),
    RepeatBefore(Pattern),
    Times(String, u8),
    Event(Meaning, String),
}

impl Addition {
    fn made_to(&self, layout: &Layout) -> Layout {
        let mut layout = layout.clone();
        let spelling = &mut layout.lines;
        match self.clone() {
            Addition::Roll(pattern) => spelling.roll.push(pattern),
            Addition::Step(pattern) => spelling.step.push(pattern),
            Addition::Repeat(pattern) => spelling.repeat.push(pattern),
            Addition::RepeatBefore(pattern) => spelling.repeat_before.push(pattern),
            Addition::Times(word, count) => {
                spelling.times.insert(word, count);
            }
            Addition::Event(meaning, word) => layout.add_event(meaning, &word),
        }
        layout
    }

    /// Of equally good spellings, a step's fullest says most, and a roll's shortest also finds the passes.
    fn preference(&self) -> i32 {
        match self {
            Addition::Roll(pattern) => -(pattern.parts.len() as i32),
            // A word for the head stands far from a word for off, which may have a die beside it.
            Addition::Step(pattern) if pattern.count(Hole::From) == 0 => {
                pattern.parts.len() as i32 - 100
            }
            Addition::Step(pattern)
            | Addition::Repeat(pattern)
            | Addition::RepeatBefore(pattern) => pattern.parts.len() as i32,
            Addition::Times(..) | Addition::Event(..) => 0,
        }
    }
}

impl<'a> Tokens<'a> {
    pub fn of(marks: &'a [Mark], text: &'a str) -> Tokens<'a> {
        Tokens {
            marks,
            text,
            has_rolls: false,
        }
    }

    fn lines(&self) -> impl Iterator<Item = Line<'a>> {
        let text = self.text;
        lines(self.marks).map(move |marks| Line { marks, text })
    }

    pub fn marked(&self, layout: &Layout) -> Vec<Mark> {
        let speller = Speller::new(layout);
        let mut marks = Vec::with_capacity(self.marks.len());
        for line in lines(self.marks) {
            speller.mark_line(line, &mut marks);
        }
        marks
    }

    pub fn score(&self, layout: Layout) -> Scored {
        let marks = self.marked(&layout);
        Scored::of(layout, &marks)
    }

    /// The best spelling, and then those that differ from it only in which rolls with no steps they find.
    pub fn learn(&self, base: &Layout) -> Vec<Scored> {
        let (rolls, steps) = self.seeds();
        let Some(seed) = self.best_seed(base, &rolls, &steps) else {
            return Vec::new();
        };
        let mut scored = self.with_second_hand(seed, &rolls, &steps);
        for _ in 0..ROUNDS {
            let points = scored.points;
            scored = self.improved(self.with_usual_repeats(scored));
            if scored.points == points {
                break;
            }
        }
        let mut others: Vec<Scored> = Vec::new();
        for roll in rolls {
            let mut replaced = scored.layout.clone();
            replaced.lines.roll[0] = roll.clone();
            for other in [replaced, Addition::Roll(roll).made_to(&scored.layout)]
                .map(|layout| self.score(layout))
            {
                let is_new = others
                    .iter()
                    .chain([&scored])
                    .all(|known| (known.turns, known.points) != (other.turns, other.points));
                if other.points >= scored.points && is_new {
                    others.push(other);
                }
            }
        }
        others.sort_by_key(|other| (-other.points, other.turns));
        others.truncate(4);
        others.insert(0, scored);
        others
    }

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
                .filter(|mark| matches!(mark.kind, Kind::Word(_)))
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
    fn seeds(&self) -> (Vec<Pattern>, Vec<Pattern>) {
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
                    let is_short = [
                        number.abs_diff(other),
                        24u16.saturating_sub(number.abs_diff(other)),
                    ]
                    .iter()
                    .any(|pips| (1..=12).contains(pips));
                    let is_step = number.max(other) > 6;
                    has_step |= is_step && number.abs_diff(other) <= 6;
                    for holes in [[Hole::From, Hole::To], [Hole::From, Hole::Die]]
                        .into_iter()
                        .filter(|_| is_step)
                    {
                        let is_hit = if holes[1] == Hole::To {
                            is_short && number.abs_diff(other) <= 6
                        } else {
                            is_face(other)
                        };
                        let holes = [(at, holes[0]), (next, holes[1])];
                        joints.note(line, &line.alone(&holes), is_hit);
                        // Among bare cells only the words before them tell a step from a roll.
                        if self.has_rolls || line.marks[at + 1].kind == Kind::Break {
                            line.in_contexts(&holes)
                                .iter()
                                .for_each(|shape| steps.note(line, shape, is_hit));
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
                    bare_rolls.note(line, &line.alone(&holes), is_hit);
                    line.in_contexts(&holes)
                        .iter()
                        .for_each(|shape| rolls.note(line, shape, is_hit));
                }
            }
            counted += if has_step || counted > 0 {
                numbers.count()
            } else {
                0
            };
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
    fn best_seed(&self, base: &Layout, rolls: &[Pattern], steps: &[Pattern]) -> Option<Scored> {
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
            .filter(|(_, mark)| matches!(mark.kind, Kind::Number(_)));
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
        best(rolls.iter().map(with_roll)).filter(|seed| {
            seed.whole_turns >= MIN_SIGHTINGS_OF_A_SEED && 5 * seed.whole_turns > seed.turns
        })
    }

    /// In a chat each player may have a spelling of their own. Neither a roll nor a step of it helps by itself.
    fn with_second_hand(&self, scored: Scored, rolls: &[Pattern], steps: &[Pattern]) -> Scored {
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

    fn improved(&self, mut scored: Scored) -> Scored {
        for change in [
            |layout: &mut Layout| layout.lines.chains ^= true,
            |layout: &mut Layout| layout.roll_repeats ^= true,
        ] {
            let mut changed = scored.layout.clone();
            change(&mut changed);
            let changed = self.score(changed);
            if changed.points > scored.points
                || (changed.points == scored.points
                    && changed.layout.lines.chains
                    && !changed.layout.roll_repeats)
            {
                scored = changed;
            }
        }
        let mut tried: Vec<(i32, Addition)> = Vec::new();
        for addition in self.additions(&scored) {
            let points = self.score(addition.made_to(&scored.layout)).points;
            if points > scored.points {
                tried.push((points, addition));
            }
        }
        // A number with nothing around it may be anything, so it is taken for a step only if nothing else helps.
        // One in brackets is more often a count.
        let is_bare = |addition: &Addition| match addition {
            Addition::Step(pattern) => {
                pattern.parts.len() == 1 || String::from(pattern.clone()).contains("({from})")
            }
            _ => false,
        };
        tried
            .sort_by_key(|(points, addition)| (is_bare(addition), -points, -addition.preference()));
        let points_before = scored.points;
        for (_, addition) in tried {
            if is_bare(&addition) && scored.points > points_before {
                break;
            }
            let added = self.score(addition.made_to(&scored.layout));
            // A turn has up to four steps. A spelling that makes many more and completes few turns fits by chance.
            let completed = added.whole_turns.saturating_sub(scored.whole_turns);
            if added.points > scored.points
                && completed > 0
                && added.steps <= scored.steps + 5 * completed
            {
                scored = self.with_usual_repeats(added);
                // The others were ranked on a text that was far worse understood.
                if completed >= TURNS_OF_A_LARGE_GAIN {
                    break;
                }
            }
        }
        scored
    }

    fn with_usual_repeats(&self, mut scored: Scored) -> Scored {
        for pattern in USUAL_REPEATS
            .into_iter()
            .filter_map(|text| Pattern::try_from(String::from(text)).ok())
        {
            if scored.layout.lines.repeat.contains(&pattern) {
                continue;
            }
            let added = self.score(Addition::Repeat(pattern).made_to(&scored.layout));
            if added.points > scored.points {
                scored = added;
            }
        }
        scored
    }

    /// The shapes that are common in the turns which do not yet use all their dice, and rare in those that do.
    fn additions(&self, scored: &Scored) -> Vec<Addition> {
        let marks = self.marked(&scored.layout);
        let [
            mut rolls,
            mut doubles,
            mut steps,
            mut offs,
            mut heads,
            mut repeats,
        ] = <[Shapes; 6]>::default();
        let mut words: BTreeMap<String, [usize; 2]> = BTreeMap::new();
        let mut calm_numbers = 0;
        for (tokens, marked) in self.lines().zip(lines(&marks)) {
            let marked = Line {
                marks: marked,
                text: self.text,
            };
            for (at, mark) in marked.marks.iter().enumerate() {
                let is_troubled = scored.is_troubled(mark.span.start);
                if matches!(mark.kind, Kind::Word(_)) && words.len() < 1000 {
                    let word = unescaped(mark.text(self.text)).to_lowercase();
                    words.entry(word).or_default()[usize::from(!is_troubled)] += 1;
                }
                let Some(number) = marked.number(at).filter(|&number| may_be_point(number)) else {
                    continue;
                };
                calm_numbers += usize::from(!is_troubled);
                if !is_troubled && calm_numbers > NUMBERS_COUNTED {
                    continue;
                }
                let kinds = [
                    (&mut offs, Hole::From),
                    (&mut heads, Hole::To),
                    (&mut repeats, Hole::Count),
                    (&mut doubles, Hole::Double),
                ];
                for (shapes, hole) in kinds.into_iter().filter(|(_, hole)| hole.takes(number)) {
                    let own = marked
                        .with_words(at, hole)
                        .into_iter()
                        .filter(|shape| shape.len() > 1 || hole == Hole::From);
                    own.for_each(|shape| shapes.note(marked, &shape, is_troubled));
                }
                if let Some(next) = marked.partner(at) {
                    steps.note(
                        marked,
                        &marked.alone(&[(at, Hole::From), (next, Hole::To)]),
                        is_troubled,
                    );
                }
            }
            // A roll may have been taken for a step, so rolls are looked for among the tokens.
            for at in (0..tokens.marks.len())
                .filter(|&at| !self.has_rolls && scored.is_troubled(tokens.marks[at].span.start))
            {
                let is_known = |mark: &Mark| {
                    matches!(mark.kind, Kind::Roll(_))
                        && mark.span.start == tokens.marks[at].span.start
                };
                let Some(number) = tokens
                    .number(at)
                    .filter(|_| !marked.marks.iter().any(is_known))
                else {
                    continue;
                };
                let next = tokens.partner(at).filter(|&next| {
                    Hole::Die.takes(number)
                        && tokens
                            .number(next)
                            .is_some_and(|other| Hole::Die.takes(other))
                });
                let holes = match next {
                    Some(next) => vec![(at, Hole::Die), (next, Hole::Die)],
                    None if Hole::Roll.takes(number)
                        && (number > 25
                            || !tokens.marks[at]
                                .text(self.text)
                                .starts_with(char::is_numeric)) =>
                    {
                        vec![(at, Hole::Roll)]
                    }
                    None => continue,
                };
                tokens
                    .in_contexts(&holes)
                    .iter()
                    .for_each(|shape| rolls.note(tokens, shape, true));
            }
        }
        let mut all = Vec::new();
        let commonest =
            |shapes: &Shapes, count| shapes.commonest(count, MIN_SIGHTINGS, 1).into_iter();
        all.extend(
            rolls
                .commonest(2 * SHAPES_TRIED, 1, 1)
                .into_iter()
                .map(Addition::Roll),
        );
        all.extend(
            commonest(&doubles, if self.has_rolls { 0 } else { SHAPES_TRIED }).map(Addition::Roll),
        );
        all.extend(
            commonest(&steps, JOINTS_TRIED)
                .chain(commonest(&offs, 2 * SHAPES_TRIED))
                .chain(commonest(&heads, SHAPES_TRIED))
                .map(Addition::Step),
        );
        for pattern in commonest(&repeats, SHAPES_TRIED) {
            all.extend([
                Addition::Repeat(pattern.clone()),
                Addition::RepeatBefore(pattern),
            ]);
        }
        all.extend(word_additions(words));
        all
    }
}

fn length_of_step(mark: &Mark) -> Option<usize> {
    let Kind::Step(Hop {
        from: Some(from),
        to: Target::Number(to),
    }) = mark.kind
    else {
        return None;
    };
    let apart = usize::from(from.abs_diff(to));
    Some(apart.min(24usize.saturating_sub(apart)))
}

/// A word that only turns with dice to spare, or with too many steps, have in them may count checkers or undo a step.
fn word_additions(words: BTreeMap<String, [usize; 2]>) -> Vec<Addition> {
    let mut words: Vec<(String, usize)> = words
        .into_iter()
        .filter(|(_, [_, calm])| *calm == 0)
        .map(|(word, [troubled, _])| (word, troubled))
        .collect();
    words.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let mut all = Vec::new();
    for (rank, (word, count)) in words.into_iter().enumerate() {
        if let Word::Times(times) = whole_word(word.as_bytes()) {
            all.push(Addition::Times(word, times));
        } else if meaning_of_name(&word) == Some(Meaning::Undo)
            || (count >= MIN_SIGHTINGS && rank < SHAPES_TRIED)
        {
            all.extend((2..=4).map(|times| Addition::Times(word.clone(), times)));
            all.extend(
                [Meaning::Undo, Meaning::UndoMove, Meaning::Skip]
                    .map(|meaning| Addition::Event(meaning, word.clone())),
            );
        }
    }
    all
}
