//! What all commands share: the output, notes on standard error, the progress bar, and the exit status.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::str::FromStr;
use std::time::{Duration, Instant};

use anstyle::AnsiColor;
use clap::ColorChoice;
use indicatif::{ProgressBar, ProgressStyle};

use super::error::{CommandError, Done};
use super::options::Common;
use super::output::Output;
use crate::pipeline::{InputError, Notice};
use crate::report::file_errors::io_error;
use crate::report::style::OutputStyle;
use crate::report::{json, notes};
use crate::rules::{ParseError, RuleBook};
use crate::words::errors::notation_error;
use crate::words::plain::plain;
use crate::words::{Language, say};

/// Work that ends sooner than this shows no progress bar.
const QUIET_START: Duration = Duration::from_millis(700);

/// The exit status. The worst that a run meets is the one that it ends with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Fine = 0,
    FoundErrors = 1,
    Failed = 2,
}

/// One run of a command.
pub(super) struct Session {
    pub language: Language,
    pub colour: bool,
    /// The book that `--rules` names.
    pub book: Option<RuleBook>,
    pub threads: usize,
    pub out: Output,
    /// The exit status is a verdict on all the input, so it cannot be 0 unless all was read.
    pub gives_verdict: bool,
    /// Any file that may hold games and cannot be read is an error, even one that was only found in a folder.
    pub is_strict: bool,
    pub shows_progress: bool,
    status: Status,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Session {
    /// Opens the output, runs a command, closes the output, and reports whatever went wrong.
    pub fn run(common: Common, command: impl FnOnce(&mut Session) -> Done) -> ExitCode {
        let mut session = Session::new(&common);
        let done = session.execute(common.rules.as_deref(), command);
        session.end_progress();
        if let Err(error) = done.and_then(|()| session.close_output()) {
            session.report(error);
        }
        ExitCode::from(session.status as u8)
    }

    fn new(common: &Common) -> Session {
        match common.color {
            ColorChoice::Auto => {}
            ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
            ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        }
        let out = Output::new(common.output.clone());
        Session {
            language: common.language(),
            colour: common.color == ColorChoice::Always || out.shows_colour(),
            book: None,
            threads: common.threads(),
            out,
            gives_verdict: false,
            is_strict: false,
            shows_progress: io::stderr().is_terminal(),
            status: Status::Fine,
            started: Instant::now(),
            bar: None,
        }
    }

    fn execute(&mut self, rules: Option<&str>, command: impl FnOnce(&mut Session) -> Done) -> Done {
        if let Some(rules) = rules {
            self.book = Some(self.parse("--rules", rules)?);
        }
        self.out.open()?;
        command(self)
    }

    fn close_output(&mut self) -> Done {
        let succeeded = self.status != Status::Failed;
        self.out.close(succeeded)?;
        if !succeeded && let Some(file) = self.output_name() {
            self.note(&say!(self.language, "output-kept", file = file));
        }
        Ok(())
    }

    /// The file that `--output` names, made safe to show.
    fn output_name(&self) -> Option<String> {
        let path = self.out.path()?.display().to_string();
        Some(plain(&path).into_owned())
    }

    fn report(&mut self, error: CommandError) {
        match error {
            CommandError::Usage(message) => self.error(&message),
            // A reader such as `head` has all that it wants, so there is nothing to tell.
            CommandError::Write(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                if self.gives_verdict && self.status == Status::Fine {
                    self.raise(Status::Failed);
                }
            }
            CommandError::Write(error) => {
                let file = self.output_name().unwrap_or("<stdout>".into());
                let cause = io_error(self.language, &error);
                self.error(&say!(
                    self.language,
                    "output-failed",
                    file = file,
                    cause = cause
                ));
            }
        }
    }

    pub fn style(&self) -> OutputStyle {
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
            let cause = notation_error(self.language, &error.0);
            CommandError::Usage(format!("{flag}: {cause}"))
        })
    }

    /// Makes the exit status at least this bad.
    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    pub fn has_failed(&self) -> bool {
        self.status == Status::Failed
    }

    /// Tells of a file that was not read as an error, unless it was only passed over, and of all else in a note. Says
    /// whether it was an error.
    pub fn tell_notice(&mut self, notice: &Notice) -> bool {
        match notice {
            Notice::Unread(error) if self.fails_on(error) => {
                self.error(&notes::failure(error, self.language));
                true
            }
            _ => {
                self.note(&notes::notice(notice, self.language));
                false
            }
        }
    }

    fn fails_on(&self, input_error: &InputError) -> bool {
        let may_hold_games = input_error.error.unread_reason().is_some();
        !input_error.skipped || (self.is_strict && may_hold_games)
    }

    /// Reports an error on standard error. The run goes on, but will fail.
    pub fn error(&mut self, message: &str) {
        self.raise(Status::Failed);
        self.tell(AnsiColor::Red, &say!(self.language, "error"), message);
    }

    pub fn note(&self, message: &str) {
        self.tell(AnsiColor::Yellow, &say!(self.language, "note"), message);
    }

    fn tell(&self, colour: AnsiColor, label: &str, message: &str) {
        let paint = colour.on_default().bold();
        let write = || {
            // If standard error is closed too, there is nobody left to tell.
            let _ = writeln!(anstream::stderr(), "{paint}{label}{paint:#}: {message}");
        };
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    /// Does some writing with the progress bar out of the way.
    pub fn write<T>(&mut self, write: impl FnOnce(&mut Output) -> io::Result<T>) -> io::Result<T> {
        let write_and_flush = || {
            let value = write(&mut self.out)?;
            self.out.flush()?;
            Ok(value)
        };
        match &self.bar {
            Some(bar) if io::stdout().is_terminal() => bar.suspend(write_and_flush),
            _ => write_and_flush(),
        }
    }

    pub fn print(&mut self, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        let bytes = bytes.as_ref();
        if bytes.is_empty() {
            return Ok(());
        }
        self.write(|out| out.write_all(bytes))
    }

    /// Prints a value as one line of JSON.
    pub fn print_json(&mut self, value: &impl serde::Serialize) -> io::Result<()> {
        let mut line = Vec::new();
        json::write_line(value, &mut line);
        self.print(line)
    }

    pub fn end_progress(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    /// Shows how far long work has got, on a terminal. `total` is asked for only if there is to be a bar.
    pub fn progress(&mut self, done: u64, total: impl FnOnce() -> Option<u64>) {
        if self.shows_progress && self.bar.is_none() && self.started.elapsed() > QUIET_START {
            self.bar = progress_bar(done, total());
        }
        if let Some(bar) = &self.bar {
            bar.set_position(done);
        }
    }
}

/// A bar that fills up, or a spinner with a count of bytes if the total is not known.
fn progress_bar(done: u64, total: Option<u64>) -> Option<ProgressBar> {
    let template = match total {
        Some(_) => "{wide_bar} {percent:>3}% {eta:>4}",
        None => "{spinner} {bytes}",
    };
    let style = ProgressStyle::with_template(template).ok()?;
    let bar = match total {
        Some(total) => ProgressBar::new(total),
        None => ProgressBar::no_length(),
    };
    Some(bar.with_style(style).with_position(done))
}
