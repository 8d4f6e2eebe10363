//! Text with no games in it gives none, and the short way past it loses nothing that stands beside it.

use rand::RngExt;

use crate::games::random;
use crate::run;

const SENTENCE: &str = "The club met in the old library by the river, as it always does.\n";

fn assert_no_games(text: &str) {
    let checked = run("check -f jsonl", text);
    assert_eq!(checked.out, "");
    assert!(checked.err.contains("it holds no games"), "{}", checked.err);
}

#[test]
fn words_that_fall_into_the_shape_of_a_result_are_none() {
    let words: Vec<&str> =
        "the quick brown fox jumps over lazy dog while men argue about long games and their club"
            .split(' ')
            .collect();
    let random = &mut random(31);
    let mut text = String::new();
    for _ in 0..3000 {
        let line = [(); 12].map(|()| words[random.random_range(0..words.len())]);
        text += &(line.join(" ") + ".\n");
    }
    assert_no_games(&text);
}

#[test]
fn the_times_of_a_log_are_no_scores() {
    let line = |count: usize| {
        let (minute, second) = (count / 60, count % 60);
        format!(
            "2026-03-14 10:{minute:02}:{second:02} INFO worker-{} request {count} served in 31 ms\n",
            count % 9
        )
    };
    assert_no_games(&(0..900).map(line).collect::<String>());
}

#[test]
fn a_game_between_sentences_keeps_its_title_and_its_result() {
    let game = "grey old owl vs quick red fox\n1. White 6-5: 24/13\ngrey old owl resigns\n";
    let text = [SENTENCE.repeat(3), game.into(), SENTENCE.repeat(3)].concat();
    let verdict = &run("check -f jsonl", text).lines()[0];
    assert_eq!(
        [&verdict["white"], &verdict["result"]["winner"]],
        ["grey old owl", "black"]
    );
    assert_eq!(verdict["valid"], true);
}

#[test]
fn a_long_result_beside_a_game_is_no_sentence() {
    let game = "[White \"east\"]\n[Black \"west\"]\n1. White 6-5: 24/13\nBlack resigns\n\n";
    let text = format!("{game}grey old owl beat quick red fox\n\n{game}");
    let verdict = &run("check -f jsonl", text).lines()[1];
    assert_eq!(
        [&verdict["black"], &verdict["result"]["winner"]],
        ["quick red fox", "white"]
    );
}

#[test]
fn a_sentence_between_turns_or_with_a_turn_in_it_is_reported() {
    let with_turn = "After some very long thought she finally rolled 3-2: 24/19\n";
    for line in [SENTENCE, with_turn] {
        let text = format!("1. White 6-5: 24/13\n{line}3. White 4-1: 13/8\n");
        let finding = &run("check -f jsonl", text).lines()[0]["findings"][0];
        assert_eq!(
            (finding["code"].as_str(), finding["line"].as_u64()),
            (Some("syntax"), Some(2))
        );
    }
}
