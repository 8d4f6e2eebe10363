//! A line of a transcript or a `.mat` file: any number of turns and other pieces.

use super::cells::DELIMITERS;
use super::chat::message_prefix;
use super::context::{ItemContext, Previous, Surround};
use super::moves::{MoveBuffer, MoveEnd};
use super::names::Names;
use super::piece::{LinePiece, dated_line, piece, protocol_piece};
use super::prose::{has_commas_of_prose, is_sentence};
use super::tokens::{blank, past_spaces, spaces, split_line, starts_with_digit, token};
use super::turn::{ParsedTurn, SmudgedTurn, TurnRead, turn, turn_number};
use super::{Input, Mistake, fail};
use crate::read::builder::Hints;
use crate::read::item::TurnNumber;

/// How the reading of a line ended.
pub enum LineEnd<'a> {
    /// With the input from the next line on.
    Read(Input<'a>),
    /// It cannot be read from here on until more lines have come.
    NeedMore(Input<'a>),
    /// A comment that is too long to hold runs on past the text at hand.
    EndlessComment,
    /// Nothing was taken from it, as it should first be tried as a table's row.
    MayBeRow,
}

/// Takes the parts of a line as they are read, because each may change how the next reads.
///
/// In each method `item` is the input from the part's turn number on, `body` is the input after that number, and `rest`
/// is the input after the part.
pub trait Listener<'a> {
    fn hints_and_buffer(&mut self) -> (Hints<'_>, &mut MoveBuffer<'a>);

    fn turn(
        &mut self,
        turn: ParsedTurn<'a>,
        item: Input<'a>,
        rest: Input<'a>,
        context: &ItemContext<'a>,
    );

    fn smudged_turn(&mut self, turn: SmudgedTurn<'a>, item: Input<'a>, context: &ItemContext<'a>);

    fn spoilt_turn(&mut self, mistake: Mistake<'a>, context: &ItemContext<'a>);

    /// Takes any part that is not a turn. With `None` reading goes on at `rest`. With `Some` the line is over, as when
    /// the piece opens a comment that runs over several lines.
    fn piece(
        &mut self,
        piece: LinePiece<'a>,
        body: Input<'a>,
        rest: Input<'a>,
        context: &ItemContext<'a>,
    ) -> Option<LineEnd<'a>>;

    fn unread(&mut self, item: Input<'a>, body: Input<'a>, context: &ItemContext<'a>);

    fn empty_line(&mut self, context: &ItemContext<'a>);

    fn sender(&mut self, name: Input<'a>, context: &ItemContext<'a>);
}

/// `12) 65: 24/13    Doubles => 2  # a remark`.
#[inline(never)]
pub fn line<'a>(
    mut input: Input<'a>,
    mut context: ItemContext<'a>,
    listener: &mut impl Listener<'a>,
) -> LineEnd<'a> {
    if context.begins_line()
        && let Ok((rest, sender)) = message_prefix(blank(input))
    {
        listener.sender(sender, &context);
        input = blank(rest);
        context = ItemContext {
            line: input,
            number: None,
            surround: Surround::Line,
            ..context
        };
    }
    loop {
        let (item, body) = numbered(input, &mut context);
        let (hints, buffer) = listener.hints_and_buffer();
        let is_tag_or_empty = matches!(body, [b'[' | b'\n', ..]);
        if context.begins_line()
            && !is_tag_or_empty
            && is_sentence(body)
            && Names::of(hints).side(body).is_err()
        {
            listener.unread(item, body, &context);
            return LineEnd::Read(split_line(body).1);
        }
        let read = if is_tag_or_empty {
            fail()
        } else {
            turn(body, &context, hints, buffer)
        };
        // `1/2 финала` and `north 5:3 south` begin like a turn.
        let is_half_read = matches!(read, Ok((_, TurnRead::Smudged(_) | TurnRead::Spoilt(_))));
        let read = if (is_half_read || body.starts_with(b"1/"))
            && protocol_piece(body, &context, hints).is_ok()
        {
            fail()
        } else {
            read
        };
        match read {
            Ok((rest, TurnRead::Whole(turn))) => {
                listener.turn(turn, item, rest, &context);
                if let [b'\n', next @ ..] = rest {
                    return LineEnd::Read(next);
                }
                context.previous = Previous::Turn;
                if let MoveEnd::Played(end) = turn.end {
                    context.after_move = end;
                }
                input = rest;
            }
            Ok(_) if context.may_be_row() => return LineEnd::MayBeRow,
            Ok((rest, TurnRead::Smudged(turn))) => {
                listener.smudged_turn(turn, item, &context);
                context.previous = Previous::Turn;
                context.after_move = turn.end;
                input = rest;
            }
            Ok((_, TurnRead::Spoilt(mistake))) => {
                listener.spoilt_turn(mistake, &context);
                return LineEnd::Read(split_line(item).1);
            }
            Err(_) => match other_than_turn(item, body, &mut context, listener) {
                AfterItem::SameLine(rest) => input = rest,
                AfterItem::Done(end) => return end,
            },
        }
        if context.previous != Previous::Nothing {
            context.start = blank(input);
            context.number = None;
        }
    }
}

/// Skips blanks, and returns the input from the next item on, first with its turn number and then without. The number,
/// if there is one, is put in `context`.
#[inline]
fn numbered<'a>(input: Input<'a>, context: &mut ItemContext) -> (Input<'a>, Input<'a>) {
    let item = if starts_with_digit(input) {
        input
    } else {
        blank(past_spaces(input))
    };
    match turn_number(item) {
        Ok((rest, number)) => {
            context.number = Some(TurnNumber::new(number));
            (item, blank(rest))
        }
        Err(_) => (item, item),
    }
}

