//! Who played, who won and who began, as clubs and servers write it. Each record is read right or says what it lacks.

use crate::records;

const REPORTED_OIN: &str = "0 turns, White Oin 1 Reported";
const REPORTED_MARS: &str = "0 turns, White Mars 2 Reported";
const TURNS: &str = "6-5: 24/13 / 3-2: 24/19";
const TWO: &str = "2 turns, unfinished";

/// Each game's players, as `white v black`.
fn players(record: &str) -> Vec<String> {
    let name = |game: &nardy::CheckedGame, side| game.player(side).unwrap_or("?").to_owned();
    let pair = |game| {
        format!(
            "{} v {}",
            name(game, nardy::Side::White),
            name(game, nardy::Side::Black)
        )
    };
    nardy::check(record.replace(" / ", "\n"), None)
        .iter()
        .map(pair)
        .collect()
}

#[test]
fn the_ways_to_name_the_players() {
    for heading in [
        "Партия 2. Север — Юг",
        "2-я партия. Север - Юг",
        "Север v Юг",
        "Белые - Север / Чёрные - Юг",
        "Белыми: Север / Чёрными: Юг",
        "Белыми играет: Север / Чёрными играет: Юг",
        "Чёрные - Юг, белые - Север.",
        "Игрок 1: Север / Игрок 2: Юг",
        "White: Север, Black: Юг",
        "Юг (Black)      Север (White)",
        "Белые;Север;;Чёрные;Юг",
    ] {
        assert_eq!(
            players(&format!("{heading} / {TURNS}")),
            ["Север v Юг"],
            "{heading}"
        );
    }
}

#[test]
fn a_name_ends_where_its_sentence_goes_on() {
    assert_eq!(
        players("Ann Lee beat Bob Day with a mars"),
        ["Ann Lee v Bob Day"]
    );
}

#[test]
fn a_logs_players_keep_the_colours_that_it_gives_them() {
    let swapped = "game_id,player,color,dice,move / a,ann,white,6-5,24/13 / a,bob,black,3-2,24/19 / b,bob,white,6-5,24/13 / b,ann,black,3-2,24/19";
    assert_eq!(players(swapped), ["ann v bob", "bob v ann"]);
    let nested = r#"{"p1":{"name":"ann","color":"black"},"p2":{"name":"bob","color":"white"},"moves":[{"dice":[6,5],"steps":[[24,13]]}]}"#;
    assert_eq!(players(nested), ["bob v ann"]);
    let joined = r#"{"type":"joined","white":"ann","black":"bob"} / {"type":"move","color":"black","dice":[6,5],"move":"24/13"}"#;
    assert_eq!(players(joined), ["ann v bob"]);
}

records! {
    a_list_of_results: "north - south 2:0 / north 1:0 east / north beat east" => REPORTED_MARS, REPORTED_OIN, REPORTED_OIN;
    a_table_of_results: "Белые;Чёрные;Победитель;Марс / Север;Юг;Север;да / Юг;Север;Юг;нет" => REPORTED_MARS, REPORTED_OIN;
    points_for_each_player: "Player 1,Player 2,P1 points,P2 points / ann,bob,2,0" => REPORTED_MARS;
    a_mars_on_a_line_of_its_own: "Белые: Север / Чёрные: Юг / Результат: Север / Марс: да" => REPORTED_MARS;
    a_score_that_no_game_has_is_a_match: "north - south 5:3" => "0 turns";
    a_result_and_its_moves_in_two_tables_get_a_warning:
        "Game,White,Black,Result / 1,ann,bob,1-0 /  / Game,Side,Dice,Move / 1,White,6-5,24/13" => REPORTED_OIN, "1 turns, assumed, unfinished";

    a_labelled_number_out_of_order_is_no_roll: "Turn 1: White 6-5: 24/13 / Turn 31: Black 3-2: 24/19" => TWO;
    who_starts_in_words: "Black starts / 6-5: 24/13 / White 3-2: 24/19" => TWO;
    words_that_may_say_who_starts: format!("White: north / Black: south / south had the honour / {TURNS}") => "2 turns, assumed, unfinished";
    a_first_message_from_black: "White: north / Black: south / [21:45] south: 6-5 24/13" => "1 turns, assumed, unfinished";
    a_flag_for_the_side: "is_white,dice,move / f,6-5,24/13 / t,3-2,24/19 / Black resigns" => "2 turns, White Oin 1 Resignation";
    a_field_that_may_be_the_side: "xq,dice,move / p2,6-5,24/13 / p1,3-2,24/19" => "2 turns, assumed, unfinished";
    words_between_games_may_be_new_names:
        format!("White: north / Black: south / {TURNS} / Result: 1-0 /  / then Ann and Bob sat down / 1. 6-5: 24/13") => "2 turns, White Oin 1 Resignation, ended-early", "1 turns, assumed, unfinished";

    a_turn_in_a_tag_is_not_lost: format!("[Note \"6-5: 24/18 24/19\"] / {TURNS}") => "0 turns, syntax";
    a_broken_number_costs_no_row: "Ход;Цвет;Зары;Ходы / #REF!;Белые;6-5;24/18 24/19" => "1 turns, head-limit@1, unfinished";
    a_broken_game_number_cuts_no_game: "Game,Dice,Move / 7,6-5,24/13 / #REF!,3-2,24/19" => TWO;
    a_pass_after_an_id_is_no_row_of_tags:
        "Position: 18 6 | 24 12 / Game,Turn,Side,Dice,Move,Note / g0,1,White,6-6,pass,x / g0,2,Black,6-6,pass,x" => TWO;
    moves_beside_a_result_are_not_passed_over:
        format!("White;Black;Winner;xq / ann;bob;ann;{}", "<6 5 24 18 18 13>".repeat(20)) => "0 turns, syntax";
    a_move_under_an_unknown_heading_is_no_pass: "dice,xa,xb / 6-5,24,13" => "0 turns, syntax";
    the_die_in_brackets: "3-2: 24/21(3) 21/19(2) / 4-2: 24/20(4) 20/18(2)" => TWO;
    points_counted_from_zero: "6-5: 0/11 / 3-2: 12/17 / 4-1: 11/16" => "3 turns, unfinished";
    dice_and_moves_in_words: "куш 5 с 24 на 4 / З-2: 24-l9" => TWO;
    a_beaver: format!("{TURNS} / White doubles / Black beavers / Black resigns") => "2 turns, White Oin 4 Resignation";
    jacoby_makes_a_mars_an_oin: format!("Jacoby: On / {TURNS} / Black resigns mars") => "2 turns, White Mars 1 Resignation";
    a_roll_before_a_resignation_is_no_pass: "6-5: 24/13 / 4-2: / Black resigns" => "1 turns, White Oin 1 Resignation";
    another_variant: format!("Variant: Gulbara / {TURNS}") => "0 turns, not-long-nardy";
    a_logged_winner_that_is_wrong_is_a_warning:
        r#"{"position":"1 | 6x14","winner":"black","moves":[{"dice":[2,1],"steps":[[1,0]]}]}"# => "1 turns, White Oin 1 BearOff, wrong-result";
}
