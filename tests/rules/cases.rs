//! One named case for each rule.

use nardy::{Position, RuleBook, Side, judge_move, legal_plays};

const START: &str = "24x15 | 24x15";

/// The code of the finding on White's turn, such as `6-5: 24/13`, or `legal`.
fn verdict(book: &str, position: &str, turn: &str) -> &'static str {
    let (dice, text) = turn.split_once(':').unwrap();
    let position = position.parse().unwrap();
    let dice = dice.parse().unwrap();
    let book = book.parse().unwrap();
    let verdict = judge_move(&position, Side::White, dice, book, text).unwrap();
    match verdict.finding() {
        Some(finding) if !verdict.is_legal() => finding.code(),
        _ => "legal",
    }
}

/// Makes a test of each line: `name: book, position, turn => verdict;`.
macro_rules! cases {
    ($($name:ident: $book:expr, $position:expr, $turn:expr => $verdict:expr;)*) => {
        $(#[test]
        fn $name() {
            assert_eq!(verdict($book, $position, $turn), $verdict);
        })*
    };
}

cases! {
    one_checker_leaves_the_head: "classic", START, "6-5: 24/18 24/19" => "head-limit";
    the_starters_three_doubles_free_a_second: "classic", START, "4-4: 24/16(2)" => "legal";
    the_second_must_leave_if_it_may: "classic", START, "6-6: 24/18" => "incomplete-move";
    a_third_never_leaves: "classic", START, "6-6: 24/18(3)" => "head-limit";
    any_stopped_double_frees_a_second_in_classic: "classic", "24x15 | 24x14 16", "5-5: 24/14(2)" => "legal";
    but_not_in_sport: "sport", "24x15 | 24x14 16", "5-5: 24/14(2)" => "head-limit";
    nor_where_only_the_opposing_head_counts: "classic,head=opposing-head", "24x15 | 24x14 4", "4-4: 24/20(2)" => "head-limit";
    the_exception_needs_all_fifteen_on_the_head: "classic", "24x14 23 | 24x15", "6-6: 24/18(2) 23/11" => "head-limit";
    one_checker_holds_a_point: "classic", "24x15 | 24x14 1", "6-5: 24/13" => "blocked-point";
    a_long_segment_takes_any_free_route: "classic", "24x15 | 24x14 6", "6-5: 24/13" => "legal";
    a_written_stop_is_binding: "classic", "24x15 | 24x14 6", "6-5: 24/18/13" => "blocked-point";
    a_checker_must_be_there: "classic", START, "6-5: 23/17 24/19" => "empty-point";
    a_circle_of_segments_supplies_no_checker: "classic", START, "3-3: 20/17 17/20" => "empty-point";
    nobody_moves_backwards: "classic", "24x14 13 | 24x15", "6-5: 13/19 24/19" => "wrong-distance";
    a_die_is_used_once: "classic", START, "5-2: 24/19 19/14" => "wrong-distance";
    six_in_a_row_is_forbidden: "classic", "24x10 23 22 21 20x2 | 24x15", "2-1: 20/19 24/22" => "six-block";
    until_an_opposing_checker_is_past: "classic", "24x10 23 22 21 20x2 | 24x14 3", "2-1: 20/19 24/22" => "legal";
    or_home_where_the_book_says_so: "classic,block-release=home", "11x10 10 9 8 7x2 | 24x14 9", "2-1: 7/6 11/9" => "six-block";
    a_run_may_span_24_and_1: "classic", "24x10 23 22 2 1 5 | 24x15", "3-1: 24/21 5/4" => "six-block";
    a_run_does_not_span_13_and_12: "classic", "16x9 15 14 13 12 11 | 22x15", "2-1: 16/14 16/15" => "legal";
    a_block_may_be_made_and_opened_in_classic: "classic", "24x11 23 22 21 20 | 24x15", "5-2: 24/19 19/17" => "legal";
    but_not_even_for_a_step_in_sport: "sport", "24x11 23 22 21 20 | 24x15", "5-2: 24/19 19/17" => "six-block";
    a_block_that_stood_is_no_new_fault: "classic", "24x10 23 22 21 20 19 | 24x15", "2-1: 24/21" => "legal";
    making_it_longer_is: "classic", "24x10 23 22 21 20 19 | 24x15", "5-1: 24/18" => "six-block";
    bearing_off_waits_for_the_last_checker: "classic", "9 3x14 | 6x15", "3-1: 3/off 9/8" => "early-bear-off";
    and_may_begin_in_mid_turn: "classic", "7 3x14 | 6x15", "3-1: 3/off 7/6" => "legal";
    two_checkers_may_come_home_and_leave_in_one_turn: "classic", "8x2 | 6x15", "4-4: 8/off(2)" => "legal";
    a_high_die_takes_the_rearmost: "classic", "4 2 | 6x15", "6-5: 2/off 4/off" => "legal";
    and_no_other: "classic", "5x2 2 | 6x15", "6-5: 5/off 2/off" => "bear-off-overshoot";
    points_are_held_inside_the_home_too: "classic", "6 1 | 15x15", "3-3: pass" => "legal";
    a_side_may_move_instead_of_bearing_off: "classic", "6x2 2 | 6x15", "2-1: 6/4 6/5" => "legal";
    a_last_checker_needs_only_one_die: "classic", "3 | 6x15", "6-1: 3/off" => "legal";
    both_dice_must_be_played_in_the_order_that_allows_it: "classic", "20 1x14 | 2x15", "6-3: 20/17" => "incomplete-move";
    a_side_with_a_step_cannot_pass: "classic", START, "2-1: pass" => "incomplete-move";
    either_die_will_do_in_classic: "classic", "18 1x14 | 22x15", "5-3: 18/15" => "legal";
    sport_demands_the_larger: "sport", "18 1x14 | 22x15", "5-3: 18/15" => "smaller-die";
}

#[test]
fn a_forced_pass_is_one_play() {
    let position: Position = "6 1 | 15x15".parse().unwrap();
    let dice = "3-3".parse().unwrap();
    let plays = legal_plays(&position, Side::White, dice, RuleBook::CLASSIC);
    assert_eq!(plays.len(), 1);
    assert_eq!(plays[0].to_string(), "pass");
    assert_eq!(plays[0].position(), position);
}

#[test]
fn a_position_that_cannot_exist_says_why() {
    let complaint = |text: &str| text.parse::<Position>().unwrap_err().to_string();
    assert_eq!(
        complaint("24x15 13 | 24x15"),
        "White has more than 15 checkers"
    );
    assert_eq!(
        complaint("12 | 24"),
        "both sides stand on one point: White's 12 is Black's 24"
    );
    assert!(complaint("25 | 24").starts_with("`25` is not a point"));
    assert!(complaint("24x15").starts_with("a position is"));
}

#[test]
fn a_book_is_written_by_the_nearer_name() {
    let written = |text: &str| text.parse::<RuleBook>().unwrap().to_string();
    assert_eq!(
        written("classic,opening=play,head=three-doubles,larger-die=on,block-check=every-step"),
        "sport"
    );
    assert_eq!(written("Sport, opening=reroll"), "sport,opening=reroll");
    let error = "classic,larger-dye=on".parse::<RuleBook>().unwrap_err();
    assert!(error.to_string().ends_with("Did you mean `larger-die`?"));
}
