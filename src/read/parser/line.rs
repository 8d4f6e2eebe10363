//! One line of a transcript or a `.mat` file: any number of turns, events, tags and comments.

use super::draft::{Draft, NextLine};
use crate::read::grammar::phrase::{is_bare_result, phrase};
use crate::read::grammar::stray::content;
use crate::read::grammar::tokens::{
    at_end, blank, number, skip, spaces, split_line, starts_with_digit, taken, trim,
};
use crate::read::grammar::turn::{Head, head, lead_in, may_begin_move, turn_number};
use crate::read::grammar::words::{Word, letter, word};
use crate::read::grammar::{Input, headings};
use crate::record::Action;
use crate::rules::{Dice, Side};

/// In `.mat`, a row's number and the left column's indent fit in so many bytes.
const RIGHT_COLUMN: usize = 12;

/// Where an item stands.
#[derive(Clone, Copy)]
pub(super) struct Spot<'a> {
    /// The input from the start of the line.
    pub line: Input<'a>,
    /// Where a game that begins with this item begins.
    pub start: Input<'a>,
    /// The item before it on the line.
    pub after: Previous,
    pub number: Option<u32>,
    /// The side of its row or column in a spreadsheet.
    pub side: Option<Side>,
    pub in_cell: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Previous {
    Nothing,
    Heading,
    Event,
    Turn,
}

impl<'a> Spot<'a> {
    pub fn first(line: Input<'a>) -> Self {
        Spot {
            line,
            start: line,
            after: Previous::Nothing,
            number: None,
            side: None,
            in_cell: false,
        }
    }
}

impl<'a> Draft<'a> {
    #[inline(always)]
    pub(super) fn line(&mut self, line: Input<'a>) -> NextLine<'a> {
        let context = &self.parser.state.context;
        if (context.json || context.sheet.is_some())
            && let Some(next) = self.line_of_another_form(line)
        {
            return next;
        }
        self.items(line, Spot::first(line))
    }

    #[inline(never)]
    fn line_of_another_form(&mut self, line: Input<'a>) -> Option<NextLine<'a>> {
        if self.parser.state.context.json {
            self.json_line(line)
        } else {
            self.row(line)
        }
    }

    #[inline(never)]
    pub(super) fn cell_items(&mut self, cell: Input<'a>, spot: Spot<'a>) {
        // A cell has no next line to ask for.
        let _ = self.items(
            cell,
            Spot {
                in_cell: true,
                ..spot
            },
        );
    }

    #[inline(always)]
    fn items(&mut self, mut input: Input<'a>, mut spot: Spot<'a>) -> NextLine<'a> {
        loop {
            let item = if starts_with_digit(input) {
                input
            } else {
                blank(input)
            };
            let body = match turn_number(item) {
                Ok((rest, number)) => {
                    spot.number = Some(number);
                    blank(rest)
                }
                Err(_) => item,
            };
            (input, spot.after) = match head(body, || self.names()) {
                Ok((rest, head)) if self.begins_turn(&head, rest, &spot) => {
                    let side = head.side.or_else(|| self.column(body, &spot));
                    match self.turn(item, side, &head, rest, &spot) {
                        Ok([b'\n', next @ ..]) => return Ok(next),
                        Ok(rest) => (rest, Previous::Turn),
                        Err((flaw, part)) => return self.unreadable_turn(flaw, part, item, spot),
                    }
                }
                _ => match self.other_item(input, body, &mut spot) {
                    Ok(read) => read,
                    Err(next) => return next,
                },
            };
            if spot.after != Previous::Nothing {
                (spot.start, spot.number) = (blank(input), None);
            }
        }
    }

    #[inline(always)]
    fn begins_turn(&mut self, head: &Head, rest: Input, spot: &Spot) -> bool {
        let announced = spot.number.is_some() || spot.after == Previous::Turn;
        (announced && (head.roll.marked || head.side.is_some()))
            || self.begins_unnumbered_turn(*head, rest, *spot)
    }

    #[inline(never)]
    fn begins_unnumbered_turn(&mut self, head: Head, rest: Input, spot: Spot) -> bool {
        // In `White : 12    Black : 9` the figures are a score.
        if self.scores(spot.start, &spot).is_some() {
            return false;
        }
        let roll = head.roll;
        let is_number = !roll.marked && !roll.divided;
        match head.side {
            None if roll.marked => {
                roll.divided
                    || self.bare_number(head.at_roll).is_none()
                        && (roll.dice().is_some() || may_begin_move(rest))
            }
            None if spot.after == Previous::Turn && spot.number.is_none() => false,
            None if is_number => {
                roll.dice().is_some()
                    && may_begin_move(rest)
                    && (spot.number.is_some() || self.bare_number(head.at_roll).is_none())
            }
            None => !is_bare_result(head.at_roll) || spot.number.is_some(),
            // `White: 65` above a game gives a name.
            Some(_) => {
                !is_number || (may_begin_move(rest) && (self.progress().played || !at_end(rest)))
            }
        }
    }

    /// A turn's number with no full stop. `12` can be dice too, so a side must follow, or it must be the next in order.
    fn bare_number<'i>(&self, input: Input<'i>) -> Option<(Input<'i>, u32)> {
        let (rest, found) = number(input).ok()?;
        let rest = Some(skip(rest, b":")).filter(|after| after.len() < rest.len())?;
        let (after, head) = head(rest, || self.names()).ok()?;
        let (last, may_be_dice) = (
            self.parser.state.progress.last_number,
            found < 100 && Dice::new((found / 10) as u8, (found % 10) as u8).is_some(),
        );
        let is_habit =
            self.parser.state.progress.bare_numbers || head.side.is_some() || head.roll.marked;
        let in_order =
            is_habit && (found == last.wrapping_add(1) || (found == last && head.side.is_some()));
        let has_move = head.side.is_some() || head.roll.marked || !at_end(after);
        (has_move && (in_order || !may_be_dice)).then_some((rest, found))
    }

