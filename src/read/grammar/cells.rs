//! What a spreadsheet makes of dice and moves, read back as the numbers that were typed.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::one_of;
use nom::combinator::{all_consuming, map_opt, opt, value, verify};
use nom::multi::many1_count;
use nom::sequence::{preceded, separated_pair, terminated};

use super::roll::{Roll, roll, unusual_roll};
use super::tokens::{number, small_number, spaced};
use super::words::letters;
use super::{Input, Parsed, event};
use crate::record::month;
use crate::rules::Dice;

pub const DELIMITERS: [u8; 4] = *b";\t,|";

/// A spreadsheet takes a year of two digits to be in this century.
const CENTURY: u32 = 2000;

/// What a parser makes of a whole cell.
fn whole<'a, T>(
    parser: impl Parser<Input<'a>, Output = T, Error = ()>,
    cell: Input<'a>,
) -> Option<T> {
    let (_, found) = all_consuming(parser).parse(cell).ok()?;
    Some(found)
}

/// A whole number, also as `3.0` or `3.`.
#[inline]
pub fn integer(cell: Input) -> Option<u32> {
    match small_number(cell) {
        Ok(([], value)) => Some(value.into()),
        Ok(_) => longer_integer(cell),
        Err(_) => None,
    }
}

fn longer_integer(cell: Input) -> Option<u32> {
    let zeros = preceded(one_of(".,"), many1_count(tag("0")));
    let stop = alt((value((), zeros), value((), one_of(".)"))));
    whole(terminated(number, opt(stop)), cell)
}

#[derive(Clone, Copy)]
pub struct CellDate {
    day: u8,
    month: u8,
    year: Option<u32>,
}

/// `06.май`, `13-Aug`, `Aug-13`, `06.05.2026` or `2026-05-06`, with any midnight after it.
pub fn date(cell: Input) -> Option<CellDate> {
    let gap = || opt(one_of("-./ "));
    let on = |day, month, year| CellDate { day, month, year };
    let any_order = alt((
        (
            small_number,
            gap(),
            month_name,
            opt(preceded(gap(), any_year)),
        )
            .map(|(day, _, month, year)| on(day, month, year)),
        (month_name, gap(), small_number).map(|(month, _, day)| on(day, month, None)),
        (full_year, gap(), small_number, gap(), small_number)
            .map(|(year, _, month, _, day)| on(day, month, Some(year))),
        (
            small_number,
            one_of("-./"),
            small_number,
            one_of("-./"),
            full_year,
        )
            .map(|(day, _, month, _, year)| on(day, month, Some(year))),
    ));
    let midnight = (one_of(" T"), many1_count(one_of("0:")));
    let mut date = whole(terminated(any_order, opt(midnight)), cell)?;
    // With the month first, as in `8/13/2026`, the two change places.
    if date.month > 12 {
        std::mem::swap(&mut date.day, &mut date.month);
    }
    if (1..=12).contains(&date.month) {
        Some(date)
    } else {
        None
    }
}

fn month_name(input: Input) -> Parsed<u8> {
    terminated(
        map_opt(letters, |name| month(&name.to_lowercase())),
        opt(tag(".")),
    )
    .parse(input)
}

fn full_year(input: Input) -> Parsed<u32> {
    verify(number, |year| (1900..2200).contains(year)).parse(input)
}

fn any_year(input: Input) -> Parsed<u32> {
    number
        .map(|year| if year < 100 { year + CENTURY } else { year })
        .parse(input)
}

/// `10/07/26` or `13-11-10`: a date with a year of two digits, where its figures cannot be the stops of one checker.
pub fn short_date(cell: Input, dice: Dice) -> Option<CellDate> {
    let part = || terminated(small_number, one_of("-./"));
    let (mut day, mut month, year) = whole((part(), part(), small_number), cell)?;
    let has_leading_zero = cell
        .split(|byte| !byte.is_ascii_digit())
        .any(|part| matches!(part, [b'0', _]));
    let is_chain = is_chain([day, month, year], dice) && !cell.contains(&b'.');
    if month > 12 {
        std::mem::swap(&mut day, &mut month);
    }
    let date = CellDate {
        day,
        month,
        year: Some(CENTURY + u32::from(year)),
    };
    let is_recent = year > 25 || (year > 20 && dice.can_move(day.abs_diff(month)));
    let is_date = has_leading_zero || cell.contains(&b'.') || (is_recent && !is_chain);
    if is_date && (1..=12).contains(&month) {
        Some(date)
    } else {
        None
    }
}

