//! The counts that `stats` should give, made from a transcript's text alone, with no code of the program's.
//!
//! The transcript must be a plain one of finished games without the cube, in which every segment is one die.

use std::collections::BTreeMap;

use crate::turn_lines;

/// Counts by name. A player's have names such as `north wins`, and a pair's such as `north v south wins`.
#[derive(Default)]
pub struct Counts(BTreeMap<String, i64>);

/// A `from/to`, with 0 for off.
struct Step {
    from: i64,
    to: i64,
}

struct Turn<'a> {
    player: &'a str,
    high: i64,
    low: i64,
    steps: Vec<Step>,
}

struct Game<'a> {
    winner: &'a str,
    loser: &'a str,
    is_mars: bool,
    turns: Vec<Turn<'a>>,
}

/// The text between the first `before` and the next `after`.
fn between<'a>(text: &'a str, before: &str, after: char) -> &'a str {
    let (_, rest) = text.split_once(before).unwrap();
    rest.split(after).next().unwrap()
}

/// The name in a game's `White` or `Black` tag.
fn player<'a>(game: &'a str, side: &str) -> &'a str {
    between(game, &format!("[{side} \""), '"')
}

impl<'a> Turn<'a> {
    /// Reads a line such as `1. White 6-5: 24/18 18/13`.
    fn read(line: &str, game: &'a str) -> Turn<'a> {
        let words: Vec<&str> = line.split(' ').collect();
        let first: i64 = words[2][0..1].parse().unwrap();
        let second: i64 = words[2][2..3].parse().unwrap();
        let mut steps = Vec::new();
        for word in &words[3..] {
            if let Some((from, to)) = word.split_once('/') {
                steps.push(Step {
                    from: from.parse().unwrap(),
                    to: to.parse().unwrap_or(0),
                });
            }
        }
        Turn {
            player: player(game, words[1]),
            high: first.max(second),
            low: first.min(second),
            steps,
        }
    }

    /// The roll as the report's JSON writes it.
    fn roll(&self) -> String {
        format!("[{},{}]", self.high, self.low)
    }

    fn unplayed_pips(&self) -> i64 {
        if self.high == self.low {
            return self.high * (4 - self.steps.len() as i64);
        }
        match self.steps[..] {
            [] => self.high + self.low,
            [Step { from, to }] if from - to == self.low => self.high,
            [_] => self.low,
            _ => 0,
        }
    }
}

impl<'a> Game<'a> {
    fn read(text: &'a str) -> Game<'a> {
        let result = between(text, "Result: ", '\n');
        let (winner, kind) = result.split_once(" wins ").unwrap();
        let loser = if winner == "White" { "Black" } else { "White" };
        Game {
            winner: player(text, winner),
            loser: player(text, loser),
            is_mars: kind.starts_with("mars"),
            turns: turn_lines(text)
                .iter()
                .map(|line| Turn::read(line, text))
                .collect(),
        }
    }
}

impl Counts {
    pub fn of(transcript: &str) -> Counts {
        let mut counts = Counts::default();
        for text in transcript.split("[Event").skip(1) {
            let game = Game::read(text);
            counts.add_turns(&game);
            counts.add_start(&game);
            counts.add_losers_progress(&game);
            counts.add_result(&game);
        }
        counts
    }

    pub fn get(&self, name: &str) -> i64 {
        self.0.get(name).copied().unwrap_or(0)
    }

    fn add(&mut self, name: &str, count: i64) {
        *self.0.entry(name.into()).or_default() += count;
    }

    fn add_turns(&mut self, game: &Game) {
        for (index, turn) in game.turns.iter().enumerate() {
            // A side that finishes loses nothing by the dice that it has no need of.
            let is_last = index + 1 == game.turns.len();
            let figures = [
                ("turns", 1),
                ("doubles", i64::from(turn.high == turn.low)),
                ("passes", i64::from(turn.steps.is_empty())),
                ("pips_lost", if is_last { 0 } else { turn.unplayed_pips() }),
            ];
            for (key, count) in figures {
                self.add(key, count);
                self.add(&format!("{} {key}", turn.player), count);
            }
            self.add(&format!("face {}", turn.high), 1);
            self.add(&format!("face {}", turn.low), 1);
            if index > 0 {
                self.add(&format!("roll {}", turn.roll()), 1);
            }
        }
    }

    fn add_start(&mut self, game: &Game) {
        let first = &game.turns[0];
        self.add(&format!("opening {}", first.roll()), 1);
        if first.player == game.winner {
            self.add(&format!("opening {} wins", first.roll()), 1);
            self.add("first_mover_wins", 1);
        }
    }

    fn add_losers_progress(&mut self, game: &Game) {
        let mut off = 0;
        let mut not_home = 15;
        for turn in game.turns.iter().filter(|turn| turn.player == game.loser) {
            for step in &turn.steps {
                if step.to == 0 {
                    off += 1;
                }
                if step.from > 6 && step.to <= 6 {
                    not_home -= 1;
                }
            }
        }
        self.add(&format!("loser_off {off}"), 1);
        if game.is_mars {
            self.add(&format!("not_home {not_home}"), 1);
        }
    }

    fn add_result(&mut self, game: &Game) {
        self.add("games", 1);
        self.add(if game.is_mars { "mars" } else { "oin" }, 1);
        let marses = i64::from(game.is_mars);
        let points = if game.is_mars { 2 } else { 1 };
        let won = [
            ("wins", 1),
            ("mars_wins", marses),
            ("points_won", points),
            ("net_points", points),
        ];
        let lost = [
            ("losses", 1),
            ("mars_losses", marses),
            ("points_lost", points),
            ("net_points", -points),
        ];
        self.add_side(game.winner, game.loser, &won);
        self.add_side(game.loser, game.winner, &lost);
    }

    fn add_side(&mut self, player: &str, opponent: &str, figures: &[(&str, i64)]) {
        for whose in [player, &format!("{player} v {opponent}")] {
            self.add(&format!("{whose} games"), 1);
            for &(key, count) in figures {
                self.add(&format!("{whose} {key}"), count);
            }
        }
    }
}
