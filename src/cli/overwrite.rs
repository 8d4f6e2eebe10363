//! Keeps `--output` from replacing a file of games that the command reads.

use std::io;
use std::iter::once;
use std::path::Path;

use same_file::Handle;

use crate::input::{FileEntry, Meter, entries};
use crate::mend::Offers;
use crate::pipeline::{self, Filter, Flush, Plan};
use crate::replay::Game;

/// Last time's report may lie in the folder that is read. It counts as an input only if it holds games.
pub(super) fn is_an_input(output: &Path, plan: &Plan) -> bool {
    if !output.is_file() {
        return false;
    }
    let Ok(output_handle) = Handle::from_path(output) else {
        return false;
    };
    for entry in entries(plan.paths) {
        let input_handle = match entry.path() {
            None => Handle::stdin(),
            Some(path) if entry.size.is_some() => Handle::from_path(path),
            // What has no size may be a named pipe, and opening that could block.
            Some(_) => continue,
        };
        let is_output = input_handle.is_ok_and(|handle| handle == output_handle);
        if is_output && (!entry.found || holds_games(output, plan)) {
            return true;
        }
    }
    false
}

/// Whether a file has a game with a turn or a result.
fn holds_games(file: &Path, plan: &Plan) -> bool {
    let mut plan = Plan {
        threads: 1,
        book: None,
        filter: Filter::default(),
        offers: Offers::Unwanted,
        ..plan.clone()
    };
    plan.options.meter = Meter::default();
    let entry = FileEntry::of(file.to_owned(), false);
    let look_for_play = |game: &Game, found: &mut bool, _: Flush<bool>| {
        *found |= game.record.turns().next().is_some() || game.judged.result.is_some();
    };
    let mut holds_games = false;
    let _ = pipeline::run(once(entry), &plan, look_for_play, |found, _| {
        if *found {
            holds_games = true;
            // One game is enough, and an error is the way to stop the pipeline.
            return Err(io::ErrorKind::Interrupted.into());
        }
        Ok(())
    });
    holds_games
}
