//! The messages that a thread has worded lately. Findings repeat most of their sentences, and Fluent has no cache.
//! Without this one, a check of faulty games takes 8% longer.

use std::cell::RefCell;

use fluent_bundle::{FluentArgs, FluentValue};
use rustc_hash::FxHashMap;

const MAX_MESSAGES: usize = 4096;
const MAX_KEY_BYTES: usize = 200;
/// It parts the pieces of a key, and is no byte of any UTF-8 text.
const DIVIDER: u8 = 0xff;
/// A message with one of these arguments names a game or a line. It is new each time, and would only push the others out.
const NEVER_REPEATED: [&str; 3] = ["game", "line", "claim"];

#[derive(Default)]
struct Recent {
    messages: FxHashMap<Vec<u8>, String>,
    /// The key at hand, whose memory is used again.
    key: Vec<u8>,
}

thread_local! {
    static RECENT: RefCell<Recent> = RefCell::default();
}

/// The message that `word` gives for this language, id and arguments.
pub(super) fn remembered(
    language: &str,
    id: &str,
    arguments: &FluentArgs,
    word: impl FnOnce() -> String,
) -> String {
    RECENT.with_borrow_mut(|Recent { messages, key }| {
        if arguments
            .iter()
            .any(|(name, _)| NEVER_REPEATED.contains(&name))
            || !write_key(language, id, arguments, key)
        {
            return word();
        }
        if let Some(known) = messages.get(key) {
            return known.clone();
        }
        if messages.len() == MAX_MESSAGES {
            messages.clear();
        }
        let message = word();
        messages.insert(key.clone(), message.clone());
        message
    })
}

/// Says whether the arguments can be a key.
fn write_key(language: &str, id: &str, arguments: &FluentArgs, key: &mut Vec<u8>) -> bool {
    key.clear();
    key.extend_from_slice(language.as_bytes());
    key.extend_from_slice(id.as_bytes());
    for (name, value) in arguments.iter() {
        key.push(DIVIDER);
        key.extend_from_slice(name.as_bytes());
        key.push(DIVIDER);
        match value {
            FluentValue::String(text) if text.len() < MAX_KEY_BYTES => {
                key.extend_from_slice(text.as_bytes())
            }
            FluentValue::Number(number) => {
                key.push(DIVIDER);
                key.extend_from_slice(&number.value.to_le_bytes());
            }
            _ => return false,
        }
    }
    true
}
