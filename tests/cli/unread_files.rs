//! Files in a folder or an archive that may hold games and cannot be read.

use serde_json::json;

use crate::files::{GAME, zip};
use crate::{folder, run, run_in};

#[test]
fn they_are_listed_and_fail_only_a_strict_run() {
    let locked = std::fs::read("fixtures/archives/password.7z").unwrap();
    let packed = zip(&[
        ("a.docx", &zip(&[("word/document.xml", b"")])),
        ("b.pdf", b"%PDF-"),
        ("c.7z", &locked),
        ("d.txt", GAME),
    ]);
    let files = folder(&[("s", &packed)]);
    let checked = run_in(files.path(), "check -f json s");
    let expected = json!([
        {"file": "s/a.docx", "reason": "unsupported-format"},
        {"file": "s/b.pdf", "reason": "unsupported-format"},
        {"file": "s/c.7z/z.txt", "reason": "encrypted"},
    ]);
    assert_eq!(checked.json()["summary"]["unread_files"], expected);
    assert_eq!(checked.status, 0);
    assert_eq!(run_in(files.path(), "check --strict s").status, 2);
    let text = run_in(files.path(), "check s").out;
    assert!(
        text.contains("3 files that may hold games could not be read."),
        "{text}"
    );
}

#[test]
fn files_that_hold_no_games_are_not_listed_and_fail_no_run() {
    let report = run("stats -f html", GAME).out;
    let files = folder(&[
        ("a.txt", GAME),
        ("empty", b""),
        ("notes.md", b"hello"),
        ("photo", b"\x89PNG"),
        ("program", b"\x7fELF"),
        ("report.html", report.as_bytes()),
    ]);
    let checked = run_in(files.path(), "check --strict -f json .");
    assert_eq!(checked.json()["summary"]["unread_files"], json!([]));
    assert_eq!(checked.status, 0);
}

#[test]
fn one_that_is_damaged_or_past_a_limit_fails_any_run() {
    let long_line = vec![b'x'; 2 << 20];
    let cases: [(&[u8], &str); 2] = [(&long_line, "past-limit"), (b"\x1f\x8b", "damaged")];
    for (bytes, reason) in cases {
        let files = folder(&[("a", GAME), ("b", bytes)]);
        let checked = run_in(files.path(), "check -f json .");
        assert_eq!(
            checked.json()["summary"]["unread_files"][0]["reason"],
            reason
        );
        assert_eq!(checked.status, 2);
    }
}

#[test]
fn the_first_thousand_are_listed_and_all_are_counted() {
    let names: Vec<String> = (0..1001).map(|index| format!("{index}.pdf")).collect();
    let members: Vec<(&str, &[u8])> = names
        .iter()
        .map(|name| (name.as_str(), &b"%PDF-"[..]))
        .collect();
    let summary = &run("check -f json", zip(&members)).json()["summary"];
    assert_eq!(summary["unread"], 1001);
    assert_eq!(summary["unread_files"].as_array().unwrap().len(), 1000);
}
