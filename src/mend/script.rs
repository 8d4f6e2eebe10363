//! A game's turns as numbers, with all else in its record that a mend must agree with.

use std::cell::OnceCell;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::variants::{DoubtfulMove, Move, TurnVariant};
use crate::record::{Action, Claim, Mend, Numbering, Record, WrittenTurn};
use crate::replay::Judged;
use crate::rules::{BySide, Dice, GameState, Phase, ResultKind, Side, Step};

/// A record with more gaps than this numbers something other than its turns.
const MAX_GAPS: usize = 5;
/// One turn of each side. A wider gap is taken for a mistyped number.
const MAX_MISSING_TURNS: u32 = 2;

#[derive(Hash)]
pub(super) struct Script {
    pub start: GameState,
    /// Whether the opening throw or a tag says who begins, or nothing in the turns could.
    pub is_starter_fixed: bool,
    pub turns: Vec<ScriptTurn>,
    pub names_every_side: bool,
    pub numbering: BySide<Numbering>,
    claim: Claim,
    /// The record says that someone gave up, or is in a form that need not say so.
    may_end_early: bool,
}

#[derive(Hash)]
pub(super) struct ScriptTurn {
    pub side: Option<Side>,
    /// How many turns the numbers show to be missing before it.
    pub missing_before: u32,
    /// On one board the same numbers are other points to the other side, so there is a reading for each.
    readings: BySide<TurnReadings>,
}

struct TurnReadings {
    written: DoubtfulMove,
    whole: Option<Move>,
    variants: OnceCell<Vec<TurnVariant>>,
}

/// Its other fields are worked out from what is written.
impl Hash for TurnReadings {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.written.hash(hasher);
    }
}

impl TurnReadings {
    fn of(turn: &WrittenTurn, numbering: Numbering) -> TurnReadings {
        let written = DoubtfulMove::of(turn, numbering);
        TurnReadings {
            whole: written.whole(),
            written,
            variants: OnceCell::new(),
        }
    }
}

impl ScriptTurn {
    pub fn may_be_by(&self, side: Side) -> bool {
        self.side != Some(side.opponent())
    }

    /// Its move as this side's, unless a number is missing or impossible.
    pub fn as_written(&self, side: Side) -> Option<&Move> {
        self.readings[side].whole.as_ref()
    }

    pub fn variants(&self, side: Side) -> &[TurnVariant] {
        let reading = &self.readings[side];
        reading.variants.get_or_init(|| reading.written.variants())
    }

    fn is_copy_of(&self, other: &ScriptTurn) -> bool {
        let is_alike = |side: Side| self.readings[side].written == other.readings[side].written;
        self.side == other.side && Side::BOTH.into_iter().all(is_alike)
    }
}

impl Script {
    pub fn of(record: &Record, judged: &Judged) -> Script {
        let written = record.written_turns();
        let numbering = BySide::from_fn(|side| numbering_of(side, &written, record, judged));
        let mut turns = Vec::with_capacity(written.len());
        for turn in &written {
            let readings = BySide::from_fn(|side| TurnReadings::of(turn, numbering[side]));
            turns.push(ScriptTurn {
                side: turn.side,
                missing_before: missing_before(turn, record, written.len()),
                readings,
            });
        }
        let first_side = turns.first().and_then(|turn| turn.side);
        let stated_starter = stated_starter(record);
        let starter = stated_starter.or(first_side).unwrap_or(Side::White);
        let claim = claim(record, judged);
        let ends_early = |action: Action| matches!(action, Action::Concede(..) | Action::Drop);
        Script {
            start: GameState::new(judged.start, starter, judged.book),
            is_starter_fixed: stated_starter.is_some() || first_side.is_none(),
            names_every_side: turns.iter().all(|turn| turn.side.is_some()),
            turns,
            numbering,
            claim,
            may_end_early: record.mat
                || claim.end.is_some()
                || record.events.iter().any(|event| ends_early(event.action)),
        }
    }

    /// Whether so many turns from `first` on are copies of as many just before them.
    pub fn repeats(&self, first: usize, count: usize) -> bool {
        first >= count
            && first + count <= self.turns.len()
            && (count == 1 || self.turns[first + 1].missing_before == 0)
            && (first..first + count)
                .all(|index| self.turns[index].is_copy_of(&self.turns[index - count]))
    }

    /// This turn and the next in the other order, if `mover` can then have played the first.
    pub fn swapped(&self, index: usize, mover: Side) -> Option<[&Move; 2]> {
        let first = self.turns.get(index + 1)?;
        let second = &self.turns[index];
        let other = mover.opponent();
        let sides_moved_too = first.may_be_by(mover) && second.may_be_by(other);
        // The sides may have been printed on the sheet, or be its columns.
        let sides_stayed = second.may_be_by(mover) && first.may_be_by(other);
        if first.missing_before > 0 || !(sides_moved_too || sides_stayed) {
            return None;
        }
        Some([
            first.as_written(mover)?,
            second.as_written(mover.opponent())?,
        ])
    }

