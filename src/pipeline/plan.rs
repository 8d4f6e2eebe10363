//! What a run is asked to read.

use std::path::PathBuf;

use super::filter::Filter;
use crate::input::Options;
use crate::mend::{Applying, Offers};
use crate::rules::RuleBook;

#[derive(Clone)]
pub(crate) struct Plan<'a> {
    pub paths: &'a [PathBuf],
    pub options: Options,
    pub threads: usize,
    /// Overrides the records' `Rules` tags.
    pub book: Option<RuleBook>,
    /// Whether a file in a folder, by its start, is a saved report and holds no games.
    pub is_report: fn(&str) -> bool,
    pub filter: Filter,
    /// Byes are handed on too. A bye is no game, and has the number of the game before it.
    pub has_byes: bool,
    /// Each game is to know whether its match has a cube, even if only a later game shows that.
    pub watches_cube: bool,
    pub applying: Applying,
    pub offers: Offers,
}
