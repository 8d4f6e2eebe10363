//! Folders, gzip, workbooks, limits and `-o`, which all commands share.

use std::io::Write;
use std::process::Stdio;

use crate::{command, fixture, folder, run, run_in};

pub const GAME: &[u8] = b"1. White 6-5: 24/13\nBlack resigns\n";

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

pub fn zip(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn each_unreadable_file_is_named_with_its_cause_and_costs_no_other() {
    let long_line = gzip(&vec![b'x'; 2 << 20]);
    let letter = zip(&[("word/document.xml", b"")]);
    let rows = r#"<table:table table:name="a"><table:table-row table:number-rows-repeated="90000"><table:table-cell office:value="1" table:number-columns-repeated="1000"/>"#;
    let vast = zip(&[
        (
            "mimetype",
            b"application/vnd.oasis.opendocument.spreadsheet",
        ),
        ("content.xml", rows.as_bytes()),
    ]);
    let cases: [(&str, &[u8], &str); 8] = [
        ("empty", b"", "empty: it is empty"),
        (
            "prose",
            b"Dear all,\nNote: see you on Friday\n",
            "prose: it holds no games",
        ),
        ("photo", b"\x89PNG\r\n", "photo: it is a picture (.png)"),
        ("packed", b"Rar!\x1a\x07", "packed: it is a .rar archive"),
        ("letter", &letter, "letter: it is a .docx document"),
        (
            "long",
            &long_line,
            "long:1: a line is longer than the limit",
        ),
        (
            "broken",
            b"PK\x03\x04 and no more",
            "broken: it is a damaged workbook",
        ),
        ("vast", &vast, "vast: the workbook is larger than the limit"),
    ];
    for (name, bytes, complaint) in cases {
        let files = folder(&[(name, bytes), ("good", GAME)]);
        let checked = run_in(files.path(), &format!("check -f jsonl {name} missing good"));
        assert!(checked.err.contains(complaint), "{}", checked.err);
        assert!(
            checked.err.contains("missing: there is no such file"),
            "{}",
            checked.err
        );
        assert_eq!(checked.status, 2);
        assert_eq!(checked.lines().len(), 1);
    }
}

#[test]
fn a_folder_is_read_in_name_order_and_files_without_games_are_only_named() {
    let files = folder(&[
        ("b.txt", GAME),
        ("a/z.txt", GAME),
        ("a/notes.md", b"hello"),
        (".git/x", GAME),
        ("package.json", b"{\"name\":\"x\"}"),
    ]);
    let checked = run_in(files.path(), "check -f jsonl .");
    let names: Vec<String> = checked
        .lines()
        .iter()
        .map(|game| game["file"].as_str().unwrap().replace('\\', "/"))
        .collect();
    assert_eq!(checked.status, 0);
    assert_eq!(names, ["./a/z.txt", "./b.txt"]);
    assert_eq!(
        checked.err.matches("note: skipped").count(),
        3,
        "{}",
        checked.err
    );
    let only_notes = folder(&[("notes.md", b"hello")]);
    assert_eq!(run_in(only_notes.path(), "check .").status, 2);
}

#[test]
fn json_of_another_program_does_not_hide_the_games_above_it() {
    let files = folder(&[(
        "a.txt",
        &[GAME, b"{\"note\":\"typed on Friday\"}\n"].concat(),
    )]);
    let games = run_in(files.path(), "check -f jsonl .").lines();
    assert_eq!(games[0]["valid"], true);
    assert_eq!(games[1]["findings"][0]["code"], "syntax");
}

#[test]
fn gzip_may_have_many_members_and_a_cut_one_gives_the_games_before_the_cut() {
    let season = gzip(fixture("season.txt").as_bytes());
    let twice = run("check -f jsonl", season.repeat(2));
    assert_eq!(twice.lines().len(), 132);
    let cut = run("check -f jsonl", &season[..season.len() / 2]);
    assert_eq!(cut.status, 2, "{}", cut.err);
    assert!(cut.err.contains("cut short"), "{}", cut.err);
    assert!(cut.lines().len() > 8, "{}", cut.err);
}

#[test]
fn a_workbook_names_the_sheet_and_row_and_its_dates_are_moves() {
    for name in ["workbook.xlsx", "workbook.ods"] {
        let games = run(&format!("check -f jsonl fixtures/{name}"), "").lines();
        assert_eq!(games[0]["valid"], true);
        assert_eq!(games[0]["turns"], 3);
        assert_eq!(games[0]["black"], "Юг");
        assert_eq!(games[1]["sheet"], "Апрель");
        assert_eq!(games[1]["findings"][0]["line"], 2);
    }
}

#[test]
fn utf16_needs_no_byte_order_mark_and_an_encoding_can_be_forced() {
    let text = "White: Ёж\n65: 24/13\n";
    let white = |arguments, bytes: &[u8]| run(arguments, bytes).lines()[0]["white"].clone();
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(white("check -f jsonl", &utf16), "Ёж");
    let russian = encoding_rs::WINDOWS_1251.encode(text).0;
    assert_eq!(
        white("check -f jsonl --encoding windows-1252", &russian),
        "¨æ"
    );
    assert_eq!(run("check --encoding klingon", text).status, 2);
}

#[test]
fn a_game_past_four_mebibytes_costs_no_other() {
    let filler = "x".repeat(1000) + "\n";
    let comment = format!(
        "65: 24/13 {{\n{}}}\n31: 24/20\nGame 2\n65: 24/13\n",
        filler.repeat(5000)
    );
    let object = format!(
        "{{\"moves\":[\n{}[]]}}\n{{\"moves\":[]}}\n",
        format!("\"{}\",\n", filler.trim()).repeat(5000)
    );
    for text in [comment, object] {
        let codes: Vec<_> = run("check -f jsonl", text)
            .lines()
            .iter()
            .map(|game| game["findings"][0]["code"].clone())
            .collect();
        assert_eq!(codes, ["too-large", "unfinished"]);
    }
}

#[test]
fn an_output_replaces_a_file_only_on_success_and_never_an_input() {
    let files = folder(&[("games/a.txt", GAME), ("games/report.html", b"old")]);
    let read = |name| std::fs::read(files.path().join(name)).unwrap();
    assert_eq!(
        run_in(files.path(), "stats games missing -o games/report.html").status,
        2
    );
    assert_eq!(read("games/report.html"), b"old");
    for input in ["games/a.txt", "games"] {
        let refused = run_in(
            files.path(),
            &format!("export {input} -o games/../games/a.txt"),
        );
        assert!(refused.err.contains("is one of the inputs"));
        assert_eq!(read("games/a.txt"), GAME);
    }
    for _ in 0..2 {
        assert_eq!(
            run_in(files.path(), "stats games -f html -o games/report.html").status,
            0
        );
    }
    assert!(read("games/report.html").starts_with(b"<!DOCTYPE html>"));
    let left_behind = std::fs::read_dir(files.path().join("games")).unwrap();
    assert_eq!(left_behind.count(), 2);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = command("simulate --games 100000000")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert_eq!(output.stderr, b"");
}

#[test]
fn filters_pick_games_and_say_when_they_pick_none() {
    let season = fixture("season.txt");
    let kept = |filter: &str| run(&format!("export {filter}"), &season).lines().len();
    assert_eq!(kept("--player БАРС"), 11);
    assert_eq!(kept("--player lynx --player otter"), 1);
    assert_eq!(kept("--since 16.01.2026 --until 2026-01-23"), 6);
    assert_eq!(kept("--game 3"), 1);
    assert_eq!(kept("--mars"), season.matches("wins mars").count());
    let as_mat = run("export -f mat", &season).out;
    let twice = season.clone() + &as_mat.replace("24/18 18/13", "24/13");
    assert_eq!(run("export --dedupe", twice).lines().len(), 66);
    let mistyped = run("export --player lnyx", &season);
    assert!(mistyped.err.contains("The nearest name is `Lynx`"));
    let ambiguous = run("export --since 2026-01-01", "Date: 03/04/2026\n65: 24/13");
    assert!(ambiguous.err.contains("could be either way round"));
}
