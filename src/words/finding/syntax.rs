//! Words for a part of a record that cannot be read.

use super::text::Wording;
use crate::record::{NoLayout, Record, Span, SyntaxError};
use crate::rules::NotationError;
use crate::words::errors::notation_error;
use crate::words::plain::{CAUSE_LIMIT, QUOTE_LIMIT, brief};
use crate::words::{Language, say};

/// Says why the text at `span` cannot be read, and how to write it.
pub(super) fn syntax_error(
    error: SyntaxError,
    record: &Record,
    span: Span,
    language: Language,
) -> Wording {
    let id = message_id(error, record.detail(span));
    let text = brief(record.source(span), QUOTE_LIMIT);
    let mut cause = brief(record.detail(span), CAUSE_LIMIT).into_owned();
    if error == SyntaxError::Json {
        cause = say!(
            language,
            "json-cause",
            kind = json_fault(&cause),
            words = cause.as_str()
        );
    }
    let message = say!(language, id, text = text, cause = cause);
    Wording::with_help(message, say!(language, &format!("{id}-help")))
}

pub(crate) fn no_layout_cause(cause: NoLayout, language: Language) -> String {
    say!(language, message_id(SyntaxError::NoLayout(cause), ""))
}

/// What the JSON library's complaint is about. It has them only in English.
fn json_fault(complaint: &str) -> &'static str {
    const BEGINNINGS: [(&str, &str); 12] = [
        ("EOF", "cut"),
        ("expected `,`", "comma"),
        ("expected `:`", "colon"),
        ("expected", "value"),
        ("key must", "key"),
        ("trailing comma", "trailing"),
        ("invalid escape", "escape"),
        ("invalid number", "number"),
        ("control character", "control"),
        ("invalid type", "type"),
        ("missing field", "missing"),
        ("duplicate field", "duplicate"),
    ];
    let known = BEGINNINGS
        .into_iter()
        .find(|(beginning, _)| complaint.starts_with(beginning));
    known.map_or("other", |(_, kind)| kind)
}

fn message_id(error: SyntaxError, detail: &str) -> &'static str {
    match error {
        SyntaxError::Text => "syntax-text",
        SyntaxError::NoDice => "syntax-no-dice",
        SyntaxError::BadDie => "syntax-die",
        SyntaxError::BadMove => "syntax-move",
        SyntaxError::BadPoint => "syntax-point",
        SyntaxError::Blot => "syntax-blot",
        SyntaxError::UnknownSide => "syntax-side",
        SyntaxError::NoSide => "syntax-no-side",
        SyntaxError::DiceOrSegment => "syntax-dice-or-segment",
        SyntaxError::UnknownMove => "syntax-unknown-move",
        SyntaxError::BadTag => "syntax-tag",
        SyntaxError::BadOpening => "syntax-opening",
        SyntaxError::BadResult => "syntax-result",
        SyntaxError::BadPairing => "syntax-pairing",
        SyntaxError::BadNumbering => "syntax-numbering",
        SyntaxError::BadScore => "syntax-score",
        SyntaxError::UnclosedComment => "syntax-comment",
        SyntaxError::Json if detail.is_empty() => "syntax-not-json",
        SyntaxError::Json => "syntax-json",
        SyntaxError::JsonMove => "syntax-json-move",
        SyntaxError::UnknownField => "syntax-field",
        SyntaxError::MisplacedTurn => "syntax-misplaced",
        SyntaxError::TagAmongTurns => "syntax-tag-among-turns",
        SyntaxError::UnsortedLog => "syntax-unsorted",
        SyntaxError::FitsNoReading => "syntax-no-reading",
        SyntaxError::OtherHand => "syntax-other-hand",
        SyntaxError::PassedOver => "syntax-passed-over",
        SyntaxError::NoStart => "syntax-no-start",
        SyntaxError::OtherBoard => "syntax-other-board",
        SyntaxError::NoLayout(NoLayout::NoRollsAndSteps) => "no-layout-no-play",
        SyntaxError::NoLayout(NoLayout::TooFewTurns) => "no-layout-few-turns",
        SyntaxError::NoLayout(NoLayout::DoesNotReplay) => "no-layout-no-game",
        SyntaxError::NoLayout(NoLayout::Backgammon) => "no-layout-backgammon",
        SyntaxError::NoLayout(NoLayout::TwoReadings) => "no-layout-two-readings",
        SyntaxError::NoLayout(NoLayout::Xml) => "no-layout-xml",
        SyntaxError::NoLayout(NoLayout::Yaml) => "no-layout-yaml",
        SyntaxError::NoLayout(NoLayout::Sql) => "no-layout-sql",
    }
}

/// Says why the value of a `Rules` or `Position` tag cannot be read, and how to write it.
pub(super) fn tag_value(error: &NotationError, language: Language) -> Wording {
    let help = match error {
        NotationError::Book(_) | NotationError::Option(_) | NotationError::Value(..) => {
            say!(language, "rules-tag-help")
        }
        _ => say!(language, "position-tag-help"),
    };
    Wording::with_help(notation_error(language, error), help)
}
