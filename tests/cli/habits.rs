//! Games in invented habits: made-up words and signs for each role, with talk between the turns.

use nardy::Side;
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::Value;

use crate::games::{Game, Random, Step, Turn, either_side, play, random};
use crate::run;

const HABITS: u64 = 24;

/// How one author writes.
struct Habit {
    /// Before, between and after the dice.
    roll: [String; 3],
    joint: String,
    /// Before and after the point that a checker is borne off from.
    off: [String; 2],
    pass: String,
    separator: &'static str,
    has_turn_numbers: bool,
    has_dice_last: bool,
    has_move_below: bool,
}

/// Syllables with a `q` or a `щ` make no word that nardy knows.
fn word(random: &mut Random) -> String {
    let syllables = if random.random_bool(0.5) {
        ["qa", "zuq", "qi", "voq", "xeq"]
    } else {
        ["ща", "зущ", "щи", "вощ", "жещ"]
    };
    (0..random.random_range(2..=4))
        .map(|_| *syllables.choose(random).unwrap())
        .collect()
}

fn one_of(choices: &[&str], random: &mut Random) -> String {
    let choice = choices.choose(random).unwrap();
    choice.replace('W', &word(random))
}

impl Habit {
    fn invent(random: &mut Random) -> Habit {
        let around = [["", ""], ["<", ">"], ["W ", ""], ["", " W"], ["[", "]"]];
        let [before, after] = *around.choose(random).unwrap();
        let roll = [
            one_of(&[before], random),
            one_of(&[":", "&", "+", " W ", "*"], random),
            one_of(&[after], random),
        ];
        let off = [["", " W"], ["W ", ""], ["", "/W"], ["", "^"]];
        let off = *off.choose(random).unwrap();
        let has_dice_last = random.random_bool(0.2);
        Habit {
            roll,
            joint: one_of(&["~", "=>", " W ", "→", "_", ">>"], random),
            off: off.map(|part| one_of(&[part], random)),
            pass: one_of(&["W", "W W", "--"], random),
            separator: [", ", "; ", " | ", "  "].choose(random).unwrap(),
            has_turn_numbers: random.random_bool(0.5),
            has_dice_last,
            has_move_below: !has_dice_last && random.random_bool(0.2),
        }
    }

    fn step(&self, [from, to]: Step) -> String {
        if to == 0 {
            format!("{}{from}{}", self.off[0], self.off[1])
        } else {
            format!("{from}{}{to}", self.joint)
        }
    }

    fn turn(&self, turn: &Turn, player: &str) -> String {
        let [before, between, after] = &self.roll;
        let roll = format!("{before}{}{between}{}{after}", turn.dice[0], turn.dice[1]);
        let steps: Vec<String> = turn.steps.iter().map(|&step| self.step(step)).collect();
        let mut written = steps.join(self.separator);
        if steps.is_empty() {
            written.clone_from(&self.pass);
        }
        let mut lead = capitalised(player);
        if self.has_turn_numbers {
            lead = format!("{}) {lead}", turn.number);
        }
        match (self.has_dice_last, self.has_move_below) {
            (true, _) => format!("{lead} {written}   {roll}\n"),
            (_, true) => format!("{lead} {roll}\n    {written}\n"),
            _ => format!("{lead} {roll}   {written}\n"),
        }
    }

    fn record(&self, games: &[Game], random: &mut Random) -> String {
        let mut text = String::new();
        for game in games {
            let [white, black] = [&game.white, &game.black].map(|name| capitalised(name));
            text += &format!("{}\nWhite: {white}\nBlack: {black}\n", talk(random));
            for turn in &game.turns {
                text += &self.turn(turn, game.player(turn.side));
                if random.random_bool(0.1) {
                    text += &talk(random);
                }
            }
            text += &talk(random);
        }
        text
    }
}

fn capitalised(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..]
}

fn talk(random: &mut Random) -> String {
    one_of(&["W, ", "W ", "... "], random) + &one_of(&["W!\n", "W?\n", "W)))\n"], random)
}

fn errors(line: &Value) -> Vec<&Value> {
    let findings = line["findings"].as_array().unwrap();
    let is_error = |finding: &&Value| finding["severity"] == "error";
    findings.iter().filter(is_error).collect()
}

