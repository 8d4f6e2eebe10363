//! The short written forms of a position, a roll and a rule book.

use std::fmt;
use std::str::FromStr;

use super::{
    BlockCheck, BlockRelease, BySide, CHECKERS, Checkers, Dice, HeadRule, OpeningRule, Point,
    Position, RuleBook, Side, Step,
};

/// Why a position, a roll, a rule book or a move could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(pub(crate) NotationError);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NotationError {
    Dice(String),
    Move(String),
    PositionShape,
    Stack(String),
    TooManyCheckers(Side),
    /// Both sides stand on this point of White's.
    SharedPoint(Point),
    EmptyBoard,
    Book(String),
    Option(String),
    /// The option's place in [`OPTIONS`], and the value that it does not have.
    Value(usize, String),
}

impl FromStr for Dice {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Dice, ParseError> {
        let faces: Vec<char> = text.chars().filter(|&c| !" -–:,()".contains(c)).collect();
        let face = |c: char| c.to_digit(10).map_or(0, |digit| digit as u8);
        match faces[..] {
            [first, second] => Dice::new(face(first), face(second)),
            _ => None,
        }
        .ok_or_else(|| ParseError(NotationError::Dice(text.into())))
    }
}

fn checkers(text: &str, side: Side) -> Result<Checkers, NotationError> {
    let mut checkers = Checkers::ALL_OFF;
    match text.trim() {
        "" => return Err(NotationError::PositionShape),
        "-" => return Ok(checkers),
        _ => {}
    }
    for stack in text.split_whitespace() {
        let (point, count) = stack
            .split_once(['x', 'X', '×', 'х', 'Х'])
            .unwrap_or((stack, "1"));
        let point = point
            .parse()
            .ok()
            .and_then(Point::new)
            .filter(|&point| point != Point::OFF);
        let (Some(to), Ok(count @ 1..)) = (point, count.parse::<u32>()) else {
            return Err(NotationError::Stack(stack.into()));
        };
        if count > u32::from(checkers.off()) {
            return Err(NotationError::TooManyCheckers(side));
        }
        checkers = (0..count).fold(checkers, |placed, _| {
            placed.moved(Step {
                from: Point::OFF,
                to,
            })
        });
    }
    Ok(checkers)
}

fn position(text: &str) -> Result<Position, NotationError> {
    let (white, black) = text.split_once('|').ok_or(NotationError::PositionShape)?;
    let (white, black) = (checkers(white, Side::White)?, checkers(black, Side::Black)?);
    if let Some(point) = Point::each(white.occupied() & black.held()).next() {
        return Err(NotationError::SharedPoint(point));
    }
    if white.off() == CHECKERS && black.off() == CHECKERS {
        return Err(NotationError::EmptyBoard);
    }
    Ok(Position(BySide([white, black])))
}

impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Position, ParseError> {
        position(text).map_err(ParseError)
    }
}

impl fmt::Display for Checkers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.finished() {
            return f.write_str("-");
        }
        for (index, (point, count)) in self.stacks().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { " " }, point.number())?;
            if count > 1 {
                write!(f, "x{count}")?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} | {}", self.of(Side::White), self.of(Side::Black))
    }
}

/// `24/18 18/13`, `3/off` or `pass`.
pub(crate) fn written(steps: &[Step]) -> String {
    let mut text = Vec::new();
    write_move(steps.iter().map(|step| step.numbers()), &mut text);
    String::from_utf8(text).unwrap_or_default()
}

/// Writes segments, with 0 for off, as a transcript has them. Every simulated turn comes this way, so it avoids `fmt`.
#[inline]
pub(crate) fn write_move(segments: impl IntoIterator<Item = [u8; 2]>, out: &mut Vec<u8>) {
    let start = out.len();
    for [from, to] in segments {
        if out.len() > start {
            out.push(b' ');
        }
        write_number(from.into(), out);
        out.push(b'/');
        if to == 0 {
            out.extend_from_slice(b"off")
        } else {
            write_number(to.into(), out)
        }
    }
    if out.len() == start {
        out.extend_from_slice(b"pass");
    }
}

#[inline(always)]
pub(crate) fn write_number(number: u32, out: &mut Vec<u8>) {
    if number < 100 {
        // How many digits a point has cannot be predicted, so two are written and one may be taken back.
        let (tens, ones) = ((number / 10) as u8, (number % 10) as u8);
        out.extend_from_slice(&[
            b'0' + std::hint::select_unpredictable(tens == 0, ones, tens),
            b'0' + ones,
        ]);
        out.truncate(out.len() - usize::from(tens == 0));
    } else {
        out.extend_from_slice(number.to_string().as_bytes());
    }
}

