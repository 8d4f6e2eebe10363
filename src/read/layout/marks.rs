//! Marks: the pieces into which a file of any layout is cut. Text is first cut into numbers, words and signs, and a
//! layout then makes rolls and steps of some of them.

use serde::{Deserialize, Serialize};

use crate::record::{Span, folded};
use crate::rules::{Dice, Side};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mark {
    pub kind: MarkKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum MarkKind {
    Number(u16),
    /// A date, a time with its seconds, or a number too long for a game.
    Figures,
    Word(Fingerprint),
    Sign(char),
    /// What parts two cells or columns.
    Break,
    LineEnd,
    /// The end of a row of fields, which may have had lines of text in it.
    RowEnd,

    Roll(Dice),
    Step(Hop),
    /// How many checkers make the step beside it.
    Count(u8, Beside),
    /// A field or a part of a line that says who moves, such as a name, an id or a colour.
    Label(Fingerprint),
    /// The side that the name of a roll's field gives.
    Colour(Side),
    TurnNumber(u32),
    /// The value of a row's `event` field, with its meaning if it has one.
    Event(Fingerprint, Option<Meaning>),
    /// All or part of a logged board.
    Board(FieldId),
    /// A logged board that the steps beside it do not lead to.
    OtherBoard,
    /// The block of columns that a line is from.
    Block(u8),
    /// The value by which a row is sorted, from the field that the layout's `order` names.
    Order,
    /// Any other field. Those of one object in a list have the same `element`.
    Fact {
        field: FieldId,
        element: u16,
    },
}

/// Which step a count belongs to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Beside {
    Next,
    /// The step that it follows, or if it follows none, the next.
    Previous,
}

/// One checker's move as it is written, before the numbering is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Hop {
    /// `None` for the head, where a word stands for it.
    pub from: Option<u8>,
    pub to: Target,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    /// As it is written. It may be off the board.
    Number(u8),
    Off,
    /// A point that stands alone. It is borne off if the roll has a step to spare.
    OffIfRoom,
    /// The pips that the checker goes.
    By(u8),
}

/// Stands for a text without its letter case, so that words are compared as numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Fingerprint(u32);

impl Fingerprint {
    pub fn of(text: &str) -> Fingerprint {
        if text.is_ascii() {
            let signs = text.bytes().map(char::from);
            return signs.fold(Fingerprint::default(), Fingerprint::and);
        }
        text.chars().fold(Fingerprint::default(), Fingerprint::and)
    }

    pub fn as_number(self) -> u32 {
        self.0
    }

    #[inline]
    fn and(self, sign: char) -> Fingerprint {
        const ODD_MIXER: u32 = 0x9e37_79b1;
        Fingerprint((self.0.rotate_left(5) ^ u32::from(folded(sign))).wrapping_mul(ODD_MIXER))
    }
}

impl Mark {
    pub fn new(kind: MarkKind, span: Span) -> Mark {
        Mark { kind, span }
    }

    /// A mark with no text of its own, at this offset.
    pub fn empty(kind: MarkKind, at: u32) -> Mark {
        Mark::new(kind, Span { start: at, end: at })
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, MarkKind::Word(_))
    }

    pub fn is_label(&self) -> bool {
        matches!(self.kind, MarkKind::Label(_))
    }

    pub fn is_roll(&self) -> bool {
        matches!(self.kind, MarkKind::Roll(_))
    }

    pub fn is_step(&self) -> bool {
        matches!(self.kind, MarkKind::Step(_))
    }

    pub fn number(&self) -> Option<u16> {
        match self.kind {
            MarkKind::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn ends_line(&self) -> bool {
        matches!(self.kind, MarkKind::LineEnd | MarkKind::RowEnd)
    }

    pub fn is_play(&self) -> bool {
        matches!(self.kind, MarkKind::Roll(_) | MarkKind::Step(_))
    }

    /// Whether the next mark follows with no space.
    pub fn touches(&self, next: &Mark) -> bool {
        self.span.end == next.span.start
    }

    pub fn text<'t>(&self, text: &'t str) -> &'t str {
        text.get(self.span.range()).unwrap_or_default()
    }
}

