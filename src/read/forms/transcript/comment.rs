//! Comments in braces that run over several lines.

use crate::read::More;
use crate::read::forms::items::Items;
use crate::read::grammar::diagnose::turn_marks;
use crate::read::grammar::line::LineEnd;
use crate::read::grammar::tokens::{split_line, trim};
use crate::read::grammar::{Input, Mistake};
use crate::read::item::{Item, Resemblance};
use crate::record::{MAX_GAME_BYTES, SyntaxError};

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
