//! The documents say what the program does.

use crate::{folder, run, run_in};

#[test]
fn the_commands_in_the_readmes_print_what_is_shown() {
    for page in ["README.md", "README.ru.md"] {
        let text = std::fs::read_to_string(page).unwrap().replace("\r\n", "\n");
        let examples: Vec<&str> = text.split("```console\n$ nardy ").skip(1).collect();
        assert!(!examples.is_empty(), "{page}");
        for example in examples {
            let (arguments, rest) = example.split_once('\n').unwrap();
            let shown = rest.split("```").next().unwrap();
            let done = run(arguments, "");
            assert_eq!(done.out + &done.err, shown, "{page}: {arguments}");
        }
    }
}

#[test]
fn every_code_is_in_the_list_of_findings() {
    let page = std::fs::read_to_string("docs/findings.md").unwrap();
    let explained = run("explain", "").out;
    let codes: Vec<&str> = explained.split("\n\n").step_by(2).collect();
    assert_eq!(codes.len(), 25);
    for code in codes {
        assert!(page.contains(&format!("| `{code}` |")), "{code}");
    }
}

#[test]
fn the_readmes_other_commands_work() {
    let names = [
        "fixtures/season.txt",
        "fixtures/swiss.txt",
        "fixtures/workbook.xlsx",
    ];
    let contents = names.map(|name| std::fs::read(name).unwrap());
    let files = folder(&[0, 1, 2].map(|file| (names[file], &contents[file][..])));
    let readme = std::fs::read_to_string("README.md").unwrap();
    let commands: Vec<&str> = readme
        .lines()
        .filter_map(|line| line.strip_prefix("nardy ")?.split(['|', '#']).next())
        .collect();
    assert!(commands.len() >= 5);
    for arguments in commands {
        let done = run_in(files.path(), arguments);
        assert_eq!(done.err, "", "{arguments}");
        assert_eq!(done.status, 0, "{arguments}");
    }
    assert!(files.path().join("report.html").exists());
}
