//! The rule behind a finding, in words.

use crate::replay::Code;
use crate::rules::{BlockCheck, BlockRelease, HeadRule, RuleBook};
use crate::words::{Language, say};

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
