//! The rules of long nardy: the board, the dice, rule books, legal plays and the verdict on one move.

mod board;
mod book;
mod book_notation;
mod dice;
mod illegal;
mod nearest;
mod notation;
mod partial;
mod plays;
mod score;
mod side;
mod situation;
mod state;
mod verdict;
mod ways;

pub use board::Position;
pub(crate) use board::{CHECKERS, Checkers, HALF_BOARD, Point, Step};
pub use book::RuleBook;
pub(crate) use book::{BlockCheck, BlockRelease, HeadRule, OpeningRule};
pub(crate) use book_notation::OPTIONS;
pub use dice::Dice;
pub(crate) use dice::Die;
pub(crate) use illegal::IllegalMove;
pub use notation::ParseError;
pub(crate) use notation::{NotationError, write_move, write_number, written};
pub(crate) use plays::{MAX_STEPS, Play, Steps};
pub(crate) use score::Cube;
pub use score::{Ending, Outcome, ResultKind};
pub(crate) use side::BySide;
pub use side::Side;
pub(crate) use situation::Situation;
pub(crate) use state::{GameState, Phase};
