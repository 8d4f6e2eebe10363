//! The table of totals.

use super::cells::Detail;
use crate::report::document::ReportBuilder;
use crate::shares::ratio;
use crate::stats::Figures;
use crate::words::{Language, say};

pub(super) fn section(page: &mut ReportBuilder, figures: &Figures, _: Detail) {
    let all = &figures.overview;
    let language = page.language;
    let row = |id, count, share| count_row(id, count, share, language);
    let row_of_counted = |id, count| row(id, count, ratio(count, all.counted));
    let mut rows = vec![
        row("overview-games", all.games, None),
        row(
            "overview-counted",
            all.counted,
            ratio(all.counted, all.games),
        ),
        row("overview-turns", all.turns, None),
        turns_a_game_row(all.turns_per_game, language),
        row(
            "overview-starter",
            all.first_mover_wins,
            all.first_mover_win_rate,
        ),
        row_of_counted("overview-oin", all.oin),
        row_of_counted("overview-mars", all.mars),
    ];
    let rare_endings = [
        ("overview-draws", all.draws),
        ("overview-resignations", all.resignations),
        ("overview-drops", all.drops),
        ("overview-forfeits", all.forfeits - all.walkovers),
        ("overview-walkovers", all.walkovers),
        ("overview-reported", all.reported),
    ];
    for (id, count) in rare_endings {
        if count > 0 {
            rows.push(row_of_counted(id, count));
        }
    }
    if all.matches > 0 {
        rows.push(row("overview-matches", all.matches, None));
    }
    if all.match_results > 0 {
        let share = ratio(all.match_results, all.matches);
        rows.push(row("overview-match-results", all.match_results, share));
    }
    rows.retain(|row| !matches!(row[1].as_str(), "0" | "–"));
    page.table(&["figure", "count", "share"], 1, rows);
}

fn count_row(id: &str, count: u64, share: Option<f64>, language: Language) -> Vec<String> {
    let share = match share {
        Some(share) => language.percent(share, 1),
        None => String::new(),
    };
    vec![say!(language, id), language.count(count), share]
}

fn turns_a_game_row(turns: Option<f64>, language: Language) -> Vec<String> {
    let turns = match turns {
        Some(turns) => language.decimal(turns, 1),
        None => "–".into(),
    };
    vec![
        say!(language, "overview-turns-a-game"),
        turns,
        String::new(),
    ]
}
