//! Turns each part of a line into its item, and follows a comment in braces over several lines.

use super::tags::{push_result_value, push_starter, push_tag};
use super::titles::{push_game_line, push_players};
use crate::read::More;
use crate::read::builder::Hints;
use crate::read::forms::items::{BufferedSmudge, Items};
use crate::read::grammar::context::{ItemContext, Surround};
use crate::read::grammar::diagnose::{diagnose, turn_marks};
use crate::read::grammar::event::Phrase;
use crate::read::grammar::line::{LineEnd, Listener};
use crate::read::grammar::moves::{MoveBuffer, MoveEnd};
use crate::read::grammar::piece::LinePiece;
use crate::read::grammar::tag::{WrittenTag, tag_word};
use crate::read::grammar::tokens::{cell_lines, content, split_line, taken, trim};
use crate::read::grammar::turn::{ParsedTurn, SmudgedTurn};
use crate::read::grammar::words::Word;
use crate::read::grammar::{self, Input, Mistake};
use crate::read::item::{Heading, Item, MoveState, Resemblance, TagStyle, TurnItem};
use crate::read::protocol::build_results;
use crate::record::{MAX_GAME_BYTES, Span, SyntaxError};
use crate::rules::Side;

#[inline]
pub(in crate::read::forms) fn line<'a>(
    input: Input<'a>,
    surround: Surround,
    items: &mut Items<'a>,
) -> LineEnd<'a> {
    grammar::line::line(input, ItemContext::first(input, surround), items)
}

/// Reads a cell's text as lines. A workbook's cell has vertical tabs between them, and a JSON string `\n`.
pub(in crate::read::forms) fn cell<'a>(
    cell: Input<'a>,
    mut context: ItemContext<'a>,
    items: &mut Items<'a>,
) {
    for line in cell_lines(cell) {
        // The result is ignored: a cell is complete, so there is never more of it to wait for.
        grammar::line::line(line, context, items);
        context.number = None;
        context.start = &line[line.len()..];
    }
}

impl<'a> Listener<'a> for Items<'a> {
    #[inline]
    fn hints_and_buffer(&mut self) -> (Hints<'_>, &mut MoveBuffer<'a>) {
        (self.builder.hints(), &mut self.buffer)
    }

    #[inline]
    fn turn(
        &mut self,
        turn: ParsedTurn<'a>,
        item: Input<'a>,
        rest: Input<'a>,
        context: &ItemContext<'a>,
    ) {
        let (end, state) = match turn.end {
            MoveEnd::Played(end) => (end, MoveState::Played),
            MoveEnd::Unplayed => (rest, MoveState::Unplayed),
        };
        let buffered = TurnItem {
            number: context.number,
            side: turn.side,
            dice: turn.dice,
            span: Span {
                start: self.source.offset(item) as u32,
                end: self.source.offset(end) as u32,
            },
            move_start: self.source.offset(turn.move_start) as u32,
            state,
        };
        self.push_turn(context.start, buffered);
    }

    fn smudged_turn(&mut self, turn: SmudgedTurn<'a>, item: Input<'a>, context: &ItemContext<'a>) {
        let buffered = BufferedSmudge {
            number: context.number,
            side: turn.side,
            faces: turn.faces,
            span: self.source.span(taken(item, turn.end)),
            move_start: self.source.offset(turn.move_start) as u32,
        };
        self.push_smudge(context.start, buffered, turn.mistake);
    }

    fn spoilt_turn(&mut self, mistake: Mistake<'a>, context: &ItemContext<'a>) {
        self.push_unread(context.start, Resemblance::Turn(context.number), mistake);
    }

    fn piece(
        &mut self,
        piece: LinePiece<'a>,
        body: Input<'a>,
        rest: Input<'a>,
        context: &ItemContext<'a>,
    ) -> Option<LineEnd<'a>> {
        let start = context.start;
        let written = trim(taken(body, rest));
        match piece {
            LinePiece::Filler | LinePiece::BareNumber(_) => {}
            LinePiece::Remark => self.push(start, Item::Remark),
            LinePiece::Sender(name) => self.sender(name, context),
            LinePiece::OpenBrace => return Some(long_comment(body, self)),
            LinePiece::Tag(tag) => return tag_piece(tag, written, rest, context, self),
            LinePiece::CommentedTag(tag, written) => {
                return tag_piece(tag, written, rest, context, self);
            }
            LinePiece::BrokenTag { is_result } => {
                let resembles = if is_result {
                    Resemblance::Event
                } else {
                    Resemblance::Tag
                };
                self.push_unread(start, resembles, Mistake::new(SyntaxError::BadTag, written));
            }
            LinePiece::Event(phrase) => push_phrase(phrase, written, start, self),
            LinePiece::BareResult => push_result_value(content(body), content(body), start, self),
            LinePiece::Game(number, title) => push_game_line(number, title, start, self),
            LinePiece::Players(players) => push_players(players, written, start, self),
            LinePiece::Starter(side) => push_starter(side, start, self),
            LinePiece::Day(day) => {
                self.push(start, Item::Heading(Heading::Day(self.source.text(day))))
            }
            LinePiece::Match(length) => self.push(start, Item::Heading(Heading::Match(length))),
            LinePiece::Section(heading) => {
                self.push(start, Item::Heading(Heading::Section(heading)));
                // Between two turns it is a fault, like any other words.
                self.push_words(start, Mistake::new(SyntaxError::Text, written), written);
            }
            LinePiece::Listed => {
                let line_start = self.source.offset(context.line);
                build_results(
                    self.source.text(written),
                    line_start,
                    self.source,
                    &mut self.builder,
                );
            }
            LinePiece::Scores(scores) => {
                let span = self.source.span(written);
                self.push(start, Item::Heading(Heading::Scores(scores, span)));
            }
        }
        None
    }

    fn unread(&mut self, item: Input<'a>, body: Input<'a>, context: &ItemContext<'a>) {
        match diagnose(item, body, context, self.hints()) {
            Some((Resemblance::Words, mistake)) => {
                self.push_words(context.start, mistake, content(item))
            }
            Some((resembles, mistake)) => self.push_unread(context.start, resembles, mistake),
            None => self.push(context.start, Item::Remark),
        }
    }

    fn empty_line(&mut self, context: &ItemContext<'a>) {
        self.push(context.start, Item::Gap);
    }

    /// Where each player sends their own turns, a first message from Black means that Black starts.
    fn sender(&mut self, name: Input<'a>, context: &ItemContext<'a>) {
        let name = trim(name).strip_suffix(b",").unwrap_or(trim(name));
        if !self.hints().has_turns() && self.names().whole_side(name) == Some(Side::Black) {
            let mistake = Mistake::new(SyntaxError::Text, name);
            self.push_explained(
                context.start,
                Resemblance::Field,
                mistake,
                self.source.text(name),
            );
        }
    }
}

