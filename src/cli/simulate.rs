//! `nardy simulate`.

use clap::ValueEnum;

use super::export::{Format, Per, deliver, form};
use super::session::{Done, Session};
use crate::pipeline;
use crate::record::Record;
use crate::replay::{Game, Judged};
use crate::report::export::{Batch, Exporter};
use crate::rules::BySide;
use crate::simulate::{Simulation, Strategy};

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
    white: Player,
    /// Who plays Black
    #[arg(long, default_value = "random", value_name = "PLAYER")]
    black: Player,
    /// What to write
    #[arg(short, long, default_value = "text")]
    format: Format,
    /// One line or row for each game, or for each turn
    #[arg(long, default_value = "game")]
    per: Per,
}

#[derive(Clone, Copy, ValueEnum)]
enum Player {
    Random,
    Best,
}

impl Args {
    pub fn run(self, session: &mut Session) -> Done {
        let (form, language) = (
            form(self.format, self.per, false, session)?,
            session.language,
        );
        let strategies = BySide([self.white, self.black].map(|player| {
            if matches!(player, Player::Best) {
                Strategy::Best
            } else {
                Strategy::Random
            }
        }));
        let simulation = Simulation {
            seed: self.seed,
            book: session.book.unwrap_or_default(),
            strategies,
        };
        let games_a_task = if strategies.0.contains(&Strategy::Best) {
            8
        } else {
            64
        };
        let job = |task: u64, batch: &mut Batch| {
            let (mut record, mut judged, mut plays) =
                (Record::default(), Judged::default(), Vec::new());
            for number in (task * games_a_task..self.games)
                .take(games_a_task as usize)
                .map(|index| index + 1)
            {
                simulation.play(number, &mut record, &mut plays);
                record.start.line = number;
                judged.judge(&record, Some(simulation.book));
                batch.add(
                    &Game {
                        file: "-",
                        sheet: None,
                        number,
                        record: &record,
                        judged: &judged,
                    },
                    form,
                    language,
                );
            }
        };
        let (mut exporter, mut done) = (session.write(|out| Exporter::new(form, out))?, 0);
        Ok(pipeline::generate(
            self.games.div_ceil(games_a_task),
            session.threads,
            job,
            |batch| {
                done += games_a_task;
                session.progress(done, || Some(self.games));
                deliver(&mut exporter, batch, session)
            },
        )?)
    }
}
