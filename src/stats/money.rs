//! Sums of money, kept in whole ten-thousandths so that they do not depend on the order of adding.

use std::ops::Neg;

use super::merge::Merge;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Money(i128);

const PARTS_A_UNIT: f64 = 10_000.0;
const MAX_STAKE: f64 = 1e12;

impl Money {
    /// A stake such as `50`, `2,5`, `$5` or `1 000 руб.`. `1,000` could be one or a thousand, and is not read.
    pub fn parse(text: &str) -> Option<Money> {
        let figures: String = text
            .trim_start_matches(|sign: char| !sign.is_ascii_digit() && !".-".contains(sign))
            .trim_end_matches(|sign: char| !sign.is_ascii_digit())
            .chars()
            .filter(|sign| !sign.is_whitespace())
            .collect();
        if let Some((whole, rest)) = figures.split_once(',')
            && rest.len() == 3
            && whole != "0"
        {
            return None;
        }
        let amount: f64 = figures.replace(',', ".").parse().ok()?;
        if !(0.0..=MAX_STAKE).contains(&amount) {
            return None;
        }
        Some(Money((amount * PARTS_A_UNIT).round() as i128))
    }

    pub fn amount(self) -> f64 {
        self.0 as f64 / PARTS_A_UNIT
    }

    pub(super) fn times(self, points: u32) -> Money {
        Money(self.0 * i128::from(points))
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
        ] {
            assert_eq!(
                Money::parse(text).map(Money::amount),
                Some(amount),
                "{text}"
            );
        }
        for text in ["1,000", "a beer", "-5", "1e99", "NaN", "5-10"] {
            assert_eq!(Money::parse(text), None, "{text}");
        }
    }
}
