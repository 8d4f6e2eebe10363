//! One generated game, as different authors and programs would write it. Each comes back with its players and colours.

use nardy::Side;
use serde_json::{Value, json};

use crate::games::{Game, Turn, play, random, side_name};
use crate::run;

const NAMES: [&str; 2] = ["Nora Vale", "Zaur Bek"];

/// How one file is written. A turn has `{n}`, `{who}`, `{a}`, `{b}` and `{steps}` in it.
struct Author {
    kind: &'static str,
    header: &'static str,
    /// What `{who}` is for White, and for Black.
    labels: [&'static str; 2],
    turn: &'static str,
    footer: &'static str,
}

const AUTHORS: [Author; 15] = [
    Author {
        kind: "colours in an unknown language, on the turns",
        header: "Oq: Nora Vale\nQora: Zaur Bek\n",
        labels: ["oq", "qora"],
        turn: "{n}) {who} [{a} {b}] {steps}\n",
        footer: "",
    },
    Author {
        kind: "such colours in the header alone",
        header: "Blancs : Nora Vale / Noirs : Zaur Bek\n",
        labels: ["Nora", "Zaur"],
        turn: "{who}, dés {a} et {b} : {steps}\n",
        footer: "",
    },
    Author {
        kind: "such colours in a sentence",
        header: "Nora Vale a les blancs, Zaur Bek les noirs.\n",
        labels: ["Blancs", "Noirs"],
        turn: "{who}, dés {a} et {b} : {steps}\n",
        footer: "",
    },
    Author {
        kind: "labels that are short for such colours",
        header: "Belye - Nora Vale, chernye - Zaur Bek\n",
        labels: ["bel", "chern"],
        turn: "{n}. {who} {a}x{b} - {steps}\n",
        footer: "",
    },
    Author {
        kind: "columns that are headed by such colours",
        header: "Beyaz;Siyah;Oynayan;Zar;Hamle\n",
        labels: ["Beyaz", "Siyah"],
        turn: "Nora Vale;Zaur Bek;{who};{a}-{b};{steps}\n",
        footer: "",
    },
    Author {
        kind: "a ruled form",
        header: "White ....... Nora Vale (1512)\nBlack ....... Zaur Bek (1604)\nScorer ...... Pete\n",
        labels: ["White", "Black"],
        turn: "| {n} | {who} | {a},{b} | {steps} |\n",
        footer: "",
    },
    Author {
        kind: "a sign beside each colour, and a line about the heads",
        header: "⚪ White — Nora Vale\n⚫ Black — Zaur Bek\nwhite head 24, black head 24\n",
        labels: ["⚪", "⚫"],
        turn: "{who} {a}:{b} ➡ {steps}\n",
        footer: "",
    },
    Author {
        kind: "names below the game",
        header: "",
        labels: ["White", "Black"],
        turn: "{who} threw {a} and {b} so {steps}\n",
        footer: "\nWhite: Nora Vale\nBlack: Zaur Bek\n",
    },
    Author {
        kind: "a heading on every line of a log",
        header: "Game 836 created: white=\"Nora Vale\", black=\"Zaur Bek\"\n",
        labels: ["white", "black"],
        turn: "Game 836: {who} rolled [{a}, {b}]\nGame 836: {who} moved {steps}\n",
        footer: "",
    },
    Author {
        kind: "a type at the start of each row",
        header: "PLAYER,WHITE,Nora Vale\nPLAYER,BLACK,Zaur Bek\n",
        labels: ["W", "B"],
        turn: "ROLL,152252,{who},{a},{b}\nMOVE,152252,{who},{steps}\n",
        footer: "",
    },
    Author {
        kind: "a player to an event",
        header: "{\"kq\":\"Seated\",\"payload\":{\"name\":\"Nora Vale\",\"side\":\"White\"}}\n\
                 {\"kq\":\"Seated\",\"payload\":{\"name\":\"Zaur Bek\",\"side\":\"Black\"}}\n",
        labels: ["White", "Black"],
        turn: "{\"kq\":\"Played\",\"payload\":{\"side\":\"{who}\",\"aq\":{a},\"bq\":{b},\"mq\":\"{steps}\"}}\n",
        footer: "",
    },
    Author {
        kind: "the players beside the number of the game",
        header: "Game 1;White:;Nora Vale;Black:;Zaur Bek\nSide;Dice;Move\n",
        labels: ["White", "Black"],
        turn: "{who};{a}-{b};{steps}\n",
        footer: "",
    },
    Author {
        kind: "a status on each move, which is no answer to a double",
        header: "white,black,wq,kq,mq,action\nNora Vale,Zaur Bek,,,,created\n",
        labels: ["white", "black"],
        turn: "Nora Vale,Zaur Bek,{who},{a}&{b},{steps},accepted\n",
        footer: "",
    },
    Author {
        kind: "an entry for each player, all in an unknown language",
        header: "{\"ad\":\"Nora Vale\",\"taraf\":\"beyaz\"}\n{\"ad\":\"Zaur Bek\",\"taraf\":\"siyah\"}\n",
        labels: ["beyaz", "siyah"],
        turn: "{\"renk\":\"{who}\",\"zar\":[{a},{b}],\"hamle\":\"{steps}\"}\n",
        footer: "",
    },
    Author {
        kind: "a paragraph",
        header: "Nora Vale had White and Zaur Bek had Black.\n\n",
        labels: ["Nora", "Zaur"],
        turn: "{who} threw {a} and {b}, and played {steps}. ",
        footer: "\n",
    },
];

impl Author {
    fn turn(&self, turn: &Turn) -> String {
        let step = |&[from, to]: &[u8; 2]| match to {
            0 => format!("{from} > zuq"),
            _ => format!("{from} > {to}"),
        };
        let steps: Vec<String> = turn.steps.iter().map(step).collect();
        self.turn
            .replace("{n}", &turn.number.to_string())
            .replace("{who}", self.labels[usize::from(turn.side == Side::Black)])
            .replace("{a}", &turn.dice[0].to_string())
            .replace("{b}", &turn.dice[1].to_string())
            .replace("{steps}", &steps.join(" "))
    }

