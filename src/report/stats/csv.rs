//! The figures as CSV, one table at a time.

use std::io::{self, Write};
use std::iter::once;

use serde::Serialize;
use serde_json::{Value, json};

use super::section::Section;
use crate::report::csv::Dialect;
use crate::stats::{DiceFigures, Figures, Mars, TrendRow, Violations};

/// One table. Where it has a row for all players together, that row has no name.
pub(crate) fn csv(
    figures: &Figures,
    section: Section,
    dialect: Dialect,
    out: &mut impl Write,
) -> io::Result<()> {
    let columns: Vec<&str> = columns(section).split(' ').collect();
    let mut header = Vec::new();
    dialect.header(&columns, &mut header);
    out.write_all(&header)?;
    dialect.write_rows(&columns, rows(figures, section), out)
}

/// The keys of the rows that become columns, parted by spaces.
fn columns(section: Section) -> &'static str {
    match section {
        Section::Overview => {
            "games counted invalid unfinished unverified turns turns_per_game oin mars draws \
             first_mover_wins first_mover_win_rate resignations drops forfeits walkovers matches \
             reported match_results"
        }
        Section::Mars => "name given suffered given_rate suffered_rate rate_low rate_high",
        Section::Players => {
            "name games wins losses draws mars_wins mars_losses points_won points_lost net_points \
             points_per_game matches_won walkover_wins money turns doubles passes pips_lost \
             reported match_results place rating"
        }
        Section::HeadToHead => {
            "player opponent games wins losses mars_wins mars_losses points_won points_lost"
        }
        Section::Dice => {
            "name rolls doubles tested_rolls tested_doubles p_value doubles_p_value \
             corrected_p_value verdict"
        }
        Section::Openings => "dice move games wins mars_wins mars_losses points_per_game",
        Section::Violations => "name code findings",
        Section::CrossTable => "player opponent points_won points_lost",
        Section::Ratings => "name rating error games group",
        Section::Trend => "month games mars mars_rate name net_points",
        Section::Records => "record value name opponent file sheet line",
    }
}

type Objects<'a> = Box<dyn Iterator<Item = Value> + 'a>;

fn rows<'a>(figures: &'a Figures, section: Section) -> Objects<'a> {
    match section {
        Section::Overview => objects([&figures.overview]),
        Section::Mars => mars_rows(&figures.mars),
        Section::Players => objects(figures.players.iter()),
        Section::HeadToHead | Section::CrossTable => objects(figures.head_to_head.iter()),
        Section::Ratings => objects(figures.ratings.rows.iter()),
        Section::Trend => objects(trend_rows(&figures.trend)),
        Section::Records => objects(&figures.records),
        Section::Dice => dice_rows(&figures.dice),
        Section::Openings => objects(&figures.openings),
        Section::Violations => violation_rows(&figures.violations),
    }
}

fn objects<'a>(rows: impl IntoIterator<Item = impl Serialize + 'a, IntoIter: 'a>) -> Objects<'a> {
    Box::new(rows.into_iter().map(|row| json!(row)))
}

fn mars_rows<'a>(mars: &'a Mars) -> Objects<'a> {
    let everyone = json!({
        "given": mars.mars,
        "suffered": mars.mars,
        "given_rate": mars.rate,
        "suffered_rate": mars.rate,
        "rate_low": mars.interval.map(|[low, _]| low),
        "rate_high": mars.interval.map(|[_, high]| high),
    });
    Box::new(once(everyone).chain(objects(mars.players.iter())))
}

fn trend_rows(trend: &[TrendRow]) -> Vec<Value> {
    let mut rows = Vec::new();
    for month in trend {
        rows.push(json!(month));
        for leader in &month.leaders {
            rows.push(
                json!({"month": month.month, "name": leader.name, "net_points": leader.net_points}),
            );
        }
    }
    rows
}

fn dice_rows<'a>(dice: &'a DiceFigures) -> Objects<'a> {
    Box::new(once(json!(dice.all)).chain(objects(dice.players.iter())))
}

fn violation_rows<'a>(violations: &'a Violations) -> Objects<'a> {
    let mut rows = Vec::new();
    for count in &violations.codes {
        rows.push(json!({"code": count.code, "findings": count.errors + count.warnings}));
    }
    if violations.slips > 0 {
        rows.push(json!({"code": "slip", "findings": violations.slips}));
    }
    let by_player = violations.players.iter().flat_map(|player| {
        let codes = player.codes.into_iter();
        codes.map(move |(code, findings)| json!({"name": player.name, "code": code, "findings": findings}))
    });
    Box::new(rows.into_iter().chain(by_player))
}
