//! What several tables share: how much they say, and the figures that they write in the same way.

use jiff::civil::Date;

use crate::words::{Language, say};

/// A record, an interval or a chart says nothing if it comes of fewer games than this.
pub(super) const ENOUGH_GAMES: u64 = 10;

/// Such as `14 March 2026`.
pub(super) fn day(day: Date, language: Language) -> String {
    let year = day.year().to_string();
    say!(
        language,
        "day",
        day = day.day(),
        month = day.month(),
        year = year
    )
}

/// A finding's code, with its meaning for a reader to whom the code is not words.
pub(super) fn code(code: &str, language: Language) -> String {
    say!(language, "code-with-words", code = code)
}

/// Such as `12–7`.
pub(super) fn won_and_lost(won: u64, lost: u64, language: Language) -> String {
    format!("{}–{}", language.count(won), language.count(lost))
}

/// A rating in whole points, or a dash for a player who has none.
pub(super) fn rating(rating: Option<f64>) -> String {
    rating.map_or("–".into(), |rating| format!("{rating:.0}"))
}

/// Such as `6-5`.
pub(super) fn roll([first, second]: [u8; 2]) -> String {
    format!("{first}-{second}")
}

pub(super) fn money(amount: f64, language: Language) -> String {
    language.decimal(amount, money_places(amount))
}

pub(super) fn signed_money(amount: f64, language: Language) -> String {
    language.signed(amount, money_places(amount))
}

/// A whole sum of money is written with no fraction.
fn money_places(amount: f64) -> usize {
    if amount.fract() == 0.0 { 0 } else { 2 }
}

/// How much a report for people says in each of its sections.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Detail {
    /// What a terminal shows unasked.
    Brief,
    /// A page for the club's wall, which names nobody's dice.
    Wall,
    /// The table was asked for.
    Full,
}
