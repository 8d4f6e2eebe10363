//! Nothing of the user's is harmed, and no small input takes much memory or time.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::files::gzip;
use crate::{command, fixture, folder, run, run_in};

const GAME: &[u8] = b"Game 1\n1. White 6-5: 24/13\nBlack resigns\n";

#[test]
fn a_run_does_not_read_its_own_output() {
    let files = folder(&[("d/a.txt", GAME)]);
    let output = files.path().join("d/z.txt");
    let done = command("export d -f text")
        .current_dir(files.path())
        .stdout(File::create(&output).unwrap())
        .output()
        .unwrap();
    assert!(done.status.success());
    assert_eq!(
        fs::read_to_string(output).unwrap().matches("24/13").count(),
        1
    );
    assert!(String::from_utf8_lossy(&done.stderr).contains("output is being written to it"));
}

#[test]
fn a_check_that_is_cut_short_is_quiet_and_no_success() {
    let games = [GAME.repeat(20_000), b"1. White 6-5: 24/18\n".to_vec()].concat();
    let files = folder(&[("games", &games)]);
    let mut child = command("check games -f jsonl")
        .current_dir(files.path())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(child.stdout.take().unwrap())
        .read_line(&mut String::new())
        .unwrap();
    let done = child.wait_with_output().unwrap();
    assert_eq!(done.status.code(), Some(2));
    assert!(done.stderr.is_empty());
}

#[test]
fn zeros_after_gzip_are_no_damage() {
    let padded = [gzip(GAME), vec![0; 100_000], gzip(GAME), vec![0; 3]].concat();
    let checked = run("check -f jsonl", padded);
    assert_eq!(
        (checked.status, checked.lines().len()),
        (0, 2),
        "{}",
        checked.err
    );
}

#[test]
fn a_cube_too_high_to_score_gives_no_result() {
    let mut game = String::from("Position: 18 6 | 24 12\n");
    for [side, other] in [["White", "Black"], ["Black", "White"]].repeat(35) {
        game += &format!("{side} doubles\n{other} takes\n{side} 6-6: pass\n");
    }
    let verdict = run("check -f jsonl", game + "Black resigns\n").json();
    assert!(verdict["result"].is_null());
    assert!(
        verdict["findings"][0]["message"]
            .as_str()
            .unwrap()
            .contains("1,073,741,824"),
        "{verdict}"
    );
}

#[test]
fn what_xml_forbids_stays_out_of_a_picture() {
    let picture = run("show -f svg", "[White \"a\u{ffff}b\"]\n65: 24/13\n").out;
    assert!(picture.contains("a\u{fffd}b") && !picture.contains('\u{ffff}'));
}

#[test]
fn a_count_that_would_never_end_is_refused() {
    let refused = run("moves --perft 12", "");
    assert_eq!(refused.status, 2);
    assert!(refused.err.contains("Ask for fewer turns"));
    assert_eq!(run("moves --perft 12 --position 1|1", "").out, "21\n");
}

#[test]
fn a_game_lists_a_hundred_findings_and_counts_the_rest() {
    let mut game = String::new();
    for side in ["White", "Black"].repeat(200) {
        game += &format!("{side} 2-1: pass\n");
    }
    // As many sound turns keep it from being taken for a notation that was misread.
    let game = format!(
        "Position: 18 6 | 24 12\n{}{game}",
        "White 6-6: pass\nBlack 6-6: pass\n".repeat(250)
    );
    let verdict = run("check -f jsonl", &game).json();
    assert_eq!(verdict["findings"].as_array().unwrap().len(), 100);
    assert_eq!(verdict["more_findings"], 301);
    assert!(
        run("check -f short", &game)
            .out
            .contains("301 more findings")
    );
}

#[test]
fn one_line_may_hold_thousands_of_games_and_one_header_thousands_of_columns() {
    let line = "Game 1 1. 65: 24/13 ".repeat(20_000);
    assert!(run("check", line).out.contains("20,000 games"));
    let table = format!(
        "Side,Dice,Move{}\n{}",
        ",other".repeat(100_000),
        "White,6-5,24/13\nBlack,6-5,24/13\nWhite,,resigns\n"
    );
    assert_eq!(run("check -f jsonl", table).json()["turns"], 2);
}

#[test]
fn rows_of_turns_have_the_board_after_and_read_back() {
    let rows = run("export --per turn --game 1", fixture("season.txt")).lines();
    for pair in rows.windows(2) {
        assert_eq!(pair[0]["position_after"], pair[1]["position"]);
    }
    let last = rows.last().unwrap();
    assert_eq!(rows[0]["winner"], last["side"]);
    assert_eq!(last[format!("{}_off", last["side"].as_str().unwrap())], 15);
    for format in ["csv", "jsonl"] {
        let written = run(
            &format!("export --per turn --game 1 -f {format}"),
            fixture("season.txt"),
        )
        .out;
        let verdict = run("check -f jsonl", written).json();
        assert_eq!(verdict["result"]["winner"], last["side"], "{verdict}");
        assert_eq!(verdict["valid"], true);
    }
}

