//! Every table of `stats`: its name and its columns, what CSV and JSON hold of it, and which function words it for people.

use std::io::{self, Write};
use std::iter::once;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::cells::Detail;
use super::{dice, mars, matches, openings, overview, players, season, violations};
use crate::report::csv::Dialect;
use crate::report::document::ReportBuilder;
use crate::report::json::SCHEMA;
use crate::stats::{
    CrossTable, DiceFigures, Figures, LeftOut, Mars, MatchFigures, Opening, Overview, Pair,
    PlayerFigures, Rating, Rows, SeasonRecord, TrendRow, Violations,
};

pub(crate) struct Section {
    /// As `--table` takes it. Its heading is the message `heading-` and this name.
    pub name: &'static str,
    /// The columns of CSV, parted by spaces. New ones go at the end.
    pub columns: &'static str,
    pub(super) csv: for<'a> fn(&'a Figures<'a>) -> Objects<'a>,
    pub(super) json: for<'a> fn(&'a Figures<'a>, &mut StatsDocument<'a>),
    pub(super) for_people: fn(&mut ReportBuilder, &Figures, Detail),
}

impl PartialEq for Section {
    fn eq(&self, other: &Section) -> bool {
        self.name == other.name
    }
}

/// In the order in which a report has them.
pub(crate) static SECTIONS: [&Section; 12] = [
    &PLAYERS,
    &MATCHES,
    &CROSS_TABLE,
    &MARS,
    &TREND,
    &RECORDS,
    &RATINGS,
    &HEAD_TO_HEAD,
    &DICE,
    &OPENINGS,
    &VIOLATIONS,
    &OVERVIEW,
];

pub(crate) static PLAYERS: Section = Section {
    name: "players",
    columns: "name games wins losses draws mars_wins mars_losses points_won points_lost net_points \
              points_per_game matches_won walkover_wins money turns doubles passes pips_lost \
              reported match_results place rating",
    csv: |figures| objects(figures.players.iter()),
    json: |figures, document| document.players = Some(&figures.players),
    for_people: players::section,
};

pub(crate) static MATCHES: Section = Section {
    name: "matches",
    columns: "name place played won lost byes buchholz points_won points_lost median_buchholz berger",
    csv: |figures| objects(&figures.standings.rows),
    json: |figures, document| document.matches = Some(&figures.standings.rows),
    for_people: matches::section,
};

pub(super) static CROSS_TABLE: Section = Section {
    name: "cross-table",
    columns: "player opponent points_won points_lost",
    csv: |figures| objects(figures.head_to_head.iter()),
    json: |figures, document| document.cross_table = Some(&figures.cross_table),
    for_people: season::cross_table,
};

pub(super) static MARS: Section = Section {
    name: "mars",
    columns: "name given suffered given_rate suffered_rate rate_low rate_high",
    csv: |figures| mars_rows(&figures.mars),
    json: |figures, document| document.mars = Some(&figures.mars),
    for_people: mars::section,
};

static TREND: Section = Section {
    name: "trend",
    columns: "month games mars mars_rate name net_points",
    csv: |figures| objects(trend_rows(&figures.trend)),
    json: |figures, document| document.trend = Some(&figures.trend),
    for_people: season::trend,
};

static RECORDS: Section = Section {
    name: "records",
    columns: "record value name opponent file sheet line",
    csv: |figures| objects(&figures.records),
    json: |figures, document| document.records = Some(&figures.records),
    for_people: season::records,
};

pub(super) static RATINGS: Section = Section {
    name: "ratings",
    columns: "name rating error games group",
    csv: |figures| objects(figures.ratings.rows.iter()),
    json: |figures, document| document.ratings = Some(&figures.ratings.rows),
    for_people: season::ratings,
};

pub(super) static HEAD_TO_HEAD: Section = Section {
    name: "head-to-head",
    columns: "player opponent games wins losses mars_wins mars_losses points_won points_lost",
    csv: |figures| objects(figures.head_to_head.iter()),
    json: |figures, document| document.head_to_head = Some(&figures.head_to_head),
    for_people: players::head_to_head,
};

pub(super) static DICE: Section = Section {
    name: "dice",
    columns: "name rolls doubles tested_rolls tested_doubles p_value doubles_p_value corrected_p_value verdict \
              following_rolls repeats repeats_p_value",
    csv: |figures| dice_rows(&figures.dice),
    json: |figures, document| document.dice = Some(&figures.dice),
    for_people: dice::section,
};

static OPENINGS: Section = Section {
    name: "openings",
    columns: "dice move games wins mars_wins mars_losses points_per_game",
    csv: |figures| objects(&figures.openings),
    json: |figures, document| document.openings = Some(&figures.openings),
    for_people: openings::section,
};

pub(super) static VIOLATIONS: Section = Section {
    name: "violations",
    columns: "name code findings",
    csv: |figures| violation_rows(&figures.violations),
    json: |figures, document| document.violations = Some(&figures.violations),
    for_people: violations::section,
};

static OVERVIEW: Section = Section {
    name: "overview",
    columns: "games counted invalid unfinished unverified turns turns_per_game oin mars draws \
              first_mover_wins first_mover_win_rate resignations drops forfeits walkovers matches \
              reported match_results",
    csv: |figures| objects([&figures.overview]),
    json: |figures, document| document.overview = Some(&figures.overview),
    for_people: overview::section,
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
