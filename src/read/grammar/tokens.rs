//! Blanks, numbers and line ends.

use std::hint::select_unpredictable;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;

use super::{Input, Parsed, fail};

/// The length of a space of any kind, a byte order mark included.
#[inline]
fn space_len(input: Input) -> Option<usize> {
    match input {
        [b' ' | b'\t' | b'\r' | 0x0b | 0x0c | 0x1a, ..] => Some(1),
        // The no-break space.
        [0xc2, 0xa0, ..] => Some(2),
        // The spaces of typesetting, marks of no width, and the byte order mark.
        [0xe2, 0x80, 0x80..=0x8f | 0xaf, ..] | [0xef, 0xbb, 0xbf, ..] => Some(3),
        _ => None,
    }
}

/// Skips spaces of any kind.
#[inline]
pub fn spaces(input: Input) -> Input {
    if input.first().is_some_and(u8::is_ascii_graphic) {
        input
    } else {
        any_spaces(input)
    }
}

fn any_spaces(mut input: Input) -> Input {
    while let Some(len) = space_len(input) {
        input = &input[len..];
    }
    input
}

/// Whether a byte can begin a space or a comment in braces.
static MAY_BE_BLANK: [bool; 256] = {
    let firsts = b" \t\r\x0b\x0c\x1a\xc2\xe2\xef{";
    let mut table = [false; 256];
    let mut index = 0;
    while index < firsts.len() {
        table[firsts[index] as usize] = true;
        index += 1;
    }
    table
};

/// Skips spaces, and comments in braces that close on the same line.
#[inline]
pub fn blank(input: Input) -> Input {
    match input {
        [b' ', next, ..] if !MAY_BE_BLANK[usize::from(*next)] => &input[1..],
        [first, ..] if MAY_BE_BLANK[usize::from(*first)] => any_blank(input),
        _ => input,
    }
}

/// Skips plain spaces, eight at a time, as columns are padded with many.
#[inline]
pub fn past_spaces(mut input: Input) -> Input {
    while let Some(eight) = input.first_chunk() {
        let others = u64::from_le_bytes(*eight) ^ u64::from_le_bytes([b' '; 8]);
        if others != 0 {
            return &input[others.trailing_zeros() as usize / 8..];
        }
        input = &input[8..];
    }
    input
}

#[inline(never)]
fn any_blank(mut input: Input) -> Input {
    loop {
        input = spaces(past_spaces(input));
        let [b'{', comment @ ..] = input else {
            return input;
        };
        match memchr::memchr2(b'}', b'\n', comment) {
            Some(end) if comment[end] == b'}' => input = &comment[end + 1..],
            _ => return input,
        }
    }
}

/// Skips blanks and any of these ASCII marks.
pub fn skip<'a>(mut input: Input<'a>, marks: &[u8]) -> Input<'a> {
    loop {
        match blank(input) {
            [first, rest @ ..] if marks.contains(first) => input = rest,
            rest => return rest,
        }
    }
}

/// Whether nothing but a comment is left of the line.
#[inline]
pub fn at_end(input: Input) -> bool {
    matches!(blank(input), [] | [b'\n' | b'#' | b'{', ..])
}

/// The rest of the line without its line feed, and what follows the line.
pub fn split_line(input: Input) -> (Input, Input) {
    match memchr::memchr(b'\n', input) {
        Some(end) => (&input[..end], &input[end + 1..]),
        None => (input, &input[input.len()..]),
    }
}

/// The lines of a cell: parted by line feeds in CSV, by vertical tabs in a workbook, and by `\n` in a JSON string.
pub fn cell_lines(cell: Input) -> impl Iterator<Item = Input> {
    let lines = cell.split(|byte| matches!(byte, b'\n' | 0x0b));
    lines.flat_map(|line| {
        text(line)
            .split("\\n")
            .map(|line| line.trim_end_matches("\\r").as_bytes())
    })
}

/// The input from the end of this line on, its line feed included.
pub fn line_end(input: Input) -> Input {
    &input[split_line(input).0.len()..]
}

/// The rest of the line up to any comment.
pub fn content(input: Input) -> Input {
    let end = memchr::memchr3(b'\n', b'#', b'{', input).unwrap_or(input.len());
    trim(&input[..end])
}

/// The part of `start` that has been read when `rest` is left.
#[inline]
pub fn taken<'a>(start: Input<'a>, rest: Input) -> Input<'a> {
    &start[..start.len() - rest.len()]
}

/// The input without the spaces at both its ends.
pub fn trim(input: Input) -> Input {
    let mut input = spaces(input);
    if input.last().is_some_and(u8::is_ascii_graphic) {
        return input;
    }
    let last_space = |input: Input| {
        (1..=input.len().min(3)).find(|&len| space_len(&input[input.len() - len..]) == Some(len))
    };
    while let Some(len) = last_space(input) {
        input = &input[..input.len() - len];
    }
    input
}

/// Tokens end on character boundaries, so any part of the input is still UTF-8.
pub fn text<'a>(input: Input<'a>) -> &'a str {
    std::str::from_utf8(input).unwrap_or_default()
}

/// The text up to the next space, to underline in a message.
pub fn token(input: Input) -> Input {
    let end = (0..input.len()).find(|&at| input[at] == b'\n' || space_len(&input[at..]).is_some());
    &input[..end.unwrap_or(input.len())]
}

#[inline]
pub fn starts_with_digit(input: Input) -> bool {
    input.first().is_some_and(u8::is_ascii_digit)
}

/// One or two digits. How many cannot be predicted, so this does not branch on it.
#[inline(always)]
pub fn small_number(input: Input) -> Parsed<u8> {
    match *input {
        [first @ b'0'..=b'9', second, ..] => {
            let tens = first - b'0';
            let ones = second.wrapping_sub(b'0');
            let has_two = ones < 10;
            let number = select_unpredictable(has_two, (tens * 10).wrapping_add(ones), tens);
            Ok((&input[1 + usize::from(has_two)..], number))
        }
        [only @ b'0'..=b'9'] => Ok((&input[1..], only - b'0')),
        _ => fail(),
    }
}

pub fn number(input: Input) -> Parsed<u32> {
    nom::character::complete::u32(input)
}

/// A hyphen, or any of the dashes that a word processor makes of it.
pub fn dash(input: Input) -> Parsed<Input> {
    match input {
        [0xe2, 0x80, 0x90..=0x95, rest @ ..] => Ok((rest, &input[..3])),
        _ => alt((tag("-"), tag("−"))).parse(input),
    }
}

/// Skips a dash, if there is one, and the blanks after it.
pub fn past_dash(input: Input) -> Input {
    match dash(input) {
        Ok((rest, _)) => blank(rest),
        Err(_) => input,
    }
}

/// Lets blanks come before a token.
pub fn spaced<'a, T>(
    mut parser: impl Parser<Input<'a>, Output = T, Error = ()>,
) -> impl FnMut(Input<'a>) -> Parsed<'a, T> {
    move |input| parser.parse(blank(input))
}
