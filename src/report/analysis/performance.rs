//! Tables of how well sides or players played, and how lucky they were.

use crate::analysis::Performance;
use crate::report::document::{Block, Builder};
use crate::report::labels::player_name;
use crate::report::words::Language;

/// The headings over [`cells`].
pub(super) const COLUMNS: [&str; 4] = ["error-rate", "mistakes", "blunders", "luck"];

pub(super) fn cells(total: &Performance, language: Language) -> [String; 4] {
    [
        language.decimal(total.error_rate(), 4),
        language.count(total.mistakes),
        language.count(total.blunders),
        language.signed(total.luck, 2),
    ]
}

/// The table by player, over many games.
pub(crate) fn players(standings: &[(String, Performance)], language: Language) -> Vec<Block> {
    let mut columns = vec!["player", "games"];
    columns.extend(COLUMNS);
    let mut rows = Vec::new();
    for (name, total) in standings {
        let mut row = vec![player_name(name), language.count(total.games)];
        row.extend(cells(total, language));
        rows.push(row);
    }
    let mut page = Builder::new(language, None);
    page.heading("heading-by-player");
    page.table(&columns, 1, rows);
    page.blocks
}
