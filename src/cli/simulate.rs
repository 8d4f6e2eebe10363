//! `nardy simulate`.

use std::ops::Range;

use clap::ValueEnum;

use super::error::Done;
use super::export::{Format, Per, deliver, form};
use super::session::Session;
use crate::pipeline;
use crate::record::Record;
use crate::replay::{Game, Judged};
use crate::report::export::{ExportBatch, ExportForm, Exporter};
use crate::rules::BySide;
use crate::simulate::{Simulation, Strategy};
use crate::words::Language;

/// How many games a worker plays at a time, if both sides play at random.
const RANDOM_GAMES_A_TASK: u64 = 64;
/// The evaluator is far slower than chance, so its games are shared out in smaller tasks.
const EVALUATED_GAMES_A_TASK: u64 = 8;

/// Generate games by seeded self-play
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nardy simulate --games 1000 --seed 7 -o generated.txt
  nardy simulate --games 200 --white best | nardy stats --table players
  nardy simulate --games 5 --rules sport --format jsonl")]
pub(super) struct Args {
    /// How many games
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    games: u64,
    /// The same seed gives the same games on every platform
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Who plays White: random picks evenly among plays, and best takes the evaluator's first choice
    #[arg(long, default_value = "random", value_name = "PLAYER")]
    white: PlayerName,
    /// Who plays Black
    #[arg(long, default_value = "random", value_name = "PLAYER")]
    black: PlayerName,
    /// What to write
    #[arg(short, long, default_value = "text")]
    format: Format,
    /// One line or row for each game, or for each turn
    #[arg(long, default_value = "game")]
    per: Per,
}

#[derive(Clone, Copy, ValueEnum)]
enum PlayerName {
    Random,
    Best,
}

impl From<PlayerName> for Strategy {
    fn from(player: PlayerName) -> Strategy {
        match player {
            PlayerName::Random => Strategy::Random,
            PlayerName::Best => Strategy::Best,
        }
    }
}

impl Args {
    pub fn run(self, session: &mut Session) -> Done {
        let language = session.language;
        let form = form(self.format, self.per, false, language)?;
        let simulation = Simulation {
            seed: self.seed,
            book: session.book.unwrap_or_default(),
            strategies: BySide([self.white.into(), self.black.into()]),
        };
        let games_a_task = match (self.white, self.black) {
            (PlayerName::Random, PlayerName::Random) => RANDOM_GAMES_A_TASK,
            _ => EVALUATED_GAMES_A_TASK,
        };
        let tasks = self.games.div_ceil(games_a_task);
        let job = |task: u64, batch: &mut ExportBatch| {
            let first = task * games_a_task;
            let end = first.saturating_add(games_a_task).min(self.games);
            play_games(&simulation, first..end, form, language, batch);
        };
        let mut exporter = session.write(|out| Exporter::new(form, out))?;
        let mut done = 0;
        pipeline::generate(tasks, session.threads, job, |batch| {
            done += games_a_task;
            session.progress(done, || Some(self.games));
            deliver(&mut exporter, batch, session)
        })?;
        Ok(())
    }
}

/// Plays the games with these indices, which count from 0, and adds them to the batch.
fn play_games(
    simulation: &Simulation,
    indices: Range<u64>,
    form: ExportForm,
    language: Language,
    batch: &mut ExportBatch,
) {
    let mut record = Record::default();
    let mut judged = Judged::default();
    let mut plays = Vec::new();
    for index in indices {
        let number = index + 1;
        simulation.play(number, &mut record, &mut plays);
        record.start.line = number;
        judged.judge(&record, Some(simulation.book));
        let game = Game {
            file: "-",
            sheet: None,
            number,
            record: &record,
            judged: &judged,
        };
        batch.add(&game, form, language, &mut |_| {});
    }
}