fn push_phrase(mut phrase: Phrase, written: Input, start: Input, items: &mut Items) {
    if items.hints().has_turns() {
        phrase = phrase.without_running_score();
    }
    match phrase.action() {
        Ok(action) => items.push_event(start, phrase.side, action, written),
        Err(error) => items.push_unread_event(start, error, written),
    }
}

fn tag_piece<'a>(
    mut tag: WrittenTag<'a>,
    written: Input<'a>,
    rest: Input<'a>,
    context: &ItemContext<'a>,
    items: &mut Items<'a>,
) -> Option<LineEnd<'a>> {
    let is_bracketed = tag.style == TagStyle::Bracketed;
    // CSV has doubled the quotes of a tag in a cell.
    if is_bracketed
        && context.is_in_cell()
        && let [b'"', value @ .., b'"'] = tag.value
    {
        tag.value = value;
    }
    let next_line = split_line(rest).1;
    // After an empty line, `[Result "1-0"]` may end the game above or be the first tag of the next. The line below it
    // decides, so reading waits for that line.
    let hints = items.hints();
    let is_set_apart =
        is_bracketed && context.begins_line() && hints.has_turns() && hints.follows_gap();
    if is_set_apart
        && next_line.is_empty()
        && matches!(items.more, More::Coming | More::Paused)
        && tag_word(tag.name) == Word::Result
    {
        return Some(LineEnd::NeedMore(context.start));
    }
    push_tag(tag, written, next_line, context, items);
    None
}

/// A comment that does not close on its line.
pub(super) fn long_comment<'a>(input: Input<'a>, items: &mut Items<'a>) -> LineEnd<'a> {
    let (first_line, later) = split_line(input);
    let end = if items.has_no_closing_brace {
        None
    } else {
        memchr::memchr(b'}', later)
    };
    let length = end.map_or(input.len(), |end| first_line.len() + end);
    let is_too_long = length > MAX_GAME_BYTES;
    match end {
        Some(end) if is_too_long || !was_left_open(&later[..end]) => {
            items.push(input, Item::Remark);
            LineEnd::Read(&later[end + 1..])
        }
        None if is_too_long => {
            items.push(input, Item::OpenRemark(items.source.span(trim(first_line))));
            LineEnd::EndlessComment
        }
        None if items.more != More::None => LineEnd::NeedMore(input),
        _ => {
            items.has_no_closing_brace = end.is_none();
            let mistake = Mistake::new(SyntaxError::UnclosedComment, trim(first_line));
            items.push_unread(input, Resemblance::Remark, mistake);
            LineEnd::Read(later)
        }
    }
}

/// A second `{` after turns means that the first was left open, and the turns are no comment.
fn was_left_open(inside: Input) -> bool {
    memchr::memchr(b'{', inside).is_some_and(|at| turn_marks(&inside[..at]) > 1)
}

/// The input after a comment that was too long to hold, if it ends in this text.
pub(in crate::read::forms) fn rest_of_comment<'a>(
    input: Input<'a>,
    items: &mut Items,
) -> Option<Input<'a>> {
    let end = memchr::memchr(b'}', input)?;
    items.push(input, Item::Remark);
    Some(&input[end + 1..])
}