    /// A hash of the turns that the game has with these mends. How they are written, and where, is no part of it.
    pub fn mended(&self, mut mends: Vec<&Mend>) -> u64 {
        mends.sort_by_key(|mend| (mend.turn, mend.replaced));
        let mut mends = mends.into_iter().peekable();
        let mut hasher = DefaultHasher::new();
        let mut on_roll = self.start.on_roll;
        let mut index = 0;
        while let Some(turn) = self.turns.get(index) {
            if let Some(mend) = mends.next_if(|mend| mend.turn <= index) {
                for meant in &mend.meant {
                    hash_turn(meant.side, meant.dice, &meant.steps, &mut hasher);
                    on_roll = meant.side.opponent();
                }
                index += mend.replaced;
                continue;
            }
            let side = turn.side.unwrap_or(on_roll);
            match turn.as_written(side) {
                Some(written) => hash_turn(side, written.dice, &written.steps, &mut hasher),
                None => index.hash(&mut hasher),
            }
            on_roll = side.opponent();
            index += 1;
        }
        hasher.finish()
    }

    /// Whether the record's result fits a game that stands so after its last turn.
    pub fn agrees_with_result(&self, state: &GameState) -> bool {
        let Some(winner) = self.claim.winner else {
            return true;
        };
        match state.phase {
            Phase::Over(outcome) => {
                outcome.winner == Some(winner)
                    && self.claim.kind.is_none_or(|kind| kind == outcome.kind)
            }
            Phase::LastRoll => true,
            Phase::Playing | Phase::Doubled(_) => self.may_end_early,
        }
    }
}

/// The order of the dice and of the steps does not matter.
fn hash_turn(side: Side, dice: Dice, steps: &[Step], hasher: &mut DefaultHasher) {
    let mut steps = steps.to_vec();
    steps.sort_by_key(|step| (step.from, step.to));
    (side, dice.index(), steps).hash(hasher);
}

/// The side that the opening throw or a tag says begins.
fn stated_starter(record: &Record) -> Option<Side> {
    let mut starter = record.setup.starter;
    for event in &record.events {
        if let Action::Opening(dice) = event.action
            && !dice.is_double()
            && record.setup.position.is_none()
        {
            starter = Some(dice.starter());
        }
    }
    starter
}

/// The stated result. With no cube and no match, its points say whether it is a mars.
fn claim(record: &Record, judged: &Judged) -> Claim {
    let mut claim = Claim::default();
    let mut is_plain = judged.match_score.is_none() && !record.setup.jacoby;
    for event in &record.events {
        match event.action {
            Action::Result(more) | Action::LoggedResult(more) => claim = claim.or(more),
            Action::Double(_) => is_plain = false,
            _ => {}
        }
    }
    if is_plain && claim.kind.is_none() {
        claim.kind = [ResultKind::Oin, ResultKind::Mars]
            .into_iter()
            .find(|kind| claim.points == Some(kind.points()));
    }
    claim
}

fn missing_before(turn: &WrittenTurn, record: &Record, turn_count: usize) -> u32 {
    let Some(gap) = record
        .gaps
        .iter()
        .take(MAX_GAPS)
        .find(|gap| gap.event == turn.event)
    else {
        return 0;
    };
    // Cube actions may have had the numbers.
    let follows_cube = record.events[..turn.event].last().is_some_and(|event| {
        matches!(
            event.action,
            Action::Double(_) | Action::Take | Action::Beaver(_)
        )
    });
    let turns_a_number = if 2 * turn_count > 3 * record.last_number as usize {
        2
    } else {
        1
    };
    // A turn that has lost only its number is not missing.
    let unnumbered = if gap.first == 1 {
        0
    } else {
        (gap.events_since as u32).saturating_sub(turns_a_number)
    };
    let missing = gap
        .count
        .saturating_mul(turns_a_number)
        .saturating_sub(unnumbered);
    if follows_cube || record.gaps.len() > MAX_GAPS || missing > MAX_MISSING_TURNS {
        0
    } else {
        missing
    }
}

/// The replay tells a numbering by a side's first move. If it stopped that early, all the side's moves are asked.
fn numbering_of(side: Side, turns: &[WrittenTurn], record: &Record, judged: &Judged) -> Numbering {
    let detected = judged.numbering[side];
    let is_stated = record.setup.numbering.is_some() || record.setup.position.is_some();
    if is_stated || judged.turns as usize > Side::BOTH.len() {
        return detected;
    }
    let fitting = |numbering: Numbering| {
        let is_own =
            |turn: &&WrittenTurn| turn.side.unwrap_or(judged.acts[turn.event].side) == side;
        let is_fitting = |turn: &&WrittenTurn| {
            let dice = Dice::new(turn.faces[0], turn.faces[1]);
            dice.zip(numbering.steps(turn.segments))
                .is_some_and(|(dice, steps)| dice.can_make(&steps))
        };
        turns.iter().filter(is_own).filter(is_fitting).count()
    };
    let mut best = (detected, fitting(detected));
    for numbering in Numbering::FROM_ONE
        .into_iter()
        .filter(|&other| other != detected)
    {
        let count = fitting(numbering);
        if count > best.1 {
            best = (numbering, count);
        }
    }
    best.0
}
