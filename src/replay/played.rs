//! A judged game's players, events and turns, as reports go through them.

use super::finding::{Finding, FindingKind};
use super::judged::{Act, Game};
use crate::record::{Action, Event, Key, Segment, Turn};
use crate::rules::{Dice, GameState, Position, Side, Step};

/// A judged turn with the board around it.
#[derive(Clone, Debug)]
pub(crate) struct PlayedTurn<'a> {
    pub number: u32,
    pub side: Side,
    pub dice: Dice,
    pub steps: Vec<Step>,
    pub before: Position,
    /// `None` if the written position cannot exist.
    pub after: Option<Position>,
    /// The finding about its move, if any.
    pub finding: Option<&'a Finding>,
}

impl<'a> Game<'a> {
    pub fn player(&self, side: Side) -> Option<&'a str> {
        self.record.tags.player(side)
    }

    pub fn tag(&self, key: Key) -> Option<&'a str> {
        self.record.tags.get(key)
    }

    /// Every event with its side, also those after judging stopped.
    pub fn events(&self) -> impl Iterator<Item = (&'a Event, Act)> + use<'a> {
        self.record
            .events
            .iter()
            .zip(self.judged.acts.iter().copied())
    }

    /// The judged turns, without their boards.
    #[inline]
    pub fn rolls(&self) -> impl Iterator<Item = (&'a Turn, Act)> + use<'a> {
        let turns = self
            .events()
            .filter_map(|(event, act)| match &event.action {
                Action::Turn(turn) => Some((turn, act)),
                _ => None,
            });
        turns.take(self.judged.turns as usize)
    }

    /// A turn's segments in the mover's own numbering. A number that is no point stays as written.
    #[inline]
    pub fn segments(&self, turn: &Turn, side: Side) -> impl Iterator<Item = [u8; 2]> + use<'a> {
        let numbering = self.judged.numbering[side];
        let own = move |segment: &Segment| match numbering.step(*segment) {
            Some(step) => step.numbers(),
            None => segment.numbers(),
        };
        self.record.segments_of(turn).iter().map(own)
    }

    /// The judged turns, each with the state that it was played from. A replay can be resumed from any of them.
    pub fn states(&self) -> impl Iterator<Item = (GameState, &'a Turn)> + use<'a> {
        let game = *self;
        let mut state = GameState::new(self.judged.start, Side::White, self.judged.book);
        let turns = self.events().filter_map(move |(event, act)| {
            match &event.action {
                Action::Double(_) => state.double(act.side),
                Action::Take => state.take(),
                Action::Beaver(_) => state.beaver(),
                Action::Turn(turn) => {
                    state.withdraw_double();
                    state.on_roll = act.side;
                    let before = state;
                    if let Some(after) = position_after(&state, &game.steps(turn, act.side)) {
                        state.play(after.of(act.side));
                    }
                    return Some((before, turn));
                }
                _ => {}
            }
            None
        });
        turns.take(self.judged.turns as usize)
    }

    pub fn turns(&self) -> impl Iterator<Item = PlayedTurn<'a>> + use<'a> {
        let game = *self;
        let is_about_move = |finding: &&Finding| matches!(finding.kind, FindingKind::Move { .. });
        let as_written = self.judged.findings_as_written();
        let mut findings = as_written.iter().filter(is_about_move).peekable();
        self.states().zip(1..).map(move |((state, turn), number)| {
            let steps = game.steps(turn, state.on_roll);
            PlayedTurn {
                number,
                side: state.on_roll,
                dice: turn.dice,
                before: state.position,
                after: position_after(&state, &steps),
                steps,
                finding: findings.next_if(|finding| finding.turn == Some(number)),
            }
        })
    }
}

/// The position after a written move of the side on roll, legal or not, if it can exist.
fn position_after(state: &GameState, steps: &[Step]) -> Option<Position> {
    let side = state.on_roll;
    let mine = state.position.of(side).after_segments(steps).ok()?;
    let shares_a_point = mine.occupied() & state.position.of(side.opponent()).held() != 0;
    if shares_a_point {
        None
    } else {
        Some(state.position.with(side, mine))
    }
}
