//! Whether a field `id` is the game's, or each row's own.

use std::collections::HashSet;

use super::fields::Field;
use crate::read::More;
use crate::read::grammar::Input;

/// A game's second row is looked for so far below its first.
const LOOKAHEAD_BYTES: usize = 256 << 10;

/// The text that is looked at to tell.
pub(in crate::read::forms) fn lookahead(input: Input) -> Input {
    &input[..input.len().min(LOOKAHEAD_BYTES)]
}

/// `ids` has the value in each row of the [`lookahead`] of `input`. It is the game's if some row repeats it or leaves
/// it out. `None` if more text is needed to tell.
pub(in crate::read::forms) fn meaning_of_id<'a>(
    ids: impl Iterator<Item = Input<'a>>,
    input: Input,
    more: More,
) -> Option<Field> {
    let mut seen = HashSet::new();
    for id in ids {
        if id.is_empty() || !seen.insert(id) {
            return Some(Field::GameId);
        }
    }
    if more != More::None && input.len() < LOOKAHEAD_BYTES {
        return None;
    }
    Some(if seen.len() > 1 {
        Field::Ignored
    } else {
        Field::GameId
    })
}
