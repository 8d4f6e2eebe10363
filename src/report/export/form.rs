//! The forms that games can be exported in.

use crate::report::csv::Dialect;

/// The first three forms hold whole records, which nardy can read back. The others are flat rows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ExportForm {
    Jsonl,
    Text,
    Mat,
    GamesCsv(Dialect),
    TurnsCsv(Dialect),
    TurnsJsonl,
}
