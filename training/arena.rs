//! Games between two players, and a rule-of-thumb player to measure the network against.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::rules::{Checkers, Dice, Play, Point, ResultKind, RuleBook, Situation};

pub fn roll(rng: &mut ChaCha8Rng) -> Dice {
    Dice::new(rng.random_range(1..=6), rng.random_range(1..=6)).expect("both faces are 1 to 6")
}

/// The first player's points in each game. Each run of dice is played twice, with the players changing places.
pub fn contest(
    seed: u64,
    games: u64,
    mut first: impl FnMut(&Situation) -> Play,
    mut second: impl FnMut(&Situation) -> Play,
) -> Vec<i32> {
    let mut play = |game: u64| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(game / 2);
        let (mut mine, mut theirs, mut first_moves) =
            (Checkers::START, Checkers::START, game.is_multiple_of(2));
        loop {
            let turn = Situation {
                mine,
                theirs,
                dice: roll(&mut rng),
                book: RuleBook::CLASSIC,
            };
            let after = if first_moves {
                first(&turn)
            } else {
                second(&turn)
            }
            .after;
            if after.finished() {
                return ResultKind::against(theirs).points() as i32
                    * if first_moves { 1 } else { -1 };
            }
            (mine, theirs, first_moves) = (theirs, after, !first_moves);
        }
    };
    (0..games).map(&mut play).collect()
}

/// Holds points ahead of the opponent, prefers them side by side and within its reach, and hurries home.
pub fn rule_of_thumb(turn: &Situation) -> Play {
    let theirs = turn.theirs.occupied();
    let within_reach = (1..=6).fold(0, |reach, die| reach | theirs >> die);
    let tenths = |mine: Checkers| {
        let wall = mine.held() & (turn.theirs.rearmost().bit() - 1);
        let hindrance = wall.count_ones()
            + (wall & wall << 1).count_ones()
            + (wall & within_reach).count_ones();
        let outside = mine
            .stacks()
            .filter(|(point, _)| point.bit() & Point::HOME == 0);
        let way_home: i32 = outside
            .map(|(point, count)| i32::from(count) * (9 * i32::from(point.number()) - 49))
            .sum();
        10 * hindrance as i32 - way_home - 4 * i32::from(mine.on(Point::HEAD))
            + 35 * i32::from(mine.off())
    };
    turn.plays()
        .into_iter()
        .max_by_key(|play| tenths(play.after))
        .expect("a roll has a play")
}
