//! The options that all commands take, and the values of options that several do.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ColorChoice, ValueEnum};

use super::error::CommandError;
use crate::evaluator::Depth;
use crate::report::csv::Dialect;
use crate::rules::Side;
use crate::words::{Language, say};

const MAX_THREADS: i64 = 1024;
const THREADS_ON_ANY_MACHINE: usize = 4;

#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub(super) struct Common {
    /// Rule book, overriding the records' tags: classic or sport, with any options after commas
    ///
    /// The options are opening=reroll|play, head=unplayable-double|three-doubles|opposing-head, larger-die=off|on,
    /// block-check=end-of-turn|every-step, block-release=ahead|home and last-roll=off|on. For example:
    /// classic,block-release=home
    #[arg(long, global = true, value_name = "BOOK")]
    pub rules: Option<String>,
    /// Write to FILE, which is replaced only if the run succeeds
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Language of reports [default: the system's]
    #[arg(long, global = true)]
    lang: Option<LanguageArg>,
    /// When to use colour
    #[arg(
        long,
        global = true,
        default_value = "auto",
        value_name = "WHEN",
        alias = "colour"
    )]
    pub color: ColorChoice,
    /// Number of threads, which never changes the output [default: all cores]
    #[arg(short = 'j', long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(..=MAX_THREADS))]
    jobs: Option<u16>,
}

impl Common {
    pub fn language(&self) -> Language {
        match self.lang {
            Some(LanguageArg::En) => Language::English,
            Some(LanguageArg::Ru) => Language::Russian,
            None => system_language(),
        }
    }

    pub fn threads(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let wanted = match self.jobs {
            None | Some(0) => cores,
            // More threads than cores gain nothing. A few are allowed anyway, as they may be waiting for a disk.
            Some(jobs) => usize::from(jobs).min(cores.max(THREADS_ON_ANY_MACHINE)),
        };
        wanted.min(threads_in_address_space()).max(1)
    }
}

/// How many threads fit under `ulimit -v`. The allocator reserves 64 MiB for each, and needs twice that to place it.
fn threads_in_address_space() -> usize {
    #[cfg(unix)]
    if let Some(bytes) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        const BYTES_A_THREAD: u64 = 256 << 20;
        return usize::try_from(bytes / BYTES_A_THREAD).unwrap_or(usize::MAX);
    }
    usize::MAX
}

/// The language that arguments ask for, where clap has not accepted them.
pub(super) fn language_of(arguments: &[OsString]) -> Language {
    let names = |code: &str| {
        let is_apart = arguments
            .windows(2)
            .any(|pair| pair[0] == "--lang" && pair[1] == code);
        is_apart || arguments.contains(&format!("--lang={code}").into())
    };
    let all = [Language::English, Language::Russian];
    all.into_iter()
        .find(|language| names(language.code()))
        .unwrap_or_else(system_language)
}

fn system_language() -> Language {
    // The user's languages come in order of preference, as in `LANGUAGE=uk:ru`.
    for locale in sys_locale::get_locales() {
        match locale.split(['-', '_']).next() {
            Some("ru") => return Language::Russian,
            Some("en" | "C") => break,
            _ => {}
        }
    }
    Language::English
}

#[derive(Clone, Copy, ValueEnum)]
enum LanguageArg {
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
        match side {
            SideArg::White => Side::White,
            SideArg::Black => Side::Black,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum DepthArg {
    #[value(name = "1")]
    One,
    #[value(name = "2")]
    Two,
}

impl From<DepthArg> for Depth {
    fn from(depth: DepthArg) -> Depth {
        match depth {
            DepthArg::One => Depth::One,
            DepthArg::Two => Depth::Two,
        }
    }
}

/// The dialect that `--excel` asks for. The flag is an error with any format but CSV.
pub(super) fn dialect(
    excel: bool,
    is_csv: bool,
    language: Language,
) -> Result<Dialect, CommandError> {
    if !excel {
        Ok(Dialect::Standard)
    } else if is_csv {
        Ok(Dialect::Excel)
    } else {
        Err(CommandError::Usage(say!(language, "usage-excel")))
    }
}
