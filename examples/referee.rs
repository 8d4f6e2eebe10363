//! Referees one game as a server would: it rolls, offers the steps that may be made, and prints the transcript.
//!
//! Run it with `cargo run --example referee`.

use std::hash::{BuildHasher, RandomState};

use nardy::{Dice, Game, GameError, RuleBook, Side};

/// A number below `limit`. A real server needs dice that it can vouch for.
fn random(limit: usize) -> usize {
    RandomState::new().hash_one(()) as usize % limit
}

fn roll() -> Dice {
    let face = || 1 + random(6) as u8;
    Dice::new(face(), face()).expect("both faces are 1 to 6")
}

fn main() -> Result<(), GameError> {
    let mut game = Game::new(Side::White, RuleBook::CLASSIC);
    game.set_player(Side::White, "north");
    game.set_player(Side::Black, "south");
    while game.turn().is_some() {
        let dice = roll();
        let mut made = Vec::new();
        loop {
            let offered = game.next_steps(dice, &made)?;
            if offered.is_empty() {
                break;
            }
            // Here a player would drag a checker.
            made.push(offered[random(offered.len())]);
        }
        game.play(dice, &made)?;
    }
    print!("{}", game.transcript());
    Ok(())
}
