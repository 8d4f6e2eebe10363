//! The view of a judged game that everything downstream gets.

use super::judged::Judged;
use crate::record::{Record, Turn};
use crate::rules::{Side, Step};

#[derive(Clone, Copy)]
pub(crate) struct Game<'a> {
    pub file: &'a str,
    pub sheet: Option<&'a str>,
    /// Its place in the file, from 1.
    pub number: u64,
    pub record: &'a Record,
    pub judged: &'a Judged,
}

impl Game<'_> {
    pub fn steps(&self, turn: &Turn, side: Side) -> Vec<Step> {
        self.judged.numbering[side]
            .steps(self.record.segments_of(turn))
            .unwrap_or_default()
    }
}
