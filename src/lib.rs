//! A referee for long nardy (длинные нарды): run a live [`Game`], list the legal plays of a roll, judge a move, or
//! check a whole record.
//!
//! Long nardy is not backgammon. Nothing is ever hit, one checker holds a point, and both sides travel the same way
//! round the board. Each side numbers the points along its own path, from its head on 24 to its home on 6 to 1.
//!
//! A server that needs only the referee can leave out the command and its dependencies with
//! `default-features = false`.
//!
//! ```
//! use nardy::{Dice, Position, RuleBook, Side};
//!
//! let book = RuleBook::CLASSIC;
//! let dice: Dice = "6-5".parse()?;
//! let verdict = nardy::judge_move(&Position::START, Side::White, dice, book, "24/18 18/13")?;
//! assert!(verdict.is_legal());
//!
//! let position = verdict.position().unwrap();
//! for play in nardy::legal_plays(&position, Side::Black, "2-2".parse()?, book) {
//!     println!("{play} leaves {}", play.position());
//! }
//!
//! let games = nardy::check("1. White 6-5: 24/18\n", None);
//! assert_eq!(games[0].findings()[0].code(), "incomplete-move");
//! # Ok::<(), nardy::ParseError>(())
//! ```

#![deny(unsafe_code)]
#![warn(missing_docs)]
// The library's modules do not know whether there is a command, so without one they have a few items that nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
mod mend;
mod read;
mod record;
mod replay;
mod rules;
mod words;

#[cfg(feature = "cli")]
mod analysis;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod evaluator;
#[cfg(feature = "cli")]
mod input;
#[cfg(feature = "cli")]
mod pipeline;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod rewrite;
#[cfg(feature = "cli")]
mod shares;
#[cfg(feature = "cli")]
mod simulate;
#[cfg(feature = "cli")]
mod stats;
#[cfg(feature = "training")]
mod training;

pub use api::{
    CheckedGame, Finding, Game, GameError, Language, Play, Verdict, check, judge_move, legal_plays,
};
#[cfg(feature = "cli")]
pub use cli::main as run_command;
pub use replay::Severity;
pub use rules::{Dice, Ending, Outcome, ParseError, Position, ResultKind, RuleBook, Side};
#[cfg(feature = "training")]
#[doc(hidden)]
pub use training::{measure_strength, measure_trust, train};