    fn turn_follows(&self, input: Input) -> bool {
        let body = turn_number(input)
            .ok()
            .or_else(|| self.bare_number(input))
            .map_or(input, |(rest, _)| blank(rest));
        head(body, || self.names()).is_ok_and(|(rest, head)| {
            head.side.is_some() || (!at_end(rest) && may_begin_move(rest))
        })
    }

    /// Whose an item is by where it stands.
    #[inline(always)]
    fn column(&self, body: Input, spot: &Spot) -> Option<Side> {
        let state = &self.parser.state;
        if spot.in_cell {
            return spot.side;
        }
        let indent = taken(spot.line, body);
        let indented =
            || indent.len() >= RIGHT_COLUMN || (indent.len() > 1 && indent.ends_with(b"\t\t"));
        if state.open.mat {
            Some(if spot.after != Previous::Nothing || indented() {
                Side::Black
            } else {
                Side::White
            })
        } else {
            // In two typed columns, the first row's left one is empty when Black starts.
            let starts_game = || {
                spot.number == Some(1)
                    && spot.after == Previous::Nothing
                    && state.progress.last_number != 1
            };
            (starts_game() && indent.ends_with(b"        ")).then_some(Side::Black)
        }
    }

    /// Reads an item that is no turn, and gives the rest of the line. Gives the next line instead if this one is done.
    #[inline(never)]
    fn other_item(
        &mut self,
        input: Input<'a>,
        body: Input<'a>,
        spot: &mut Spot<'a>,
    ) -> Result<(Input<'a>, Previous), NextLine<'a>> {
        let (item, first) = (
            blank(input),
            spot.after == Previous::Nothing && !spot.in_cell,
        );
        if first
            && matches!(spaces(input), [b'{' | b'[', ..])
            && let Some(next) = self.json_start(input)
        {
            return Err(next);
        }
        let next_line = || Err(Ok(split_line(body).1));
        match body {
            [] | [b'\n', ..] => {
                self.progress().after_blank_line |= first && spaces(input).len() == body.len();
                return next_line();
            }
            // `#` also heads a sheet's column of numbers.
            [b'#', b',' | b';' | b'\t', ..] => {
                return self.first_row(spot).map_or_else(next_line, Err);
            }
            [b'#', ..] => return next_line(),
            [b'{', ..] if spot.in_cell => return next_line(),
            [b'{', ..] => return Err(self.long_comment(body)),
            [b';', ..] if first => return Err(self.semicolon_line(body, spot)),
            [b'|' | b';', rest @ ..] => return Ok((rest, spot.after)),
            [b'[', ..] => match headings::bracketed_tag(body) {
                Ok((rest, mut tag)) => {
                    // CSV has doubled the tag's quotes.
                    if let (true, [b'"', value @ .., b'"']) = (spot.in_cell, tag.value) {
                        tag.value = value;
                    }
                    self.tag(&tag, taken(body, rest), rest, spot).map_err(Err)?;
                    return Ok((rest, Previous::Heading));
                }
                Err(_)
                    if letter(spaces(&body[1..])).is_some()
                        && split_line(body).0.contains(&b'"') =>
                {
                    self.broken_tag(body, spot);
                    return next_line();
                }
                Err(_) => {}
            },
            _ => {}
        }
        if let Ok(([b':', ..], Word::Opening | Word::Result | Word::Tag(_))) = word(body)
            && let Some(rest) = self.unbracketed_tag(body, spot)
        {
            return Ok((rest, Previous::Heading));
        }
        if spot.number.is_none() {
            if let Some((rest, number)) = self
                .bare_number(body)
                .filter(|_| spot.after != Previous::Turn)
            {
                self.before_turn(spot.start, Some(number));
                (spot.number, self.progress().bare_numbers) = (Some(number), true);
                return Ok((rest, Previous::Nothing));
            }
            if spot.after == Previous::Nothing && self.progress().played && is_bare_result(body) {
                self.result(content(body), content(body));
                return next_line();
            }
            if let Some(rest) = self.score_line(body, spot) {
                return Ok((rest, Previous::Heading));
            }
        }
        if let Some(rest) = self.phrase(body, spot) {
            return Ok((rest, Previous::Event));
        }
        if let Some(rest) = self.heading(body, spot) {
            return Ok((rest, Previous::Heading));
        }
        if let Ok((rest, ())) = lead_in(body)
            && spot.after == Previous::Nothing
            && self.turn_follows(blank(rest))
        {
            return Ok((rest, Previous::Nothing));
        }
        Err(self.unreadable(item, body, spot))
    }

    fn phrase(&mut self, body: Input<'a>, spot: &Spot<'a>) -> Option<Input<'a>> {
        let (rest, phrase) = phrase(body, &self.names(), false).ok()?;
        let side = self.column(body, spot);
        // With no side and no game, `Doubles` is a title.
        if phrase.side.or(side).is_none() && !self.progress().played {
            return None;
        }
        let action = phrase.action(side);
        let leads_to_a_turn = matches!(action, Ok((_, Action::Double(_)))) && !self.record().mat;
        if leads_to_a_turn {
            self.before_turn(spot.start, None);
        }
        self.open(spot.start);
        let part = trim(taken(body, rest));
        match action {
            Ok((side, action)) => self.event(side, action, part),
            Err(flaw) => self.flaw(flaw, part),
        }
        Some(rest)
    }
}
