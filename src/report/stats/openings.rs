//! How the starter scored after each first move.

use super::cells::{Detail, ENOUGH_GAMES, roll, won_and_lost};
use crate::report::document::ReportBuilder;
use crate::shares::ratio;
use crate::stats::Figures;

pub(super) fn section(page: &mut ReportBuilder, figures: &Figures, detail: Detail) {
    if figures.played < ENOUGH_GAMES && detail < Detail::Full {
        return;
    }
    let language = page.language;
    let mut rows = Vec::new();
    for opening in &figures.openings {
        rows.push(vec![
            roll(opening.dice),
            opening.play.clone(),
            language.count(opening.games),
            language.rate(ratio(opening.wins, opening.games)),
            won_and_lost(opening.mars_wins, opening.mars_losses, language),
            language.signed(opening.points_per_game.unwrap_or(0.0), 2),
        ]);
    }
    let columns = ["roll", "play", "games", "starter-won", "mars", "per-game"];
    page.table(&columns, 2, rows);
}
