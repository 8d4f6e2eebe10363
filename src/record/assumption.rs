//! Defaults that were used although unread text might have said otherwise.

use super::Span;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Assumption {
    pub what: Assumed,
    pub span: Span,
    /// The text that was not understood. It may stand above the game, outside its record.
    pub unread: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Assumed {
    WhiteStarts,
    /// The players are those of the game before.
    SameNames,
    /// The first player to move is White.
    Colours,
    NoMatch,
    NoCrawford,
    NoJacoby,
    LongNardy,
    /// A field that may hold the result is left out.
    NoResult,
    /// A score that became a date had its day first.
    DayFirst,
    /// A listed result and a game with moves are two games, although they have the same number or id.
    TwoGames,
    /// A player has no name, although the text may give one.
    NoNames,
    /// The names are the likeliest that the text has.
    Names,
    /// The player who is named first is White.
    ListedFirst,
    /// The first player to move is White, although a line may say otherwise.
    FirstIsWhite,
    /// A colour in a chat's message is its sender's.
    SenderColour,
    /// The one side that a line above the game mentions moves first.
    Starter,
    /// A word for a double, with no answer to it, is talk.
    NoCube,
    /// The rule book is the default one.
    NoRules,
    /// A name after a Russian verb is spelt as the player spells it.
    Undeclined,
}

impl Assumed {
    /// Whether the doubt is about the value of a setting or a score, and not about how the file was read. No layout
    /// would remove such a doubt, so it is no reason to search for one.
    pub fn is_of_setting(self) -> bool {
        matches!(
            self,
            Assumed::NoMatch
                | Assumed::NoCrawford
                | Assumed::NoJacoby
                | Assumed::LongNardy
                | Assumed::DayFirst
        )
    }
}
