//! Output is the same for any number of threads, wherever the blocks are cut.

use crate::{finding_examples, folder, run, run_in};

#[test]
fn one_thread_and_four_agree_on_mixed_files_whose_games_straddle_the_cuts() {
    let plain = run("simulate --games 330 --seed 5", "").out;
    let export = |format: &str| run(&format!("export --format {format}"), &plain).out;
    let keep = |wanted: fn(&str) -> bool| {
        plain
            .lines()
            .filter(|line| wanted(line))
            .collect::<Vec<_>>()
            .join("\n")
    };
    // Only restarting numbers divide these games, and all of them keep the first one's tags.
    let untagged = format!(
        "White: first\nRules: sport,opening=reroll\n{}",
        keep(|line| line.starts_with(char::is_numeric))
    );
    // A worker that begins inside this comment reads games that are not there.
    let commented = format!("65: 24/13\n{{\n{plain}}}\n31: 24/20\n{plain}");
    let in_a_match = export("mat")
        .replace("0 point match", "900 point match")
        .replacen("Wins 1 point", "Wins 2 points", 30);
    let pretty = format!(
        "[\n{}\n]",
        export("jsonl")
            .trim()
            .replace('\n', ",\n")
            .replace("{\"side", "\n  {\"side")
    );
    let faults = finding_examples()
        .into_iter()
        .map(|(_, text)| format!("Game 1\n{text}\n"))
        .collect::<String>()
        .repeat(3);
    let texts = [
        &plain,
        &untagged,
        &commented,
        &in_a_match,
        &pretty,
        &export("jsonl"),
        &export("csv --per turn"),
        &faults,
        &plain.replace('\n', "\r"),
    ];
    let names: Vec<String> = (0..texts.len() + 200)
        .map(|index| format!("{index:03}"))
        .collect();
    let small = std::iter::repeat(&b"65: 24/13\nBlack resigns"[..]);
    let files: Vec<(&str, &[u8])> = names
        .iter()
        .map(String::as_str)
        .zip(texts.iter().map(|text| text.as_bytes()).chain(small))
        .collect();
    let files = folder(&files);
    for arguments in [
        "check -f jsonl",
        "stats -f json --dedupe --stake 0.1",
        "export -f mat",
    ] {
        let [one, four] =
            [1, 4].map(|threads| run_in(files.path(), &format!("{arguments} . -j{threads}")));
        assert!(
            one.out == four.out && one.err == four.err && one.out.len() > 5000,
            "{arguments}"
        );
    }
    let (from_file, from_pipe) = (
        run_in(files.path(), "check -f jsonl 002 -j1"),
        run("check -f jsonl -j4", &commented),
    );
    assert!(
        from_file.lines().len() == 331
            && from_file.out.replace("\"002\"", "\"-\"") == from_pipe.out
    );
}
