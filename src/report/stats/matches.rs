//! The standings by matches for people, with the rounds or the bracket.

use super::cells::{Detail, rating, won_and_lost};
use crate::record::Round;
use crate::report::document::{Bracket, BracketRound, ReportBlock, ReportBuilder, Seat};
use crate::report::labels::player_name;
use crate::stats::{Figures, MatchFigures, Meeting, Standings, Tiebreak};
use crate::words::{Language, say};

/// More rounds than this go into several tables, as one would be too wide for a phone or a terminal.
const ROUNDS_A_TABLE: usize = 7;

pub(super) fn section(page: &mut ReportBuilder, figures: &Figures, _: Detail) {
    let standings = &figures.standings;
    if standings.rows.is_empty() {
        return;
    }
    let shown = standings.rows.len().min(page.top);
    let ratings =
        figures.ratings_by_name(standings.rows[..shown].iter().map(|row| row.name.as_str()));
    let mut tiebreaks = standings.tiebreaks.clone();
    tiebreaks.retain(|tiebreak| {
        standings.uses_tiebreaks && !matches!(tiebreak, Tiebreak::Direct | Tiebreak::NetPoints)
    });
    let mut columns = vec!["place", "player", "matches-won-lost", "byes"];
    columns.extend(tiebreaks.iter().map(|tiebreak| tiebreak.name()));
    columns.extend(["points", "rating"]);
    page.list(&columns, 2, standings.rows.iter(), |row, language| {
        let mut cells = vec![
            language.count(row.place),
            player_name(&row.name),
            won_and_lost(row.won, row.lost, language),
            language.count(row.byes),
        ];
        for &tiebreak in &tiebreaks {
            cells.push(language.count(figure(row, tiebreak)));
        }
        cells.push(won_and_lost(row.points_won, row.points_lost, language));
        cells.push(rating(ratings.get(&row.name).copied()));
        cells
    });
    let mut note = order_note(standings, page.language);
    if !ratings.is_empty() {
        note = format!("{note} {}", say!(page.language, "ratings-line"));
    }
    page.text(note);
    bracket(page, standings);
    rounds(page, standings, shown);
}

fn figure(row: &MatchFigures, tiebreak: Tiebreak) -> u64 {
    match tiebreak {
        Tiebreak::MedianBuchholz => row.median_buchholz,
        Tiebreak::Berger => row.berger,
        _ => row.buchholz,
    }
}

fn order_note(standings: &Standings, language: Language) -> String {
    let words = |tiebreak: &Tiebreak| say!(language, "tiebreak", tiebreak = tiebreak.name());
    let tiebreaks = standings
        .tiebreaks
        .iter()
        .map(words)
        .collect::<Vec<_>>()
        .join(", ");
    match (standings.bracket.is_empty(), standings.uses_tiebreaks) {
        (true, _) => say!(language, "matches-order", tiebreaks = tiebreaks),
        (false, true) => say!(language, "matches-order-play-off", tiebreaks = tiebreaks),
        (false, false) => say!(language, "matches-order-knock-out"),
    }
}

fn round_name(round: Round, language: Language) -> String {
    match round {
        Round::Numbered(number) => say!(language, "round-numbered", number = number),
        Round::Stage(pairs) => say!(language, "round-stage", pairs = pairs.0),
        Round::ThirdPlace => say!(language, "round-third-place"),
        Round::Final => say!(language, "round-final"),
    }
}

/// Each player's points, or `+` and `−` where there are none.
fn points(meeting: Meeting) -> [String; 2] {
    match (meeting.score, meeting.is_won) {
        (Some(score), _) => score.map(|points| points.to_string()),
        (None, Some(false)) => ["−", "+"].map(String::from),
        (None, _) => ["+", "−"].map(String::from),
    }
}

fn bracket(page: &mut ReportBuilder, standings: &Standings) {
    let language = page.language;
    let mut rounds = Vec::new();
    // The first rounds of a large knock-out are left out, like the last rows of a list.
    for (&round, meetings) in standings
        .bracket
        .iter()
        .filter(|(_, meetings)| meetings.len() <= page.top)
    {
        let seats = |&(row, meeting): &(usize, Meeting)| {
            let [own, other] = points(meeting);
            let name = |row: usize| player_name(&standings.rows[row].name);
            let opponent = meeting.opponent.map_or_else(|| say!(language, "bye"), name);
            [
                Seat {
                    name: name(row),
                    points: own,
                    has_won: meeting.is_won == Some(true),
                },
                Seat {
                    name: opponent,
                    points: other,
                    has_won: meeting.is_won == Some(false),
                },
            ]
        };
        rounds.push(BracketRound {
            title: round_name(round, language),
            matches: meetings.iter().map(seats).collect(),
            is_aside: round == Round::ThirdPlace,
        });
    }
    if !rounds.is_empty() {
        page.subheading("heading-bracket");
        let header = ["round", "winner", "loser", "score"].map(|id| page.column(id));
        page.push(ReportBlock::Bracket(Bracket { header, rounds }));
    }
}

/// A table of the first `shown` players, with a column for each round.
fn rounds(page: &mut ReportBuilder, standings: &Standings, shown: usize) {
    let language = page.language;
    let all: Vec<_> = standings.rounds.iter().collect();
    if all.is_empty() {
        return;
    }
    page.subheading("heading-rounds");
    let cell = |meeting: &Meeting| match meeting.opponent {
        Some(row) => format!("{} ({})", points(*meeting).join(":"), row + 1),
        None => say!(language, "bye"),
    };
    let tables = all.len().div_ceil(ROUNDS_A_TABLE);
    for some in all.chunks(all.len().div_ceil(tables)) {
        let mut header = vec![page.column("number"), page.column("player")];
        header.extend(some.iter().map(|(round, _)| round.to_string()));
        let mut rows = Vec::new();
        for (row, player) in standings.rows.iter().enumerate().take(shown) {
            let mut cells = vec![(row + 1).to_string(), player_name(&player.name)];
            cells.extend(
                some.iter()
                    .map(|(_, meetings)| meetings.get(&row).map_or("·".into(), cell)),
            );
            rows.push(cells);
        }
        page.headed_table(header, 2, rows);
    }
    page.text(say!(language, "rounds-note"));
}
