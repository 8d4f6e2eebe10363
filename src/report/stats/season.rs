//! The cross-table, the ratings, the trend and the records, for people.

use super::cells::{Detail, ENOUGH_GAMES, day};
use super::players::{groups_note, head_to_head};
use crate::report::document::{ChartLine, LineChart, ReportBlock, ReportBuilder};
use crate::report::labels::player_name;
use crate::stats::{Figures, SeasonRecord};
use crate::words::plain::brief;
use crate::words::say;

/// A leader's name heads a column of figures, so it is cut to this.
const LEADER_NAME_LIMIT: usize = 10;

pub(super) fn cross_table(page: &mut ReportBuilder, figures: &Figures, detail: Detail) {
    let language = page.language;
    let grid = &figures.cross_table;
    if grid.players.len() < 2 {
        return head_to_head(page, figures, detail);
    }
    let mut header = vec![page.column("number"), page.column("player")];
    header.extend((1..=grid.players.len()).map(|number| number.to_string()));
    let mut rows = Vec::new();
    for (own, (name, points)) in grid.players.iter().zip(&grid.points).enumerate() {
        let mut row = vec![(own + 1).to_string(), player_name(name)];
        for (other, points) in points.iter().enumerate() {
            row.push(match points {
                Some(points) => language.count(*points),
                None if other == own => "×".into(),
                None => "·".into(),
            });
        }
        rows.push(row);
    }
    page.headed_table(header, 2, rows);
    page.text(say!(language, "cross-table-note"));
}

pub(super) fn ratings(page: &mut ReportBuilder, figures: &Figures, _: Detail) {
    let ratings = &figures.ratings;
    if ratings.rows.is_empty() {
        return;
    }
    let groups_note = groups_note(ratings, page.language);
    let mut columns = vec!["player", "rating", "rating-error", "games"];
    if groups_note.is_some() {
        columns.push("group");
    }
    page.list(&columns, 1, ratings.rows.iter(), |rating, language| {
        let mut row = vec![
            player_name(&rating.name),
            format!("{:.0}", rating.rating),
            if rating.games < ENOUGH_GAMES {
                "–".into()
            } else {
                format!("±{:.0}", rating.error)
            },
            language.count(rating.games),
            language.count(rating.group),
        ];
        row.truncate(columns.len());
        row
    });
    page.text(say!(page.language, "ratings-line"));
    if ratings
        .rows
        .iter()
        .any(|rating| rating.games >= ENOUGH_GAMES)
    {
        page.text(say!(page.language, "ratings-note"));
    }
    if let Some(note) = groups_note {
        page.text(note);
    }
}

pub(super) fn trend(page: &mut ReportBuilder, figures: &Figures, detail: Detail) {
    let language = page.language;
    let (trend, undated) = (&figures.trend, figures.overview.undated);
    let Some(first) = trend
        .first()
        .filter(|_| trend.len() > 1 || detail == Detail::Full)
    else {
        return;
    };
    let mut header = ["month", "games", "mars-rate"]
        .map(|id| page.column(id))
        .to_vec();
    for leader in &first.leaders {
        header.push(brief(&leader.name, LEADER_NAME_LIMIT).into_owned());
    }
    let mut rows = Vec::new();
    for month in trend {
        let mut row = vec![
            month.month.clone(),
            language.count(month.games),
            language.rate(month.mars_rate),
        ];
        for leader in &month.leaders {
            row.push(language.signed(leader.net_points as f64, 0));
        }
        rows.push(row);
    }
    if !first.leaders.is_empty() {
        page.text(say!(language, "trend-note"));
    }
    if trend.len() > 1 && !first.leaders.is_empty() {
        let line = |leader: usize| ChartLine {
            name: player_name(&first.leaders[leader].name),
            values: trend
                .iter()
                .map(|month| month.leaders[leader].net_points)
                .collect(),
        };
        page.push(ReportBlock::Lines(LineChart {
            labels: trend.iter().map(|month| month.month.clone()).collect(),
            lines: (0..first.leaders.len()).map(line).collect(),
            level: 0,
        }));
    }
    page.headed_table(header, 1, rows);
    if undated > 0 {
        page.text(say!(language, "trend-undated", games = undated));
    }
}

pub(super) fn records(page: &mut ReportBuilder, figures: &Figures, _: Detail) {
    let language = page.language;
    let has_enough_games = |record: &&SeasonRecord| match record.opponent {
        Some(_) => figures.played >= ENOUGH_GAMES,
        None => {
            figures.overview.counted - figures.overview.walkovers >= ENOUGH_GAMES
                && record.value > 1
        }
    };
    let mut rows = Vec::new();
    for record in figures.records.iter().filter(has_enough_games) {
        let mut title = say!(
            language,
            &format!("record-{}", record.record),
            value = record.value
        );
        for holder in &record.holders {
            let name = player_name(&holder.name);
            let players = match &holder.opponent {
                Some(opponent) => say!(
                    language,
                    "record-players",
                    winner = name,
                    loser = player_name(opponent)
                ),
                None => name,
            };
            let date = match holder.day.map(|date| day(date, language)) {
                Some(date) if holder.opponent.is_none() => {
                    say!(language, "record-since", date = date)
                }
                date => date.unwrap_or_default(),
            };
            rows.push(vec![std::mem::take(&mut title), players, date]);
        }
    }
    page.table(&["record", "holder", "date"], 3, rows);
}
