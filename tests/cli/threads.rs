//! Output is the same for any number of threads, wherever the blocks are cut.

use crate::{finding_examples, folder, run, run_in, turn_lines};

const SMALL_FILES: usize = 200;

/// Enough games to fill several blocks.
fn plain_games() -> String {
    run("simulate --games 330 --seed 5", "").out
}

/// A worker that begins inside this text's long comment reads games that are not there.
fn with_games_in_a_comment(plain: &str) -> String {
    format!("65: 24/13\n{{\n{plain}}}\n31: 24/20\n{plain}")
}

/// Texts in every form, in which a cut can fall inside something that crosses lines or games.
fn large_texts() -> Vec<String> {
    let plain = plain_games();
    let export = |format: &str| run(&format!("export --format {format}"), &plain).out;
    // Only restarting numbers divide these games, and all of them keep the first one's tags.
    let untagged = format!(
        "White: first\nRules: sport,opening=reroll\n{}",
        turn_lines(&plain).join("\n")
    );
    let in_a_match = export("mat")
        .replace("0 point match", "900 point match")
        .replacen("Wins 1 point", "Wins 2 points", 30);
    let json_lines = export("jsonl");
    let spread_out = json_lines
        .trim()
        .replace('\n', ",\n")
        .replace("{\"side", "\n  {\"side");
    let faults: String = finding_examples()
        .iter()
        .map(|example| format!("Game 1\n{}\n", example.text))
        .collect();
    vec![
        plain.clone(),
        untagged,
        with_games_in_a_comment(&plain),
        in_a_match,
        format!("[\n{spread_out}\n]"),
        json_lines,
        // Rows of turns are so long that a few games fill several blocks.
        export("csv --per turn")
            .split_inclusive('\n')
            .take(8000)
            .collect(),
        faults.repeat(3),
        plain.replace('\n', "\r"),
    ]
}

#[test]
fn one_thread_and_four_agree_on_mixed_files_whose_games_straddle_the_cuts() {
    let mut texts = large_texts();
    texts.resize(texts.len() + SMALL_FILES, "65: 24/13\nBlack resigns".into());
    let files = folder(&[]);
    for (index, text) in texts.iter().enumerate() {
        std::fs::write(files.path().join(format!("{index:03}")), text).unwrap();
    }
    for arguments in [
        "check -f jsonl",
        "stats -f json --dedupe --stake 0.1",
        "export -f mat",
    ] {
        let one = run_in(files.path(), &format!("{arguments} . -j1"));
        let four = run_in(files.path(), &format!("{arguments} . -j4"));
        assert!(one.out.len() > 5000, "{arguments}");
        assert!(one.out == four.out, "{arguments}");
        assert!(one.err == four.err, "{arguments}");
    }
}

#[test]
fn one_thread_on_a_file_and_four_on_a_pipe_agree() {
    let text = with_games_in_a_comment(&plain_games());
    let files = folder(&[("games.txt", text.as_bytes())]);
    let from_file = run_in(files.path(), "check -f jsonl games.txt -j1");
    let from_pipe = run("check -f jsonl -j4", &text);
    assert_eq!(from_file.lines().len(), 331);
    assert!(from_file.out.replace("\"games.txt\"", "\"-\"") == from_pipe.out);
}
