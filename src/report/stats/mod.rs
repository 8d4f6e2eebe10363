//! The tables of `stats`: as blocks for people, and as JSON and CSV.

mod data;
mod dice;
mod tables;

pub(crate) use data::{StatsDocument, csv};
pub(crate) use tables::blocks;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Overview,
    Mars,
    Players,
    HeadToHead,
    Dice,
    Openings,
    Violations,
}
