//! The outcomes of a thread's latest searches in very short games.
//!
//! A server may log a game that was given up at its first fault a million times. There are few such games, and the
//! search costs several times as much as all else that is done with one.

use std::cell::RefCell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::graph::Decision;
use super::script::Script;
use crate::replay::Mending;

/// Longer games hardly ever repeat.
const MAX_TURNS: usize = 2;
const MAX_GAMES: usize = 1024;

type SearchOutcome = Result<Rc<[Decision]>, Mending>;

thread_local! {
    static RECENT: RefCell<FxHashMap<u64, SearchOutcome>> = RefCell::default();
}

/// What `search` gives. It must depend on nothing but the script and the number of hidden slips.
pub(super) fn remembered(
    script: &Script,
    hidden: u32,
    search: impl FnOnce() -> SearchOutcome,
) -> SearchOutcome {
    if script.turns.len() > MAX_TURNS {
        return search();
    }
    let key = BuildHasherDefault::<DefaultHasher>::new().hash_one((script, hidden));
    RECENT.with_borrow_mut(|recent| {
        if recent.len() == MAX_GAMES {
            recent.clear();
        }
        recent.entry(key).or_insert_with(search).clone()
    })
}
