//! Sums of money, kept in whole ten-thousandths so that they do not depend on the order of adding.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Money(pub(super) i128);

const UNIT: f64 = 10_000.0;

impl Money {
    /// A stake such as `50`, `2,5`, `$5` or `1 000 руб.`. `1,000` could be one or a thousand, and is not read.
    pub fn parse(text: &str) -> Option<Money> {
        let figures =
            text.trim_start_matches(|sign: char| !sign.is_ascii_digit() && !".-".contains(sign));
        let figures = figures.trim_end_matches(|sign: char| !sign.is_ascii_digit());
        let figures: String = figures
            .chars()
            .filter(|sign| !sign.is_whitespace())
            .collect();
        if figures
            .split_once(',')
            .is_some_and(|(whole, rest)| rest.len() == 3 && whole != "0")
        {
            return None;
        }
        let amount: f64 = figures.replace(',', ".").parse().ok()?;
        (0.0..=1e12)
            .contains(&amount)
            .then(|| Money((amount * UNIT).round() as i128))
    }

    pub fn amount(self) -> f64 {
        self.0 as f64 / UNIT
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
