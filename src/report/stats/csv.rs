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
    section: &Section,
    dialect: Dialect,
    out: &mut impl Write,
) -> io::Result<()> {
    let columns: Vec<&str> = section.columns.split(' ').collect();
    let mut header = Vec::new();
    dialect.header(&columns, &mut header);
    out.write_all(&header)?;
    dialect.write_rows(&columns, (section.csv)(figures), out)
}

pub(super) type Objects<'a> = Box<dyn Iterator<Item = Value> + 'a>;

pub(super) fn objects<'a>(
    rows: impl IntoIterator<Item = impl Serialize + 'a, IntoIter: 'a>,
) -> Objects<'a> {
    Box::new(rows.into_iter().map(|row| json!(row)))
}

pub(super) fn mars_rows<'a>(mars: &'a Mars) -> Objects<'a> {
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

pub(super) fn trend_rows(trend: &[TrendRow]) -> Vec<Value> {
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

pub(super) fn dice_rows<'a>(dice: &'a DiceFigures) -> Objects<'a> {
    Box::new(once(json!(dice.all)).chain(objects(dice.players.iter())))
}

pub(super) fn violation_rows<'a>(violations: &'a Violations) -> Objects<'a> {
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
