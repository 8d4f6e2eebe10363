//! The ways in which people and programs write games down. None of them may turn into an accusation.

use crate::{records, verdicts};

/// What most records here come to: White 6-5 24/13, Black 3-2 24/19, White 4-1 13/8, and no end.
const THREE: &str = "3 turns, unfinished";
const RESIGNED: &str = "3 turns, White Oin 1 Resignation";
const PLAIN: &str = "1. White 6-5: 24/13 / 2. Black 3-2: 24/19 / 3. White 4-1: 13/8";

records! {
    two_columns: "1) 6:5 24-13   3:2 24-19 / 2) 4:1 13-8" => THREE;
    two_columns_where_black_starts: "1.                 6:5 24-13 / 2. 3:2 24-19     4:1 13-8 / White resigns" => "3 turns, Black Oin 1 Resignation";
    second_dice_that_could_be_a_segment_get_a_message: "1. 6-5 24-18 18-13   3-2 24-19" => "0 turns, syntax";
    numbers_without_a_stop: "1 6-5 24/13 / 2 3-2 24/19 / 3 White 4-1 13/8" => THREE;
    a_colon_after_the_side: "White: 6-5 24/13 / Black: 3-2, 24/19. / White: rolls 4-1, plays 13/8" => THREE;
    names_that_resemble_sides: "White: B / Black: White Fox / B 65 24/13 / white  fox 32 24/19 / b 41 13/8 / White Fox resigns" => RESIGNED;
    a_dash_between_segments: "65: 24/18 - 18/13 / 32 - 24/19 / 41: 13 - 9 - 8" => THREE;
    a_move_broken_over_two_lines_gets_a_message: "65: 24/18 / 18/13" => "0 turns, syntax";
    half_a_move_is_not_judged: "65: 24/18 and then 18/13" => "0 turns, syntax";
    one_board_with_the_24_for_black: "65: 12/1 / 32: 24/19 / 41: 1/20" => THREE;
    rising_on_one_board: "65: 7/12 1/7 / 32: 13/18 / 41: 12/17" => THREE;
    a_numbering_tag_overrides: "Numbering: rising / 65: 24/13" => "1 turns, empty-point@1";
    a_point_that_is_not_on_the_board: "65: 24/31" => "0 turns, syntax@1";

    turns_told_in_words: "Turn 1: White rolls 6-5 and plays 24 to 13 / Ход 2. Чёрные 3х2 24 на 19 / - White 4-1: 13/8" => THREE;
    the_habits_of_chess: "1. 65 24/13 / 1... 32 24/19 / 2. 41 13/8 / Black resigns / 1-0" => RESIGNED;
    a_score_after_the_last_move_is_no_segment: "Position: 2 | 6x14 / 65: 2/off 1-0" => "0 turns, syntax";
    numbers_with_nothing_between_them_get_a_message: "б 6 5 24 18 18 13" => "0 turns, syntax";
    dice_that_happen_to_be_the_next_number: "Position: 6x2 | 24x15 / 10. Black 64 24/20 20/14 / 11 6-5 5-4 4-3 6-5" => "2 turns, unfinished";
    a_walkover_in_brackets_names_the_winner: "Результат: Белые (неявка)" => "0 turns, White Oin 1 Forfeit";

    titles_with_dates_and_times_are_skipped: format!("14.03.2026 / 12 games, from 19:30 / Season 2025/26 / 14 March 2026 / {PLAIN} / ---- / Thanks to all") => THREE;
    words_between_turns_are_a_fault: "65: 24/13 / he was late / 32: 24/19" => "1 turns, syntax";
    a_mistyped_last_event_is_no_footer: format!("{PLAIN} / Black resgins") => "3 turns, syntax";
    a_pass_by_an_unknown_name_is_no_tag: format!("{PLAIN} / Ivan: 6-6") => "3 turns, syntax";
    a_note_does_not_cut_a_game_in_two: "65: 24/13 / Note: a long think / 32: 24/19 / 41: 13/8" => THREE;
    a_bad_line_costs_only_its_game: format!("{PLAIN} / 1. Whyte 6-5: 24/13 / 2. Black 3-2: 24/19 / {PLAIN}") => THREE, "0 turns, syntax", THREE;
    an_unclosed_comment_costs_only_its_game: format!("65: 24/13 {{ oops / Game 2 / {PLAIN}") => "1 turns, syntax", THREE;
    even_when_a_later_one_closes: format!("65: 24/13 {{ oops / Game 2 / {PLAIN} {{fine}}") => "1 turns, syntax", THREE;
    a_comment_may_hold_a_whole_game: format!("{{ / [White \"x\"] / {PLAIN} / }} / {PLAIN}") => THREE;
    a_result_may_head_each_game: format!("[Result \"1-0\"] / [White \"a\"] / {PLAIN} / Black resigns /  / ").repeat(2) => RESIGNED, RESIGNED;
    a_resignation_may_follow_the_result: format!("{PLAIN} / Result: White wins / Black resigns") => RESIGNED;
    a_date_under_the_last_game_is_no_game: format!("{PLAIN} / Date: 14.03.2026") => THREE;
    a_bad_rules_tag_is_not_judged_by_a_guess: format!("Rules: sprot / {PLAIN}") => "0 turns, syntax";
    a_move_of_a_thousand_segments: format!("65: {}", "24/23 23/24 ".repeat(500)) => "1 turns, wrong-distance@1, unfinished";
    ten_thousand_tags: (0..10_000).map(|tag| format!("[T{tag} \"x\"] / ")).collect::<String>() + PLAIN => THREE;

    columns_in_any_order: "Move,Note,Dice,Side / 24/13,\"a, b\",6-5,W / 24/19,,\"3,2\",B / 13/8,\"two / lines\",41.0,W" => THREE;
    a_russian_sheet_under_a_title: "Вечер в клубе;;; / Белые;Север;; / ;;; / №;Игрок;Зары;Ход / 1;Север;06.май;24-13 / 2;Чёрные;3:02;24-19 / 3;Север;4,1;13.авг / ;Чёрные;;сдаются" => RESIGNED;
    a_sheet_with_no_header: "1\tWhite\t6:05\t24/13 / 2\tBlack\t3-2\t24/21\t21/19 / 3\tWhite\t4-1\t13-Aug" => THREE;
    a_sheet_with_a_pair_of_columns_for_each_side: "No;Dice;Move;Dice;Move / 1;6-5;24/13;3-2;24/19 / 2;4-1;13/8;;" => THREE;
    a_sheet_with_a_column_for_each_die: "Die 1,Die 2,Move / 6,5,24/13 / 3,2,24/19 / 4,1,13/8" => THREE;
    a_sheet_with_whole_turns: "#;White;Black / 1;6-5: 24/13;3-2: 24/19 / 2;4-1: 13/8;resigns" => RESIGNED;
    every_cell_in_quotes: r#""Game","Dice","Move" / "","65","24/13" / "1","32","24/19" / "1","41","13/8""# => THREE;
    a_game_column: "Game;Dice;Move / 1;65;24/13 / 2;65;24/13 / 2;32;24/19" => "1 turns, unfinished", "2 turns, unfinished";
    a_date_runs_in_its_sides_direction: "Dice;Move / 65;12.янв / 32;1/6 / 41;12/17" => THREE;
    a_row_without_dice_is_not_skipped: "Turn;Side;Dice;Move / 1;White;;24/13" => "0 turns, syntax";
    a_bad_die_in_a_row_is_not_a_segment: "Turn,Dice,Move / 11,6-5,24/13 / 12,7-2,24/15" => "1 turns, syntax";

    mat_columns_say_who: " 3 point match /  Game 1 /  a,1500 : 0      c : 0 /   1)                  65: 24/13 /   2) 32: 24/19        41: 13/8 /   3) 21: ???          Wins 1 point"
        => "3 turns, Black Oin 1 Resignation";
    a_score_of_two_digits_is_no_roll: "0 point match / Game 9 / White : 12      Black : 10 / 1) 65: 24/13   32: 24/19 / 2) 41: 13/8" => THREE;
    an_unknown_move_in_mid_game_gets_a_message: "65: ??? / 32: 24/19" => "0 turns, syntax";

    json_may_leave_out_sides_and_give_text: r#"{"moves":[{"dice":"6-5","move":"24/13"},{"dice":[3,2],"steps":[[24,19]]},{"dice":[4.0,"1"],"steps":[[13,8]]}]}"# => THREE;
    a_cut_json_line_costs_only_its_game: r#"{"moves":[{"dice":[6,5],"steps":[[24,13]]}, / {"moves":[]} / oops / {"id":7}"#
        => "0 turns, syntax", "0 turns, unfinished", "0 turns, syntax", "0 turns, syntax";
    steps_under_another_name_are_not_passes: r#"{"moves":[{"dice":[6,5],"route":[[24,13]]}]}"# => "0 turns, syntax";
    deep_json_is_a_finding: format!("{{\"moves\":{}", "[".repeat(100_000)) => "0 turns, syntax";
}

