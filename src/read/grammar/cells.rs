//! What a spreadsheet makes of dice and moves, read back as the numbers that were typed.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::one_of;
use nom::combinator::{all_consuming, map_opt, opt, verify};
use nom::multi::many1_count;
use nom::sequence::{preceded, terminated};

use super::tokens::{number, small_number, spaced};
use super::turn::{Roll, roll};
use super::words::letters;
use super::{Input, Parsed};
use crate::record::month;
use crate::rules::Dice;

/// A whole number, also as `3.0` or `3.`.
pub fn integer(cell: Input) -> Option<u32> {
    let point = alt((
        preceded(one_of(".,"), many1_count(tag("0"))),
        one_of(".)").map(|_| 0),
    ));
    all_consuming(terminated(number, opt(point)))
        .parse(cell)
        .ok()
        .map(|(_, number): (Input, _)| number)
}

#[derive(Clone, Copy)]
pub struct CellDate {
    day: u8,
    month: u8,
    year: Option<u32>,
}

/// `06.май`, `13-Aug`, `Aug-13`, `06.05.2026` or `2026-05-06`, with any midnight after it.
pub fn date(cell: Input) -> Option<CellDate> {
    fn named(input: Input) -> Parsed<u8> {
        terminated(
            map_opt(letters, |name| month(&name.to_lowercase())),
            opt(tag(".")),
        )
        .parse(input)
    }
    let gap = || opt(one_of("-./ "));
    let year = || verify(number, |year| (1900..2200).contains(year));
    let short_year = number.map(|year| if year < 100 { year + 2000 } else { year });
    let on = |day, month, year| CellDate { day, month, year };
    let date = alt((
        (small_number, gap(), named, opt(preceded(gap(), short_year)))
            .map(|(day, _, month, year)| on(day, month, year)),
        (named, gap(), small_number).map(|(month, _, day)| on(day, month, None)),
        (year(), gap(), small_number, gap(), small_number)
            .map(|(year, _, month, _, day)| on(day, month, Some(year))),
        (
            small_number,
            one_of("-./"),
            small_number,
            one_of("-./"),
            year(),
        )
            .map(|(day, _, month, _, year)| on(day, month, Some(year))),
    ));
    let midnight = (one_of(" T"), many1_count(one_of("0:")));
    let (_, date) = all_consuming(terminated(date, opt(midnight)))
        .parse(cell)
        .ok()?;
    // With the month first, as in `8/13/2026`, the two change places.
    let date = if date.month > 12 {
        on(date.month, date.day, date.year)
    } else {
        date
    };
    (1..=12).contains(&date.month).then_some(date)
}

impl CellDate {
    /// The points of the move that became this date, in no known order.
    pub fn points(self, dice: Dice) -> Vec<u8> {
        let [first, second] = dice.faces();
        let fits = |distance: u8| {
            [first, second, first + second].contains(&distance)
                || (first == second && distance.is_multiple_of(first) && distance > 0)
        };
        match self
            .year
            .and_then(|year| u8::try_from(year.checked_sub(2000)?).ok())
        {
            // `6/0` and `8/13` cannot be a day and a month, so they became a month and a year.
            Some(0) if self.day == 1 => vec![self.month, 0],
            Some(year @ 13..=25)
                if self.day == 1
                    && !fits(self.month - 1)
                    && (fits(year - self.month) || fits(24 + self.month - year)) =>
            {
                vec![self.month, year]
            }
            // A chain such as `12/8/6`.
            Some(year @ 0..=11) if year < self.day.min(self.month) => {
                vec![self.day.max(self.month), self.day.min(self.month), year]
            }
            _ => vec![self.day, self.month],
        }
    }
}

/// Dice as typed, or as the time `6:05`, a date, or the number `6.5` or `65.0`.
pub fn dice(cell: Input) -> Option<Roll> {
    let damaged = |first, second| Roll {
        faces: [first, second],
        marked: true,
        divided: true,
    };
    let half_day = spaced(alt((tag("AM"), tag("am"))));
    let time = (
        small_number,
        one_of(":."),
        small_number,
        opt(tag(":00")),
        opt(half_day),
    );
    let time = verify(time, |time| time.0 < 10 && time.2 < 10)
        .map(|(first, _, second, ..)| damaged(first, second));
    let number = integer(cell).filter(|number| (10..100).contains(number));
    let number = number.map(|both| Roll {
        faces: [(both / 10) as u8, (both % 10) as u8],
        marked: false,
        divided: false,
    });
    let typed = alt((all_consuming(roll), all_consuming(time)))
        .parse(cell)
        .ok()
        .map(|(_, roll)| roll);
    let spelt_apart = || {
        all_consuming((small_number, one_of("/ "), small_number))
            .parse(cell)
            .ok()
    };
    number
        .or(typed)
        .or_else(|| date(cell).map(|date| damaged(date.day, date.month)))
        .or_else(|| {
            spelt_apart().and_then(|(_, (first, _, second))| {
                Dice::new(first, second).map(|_| damaged(first, second))
            })
        })
}