#[cfg(unix)]
mod unix {
    use std::io::Write;
    use std::os::unix::fs::symlink;
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    use super::*;

    #[test]
    fn an_output_that_is_an_open_stream_or_a_dangling_link_is_written_through() {
        let files = folder(&[("log", b"earlier\n")]);
        let log = files.path().join("log");
        let appending = File::options().append(true).open(&log).unwrap();
        assert!(
            command("moves --perft 1 -o /dev/stdout")
                .stdout(appending)
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(fs::read_to_string(log).unwrap(), "earlier\n22\n");
        symlink("target", files.path().join("link")).unwrap();
        run_in(files.path(), "moves --perft 1 -o link");
        assert!(files.path().join("link").is_symlink());
        assert_eq!(
            fs::read_to_string(files.path().join("target")).unwrap(),
            "22\n"
        );
    }

    #[test]
    fn links_in_a_folder_neither_fail_the_run_nor_count_a_game_twice() {
        let files = folder(&[
            ("d/m/a.txt", GAME),
            ("d/.hidden/b.txt", GAME),
            ("outside/c.txt", GAME),
        ]);
        let links = [
            ("nowhere", "broken"),
            ("m", "early"),
            ("m/a.txt", "file"),
            (".hidden", "shown"),
            ("../outside", "x"),
            ("../outside", "y"),
            ("..", "z"),
        ];
        for (target, link) in links {
            symlink(target, files.path().join("d").join(link)).unwrap();
        }
        let checked = run_in(files.path(), "check d -f jsonl --strict");
        assert_eq!(checked.status, 0, "{}", checked.err);
        let read: Vec<_> = checked
            .lines()
            .iter()
            .map(|game| game["file"].clone())
            .collect();
        assert_eq!(read, ["d/m/a.txt", "d/shown/b.txt", "d/x/c.txt"]);
        assert!(
            checked.err.contains("d/broken: it is a link"),
            "{}",
            checked.err
        );
    }

    #[test]
    fn a_signal_leaves_no_temporary_file() {
        let files = folder(&[]);
        let mut child = command("check -o out")
            .current_dir(files.path())
            .stdin(Stdio::piped())
            .spawn()
            .unwrap();
        // This is more than a pipe holds, so the run has begun to read by the time that it is written.
        let mut input = child.stdin.take().unwrap();
        input.write_all(&GAME.repeat(20_000)).unwrap();
        assert_eq!(fs::read_dir(files.path()).unwrap().count(), 1);
        let kill = format!("kill -TERM {}", child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(child.wait().unwrap().signal(), Some(15));
        assert_eq!(fs::read_dir(files.path()).unwrap().count(), 0);
    }

    /// The exit status of a run that may use only so much address space, and throws its output away.
    #[cfg(target_os = "linux")]
    fn status_within(megabytes: u32, arguments: &str, input: &str) -> Option<i32> {
        let files = folder(&[("games", input.as_bytes())]);
        let script = format!(
            "ulimit -v {}; exec \"$0\" {arguments} games >/dev/null",
            megabytes * 1024
        );
        let program = env!("CARGO_BIN_EXE_nardy");
        Command::new("sh")
            .arg("-c")
            .arg(script)
            .arg(program)
            .current_dir(files.path())
            .status()
            .unwrap()
            .code()
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn awkward_inputs_fit_in_little_memory() {
        let passes = "6-6: pass\n".repeat(1000);
        let long_id = format!(
            "[Id \"{}\"]\nPosition: 18 6 | 24 12\n{passes}",
            "x".repeat(200_000)
        );
        assert_eq!(status_within(128, "export --per turn", &long_id), Some(0));
        assert_eq!(
            status_within(1024, "check -j64", &fixture("season.txt").repeat(60)),
            Some(0)
        );
        assert_eq!(
            status_within(128, "check -f jsonl", &"Game 1\n".repeat(100_000)),
            Some(0)
        );
        let game = String::from_utf8_lossy(GAME);
        let large = format!(
            "Game 1\n1. White 6-5: 24/13 # {}\nBlack resigns\n",
            "x".repeat(600_000)
        );
        let mixed: String = (0..150).map(|count| game.repeat(count) + &large).collect();
        assert_eq!(status_within(128, "check", &mixed), Some(0));
    }
}

#[test]
fn objects_with_nothing_between_them_may_pass_the_limit_of_a_line() {
    let game = format!(
        r#"{{"note":"}}{{{}","moves":[{{"side":"white","dice":[6,5],"steps":[[24,13]]}}]}}"#,
        "x".repeat(1000)
    );
    let files = folder(&[("games.json", game.repeat(2000).as_bytes())]);
    for threads in [1, 2] {
        let path = files.path().join("games.json");
        let report = run(&format!("check -j{threads} {}", path.display()), "").out;
        assert!(report.contains("2,000 games, 2,000 turns: 2,000 valid"));
    }
}
