//! The messages that a thread has worded lately. Findings repeat most of their sentences, and Fluent is slow.

use std::cell::RefCell;

use fluent_bundle::{FluentArgs, FluentValue};
use rustc_hash::FxHashMap;

const MAX_MESSAGES: usize = 4096;
const MAX_KEY_BYTES: usize = 200;
/// It parts the pieces of a key, and is no byte of any UTF-8 text.
const DIVIDER: u8 = 0xff;

thread_local! {
    static RECENT: RefCell<FxHashMap<Vec<u8>, String>> = RefCell::default();
}

/// The message that `word` gives for this language, id and arguments.
pub(super) fn remembered(
    language: &str,
    id: &str,
    arguments: &FluentArgs,
    word: impl FnOnce() -> String,
) -> String {
    let Some(key) = key(language, id, arguments) else {
        return word();
    };
    RECENT.with_borrow_mut(|recent| {
        if recent.len() == MAX_MESSAGES {
            recent.clear();
        }
        recent.entry(key).or_insert_with(word).clone()
    })
}

fn key(language: &str, id: &str, arguments: &FluentArgs) -> Option<Vec<u8>> {
    let mut key = Vec::with_capacity(MAX_KEY_BYTES);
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
            _ => return None,
        }
    }
    Some(key)
}
