//! Random slips are mended into the game that was played, and random fouls are left alone, in every typed layout.

use nardy::Side;
use rand::RngExt;
use serde_json::Value;

use crate::games::{BLOT, Game, Random, either_side, play, random};
use crate::layouts::{LOGGED, Layout, TYPED};
use crate::{run, run_for_bytes};

const GAMES_A_LAYOUT: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Slip {
    Point,
    Shift,
    Backwards,
    Part,
    Blot,
    BlottedDie,
    Skip,
    SkipBoth,
    Twice,
    Swap,
    Side,
}

const SLIPS: [Slip; 11] = [
    Slip::Point,
    Slip::Shift,
    Slip::Backwards,
    Slip::Part,
    Slip::Blot,
    Slip::BlottedDie,
    Slip::Skip,
    Slip::SkipBoth,
    Slip::Twice,
    Slip::Swap,
    Slip::Side,
];

/// Makes the slip in a turn with two steps on the board, at `from` or soon after.
fn make(slip: Slip, game: &mut Game, from: usize, random: &mut Random) {
    let turns = &mut game.turns;
    let is_roomy = |index: &usize| {
        turns[*index].steps.len() > 1 && turns[*index].steps.iter().all(|step| step[1] > 1)
    };
    let index = (from..).find(is_roomy).unwrap();
    let turn = &mut turns[index];
    let step = random.random_range(0..turn.steps.len());
    let end = random.random_range(0..2);
    match slip {
        Slip::Point => turn.steps[step][end] -= 1,
        Slip::Shift => turn.steps[step] = turn.steps[step].map(|point| point - 1),
        Slip::Backwards => turn.steps[step].reverse(),
        Slip::Part => drop(turn.steps.remove(step)),
        Slip::Blot => turn.steps[step][end] = BLOT,
        Slip::BlottedDie => turn.dice[end] = BLOT,
        Slip::Side => turn.side = turn.side.opponent(),
        Slip::Skip => drop(turns.remove(index)),
        Slip::SkipBoth => drop(turns.drain(index..index + 2)),
        Slip::Twice => turns.insert(index, turns[index].clone()),
        Slip::Swap => turns.swap(index, index + 1),
    }
    if matches!(slip, Slip::Twice | Slip::Swap) {
        for (turn, number) in turns.iter_mut().zip(1..) {
            turn.number = number;
        }
    }
}

fn games(layout: &Layout, foul: bool, random: &mut Random) -> Vec<Game> {
    let mut games = Vec::new();
    for index in 0..GAMES_A_LAYOUT {
        let starter = if layout.names_sides {
            either_side(random)
        } else {
            Side::White
        };
        let foul_from = if foul {
            Some(random.random_range(0..60))
        } else {
            None
        };
        games.push(play(index, starter, foul_from, random));
    }
    games
}

/// For each game, the positions that it passes through, or `None` if it has errors.
fn courses(file: &[u8]) -> Vec<Option<Vec<Value>>> {
    let verdicts = run("check -f jsonl", file).lines();
    let mut courses = vec![Vec::new(); verdicts.len()];
    for turn in run("export --per turn", file).lines() {
        courses[turn["game"].as_u64().unwrap() as usize - 1].push(turn["position"].clone());
    }
    let if_valid = |(course, verdict): (Vec<Value>, Value)| {
        if verdict["valid"] == true {
            Some(course)
        } else {
            None
        }
    };
    courses.into_iter().zip(verdicts).map(if_valid).collect()
}

/// How many games `fix` gives back as they were played. It must give none back as another.
fn restored(layout: &Layout, played: &[Game], written: &[Game]) -> usize {
    let file = (layout.write)(written);
    let mended = run_for_bytes("fix", &file);
    assert!(
        run_for_bytes("fix", &mended) == mended,
        "{}: fixing twice is not fixing once",
        layout.name
    );
    let before = courses(&file);
    let after = courses(&mended);
    assert_eq!(after.len(), played.len(), "{}", layout.name);
    let mut restored = 0;
    for (index, truth) in courses(&(layout.write)(played)).iter().enumerate() {
        let was_mended = before[index].is_none() && after[index].is_some();
        assert!(
            !was_mended || after[index] == *truth,
            "{}: game {index} became another",
            layout.name
        );
        restored += usize::from(was_mended);
    }
    let summary = &run("check -f json", &file).json()["summary"];
    assert_eq!(
        summary["mendable"], restored,
        "{}: a proved mend was not written",
        layout.name
    );
    restored
}

