//! One player's page.

use super::cells::{day, signed_money, won_and_lost};
use super::tables::{self, Contents};
use crate::report::document::{ChartLine, LineChart, ReportBlock, ReportBuilder};
use crate::report::labels::player_name;
use crate::shares::ratio;
use crate::stats::{Figures, LastGame, PlayerFigures, PlayerPage};
use crate::words::{Language, say};

/// The whole page below its title.
pub(crate) fn player_page(
    player: &PlayerPage,
    figures: &Figures,
    contents: &Contents,
    language: Language,
) -> Vec<ReportBlock> {
    let mut page = ReportBuilder::new(language, contents.top);
    tables::period(&mut page, figures);
    match figures
        .players
        .iter()
        .find(|own| own.name == player.name && own.place.is_some())
    {
        Some(own) => {
            headline(&mut page, &own, figures, contents);
            totals(&mut page, &own, figures);
        }
        None => page.text(say!(language, "stats-nothing")),
    }
    by_month(&mut page, player);
    if !player.opponents.is_empty() {
        page.heading("heading-opponents");
        let columns = [
            "opponent",
            "matches-won-lost",
            "games-won-lost",
            "mars",
            "points",
            "net",
        ];
        page.list(&columns, 1, player.opponents.iter(), |against, language| {
            let games = &against.games;
            vec![
                player_name(&games.opponent),
                won_and_lost(against.matches[0], against.matches[1], language),
                won_and_lost(games.wins, games.losses, language),
                won_and_lost(games.mars_wins, games.mars_losses, language),
                won_and_lost(games.points_won, games.points_lost, language),
                language.signed(games.points_won as f64 - games.points_lost as f64, 0),
            ]
        });
        page.heading("heading-last-games");
        let rows = player
            .last_games
            .iter()
            .map(|game| last_game(game, language));
        page.table(&["date", "opponent", "result", "points"], 3, rows.collect());
    }
    // Every report ends so, and the club's faulty games have no place on one player's page.
    page.heading("heading-read");
    let all = &figures.overview;
    page.text(say!(
        language,
        "focus-read",
        games = all.counted - all.walkovers,
        matches = all.match_results
    ));
    page.without_empty_columns()
}

/// The place and the rating in the whole club.
fn headline(page: &mut ReportBuilder, own: &PlayerFigures, figures: &Figures, contents: &Contents) {
    let language = page.language;
    let rows = &figures.standings.rows;
    let by_matches = rows
        .iter()
        .find(|row| row.name == own.name && figures.is_all_matches);
    let (place, players) = match by_matches {
        Some(row) => (row.place, rows.len()),
        None => (own.place.unwrap_or(0), figures.placed.len()),
    };
    let place = say!(language, "focus-place", place = place, players = players);
    let Some(rating) = own.rating else {
        return page.lead(place);
    };
    let ratings = &figures.ratings.rows;
    let rank = 1 + ratings
        .iter()
        .filter(|other| other.rating.round() > rating.round())
        .count();
    let rating = format!("{rating:.0}");
    let rated = say!(
        language,
        "focus-rating",
        rating = rating,
        rank = rank,
        players = ratings.len()
    );
    page.lead(format!("{place} {rated}"));
    page.text(say!(language, "ratings-line"));
    if contents.is_filtered_by_player {
        page.text(say!(language, "ratings-filtered"));
    }
}

fn totals(page: &mut ReportBuilder, own: &PlayerFigures, figures: &Figures) {
    let language = page.language;
    let mut rows = Vec::new();
    let mut add = |id: &str, value: String| rows.push(vec![say!(language, id), value]);
    let standings = &figures.standings;
    if let Some(row) = standings
        .rows
        .iter()
        .find(|row| row.name == own.name && standings.has_true_matches)
    {
        add("focus-matches", won_and_lost(row.won, row.lost, language));
    }
    if own.games > own.walkover_wins {
        add("focus-games", won_and_lost(own.wins, own.losses, language));
    }
    let net = language.signed(own.net_points as f64, 0);
    let points = won_and_lost(own.points_won, own.points_lost, language);
    add("focus-points", format!("{points} ({net})"));
    for (id, marses, games) in [
        ("focus-given", own.mars_wins, own.wins),
        ("focus-suffered", own.mars_losses, own.losses),
    ] {
        if marses > 0 {
            let share = language.rate(ratio(marses, games));
            add(id, format!("{} ({share})", language.count(marses)));
        }
    }
    if let Some(money) = own.money {
        add("column-money", signed_money(money, language));
    }
    page.table(&["figure", "findings"], 1, rows);
}

fn by_month(page: &mut ReportBuilder, player: &PlayerPage) {
    let language = page.language;
    let months = &player.by_month;
    if months.len() < 2 {
        return;
    }
    page.heading("heading-rating-by-month");
    page.text(say!(language, "focus-by-month"));
    page.push(ReportBlock::Lines(LineChart {
        labels: months.iter().map(|month| month.month.clone()).collect(),
        lines: vec![ChartLine {
            name: player_name(&player.name),
            values: months
                .iter()
                .map(|month| month.rating.round() as i64)
                .collect(),
        }],
        level: 1500,
    }));
    let rows = months.iter().map(|month| {
        vec![
            month.month.clone(),
            format!("{:.0}", month.rating),
            language.count(month.rank),
        ]
    });
    page.table(&["month", "rating", "rating-rank"], 1, rows.collect());
}

fn last_game(game: &LastGame, language: Language) -> Vec<String> {
    let [own, other] = game.points;
    let id = match own.cmp(&other) {
        std::cmp::Ordering::Greater => "focus-won",
        std::cmp::Ordering::Less => "focus-lost",
        std::cmp::Ordering::Equal => "focus-drawn",
    };
    vec![
        game.day.map_or(String::new(), |date| day(date, language)),
        player_name(&game.opponent),
        say!(
            language,
            id,
            kind = game.kind.map_or("match", |kind| kind.key())
        ),
        won_and_lost(own.into(), other.into(), language),
    ]
}
