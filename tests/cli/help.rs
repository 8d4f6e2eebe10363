//! Help, suggestions, `explain`, `completions` and `man`.

use crate::{finding_examples, run};

const COMMANDS: [&str; 11] = [
    "check",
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
        assert!(
            run(&format!("{name} --help"), "")
                .out
                .contains(&format!("Examples:\n  nardy {name}")),
            "{name}"
        );
        assert!(
            page.contains(&format!(".SH \"NARDY {}\"", name.to_uppercase())),
            "{name}"
        );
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
        assert!(
            refused.status == 2 && refused.err.contains(meant),
            "{}",
            refused.err
        );
    }
}

#[test]
fn each_code_is_explained_with_its_example() {
    for (code, example) in finding_examples() {
        let out = run(&format!("explain {code}"), "").out;
        assert!(
            out.contains(example.lines().next().unwrap()) && out.contains(&format!("[{code}]: ")),
            "{out}"
        );
    }
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(
            run(&format!("completions {shell}"), "")
                .out
                .contains("include-invalid"),
            "{shell}"
        );
    }
}