/// Whether a checker can stop on these three points, in some order, with these dice.
fn is_chain(mut points: [u8; 3], dice: Dice) -> bool {
    points.sort_unstable();
    let [low, middle, high] = points;
    high <= 24
        && dice.can_move(middle - low)
        && dice.can_move(high - middle)
        && dice.can_move(high - low)
}

/// A score as it is typed, or as the time `2:00` or the date that a spreadsheet made of it.
#[derive(Clone, Copy)]
pub enum CellScore {
    InOrder(u32, u32),
    /// The day, and the month. Which was typed first depends on the spreadsheet's country.
    DayAndMonth(u32, u32),
}

pub fn score(cell: Input) -> Option<CellScore> {
    let seconds = (opt(tag(":00")), opt(spaced(alt((tag("AM"), tag("am"))))));
    if let Some((first, second)) = whole(terminated(event::score, seconds), cell) {
        // A spreadsheet that counts twelve hours shows 0:01 as 12:01 AM.
        let is_midnight = first == 12 && cell.ends_with(b"AM");
        return Some(CellScore::InOrder(
            if is_midnight { 0 } else { first },
            second,
        ));
    }
    let date = date(cell)?;
    let day = u32::from(date.day);
    let month = u32::from(date.month);
    // `2-0` cannot be a day and a month, so it became February of the year 2000.
    if day == 0 || (day == 1 && date.year == Some(CENTURY)) {
        return Some(CellScore::InOrder(month, 0));
    }
    // Countries that write dates with dots or in Russian put the day first.
    let is_day_first = cell.contains(&b'.') || !cell.is_ascii() || day > 12 || day == month;
    Some(if is_day_first {
        CellScore::InOrder(day, month)
    } else {
        CellScore::DayAndMonth(day, month)
    })
}

impl CellDate {
    /// The points of the move that became this date, in no known order.
    pub fn points(self, dice: Dice) -> Vec<u8> {
        let CellDate { day, month, .. } = self;
        let short_year = self
            .year
            .and_then(|year| u8::try_from(year.checked_sub(CENTURY)?).ok());
        match short_year {
            // `6/0` and `8/13` cannot be a day and a month, so they became the first day of a month and a year.
            Some(0) if day == 1 => vec![month, 0],
            Some(year @ 13..=25) if self.is_month_and_year(year, dice) => vec![month, year],
            // A chain such as `12/8/6`.
            Some(year) if year < day.min(month) => vec![day.max(month), day.min(month), year],
            Some(year) if is_chain([day, month, year], dice) => {
                let mut points = vec![day, month, year];
                points.sort_unstable();
                points
            }
            _ => vec![day, month],
        }
    }

    /// Whether the dice bear out `8/13` as the source of 1 August 2013, and not `8/1`.
    fn is_month_and_year(self, year: u8, dice: Dice) -> bool {
        let fits_year = dice.can_move(year - self.month) || dice.can_move(24 + self.month - year);
        self.day == 1 && !dice.can_move(self.month - 1) && fits_year
    }
}

/// Dice as typed, or as the time `6:05`, a date, the number `6.5` or `65.0`, or `6 5`.
pub fn dice(cell: Input) -> Option<Roll> {
    if let Some(both @ 10..100) = integer(cell) {
        return Some(Roll {
            faces: [(both / 10) as u8, (both % 10) as u8],
            marked: false,
            divided: false,
        });
    }
    let apart = separated_pair(small_number, one_of("/ "), small_number);
    let apart = verify(
        apart.map(|(first, second)| Roll::certain(first, second)),
        |roll| roll.dice().is_some(),
    );
    whole(roll, cell)
        .or_else(|| whole(time, cell))
        .or_else(|| date(cell).map(|date| Roll::certain(date.day, date.month)))
        .or_else(|| whole(short_date_as_dice, cell))
        .or_else(|| whole(apart, cell))
        .or_else(|| whole(unusual_roll, cell))
}

/// `6:05`, `06:05:00 AM` or `6.5`.
fn time(input: Input) -> Parsed<Roll> {
    let face = || verify(small_number, |&face| face < 10);
    let half_day = spaced(alt((tag("AM"), tag("am"))));
    terminated(
        separated_pair(face(), one_of(":."), face()),
        (opt(tag(":00")), opt(half_day)),
    )
    .map(|(first, second)| Roll::certain(first, second))
    .parse(input)
}

/// `06/05/26`.
fn short_date_as_dice(input: Input) -> Parsed<Roll> {
    let part = || terminated(small_number, one_of("-./"));
    let year = verify(small_number, |&year| year > 6);
    (part(), part(), year)
        .map(|(first, second, _)| Roll::certain(first, second))
        .parse(input)
}
