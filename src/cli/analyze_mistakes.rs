//! `analyze --mistakes`: the costliest plays in all the input.

use std::collections::BTreeMap;

use super::error::{CommandError, Done};
use super::inputs::run_games;
use super::session::Session;
use crate::analysis::{Review, Scrutiny};
use crate::pipeline::{Flush, Plan};
use crate::record::nearest_name;
use crate::replay::Game;
use crate::report::analysis::KeptMistake;
use crate::report::notes;
use crate::rules::Side;
use crate::words::say;

/// Only so many names are kept, to suggest one in the place of a name that nobody has.
const MAX_NAMES: usize = 10_000;

/// The mistakes of some games, and who played in them.
#[derive(Default)]
pub(super) struct Study {
    /// The costliest first, and of equal ones the first in the input.
    pub mistakes: Vec<KeptMistake>,
    /// The player in focus, as first written.
    pub player: Option<String>,
    /// By their keys.
    other_names: BTreeMap<String, String>,
}

impl Study {
    /// The `count` costliest plays of the player `focus`, or of anyone.
    pub fn of(
        focus: Option<&str>,
        count: usize,
        scrutiny: Scrutiny,
        plan: &Plan,
        session: &mut Session,
    ) -> Result<Study, CommandError> {
        let language = session.language;
        let naming = &plan.filter.naming;
        let wanted = focus.map(|name| naming.key(naming.proper(name)));
        let job = |game: &Game, study: &mut Study, _: Flush<Study>| {
            let mut sides = Vec::new();
            for side in Side::BOTH {
                let name = game
                    .player(side)
                    .map_or_else(|| say!(language, "side", side = side.key()), String::from);
                let key = naming.key(&name);
                match &wanted {
                    None => sides.push(side),
                    Some(wanted) if *wanted == key => {
                        sides.push(side);
                        study.player.get_or_insert(name);
                    }
                    Some(_) => drop(study.other_names.insert(key, name)),
                }
            }
            if !sides.is_empty() {
                let review = Review::of(game, scrutiny);
                let all = review.costliest(usize::MAX).into_iter();
                let own = all
                    .filter(|play| sides.contains(&play.turn.side))
                    .take(count);
                study
                    .mistakes
                    .extend(own.map(|play| KeptMistake::of(game, &review, play, language)));
                study.keep_costliest(count);
            }
        };
        let mut total = Study::default();
        let outcome = run_games(plan, session, job, |study, _| {
            total.absorb(std::mem::take(study), count);
            Ok(())
        })?;
        if let (Some(name), Some(key)) = (focus, &wanted)
            && outcome.games > 0
        {
            total.check_name(name, key, session)?;
        }
        Ok(total)
    }

    fn keep_costliest(&mut self, count: usize) {
        self.mistakes
            .sort_by(|left, right| right.loss.total_cmp(&left.loss));
        self.mistakes.truncate(count);
    }

    fn absorb(&mut self, later: Study, count: usize) {
        self.mistakes.extend(later.mistakes);
        self.keep_costliest(count);
        self.player = self.player.take().or(later.player);
        if self.other_names.len() < MAX_NAMES {
            self.other_names.extend(later.other_names);
        }
    }

    fn check_name(&self, name: &str, key: &str, session: &Session) -> Done {
        if self.player.is_some() {
            return Ok(());
        }
        let others = self.other_names.iter();
        let nearest = nearest_name(key, others.map(|(key, name)| (key.as_str(), name.as_str())));
        Err(CommandError::Usage(notes::unknown_player(
            name,
            nearest,
            session.language,
        )))
    }
}
