//! What a run is asked to read.

use std::path::PathBuf;

use super::filter::Filter;
use crate::mend::{Applying, Offers};
use crate::read::input::Options;
use crate::rules::RuleBook;

pub(crate) struct Plan<'a> {
    pub paths: &'a [PathBuf],
    pub options: Options,
    pub threads: usize,
    /// Overrides the records' `Rules` tags.
    pub book: Option<RuleBook>,
    pub filter: Filter,
    pub applying: Applying,
    pub offers: Offers,
}
