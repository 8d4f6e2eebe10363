//! One position, and one move in it.

use crate::{Run, command, finish};

fn ask(arguments: &str, position: &str, written: &str) -> Run {
    let mut asked = command(arguments);
    asked.args(["--position", position]);
    if !written.is_empty() {
        asked.args(["--move", written]);
    }
    finish(asked, "")
}

#[test]
fn a_move_is_judged_with_the_board_and_the_rule() {
    for language in ["en", "ru"] {
        let arguments = format!("moves --dice 6-5 --lang {language}");
        let illegal = ask(&arguments, "24(14) 13 | 24(15)", "24/18 24/19");
        let legal = ask(&arguments, "24(14) 13 | 24(15)", "24/18 13/8");
        assert_eq!([illegal.status, legal.status], [1, 0]);
        let lacking = ask(&format!("show --lang {language}"), "24x13 13 | 12x15", "");
        insta::assert_snapshot!(
            language,
            [illegal.out, legal.out, lacking.err, lacking.out].join("\n")
        );
    }
    let verdict = ask("moves --dice 6-5 -f json", "24x15 | 24x15", "24/18").json();
    assert_eq!(verdict["finding"]["code"], "incomplete-move");
}

#[test]
fn a_position_and_its_move_may_be_in_any_numbering() {
    let cases = [
        ("24x14 13 | 12x14 1", "1/20 12/6", ""),
        ("1x14 12 | 13x14 24", "24/5 13/19", ""),
        ("1(14) 12 | 1(14) 12", "12/17 1/7", ""),
        ("0x14 11 | 12x14 23", "23/4 12/18", ""),
        ("23x14 12 | 23x14 12", "12/7 23/17", "--numbering own-23"),
    ];
    for (position, written, flag) in cases {
        let asked = ask(
            &format!("moves --dice 6-5 --side black -f json {flag}"),
            position,
            written,
        );
        assert_eq!(
            asked.json()["position_after"],
            "24x14 13 | 24x13 18 8",
            "{position}"
        );
        assert_eq!(asked.err.contains("taken to be numbered"), flag.is_empty());
    }
}

#[test]
fn no_other_numbering_excuses_a_backward_move_or_a_shared_point() {
    let backward = ask("moves --dice 3-2", "24x14 8 | 24x15", "8/13");
    assert_eq!(backward.status, 1);
    assert!(backward.err.contains("--numbering"), "{}", backward.err);
    assert_eq!(ask("show", "24x14 12 | 24x15", "").status, 2);
}