    fn record(&self, game: &Game) -> String {
        let turns: String = game.turns.iter().map(|turn| self.turn(turn)).collect();
        [self.header, &turns, self.footer].concat()
    }
}

/// Black moves first, so that a reader who misses the colours gets the wrong winner.
fn game() -> Game {
    play(0, Side::Black, None, &mut random(11))
}

fn only_game(text: &str) -> Value {
    let mut lines = run("check -f jsonl", text).lines();
    assert_eq!(lines.len(), 1, "{text}");
    lines.remove(0)
}

fn assert_comes_back(text: &str, game: &Game, kind: &str) {
    let line = only_game(text);
    let read = json!([
        line["valid"],
        line["white"],
        line["black"],
        line["turns"],
        line["result"]["winner"]
    ]);
    let played = json!([
        true,
        NAMES[0],
        NAMES[1],
        game.turns.len(),
        side_name(game.winner)
    ]);
    assert_eq!(read, played, "{kind}: {}", line["findings"]);
}

fn first_error(line: &Value) -> Value {
    let mut findings = line["findings"].as_array().unwrap().iter();
    let error = findings.find(|finding| finding["severity"] == "error");
    error.map_or(Value::Null, |error| json!([error["code"], error["turn"]]))
}

#[test]
fn players_and_colours_are_found_wherever_an_author_puts_them() {
    let game = game();
    for author in &AUTHORS {
        assert_comes_back(&author.record(&game), &game, author.kind);
    }
}

#[test]
fn a_step_that_is_left_out_is_found_whoever_the_author() {
    let mut game = game();
    let has_two_dice = |turn: &&mut Turn| turn.steps.len() == 2 && turn.dice[0] != turn.dice[1];
    let foul = game.turns[20..].iter_mut().find(has_two_dice).unwrap();
    foul.steps.pop();
    let expected = json!(["incomplete-move", foul.number]);
    for author in &AUTHORS {
        let line = only_game(&author.record(&game));
        assert_eq!(first_error(&line), expected, "{}", author.kind);
    }
}

#[test]
fn a_paragraph_may_be_wrapped_in_the_middle_of_a_step() {
    let game = game();
    let author = &AUTHORS[AUTHORS.len() - 1];
    let mut text = String::new();
    let mut width = 0;
    for word in author.record(&game).split_inclusive([' ', '\n']) {
        if width + word.len() > 72 {
            text = text.trim_end_matches(' ').to_owned() + "\n";
            width = 0;
        }
        text += word;
        width = if word.ends_with('\n') {
            0
        } else {
            width + word.len()
        };
    }
    assert_comes_back(&text, &game, "wrapped");
}

#[test]
fn a_turn_that_is_quoted_after_the_game_is_talk() {
    let game = game();
    let author = &AUTHORS[5];
    let reply = format!(
        "\nSomeone wrote:\n{}I would think harder.\n",
        author.turn(&game.turns[30])
    );
    assert_comes_back(&(author.record(&game) + &reply), &game, "quoted");
}

#[test]
fn a_try_that_was_refused_in_unknown_words_accuses_nobody() {
    let game = game();
    let author = &AUTHORS[8];
    let turn = game.turns[30..]
        .iter()
        .find(|turn| turn.steps.len() == 2)
        .unwrap();
    let played = author.turn(turn);
    let (roll, steps) = played.split_once('\n').unwrap();
    let from_nowhere = format!(
        "Game 836: {} moved {} > 1",
        side_name(turn.side),
        1 + turn.dice[0]
    );
    let tried = format!("{roll}\n{from_nowhere}\nzuq voq qaqa\n{steps}");
    let line = only_game(&author.record(&game).replacen(&played, &tried, 1));
    assert_eq!(first_error(&line)[0], "syntax");
}

#[test]
fn rolls_and_moves_on_rows_of_their_own_may_come_newest_first() {
    let game = game();
    let text = AUTHORS[9].record(&game);
    let backwards: String = text.split_inclusive('\n').rev().collect();
    assert_comes_back(&backwards, &game, "newest first");
}

#[test]
fn turns_may_run_across_a_sheet() {
    let game = game();
    let mut rows = [
        "Nora Vale (white) dice;",
        "Nora Vale (white) move;",
        "Zaur Bek (black) dice",
        "Zaur Bek (black) move",
    ]
    .map(String::from);
    let cells = |turn| Author { turn, ..AUTHORS[0] };
    for turn in &game.turns {
        let first = if turn.side == Side::White { 0 } else { 2 };
        rows[first] += &cells(";{a}-{b}").turn(turn);
        rows[first + 1] += &cells(";{steps}").turn(turn);
    }
    assert_comes_back(&(rows.join("\n") + "\n"), &game, "across");
}

#[test]
fn each_player_of_a_chat_may_write_a_roll_in_their_own_way() {
    let game = game();
    let message = |turn: &Turn| {
        let own = match turn.side {
            Side::White => "Nora Vale\nthrew {a}&{b}, {steps}\n",
            Side::Black => "Zaur Bek\n{a}{b} {steps}\n",
        };
        Author {
            turn: own,
            ..AUTHORS[0]
        }
        .turn(turn)
    };
    let turns: String = game.turns.iter().map(message).collect();
    assert_comes_back(
        &format!("White: Nora Vale\nBlack: Zaur Bek\n{turns}"),
        &game,
        "two hands",
    );
}

#[test]
fn a_count_of_pips_that_is_written_as_a_step_is_passed_over() {
    let game = game();
    let mut pips = [360, 360];
    let mut text = String::from("White: Nora Vale\nBlack: Zaur Bek\n");
    let author = Author {
        turn: "{who} {a}&{b} {steps}",
        ..AUTHORS[5]
    };
    for turn in &game.turns {
        let gone: u32 = turn
            .steps
            .iter()
            .map(|[from, to]| u32::from(from - to))
            .sum();
        pips[usize::from(turn.side == Side::Black)] -= gone;
        let written = author.turn(turn).replace("zuq", "0");
        text += &format!("{written} pips {} > {}\n", pips[0], pips[1]);
    }
    assert_comes_back(&text, &game, "pips");
    assert!(run("inspect -f layout", &text).out.contains("ignore"));
}

#[test]
fn a_second_word_that_takes_turns_is_not_passed_over_in_silence() {
    let author = Author {
        kind: "",
        header: "Turno;Jugador;Color;Dados;Jugada\n",
        labels: ["Nora Vale;Blancas", "Zaur Bek;Negras"],
        turn: "{n};{who};{a} y {b};{steps}\n",
        footer: "",
    };
    let line = only_game(&author.record(&game()));
    assert_eq!(line["white"], NAMES[1]);
    assert_eq!(line["findings"][0]["code"], "assumed");
}

fn listed_turns(game: &Game, ids: [u32; 2]) -> Vec<Value> {
    let turn = |turn: &Turn| {
        let id = ids[usize::from(turn.side == Side::Black)];
        json!({"playerId": id, "kq": turn.dice, "mq": turn.steps})
    };
    game.turns.iter().map(turn).collect()
}

#[test]
fn a_list_of_users_serves_all_the_games_below_it() {
    let game = game();
    let users =
        json!([{"id": 1041, "displayName": NAMES[0]}, {"id": 2298, "displayName": NAMES[1]}]);
    let listed = |ids: [u32; 2]| json!({"blackPlayerId": ids[1], "whitePlayerId": ids[0], "zq": listed_turns(&game, ids)});
    let games = json!([listed([1041, 2298]), listed([2298, 1041])]);
    let lines = run(
        "check -f jsonl",
        format!(r#"{{"users": {users}, "games": {games}}}"#),
    )
    .lines();
    let whites: Vec<&Value> = lines.iter().map(|line| &line["white"]).collect();
    assert_eq!(whites, NAMES);
}

#[test]
fn the_rolls_may_be_one_list_and_the_moves_another() {
    let game = game();
    let list = |of: fn(&Turn) -> Value| game.turns.iter().map(of).collect::<Vec<_>>();
    let object = json!({
        "white": NAMES[0],
        "black": NAMES[1],
        "wq": list(|turn| json!(side_name(turn.side))),
        "kq": list(|turn| json!(turn.dice)),
        "mq": list(|turn| json!(turn.steps)),
    });
    assert_comes_back(&object.to_string(), &game, "parallel lists");
}

#[test]
fn moves_under_unknown_names_are_not_lost_behind_a_result() {
    let game = game();
    let turn = |turn: &Turn| json!({"wq": side_name(turn.side), "kq": turn.dice, "mq": turn.steps});
    let turns: Vec<Value> = game.turns.iter().map(turn).collect();
    let object = json!({"white": NAMES[0], "black": NAMES[1], "winner": side_name(game.winner), "zq": turns});
    assert_comes_back(&object.to_string(), &game, "a result in known fields");
}

/// A layout passes over lines that the known forms judge, so it must not take their place for that alone.
#[test]
fn a_known_form_keeps_its_findings_although_a_layout_would_have_fewer() {
    let sound = run("simulate --games 1 --seed 5", "").out;
    let is_opening = |line: &&str| line.starts_with("Opening");
    let rest: Vec<&str> = sound
        .lines()
        .filter(|line| !is_opening(line) && !line.starts_with('['))
        .collect();
    let text = format!("Opening: White 4, Black 4\n{}\n", rest.join("\n"));
    let checked = run("check -f jsonl", text);
    assert_eq!(first_error(&checked.lines()[0])[0], "opening-tie");
    assert_eq!(checked.err, "");
}
