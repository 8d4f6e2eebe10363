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
    // A run of three begins where a point and the two above it are taken, and two such runs end to end make six.
    let threes = path & (path >> 1) & (path >> 2);
    threes & (threes >> 3)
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
        match self.book.head {
            HeadRule::UnplayableDouble => self.first_obstacle().is_some(),
            HeadRule::ThreeDoubles => matches!(self.dice.high().pips(), 3 | 4 | 6),
            HeadRule::OpposingHead => self.first_obstacle() == Some(Point::HEAD.opposite()),
        }
    }

    /// What stops one checker from playing the whole of a double from the head: a held point, or the end of the board.
    fn first_obstacle(&self) -> Option<Point> {
        let mut stop = Point::HEAD;
        for _ in 0..self.dice.steps() {
            stop = stop.after(self.dice.high());
            if stop == Point::OFF || (self.theirs.held() & stop.bit()) != 0 {
                return Some(stop);
            }
        }
        None
    }

    /// The points from which `checkers` can play a die, by the rules on held points and bearing off.
    #[inline]
    pub fn sources(&self, checkers: Checkers, die: Die) -> u32 {
        let occupied = checkers.occupied();
        let pips = die.pips();
        // A checker can move if it stands as far above an open point as the die shows.
        let open = !(self.theirs.held() | Point::OFF.bit());
        let on_board = occupied & (open << pips);
        if !checkers.all_home() {
            return on_board;
        }
        // A die bears off from its own point, or from the rearmost checker if that is lower.
        let exit = pips.min(checkers.rearmost().number());
        on_board | (occupied & (1 << exit))
    }

    /// Whether `checkers` can play a die from this point, by the rules on held points and bearing off.
    #[inline]
    pub(super) fn is_source(&self, checkers: Checkers, from: Point, die: Die) -> bool {
        (self.sources(checkers, die) & from.bit()) != 0
    }

    /// The lowest point, as the opponent numbers it, of a forbidden run that `after` has and the turn began without.
    #[inline]
    pub fn block(&self, after: Checkers) -> Option<Point> {
        let runs = runs_of_six(after.occupied());
        if runs == 0 {
            return None;
        }
        let new_runs = runs & !runs_of_six(self.mine.occupied());
        Point::each(new_runs & self.unreleased()).next()
    }

    /// Whether the position after a step breaks the six-block rule even if the play goes on.
    #[inline]
    pub(super) fn blocks_midway(&self, after: Checkers) -> bool {
        self.book.block_check == BlockCheck::EveryStep && self.has_block(after)
    }

    /// Whether `after` has a forbidden run of six. If this were inlined, the compiler would do its work ahead of time
    /// on every turn, even under rule books that check for a block only at the end of a turn.
    #[cold]
    #[inline(never)]
    fn has_block(self, after: Checkers) -> bool {
        self.block(after).is_some()
    }

    /// The opponent's points on which a run of six may not begin.
    fn unreleased(&self) -> u32 {
        let theirs = self.theirs;
        if theirs.off() > 0 {
            return 0;
        }
        match self.book.block_release {
            BlockRelease::Ahead => {
                // No run may begin on a point that the opponent's leading checker has yet to reach.
                let leader = theirs.occupied().trailing_zeros();
                (1 << leader) - 1
            }
            BlockRelease::Home if theirs.any_home() => 0,
            BlockRelease::Home => theirs.rearmost().below(),
        }
    }
}