/// Each line or row of the marks, with the mark that ends it.
pub(super) fn lines(marks: &[Mark]) -> impl DoubleEndedIterator<Item = &[Mark]> {
    marks.split_inclusive(Mark::ends_line)
}

/// Each row of the marks, with the mark that ends it.
pub(super) fn rows(marks: &[Mark]) -> impl DoubleEndedIterator<Item = &[Mark]> {
    marks.split_inclusive(|mark| mark.kind == MarkKind::RowEnd)
}

/// The index of the first mark of the row that has the mark `at`.
pub(super) fn row_start(marks: &[Mark], at: usize) -> usize {
    let is_end = |mark: &Mark| mark.kind == MarkKind::RowEnd;
    marks[..at]
        .iter()
        .rposition(is_end)
        .map_or(0, |end| end + 1)
}

pub(super) fn span(start: usize, end: usize) -> Span {
    Span {
        start: start as u32,
        end: end as u32,
    }
}

/// The span from the first of these marks to the last.
pub(super) fn span_of(marks: &[Mark]) -> Span {
    let spans = marks.iter().filter(|mark| !mark.ends_line());
    spans
        .map(|mark| mark.span)
        .reduce(Span::joined)
        .unwrap_or_default()
}

/// The text from the first of these marks to the last.
pub(super) fn text_under<'t>(marks: &[Mark], text: &'t str) -> &'t str {
    text.get(span_of(marks).range()).unwrap_or_default()
}

/// What `nardy fix` puts at the end of a mended line. It quotes a roll and a move that were not played.
const REMARK_OF_FIX: &str = "# nardy fix:";
/// After so many letters, figures are part of a name such as `kosha66`. After fewer they are not, as in `W65`.
const LETTERS_OF_A_NAME: usize = 3;
const MAX_DIGITS: usize = 3;

/// Cuts a part of a text into numbers, words and signs, and adds them to `out`.
pub(super) fn tokenize(text: &str, within: Span, out: &mut Vec<Mark>) {
    let mut cursor = Cursor {
        text: &text[..within.end as usize],
        at: within.start as usize,
    };
    let mut end_of_figures = usize::MAX;
    while let Some(&byte) = cursor.text.as_bytes().get(cursor.at) {
        let start = cursor.at;
        cursor.at += 1;
        // Nearly all of a record is figures, single spaces and a few signs, which need no decoding.
        let kind = match byte {
            b'0'..=b'9' => Some(cursor.number(start)),
            b' ' if cursor.text.as_bytes().get(cursor.at) != Some(&b' ') => continue,
            b',' | b'-' | b'/' | b':' | b'[' | b']' => Some(MarkKind::Sign(byte.into())),
            _ => cursor.other(start, start == end_of_figures),
        };
        if byte.is_ascii_digit() {
            end_of_figures = cursor.at;
        }
        match kind {
            None => {}
            Some(MarkKind::Break) if out.last().is_none_or(|last| is_edge(last.kind)) => {}
            Some(kind) => out.push(Mark::new(kind, span(start, cursor.at))),
        }
    }
}

fn is_edge(kind: MarkKind) -> bool {
    matches!(kind, MarkKind::Break | MarkKind::LineEnd | MarkKind::RowEnd)
}

/// Spaces, accents, and the marks that make an emoji of a sign.
fn is_invisible(sign: char) -> bool {
    sign.is_whitespace()
        || sign.is_control()
        || matches!(sign, '\u{300}'..='\u{36f}' | '\u{200b}'..='\u{200f}' | '\u{20e3}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}')
}

struct Cursor<'t> {
    text: &'t str,
    at: usize,
}

