//! The command line: one file for each command, with its arguments and wiring.

mod analyze;
mod analyze_mistakes;
mod analyze_turn;
mod batch;
mod check;
mod commands;
mod draft;
mod error;
mod explain;
mod export;
mod filters;
mod fix;
mod fix_report;
mod inputs;
mod inspect;
mod joined;
mod manual;
mod moves;
mod options;
mod output;
mod overwrite;
mod perft;
mod plays;
mod position;
mod rollouts;
mod russian_help;
mod schema;
mod session;
mod show;
mod signals;
mod simulate;
mod stakes;
mod stats;

pub use commands::main;
