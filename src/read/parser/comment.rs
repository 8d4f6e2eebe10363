//! Comments in braces that run over several lines.

use super::draft::{Draft, Incomplete, NextLine};
use super::{More, Skipping};
use crate::read::grammar::Input;
use crate::read::grammar::stray::turn_marks;
use crate::read::grammar::tokens::{split_line, trim};
use crate::record::{MAX_GAME_BYTES, SyntaxError};

impl<'a> Draft<'a> {
    /// A comment in braces that does not close on its line.
    pub(super) fn long_comment(&mut self, input: Input<'a>) -> NextLine<'a> {
        let (first_line, later) = split_line(input);
        let end = if self.no_closing_brace {
            None
        } else {
            memchr::memchr(b'}', later)
        };
        if end.is_none() && self.more != More::None && input.len() <= MAX_GAME_BYTES {
            return Err(Incomplete(input));
        }
        let fits = end.map_or(input.len(), |end| first_line.len() + end) <= MAX_GAME_BYTES;
        // A second brace over turns means that the first was left open, and the turns are no comment.
        let reopened = |end| {
            memchr::memchr(b'{', &later[..end]).is_some_and(|at| turn_marks(&later[..at]) > 1)
        };
        match end {
            Some(end) if !fits || !reopened(end) => Ok(&later[end + 1..]),
            None if !fits => {
                self.open(input);
                self.parser.state.skipping = Some(Skipping::Comment(self.span(trim(first_line))));
                Ok(&input[input.len()..])
            }
            _ => {
                self.no_closing_brace = end.is_none();
                self.before_turn(input, None);
                self.flaw(SyntaxError::UnclosedComment, trim(first_line));
                Ok(later)
            }
        }
    }

    /// Passes over the rest of anything that was too long to hold.
    pub(super) fn resume(&mut self, input: Input<'a>) -> Input<'a> {
        match self.parser.state.skipping {
            None => input,
            Some(Skipping::Json { depth }) => self.skip_json(input, depth),
            Some(Skipping::Comment(_)) => {
                memchr::memchr(b'}', input).map_or(&input[input.len()..], |end| {
                    self.parser.state.skipping = None;
                    &input[end + 1..]
                })
            }
        }
    }
}
