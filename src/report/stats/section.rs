//! The parts of a report that a user can ask for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Overview,
    Mars,
    Players,
    HeadToHead,
    Dice,
    Openings,
    Violations,
    CrossTable,
    Ratings,
    Trend,
    Records,
}
