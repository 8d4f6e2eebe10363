//! Where the parts of a turn stand in its record's text.

use std::ops::Range;

use crate::record::{BLOT, Form, Record, WrittenTurn};

/// `6";"5` is the longest.
const MAX_ROLL_BYTES: usize = 5;

/// For `12. White 6-5: 24/18 18/13  # a remark`, as offsets into the text.
pub(super) struct TurnText {
    /// Without its line end. It is several lines where the steps stand below the roll.
    pub line: Range<usize>,
    /// `12`.
    pub number: Option<Range<usize>>,
    /// `White 6-5: 24/18 18/13`, with the quotes of a cell at either end.
    pub body: Range<usize>,
    /// `6-5`.
    pub roll: Range<usize>,
    /// Whether the roll begins and ends with its two figures, and is not `куш 6` or a date.
    pub has_plain_roll: bool,
    /// `24/18 18/13`, or the word for a pass. It is empty if there is none.
    pub written_move: Range<usize>,
    pub begins_line: bool,
    pub ends_line: bool,
}

/// All the turns of a record.
pub(super) fn turn_texts(record: &Record, turns: &[WrittenTurn]) -> Vec<TurnText> {
    let mut all: Vec<TurnText> = Vec::with_capacity(turns.len());
    for turn in turns {
        let text = TurnText::of(record, turn, all.last());
        if !text.begins_line
            && let Some(previous) = all.last_mut()
        {
            previous.ends_line = false;
        }
        all.push(text);
    }
    all
}

impl TurnText {
    fn of(record: &Record, turn: &WrittenTurn, previous: Option<&TurnText>) -> TurnText {
        let text = &record.text;
        let span = turn.span.range();
        let span =
            span.start.min(text.len())..span.end.clamp(span.start.min(text.len()), text.len());
        let previous = previous.filter(|previous| span.start < previous.line.end);
        let mut line = previous.map_or_else(
            || line_around(text, span.start),
            |previous| previous.line.clone(),
        );
        if span.end > line.end {
            line.end = line_around(text, span.end).end;
        }
        let move_start = (turn.move_start as usize).clamp(span.start, span.end);
        // A row with no move has its move's start at its dice.
        let move_start = if move_start == span.start {
            span.end
        } else {
            move_start
        };
        let is_move_first = record.form == Form::Table
            && !turn.segments.is_empty()
            && turn.move_start == turn.span.start;
        let plain_roll = if is_move_first {
            find_roll_in_cells(text, span.end..line.end, turn.faces)
        } else {
            find_roll(text, span.start..move_start, turn.faces)
        };
        let has_plain_roll = plain_roll.is_some();
        let roll = plain_roll.unwrap_or_else(|| first_cell(text, span.start..move_start));
        // A table's row has its number and its side in cells before the span.
        let head_start = match previous {
            _ if record.form == Form::Transcript => span.start,
            Some(previous) => previous.body.end.min(roll.start),
            None => line.start,
        };
        let head_end = if is_move_first {
            span.start
        } else {
            roll.start
        };
        let head_start = head_start.min(head_end);
        let number = last_number(text, head_start..head_end);
        let after_number = number.as_ref().map_or(head_start, |number| number.end);
        let begins_body = |sign: char| sign.is_alphanumeric() || sign == '(';
        let body_start = text[after_number..head_end]
            .find(begins_body)
            .map_or(head_end, |at| after_number + at);
        let first_segment = turn
            .segments
            .first()
            .map_or(move_start, |segment| segment.span().range().start);
        let last_segment = turn
            .segments
            .last()
            .map_or(span.end, |segment| segment.span().range().end);
        TurnText {
            line,
            number,
            body: with_quotes(text, body_start..span.end),
            roll,
            has_plain_roll,
            written_move: first_segment.min(last_segment)..last_segment,
            begins_line: previous.is_none(),
            ends_line: true,
        }
    }

    pub fn is_alone_on_line(&self) -> bool {
        self.begins_line && self.ends_line
    }
}

pub(super) fn line_around(text: &str, offset: usize) -> Range<usize> {
    let start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
    let end = text[offset..]
        .find('\n')
        .map_or(text.len(), |at| offset + at);
    start..start + text[start..end].trim_end_matches('\r').len()
}

/// From the first die's figure to the second's. They are looked for from the move back, as a number may stand before.
fn find_roll(text: &str, within: Range<usize>, faces: [u8; 2]) -> Option<Range<usize>> {
    let [first, second] = faces.map(|face| {
        if face == BLOT {
            '?'
        } else {
            char::from(b'0' + face % 10)
        }
    });
    let part = text.get(within.clone())?;
    let end = part.rfind(second)?;
    let start = part[..end].rfind(first)?;
    let has_words = part[start..end]
        .chars()
        .filter(|sign| sign.is_alphabetic())
        .count()
        > 1;
    if has_words {
        None
    } else {
        Some(within.start + start..within.start + end + 1)
    }
}

/// Two figures that are the roll's, and stand in one cell or in two side by side. A turn's number may have the same
/// figures, so those with a dash or a colon between them go first.
fn find_roll_in_cells(text: &str, within: Range<usize>, faces: [u8; 2]) -> Option<Range<usize>> {
    let is_figure = |&(_, sign): &(usize, char)| sign.is_ascii_digit() || sign == '?';
    let figures: Vec<(usize, char)> = text
        .get(within.clone())?
        .char_indices()
        .filter(is_figure)
        .collect();
    let rolls = figures.windows(2).filter_map(|pair| {
        let pair = within.start + pair[0].0..within.start + pair[1].0 + 1;
        if pair.len() <= MAX_ROLL_BYTES {
            find_roll(text, pair, faces)
        } else {
            None
        }
    });
    rolls.min_by_key(|roll| !text[roll.clone()].contains(['-', ':']))
}

fn first_cell(text: &str, within: Range<usize>) -> Range<usize> {
    let part = text.get(within.clone()).unwrap_or_default();
    within.start..within.start + part.find([';', ',', '\t', '"', '|']).unwrap_or(part.len())
}

/// The last figures that are no part of a word.
fn last_number(text: &str, within: Range<usize>) -> Option<Range<usize>> {
    let part = text.get(within.clone())?;
    let mut words = part.split(|sign: char| !sign.is_alphanumeric() && sign != '_');
    let number =
        words.rfind(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()))?;
    let start = within.start + (number.as_ptr().addr() - part.as_ptr().addr());
    Some(start..start + number.len())
}

fn with_quotes(text: &str, range: Range<usize>) -> Range<usize> {
    let start = range.start - usize::from(text[..range.start].ends_with('"'));
    let end = range.end + usize::from(text[range.end..].starts_with('"'));
    start..end
}
