//! A live game in the library and in `moves --batch`.

use std::collections::HashSet;

use nardy::{
    Dice, Game, GameError, Position, ResultKind, RuleBook, Side, check, judge_move, legal_plays,
};
use rand::RngExt;
use serde_json::{Value, json};

use crate::games::{Random, either_side, random};
use crate::run;

const BOOKS: [&str; 4] = [
    "classic",
    "sport",
    "classic,block-check=every-step,head=three-doubles",
    "sport,last-roll=on",
];

fn roll(random: &mut Random) -> Dice {
    Dice::new(random.random_range(1..=6), random.random_range(1..=6)).unwrap()
}

/// Every way to follow the offered steps to their end.
fn whole_moves(game: &Game, dice: Dice, made: Vec<(u8, u8)>) -> Vec<Vec<(u8, u8)>> {
    let offered = game.next_steps(dice, &made).unwrap();
    if offered.is_empty() {
        return vec![made];
    }
    offered
        .into_iter()
        .flat_map(|step| whole_moves(game, dice, [&made[..], &[step]].concat()))
        .collect()
}

#[test]
fn the_offered_steps_lead_to_every_legal_play_and_to_nothing_else() {
    let random = &mut random(51);
    for book in BOOKS.map(|book| book.parse().unwrap()) {
        let mut game = Game::from_position(Position::START, either_side(random), book);
        while let Some(side) = game.turn() {
            let dice = roll(random);
            let plays = legal_plays(&game.position(), side, dice, book);
            // A wide double has too many orders to try them all.
            if plays.len() < 40 {
                let mut reached = HashSet::new();
                for steps in whole_moves(&game, dice, Vec::new()) {
                    let mut after = game.clone();
                    after.play(dice, &steps).unwrap();
                    reached.insert(after.position());
                }
                assert_eq!(
                    reached,
                    plays.iter().map(|play| play.position()).collect(),
                    "{} {dice}",
                    game.position()
                );
            }
            let steps: Vec<_> = plays[random.random_range(0..plays.len())].steps().collect();
            game.play(dice, &steps).unwrap();
        }
    }
}

#[test]
fn a_refused_action_changes_nothing_and_the_transcript_checks_as_the_game_went() {
    let random = &mut random(52);
    for round in 0..200 {
        let book: RuleBook = BOOKS[round % BOOKS.len()].parse().unwrap();
        let mut game = match round % 3 {
            0 => Game::from_position("3 2 1 | 2x2 1".parse().unwrap(), either_side(random), book),
            _ => Game::new(either_side(random), book),
        };
        game.set_player(Side::Black, "a \"b\" \\");
        while let Some(mover) = game.turn() {
            let before = game.clone();
            let side = either_side(random);
            let dice = roll(random);
            let done = match random.random_range(0..400) {
                0 => game.resign(side, ResultKind::Mars),
                1..4 => game.drop(side),
                4..20 => game.double(side),
                20..100 => game.take(side),
                100..120 => game
                    .play(dice, &[(24, random.random_range(10..24))])
                    .map(|_| ()),
                _ => game
                    .play_text(
                        dice,
                        &legal_plays(&game.position(), mover, dice, book)[0].to_string(),
                    )
                    .map(|_| ()),
            };
            assert_eq!(done.is_err(), game == before);
        }
        assert!(
            matches!(game.play(roll(random), &[]), Err(GameError::Illegal(finding)) if finding.code() == "play-after-end")
        );
        let checked = check(game.transcript(), None);
        assert!(
            checked.len() == 1 && checked[0].is_valid(),
            "{}{checked:?}",
            game.transcript()
        );
        assert_eq!(checked[0].result(), game.outcome(), "{}", game.transcript());
        assert_eq!(checked[0].player(Side::Black), Some("a \"b\" \\"));
    }
}

fn ask(question: Value) -> Value {
    run("moves --batch", question.to_string()).json()
}

#[test]
fn a_batch_takes_steps_and_knows_the_end() {
    let last =
        ask(json!({"position": "1 | 6x15", "dice": [2, 1], "steps": [[1, 0]], "colour": "white"}));
    assert_eq!(last["position_after"], "- | 6x15");
    assert_eq!(
        last["result"],
        json!({"winner": "white", "kind": "mars", "points": 2, "end": "bear-off"})
    );
    assert_eq!(last["unknown_fields"], json!(["colour"]));
    let mut late =
        json!({"position": "- | 6x15", "side": "black", "dice": [6, 6], "move": "6/off(4)"});
    assert_eq!(ask(late.clone())["finding"]["code"], "play-after-end");
    late["rules"] = json!("classic,last-roll=on");
    assert_eq!(ask(late)["result"]["kind"], "oin");
    let verdict = judge_move(
        &"- | 6x15".parse().unwrap(),
        Side::Black,
        "66".parse().unwrap(),
        RuleBook::CLASSIC,
        "6/off(4)",
    );
    assert!(!verdict.unwrap().is_legal());
}

#[test]
fn a_batch_follows_a_move_that_is_partly_made() {
    let partial = |steps| {
        ask(json!({"position": "24x15 | 24x15", "dice": [6, 5], "steps": steps, "partial": true}))
    };
    assert_eq!(
        partial(json!([]))["next_steps"],
        json!([[24, 19], [24, 18]])
    );
    let half = partial(json!([[24, 18]]));
    assert_eq!(
        [&half["legal"], &half["next_steps"], &half["result"]],
        [&json!(true), &json!([[18, 13]]), &Value::Null]
    );
    assert_eq!(
        partial(json!([[24, 18], [18, 13]]))["next_steps"],
        json!([])
    );
    assert_eq!(partial(json!([[24, 20]]))["legal"], false);
}
