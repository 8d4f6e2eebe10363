//! Replays a script in every way that costs no more than a limit, and raises the limit until some way reaches the end.
//!
//! Each slip costs one, and so does each fault that is let stand. So a foul after which the game goes on is as good an
//! explanation as any mend, and that mend is then not proved. Ways that reach the same position go on as one.

use super::budget::{Budget, Work};
use super::graph::{Choice, Edge, Graph, Node};
use super::missing::{Candidate, possible_turns};
use super::outlook::{Outlooks, Place};
use super::script::Script;
use super::variants::Move;
use crate::record::{MeantTurn, Mend, SlipKind};
use crate::replay::{Code, Mending, Severity};
use crate::rules::{Checkers, Dice, GameState, Side};

/// In a shorter game, turns that nothing shows to be missing would explain nearly anything.
const MIN_TURNS_TO_INVENT: usize = 20;

/// The cheapest ways through a script, if they need no more than `hidden` slips that do not show on any board.
pub(super) fn cheapest_ways(script: &Script, hidden: u32) -> Result<Graph, Mending> {
    let outlooks = Outlooks::of(script);
    let mut starts = vec![script.start];
    if !script.is_starter_fixed {
        starts.push(GameState {
            on_roll: script.start.on_roll.opponent(),
            ..script.start
        });
    }
    let evident_from = |start: &GameState| outlooks.get(Place::Before(0), start.on_roll).evident;
    let evident = starts.iter().map(evident_from).min().unwrap_or(0);
    let mut budget = Budget::default();
    for limit in evident.max(1)..=evident + hidden {
        let mut search = Search {
            script,
            outlooks: &outlooks,
            budget: &mut budget,
            limit,
            graph: Graph::default(),
            arrivals: Vec::new(),
        };
        search.run(&starts);
        if search.budget.is_spent() {
            return Err(Mending::OutOfSteps);
        }
        if search.graph.is_finished() {
            return Ok(search.graph);
        }
    }
    Err(Mending::NoMend)
}

/// A state that the search has reached, by ways of this cost.
#[derive(Clone, Copy)]
struct Reached {
    state: GameState,
    cost: u32,
    node: Node,
}

/// One way to a state. Its node is the one that it came from.
struct Arrival {
    reached: Reached,
    choice: Option<Box<Choice>>,
}

struct Search<'a> {
    script: &'a Script,
    outlooks: &'a Outlooks,
    budget: &'a mut Budget,
    limit: u32,
    graph: Graph,
    /// By [`Place::order`].
    arrivals: Vec<Vec<Arrival>>,
}

fn played(mut state: GameState, after: Checkers) -> GameState {
    state.play(after);
    state
}

fn meant(side: Side, written: &Move) -> MeantTurn {
    MeantTurn {
        side,
        dice: written.dice,
        steps: written.steps.clone(),
        other_rolls: Vec::new(),
    }
}

/// What the rules make of a written move.
enum Played {
    Legal(Checkers),
    Foul(Checkers),
    /// It leaves checkers of both sides on one point.
    SharesPoint(Checkers),
    Impossible,
}

