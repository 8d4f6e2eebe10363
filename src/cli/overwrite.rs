//! Keeps `--output` from replacing a file of games that the command reads.

use std::io;
use std::path::Path;

use same_file::Handle;

use crate::input::{Meter, Options, entries};
use crate::mend::{Applying, Offers};
use crate::pipeline::{self, Filter, Flush, Plan};
use crate::replay::Game;
use crate::report::own_reports::is_own_report;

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
        if is_output && (!entry.found || holds_games(output, &plan.options)) {
            return true;
        }
    }
    false
}

/// Whether a file has a game with a turn or a result.
fn holds_games(file: &Path, options: &Options) -> bool {
    let plan = Plan {
        paths: &[file.to_owned()],
        options: Options {
            meter: Meter::default(),
            ..options.clone()
        },
        threads: 1,
        book: None,
        filter: Filter::default(),
        has_byes: false,
        watches_cube: false,
        is_report: is_own_report,
        applying: Applying::None,
        offers: Offers::Unwanted,
    };
    let look_for_play = |game: &Game, found: &mut bool, _: Flush<bool>| {
        *found |= game.record.turns().next().is_some() || game.judged.result.is_some();
    };
    let mut holds_games = false;
    let _ = pipeline::run(&plan, look_for_play, |found, _| {
        if *found {
            holds_games = true;
            // One game is enough, and an error is the way to stop the pipeline.
            return Err(io::ErrorKind::Interrupted.into());
        }
        Ok(())
    });
    holds_games
}
