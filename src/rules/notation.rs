//! The short written forms of a roll, a position and a move, and why one cannot be read. The sentences are in `words`.

use std::fmt;
use std::hint::select_unpredictable;
use std::str::FromStr;

use super::{BySide, Checkers, Dice, Point, Position, Side, Step};

/// What may stand around and between the two faces of a roll.
const DICE_PUNCTUATION: &str = " -–:,()";
/// What stands between a point and its count. The last two are Russian letters.
const TIMES_SIGNS: [char; 5] = ['x', 'X', '×', 'х', 'Х'];

/// Why a position, a roll, a rule book or a move could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(pub(crate) NotationError);

/// Most variants hold the text that could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NotationError {
    Dice(String),
    Move(String),
    /// The text is not two sides with a `|` between them.
    PositionShape,
    /// One point of a position with its count, such as `24x15`.
    Stack(String),
    TooManyCheckers(Side),
    /// Both sides stand on this point of White's.
    SharedPoint(Point),
    EmptyBoard,
    Book(String),
    Option(String),
    /// The option's place in [`OPTIONS`](super::OPTIONS), and the value that it does not have.
    Value(usize, String),
}

/// `6-5`, `65` or `(6:5)`.
fn dice(text: &str) -> Option<Dice> {
    let faces: Vec<char> = text
        .chars()
        .filter(|&sign| !DICE_PUNCTUATION.contains(sign))
        .collect();
    let [first, second] = faces[..] else {
        return None;
    };
    Dice::new(first.to_digit(10)? as u8, second.to_digit(10)? as u8)
}

impl FromStr for Dice {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Dice, ParseError> {
        dice(text).ok_or_else(|| ParseError(NotationError::Dice(text.into())))
    }
}

/// The checkers on one point.
struct Stack {
    point: Point,
    count: u32,
}

/// `24x15` or `24(15)`, or `13` for a single checker.
fn stack(text: &str) -> Option<Stack> {
    let in_brackets = text.strip_suffix(')').and_then(|text| text.split_once('('));
    let (point, count) = in_brackets
        .or(text.split_once(TIMES_SIGNS))
        .unwrap_or((text, "1"));
    let point = Point::new(point.parse().ok()?)?;
    let count = count.parse().ok()?;
    if point == Point::OFF || count == 0 {
        return None;
    }
    Some(Stack { point, count })
}

/// `24x14 13`, or `-` for a side that has borne everything off.
fn checkers(text: &str, side: Side) -> Result<Checkers, NotationError> {
    let mut checkers = Checkers::ALL_OFF;
    match text.trim() {
        "" => return Err(NotationError::PositionShape),
        "-" => return Ok(checkers),
        _ => {}
    }
    for word in text.split_whitespace() {
        let stack = stack(word).ok_or_else(|| NotationError::Stack(word.into()))?;
        checkers = with_stack(checkers, stack, side)?;
    }
    Ok(checkers)
}

fn with_stack(mut checkers: Checkers, stack: Stack, side: Side) -> Result<Checkers, NotationError> {
    if stack.count > u32::from(checkers.off()) {
        return Err(NotationError::TooManyCheckers(side));
    }
    for _ in 0..stack.count {
        checkers = checkers.placed(stack.point);
    }
    Ok(checkers)
}

/// `24x14 13 | 24x15`, with White first.
fn position(text: &str) -> Result<Position, NotationError> {
    let (white, black) = text.split_once('|').ok_or(NotationError::PositionShape)?;
    whole_board(checkers(white, Side::White)?, checkers(black, Side::Black)?)
}

fn whole_board(white: Checkers, black: Checkers) -> Result<Position, NotationError> {
    if let Some(point) = Point::each(white.occupied() & black.held()).next() {
        return Err(NotationError::SharedPoint(point));
    }
    if white.finished() && black.finished() {
        return Err(NotationError::EmptyBoard);
    }
    Ok(Position(BySide([white, black])))
}

impl Position {
    /// The position with so many checkers on each point. Each side counts in its own numbering, with point 1 first and
    /// its head last. The rest of its 15 checkers are borne off.
    ///
    /// # Errors
    ///
    /// If a side has more than 15 checkers, both stand on one point, or the board is empty.
    ///
    /// ```
    /// use nardy::{Position, Side};
    ///
    /// let mut white = [0; 24];
    /// white[5] = 2;
    /// let position = Position::from_counts(white, Position::START.counts(Side::Black))?;
    /// assert_eq!(position.to_string(), "6x2 | 24x15");
    /// assert_eq!(position.counts(Side::White), white);
    /// # Ok::<(), nardy::ParseError>(())
    /// ```
    pub fn from_counts(white: [u8; 24], black: [u8; 24]) -> Result<Position, ParseError> {
        let placed = |counts: [u8; 24], side| {
            let mut checkers = Checkers::ALL_OFF;
            for (point, count) in Point::all().zip(counts) {
                let count = count.into();
                checkers =
                    with_stack(checkers, Stack { point, count }, side).map_err(ParseError)?;
            }
            Ok(checkers)
        };
        whole_board(placed(white, Side::White)?, placed(black, Side::Black)?).map_err(ParseError)
    }

    /// How many checkers a side has on each point, as [`Position::from_counts`] takes them.
    pub fn counts(&self, side: Side) -> [u8; 24] {
        std::array::from_fn(|index| self.checkers_on(side, index as u8 + 1))
    }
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
            if index > 0 {
                f.write_str(" ")?;
            }
            write!(f, "{}", point.number())?;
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
            out.extend_from_slice(b"off");
        } else {
            write_number(to.into(), out);
        }
    }
    if out.len() == start {
        out.extend_from_slice(b"pass");
    }
}

/// Writes a number in decimal, and is quickest for those of one or two digits.
#[inline(always)]
pub(crate) fn write_number(number: u32, out: &mut Vec<u8>) {
    if number >= 100 {
        out.extend_from_slice(number.to_string().as_bytes());
        return;
    }
    let tens = (number / 10) as u8;
    let ones = (number % 10) as u8;
    // How many digits a point has cannot be predicted, so two are written and one may be taken back, with no branch.
    let has_one_digit = tens == 0;
    let first = select_unpredictable(has_one_digit, ones, tens);
    out.extend_from_slice(&[b'0' + first, b'0' + ones]);
    out.truncate(out.len() - usize::from(has_one_digit));
}
