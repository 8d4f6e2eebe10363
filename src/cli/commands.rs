//! The list of commands, and the program's entry point.

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use super::error::Done;
use super::options::{Common, language_of};
use super::session::Session;
use super::{
    analyze, check, explain, export, fix, inspect, manual, moves, russian_help, schema, show,
    simulate, stats,
};
use crate::words::Language;

const EXAMPLES: &str = "\
Examples:
  nardy check club.txt                        find illegal moves
  nardy check club.txt --lang ru              the same in Russian
  nardy fix club.txt --diff                   mend slips of the pen
  nardy stats season/ -f html -o report.html  a season's report
  nardy analyze game.txt                      who played better, who was lucky
  nardy explain six-block                     the rule behind a finding

A record can be as plain as this, in English or Russian:
  White: north
  Black: south
  1. White 6-5: 24/18 18/13
  2. Black 3-1: 24/21 21/20

Exit status: 0 done, 1 `check` found an error or `fix` left one, 2 wrong usage or an unreadable input.";

/// Referees and analyses recorded games of long nardy
#[derive(Parser)]
#[command(name = "nardy", bin_name = "nardy", version, arg_required_else_help = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Args),
    Fix(fix::Args),
    Stats(stats::Args),
    Show(show::Args),
    Export(export::Args),
    Inspect(inspect::Args),
    Moves(moves::Args),
    Simulate(simulate::Args),
    #[command(alias = "analyse")]
    Analyze(analyze::Args),
    Explain(explain::Args),
    Schema(schema::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    fn run(self, session: &mut Session) -> Done {
        match self {
            Command::Check(args) => args.run(session),
            Command::Fix(args) => args.run(session),
            Command::Stats(args) => args.run(session),
            Command::Show(args) => args.run(session),
            Command::Export(args) => args.run(session),
            Command::Inspect(args) => args.run(session),
            Command::Moves(args) => args.run(session),
            Command::Simulate(args) => args.run(session),
            Command::Analyze(args) => args.run(session),
            Command::Explain(args) => args.run(session),
            Command::Schema(args) => args.run(session),
            Command::Completions(args) => args.run(Cli::command(), session),
            Command::Man(args) => args.run(&Cli::command(), EXAMPLES, session),
        }
    }
}

/// Runs the `nardy` command with the process's arguments. It is here for the binary, and is no part of the library.
#[doc(hidden)]
pub fn main() -> ExitCode {
    // On Windows the shell leaves it to the program to expand `*.txt`, which `wild` does.
    let arguments = stats::repeat_table_flag(wild::args_os());
    let matches = match Cli::command().try_get_matches_from(&arguments) {
        Ok(matches) => matches,
        // What clap has to say may be the help. It is put into Russian only then, so that other runs pay nothing.
        Err(_) if language_of(&arguments) == Language::Russian => {
            russian_help::translate(Cli::command()).get_matches_from(arguments)
        }
        Err(error) => error.exit(),
    };
    let Cli { command, common } =
        Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    Session::run(common, |session| command.run(session))
}
