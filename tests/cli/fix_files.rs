//! `fix` may be given the only copy of a file.

use std::fs;

use crate::files::{gzip, zip};
use crate::fix::{GAME, mended, with_slip};
use crate::{folder, run, run_in};

#[test]
fn in_place_keeps_each_original_where_it_is_not_read_again() {
    let files = folder(&[
        ("a.txt", with_slip().as_bytes()),
        ("sound.txt", GAME.as_bytes()),
    ]);
    let read = |name: &str| std::fs::read_to_string(files.path().join(name)).unwrap();
    assert_eq!(run_in(files.path(), "fix . --in-place").status, 0);
    assert_eq!(read("a.txt"), mended());
    assert_eq!(run_in(files.path(), "check . -f jsonl").lines().len(), 2);

    let another_slip = GAME.replace("13/8", "13/?");
    std::fs::write(files.path().join("a.txt"), &another_slip).unwrap();
    run_in(files.path(), "fix . --in-place");
    assert_eq!(read("a.txt.nardy-original"), with_slip());
    assert_eq!(read("a.txt.2.nardy-original"), another_slip);
    assert_eq!(std::fs::read_dir(files.path()).unwrap().count(), 4);
}

#[test]
fn the_input_is_never_the_output_and_a_pipe_cannot_be_replaced() {
    let files = folder(&[("a.txt", with_slip().as_bytes())]);
    assert_eq!(run_in(files.path(), "fix a.txt -o a.txt").status, 2);
    assert_eq!(run("fix --in-place", with_slip()).status, 2);
    assert_eq!(
        std::fs::read_to_string(files.path().join("a.txt")).unwrap(),
        with_slip()
    );
}

#[test]
fn backups_and_files_of_the_desktop_are_passed_over_wherever_they_lie() {
    let slip = with_slip();
    let finished = format!("{GAME}Black resigns\n");
    let packed = gzip(slip.as_bytes());
    let members = [
        ("a.txt", finished.as_bytes()),
        ("a.txt.nardy-original", slip.as_bytes()),
        ("a.txt.2.nardy-original.gz", &packed),
        ("Thumbs.db", b"\xd0\xcf\x11\xe0"),
        (
            "desktop.ini",
            b"[.ShellClassInfo]\r\nIconResource=a.dll,3\r\n",
        ),
    ];
    let names = members.map(|(name, _)| name).join(" ");
    let files = folder(&members);
    let archive = folder(&[("all.zip", &zip(&members))]);
    for (place, paths) in [(&files, "."), (&files, &names), (&archive, "all.zip")] {
        let checked = run_in(place.path(), &format!("check -f jsonl --strict {paths}"));
        assert_eq!(
            (checked.lines().len(), checked.status),
            (1, 0),
            "{paths}: {}",
            checked.err
        );
    }

    assert_eq!(
        run_in(files.path(), &format!("fix --in-place {names}")).status,
        0
    );
    assert_eq!(
        run_in(files.path(), "fix --in-place a.txt.nardy-original").status,
        2
    );
    assert_eq!(fs::read_dir(files.path()).unwrap().count(), members.len());
    assert_eq!(
        run_in(files.path(), "fix a.txt.nardy-original").out,
        mended()
    );
}

#[test]
fn joined_files_keep_an_encoding_that_they_share_and_else_become_utf8() {
    let named = |name: &str, game: &str| format!("[White \"{name}\"]\n[Black \"Юг\"]\n{game}");
    let utf16 =
        |text: &str| -> Vec<u8> { text.encode_utf16().flat_map(u16::to_le_bytes).collect() };
    let windows = |text: &str| encoding_rs::WINDOWS_1251.encode(text).0.into_owned();
    let first = named("Север", GAME);
    let second = named("Восток", &with_slip());
    let both = first.clone() + &named("Восток", &mended());
    let cases = [
        (windows(first.trim_end()), windows(&second), windows(&both)),
        (utf16(first.trim_end()), utf16(&second), utf16(&both)),
        (
            windows(&first),
            utf16(&format!("\u{feff}{second}")),
            both.clone().into(),
        ),
    ];
    for (first, second, expected) in cases {
        let files = folder(&[("a.txt", &first), ("b.txt", &second)]);
        let fixed = run_in(files.path(), "fix a.txt b.txt -o m.txt");
        assert_eq!(fixed.status, 0, "{}", fixed.err);
        assert_eq!(fs::read(files.path().join("m.txt")).unwrap(), expected);
    }
}

