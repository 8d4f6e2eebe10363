//! A turn's move: its segments, or the lack of any.

use super::draft::Draft;
use super::line::Spot;
use super::{More, Parser, Records};
use crate::read::grammar::Input;
use crate::read::grammar::tokens::{
    at_end, blank, past_spaces, skip, starts_with_digit, taken, token, trim,
};
use crate::read::grammar::turn::{Head, move_label, next_stop, pass, repeats, segment, unplayed};
use crate::record::{Action, Event, Segment, Span, SyntaxError, Turn};
use crate::rules::{Dice, Side};

/// A flaw, and the text to underline.
pub(super) type Fault<'a> = (SyntaxError, Input<'a>);

impl<'a> Draft<'a> {
    /// Reads the move that follows a turn's dice, and gives the rest of the line.
    #[inline(always)]
    pub(super) fn turn(
        &mut self,
        item: Input<'a>,
        side: Option<Side>,
        head: &Head<'a>,
        after_dice: Input<'a>,
        spot: &Spot<'a>,
    ) -> Result<Input<'a>, Fault<'a>> {
        self.before_turn(spot.start, spot.number);
        let Some(dice) = head.roll.dice() else {
            let written = trim(taken(head.at_roll, after_dice));
            return Err((
                SyntaxError::BadDie,
                written.strip_suffix(b":").unwrap_or(written),
            ));
        };
        let (start, first_segment) = (blank(after_dice), self.segment_count());
        let (mut end, mut rest) = self.segments(start);
        if self.segment_count() == first_segment || !matches!(rest, [b'\n' | b'0'..=b'9', ..]) {
            if let Ok((rest, _)) = unplayed(start) {
                self.event(side, Action::Unplayed, taken(item, rest));
                return Ok(rest);
            }
            (end, rest) = self.rest_of_move(if self.segment_count() == first_segment {
                after_dice
            } else {
                end
            });
        }
        if (self.segment_count() - first_segment) as usize > dice.steps() {
            self.refuse_unmarked_dice(taken(item, rest), first_segment, dice)?;
        }
        let span = Span {
            start: self.offset(item),
            end: self.offset(end),
        };
        let turn = Turn {
            dice,
            first_segment,
            end_segment: self.segment_count(),
            move_start: self.offset(start),
        };
        self.push_turn(
            Event {
                action: Action::Turn(turn),
                side,
                span,
            },
            spot.number,
        );
        Ok(rest)
    }

    #[inline(always)]
    pub(super) fn segment_count(&self) -> u32 {
        self.parser.state.open.segments.len() as u32
    }

    /// Reads segments for as long as there are any. Gives the input after the last, and after the blank that follows it.
    #[inline(always)]
    fn segments(&mut self, mut input: Input<'a>) -> (Input<'a>, Input<'a>) {
        let mut end = input;
        while let Ok((rest, (from, to))) = segment(input) {
            let first = Segment::new(from, to, self.span(taken(input, rest)));
            match rest {
                [b'\n', ..] => {
                    self.record().segments.push(first);
                    return (rest, rest);
                }
                [b'\r', b'\n', ..] => (end, input) = (rest, &rest[1..]),
                [b' ', b'0'..=b'9', ..] => (end, input) = (rest, &rest[1..]),
                [b',', b' ', b'0'..=b'9', ..] => (end, input) = (rest, &rest[2..]),
                [b' ', b' ', ..] if starts_with_digit(past_spaces(rest)) => {
                    (end, input) = (rest, past_spaces(rest))
                }
                _ => match self.chain(first, input, rest) {
                    Some(rest) => {
                        (end, input) = (rest, skip(rest, b",;"));
                        continue;
                    }
                    None => break,
                },
            }
            self.record().segments.push(first);
        }
        (end, input)
    }

