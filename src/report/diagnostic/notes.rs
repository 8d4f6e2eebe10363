//! The notes under a finding's source line, the rule behind it among them.

use crate::replay::{Code, Finding, Game, Judged, Mending};
use crate::report::labels::rules_flag;
use crate::rules::{BlockCheck, BlockRelease, HeadRule, RuleBook};
use crate::words::finding::{Attempt, Notation};
use crate::words::{Language, say};

const PLAYS_SHOWN: usize = 5;

/// The rule, the legal plays, the `books` that would clear the finding, and whether judging
/// stopped, as far as each applies.
pub(crate) fn notes(
    finding: &Finding,
    game: &Game,
    books: &[RuleBook],
    language: Language,
) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(note) = rule_note(finding.code(), game.judged.book, language) {
        notes.push(note);
    }
    let attempt = Attempt::of(finding, game);
    if let Some(attempt) = &attempt {
        notes.push(plays_note(
            attempt,
            Notation::of(game, attempt.side, language),
        ));
    }
    if !books.is_empty() {
        notes.push(house_rule_note(books, language));
    }
    if stopped_judging(finding, game.judged) {
        notes.push(match attempt {
            Some(_) => say!(language, "note-impossible"),
            None => say!(language, "note-stopped"),
        });
    }
    if is_first_error(finding, game.judged) && game.judged.stopped {
        match game.judged.mending {
            Mending::NoMend => notes.push(say!(language, "note-no-mend")),
            Mending::OutOfSteps => notes.push(say!(language, "note-out-of-steps")),
            Mending::NotTried | Mending::Explained => {}
        }
    }
    notes
}

pub(crate) fn rule_note(code: Code, book: RuleBook, language: Language) -> Option<String> {
    match code {
        // A syntax error has its help instead.
        Code::Syntax | Code::Assumed => None,
        // These are the same in every book, so the note names none.
        Code::NotLongNardy
        | Code::TooLarge
        | Code::Unfinished
        | Code::EndedEarly
        | Code::StepOrder
        | Code::MissingRoll => Some(say!(
            language,
            "note-plain",
            note = rule(code, book, language)
        )),
        _ => Some(say!(
            language,
            "note-rule",
            book = book.to_string(),
            rule = rule(code, book, language)
        )),
    }
}

pub(crate) fn plays_note(attempt: &Attempt, notation: Notation) -> String {
    let plays = attempt.situation.nearest_plays(&attempt.steps);
    let mut shown = Vec::new();
    for play in plays.iter().take(PLAYS_SHOWN) {
        // No-break spaces keep each play on one line.
        shown.push(notation.steps(&play.steps).replace(' ', "\u{a0}"));
    }
    if plays.len() > PLAYS_SHOWN {
        shown.push("…".into());
    }
    say!(
        notation.language,
        "note-plays",
        count = plays.len(),
        plays = shown.join(", ")
    )
}

fn house_rule_note(books: &[RuleBook], language: Language) -> String {
    let flags: Vec<String> = books.iter().copied().map(rules_flag).collect();
    let or = format!(" {} ", say!(language, "or"));
    say!(language, "note-house-rule", flags = flags.join(&or))
}

fn is_first_error(finding: &Finding, judged: &Judged) -> bool {
    let first = judged.findings.iter().find(|each| each.is_error());
    first.is_some_and(|first| std::ptr::eq(first, finding))
}

/// Whether judging stopped at this finding, and its message does not already say so.
fn stopped_judging(finding: &Finding, judged: &Judged) -> bool {
    let says_so = matches!(finding.code(), Code::NotLongNardy | Code::TooLarge);
    // Where slips have been found, the rest of the game has been judged as mended.
    if !judged.stopped || !finding.is_error() || says_so || !judged.as_written.is_empty() {
        return false;
    }
    judged.stopped_at == Some(finding.span)
}

/// The rule behind a code, as this book has it.
pub(crate) fn rule(code: Code, book: RuleBook, language: Language) -> String {
    let head = match book.head {
        HeadRule::UnplayableDouble => "unplayable",
        HeadRule::ThreeDoubles => "three",
        HeadRule::OpposingHead => "opposing",
    };
    let release = match book.block_release {
        BlockRelease::Home => "home",
        BlockRelease::Ahead => "ahead",
    };
    let check = match book.block_check {
        BlockCheck::EveryStep => "step",
        BlockCheck::EndOfTurn => "turn",
    };
    let larger = if book.larger_die { "on" } else { "off" };
    let id = format!("rule-{}", code.name());
    say!(
        language,
        &id,
        head = head,
        release = release,
        check = check,
        larger = larger
    )
}
