//! The figures as JSON.

use schemars::JsonSchema;
use serde::Serialize;

use super::section::Section;
use crate::report::json::SCHEMA;
use crate::stats::{
    CrossTable, DiceFigures, Figures, LeftOut, Mars, MatchFigures, Opening, Overview, Pair,
    PlayerFigures, Rating, Rows, SeasonRecord, TrendRow, Violations,
};

/// A key for each table that was asked for.
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct StatsDocument<'a> {
    schema: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) overview: Option<&'a Overview>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) mars: Option<&'a Mars<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) players: Option<&'a Rows<'a, PlayerFigures>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) head_to_head: Option<&'a Rows<'a, Pair>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) dice: Option<&'a DiceFigures<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) openings: Option<&'a [Opening]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) violations: Option<&'a Violations<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) cross_table: Option<&'a CrossTable>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) ratings: Option<&'a Rows<'a, Rating>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) trend: Option<&'a [TrendRow]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) records: Option<&'a [SeasonRecord]>,
    /// Unless it is asked for, it is there only if there are matches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) matches: Option<&'a [MatchFigures]>,
    /// The first 1,000 games that were not counted.
    left_out: &'a [LeftOut],
}

impl<'a> StatsDocument<'a> {
    pub fn new(figures: &'a Figures<'a>, sections: &[&Section]) -> Self {
        let mut document = StatsDocument {
            schema: SCHEMA,
            left_out: &figures.left_out,
            ..StatsDocument::default()
        };
        for section in sections {
            (section.json)(figures, &mut document);
        }
        document
    }
}
