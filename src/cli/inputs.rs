//! The arguments of every command that reads games, and the run of the pipeline over them.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs::Encoding;

use super::error::CommandError;
use super::filters::Filters;
use super::overwrite::is_an_input;
use super::session::Session;
use crate::input::{Meter, Options, entries};
use crate::mend::{Applying, Offers};
use crate::pipeline::{self, Flush, Notice, Plan};
use crate::read::{Layout, LayoutFault, LayoutMistake, decode_whole};
use crate::replay::Game;
use crate::report::file_errors::io_error;
use crate::report::labels::file_name;
use crate::report::notes;
use crate::report::own_reports::is_own_report;
use crate::report::summary::UnreadFiles;
use crate::words::plain::{QUOTE_LIMIT, brief};
use crate::words::{Language, say};

/// Large enough that handing blocks over costs little, and small enough that a block's games stay
/// in the processor's cache.
pub(super) const BLOCK_BYTES: usize = 128 << 10;

#[derive(clap::Args)]
pub(super) struct Inputs {
    /// Files and folders of games: transcripts, .csv, .xlsx, .ods, .mat, JSON, also in .gz, .zip or .7z [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Encoding of the files, such as windows-1251, koi8-r or cp866 [default: detected]
    #[arg(long, value_name = "NAME", display_order = 100)]
    encoding: Option<String>,
    /// Read the files by this layout, as `nardy inspect --format layout` writes it [default: found]
    #[arg(long, value_name = "FILE", display_order = 101)]
    layout: Option<PathBuf>,
}

impl Inputs {
    /// Checks the arguments, so that a command can complain of them before it writes anything.
    pub fn prepare(
        &self,
        filters: &Filters,
        block_bytes: usize,
        session: &Session,
    ) -> Result<Plan<'_>, CommandError> {
        let language = session.language;
        let plan = Plan {
            paths: &self.paths,
            options: Options {
                encoding: self.encoding(language)?,
                layout: self.layout(language)?,
                block_bytes,
                meter: Meter::new(session.shows_progress),
            },
            threads: session.threads,
            book: session.book,
            filter: filters.filter(language)?,
            has_byes: false,
            watches_cube: false,
            is_report: is_own_report,
            applying: Applying::None,
            offers: Offers::Wanted,
        };
        if let Some(output) = session.out.path()
            && is_an_input(output, &plan)
        {
            let message = say!(language, "output-is-input", file = path_name(output));
            return Err(CommandError::Usage(message));
        }
        if self.paths.is_empty() && io::stdin().is_terminal() {
            session.note(&say!(language, "reading-terminal"));
        }
        Ok(plan)
    }

    fn layout(&self, language: Language) -> Result<Option<Arc<Layout>>, CommandError> {
        let Some(path) = &self.layout else {
            return Ok(None);
        };
        let file = path_name(path);
        let bytes = std::fs::read(path).map_err(|error| {
            CommandError::Usage(format!("{file}: {}", io_error(language, &error)))
        })?;
        match parse_layout(&decode_whole(&bytes)) {
            Ok(layout) => Ok(Some(Arc::new(layout))),
            Err(mistake) => Err(CommandError::Usage(notes::layout_mistake(
                &file, &mistake, language,
            ))),
        }
    }

    fn encoding(&self, language: Language) -> Result<Option<&'static Encoding>, CommandError> {
        let Some(name) = &self.encoding else {
            return Ok(None);
        };
        match Encoding::for_label_no_replacement(name.as_bytes()) {
            Some(encoding) => Ok(Some(encoding)),
            None => {
                let message = say!(language, "usage-encoding", text = brief(name, QUOTE_LIMIT));
                Err(CommandError::Usage(message))
            }
        }
    }
}

pub(super) fn path_name(path: &Path) -> String {
    file_name(&path.display().to_string(), None)
}

/// How a run went, apart from what its job made of the games.
pub(super) struct RunOutcome {
    pub games: u64,
    pub unread: UnreadFiles,
    /// The games that repeat an earlier one, and were not dropped for it.
    pub repeats: u64,
}

/// How many mends `--fix` has made, on all threads.
#[derive(Default)]
struct MendCounts {
    slips: AtomicU64,
    games: AtomicU64,
}

impl MendCounts {
    fn add(&self, mends_in_game: u32) {
        if mends_in_game > 0 {
            self.slips
                .fetch_add(mends_in_game.into(), Ordering::Relaxed);
            self.games.fetch_add(1, Ordering::Relaxed);
        }
    }
}

/// Does `job` for each game on all threads, and `sink` for each batch in order.
pub(super) fn run_games<B: Default>(
    plan: &Plan,
    session: &mut Session,
    job: impl Fn(&Game, &mut B, Flush<B>) + Sync,
    mut sink: impl FnMut(&mut B, &mut Session) -> io::Result<()> + Send,
) -> io::Result<RunOutcome> {
    let language = session.language;
    let mut an_input_failed = false;
    let mut unread = UnreadFiles::default();
    let mended = MendCounts::default();
    let job = |game: &Game, batch: &mut B, flush: Flush<B>| {
        mended.add(game.record.mends_made);
        job(game, batch, flush);
    };
    let report = pipeline::run(entries(plan.paths), plan, job, |batch, notices| {
        sink(batch, session)?;
        for notice in notices {
            an_input_failed |= session.tell_notice(&notice);
            if let Notice::Unread(input_error) = notice {
                unread.add(input_error);
            }
        }
        session.progress(plan.options.meter.bytes(), || total_bytes(plan));
        Ok(())
    })?;
    for note in notes::filter_report(&report, &plan.filter, language) {
        session.note(&note);
    }
    if plan.applying != Applying::None {
        let slips = mended.slips.into_inner();
        let games = mended.games.into_inner();
        session.note(&say!(language, "fix-used", slips = slips, games = games));
    }
    if report.read == 0 && !an_input_failed {
        session.error(&no_games_message(plan, language));
    }
    Ok(RunOutcome {
        games: report.read,
        repeats: if plan.filter.dedupe {
            0
        } else {
            report.repeats
        },
        unread,
    })
}

/// The size of all the inputs, unless one of them has none.
fn total_bytes(plan: &Plan) -> Option<u64> {
    entries(plan.paths).map(|entry| entry.size).sum()
}

pub(super) fn no_games_message(plan: &Plan, language: Language) -> String {
    let folders: Vec<String> = match plan.paths {
        [] => vec![file_name("-", None)],
        paths => paths.iter().map(|path| path_name(path)).collect(),
    };
    format!(
        "{}: {}",
        folders.join(", "),
        say!(language, "folder-no-games")
    )
}

fn parse_layout(text: &str) -> Result<Layout, LayoutMistake> {
    let text = text.trim_start_matches('\u{feff}');
    match toml::from_str::<Layout>(text) {
        Ok(layout) => layout.checked(text),
        Err(error) => {
            let fault = LayoutFault::Toml(error.message().trim().into());
            Err(LayoutMistake::at(
                error.span().map(|span| span.start),
                text,
                fault,
            ))
        }
    }
}
