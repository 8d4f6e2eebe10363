//! What goes to standard error about files and filters.

use super::errors::read_error;
use super::labels::file_name;
use super::plain::brief;
use super::words::{Language, say};
use crate::pipeline::{Filter, Problem, Sifting};
use crate::read::ReadError;
use crate::record::Undated;

pub(crate) fn problem(problem: &Problem, language: Language) -> String {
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
pub(crate) fn sifting(sifting: &Sifting, filter: &Filter, language: Language) -> Vec<String> {
    let mut notes = Vec::new();
    if sifting.undated > 0 {
        notes.push(say!(language, "filter-undated", games = sifting.undated));
    }
    if let Some((file, line, date, why)) = &sifting.first_undated {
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
    if sifting.repeats > 0 {
        notes.push(say!(language, "filter-repeats", games = sifting.repeats));
    }
    if sifting.kept == 0 && sifting.read > 0 {
        notes.push(say!(language, "filter-none", games = sifting.read));
        for (wanted, (_, nearest)) in filter
            .players
            .iter()
            .zip(&sifting.nearest)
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
