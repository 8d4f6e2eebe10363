//! Rules about a game as a whole.

use crate::records;

const TWO_TURNS: &str = "White 6-5: 24/13 / Black 3-2: 24/19";
const LAST_ROLL: &str = "Rules: classic,last-roll=on";

fn in_match(score: &str, rest: &str) -> String {
    format!("Match: 5 / Crawford: On / Score: {score} / {rest} / ")
}

records! {
    a_mars_is_a_win_before_any_checker_is_off: "Position: 1 | 6x15 / 21: 1/off" => "1 turns, White Mars 2 BearOff";
    a_tied_opening_is_thrown_again: "Opening: 3-3 / Opening: 2-5 / 65: 24/13 / White resigns" => "1 turns, Black Oin 1 Resignation";
    sport_never_begins_with_a_double: "Rules: sport / 55: 24/4" => "1 turns, opening-dice@1, unfinished";
    a_position_has_no_opening: "Rules: sport / Position: 24x15 | 24x15 / 55: 24/4" => "1 turns, unfinished";
    an_illegal_move_stands_and_causes_no_flood: "65: 24/18 24/19 / 32: 24/19 / 21: 18/16 19/18" => "3 turns, head-limit@1, unfinished";
    an_impossible_move_stops_the_replay: "65: 20/9 / 32: 20/15 / Result: White wins" => "1 turns, empty-point@1";
    the_smaller_die_is_a_warning_in_classic: "Position: 18 1x14 | 22x15 / 53: 18/15" => "1 turns, smaller-die@1, unfinished";
    an_unwritten_pass_does_not_swap_unwritten_sides: "Position: 6 1 | 15x15 / Black 21: 15/12 / 21: 15/12" => "2 turns, missing-roll@2, unfinished";
    a_koks_is_never_right: "Position: 1 | 24x15 / 21: 1/off / Результат: белые, кокс" => "1 turns, White Mars 2 BearOff, wrong-result";
    twice_the_cube_is_a_resigned_mars: format!("{TWO_TURNS} / Black resigns / Result: 2-0") => "2 turns, White Mars 2 Resignation";
    a_mars_cannot_be_resigned_after_bearing_off: "Position: 9 | 6x14 / 21: 9/6 / Black resigns mars" => "1 turns, White Oin 1 Resignation, wrong-result";
    a_win_on_time_is_a_forfeit: format!("{TWO_TURNS} / Result: Black wins on time") => "2 turns, Black Oin 1 Forfeit";
    a_winner_and_no_turns_is_a_walkover: "White: a / Black: c / Result: Black wins" => "0 turns, Black Oin 1 Forfeit";
    a_score_and_no_turns_is_only_reported: "White: a / Black: c / Result: 0-2" => "0 turns, Black Mars 2 Reported";

    the_last_roll_can_draw: format!("{LAST_ROLL} / Position: 1 | 1 / 21: 1/off / 21: 1/off") => "2 turns, nobody Draw 0 BearOff";
    or_save_a_mars: format!("{LAST_ROLL} / Position: 1 | 1x15 / 21: 1/off / 21: 1/off(2)") => "2 turns, White Oin 1 BearOff";
    or_be_left_out: format!("{LAST_ROLL} / Position: 1 | 1x15 / 21: 1/off") => "1 turns, White Mars 2 BearOff";
    and_then_a_result_that_it_could_give_is_believed: format!("{LAST_ROLL} / Position: 1 | 1 / 21: 1/off / Result: draw") => "1 turns, nobody Draw 0 BearOff";
    only_the_second_player_gets_it: format!("{LAST_ROLL} / Position: 6 | 1 / 21: 6/3 / 21: 1/off / 21: 3/off") => "2 turns, play-after-end@3";

    the_cube_multiplies: format!("{TWO_TURNS} / White doubles / Black takes / Black resigns mars") => "2 turns, White Mars 4 Resignation";
    a_drop_loses_the_old_value: format!("{TWO_TURNS} / doubles / drops") => "2 turns, White Oin 1 Drop";
    a_double_comes_before_ones_own_roll: format!("{TWO_TURNS} / Black doubles / Black takes") => "2 turns, cube-misuse@3, unfinished";
    a_double_needs_an_answer: format!("{TWO_TURNS} / White doubles / White 21: 24/21") => "3 turns, cube-misuse@3, unfinished";
    a_wrong_value_is_one_finding: format!("{TWO_TURNS} / White doubles to 8 / Black takes / Black resigns / Result: 8-0") => "2 turns, White Oin 2 Resignation, cube-misuse@3";

    the_last_points_may_be_cut_down: in_match("4-2", "Position: 1 | 6x15 / 21: 1/off / Result: 1-0") => "1 turns, White Mars 2 BearOff";
    players_may_change_colours_in_a_match:
        format!("White: a / Black: c / {}White: c / Black: a / {}", in_match("0-0", "Result: 1-0"), in_match("0-1", "Result: 1-0"))
        => "0 turns, White Oin 1 Reported", "0 turns, White Oin 1 Reported";
    one_mistyped_score_is_one_finding: ["0-0", "3-0", "2-0"].map(|score| in_match(score, "Result: 1-0")).concat()
        => "0 turns, White Oin 1 Reported", "0 turns, White Oin 1 Reported, wrong-score", "0 turns, White Oin 1 Reported";
    nobody_doubles_in_the_crawford_game_but_anybody_after_it:
        [("3-1", "Black resigns"), ("4-1", "Black doubles / White drops"), ("4-2", "Black doubles / White drops")]
            .map(|(score, end)| in_match(score, &format!("65: 24/13 / {end}"))).concat()
        => "1 turns, White Oin 1 Resignation", "1 turns, Black Oin 1 Drop, cube-misuse@2", "1 turns, Black Oin 1 Drop";

    a_hit_is_short_backgammon: "31: 24/20 / 62: 24/18 13/11*" => "0 turns, not-long-nardy";
    so_is_the_bar: "31: 24/20 / 62: bar/23 24/18" => "0 turns, not-long-nardy";
    but_one_slip_that_happens_to_fit_is_not: "21: 24/21 / 21: 24/21 / 31: 8/5 21/20" => "3 turns, empty-point@3";
    ten_thousand_turns_are_judged: format!("Position: 18 6 | 24 12 / {}", "66: - / ".repeat(10_000)) => "10000 turns, unfinished";
    one_more_is_too_large_and_costs_no_other_game: format!("{}Game 2 / {TWO_TURNS}", "11: - / ".repeat(10_001)) => "0 turns, too-large", "2 turns, unfinished";
}
