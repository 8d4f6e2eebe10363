//! The quick ways to read routine lines, rows and JSON give what the full grammar gives.

use nardy::check;
use rand::RngExt;

use crate::games::{Game, Random, either_side, play, random};
use crate::layouts::{checker_rows, csv, game_objects, interleaved, lines, turn_rows};
use crate::run;

/// Changes, drops or doubles a few bytes below the first line.
fn spoilt(text: &[u8], signs: &[u8], random: &mut Random) -> String {
    let mut text = text.to_vec();
    let first_line = text.iter().position(|&byte| byte == b'\n').unwrap() + 1;
    for _ in 0..random.random_range(0..3) {
        let at = random.random_range(first_line..text.len());
        if text[at].is_ascii_digit() {
            let sign = signs[random.random_range(0..signs.len())];
            match random.random_range(0..3) {
                0 => text[at] = sign,
                1 => text.insert(at, sign),
                _ => drop(text.remove(at)),
            }
        }
    }
    String::from_utf8(text).unwrap()
}

fn verdicts(text: &str) -> Vec<String> {
    let verdict = |game: &nardy::CheckedGame| {
        let findings: Vec<_> = game
            .findings()
            .iter()
            .map(|finding| (finding.code(), finding.line(), finding.turn()))
            .collect();
        format!(
            "{} {} {:?} {:?} {findings:?}",
            game.turns(),
            game.position(),
            game.result(),
            game.player(nardy::Side::Black)
        )
    };
    check(text, None).iter().map(verdict).collect()
}

fn games(random: &mut Random) -> Vec<Game> {
    (0..2)
        .map(|index| play(index, either_side(random), None, random))
        .collect()
}

#[test]
fn a_space_at_the_end_of_each_line_or_row_changes_nothing() {
    let random = &mut random(41);
    let mut texts = vec![
        run("simulate -n 2", "").out.into_bytes(),
        run("simulate -n 2 -f mat", "").out.into_bytes(),
    ];
    assert!(String::from_utf8_lossy(&texts[0]).contains(": pass\n"));
    texts.push(csv(&turn_rows(&games(random))));
    texts.push(csv(&checker_rows(&games(random))));
    texts.push(csv(&interleaved(checker_rows(&games(random)))));
    for text in texts {
        for _ in 0..100 {
            let text = spoilt(&text, b"0123456789 /-:,", random);
            assert_eq!(
                verdicts(&text),
                verdicts(&text.replace('\n', " \n")),
                "{text}"
            );
        }
    }
}

/// With those spaces, and under that key, no part of a game is read in the short way.
#[test]
fn the_short_way_through_json_agrees_with_the_general_one() {
    let random = &mut random(42);
    let text = lines(&game_objects(&games(random)), "");
    for _ in 0..200 {
        let text = spoilt(&text, b"000123456789,]", random);
        assert_eq!(
            verdicts(&text),
            verdicts(&text.replace('}', " }").replace('[', "[ ")),
            "{text}"
        );
        assert!(text.contains("\"moves\""));
        assert_eq!(
            verdicts(&text),
            verdicts(&text.replace("\"moves\"", "\"turns\"")),
            "{text}"
        );
    }
}
