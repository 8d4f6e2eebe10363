//! How often games end in a mars, who gives and suffers them, and how close they were.

use super::cells::{Detail, ENOUGH_GAMES, money};
use crate::report::document::ReportBuilder;
use crate::report::labels::player_name;
use crate::stats::Figures;
use crate::words::say;

pub(super) fn section(page: &mut ReportBuilder, figures: &Figures, detail: Detail) {
    let language = page.language;
    let mars = &figures.mars;
    let Some([low, high]) = mars
        .interval
        .filter(|_| mars.games > figures.overview.walkovers)
    else {
        return;
    };
    if mars.games < ENOUGH_GAMES {
        page.lead(say!(
            language,
            "mars-count",
            mars = mars.mars,
            games = mars.games
        ));
    } else {
        page.lead(say!(
            language,
            "mars-rate",
            mars = mars.mars,
            games = mars.games,
            rate = language.rate(mars.rate),
            low = language.percent(low, 1),
            high = language.percent(high, 1)
        ));
    }
    // The rounds of a tournament have taken the room.
    if detail == Detail::Brief && figures.is_all_matches {
        return;
    }
    if let Some(total) = mars.money
        && let Some(part) = mars.mars_money
        && mars.mars > 0
    {
        page.text(say!(
            language,
            "mars-money",
            total = money(total, language),
            part = money(part, language)
        ));
    }
    let columns = ["player", "given", "of-wins", "suffered", "of-losses"];
    page.list(&columns, 1, mars.players.iter(), |player, language| {
        vec![
            player_name(&player.name),
            language.count(player.given),
            language.rate(player.given_rate),
            language.count(player.suffered),
            language.rate(player.suffered_rate),
        ]
    });
    if detail == Detail::Brief {
        return;
    }
    games_by_checkers(page, "mars-closeness", "checkers-off", &mars.loser_off);
    games_by_checkers(page, "mars-stood", "not-home", &mars.not_home);
}

/// Adds a chart of how many games had 0, 1, 2 and so on checkers, unless there were few such games.
fn games_by_checkers(page: &mut ReportBuilder, heading: &str, column: &str, games: &[u64]) {
    let Some(last) = games.iter().rposition(|&count| count > 0) else {
        return;
    };
    if games.iter().sum::<u64>() < ENOUGH_GAMES {
        return;
    }
    page.subheading(heading);
    page.text(say!(page.language, &format!("{heading}-note")));
    let mut bars = Vec::new();
    for (checkers, &count) in games[..=last].iter().enumerate() {
        bars.push(page.bar(checkers.to_string(), count, None));
    }
    page.chart(column, "games", bars);
}
