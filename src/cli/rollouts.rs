//! `--rollout`, which `moves` and `analyze` share.

use std::io;

use super::session::Session;
use crate::evaluator::{Chances, CubeState, Evaluator, Rollout, TO_THE_END, Trial};
use crate::pipeline;
use crate::report::json::rounded;
use crate::report::moves::{ListedPlay, RolloutFigures};
use crate::rules::Situation;

/// With fewer games, the spread between them is no guide to the error.
const MIN_GAMES: i64 = 10;
const MAX_GAMES: i64 = 1_000_000;

#[derive(clap::Args)]
pub(super) struct Rollouts {
    /// Play each leading candidate out N times; 1000 gives about ±0.02
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(MIN_GAMES..=MAX_GAMES))]
    pub rollout: Option<u32>,
    /// How many of the leading plays to roll out
    #[arg(long, value_name = "N", default_value_t = 3, requires = "rollout", value_parser = clap::value_parser!(u16).range(1..))]
    candidates: u16,
    /// The same seed gives the same rollout
    #[arg(long, value_name = "S", default_value_t = 0, requires = "rollout")]
    seed: u64,
}

impl Rollouts {
    /// If a rollout is asked for, gives the leading plays and the one that was made its figures, and puts them first.
    pub fn improve(
        &self,
        plays: &mut Vec<ListedPlay>,
        situation: &Situation,
        cube: CubeState,
        session: &mut Session,
    ) -> io::Result<()> {
        let Some(games) = self.rollout else {
            return Ok(());
        };
        let mut others = plays.split_off(plays.len().min(self.candidates.into()));
        plays.extend(others.extract_if(.., |listed| listed.was_made));

        let prices = cube.mars_prices();
        let job = |number: u64, batch: &mut Vec<Chances>| {
            let mut evaluator = Evaluator::default();
            let trial = Trial {
                seed: self.seed,
                number,
                turns: TO_THE_END,
                prices,
            };
            batch.extend(
                plays
                    .iter()
                    .map(|listed| evaluator.play_out(situation, listed.play.after, trial)),
            );
        };
        let mut rollouts = vec![Rollout::default(); plays.len()];
        pipeline::generate(games.into(), session.threads, job, |batch| {
            for (rollout, game) in rollouts.iter_mut().zip(batch.drain(..)) {
                rollout.0.push(game);
            }
            session.progress(rollouts[0].0.len() as u64, || Some(games.into()));
            Ok(())
        })?;
        session.end_progress();

        let mut results: Vec<(ListedPlay, Rollout)> = plays.drain(..).zip(rollouts).collect();
        let value = |(listed, rollout): &(ListedPlay, Rollout)| {
            cube.value_of_play(rollout.chances(), listed.play.after, situation.theirs)
        };
        results.sort_by(|left, right| value(right).total_cmp(&value(left)));
        let best = results[0].1.clone();
        for result in results {
            let value = value(&result);
            let (mut listed, rollout) = result;
            listed.value = listed.value.map(|_| value);
            listed.chances = Some(rollout.chances());
            listed.rollout = Some(RolloutFigures {
                games: rollout.0.len(),
                error: rounded(rollout.error(prices)),
                loss_error: rounded(rollout.error_against(&best, prices)),
            });
            plays.push(listed);
        }
        plays.append(&mut others);
        Ok(())
    }
}
