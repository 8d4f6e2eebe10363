//! The arguments of every command that reads games, and the run of the pipeline over them.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use same_file::Handle;

use super::session::{CommandError, Session};
use crate::pipeline::{self, Filter, InputError, Plan};
use crate::read::input::{Meter, Options, entries};
use crate::record::{Undated, date};
use crate::replay::Game;
use crate::report::labels::file_name;
use crate::report::notes;
use crate::report::plain::brief;
use crate::report::words::say;

/// Large enough that handing blocks over costs little, and small enough that a block's games stay in the processor's cache.
pub(super) const BLOCK_BYTES: usize = 256 << 10;

#[derive(clap::Args)]
pub(super) struct Inputs {
    /// Files and folders of games: transcripts, .csv, .xlsx, .ods, .mat, JSON, also gzipped [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Encoding of the files, such as windows-1251, koi8-r or cp866 [default: detected]
    #[arg(long, value_name = "NAME", display_order = 100)]
    encoding: Option<String>,
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Filters")]
pub(super) struct Filters {
    /// Only games of this player; twice for the games between two
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// Only games on or after this day, such as 2026-03-14 or 14.03.2026
    #[arg(long, value_name = "DATE")]
    since: Option<String>,
    /// Only games on or before this day
    #[arg(long, value_name = "DATE")]
    until: Option<String>,
    /// Only the Nth game of each file
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// Only games that ended in a mars
    #[arg(long)]
    pub mars: bool,
    /// Drop games that repeat the rolls and moves of an earlier one
    #[arg(long)]
    dedupe: bool,
}

impl Filters {
    fn filter(&self, session: &Session) -> Result<Filter, CommandError> {
        let day = |flag: &str, text: &Option<String>| {
            let complain = |text: &str, why| {
                let id = if why == Undated::Ambiguous {
                    "filter-ambiguous-date"
                } else {
                    "filter-unreadable-date"
                };
                CommandError::Usage(say!(
                    session.language,
                    id,
                    place = flag,
                    date = brief(text, 40)
                ))
            };
            text.as_deref()
                .map(|text| date(text).map_err(|why| complain(text, why)))
                .transpose()
        };
        let (since, until) = (day("--since", &self.since)?, day("--until", &self.until)?);
        Ok(Filter {
            players: self.player.clone(),
            since,
            until,
            game: self.game,
            mars: self.mars,
            dedupe: self.dedupe,
        })
    }
}

/// A command's reading of its games, with every argument checked.
pub(super) struct PreparedRun<'a>(Plan<'a>);

impl Inputs {
    pub fn prepare(
        &self,
        filters: &Filters,
        block_bytes: usize,
        session: &Session,
    ) -> Result<PreparedRun<'_>, CommandError> {
        let encoding = self.encoding.as_deref().map(|name| {
            let known = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
            known.ok_or_else(|| {
                CommandError::Usage(say!(
                    session.language,
                    "usage-encoding",
                    text = brief(name, 40)
                ))
            })
        });
        let options = Options {
            encoding: encoding.transpose()?,
            block_bytes,
            meter: Meter::default(),
        };
        let plan = Plan {
            paths: &self.paths,
            options,
            threads: session.threads,
            book: session.book,
            filter: filters.filter(session)?,
        };
        if let Some(output) = session
            .out
            .path()
            .filter(|output| is_an_input(output, &plan))
        {
            return Err(CommandError::Usage(say!(
                session.language,
                "output-is-input",
                file = file_name(&output.display().to_string(), None)
            )));
        }
        if self.paths.is_empty() && io::stdin().is_terminal() {
            session.note(&say!(session.language, "reading-terminal"));
        }
        Ok(PreparedRun(plan))
    }
}

/// Last time's report may lie in the folder that is read. It counts as an input only if it holds games.
fn is_an_input(output: &std::path::Path, plan: &Plan) -> bool {
    let Some(handle) = output
        .is_file()
        .then(|| Handle::from_path(output).ok())
        .flatten()
    else {
        return false;
    };
    let holds_games = || {
        let (paths, options) = (
            [output.to_owned()],
            Options {
                meter: Meter::default(),
                ..plan.options.clone()
            },
        );
        let plan = Plan {
            paths: &paths,
            options,
            threads: 1,
            book: None,
            filter: Filter::default(),
        };
        let mut has_turns = false;
        let look = |game: &Game, found: &mut bool| {
            *found |= game.record.turns().next().is_some() || game.judged.result.is_some()
        };
        let _ = pipeline::run(&plan, look, |found, _| {
            has_turns |= *found;
            if has_turns {
                Err(io::ErrorKind::Interrupted.into())
            } else {
                Ok(())
            }
        });
        has_turns
    };
    entries(plan.paths).any(|entry| {
        let input = match &entry.path {
            Some(path) => entry.size.and_then(|_| Handle::from_path(path).ok()),
            None => Handle::stdin().ok(),
        };
        input.as_ref() == Some(&handle) && (!entry.found || holds_games())
    })
}

impl PreparedRun<'_> {
    /// Does `job` for each game on all threads, and `sink` for each batch in order. Says how many games there were.
    pub fn run<B: Default>(
        self,
        session: &mut Session,
        job: impl Fn(&Game, &mut B) + Sync,
        mut sink: impl FnMut(&mut B, &mut Session) -> io::Result<()> + Send,
    ) -> io::Result<u64> {
        let (plan, language, mut failed) = (&self.0, session.language, false);
        let filter_report = pipeline::run(plan, job, |batch, problems: Vec<InputError>| {
            sink(batch, session)?;
            for problem in problems {
                failed |= !problem.skipped;
                let message = notes::problem(&problem, language);
                if problem.skipped {
                    session.note(&message)
                } else {
                    session.error(&message)
                }
            }
            session.progress(plan.options.meter.bytes(), || {
                entries(plan.paths).map(|entry| entry.size).sum()
            });
            Ok(())
        })?;
        notes::filter_report(&filter_report, &plan.filter, language)
            .iter()
            .for_each(|note| session.note(note));
        if filter_report.read == 0 && !failed {
            let folders: Vec<String> = plan
                .paths
                .iter()
                .map(|path| file_name(&path.display().to_string(), None))
                .collect();
            session.error(&format!(
                "{}: {}",
                folders.join(", "),
                say!(language, "folder-no-games")
            ));
        }
        Ok(filter_report.read)
    }
}
