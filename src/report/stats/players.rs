//! The tables by player, and by pair of players.

use super::cells::{Detail, rating, signed_money, won_and_lost};
use crate::report::document::ReportBuilder;
use crate::report::labels::player_name;
use crate::stats::{Figures, Pair, PlayerFigures, Ratings, Rows};
use crate::words::{Language, say};

pub(super) fn section(page: &mut ReportBuilder, figures: &Figures, detail: Detail) {
    let language = page.language;
    let all = &figures.overview;
    let players = &figures.placed;
    // All have a sum of money, or none has.
    let has_money = players
        .iter()
        .next()
        .is_some_and(|player| player.money.is_some());
    let has_ratings = !figures.ratings.rows.is_empty();
    let mut columns = vec![
        "place", "player", "games", "won-lost", "mars", "points", "net",
    ];
    if has_ratings {
        columns.push("rating");
    }
    if has_money {
        columns.push("money");
    }
    page.list(&columns, 2, players.iter(), |player, language| {
        let mut row = results_row(player, language);
        if has_ratings {
            row.push(rating(player.rating));
        }
        row.extend(player.money.map(|money| signed_money(money, language)));
        row
    });
    if has_ratings {
        page.text(say!(language, "ratings-line"));
    }
    if has_money && all.staked < all.counted {
        page.text(say!(
            language,
            "players-unstaked",
            games = all.counted - all.staked
        ));
    }
    if let Some(note) = groups_note(&figures.ratings, language) {
        page.text(note);
    }
    if detail == Detail::Full {
        if all.matches + all.walkovers + all.reported > 0 {
            extras(page, players);
        }
        let columns = [
            "player",
            "per-game",
            "turns",
            "doubles",
            "passes",
            "pips-lost",
        ];
        page.list(&columns, 1, players.iter(), turns_row);
    }
}

fn results_row(player: &PlayerFigures, language: Language) -> Vec<String> {
    vec![
        language.count(player.place.unwrap_or(0)),
        player_name(&player.name),
        language.count(player.games),
        won_and_lost(player.wins, player.losses, language),
        won_and_lost(player.mars_wins, player.mars_losses, language),
        won_and_lost(player.points_won, player.points_lost, language),
        language.signed(player.net_points as f64, 0),
    ]
}

fn turns_row(player: &PlayerFigures, language: Language) -> Vec<String> {
    vec![
        player_name(&player.name),
        player
            .points_per_game
            .map_or("–".into(), |points| language.signed(points, 2)),
        language.count(player.turns),
        language.count(player.doubles),
        language.count(player.passes),
        language.count(player.pips_lost),
    ]
}

/// How many of each player's results are of a special kind. A column that nobody has a figure in is not shown.
fn extras(page: &mut ReportBuilder, players: &Rows<PlayerFigures>) {
    let columns = [
        "player",
        "matches",
        "walkovers",
        "reported",
        "match-results",
    ];
    page.list(&columns, 1, players.iter(), |player, language| {
        let counts = [
            player.matches_won,
            player.walkover_wins,
            player.reported,
            player.match_results,
        ];
        let mut row = vec![player_name(&player.name)];
        row.extend(counts.map(|count| language.count(count)));
        row
    });
}

pub(super) fn head_to_head(page: &mut ReportBuilder, figures: &Figures, _: Detail) {
    let columns = ["player", "opponent", "games", "won-lost", "mars", "points"];
    page.list(&columns, 2, figures.head_to_head.iter(), pair_row);
}

fn pair_row(pair: &Pair, language: Language) -> Vec<String> {
    vec![
        player_name(&pair.player),
        player_name(&pair.opponent),
        language.count(pair.games),
        won_and_lost(pair.wins, pair.losses, language),
        won_and_lost(pair.mars_wins, pair.mars_losses, language),
        won_and_lost(pair.points_won, pair.points_lost, language),
    ]
}

/// Says so if some players never met the others, even through common opponents.
pub(super) fn groups_note(ratings: &Ratings, language: Language) -> Option<String> {
    match ratings.groups {
        0 | 1 => None,
        groups => Some(say!(language, "ratings-groups", groups = groups)),
    }
}
