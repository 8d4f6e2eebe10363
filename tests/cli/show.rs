use crate::{HOSTILE, fixture, run};

#[test]
fn the_board_in_text() {
    insta::assert_snapshot!(run("show --game 2 --turn 30 --side black", fixture("club.txt")).out);
}

#[test]
fn all_turns_follow_the_start_and_a_turn_past_the_end_is_refused() {
    let boards = run("show --game 1 --all", fixture("club.txt")).out;
    assert_eq!(boards.matches("north v south").count(), 5);
    let refused = run("show --game 1 --turn 5", fixture("club.txt"));
    assert_eq!(refused.status, 2);
    assert!(refused.err.contains("has no turn 5: 4 were judged"));
}

#[test]
fn the_picture_marks_the_last_move_and_escapes_names() {
    let start = run("show --format svg --turn 0", HOSTILE).out;
    let after = run("show --format svg --turn 1", HOSTILE).out;
    assert!(after.starts_with("<svg xmlns="));
    assert!(after.contains("&lt;script&gt;"));
    assert!(!after.contains(['\u{1b}', '\u{9b}']));
    assert!(after.contains("stroke-linecap"));
    assert!(!start.contains("stroke-linecap"));
}

#[test]
fn a_move_is_written_in_the_numbers_of_the_board() {
    let out = run("show --side black", "White 6-5: 24/18 18/13").out;
    assert!(out.contains("6-5: 12/6 6/1."), "{out}");
}
