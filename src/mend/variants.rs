//! The moves that differ from a written one by a single slip, whatever the position.

use std::ops::Range;

use crate::record::{BLOT, Numbering, Segment, SlipKind, WrittenTurn};
use crate::rules::{Checkers, Dice, Die, MAX_STEPS, Point, Step};

/// Each unknown number multiplies the guesses by about 25.
const MAX_UNKNOWN_NUMBERS: usize = 3;

/// A roll and the segments that were played with it.
#[derive(Clone, PartialEq)]
pub(super) struct Move {
    pub dice: Dice,
    pub steps: Vec<Step>,
}

pub(super) struct TurnVariant {
    pub kind: SlipKind,
    pub meant: Move,
}

/// A move in which a number is `None` if it is a blot, or no die or point at all.
#[derive(Clone, PartialEq, Hash)]
pub(super) struct DoubtfulMove {
    dice: [Option<Die>; 2],
    /// The two ends of each segment, one segment after another.
    ends: Vec<Option<Point>>,
    /// The steps, if any is written backwards. Whoever writes one so may write the whole move so, which is one slip.
    turned_round: Option<Vec<Step>>,
    has_blot: bool,
    /// It has a segment such as `9/7(2)`, in which one slip changes several steps.
    has_repeat: bool,
}

impl Move {
    pub fn fits_dice(&self) -> bool {
        self.dice.can_make(&self.steps)
    }

    /// The checkers after the move, if each that it takes is there. No other rule is looked at.
    pub fn applied_to(&self, mut checkers: Checkers) -> Option<Checkers> {
        let mut steps = [Step::default(); MAX_STEPS];
        let steps = steps.get_mut(..self.steps.len())?;
        steps.copy_from_slice(&self.steps);
        // A checker moves only down, so in this order it reaches a point before it leaves that point.
        steps.sort_unstable_by_key(|step| std::cmp::Reverse(step.from));
        for &mut step in steps {
            if checkers.occupied() & step.from.bit() == 0 {
                return None;
            }
            checkers = checkers.moved(step);
        }
        Some(checkers)
    }
}

fn points_and_off() -> impl Iterator<Item = Point> {
    Point::all().chain([Point::OFF])
}

/// The steps with each going down the board. `None` if they all do as written, or a number is no point.
fn turned_round(segments: &[Segment], numbering: Numbering) -> Option<Vec<Step>> {
    let ends = |segment: &Segment| {
        numbering
            .point(segment.from)
            .zip(numbering.point(segment.to))
    };
    if segments
        .iter()
        .filter_map(ends)
        .all(|(from, to)| from >= to)
    {
        return None;
    }
    let mut steps = Vec::new();
    for segment in segments {
        let (one, other) = ends(segment)?;
        steps.push(Step {
            from: one.max(other),
            to: one.min(other),
        });
    }
    Some(steps)
}

impl DoubtfulMove {
    pub fn of(turn: &WrittenTurn, numbering: Numbering) -> DoubtfulMove {
        let mut ends = Vec::with_capacity(2 * turn.segments.len());
        for &segment in turn.segments {
            match numbering.step(segment) {
                Some(step) => ends.extend([Some(step.from), Some(step.to)]),
                None => {
                    let from = numbering
                        .point(segment.from)
                        .filter(|&from| from != Point::OFF);
                    ends.extend([from, numbering.point(segment.to)]);
                }
            }
        }
        let is_blotted = |segment: &Segment| segment.from == BLOT || segment.to == BLOT;
        DoubtfulMove {
            dice: turn.faces.map(Die::new),
            ends,
            turned_round: turned_round(turn.segments, numbering),
            has_blot: turn.faces.contains(&BLOT) || turn.segments.iter().any(is_blotted),
            has_repeat: turn
                .segments
                .windows(2)
                .any(|pair| pair[0].start == pair[1].start),
        }
    }

    /// The move, if all its numbers are known.
    pub fn whole(&self) -> Option<Move> {
        let dice = Dice(self.dice[0]?, self.dice[1]?);
        let mut steps = Vec::with_capacity(self.ends.len() / 2);
        for &[from, to] in self.ends.as_chunks().0 {
            steps.push(Step {
                from: from?,
                to: to?,
            });
        }
        Some(Move { dice, steps })
    }

