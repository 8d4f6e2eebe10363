//! The figures for programs.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::Section;
use crate::report::csv::Dialect;
use crate::report::json::SCHEMA;
use crate::stats::{
    DiceFigures, Figures, LeftOut, Mars, Opening, Overview, Pair, PlayerFigures, Violations,
};

/// A key for each table that was asked for.
#[derive(Serialize, JsonSchema)]
pub(crate) struct StatsDocument<'a> {
    schema: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    overview: Option<&'a Overview>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mars: Option<&'a Mars>,
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<&'a [PlayerFigures]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    head_to_head: Option<&'a [Pair]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dice: Option<&'a DiceFigures>,
    #[serde(skip_serializing_if = "Option::is_none")]
    openings: Option<&'a [Opening]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    violations: Option<&'a Violations>,
    /// The first 1,000 games that were not counted.
    left_out: &'a [LeftOut],
}

impl<'a> StatsDocument<'a> {
    pub fn new(figures: &'a Figures, sections: &[Section]) -> Self {
        let has = |section| sections.contains(&section);
        StatsDocument {
            schema: SCHEMA,
            overview: has(Section::Overview).then_some(&figures.overview),
            mars: has(Section::Mars).then_some(&figures.mars),
            players: has(Section::Players).then_some(&figures.players),
            head_to_head: has(Section::HeadToHead).then_some(&figures.head_to_head),
            dice: has(Section::Dice).then_some(&figures.dice),
            openings: has(Section::Openings).then_some(&figures.openings),
            violations: has(Section::Violations).then_some(&figures.violations),
            left_out: &figures.left_out,
        }
    }
}

fn values<'a, T: Serialize + 'a>(rows: impl IntoIterator<Item = &'a T>) -> Vec<Value> {
    rows.into_iter().map(|row| json!(row)).collect()
}

/// One table. Where it has a row for all players together, that row has no name.
pub(crate) fn csv(figures: &Figures, section: Section, dialect: Dialect) -> Vec<u8> {
    let (columns, rows) = match section {
        Section::Overview => (
            "games counted invalid unfinished unverified turns turns_per_game oin mars draws first_mover_wins first_mover_win_rate \
             resignations drops forfeits walkovers matches",
            values([&figures.overview]),
        ),
        Section::Mars => {
            let mars = &figures.mars;
            let [low, high] = mars.interval.map_or([None; 2], |bounds| bounds.map(Some));
            let all = json!({"given": mars.mars, "suffered": mars.mars, "given_rate": mars.rate, "suffered_rate": mars.rate, "rate_low": low, "rate_high": high});
            (
                "name given suffered given_rate suffered_rate rate_low rate_high",
                [vec![all], values(&mars.players)].concat(),
            )
        }
        Section::Players => (
            "name games wins losses draws mars_wins mars_losses points_won points_lost net_points points_per_game matches_won \
             walkover_wins money turns doubles passes pips_lost",
            values(&figures.players),
        ),
        Section::HeadToHead => (
            "player opponent games wins losses mars_wins mars_losses points_won points_lost",
            values(&figures.head_to_head),
        ),
        Section::Dice => (
            "name rolls doubles tested_rolls tested_doubles p_value doubles_p_value corrected_p_value verdict",
            [values([&figures.dice.all]), values(&figures.dice.players)].concat(),
        ),
        Section::Openings => (
            "dice move games wins mars_wins mars_losses points_per_game",
            values(&figures.openings),
        ),
        Section::Violations => {
            let all =
                figures.violations.codes.iter().map(
                    |code| json!({"code": code.code, "findings": code.errors + code.warnings}),
                );
            let players = figures.violations.players.iter();
            let each = players.flat_map(|player| {
                player.codes.iter().map(
                    |(code, count)| json!({"name": player.name, "code": code, "findings": count}),
                )
            });
            ("name code findings", all.chain(each).collect())
        }
    };
    let (columns, mut out) = (columns.split(' ').collect::<Vec<_>>(), Vec::new());
    dialect.header(&columns, &mut out);
    dialect.rows(&columns, rows, &mut out);
    out
}