#[test]
fn files_whose_games_would_run_together_are_not_joined() {
    let unnumbered = b"White 6-5: 24/18 18/13\nBlack 3-2: 24/21 21/19\n";
    let open_comment = b"White 6-5: 24/18 18/13 { a remark\n";
    let files = folder(&[("a.txt", open_comment), ("b.txt", unnumbered)]);
    let fixed = run_in(files.path(), "fix a.txt b.txt -o m.txt");
    assert_eq!(fixed.status, 2, "{}", fixed.err);
    assert!(!files.path().join("m.txt").exists());
}

#[test]
fn nothing_is_called_mended_if_the_output_is_not_written() {
    let files = folder(&[("a.txt", with_slip().as_bytes())]);
    let fixed = run_in(files.path(), "fix a.txt missing.txt -o m.txt");
    assert!(
        !fixed.err.contains("mended") && !fixed.err.contains("is now"),
        "{}",
        fixed.err
    );
    assert!(fixed.err.contains("m.txt was not written"), "{}", fixed.err);
}

#[test]
fn a_diff_counts_the_lines_of_the_whole_file() {
    let games = [with_slip(), GAME.repeat(3), with_slip()].concat();
    let diff = run("fix --diff", games).out;
    let headings: Vec<&str> = diff.lines().filter(|line| line.starts_with("@@")).collect();
    assert_eq!(headings, ["@@ -1,6 +1,6 @@", "@@ -20,6 +20,6 @@"]);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    use std::path::Path;
    use std::process::Command;

    use super::*;
    use crate::{Run, finish};

    fn run_under(limit: &str, folder: &Path, arguments: &str) -> Run {
        let mut shell = Command::new("sh");
        shell
            .arg("-c")
            .arg(format!("ulimit {limit}; exec \"$0\" {arguments} --lang en"))
            .arg(env!("CARGO_BIN_EXE_nardy"))
            .current_dir(folder);
        finish(shell, "")
    }

    #[test]
    fn a_write_that_fails_leaves_the_file_alone_and_claims_nothing() {
        let games = with_slip() + &GAME.repeat(100);
        let files = folder(&[("a.txt", games.as_bytes())]);
        for arguments in ["fix a.txt --in-place", "fix a.txt -o m.txt"] {
            let fixed = run_under("-f 2", files.path(), arguments);
            assert_eq!(fixed.status, 2);
            assert!(
                !fixed.err.contains("mended") && !fixed.err.contains("is now"),
                "{}",
                fixed.err
            );
            assert_eq!(
                fs::read_to_string(files.path().join("a.txt")).unwrap(),
                games
            );
            assert_eq!(fs::read_dir(files.path()).unwrap().count(), 1);
        }
    }

    #[test]
    fn the_file_and_its_backup_keep_the_owner_and_the_mode() {
        let files = folder(&[("a.txt", with_slip().as_bytes())]);
        let path = files.path().join("a.txt");
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        // Only root can give it away. For other users this tests the mode.
        let _ = chown(&path, Some(1234), Some(4321));
        let access = |name: &str| {
            let metadata = fs::metadata(files.path().join(name)).unwrap();
            (metadata.uid(), metadata.gid(), metadata.mode())
        };
        let before = access("a.txt");
        assert_eq!(run_in(files.path(), "fix a.txt --in-place").status, 0);
        assert_eq!(
            [access("a.txt"), access("a.txt.nardy-original")],
            [before; 2]
        );
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_large_file_is_mended_in_little_memory() {
        let remark = format!("# {}\n", "remark ".repeat(1000));
        let games = |game: String| format!("[White \"north\"]\n{game}{remark}").repeat(5000);
        let files = folder(&[("a.txt", games(with_slip()).as_bytes())]);
        let fixed = run_under("-v 100000", files.path(), "fix a.txt --in-place");
        assert_eq!(fixed.status, 0);
        assert!(fs::read_to_string(files.path().join("a.txt")).unwrap() == games(mended()));
    }
}
