//! Decides which form each line is in.

use super::items::{Items, Next};
use super::json::{self, JsonLineEnd};
use super::row::{self, Field};
use super::table::{self, Splitter, Table};
use super::transcript;
use crate::read::grammar::Input;
use crate::read::grammar::context::Surround;
use crate::read::grammar::line::LineEnd;
use crate::read::grammar::tag::bracketed_tag;
use crate::read::grammar::tokens::{past_spaces, spaces, split_line, starts_with_digit, text};
use crate::read::item::{Heading, Item};

/// The form of the lines above.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::read) enum FormAbove {
    #[default]
    Transcript,
    Table(Table),
    Json(json::JsonState),
}

/// Something too long to hold, that is being passed over.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Skipping {
    Comment,
    Json(json::OpenBrackets),
}

/// All that the forms carry from one block of text to the next.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::read) struct FormState {
    pub form: FormAbove,
    skipping: Option<Skipping>,
}

/// What is costly to build, and has no bearing on what is read.
#[derive(Default)]
pub(in crate::read) struct Tools {
    splitter: Splitter,
    fields: row::FieldCache,
}

/// Reads the next line in the form that it is in, or several lines if a comment, a row or an object runs on. In a
/// transcript, any lines of plain turns before it are read first, by the fast path in `grammar::routine`.
#[inline]
pub(in crate::read) fn line<'a>(
    mut input: Input<'a>,
    state: &mut FormState,
    tools: &mut Tools,
    items: &mut Items<'a>,
) -> Next<'a> {
    if items.hints().is_under_way() && matches!(state.form, FormAbove::Transcript) {
        input = transcript::routine_lines(input, items);
        if input.is_empty() {
            return Next::Line(input);
        }
    }
    let is_turn_or_tag = starts_with_digit(input) || matches!(input, [b'[', b'A'..=b'Z', ..]);
    let may_be_json = (!is_turn_or_tag && matches!(spaces(past_spaces(input)), [b'{' | b'[', ..]))
        || items.source.offset(input) >= items.next_prefixed_json;
    if (may_be_json || !matches!(state.form, FormAbove::Transcript))
        && let Some(next) = line_of_another_form(input, state, tools, items)
    {
        return next;
    }
    let surround = if matches!(state.form, FormAbove::Transcript) {
        Surround::LineOrRow
    } else {
        Surround::Line
    };
    match transcript::line(input, surround, items) {
        LineEnd::Read(rest) => Next::Line(rest),
        end => unusual_end(end, input, state, tools, items),
    }
}

#[inline(never)]
fn line_of_another_form<'a>(
    input: Input<'a>,
    state: &mut FormState,
    tools: &mut Tools,
    items: &mut Items<'a>,
) -> Option<Next<'a>> {
    if matches!(state.form, FormAbove::Json(_)) {
        if bracketed_tag(spaces(input)).is_err() && !is_header_of_turns(input) {
            return Some(json_line(input, state, tools, items));
        }
        items.push(input, Item::Heading(Heading::NewForm));
        state.form = FormAbove::Transcript;
    }
    if let FormAbove::Table(current) = &mut state.form
        && let Some(next) = table::next_row(input, current, &mut tools.splitter, items)
    {
        return Some(next);
    }
    match json::begins(input, items.more) {
        json::Beginning::No if !is_prefixed_json(input, items) => None,
        json::Beginning::TooEarlyToSay => Some(Next::NeedMore(input)),
        _ => {
            state.form = FormAbove::Json(json::JsonState::default());
            Some(json_line(input, state, tools, items))
        }
    }
}

/// Whether a line is a table's header with a column for dice and one for moves. In a JSON log, lines that are not JSON
/// are passed over, so only such a header shows that a table begins.
fn is_header_of_turns(input: Input) -> bool {
    if !input
        .first()
        .is_some_and(|&byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
    {
        return false;
    }
    let line = text(split_line(input).0);
    let mut fields = line.split([',', ';', '\t']).map(row::field);
    !line.contains(['{', ':'])
        && fields.clone().any(|field| matches!(field, Field::Dice(_)))
        && fields.any(|field| matches!(field, Field::Move | Field::From))
}

/// Whether this line has a JSON object after a log's prefix, as in `10:00:01 INFO {"id": 7}`. The next such line is
/// found by one search through the block and remembered, so that the lines before it need no search.
fn is_prefixed_json(line: Input, items: &mut Items) -> bool {
    let offset = items.source.offset(line);
    if offset < items.next_prefixed_json {
        return false;
    }
    items.next_prefixed_json = offset + json::next_prefixed_line(line);
    items.next_prefixed_json == offset
}

fn json_line<'a>(
    input: Input<'a>,
    state: &mut FormState,
    tools: &mut Tools,
    items: &mut Items<'a>,
) -> Next<'a> {
    let FormAbove::Json(json_state) = &mut state.form else {
        return Next::Line(input);
    };
    match json::line(input, json_state, &mut tools.fields, items) {
        JsonLineEnd::Next(next) => next,
        JsonLineEnd::TooLong(open) => {
            state.skipping = Some(Skipping::Json(open));
            Next::Line(&input[input.len()..])
        }
    }
}

#[inline(never)]
fn unusual_end<'a>(
    end: LineEnd<'a>,
    input: Input<'a>,
    state: &mut FormState,
    tools: &mut Tools,
    items: &mut Items<'a>,
) -> Next<'a> {
    match end {
        LineEnd::Read(rest) => Next::Line(rest),
        LineEnd::NeedMore(start) => Next::NeedMore(start),
        LineEnd::EndlessComment => {
            state.skipping = Some(Skipping::Comment);
            Next::Line(&input[input.len()..])
        }
        LineEnd::MayBeRow => {
            let mut found = None;
            let next = table::first_row(input, &mut found, &mut tools.splitter, items);
            if let Some(table) = found {
                state.form = FormAbove::Table(table);
            }
            next.unwrap_or_else(|| {
                let end = transcript::line(input, Surround::Line, items);
                unusual_end(end, input, state, tools, items)
            })
        }
    }
}

/// Passes over the rest of anything that was too long to hold, at the start of a block.
pub(in crate::read) fn resume<'a>(
    input: Input<'a>,
    state: &mut FormState,
    items: &mut Items<'a>,
) -> Input<'a> {
    let rest = match &mut state.skipping {
        None => return input,
        Some(Skipping::Comment) => transcript::rest_of_comment(input, items),
        Some(Skipping::Json(open)) => open.close(input),
    };
    if rest.is_some() {
        state.skipping = None;
    }
    rest.unwrap_or(&input[input.len()..])
}
