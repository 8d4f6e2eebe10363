//! The day that a `Date` tag names. The names of the months also serve the moves that spreadsheets turn into dates.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;

/// With fewer letters, `ju` or `ма` could be either of two months.
const MIN_LETTERS: usize = 3;

const MONTHS: [[&str; 3]; 12] = [
    ["january", "января", "январь"],
    ["february", "февраля", "февраль"],
    ["march", "марта", "март"],
    ["april", "апреля", "апрель"],
    ["may", "мая", "май"],
    ["june", "июня", "июнь"],
    ["july", "июля", "июль"],
    ["august", "августа", "август"],
    ["september", "сентября", "сентябрь"],
    ["october", "октября", "октябрь"],
    ["november", "ноября", "ноябрь"],
    ["december", "декабря", "декабрь"],
];

const LAST_MONTH: i16 = 12;
/// A year of two digits is in this century.
const CENTURY: i16 = 2000;

/// Why a text names no day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Undated {
    /// Such as `03/04/2026`, where the day and the month could be either way round.
    Ambiguous,
    Unreadable,
}

/// Reads a date from the first three words or numbers of a text after any weekday, in any order that leaves no doubt.
pub(crate) fn date(text: &str) -> Result<Date, Undated> {
    if let Some(day) = unix_day(text.trim()) {
        return Ok(day);
    }
    // `20260314`, with or without a time after it.
    if digits(text.trim()) == 8 {
        return text.trim()[..8].parse().map_err(|_| Undated::Unreadable);
    }
    let text = text.to_lowercase();
    let parts: Vec<&str> = text
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|part| !matches!(*part, "" | "of"))
        // A weekday comes first, as in an e-mail's `Sat, 14 Mar 2026 18:30:00 +0300`.
        .skip_while(|part| digits(part) == 0 && month(part).is_none())
        .take(3)
        .collect();
    let [first, second, third] = parts[..] else {
        return Err(Undated::Unreadable);
    };
    // `March 14th, 2026`
    if let Some(month) = month(first) {
        return calendar_day(year(third)?, month.into(), number(second)?);
    }
    // `2026-03-14` or `2026 March 14`
    if digits(first) == 4 {
        let month = match month(second) {
            Some(month) => month.into(),
            None => number(second)?,
        };
        return calendar_day(number(first)?, month, number(third)?);
    }
    // `14 March 2026`
    if let Some(month) = month(second) {
        return calendar_day(year(third)?, month.into(), number(first)?);
    }
    // `14.03.2026` or `3/14/2026`
    year_last(number(first)?, number(second)?, third, text.contains('.'))
}

/// The day in UTC of a Unix time. Its number of digits tells seconds from milliseconds, for the years 2001 to 2286.
fn unix_day(text: &str) -> Option<Date> {
    let whole = text.split_once('.').map_or(text, |(whole, _)| whole);
    let count: i64 = whole.parse().ok()?;
    let moment = match digits(whole) {
        10 => Timestamp::from_second(count),
        13 => Timestamp::from_millisecond(count),
        _ => return None,
    };
    Some(Offset::UTC.to_datetime(moment.ok()?).date())
}

/// A date that is all numbers, with the year last. Those who write dots always put the day first.
fn year_last(first: i16, second: i16, last: &str, dotted: bool) -> Result<Date, Undated> {
    let day_is_first = dotted || first > LAST_MONTH || first == second;
    if !day_is_first && second <= LAST_MONTH {
        return Err(Undated::Ambiguous);
    }
    // In `26-03-14`, either end could be the year.
    if !dotted && digits(last) != 4 {
        return Err(Undated::Unreadable);
    }
    if day_is_first {
        calendar_day(year(last)?, second, first)
    } else {
        calendar_day(year(last)?, first, second)
    }
}

fn calendar_day(year: i16, month: i16, day: i16) -> Result<Date, Undated> {
    let month = i8::try_from(month).map_err(|_| Undated::Unreadable)?;
    let day = i8::try_from(day).map_err(|_| Undated::Unreadable)?;
    Date::new(year, month, day).map_err(|_| Undated::Unreadable)
}

fn year(part: &str) -> Result<i16, Undated> {
    match digits(part) {
        4 => number(part),
        2 => Ok(CENTURY + number(part)?),
        _ => Err(Undated::Unreadable),
    }
}

/// The number with which a part such as `14th` begins.
fn number(part: &str) -> Result<i16, Undated> {
    part[..digits(part)]
        .parse()
        .map_err(|_| Undated::Unreadable)
}

/// How many digits a part begins with.
fn digits(part: &str) -> usize {
    part.bytes().take_while(u8::is_ascii_digit).count()
}

/// The month, 1 to 12, that a lower-case English or Russian word names in full or by three letters or more.
pub(crate) fn month(word: &str) -> Option<u8> {
    if word.chars().count() < MIN_LETTERS {
        return None;
    }
    for (number, names) in (1..).zip(MONTHS) {
        if names.iter().any(|name| name.starts_with(word)) {
            return Some(number);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_day_has_many_spellings() {
        let spellings = [
            "2026-03-14",
            "2026.03.14",
            "14.03.2026",
            "14/03/2026",
            "3/14/2026",
            "14 March 2026",
            "14 марта 2026 г.",
            "March 14th, 2026",
            "14-Mar-26",
            "14.03.26",
            "20260314",
            "20260314T183000",
            "Saturday, March 14, 2026",
            "суббота, 14 марта 2026",
            "сб 14.03.2026",
            "Sat, 14 Mar 2026 23:30:00 -0500",
            "2026-03-14 15:38:36 UTC",
            "2026-03-14T15:38:36Z",
        ];
        for text in spellings {
            assert_eq!(date(text), Ok(Date::constant(2026, 3, 14)), "{text}");
        }
    }

    #[test]
    fn a_date_is_never_guessed() {
        assert_eq!(date("03/04/2026"), Err(Undated::Ambiguous));
        assert_eq!(date("03.04.2026"), Ok(Date::constant(2026, 4, 3)));
        for text in ["", "spring", "2026.??.??", "31.02.2026", "99999999.1.1"] {
            assert_eq!(date(text), Err(Undated::Unreadable), "{text}");
        }
    }
}
