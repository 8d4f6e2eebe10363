//! The fewest slips that the rest of a game must hold, which lets the search drop a wrong guess at once.
//!
//! Some slips show on any board: a move that does not fit its dice, a side that moves twice, a gap in the numbers. And
//! however those are mended, the written moves say how many checkers must stand on each point now. A board that has
//! fewer needs one slip more.

use std::cmp::Ordering;

use super::script::{Script, ScriptTurn};
use super::variants::Move;
use crate::rules::{BySide, Checkers, GameState, Point, Side, Step};

/// Where a replay stands in the script.
#[derive(Clone, Copy)]
pub(super) enum ScriptPlace {
    /// Where turns may be missing, before the turn of this index. After the last turn comes the end.
    Before(usize),
    At(usize),
}

impl ScriptPlace {
    /// Its place among all places, in the order of play.
    pub fn order(self) -> usize {
        match self {
            ScriptPlace::Before(turn) => 2 * turn,
            ScriptPlace::At(turn) => 2 * turn + 1,
        }
    }
}

/// How many checkers one side must have on each point.
#[derive(Clone, Copy, Default)]
struct Needs {
    counts: [u8; Point::HEAD.number() as usize + 1],
    /// The mask of the points whose count is not 0.
    points: u32,
}

impl Needs {
    /// What is needed one move earlier.
    fn before(mut self, steps: &[Step]) -> Needs {
        for step in steps {
            let count = &mut self.counts[usize::from(step.from.number())];
            *count = count.saturating_add(1);
            self.points |= step.from.bit();
        }
        for step in steps {
            let count = &mut self.counts[usize::from(step.to.number())];
            *count = count.saturating_sub(1);
            if *count == 0 {
                self.points &= !step.to.bit();
            }
        }
        self
    }

    /// What is needed whichever of the two holds.
    fn or(mut self, other: Needs) -> Needs {
        for (count, other) in self.counts.iter_mut().zip(other.counts) {
            *count = other.min(*count);
        }
        self.points &= other.points;
        self
    }

    #[inline]
    fn are_met_by(&self, checkers: Checkers) -> bool {
        self.points & !checkers.occupied() == 0
            && Point::each(self.points)
                .all(|point| checkers.on(point) >= self.counts[usize::from(point.number())])
    }
}

/// What lies ahead of one place, with one side on roll.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// The slips that show on any board.
    pub evident: u32,
    needs: BySide<Needs>,
}

impl Outlook {
    fn with_slips(mut self, slips: u32) -> Outlook {
        self.evident += slips;
        self
    }

    fn before_move(mut self, side: Side, written: &Move) -> Outlook {
        self.needs[side] = self.needs[side].before(&written.steps);
        self
    }

    /// Before a turn that may have been any at all.
    fn before_unknown_move(mut self, side: Side) -> Outlook {
        self.needs[side] = Needs::default();
        self
    }

    /// The outlook where either of two ways can be taken. A way with more slips has paid for what it lacks.
    fn or(self, other: Outlook) -> Outlook {
        match self.evident.cmp(&other.evident) {
            Ordering::Less => self,
            Ordering::Greater => other,
            Ordering::Equal => Outlook {
                needs: BySide::from_fn(|side| self.needs[side].or(other.needs[side])),
                ..self
            },
        }
    }

    #[inline]
    pub fn allows(&self, side: Side, checkers: Checkers) -> bool {
        self.needs[side].are_met_by(checkers)
    }
}

pub(super) struct Outlooks {
    /// By [`ScriptPlace::order`], and by the side on roll.
    all: Vec<BySide<Outlook>>,
    /// Where sides are not written, one missing turn hands each side's moves to the other.
    one_slip_spoils_both: bool,
}

impl Outlooks {
    pub fn of(script: &Script) -> Outlooks {
        let end = ScriptPlace::Before(script.turns.len());
        let mut outlooks = Outlooks {
            all: vec![BySide::default(); end.order() + 1],
            one_slip_spoils_both: !script.names_every_side,
        };
        for turn in (0..script.turns.len()).rev() {
            outlooks.all[ScriptPlace::At(turn).order()] =
                BySide::from_fn(|mover| outlooks.at_turn(script, turn, mover));
            outlooks.all[ScriptPlace::Before(turn).order()] =
                BySide::from_fn(|mover| outlooks.before_turn(script, turn, mover));
        }
        outlooks
    }

    pub fn get(&self, place: ScriptPlace, on_roll: Side) -> &Outlook {
        &self.all[place.order()][on_roll]
    }

    #[inline]
    pub fn fewest_slips(&self, place: ScriptPlace, state: &GameState) -> u32 {
        let outlook = self.get(place, state.on_roll);
        let is_short = |side| u32::from(!outlook.allows(side, state.position.of(side)));
        let short_sides = is_short(Side::White) + is_short(Side::Black);
        outlook.evident
            + if self.one_slip_spoils_both {
                short_sides.min(1)
            } else {
                short_sides
            }
    }

    fn before_turn(&self, script: &Script, turn: usize, mover: Side) -> Outlook {
        let missing = script.turns[turn].missing_before;
        let mut in_order = self.get(ScriptPlace::At(turn), mover).with_slips(missing);
        if missing > 1 {
            in_order.needs = BySide::default();
        }
        let after_skip = self
            .get(ScriptPlace::At(turn), mover.opponent())
            .before_unknown_move(mover);
        in_order.or(after_skip.with_slips(missing.max(1)))
    }

    fn at_turn(&self, script: &Script, index: usize, mover: Side) -> Outlook {
        let turn = &script.turns[index];
        let mut outlook = self.with_this_move(turn, index, mover);
        for count in [1, 2] {
            if script.repeats(index, count) {
                outlook = outlook.or(self
                    .get(ScriptPlace::Before(index + count), mover)
                    .with_slips(1));
            }
        }
        if let Some([first, second]) = script.swapped(index, mover) {
            let after_both = self
                .get(ScriptPlace::Before(index + 2), mover)
                .with_slips(1);
            outlook = outlook.or(after_both
                .before_move(mover.opponent(), second)
                .before_move(mover, first));
        }
        outlook
    }

    /// The outlook if this turn is the mover's, as it is written or with one slip in it.
    fn with_this_move(&self, turn: &ScriptTurn, index: usize, mover: Side) -> Outlook {
        let wrong_side = u32::from(!turn.may_be_by(mover));
        let next = self
            .get(ScriptPlace::Before(index + 1), mover.opponent())
            .with_slips(wrong_side);
        let written = turn.as_written(mover);
        if let Some(written) = written
            && written.fits_dice()
        {
            return next.before_move(mover, written);
        }
        let next = next.with_slips(1);
        if wrong_side > 0 {
            return next.before_unknown_move(mover);
        }
        let moves = turn
            .variants(mover)
            .iter()
            .map(|variant| &variant.meant)
            .chain(written);
        let outlooks = moves.map(|meant| next.before_move(mover, meant));
        outlooks.reduce(Outlook::or).unwrap_or(next)
    }
}