impl Cursor<'_> {
    /// Reads the word or the sign that begins at `start`.
    #[inline]
    fn other(&mut self, start: usize, follows_digit: bool) -> Option<MarkKind> {
        self.at = start;
        let (sign, length) = self.peek().unwrap_or(('\0', 1));
        self.at += length;
        match sign {
            'a'..='z' | 'A'..='Z' => Some(self.word(sign, follows_digit)),
            ' ' | '\u{a0}' => self.gap(start),
            '\n' | '\u{b}' => Some(MarkKind::LineEnd),
            '\t' | '|' | '│' | '║' | '┃' => Some(MarkKind::Break),
            '#' if self.text[start..].starts_with(REMARK_OF_FIX) => self.skip_line(),
            _ if sign.is_ascii_punctuation() => Some(MarkKind::Sign(sign)),
            _ if sign.is_alphabetic() => Some(self.word(sign, follows_digit)),
            '⚀'..='⚅' => Some(MarkKind::Number(
                (u32::from(sign) - u32::from('⚀') + 1) as u16,
            )),
            '‐'..='―' | '−' => Some(MarkKind::Sign('-')),
            _ if is_invisible(sign) => None,
            _ => Some(MarkKind::Sign(sign)),
        }
    }

    /// The next character and its length. An escape of JSON counts as the character that it stands for.
    #[inline]
    fn peek(&self) -> Option<(char, usize)> {
        match *self.text.as_bytes().get(self.at)? {
            b'\\' => Some(self.escape().unwrap_or(('\\', 1))),
            byte @ ..0x80 => Some((byte.into(), 1)),
            _ => {
                let sign = self.text.get(self.at..)?.chars().next()?;
                Some((sign, sign.len_utf8()))
            }
        }
    }

    fn escape(&self) -> Option<(char, usize)> {
        match self.text.as_bytes().get(self.at + 1)? {
            b'n' => Some(('\n', 2)),
            b'r' => Some(('\r', 2)),
            b'/' => Some(('/', 2)),
            b'u' => {
                let code =
                    u32::from_str_radix(self.text.get(self.at + 2..self.at + 6)?, 16).ok()?;
                Some((char::from_u32(code).unwrap_or('\u{fffd}'), 6))
            }
            _ => None,
        }
    }

    fn digits_at(&self, at: usize) -> usize {
        let rest = self.text.as_bytes().get(at..).unwrap_or_default();
        rest.iter().take_while(|byte| byte.is_ascii_digit()).count()
    }

    #[inline]
    fn number(&mut self, start: usize) -> MarkKind {
        let bytes = self.text.as_bytes();
        let mut value = u16::from(bytes[start] - b'0');
        while let Some(digit @ b'0'..=b'9') = bytes.get(self.at) {
            value = value.wrapping_mul(10).wrapping_add(u16::from(digit - b'0'));
            self.at += 1;
        }
        let length = self.at - start;
        if let Some(end) = self.end_of_date_or_time(length) {
            self.at = end;
            return MarkKind::Figures;
        }
        if length > MAX_DIGITS {
            MarkKind::Figures
        } else {
            MarkKind::Number(value)
        }
    }

    /// `14.03.26`, `2026-03-14` or `19:30:00`, whose first `length` digits have been read. `24/18/13` is neither.
    #[inline]
    fn end_of_date_or_time(&self, length: usize) -> Option<usize> {
        let bytes = self.text.as_bytes();
        let sign = *bytes
            .get(self.at)
            .filter(|sign| matches!(sign, b'.' | b'-' | b'/' | b':'))?;
        let middle = self.digits_at(self.at + 1);
        let second_sign = self.at + 1 + middle;
        if middle == 0 || bytes.get(second_sign) != Some(&sign) {
            return None;
        }
        let last = self.digits_at(second_sign + 1);
        let end = second_sign + 1 + last;
        let has_year = (length == 4 && last > 0) || last == 4;
        // In `65:24:18` or `6:5:24-18` no clock is meant, but there the last number has a step's sign after it.
        let stands_apart = !matches!(bytes.get(end), Some(b'/' | b'>'));
        let is_padded = matches!(sign, b':' | b'.') && middle == 2 && last == 2 && stands_apart;
        if has_year || is_padded {
            Some(end)
        } else {
            None
        }
    }

    #[inline]
    fn word(&mut self, first: char, follows_digit: bool) -> MarkKind {
        let mut fingerprint = Fingerprint::default().and(first);
        let mut letters = 1;
        // An `x` may begin a count, as in `offx3`, so it is left to the slower loop below.
        while let Some(&letter @ (b'a'..=b'w' | b'y' | b'z')) = self.text.as_bytes().get(self.at) {
            fingerprint = fingerprint.and(letter.into());
            letters += 1;
            self.at += 1;
        }
        while let Some((sign, length)) = self.peek() {
            let is_in_name = letters >= LETTERS_OF_A_NAME && !follows_digit;
            if !sign.is_alphabetic() && !(is_in_name && (sign.is_ascii_digit() || sign == '_')) {
                break;
            }
            if is_in_name && matches!(sign, '_' | 'x') && self.is_at_number_of_play() {
                break;
            }
            if sign == '_' && self.closes_emphasis() {
                break;
            }
            fingerprint = fingerprint.and(sign);
            letters += 1;
            self.at += length;
        }
        MarkKind::Word(fingerprint)
    }

    /// Whether this underscore is no part of a name: it closes Markdown's `_emphasis_`, begins a ruled line such as
    /// `____`, or stands before a pattern's `{hole}`.
    fn closes_emphasis(&self) -> bool {
        const WORDS_LOOKED_BACK: usize = 8;
        let rest = &self.text[self.at + 1..];
        let before = &self.text[..self.at];
        let mut words = before
            .rsplit([' ', '\n', '*', '(', '"'])
            .take(WORDS_LOOKED_BACK);
        !rest.starts_with(char::is_alphanumeric)
            && (rest.starts_with(['_', '{']) || words.any(|word| word.starts_with('_')))
    }

    /// Whether a word ends here in a point or a count, as `Cell_12` and `offx3` do.
    #[inline]
    fn is_at_number_of_play(&self) -> bool {
        let rest = match &self.text.as_bytes()[self.at..] {
            [b'_', b'1' | b'2', b'0'..=b'9', rest @ ..] | [b'_', b'0'..=b'9', rest @ ..] => rest,
            [b'x', b'2'..=b'4', rest @ ..] => rest,
            _ => return false,
        };
        !rest
            .first()
            .is_some_and(|&next| next.is_ascii_alphanumeric() || next == b'_')
    }

    /// Several spaces part two columns, unless they only pad a number beside an arrow, as in `13 ->  8`.
    #[inline]
    fn gap(&mut self, start: usize) -> Option<MarkKind> {
        let first_end = self.at;
        if self.text.as_bytes().get(first_end) != Some(&b' ') {
            return None;
        }
        while self.text.as_bytes().get(self.at) == Some(&b' ') {
            self.at += 1;
        }
        const ARROWS: [char; 5] = ['-', '–', '>', '/', '→'];
        let is_padding = self.at == first_end + 1
            && (self.text[..start].ends_with(ARROWS) || self.text[self.at..].starts_with(ARROWS));
        if is_padding {
            None
        } else {
            Some(MarkKind::Break)
        }
    }

    fn skip_line(&mut self) -> Option<MarkKind> {
        let rest = &self.text[self.at..];
        self.at += rest.find('\n').unwrap_or(rest.len());
        None
    }
}

/// A value or a name without the escapes of JSON or the doubled quotes of CSV.
pub(super) fn unescaped(written: &str) -> String {
    if !written.bytes().any(|byte| matches!(byte, b'"' | b'\\')) {
        return written.into();
    }
    if !written.contains('\\') {
        return written.replace("\"\"", "\"");
    }
    serde_json::from_str(&format!("\"{written}\"")).unwrap_or_else(|_| written.into())
}

/// What a kind of row or line does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Meaning {
    /// Its roll or its steps were not played.
    Skip,
    /// It takes back the last step.
    Undo,
    /// It takes back all the steps of the turn.
    UndoMove,
    Double,
    Take,
    Beaver,
    Drop,
    Resign,
    Forfeit,
}

/// A column, or a path into an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::read::layout) struct FieldId(pub u16);

pub(super) fn number_of(mark: &Mark) -> Option<u32> {
    match mark.kind {
        MarkKind::Number(number) => Some(number.into()),
        MarkKind::TurnNumber(number) => Some(number),
        _ => None,
    }
}