fn assert_is_whole(line: &Value, game: &Game, text: &str) {
    let moves = line["moves"].as_array().expect(text);
    assert_eq!(moves.len(), game.turns.len(), "{text}");
    for (read, turn) in moves.iter().zip(&game.turns) {
        assert_eq!(read["side"], crate::games::side_name(turn.side), "{text}");
        assert_eq!(read["dice"], Value::from(turn.dice.to_vec()), "{text}");
        let steps: Vec<Step> = serde_json::from_value(read["steps"].clone()).unwrap();
        assert_eq!(steps, turn.steps, "{text}");
    }
    assert_eq!(line["white"], capitalised(&game.white), "{text}");
    assert_eq!(line["black"], capitalised(&game.black), "{text}");
    assert_eq!(line["valid"], true, "{text}");
}

#[test]
fn games_in_invented_habits_come_back_whole() {
    for seed in 0..HABITS {
        let random = &mut random(seed);
        let games = [0, 1].map(|index| play(index, either_side(random), None, random));
        let text = Habit::invent(random).record(&games, random);
        let lines = run("export --format jsonl", &text).lines();
        assert_eq!(lines.len(), games.len(), "{text}");
        for (line, game) in lines.iter().zip(&games) {
            assert_is_whole(line, game, &text);
        }
    }
}

/// The number of the first turn that is illegal when the game is written plainly.
fn turn_of_foul(game: &Game) -> Value {
    let plain = (crate::layouts::TYPED[0].write)(std::slice::from_ref(game));
    errors(&run("check --format jsonl", plain).lines()[0])[0]["turn"].clone()
}

#[test]
fn a_planted_foul_is_found_at_its_turn() {
    for seed in 0..HABITS {
        let random = &mut random(100 + seed);
        let foul_from = random.random_range(4..50);
        let games = [play(0, either_side(random), Some(foul_from), random)];
        let text = Habit::invent(random).record(&games, random);
        let lines = run("check --format jsonl", &text).lines();
        let first = *errors(&lines[0]).first().expect(&text);
        assert_ne!(first["code"], "syntax", "{first}\n{text}");
        assert_eq!(first["turn"], turn_of_foul(&games[0]), "{text}");
    }
}

#[test]
fn random_numbers_give_no_game_and_accuse_nobody() {
    for seed in 0..HABITS {
        let random = &mut random(200 + seed);
        let mut games = [play(0, Side::White, None, random)];
        for step in games[0].turns.iter_mut().flat_map(|turn| &mut turn.steps) {
            *step = [random.random_range(1..=24), random.random_range(1..=24)];
        }
        let text = Habit::invent(random).record(&games, random);
        for line in run("check --format jsonl", &text).lines() {
            assert_eq!(line["valid"], false, "{text}");
            let only_syntax = errors(&line).iter().all(|error| error["code"] == "syntax");
            assert!(only_syntax, "{line}\n{text}");
        }
    }
}

#[test]
fn a_slip_is_mended_in_the_habit_of_its_author() {
    for seed in 0..HABITS / 2 {
        let random = &mut random(300 + seed);
        let game = play(0, Side::White, None, random);
        let habit = Habit::invent(random);
        let text = habit.record(std::slice::from_ref(&game), random);
        let has_two_steps = |turn: &&Turn| turn.steps.len() == 2;
        let turn = game.turns[30..].iter().find(has_two_steps).unwrap();
        let mut slip = turn.clone();
        slip.steps[1][1] += 7;
        let [right, wrong] = [turn, &slip].map(|turn| habit.turn(turn, game.player(turn.side)));
        let fixed = run("fix", text.replacen(&right, &wrong, 1));
        assert!(
            fixed.out.contains(right.trim_end()),
            "{}\n{}",
            fixed.err,
            fixed.out
        );
        assert_eq!(run("check", &fixed.out).status, 0, "{}", fixed.out);
    }
}

#[test]
fn a_game_in_another_hand_is_reported_and_not_taken_for_talk() {
    let random = &mut random(400);
    let mut habit = Habit::invent(random);
    let [first, second] = [0, 1].map(|index| play(index, Side::White, None, random));
    let mut text = habit.record(&[first.clone(), first.clone(), first], random);
    habit.roll = ["die ".into(), " and die ".into(), " then".into()];
    habit.joint = " goes on to the point ".into();
    text += &habit.record(&[second], random);
    let lines = run("check --format jsonl", &text).lines();
    assert!(
        lines[..3].iter().all(|line| line["valid"] == true),
        "{text}"
    );
    assert_eq!(lines.len(), 4, "{text}");
}
