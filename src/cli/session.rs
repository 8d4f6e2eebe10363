//! What all commands share: the common options, the output, notes on standard error, and the exit status.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::str::FromStr;
use std::time::{Duration, Instant};

use anstyle::AnsiColor;
use clap::{ColorChoice, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};

use super::output::Output;
use crate::report::check::OutputStyle;
use crate::report::errors::{io_error, notation_error};
use crate::report::plain::plain;
use crate::report::words::{Language, say};
use crate::rules::{ParseError, RuleBook, Side};

/// Work that ends sooner than this shows no progress bar.
const QUIET_START: Duration = Duration::from_millis(700);

#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub(super) struct Common {
    /// Rule book, overriding the records' tags: classic or sport, with any options after commas
    ///
    /// The options are opening=reroll|play, head=unplayable-double|three-doubles|opposing-head, larger-die=off|on,
    /// block-check=end-of-turn|every-step, block-release=ahead|home and last-roll=off|on. For example:
    /// classic,block-release=home
    #[arg(long, global = true, value_name = "BOOK")]
    rules: Option<String>,
    /// Write to FILE, which is replaced only if the run succeeds
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Language of reports [default: the system's]
    #[arg(long, global = true)]
    lang: Option<Lang>,
    /// When to use colour
    #[arg(
        long,
        global = true,
        default_value = "auto",
        value_name = "WHEN",
        alias = "colour"
    )]
    color: ColorChoice,
    /// Number of threads, which never changes the output [default: all cores]
    #[arg(short = 'j', long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1024))]
    jobs: Option<u16>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Lang {
    En,
    Ru,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum SideArg {
    White,
    Black,
}

impl From<SideArg> for Side {
    fn from(side: SideArg) -> Side {
        Side::BOTH[side as usize]
    }
}

pub(super) enum CommandError {
    /// With its message.
    Usage(String),
    Write(io::Error),
}

impl From<io::Error> for CommandError {
    fn from(error: io::Error) -> Self {
        CommandError::Write(error)
    }
}

pub(super) type Done = Result<(), CommandError>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Fine,
    FoundErrors,
    Failed,
}

pub(super) struct Session {
    pub language: Language,
    pub colour: bool,
    pub book: Option<RuleBook>,
    pub threads: usize,
    pub out: Output,
    status: Status,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Session {
    pub fn run(common: Common, command: impl FnOnce(&mut Session) -> Done) -> ExitCode {
        match common.color {
            ColorChoice::Auto => {}
            ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
            ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        }
        let speaks_russian = || {
            sys_locale::get_locale()
                .is_some_and(|locale| locale.split(['-', '_']).next() == Some("ru"))
        };
        let is_russian = common
            .lang
            .map_or_else(speaks_russian, |lang| matches!(lang, Lang::Ru));
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let out = Output::new(common.output);
        let mut session = Session {
            language: if is_russian {
                Language::Russian
            } else {
                Language::English
            },
            colour: common.color == ColorChoice::Always || out.shows_colour(),
            book: None,
            threads: common
                .jobs
                .filter(|&jobs| jobs > 0)
                .map_or_else(cores, usize::from),
            out,
            status: Status::Fine,
            started: Instant::now(),
            bar: None,
        };
        let done = common
            .rules
            .map(|book| session.parse("--rules", &book))
            .transpose()
            .and_then(|book| {
                session.book = book;
                session.out.open()?;
                command(&mut session)
            });
        session.end(done)
    }

    fn end(mut self, done: Done) -> ExitCode {
        self.bar.take().inspect(|bar| bar.finish_and_clear());
        let (language, file) = (
            self.language,
            self.out
                .path()
                .map(|path| plain(&path.display().to_string()).into_owned()),
        );
        match (
            done.and_then(|()| Ok(self.out.close(self.status != Status::Failed)?)),
            file,
        ) {
            (Ok(()), Some(file)) if self.status == Status::Failed => {
                self.note(&say!(language, "output-kept", file = file))
            }
            (Ok(()), _) => {}
            (Err(CommandError::Write(error)), _) if error.kind() == io::ErrorKind::BrokenPipe => {}
            (Err(CommandError::Write(error)), file) => {
                let file = file.unwrap_or("<stdout>".into());
                self.error(&say!(
                    language,
                    "output-failed",
                    file = file,
                    cause = io_error(language, &error)
                ));
            }
            (Err(CommandError::Usage(message)), _) => self.error(&message),
        }
        ExitCode::from(self.status as u8)
    }

    pub fn look(&self) -> OutputStyle {
        OutputStyle {
            language: self.language,
            colour: self.colour,
        }
    }

    /// Reads a flag's value here rather than in clap, so that the complaint is in the user's language.
    pub fn parse<T: FromStr<Err = ParseError>>(
        &self,
        flag: &str,
        text: &str,
    ) -> Result<T, CommandError> {
        text.parse().map_err(|error: ParseError| {
            CommandError::Usage(format!(
                "{flag}: {}",
                notation_error(self.language, &error.0)
            ))
        })
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    pub fn error(&mut self, message: &str) {
        self.raise(Status::Failed);
        self.tell(AnsiColor::Red, &say!(self.language, "error"), message);
    }

    pub fn note(&self, message: &str) {
        self.tell(AnsiColor::Yellow, &say!(self.language, "note"), message);
    }

    fn tell(&self, colour: AnsiColor, label: &str, message: &str) {
        let style = colour.on_default().bold();
        // If standard error is closed too, there is nobody left to tell.
        let write = || {
            drop(writeln!(
                anstream::stderr(),
                "{style}{label}{style:#}: {message}"
            ))
        };
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    /// Does some writing with the progress bar out of the way.
    pub fn write<T>(&mut self, write: impl FnOnce(&mut Output) -> io::Result<T>) -> io::Result<T> {
        let flushed = || write(&mut self.out).and_then(|value| self.out.flush().map(|()| value));
        match &self.bar {
            Some(bar) if io::stdout().is_terminal() => bar.suspend(flushed),
            _ => flushed(),
        }
    }

    pub fn print(&mut self, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        if bytes.as_ref().is_empty() {
            Ok(())
        } else {
            self.write(|out| out.write_all(bytes.as_ref()))
        }
    }

    /// Shows how far long work has got, on a terminal. `total` is asked for only if there is to be a bar.
    pub fn progress(&mut self, done: u64, total: impl FnOnce() -> Option<u64>) {
        if self.bar.is_none() && self.started.elapsed() > QUIET_START && io::stderr().is_terminal()
        {
            let (bar, template) = match total() {
                Some(total) => (ProgressBar::new(total), "{wide_bar} {percent:>3}% {eta:>4}"),
                None => (ProgressBar::no_length(), "{spinner} {bytes}"),
            };
            self.bar = ProgressStyle::with_template(template)
                .ok()
                .map(|style| bar.with_style(style).with_position(done));
        }
        self.bar.iter().for_each(|bar| bar.set_position(done));
    }
}
