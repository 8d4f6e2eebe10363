//! What goes to standard error about files and filters.

use super::errors::read_error;
use super::labels::file_name;
use super::plain::brief;
use super::words::{Language, say};
use crate::pipeline::{Filter, FilterReport, InputError};
use crate::read::ReadError;
use crate::record::Undated;

pub(crate) fn problem(problem: &InputError, language: Language) -> String {
    let (mut file, cause) = (
        file_name(&problem.file, None),
        read_error(language, &problem.error),
    );
    if matches!(problem.error, ReadError::LongLine)
        || (problem.line > 1 && matches!(problem.error, ReadError::Gzip | ReadError::Io(_)))
    {
        file += &format!(":{}", problem.line);
    }
    if problem.skipped {
        say!(language, "skipped", file = file, cause = cause)
    } else {
        format!("{file}: {cause}")
    }
}

/// What the filters dropped that a user may not expect.
pub(crate) fn filter_report(
    filter_report: &FilterReport,
    filter: &Filter,
    language: Language,
) -> Vec<String> {
    let mut notes = Vec::new();
    if filter_report.undated > 0 {
        notes.push(say!(
            language,
            "filter-undated",
            games = filter_report.undated
        ));
    }
    if let Some((file, line, date, why)) = &filter_report.first_undated {
        let id = if *why == Undated::Ambiguous {
            "filter-ambiguous-date"
        } else {
            "filter-unreadable-date"
        };
        notes.push(say!(
            language,
            id,
            place = format!("{}:{line}", file_name(file, None)),
            date = brief(date, 40)
        ));
    }
    if filter_report.repeats > 0 {
        notes.push(say!(
            language,
            "filter-repeats",
            games = filter_report.repeats
        ));
    }
    if filter_report.kept == 0 && filter_report.read > 0 {
        notes.push(say!(language, "filter-none", games = filter_report.read));
        for (wanted, (_, nearest)) in filter
            .players
            .iter()
            .zip(&filter_report.nearest)
            .filter(|(_, (similarity, _))| *similarity < 1.0)
        {
            let id = if nearest.is_empty() {
                "filter-no-names"
            } else {
                "filter-nearest"
            };
            notes.push(say!(
                language,
                id,
                name = brief(wanted, 40),
                nearest = brief(nearest, 40)
            ));
        }
    }
    notes
}
