//! The figures as JSON.

use schemars::JsonSchema;
use serde::Serialize;

use super::section::Section;
use crate::report::json::SCHEMA;
use crate::stats::{
    CrossTable, DiceFigures, Figures, LeftOut, Mars, Opening, Overview, Pair, PlayerFigures,
    Rating, Rows, SeasonRecord, TrendRow, Violations,
};

/// A key for each table that was asked for.
#[derive(Serialize, JsonSchema)]
pub(crate) struct StatsDocument<'a> {
    schema: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    overview: Option<&'a Overview>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mars: Option<&'a Mars<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<&'a Rows<'a, PlayerFigures>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    head_to_head: Option<&'a Rows<'a, Pair>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dice: Option<&'a DiceFigures<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    openings: Option<&'a [Opening]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    violations: Option<&'a Violations<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cross_table: Option<&'a CrossTable>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ratings: Option<&'a Rows<'a, Rating>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trend: Option<&'a [TrendRow]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    records: Option<&'a [SeasonRecord]>,
    /// The first 1,000 games that were not counted.
    left_out: &'a [LeftOut],
}

impl<'a> StatsDocument<'a> {
    pub fn new(figures: &'a Figures, sections: &[Section]) -> Self {
        let mut document = StatsDocument {
            schema: SCHEMA,
            overview: None,
            mars: None,
            players: None,
            head_to_head: None,
            dice: None,
            openings: None,
            violations: None,
            cross_table: None,
            ratings: None,
            trend: None,
            records: None,
            left_out: &figures.left_out,
        };
        for section in sections {
            match section {
                Section::Overview => document.overview = Some(&figures.overview),
                Section::Mars => document.mars = Some(&figures.mars),
                Section::Players => document.players = Some(&figures.players),
                Section::HeadToHead => document.head_to_head = Some(&figures.head_to_head),
                Section::CrossTable => document.cross_table = Some(&figures.cross_table),
                Section::Ratings => document.ratings = Some(&figures.ratings.rows),
                Section::Trend => document.trend = Some(&figures.trend),
                Section::Records => document.records = Some(&figures.records),
                Section::Dice => document.dice = Some(&figures.dice),
                Section::Openings => document.openings = Some(&figures.openings),
                Section::Violations => document.violations = Some(&figures.violations),
            }
        }
        document
    }
}