impl Search<'_> {
    fn run(&mut self, starts: &[GameState]) {
        let end = Place::Before(self.script.turns.len());
        self.arrivals.resize_with(end.order() + 1, Vec::new);
        for &state in starts {
            self.go(
                Reached {
                    state,
                    cost: 0,
                    node: Graph::START,
                },
                Place::Before(0),
                state,
                0,
                None,
            );
        }
        for turn in 0..self.script.turns.len() {
            for place in [Place::Before(turn), Place::At(turn)] {
                for from in self.settle(place) {
                    if self.budget.is_spent() {
                        return;
                    }
                    match place {
                        Place::Before(turn) => self.before_turn(turn, from),
                        Place::At(turn) => self.at_turn(turn, from),
                    }
                }
            }
        }
        self.finish(end);
    }

    /// Makes one node of all the cheapest ways to each state at a place.
    fn settle(&mut self, place: Place) -> Vec<Reached> {
        let mut arrivals = std::mem::take(&mut self.arrivals[place.order()]);
        let key = |state: &GameState| (state.position.0.0, state.on_roll == Side::Black);
        arrivals.sort_by_key(|arrival| (key(&arrival.reached.state), arrival.reached.cost));
        let mut settled: Vec<Reached> = Vec::new();
        for Arrival { reached, choice } in arrivals {
            let to = match settled.last() {
                Some(&last) if key(&last.state) == key(&reached.state) => last,
                _ => {
                    let new = Reached {
                        node: self.graph.new_node(),
                        ..reached
                    };
                    settled.push(new);
                    new
                }
            };
            if reached.cost == to.cost {
                self.graph.add(Edge {
                    from: reached.node,
                    to: to.node,
                    choice,
                });
            }
        }
        settled
    }

    fn finish(&mut self, end: Place) {
        let ends = self.settle(end);
        let script = self.script;
        let final_cost =
            |end: &Reached| end.cost + u32::from(!script.agrees_with_result(&end.state));
        let Some(least) = ends
            .iter()
            .map(final_cost)
            .min()
            .filter(|&least| least <= self.limit)
        else {
            return;
        };
        let to = self.graph.new_last_node();
        for from in ends.iter().filter(|&from| final_cost(from) == least) {
            let choice = if from.cost == least {
                None
            } else {
                Some(Box::new(Choice::WrongResult))
            };
            self.graph.add(Edge {
                from: from.node,
                to,
                choice,
            });
        }
    }

    /// Whether a way that pays `cost` to be in this state at this place can stay within the limit.
    fn can_afford(&self, from: Reached, to: Place, state: &GameState, cost: u32) -> bool {
        from.cost + cost + self.outlooks.fewest_slips(to, state) <= self.limit
    }

    /// How many hidden slips a way may yet have, if it pays `cost` to be at this place. `None` if it cannot pay.
    fn slack(&self, from: Reached, to: Place, on_roll: Side, cost: u32) -> Option<u32> {
        self.limit
            .checked_sub(from.cost + cost + self.outlooks.get(to, on_roll).evident)
    }

    fn go(
        &mut self,
        from: Reached,
        to: Place,
        state: GameState,
        cost: u32,
        choice: Option<Choice>,
    ) {
        self.budget.spend(Work::Candidate);
        if self.can_afford(from, to, &state, cost) {
            self.budget.spend(if choice.is_some() {
                Work::Mend
            } else {
                Work::Position
            });
            let reached = Reached {
                state,
                cost: from.cost + cost,
                node: from.node,
            };
            self.arrivals[to.order()].push(Arrival {
                reached,
                choice: choice.map(Box::new),
            });
        }
    }

    /// Goes on with a mend that puts `meant` in the place of so many turns from `turn` on.
    fn mend(&mut self, from: Reached, state: GameState, mend: Mend) {
        let next = mend.turn + mend.replaced;
        if mend.kind == SlipKind::Skip {
            let missing = self.script.turns[next].missing_before;
            let cost = missing.max(mend.meant.len() as u32);
            self.go(from, Place::At(next), state, cost, Some(Choice::Mend(mend)));
        } else {
            self.go(
                from,
                Place::Before(next),
                state,
                1,
                Some(Choice::Mend(mend)),
            );
        }
    }

    fn judge(&mut self, state: &GameState, written: &Move) -> Played {
        let situation = state.situation(written.dice);
        if let Some(after) = situation.play_as_written(&written.steps) {
            return Played::Legal(after);
        }
        self.budget.spend(Work::Verdict);
        let verdict = situation.judge(&written.steps);
        let is_error = |illegal| Code::of(illegal).severity(state.book) == Severity::Error;
        match verdict.after {
            Some(after) if verdict.illegal.is_some_and(is_error) => Played::Foul(after),
            Some(after) => Played::Legal(after),
            None => written
                .applied_to(situation.mine)
                .map_or(Played::Impossible, Played::SharesPoint),
        }
    }

    /// The state after a written move, if it is legal.
    fn after_legal(&mut self, state: GameState, written: &Move) -> Option<GameState> {
        match self.judge(&state, written) {
            Played::Legal(after) if state.outcome().is_none() => Some(played(state, after)),
            _ => None,
        }
    }

    /// No turn is missing here, or one is, or one of each side's.
    fn before_turn(&mut self, index: usize, from: Reached) {
        let turn = &self.script.turns[index];
        let missing = turn.missing_before;
        let state = from.state;
        let gap = if missing > 0 {
            Some(Choice::Gap(index))
        } else {
            None
        };
        self.go(from, Place::At(index), state, missing, gap);
        if state.outcome().is_some() {
            return;
        }
        let mover = state.on_roll;
        let may_invent = self.script.turns.len() >= MIN_TURNS_TO_INVENT;
        let is_skip_shown = missing > 0 || turn.side == Some(mover.opponent());
        let is_skip_possible = is_skip_shown || (may_invent && turn.side.is_none());
        if is_skip_possible
            && self
                .slack(from, Place::At(index), mover.opponent(), missing.max(1))
                .is_some()
        {
            // The side may have passed, or its opponent may really have moved twice.
            if is_skip_shown || state.position.can_force_pass(mover, state.book) {
                let skipped = GameState {
                    on_roll: mover.opponent(),
                    ..state
                };
                self.go(
                    from,
                    Place::At(index),
                    skipped,
                    missing.max(1),
                    Some(Choice::Stood(index)),
                );
            }
            self.insert_turn(index, from);
        }
        let is_last_slip =
            from.cost + 2 == self.limit && self.outlooks.fewest_slips(Place::At(index), &state) > 0;
        if (missing == 2 || (may_invent && is_last_slip))
            && self.slack(from, Place::At(index), mover, 2).is_some()
        {
            self.insert_both_turns(index, from);
        }
    }

    fn insert_turn(&mut self, index: usize, from: Reached) {
        let state = from.state;
        let spent = from.cost + self.script.turns[index].missing_before.max(1);
        let is_wanted = |after| {
            after != state.position.of(state.on_roll)
                && spent
                    + self
                        .outlooks
                        .fewest_slips(Place::At(index), &played(state, after))
                    <= self.limit
        };
        for Candidate { turn, after } in
            possible_turns(&state, &Dice::ROLLS, self.budget, is_wanted)
        {
            self.mend(
                from,
                played(state, after),
                Mend {
                    kind: SlipKind::Skip,
                    turn: index,
                    replaced: 0,
                    meant: vec![turn],
                },
            );
        }
    }

    /// There are too many pairs of turns to try them all, so each must leave the checkers that later moves need.
    fn insert_both_turns(&mut self, index: usize, from: Reached) {
        let mover = from.state.on_roll;
        let outlook = self.outlooks.get(Place::At(index), mover);
        let first_is_wanted = |after: Checkers| outlook.allows(mover, after) && !after.finished();
        let second_is_wanted = |after| outlook.allows(mover.opponent(), after);
        for first in possible_turns(&from.state, &Dice::ROLLS, self.budget, first_is_wanted) {
            if self.budget.is_spent() {
                return;
            }
            let between = played(from.state, first.after);
            for second in possible_turns(&between, &Dice::ROLLS, self.budget, second_is_wanted) {
                if first.turn.steps.is_empty() && second.turn.steps.is_empty() {
                    continue;
                }
                let meant = vec![first.turn.clone(), second.turn];
                self.mend(
                    from,
                    played(between, second.after),
                    Mend {
                        kind: SlipKind::Skip,
                        turn: index,
                        replaced: 0,
                        meant,
                    },
                );
            }
        }
    }

    fn at_turn(&mut self, index: usize, from: Reached) {
        let turn = &self.script.turns[index];
        let state = from.state;
        let mover = state.on_roll;
        let next = Place::Before(index + 1);
        if turn.may_be_by(mover) && state.outcome().is_none() {
            let mut legal = None;
            match turn
                .as_written(mover)
                .map(|written| self.judge(&state, written))
            {
                Some(Played::Legal(after)) => {
                    legal = Some(after);
                    self.go(from, next, played(state, after), 0, None);
                }
                Some(Played::Foul(after)) => self.go(
                    from,
                    next,
                    played(state, after),
                    1,
                    Some(Choice::Stood(index)),
                ),
                // No board can look so. But if the game goes on from it all the same, several mends are no better a story.
                Some(Played::SharesPoint(after)) => self.go(
                    from,
                    next,
                    played(state, after),
                    2,
                    Some(Choice::Stood(index)),
                ),
                Some(Played::Impossible) | None => {}
            }
            if self.slack(from, next, mover.opponent(), 1).is_some() {
                self.change_move(index, from, legal);
            }
        } else if turn.may_be_by(mover) && index + 1 == self.script.turns.len() {
            // By a house rule the loser may have had one more turn.
            self.go(from, next, state, 1, Some(Choice::Stood(index)));
        }
        if from.cost < self.limit {
            self.change_order(index, from);
        }
    }

    /// `legal` has the checkers after the written move, if that is legal.
    fn change_move(&mut self, index: usize, from: Reached, legal: Option<Checkers>) {
        let state = from.state;
        let mover = state.on_roll;
        let turn = &self.script.turns[index];
        let mut found: Vec<(SlipKind, Candidate)> = Vec::new();
        for variant in turn.variants(mover) {
            self.budget.spend(Work::Candidate);
            let Some(after) = variant.meant.applied_to(state.position.of(mover)) else {
                continue;
            };
            if Some(after) == legal
                || !self.can_afford(from, Place::Before(index + 1), &played(state, after), 1)
                || self.after_legal(state, &variant.meant).is_none()
            {
                continue;
            }
            // Edits that leave the same board are one mend.
            match found.iter_mut().find(|(_, known)| known.after == after) {
                Some((_, known)) => known.turn.allow_roll(variant.meant.dice),
                None => found.push((
                    variant.kind,
                    Candidate {
                        turn: meant(mover, &variant.meant),
                        after,
                    },
                )),
            }
        }
        if let Some(written) = turn.as_written(mover)
            && written.steps.is_empty()
            && legal.is_none()
        {
            let is_new = |after| found.iter().all(|(_, known)| known.after != after);
            let whole_moves = possible_turns(&state, &[written.dice], self.budget, is_new);
            found.extend(
                whole_moves
                    .into_iter()
                    .map(|candidate| (SlipKind::Part, candidate)),
            );
        }
        for (kind, Candidate { turn, after }) in found {
            self.mend(
                from,
                played(state, after),
                Mend {
                    kind,
                    turn: index,
                    replaced: 1,
                    meant: vec![turn],
                },
            );
        }
    }

    fn change_order(&mut self, index: usize, from: Reached) {
        let turns = &self.script.turns;
        let state = from.state;
        let mover = state.on_roll;
        let mend = |kind, replaced, meant| Mend {
            kind,
            turn: index,
            replaced,
            meant,
        };
        for count in [1, 2] {
            if self.script.repeats(index, count) {
                self.mend(from, state, mend(SlipKind::Twice, count, Vec::new()));
            }
        }
        let turn = &turns[index];
        if !turn.may_be_by(mover)
            && let Some(written) = turn.as_written(mover)
            && let Some(after) = self.after_legal(state, written)
        {
            self.mend(
                from,
                after,
                mend(SlipKind::Side, 1, vec![meant(mover, written)]),
            );
        }
        if let Some([first, second]) = self.script.swapped(index, mover)
            && let Some(between) = self.after_legal(state, first)
            && let Some(after) = self.after_legal(between, second)
        {
            self.mend(
                from,
                after,
                mend(
                    SlipKind::Swap,
                    2,
                    vec![meant(mover, first), meant(mover.opponent(), second)],
                ),
            );
        }
    }
}
