//! The documents say what the program does.

use crate::run;

#[test]
fn the_commands_in_the_readmes_print_what_is_shown() {
    trycmd::TestCases::new().env("LANGUAGE", "en").case("README.md").case("README.ru.md");
}

#[test]
fn every_code_is_in_the_list_of_findings() {
    let (page, explained) = (std::fs::read_to_string("docs/findings.md").unwrap(), run("explain", "").out);
    let codes: Vec<&str> = explained.split("\n\n").step_by(2).collect();
    assert_eq!(codes.len(), 23);
    codes.iter().for_each(|code| assert!(page.contains(&format!("| `{code}` |")), "{code}"));
}
