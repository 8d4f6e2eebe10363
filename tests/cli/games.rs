//! Seeded random games, for tests that write them down in their own ways.

use nardy::{Dice, Position, RuleBook, Side, judge_move, legal_plays};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

pub type Random = ChaCha8Rng;

/// A point in the mover's own numbering, with 0 for off.
pub type Step = [u8; 2];

/// Stands for a `?`.
pub const BLOT: u8 = 99;

#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    /// As it is written, so a skipped turn may leave a gap.
    pub number: usize,
    pub side: Side,
    pub dice: [u8; 2],
    pub steps: Vec<Step>,
}

#[derive(Clone)]
pub struct Game {
    pub id: String,
    pub white: String,
    pub black: String,
    pub turns: Vec<Turn>,
    pub winner: Side,
}

pub fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

pub fn side_name(side: Side) -> &'static str {
    if side == Side::White {
        "white"
    } else {
        "black"
    }
}

impl Game {
    pub fn player(&self, side: Side) -> &str {
        if side == Side::White {
            &self.white
        } else {
            &self.black
        }
    }
}

/// The position after a turn that is illegal, if that position can exist.
fn after_foul(position: &Position, turn: &Turn) -> Option<Position> {
    let dice = Dice::new(turn.dice[0], turn.dice[1])?;
    let written: Vec<String> = turn
        .steps
        .iter()
        .map(|[from, to]| format!("{from}/{to}"))
        .collect();
    let verdict = judge_move(
        position,
        turn.side,
        dice,
        RuleBook::CLASSIC,
        &written.join(" "),
    )
    .ok()?;
    if verdict.is_legal() {
        None
    } else {
        verdict.position()
    }
}

/// Leaves a die unplayed, or moves a checker one pip too far.
fn spoil(turn: &Turn, random: &mut Random) -> Option<Turn> {
    let mut foul = turn.clone();
    let [from, to] = foul.steps.pop()?;
    if random.random_bool(0.5) {
        foul.steps.push([from, to.checked_sub(1)?]);
    }
    if foul.steps.is_empty() {
        None
    } else {
        Some(foul)
    }
}

/// A game played to its last checker. At `foul_from` or soon after, an illegal move is made, and stands.
pub fn play(
    index: usize,
    starter: Side,
    mut foul_from: Option<usize>,
    random: &mut Random,
) -> Game {
    let mut position = Position::START;
    let mut side = starter;
    let mut turns = Vec::new();
    while position.borne_off(side.opponent()) < 15 {
        let dice = [random.random_range(1..=6), random.random_range(1..=6)];
        let plays = legal_plays(
            &position,
            side,
            Dice::new(dice[0], dice[1]).unwrap(),
            RuleBook::CLASSIC,
        );
        let play = &plays[random.random_range(0..plays.len())];
        let mut turn = Turn {
            number: turns.len() + 1,
            side,
            dice,
            steps: play.steps().map(Step::from).collect(),
        };
        let mut after = play.position();
        if foul_from.is_some_and(|from| turns.len() >= from)
            && let Some(foul) = spoil(&turn, random)
            && let Some(as_played) = after_foul(&position, &foul)
        {
            turn = foul;
            after = as_played;
            foul_from = None;
        }
        turns.push(turn);
        position = after;
        side = side.opponent();
    }
    assert_eq!(foul_from, None, "the game ended before its foul");
    // The two change colours from game to game.
    let mut players = ["north", "south"];
    players.rotate_left(index % 2);
    Game {
        id: format!("g{index}"),
        white: players[0].into(),
        black: players[1].into(),
        turns,
        winner: side.opponent(),
    }
}

pub fn either_side(random: &mut Random) -> Side {
    if random.random_bool(0.5) {
        Side::White
    } else {
        Side::Black
    }
}
