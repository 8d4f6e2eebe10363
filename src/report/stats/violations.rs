//! Which rules were broken, and by whom.

use std::collections::BTreeMap;

use super::cells::{Detail, code};
use crate::report::document::ReportBuilder;
use crate::report::labels::player_name;
use crate::stats::{Figures, Violations};
use crate::words::{Language, say};

pub(super) fn section(page: &mut ReportBuilder, figures: &Figures, detail: Detail) {
    let language = page.language;
    let violations = &figures.violations;
    if violations.slips > 0 {
        page.text(say!(language, "violations-slips", slips = violations.slips));
    } else if violations.codes.is_empty() && (figures.dice.all.rolls > 0 || detail == Detail::Full)
    {
        page.text(say!(language, "violations-none"));
    }
    let mut rows = Vec::new();
    for count in &violations.codes {
        rows.push(vec![
            code(count.code, language),
            language.count(count.errors),
            language.count(count.warnings),
        ]);
    }
    page.table(&["code", "errors", "warnings"], 1, rows);
    let columns = ["player", "code", "findings"];
    page.list(
        &columns,
        2,
        violations.players.iter(),
        |player, language| {
            vec![
                player_name(&player.name),
                code_counts(&player.codes, language),
                language.count(player.findings),
            ]
        },
    );
}

/// The whole section in a line.
pub(super) fn line(violations: &Violations, language: Language) -> String {
    let errors: u64 = violations.codes.iter().map(|count| count.errors).sum();
    let warnings: u64 = violations.codes.iter().map(|count| count.warnings).sum();
    if errors + warnings + violations.slips == 0 {
        return say!(language, "violations-none");
    }
    say!(
        language,
        "violations-line",
        errors = errors,
        warnings = warnings,
        slips = violations.slips
    )
}

/// Such as `head-limit ×2, six-block ×1`.
fn code_counts(counts: &BTreeMap<&str, u64>, language: Language) -> String {
    let mut parts = Vec::new();
    for (name, count) in counts {
        parts.push(format!("{}\u{a0}×{count}", code(name, language)));
    }
    parts.join(", ")
}
