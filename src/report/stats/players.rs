//! The tables by player, and by pair of players.

use super::cells::{signed_money, won_and_lost};
use crate::report::document::Builder;
use crate::report::labels::player_name;
use crate::report::words::{Language, say};
use crate::stats::{Overview, Pair, PlayerFigures};

pub(super) fn section(page: &mut Builder, players: &[PlayerFigures], all: &Overview) {
    let language = page.language;
    let columns = [
        "player", "games", "won-lost", "mars", "points", "net", "per-game",
    ];
    page.list(&columns, 1, players, results_row);
    extras(page, players, all);
    if has_money(players) && all.staked < all.counted {
        let games = all.counted - all.staked;
        page.text(say!(language, "players-unstaked", games = games));
    }
    if all.unreadable_stakes > 0 {
        let games = all.unreadable_stakes;
        page.text(say!(language, "players-bad-stakes", games = games));
    }
    let columns = ["player", "turns", "doubles", "passes", "pips-lost"];
    page.list(&columns, 1, players, turns_row);
}

fn has_money(players: &[PlayerFigures]) -> bool {
    players.iter().any(|player| player.money.is_some())
}

fn results_row(player: &PlayerFigures, language: Language) -> Vec<String> {
    let points_per_game = match player.points_per_game {
        Some(points) => language.signed(points, 2),
        None => "–".into(),
    };
    vec![
        player_name(&player.name),
        language.count(player.games),
        won_and_lost(player.wins, player.losses, language),
        won_and_lost(player.mars_wins, player.mars_losses, language),
        won_and_lost(player.points_won, player.points_lost, language),
        language.signed(player.net_points as f64, 0),
        points_per_game,
    ]
}

fn turns_row(player: &PlayerFigures, language: Language) -> Vec<String> {
    vec![
        player_name(&player.name),
        language.count(player.turns),
        language.count(player.doubles),
        language.count(player.passes),
        language.count(player.pips_lost),
    ]
}

/// A column that is shown only if some game gives it a figure.
#[derive(Clone, Copy)]
enum Extra {
    Matches,
    Walkovers,
    Money,
    Reported,
    MatchResults,
}

impl Extra {
    fn is_needed(self, players: &[PlayerFigures], all: &Overview) -> bool {
        match self {
            Extra::Matches => all.matches > 0,
            Extra::Walkovers => all.walkovers > 0,
            Extra::Money => has_money(players),
            Extra::Reported => all.reported > 0,
            Extra::MatchResults => all.match_results > 0,
        }
    }

    fn column(self) -> &'static str {
        match self {
            Extra::Matches => "matches",
            Extra::Walkovers => "walkovers",
            Extra::Money => "money",
            Extra::Reported => "reported",
            Extra::MatchResults => "match-results",
        }
    }

    fn cell(self, player: &PlayerFigures, language: Language) -> String {
        match self {
            Extra::Matches => language.count(player.matches_won),
            Extra::Walkovers => language.count(player.walkover_wins),
            Extra::Money => signed_money(player.money.unwrap_or(0.0), language),
            Extra::Reported => language.count(player.reported),
            Extra::MatchResults => language.count(player.match_results),
        }
    }
}

fn extras(page: &mut Builder, players: &[PlayerFigures], all: &Overview) {
    let mut extras = vec![
        Extra::Matches,
        Extra::Walkovers,
        Extra::Money,
        Extra::Reported,
        Extra::MatchResults,
    ];
    extras.retain(|extra| extra.is_needed(players, all));
    if extras.is_empty() {
        return;
    }
    let mut columns = vec!["player"];
    columns.extend(extras.iter().map(|extra| extra.column()));
    page.list(&columns, 1, players, |player, language| {
        let mut row = vec![player_name(&player.name)];
        row.extend(extras.iter().map(|extra| extra.cell(player, language)));
        row
    });
}

pub(super) fn head_to_head(page: &mut Builder, pairs: &[Pair]) {
    let columns = ["player", "opponent", "games", "won-lost", "mars", "points"];
    page.list(&columns, 2, pairs, pair_row);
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
