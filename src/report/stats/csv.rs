//! The figures as CSV, one table at a time.

use serde::Serialize;
use serde_json::{Value, json};

use super::section::Section;
use crate::report::csv::Dialect;
use crate::stats::{DiceFigures, Figures, Mars, Violations};

/// One table. Where it has a row for all players together, that row has no name.
pub(crate) fn csv(figures: &Figures, section: Section, dialect: Dialect) -> Vec<u8> {
    let columns: Vec<&str> = columns(section).split(' ').collect();
    let mut out = Vec::new();
    dialect.header(&columns, &mut out);
    dialect.rows(&columns, rows(figures, section), &mut out);
    out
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
             reported match_results"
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
    }
}

fn rows(figures: &Figures, section: Section) -> Vec<Value> {
    match section {
        Section::Overview => vec![json!(figures.overview)],
        Section::Mars => mars_rows(&figures.mars),
        Section::Players => objects(&figures.players),
        Section::HeadToHead => objects(&figures.head_to_head),
        Section::Dice => dice_rows(&figures.dice),
        Section::Openings => objects(&figures.openings),
        Section::Violations => violation_rows(&figures.violations),
    }
}

fn objects(rows: &[impl Serialize]) -> Vec<Value> {
    rows.iter().map(|row| json!(row)).collect()
}

fn mars_rows(mars: &Mars) -> Vec<Value> {
    let mut rows = vec![json!({
        "given": mars.mars,
        "suffered": mars.mars,
        "given_rate": mars.rate,
        "suffered_rate": mars.rate,
        "rate_low": mars.interval.map(|[low, _]| low),
        "rate_high": mars.interval.map(|[_, high]| high),
    })];
    rows.extend(objects(&mars.players));
    rows
}

fn dice_rows(dice: &DiceFigures) -> Vec<Value> {
    let mut rows = vec![json!(dice.all)];
    rows.extend(objects(&dice.players));
    rows
}

fn violation_rows(violations: &Violations) -> Vec<Value> {
    let mut rows = Vec::new();
    for count in &violations.codes {
        rows.push(json!({"code": count.code, "findings": count.errors + count.warnings}));
    }
    if violations.slips > 0 {
        rows.push(json!({"code": "slip", "findings": violations.slips}));
    }
    for player in &violations.players {
        for (code, findings) in &player.codes {
            rows.push(json!({"name": player.name, "code": code, "findings": findings}));
        }
    }
    rows
}