enum AfterItem<'a> {
    SameLine(Input<'a>),
    Done(LineEnd<'a>),
}

#[inline(never)]
fn other_than_turn<'a>(
    item: Input<'a>,
    body: Input<'a>,
    context: &mut ItemContext<'a>,
    listener: &mut impl Listener<'a>,
) -> AfterItem<'a> {
    if matches!(body, [] | [b'\n', ..]) {
        if context.begins_line() && spaces(context.line).len() == body.len() {
            listener.empty_line(context);
        }
        return AfterItem::Done(LineEnd::Read(body.get(1..).unwrap_or(body)));
    }
    if context.may_be_row() && begins_like_row(body) {
        return AfterItem::Done(LineEnd::MayBeRow);
    }
    let (hints, _) = listener.hints_and_buffer();
    let Ok((rest, piece)) = piece(body, context, hints).or_else(|_| dated_line(item, context))
    else {
        // The first row of a table is known only by being unreadable as text.
        if context.may_be_row() && may_have_cells(split_line(context.line).0) {
            return AfterItem::Done(LineEnd::MayBeRow);
        }
        listener.unread(item, body, context);
        return AfterItem::Done(LineEnd::Read(split_line(body).1));
    };
    if let Some(end) = listener.piece(piece, body, rest, context) {
        return AfterItem::Done(end);
    }
    match piece {
        LinePiece::Filler | LinePiece::Remark | LinePiece::Sender(_) => {}
        LinePiece::BareNumber(number) => {
            context.number = Some(number);
            context.previous = Previous::Nothing;
        }
        LinePiece::Event(_) => context.previous = Previous::Event,
        _ => context.previous = Previous::Heading,
    }
    match rest {
        [b'\n', next @ ..] => AfterItem::Done(LineEnd::Read(next)),
        _ => AfterItem::SameLine(rest),
    }
}

/// A sheet of one column has no delimiter, but its cells may be in quotes.
fn may_have_cells(line: Input) -> bool {
    let is_of_cells = |byte: &u8| DELIMITERS.contains(byte) || *byte == b'"';
    line.iter().any(is_of_cells) && !has_commas_of_prose(line)
}

/// `#;Dice;Move` heads a column of numbers, `#REF!;White` has a broken one, and `;Black;;resigns` has an empty first
/// cell. None of them is a remark.
fn begins_like_row(input: Input) -> bool {
    match input {
        [b'#', b' ', ..] => false,
        [b'#', rest @ ..] => {
            token(rest).iter().any(|byte| b",;".contains(byte)) || rest.starts_with(b"\t")
        }
        [b';', rest @ ..] => split_line(rest).0.contains(&b';'),
        _ => false,
    }
}
