//! Help, suggestions, `explain`, `completions` and `man`.

use crate::{Example, finding_examples, run};

const COMMANDS: [&str; 12] = [
    "check",
    "fix",
    "stats",
    "show",
    "export",
    "moves",
    "simulate",
    "analyze",
    "explain",
    "schema",
    "completions",
    "man",
];

#[test]
fn nardy_alone_shows_help_and_each_command_has_examples() {
    assert!(run("", "").err.contains("Usage: nardy"));
    let page = run("man", "").out;
    for name in COMMANDS {
        let help = run(&format!("{name} --help"), "").out;
        assert!(
            help.contains(&format!("Examples:\n  nardy {name}")),
            "{name}"
        );
        let heading = format!(".SH \"NARDY {}\"", name.to_uppercase());
        assert!(page.contains(&heading), "{name}");
    }
}

#[test]
fn a_mistyped_word_gets_a_suggestion() {
    for (arguments, meant) in [
        ("chek", "'check'"),
        ("stats --table player", "'players'"),
        ("check --rules sport,last-rol=on", "`last-roll`?"),
        ("explain sixblock", "'six-block'"),
    ] {
        let refused = run(arguments, "");
        assert_eq!(refused.status, 2, "{}", refused.err);
        assert!(refused.err.contains(meant), "{}", refused.err);
    }
}

#[test]
fn each_code_is_explained_with_its_example() {
    for Example { code, text } in finding_examples() {
        let out = run(&format!("explain {code}"), "").out;
        assert!(out.contains(text.lines().next().unwrap()), "{out}");
        assert!(out.contains(&format!("[{code}]: ")), "{out}");
    }
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(&format!("completions {shell}"), "").out;
        assert!(script.contains("include-invalid"), "{shell}");
    }
}

#[test]
fn help_in_russian_has_every_option_and_no_english_sentence() {
    for name in COMMANDS.into_iter().chain([""]) {
        let english = run(&format!("{name} -h --lang en"), "").out;
        let russian = run(&format!("{name} -h --lang ru"), "").out;
        for option in english
            .split_whitespace()
            .filter(|word| word.starts_with("--") && word.ends_with(char::is_alphabetic))
        {
            assert!(russian.contains(option), "{name} {option}");
        }
        for word in ["Help-", "Usage", "Options", "default:", " the "] {
            assert!(!russian.contains(word), "{russian}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn russian_is_taken_from_a_list_of_languages() {
    let mut command = crate::command("--help");
    command.env("LANGUAGE", "uk:ru");
    assert!(crate::finish(command, "").out.contains("Примеры:"));
}