#[test]
fn one_slip_of_each_kind_is_mended_in_every_layout() {
    let random = &mut random(21);
    for layout in &TYPED {
        let played = games(layout, false, random);
        let mut written = played.clone();
        for (game, &slip) in written.iter_mut().zip(SLIPS.iter().cycle()) {
            let slip = if slip == Slip::Side && !layout.names_sides {
                Slip::Point
            } else {
                slip
            };
            make(slip, game, random.random_range(0..40), random);
        }
        let restored = restored(layout, &played, &written);
        assert!(
            4 * restored >= 3 * GAMES_A_LAYOUT,
            "{}: only {restored}",
            layout.name
        );
    }
}

#[test]
fn slips_that_need_no_new_row_are_mended_in_logs() {
    let random = &mut random(25);
    let kinds = [
        Slip::Point,
        Slip::Shift,
        Slip::Backwards,
        Slip::Twice,
        Slip::Swap,
        Slip::Side,
    ];
    for name in ["checker-rows", "interleaved"] {
        let layout = LOGGED.iter().find(|layout| layout.name == name).unwrap();
        let played = games(layout, false, random);
        let mut written = played.clone();
        for (game, &slip) in written.iter_mut().zip(kinds.iter().cycle()) {
            make(slip, game, random.random_range(2..40), random);
        }
        let restored = restored(layout, &played, &written);
        assert!(
            4 * restored >= 3 * GAMES_A_LAYOUT,
            "{name}: only {restored}"
        );
    }
}

#[test]
fn three_slips_in_a_game_get_a_finding_each_and_are_mended_together() {
    let random = &mut random(22);
    let layout = &TYPED[0];
    let played = games(layout, false, random);
    let mut written = played.clone();
    let kinds = [
        Slip::Point,
        Slip::Shift,
        Slip::Backwards,
        Slip::Part,
        Slip::Blot,
        Slip::Twice,
        Slip::Swap,
    ];
    for game in &mut written {
        for from in [40, 22, 4] {
            make(
                kinds[random.random_range(0..kinds.len())],
                game,
                from,
                random,
            );
        }
    }
    for verdict in run("check -f jsonl", (layout.write)(&written)).lines() {
        let findings = verdict["findings"].as_array().unwrap();
        let errors = findings
            .iter()
            .filter(|finding| finding["severity"] == "error");
        assert!(errors.count() <= 3, "{findings:?}");
    }
    let restored = restored(layout, &played, &written);
    assert!(4 * restored >= 3 * GAMES_A_LAYOUT, "only {restored}");
}

#[test]
fn a_missing_turn_beside_a_repeated_one_is_no_tie() {
    let random = &mut random(27);
    let layout = TYPED
        .iter()
        .find(|layout| layout.name == "one-board")
        .unwrap();
    let played = games(layout, false, random);
    let mut written = played.clone();
    for game in &mut written {
        let index = random.random_range(2..30);
        game.turns[index + 1] = game.turns[index].clone();
    }
    let restored = restored(layout, &played, &written);
    assert!(4 * restored >= 3 * GAMES_A_LAYOUT, "only {restored}");
}

#[test]
fn a_foul_that_stood_is_never_mended() {
    let random = &mut random(23);
    for layout in &TYPED {
        let file = (layout.write)(&games(layout, true, random));
        assert!(run_for_bytes("fix", &file) == file, "{}", layout.name);
        let figures = run("stats -f json", &file).json();
        assert_eq!(
            figures["overview"]["invalid"], GAMES_A_LAYOUT,
            "{}",
            layout.name
        );
        assert_eq!(figures["violations"]["slips"], 0, "{}", layout.name);
    }
}

#[test]
fn a_foul_is_not_mended_to_fit_the_result_of_a_record_that_stops_early() {
    let random = &mut random(26);
    let mut written = Vec::new();
    for index in 0..10 * GAMES_A_LAYOUT {
        let mut game = play(index, Side::White, Some(60), random);
        game.turns.truncate(game.turns.len() - 2);
        written.push(game);
    }
    let file = (TYPED[0].write)(&written);
    assert!(run_for_bytes("fix", &file) == file);
}

#[test]
fn a_foul_stays_when_a_slip_in_its_game_is_mended() {
    let random = &mut random(24);
    let layout = &TYPED[0];
    let mut written = Vec::new();
    for index in 0..GAMES_A_LAYOUT {
        let mut game = play(index, Side::White, Some(40), random);
        make(Slip::Blot, &mut game, 10, random);
        written.push(game);
    }
    let mended = run_for_bytes("fix", (layout.write)(&written));
    for verdict in run("check -f jsonl", mended).lines() {
        assert_eq!(verdict["valid"], false);
        assert_eq!(
            verdict["result"]["end"], "bear-off",
            "{}",
            verdict["findings"]
        );
    }
}
