//! Every table of `stats`: its name, its columns, and how each format gets it.

use super::csv::{self, Objects, objects};
use super::json::StatsDocument;
use super::{dice, mars, matches, openings, overview, players, season, violations};
use crate::report::document::Builder;
use crate::stats::Figures;

/// How much a report for people says in each of its sections.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Detail {
    /// What a terminal shows unasked.
    Brief,
    /// A page for the club's wall, which names nobody's dice.
    Wall,
    /// The table was asked for.
    Full,
}

pub(crate) struct Section {
    /// As `--table` takes it. Its heading is the message `heading-` and this name.
    pub name: &'static str,
    /// The columns of CSV, parted by spaces. New ones go at the end.
    pub columns: &'static str,
    pub(super) csv: for<'a> fn(&'a Figures<'a>) -> Objects<'a>,
    pub(super) json: for<'a> fn(&'a Figures<'a>, &mut StatsDocument<'a>),
    pub(super) for_people: fn(&mut Builder, &Figures, Detail),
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
    csv: |figures| csv::mars_rows(&figures.mars),
    json: |figures, document| document.mars = Some(&figures.mars),
    for_people: mars::section,
};

static TREND: Section = Section {
    name: "trend",
    columns: "month games mars mars_rate name net_points",
    csv: |figures| objects(csv::trend_rows(&figures.trend)),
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
    csv: |figures| csv::dice_rows(&figures.dice),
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
    csv: |figures| csv::violation_rows(&figures.violations),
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