    /// Those that fit their dice.
    pub fn variants(&self) -> Vec<TurnVariant> {
        let mut variants = Variants::default();
        if self.ends.len() > 2 * MAX_STEPS {
            return Vec::new();
        }
        let unknown_dice = self.dice.iter().filter(|die| die.is_none()).count();
        let unknown = unknown_dice + self.ends.iter().filter(|end| end.is_none()).count();
        if let (Some(steps), [Some(first), Some(second)]) = (&self.turned_round, self.dice) {
            variants.add(SlipKind::Backwards, Dice(first, second), steps);
        }
        match self.whole() {
            Some(written) => variants.add_all(&written, self.has_repeat),
            None if self.has_blot && unknown <= MAX_UNKNOWN_NUMBERS => {
                variants.fill_in(self, SlipKind::Blot)
            }
            None if unknown == 1 && unknown_dice == 1 => variants.fill_in(self, SlipKind::Die),
            None if unknown == 1 => variants.fill_in(self, SlipKind::Point),
            None => {}
        }
        // Whoever could not make out one number may have misread another beside it.
        if self.has_blot && unknown == 1 && variants.0.is_empty() {
            for index in 0..self.ends.len() {
                let mut doubted = self.clone();
                doubted.ends[index] = None;
                variants.fill_in(&doubted, SlipKind::Blot);
            }
        }
        variants.0
    }
}

#[derive(Default)]
struct Variants(Vec<TurnVariant>);

impl Variants {
    fn add(&mut self, kind: SlipKind, dice: Dice, steps: &[Step]) {
        if dice.can_make(steps) {
            self.0.push(TurnVariant {
                kind,
                meant: Move {
                    dice,
                    steps: steps.to_vec(),
                },
            });
        }
    }

    fn add_all(&mut self, written: &Move, has_repeat: bool) {
        self.add_segment(written);
        for index in 0..written.steps.len() {
            self.change_segments(written, index..index + 1);
            let copies = written.steps[index..]
                .iter()
                .take_while(|&&step| step == written.steps[index])
                .count();
            if has_repeat && copies > 1 {
                self.change_segments(written, index..index + copies);
            }
        }
        let Dice(first, second) = written.dice;
        for die in Die::ALL {
            for dice in [Dice(die, second), Dice(first, die)] {
                if dice != written.dice {
                    self.add(SlipKind::Die, dice, &written.steps);
                }
            }
        }
    }

    /// Changes segments that are all alike, and all in the same way.
    fn change_segments(&mut self, written: &Move, alike: Range<usize>) {
        let old = written.steps[alike.start];
        let mut steps = written.steps.clone();
        let mut change = |kind, new: Step| {
            if new != old && new.from > new.to {
                steps[alike.clone()].fill(new);
                self.add(kind, written.dice, &steps);
            }
        };
        for point in points_and_off() {
            change(SlipKind::Point, Step { to: point, ..old });
            change(SlipKind::Point, Step { from: point, ..old });
        }
        for shift in [-1, 1] {
            let shifted = |point: Point| Point::new(point.number().checked_add_signed(shift)?);
            if let (Some(from), Some(to)) = (shifted(old.from), shifted(old.to)) {
                change(SlipKind::Shift, Step { from, to });
            }
        }
    }

    fn add_segment(&mut self, written: &Move) {
        if written.steps.len() >= written.dice.steps() {
            return;
        }
        // If the written segments do not fit the dice, one more will not either.
        if !written.fits_dice() {
            return;
        }
        let mut steps = Vec::new();
        for from in Point::all() {
            for to in points_and_off().filter(|&to| written.dice.can_make(&[Step { from, to }])) {
                // It goes before a segment that takes the checker further, and otherwise last.
                let next = written.steps.iter().position(|step| step.from == to);
                steps.clone_from(&written.steps);
                steps.insert(next.unwrap_or(steps.len()), Step { from, to });
                self.add(SlipKind::Part, written.dice, &steps);
            }
        }
    }

    /// Tries every value for each unknown number.
    fn fill_in(&mut self, written: &DoubtfulMove, kind: SlipKind) {
        let mut guess = written.clone();
        if let Some(index) = written.dice.iter().position(Option::is_none) {
            for die in Die::ALL {
                guess.dice[index] = Some(die);
                self.fill_in(&guess, kind);
            }
        } else if let Some(index) = written.ends.iter().position(Option::is_none) {
            for point in points_and_off() {
                guess.ends[index] = Some(point);
                self.fill_in(&guess, kind);
            }
        } else if let Some(whole) = written.whole() {
            self.add(kind, whole.dice, &whole.steps);
        }
    }
}