/// A rule option's name, and for each of its values the name and how to set it.
pub(crate) struct RuleOption {
    pub name: &'static str,
    pub values: &'static [(&'static str, Setter)],
}

type Setter = fn(&mut RuleBook);

pub(crate) const OPTIONS: [RuleOption; 6] = [
    RuleOption {
        name: "opening",
        values: &[
            ("reroll", |b| b.opening = OpeningRule::Reroll),
            ("play", |b| b.opening = OpeningRule::Play),
        ],
    },
    RuleOption {
        name: "head",
        values: &[
            ("unplayable-double", |b| b.head = HeadRule::UnplayableDouble),
            ("three-doubles", |b| b.head = HeadRule::ThreeDoubles),
            ("opposing-head", |b| b.head = HeadRule::OpposingHead),
        ],
    },
    RuleOption {
        name: "larger-die",
        values: &[
            ("off", |b| b.larger_die = false),
            ("on", |b| b.larger_die = true),
        ],
    },
    RuleOption {
        name: "block-check",
        values: &[
            ("end-of-turn", |b| b.block_check = BlockCheck::EndOfTurn),
            ("every-step", |b| b.block_check = BlockCheck::EveryStep),
        ],
    },
    RuleOption {
        name: "block-release",
        values: &[
            ("ahead", |b| b.block_release = BlockRelease::Ahead),
            ("home", |b| b.block_release = BlockRelease::Home),
        ],
    },
    RuleOption {
        name: "last-roll",
        values: &[
            ("off", |b| b.last_roll = false),
            ("on", |b| b.last_roll = true),
        ],
    },
];

impl RuleBook {
    fn with(mut self, set: Setter) -> RuleBook {
        set(&mut self);
        self
    }

    /// The options and values that turn `base` into this book.
    fn overrides(self, base: RuleBook) -> impl Iterator<Item = (&'static str, &'static str)> {
        OPTIONS.iter().filter_map(move |option| {
            let (value, set) = option
                .values
                .iter()
                .find(|(_, set)| self.with(*set) == self)?;
            (base.with(*set) != base).then_some((option.name, *value))
        })
    }

    /// The named books other than this one, then every book that differs from it in one option.
    pub(crate) fn neighbours(self) -> Vec<RuleBook> {
        let changed = OPTIONS
            .iter()
            .flat_map(|option| option.values)
            .map(|(_, set)| self.with(*set));
        let mut books = Vec::new();
        for book in [RuleBook::CLASSIC, RuleBook::SPORT]
            .into_iter()
            .chain(changed)
        {
            if book != self && !books.contains(&book) {
                books.push(book);
            }
        }
        books
    }
}

fn book(text: &str) -> Result<RuleBook, NotationError> {
    if text == "classic" {
        return Ok(RuleBook::CLASSIC);
    }
    let text = text.to_lowercase();
    let mut parts = text.split(',').map(str::trim).peekable();
    let mut book = match parts.next_if(|name| !name.contains('=')) {
        None | Some("classic" | "классика" | "классические") => {
            RuleBook::CLASSIC
        }
        Some("sport" | "спорт" | "спортивные") => RuleBook::SPORT,
        Some(name) => return Err(NotationError::Book(name.into())),
    };
    for part in parts.filter(|part| !part.is_empty()) {
        let (name, value) = part
            .split_once('=')
            .map_or((part, ""), |(name, value)| (name.trim(), value.trim()));
        let index = OPTIONS.iter().position(|option| option.name == name);
        let index = index.ok_or_else(|| NotationError::Option(name.into()))?;
        let known = OPTIONS[index]
            .values
            .iter()
            .find(|(known, _)| *known == value);
        book = book.with(
            known
                .ok_or_else(|| NotationError::Value(index, value.into()))?
                .1,
        );
    }
    Ok(book)
}

impl FromStr for RuleBook {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<RuleBook, ParseError> {
        book(text).map_err(ParseError)
    }
}

/// Names the nearer of the two books, so that equal books read alike.
impl fmt::Display for RuleBook {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if *self == RuleBook::CLASSIC {
            return f.write_str("classic");
        }
        let distance = |base| self.overrides(base).count();
        let (name, base) = if distance(RuleBook::CLASSIC) <= distance(RuleBook::SPORT) {
            ("classic", RuleBook::CLASSIC)
        } else {
            ("sport", RuleBook::SPORT)
        };
        f.write_str(name)?;
        self.overrides(base)
            .try_for_each(|(option, value)| write!(f, ",{option}={value}"))
    }
}