    /// Adds a segment with the further stops, repeats and marks that follow it, unless it turns out to be dice.
    #[inline(never)]
    fn chain(
        &mut self,
        first: Segment,
        start: Input<'a>,
        mut rest: Input<'a>,
    ) -> Option<Input<'a>> {
        let after_blank = blank(rest);
        if starts_with_digit(rest) || after_blank.starts_with(b":") {
            return None;
        }
        let begin = self.record().segments.len();
        self.record().segments.push(first);
        if matches!(after_blank, [] | [b'\n' | b'0'..=b'9', ..]) {
            return Some(rest);
        }
        let mut from = first.to;
        loop {
            if let [b'*', after @ ..] = rest {
                let span = self.span(taken(start, after));
                self.record().hit.get_or_insert(span);
                rest = after;
            }
            match next_stop(start, rest) {
                Ok((after, to)) if !starts_with_digit(after) => {
                    self.record().segments.push(Segment { from, to, ..first });
                    (from, rest) = (to, after);
                }
                _ => break,
            }
        }
        let (rest, count) = repeats(rest).unwrap_or((rest, 1));
        let (whole, segments) = (self.span(taken(start, rest)), &mut self.record().segments);
        let stops = begin..segments.len();
        segments[stops.clone()]
            .iter_mut()
            .for_each(|stop| *stop = Segment::new(stop.from, stop.to, whole));
        (1..count).for_each(|_| segments.extend_from_within(stops.clone()));
        Some(rest)
    }

    /// Reads labels, passes, marks and any segments among them.
    #[inline(never)]
    pub(super) fn rest_of_move(&mut self, mut end: Input<'a>) -> (Input<'a>, Input<'a>) {
        loop {
            let next = skip(end, b",;!?.*");
            if matches!(next, [] | [b'\n', ..]) {
                return (end, next);
            }
            let (labelled, count) = (move_label(next), self.segment_count());
            let (after, _) = self.segments(labelled);
            end = match pass(next).or_else(|_| pass(labelled)) {
                _ if self.segment_count() > count => after,
                Ok((after, ())) => after,
                Err(_) if labelled.len() < next.len() => labelled,
                Err(_) => return (end, next),
            };
        }
    }

    /// In `4-5 24-15   3-1 24-20` the second column's dice read as a segment. That would accuse a player of a typing habit.
    #[cold]
    fn refuse_unmarked_dice(
        &mut self,
        turn: Input<'a>,
        first: u32,
        dice: Dice,
    ) -> Result<(), Fault<'a>> {
        let (origin, segments) = (
            self.offset(turn),
            &self.parser.state.open.segments[first as usize..],
        );
        let split = |segment: &Segment| turn.split_at(segment.start.wrapping_sub(origin) as usize);
        let is_slashed = |segment: &Segment| token(split(segment).1).contains(&b'/');
        let is_dice = |segment: &&Segment| {
            let set_apart = split(segment).0.ends_with(b"  ") || split(segment).0.ends_with(b"\t");
            Dice::new(segment.from, segment.to).is_some()
                && !is_slashed(segment)
                && (set_apart || is_slashed(&segments[0]) || segments.len() > dice.steps() + 1)
        };
        let found = segments[1..segments.len() - 1]
            .iter()
            .take(8)
            .find(is_dice)
            .map(|segment| token(split(segment).1));
        found.map_or(Ok(()), |part| Err((SyntaxError::DiceOrSegment, part)))
    }

    /// Reads a text that should be a move and no more.
    pub(super) fn whole_move(&mut self, input: Input<'a>) -> Result<(), Fault<'a>> {
        let (_, rest) = self.rest_of_move(input);
        if at_end(rest) {
            Ok(())
        } else {
            Err((SyntaxError::BadMove, token(rest)))
        }
    }
}

/// The segments of a move that is written by itself, such as `24/18 18/13` or `pass`.
pub(crate) fn written_move(text: &str) -> Option<Vec<Segment>> {
    let (mut parser, mut records) = (Parser::default(), Records::default());
    let text = text.replace('\n', " ");
    Draft::new(&mut parser, &text, More::None, &mut records)
        .whole_move(text.as_bytes())
        .ok()?;
    let record = parser.state.open;
    record.hit.is_none().then_some(record.segments)
}
