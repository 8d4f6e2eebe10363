//! Sums of money, kept in whole ten-thousandths so that they do not depend on the order of adding.

use std::ops::Neg;

use serde::{Deserialize, Serialize};

use super::merge::Merge;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Money(i128);

const PARTS_A_UNIT: f64 = 10_000.0;
const MAX_STAKE: f64 = 1e12;
const DIGITS_A_GROUP: usize = 3;
const MINUS_SIGNS: [char; 4] = ['-', '−', '–', '—'];
/// How the names of currencies and of tokens begin.
const CURRENCIES: &str = "руб rub rur roub usd dollar долл бакс eur евро gbp pound amd dram драм gel lari лари azn manat манат \
    kzt tenge тенге тг uah грн грив byn uzs сум сом try lira лир ils nis shekel шек chf cad aud pln coin chip монет фиш";
/// Words that say only that the stake is for each point.
const PLAIN_WORDS: &str = "р r по за очко a per point pt ppt each";

impl Money {
    /// A stake such as `50`, `2,5`, `$5`, `руб. 50`, `5k` or `10 тыс`. `None` unless it has just one meaning.
    pub fn parse(text: &str) -> Option<Money> {
        let text = text.to_lowercase();
        let first_digit = text.find(|sign: char| sign.is_ascii_digit())?;
        let end = text.rfind(|sign: char| sign.is_ascii_digit())? + 1;
        let before = &text[..first_digit];
        // In `.5` the stop is a decimal point, and in `руб.5` it ends a word.
        let is_fraction = before
            .strip_suffix(['.', ','])
            .is_some_and(|rest| !rest.ends_with(char::is_alphabetic));
        if before.contains(MINUS_SIGNS) || scale(before)? != 1.0 {
            return None;
        }
        let figures = &text[first_digit..end];
        let number = if is_fraction {
            number(&format!("0.{figures}"))?
        } else {
            number(figures)?
        };
        let amount = number * scale(&text[end..])?;
        if amount > MAX_STAKE {
            return None;
        }
        Some(Money((amount * PARTS_A_UNIT).round() as i128))
    }

    pub fn amount(self) -> f64 {
        self.0 as f64 / PARTS_A_UNIT
    }

    pub fn times(self, points: u32) -> Money {
        Money(self.0 * i128::from(points))
    }
}

/// Figures with a decimal mark, or with marks between their thousands. `1,000` and `1.000` could be either.
fn number(figures: &str) -> Option<f64> {
    let is_space = |sign: char| sign.is_whitespace() || sign == '\'';
    let (whole, fraction) = match figures.rfind(['.', ',']) {
        // A mark that comes twice parts thousands.
        Some(at) if figures[..at].contains(&figures[at..=at]) => (figures, ""),
        Some(at) => (&figures[..at], &figures[at + 1..]),
        None => (figures, ""),
    };
    let groups: Vec<&str> = whole
        .split(|sign| is_space(sign) || sign == '.' || sign == ',')
        .collect();
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let has_even_groups = groups[1..]
        .iter()
        .all(|group| group.len() == DIGITS_A_GROUP);
    let is_ambiguous = fraction.len() == DIGITS_A_GROUP
        && groups.len() == 1
        && whole.len() <= DIGITS_A_GROUP
        && whole != "0";
    if is_ambiguous
        || !has_even_groups
        || !is_digits(fraction)
        || !groups.iter().all(|group| is_digits(group))
    {
        return None;
    }
    format!("{}.{fraction}0", groups.concat()).parse().ok()
}

/// What the words beside a number multiply it by. `None` if one is not known, as it may be a unit such as `cents`.
fn scale(words: &str) -> Option<f64> {
    let mut scale = 1.0;
    for word in words
        .split(|sign: char| !sign.is_alphabetic())
        .filter(|word| !word.is_empty())
    {
        let is_among = |stems: &str| stems.split(' ').any(|stem| word.starts_with(stem));
        if word == "k" || is_among("тыс thousand") || word == "к" {
            scale *= 1e3;
        } else if is_among("млн миллион million mln") {
            scale *= 1e6;
        } else if !is_among(CURRENCIES) && !PLAIN_WORDS.split(' ').any(|plain| plain == word) {
            return None;
        }
    }
    if words.contains('%') {
        None
    } else {
        Some(scale)
    }
}

impl Neg for Money {
    type Output = Money;

    fn neg(self) -> Money {
        Money(-self.0)
    }
}

impl Merge for Money {
    fn merge(&mut self, other: Money) {
        self.0 = self.0.saturating_add(other.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stake_is_read_only_where_it_has_one_meaning() {
        for (text, amount) in [
            ("50", 50.0),
            ("2,5", 2.5),
            ("$0.25", 0.25),
            ("1 000 руб.", 1000.0),
            ("руб. 50", 50.0),
            ("руб.50", 50.0),
            ("5k", 5000.0),
            ("10 тыс", 10_000.0),
            ("1,5 тыс. руб.", 1500.0),
            ("1,000,000", 1e6),
            ("1.000,50", 1000.5),
            (".5", 0.5),
            ("50 за очко", 50.0),
        ] {
            assert_eq!(
                Money::parse(text).map(Money::amount),
                Some(amount),
                "{text}"
            );
        }
        for text in [
            "1,000", "a beer", "-5", "1e99", "NaN", "5-10", "−5", "1.000", "50 cents", "2 beers",
            "5%", "1 2",
        ] {
            assert_eq!(Money::parse(text), None, "{text}");
        }
    }
}
