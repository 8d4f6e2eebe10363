use crate::{fixture, folder, run, run_in};

/// Every command that writes a report. Those that read games get a short one with a fault, unless they name a file.
const REPORTS: &str = "check|check --color always|check -f short|check -f json|check -f jsonl|check fixtures/russian.txt|\
check -f json --failing fixtures/russian.txt|stats|stats --color always|stats --table dice|stats -f md|stats -f html|\
stats -f json|stats -f json --table openings|stats -f csv --excel|stats -f csv --table overview|stats -f csv --table mars|\
stats -f csv --table players|stats -f csv --table head-to-head|stats -f csv --table dice|stats -f csv --table openings|\
stats -f csv --table violations|\
analyze --depth 1|analyze --turns --depth 1|analyze --summary --depth 1|analyze -f jsonl --game 1|analyze -f html --game 1|\
analyze -f json --game 1|analyze -f csv --game 1|analyze --summary -f json --game 1|analyze --summary -f csv --game 1|\
analyze --turn 2|analyze --turn 2 -f jsonl|moves --cube|moves --cube -f json|show -f html|show|show --all|\
show -f svg|moves --dice 6-5|moves --dice 2-1 --rank|moves --dice 2-1 -f json|moves --batch|moves --perft 1|explain|\
explain head-limit|explain syntax|explain wrong-score|explain too-large|schema|schema check|schema export-turn|schema moves";

#[test]
fn reports_in_a_folder_are_skipped_in_both_languages() {
    let club = fixture("club.txt");
    let files = folder(&[("club.txt", club.as_bytes())]);
    let expected = run_in(files.path(), "check -f jsonl .").out;
    let mut names = Vec::new();
    for language in ["en", "ru"] {
        for arguments in REPORTS.split('|') {
            let report = run(&format!("{arguments} --lang {language}"), &club).out;
            assert!(!report.is_empty(), "{arguments}");
            let name = format!("{} {language}.txt", arguments.replace('/', " "));
            std::fs::write(files.path().join(&name), report).unwrap();
            names.push(name);
        }
    }
    let checked = run_in(files.path(), "check -f jsonl .");
    for name in names {
        let is_noted = |line: &str| line.contains("skipped") && line.contains(&name);
        assert!(checked.err.lines().any(is_noted), "{name}");
    }
    assert_eq!(checked.out, expected);
}

#[test]
fn exports_and_records_that_resemble_a_report_are_read() {
    let club = fixture("club.txt");
    let mut records = Vec::new();
    for format in [
        "jsonl",
        "text",
        "mat",
        "csv",
        "csv --per turn",
        "jsonl --per turn",
    ] {
        records.push(run(&format!("export -f {format}"), &club).out);
    }
    for title in [
        "unfinished\n\n",
        "Game 1, north v south\n═════════════════════\n\n",
        "2 games read, 1 counted.\n\n",
        "# Long nardy statistics\n\n",
    ] {
        records.push(format!("{title}65: 24/13\nBlack resigns\n"));
    }
    records.push(run("stats", &club).out + &club);
    records.push(run("check -f jsonl", &club).out + &records[0]);
    for record in records {
        let files = folder(&[("games.txt", record.as_bytes())]);
        let checked = run_in(files.path(), "check -f jsonl .");
        assert!(!checked.out.is_empty(), "{record}");
    }
}
