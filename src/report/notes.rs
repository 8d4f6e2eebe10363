//! What goes to standard error about files and filters.

use super::file_errors::read_error;
use super::labels::{file_name, player_name};
use crate::input::{ArchiveError, ReadError};
use crate::pipeline::{Filter, FilterReport, InputError, Notice};
use crate::read::{LayoutFault, LayoutMistake};
use crate::record::Undated;
use crate::words::plain::{QUOTE_LIMIT, brief};
use crate::words::{Language, say};

/// Says what was passed over, or read though it might not be expected.
pub(crate) fn notice(notice: &Notice, language: Language) -> String {
    let skipped =
        |file: String, cause: String| say!(language, "skipped", file = file, cause = cause);
    match notice {
        Notice::Unread(input_error) => {
            skipped(place(input_error), read_error(language, &input_error.error))
        }
        Notice::SheetWithoutGames { file, sheet } => {
            let cause = say!(language, "sheet-no-games");
            skipped(file_name(file, Some(sheet)), cause)
        }
        Notice::LayoutFound { file, sheet } => {
            let file = file_name(file, sheet.as_deref());
            say!(language, "layout-found", file = file)
        }
        Notice::CrossTable { file, sheet } => {
            let file = file_name(file, sheet.as_deref());
            say!(language, "cross-table-read", file = file)
        }
        Notice::HiddenSheet { file, sheet } => {
            let sheet = file_name(file, Some(sheet));
            say!(language, "sheet-hidden", sheet = sheet)
        }
    }
}

/// Says what is wrong with a layout file, and on which line.
pub(crate) fn layout_mistake(file: &str, mistake: &LayoutMistake, language: Language) -> String {
    let cause = match &mistake.fault {
        // The library's words name the allowed values, and it has them only in English.
        LayoutFault::Toml(words) => say!(language, "layout-toml", words = brief(words, 400)),
        LayoutFault::Holes { pattern, allowed } => {
            say!(
                language,
                "layout-holes",
                pattern = brief(pattern, QUOTE_LIMIT),
                allowed = *allowed
            )
        }
        LayoutFault::NoRoll => say!(language, "layout-no-roll"),
        LayoutFault::NoSteps => say!(language, "layout-no-steps"),
    };
    format!("{file}:{}: {cause}", mistake.line)
}

/// Names a file that fails the run, and says why it could not be read.
pub(crate) fn failure(input_error: &InputError, language: Language) -> String {
    let cause = read_error(language, &input_error.error);
    format!("{}: {cause}", place(input_error))
}

/// The file, with the line at which reading stopped if that says anything.
fn place(input_error: &InputError) -> String {
    let file = file_name(&input_error.file, None);
    let has_line = match input_error.error {
        ReadError::LongLine => true,
        ReadError::Gzip | ReadError::Io(_) | ReadError::Archive(ArchiveError::Damaged) => {
            input_error.line > 1
        }
        _ => false,
    };
    if has_line {
        format!("{file}:{}", input_error.line)
    } else {
        file
    }
}

/// Says why a date is of no use. `place` is the flag, or the file and line, where it was written.
pub(crate) fn unusable_date(place: &str, date: &str, why: Undated, language: Language) -> String {
    let id = if why == Undated::Ambiguous {
        "filter-ambiguous-date"
    } else {
        "filter-unreadable-date"
    };
    say!(language, id, place = place, date = brief(date, QUOTE_LIMIT))
}

/// What the filters dropped that a user may not expect.
pub(crate) fn filter_report(
    report: &FilterReport,
    filter: &Filter,
    language: Language,
) -> Vec<String> {
    let mut notes = Vec::new();
    if report.undated > 0 {
        notes.push(say!(language, "filter-undated", games = report.undated));
    }
    if let Some((file, line, date, why)) = &report.first_undated {
        let place = format!("{}:{line}", file_name(file, None));
        notes.push(unusable_date(&place, date, *why, language));
    }
    if report.repeats > 0 && filter.dedupe {
        notes.push(say!(language, "filter-repeats", games = report.repeats));
    }
    if report.kept == 0 && report.read > 0 {
        notes.push(say!(language, "filter-none", games = report.read));
        for (wanted, (similarity, nearest)) in filter.players.iter().zip(&report.nearest) {
            if *similarity < 1.0 {
                notes.push(unknown_player(wanted, nearest, language));
            }
        }
    }
    notes
}

/// Says that no game has this player. `nearest` is the most similar name, and is empty if the games name nobody.
pub(crate) fn unknown_player(wanted: &str, nearest: &str, language: Language) -> String {
    let id = if nearest.is_empty() {
        "filter-no-names"
    } else {
        "filter-nearest"
    };
    say!(
        language,
        id,
        name = player_name(wanted),
        nearest = player_name(nearest)
    )
}
