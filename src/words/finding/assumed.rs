//! Words for what was assumed of a record, and for what it says of its own variant.

use super::text::Wording;
use crate::record::{Assumed, Assumption, Variant};
use crate::words::plain::{QUOTE_LIMIT, brief};
use crate::words::{Language, say};

/// Says what was assumed, what was not understood, and how to state it.
pub(super) fn assumption(assumption: &Assumption, language: Language) -> Wording {
    let id = match assumption.what {
        Assumed::WhiteStarts => "assumed-starter",
        Assumed::SameNames => "assumed-names",
        Assumed::Colours => "assumed-colours",
        Assumed::NoMatch => "assumed-match",
        Assumed::NoCrawford => "assumed-crawford",
        Assumed::NoJacoby => "assumed-jacoby",
        Assumed::LongNardy => "assumed-variant",
        Assumed::NoResult => "assumed-result",
        Assumed::DayFirst => "assumed-day-first",
        Assumed::TwoGames => "assumed-two-games",
        Assumed::NoNames => "assumed-no-names",
        Assumed::Names => "assumed-likely-names",
        Assumed::ListedFirst => "assumed-listed-first",
        Assumed::FirstIsWhite => "assumed-first-is-white",
        Assumed::SenderColour => "assumed-sender-colour",
        Assumed::Starter => "assumed-mentioned-starter",
        Assumed::NoCube => "assumed-no-cube",
        Assumed::Undeclined => "assumed-undeclined",
        Assumed::NoRules => "assumed-rules",
    };
    let message = say!(language, id, text = brief(&assumption.unread, QUOTE_LIMIT));
    Wording::with_help(message, say!(language, &format!("{id}-help")))
}

pub(super) fn other_variant(variant: &Variant, language: Language) -> Wording {
    let name = match variant {
        Variant::Other(name) | Variant::Doubtful(name) => name,
        Variant::LongNardy => "",
    };
    Wording::new(say!(
        language,
        "other-variant",
        text = brief(name, QUOTE_LIMIT)
    ))
}
