//! A side about to play a roll, and the rules that limit a single step.

use super::board::turned;
use super::{
    BlockCheck, BlockRelease, Checkers, Dice, Die, HeadRule, Point, Position, RuleBook, Side,
};

/// Everything that decides which plays are legal, seen from the mover's side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Situation {
    pub mine: Checkers,
    pub theirs: Checkers,
    pub dice: Dice,
    pub book: RuleBook,
}

/// The lowest point of every six points in a row, in the opponent's numbering.
#[inline]
fn runs_of_six(occupied: u32) -> u32 {
    let path = turned(occupied);
    let threes = path & path >> 1 & path >> 2;
    threes & threes >> 3
}

impl Situation {
    #[inline]
    pub fn new(position: &Position, side: Side, dice: Dice, book: RuleBook) -> Situation {
        Situation {
            mine: position.of(side),
            theirs: position.of(side.opponent()),
            dice,
            book,
        }
    }

    /// How many checkers may leave the head this turn.
    #[inline]
    pub fn head_allowance(&self) -> u8 {
        if self.mine == Checkers::START && self.dice.is_double() && self.double_frees_second() {
            2
        } else {
            1
        }
    }

    fn double_frees_second(&self) -> bool {
        let die = self.dice.high();
        let stops =
            std::iter::successors(Some(Point::HEAD.after(die)), |stop| Some(stop.after(die)));
        let obstacle = stops
            .take(4)
            .find(|&stop| stop == Point::OFF || self.theirs.held() & stop.bit() != 0);
        match self.book.head {
            HeadRule::UnplayableDouble => obstacle.is_some(),
            HeadRule::ThreeDoubles => matches!(die.pips(), 3 | 4 | 6),
            HeadRule::OpposingHead => obstacle == Some(Point::HEAD.opposite()),
        }
    }

    /// The points from which `checkers` can play a die, by the rules on held points and bearing off.
    #[inline]
    pub fn sources(&self, checkers: Checkers, die: Die) -> u32 {
        let (occupied, pips) = (checkers.occupied(), die.pips());
        let on_board = occupied & !(self.theirs.held() | 1) << pips;
        if checkers.all_home() {
            on_board | occupied & 1 << pips.min(checkers.rearmost().number())
        } else {
            on_board
        }
    }

    /// The lowest point, as the opponent numbers it, of a forbidden run that `after` has and the turn began without.
    #[inline]
    pub fn block(&self, after: Checkers) -> Option<Point> {
        match runs_of_six(after.occupied()) {
            0 => None,
            runs => {
                Point::each(runs & !runs_of_six(self.mine.occupied()) & self.unreleased()).next()
            }
        }
    }

    /// Whether the position after a step breaks the six-block rule even if the play goes on.
    #[inline]
    pub(super) fn blocks_midway(&self, after: Checkers) -> bool {
        self.book.block_check == BlockCheck::EveryStep && self.block(after).is_some()
    }

    /// The opponent's points on which a run of six may not begin.
    fn unreleased(&self) -> u32 {
        let theirs = self.theirs;
        match self.book.block_release {
            _ if theirs.off() > 0 => 0,
            BlockRelease::Ahead => (1 << theirs.occupied().trailing_zeros()) - 1,
            BlockRelease::Home if theirs.any_home() => 0,
            BlockRelease::Home => theirs.rearmost().bit() - 1,
        }
    }
}
