//! The day that a `Date` tag names.

use jiff::civil::Date;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Undated {
    /// Such as `03/04/2026`, where the day and the month could be either way round.
    Ambiguous,
    Unreadable,
}

pub(crate) fn date(text: &str) -> Result<Date, Undated> {
    let text = text.to_lowercase();
    let runs = text.split(|letter: char| !letter.is_alphanumeric());
    let parts: Vec<&str> = runs
        .filter(|part| !matches!(*part, "" | "of"))
        .take(3)
        .collect();
    let [first, second, third] = parts[..] else {
        return Err(Undated::Unreadable);
    };
    let digits = |part: &str| part.bytes().take_while(u8::is_ascii_digit).count();
    let number = |part: &str| {
        part[..digits(part)]
            .parse::<i16>()
            .map_err(|_| Undated::Unreadable)
    };
    let named = |part: &str| super::month(part).map(i16::from);
    let dotted = text.contains('.');
    let year = |part: &str| match digits(part) {
        4 => number(part),
        2 if dotted || named(first).or(named(second)).is_some() => Ok(2000 + number(part)?),
        _ => Err(Undated::Unreadable),
    };
    let (year, month, day) = match (named(first), named(second)) {
        (Some(month), _) => (year(third)?, month, number(second)?),
        (_, month) if digits(first) == 4 => (
            year(first)?,
            month.map_or_else(|| number(second), Ok)?,
            number(third)?,
        ),
        (_, Some(month)) => (year(third)?, month, number(first)?),
        _ => match (number(first)?, number(second)?) {
            (day, month) if dotted || day > 12 || day == month => (year(third)?, month, day),
            (month, day) if day > 12 => (year(third)?, month, day),
            _ => return Err(Undated::Ambiguous),
        },
    };
    let small = |number: i16| i8::try_from(number).map_err(|_| Undated::Unreadable);
    Date::new(year, small(month)?, small(day)?).map_err(|_| Undated::Unreadable)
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