#[test]
fn a_game_without_tags_keeps_those_before_it_and_a_game_with_any_keeps_none() {
    let games = nardy::check(
        format!("White: a\nRound: 1\n{PLAIN}\n{PLAIN}\nDate: today\n{PLAIN}").replace(" / ", "\n"),
        None,
    );
    let tags: Vec<_> = games
        .iter()
        .map(|game| (game.line(), game.tag("White"), game.tag("Round")))
        .collect();
    assert_eq!(
        tags,
        [
            (1, Some("a"), Some("1")),
            (6, Some("a"), None),
            (9, None, None)
        ]
    );
}

#[test]
fn a_transcript_pasted_into_a_sheet_keeps_its_names() {
    let games = nardy::check(
        "\"[White \"\"north\"\"]\";;\nBlack:;south;\n\"1. north 6-5: 24-18, 18-13\";;\n",
        None,
    );
    assert_eq!(
        (
            games[0].tag("White"),
            games[0].tag("Black"),
            games[0].turns()
        ),
        (Some("north"), Some("south"), 1)
    );
}

#[test]
fn a_letter_for_the_side_on_every_turn_does_not_sway_the_guess_of_the_encoding() {
    let turns = "1. Б 6-5: 24/13\n2. Ч 3-2: 24/19\n3. Б 4-1: 13/8\n".repeat(30);
    let text = format!("Белые: Иванов\nЧёрные: Петров\n{turns}");
    for encoding in [
        encoding_rs::WINDOWS_1251,
        encoding_rs::KOI8_R,
        encoding_rs::IBM866,
    ] {
        let games = nardy::check(encoding.encode(&text).0, None);
        assert_eq!(
            games[0].player(nardy::Side::White),
            Some("Иванов"),
            "{encoding:?}"
        );
    }
    assert_eq!(
        verdicts(encoding_rs::WINDOWS_1251.encode(&turns).0),
        [THREE; 30]
    );
}

#[test]
fn every_encoding_and_line_end_reads_alike() {
    let text = "Белые: Пётр\n1. Пётр 6-5: 24-13\n2. ЧЁРНЫЕ 3-2: 24-19\n3. б. 4-1: 13-8\n";
    for line_end in ["\n", "\r\n", "\r"] {
        let text = text.replace('\n', line_end);
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(bytes)
                .collect()
        };
        let one_byte = [
            encoding_rs::WINDOWS_1251,
            encoding_rs::KOI8_R,
            encoding_rs::IBM866,
        ]
        .map(|encoding| encoding.encode(&text).0.to_vec());
        for bytes in one_byte
            .into_iter()
            .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        {
            assert_eq!(verdicts(&bytes), [THREE]);
            assert_eq!(
                nardy::check(&bytes, None)[0].player(nardy::Side::White),
                Some("Пётр")
            );
        }
        let joined = [text.as_bytes(), &encoding_rs::WINDOWS_1251.encode(&text).0].concat();
        assert_eq!(verdicts(joined), [THREE, THREE]);
        let damaged = [b"# \xff\n", text.as_bytes()].concat();
        assert_eq!(
            nardy::check(&damaged, None)[0].player(nardy::Side::White),
            Some("Пётр")
        );
    }
}
