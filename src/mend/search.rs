//! Replays a script in every way that costs no more than a limit, and raises the limit until some way reaches the end.
//!
//! Each slip costs one, and so does each fault that is let stand. So a foul after which the game goes on is as good an
//! explanation as any mend, and that mend is then not proved. Ways that reach the same position go on as one.

use super::graph::{Choice, Graph, Node};
use super::outlook::{Outlooks, ScriptPlace};
use super::script::Script;
use crate::record::{Mend, SlipKind};
use crate::replay::Mending;
use crate::rules::{Checkers, GameState, Side};

/// The limit on the search for one game's slips. It counts steps and not time, so the answer is the same on any machine.
/// A step is one candidate move that is held against the board.
const STEPS_A_GAME: u64 = 4_000_000;

/// Work that takes the time or the memory of several steps.
#[derive(Clone, Copy)]
pub(super) enum Work {
    Candidate = 1,
    /// A position is kept, to be played on from.
    Position = 16,
    /// A move is held against all the rules.
    Verdict = 32,
    Mend = 48,
}

#[derive(Default)]
pub(super) struct Budget {
    spent: u64,
}

impl Budget {
    pub fn spend(&mut self, work: Work) {
        self.spent += work as u64;
    }

    pub fn is_spent(&self) -> bool {
        self.spent > STEPS_A_GAME
    }
}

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
    let evident_from =
        |start: &GameState| outlooks.get(ScriptPlace::Before(0), start.on_roll).evident;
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
pub(super) struct Reached {
    pub state: GameState,
    pub cost: u32,
    pub node: Node,
}

/// One way to a state. Its node is the one that it came from.
struct Arrival {
    reached: Reached,
    choice: Option<Box<Choice>>,
}

pub(super) struct Search<'a> {
    pub script: &'a Script,
    pub outlooks: &'a Outlooks,
    pub budget: &'a mut Budget,
    pub limit: u32,
    graph: Graph,
    /// By [`ScriptPlace::order`].
    arrivals: Vec<Vec<Arrival>>,
}

pub(super) fn played(mut state: GameState, after: Checkers) -> GameState {
    state.play(after);
    state
}

impl Search<'_> {
    fn run(&mut self, starts: &[GameState]) {
        let end = ScriptPlace::Before(self.script.turns.len());
        self.arrivals.resize_with(end.order() + 1, Vec::new);
        for &state in starts {
            let start = Reached {
                state,
                cost: 0,
                node: Graph::START,
            };
            self.go(start, ScriptPlace::Before(0), state, 0, None);
        }
        for turn in 0..self.script.turns.len() {
            for place in [ScriptPlace::Before(turn), ScriptPlace::At(turn)] {
                for from in self.settle(place) {
                    if self.budget.is_spent() {
                        return;
                    }
                    match place {
                        ScriptPlace::Before(turn) => self.before_turn(turn, from),
                        ScriptPlace::At(turn) => self.at_turn(turn, from),
                    }
                }
            }
        }
        self.finish(end);
    }

    /// Makes one node of all the cheapest ways to each state at a place.
    fn settle(&mut self, place: ScriptPlace) -> Vec<Reached> {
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
                self.graph.add_edge(reached.node, to.node, choice);
            }
        }
        settled
    }

    fn finish(&mut self, end: ScriptPlace) {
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
            self.graph.add_edge(from.node, to, choice);
        }
    }

    /// Whether a way that pays `cost` to be in this state at this place can stay within the limit.
    pub fn can_afford(&self, from: Reached, to: ScriptPlace, state: &GameState, cost: u32) -> bool {
        from.cost + cost + self.outlooks.fewest_slips(to, state) <= self.limit
    }

    /// Whether a way that pays `cost` to be at this place can stay within the limit on some board.
    pub fn has_hope(&self, from: Reached, to: ScriptPlace, on_roll: Side, cost: u32) -> bool {
        from.cost + cost + self.outlooks.get(to, on_roll).evident <= self.limit
    }

    pub fn go(
        &mut self,
        from: Reached,
        to: ScriptPlace,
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
    pub fn mend(&mut self, from: Reached, state: GameState, mend: Mend) {
        let next = mend.turn + mend.replaced;
        let (to, cost) = if mend.kind == SlipKind::Skip {
            let missing = self.script.turns[next].missing_before;
            (ScriptPlace::At(next), missing.max(mend.meant.len() as u32))
        } else {
            (ScriptPlace::Before(next), 1)
        };
        self.go(from, to, state, cost, Some(Choice::Mend(mend)));
    }
}
