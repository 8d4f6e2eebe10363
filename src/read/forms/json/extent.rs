//! Finds where an object ends without parsing it, so that reading can go on after a broken one.

use crate::read::grammar::Input;

/// How many brackets of an object are still open.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::read::forms) struct OpenBrackets(u32);

impl OpenBrackets {
    /// Follows brackets until all have closed, or a line begins the next game. Gives the input from there on.
    pub fn close<'a>(&mut self, input: Input<'a>) -> Option<Input<'a>> {
        let mut is_quoted = false;
        let mut is_escaped = false;
        for (at, &byte) in input.iter().enumerate() {
            match byte {
                b'\n'
                    if begins_game(&input[at + 1..])
                        && !input[..at].trim_ascii_end().ends_with(b"[") =>
                {
                    return Some(&input[at..]);
                }
                b'\n' => {
                    is_quoted = false;
                    is_escaped = false;
                }
                _ if is_escaped => is_escaped = false,
                b'\\' => is_escaped = is_quoted,
                b'"' => is_quoted = !is_quoted,
                _ if is_quoted => {}
                b'{' | b'[' => self.0 = self.0.saturating_add(1),
                b'}' | b']' if self.0 <= 1 => return Some(&input[at + 1..]),
                b'}' | b']' => self.0 -= 1,
                _ => {}
            }
        }
        None
    }
}

/// An object at the very start of a line is the next of JSON Lines, unless it is a move.
fn begins_game(line: Input) -> bool {
    line.starts_with(b"{\"") && !line.starts_with(b"{\"side\"") && !line.starts_with(b"{\"dice\"")
}
