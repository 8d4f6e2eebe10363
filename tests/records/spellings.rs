//! Any game, written in any mix of spellings, reads back the same.

use nardy::{Dice, Position, RuleBook, Side, legal_plays};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A stream of choices, as proptest cannot foresee how many a game needs.
struct Choices(u64);

impl Choices {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    fn of<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    fn word(&mut self, options: &[&str]) -> String {
        let word = self.of(options);
        self.of(&[word.into(), word.to_uppercase(), word.to_lowercase()])
    }
}

/// How a side's points are written.
#[derive(Clone, Copy)]
struct Numbering {
    /// By half the board.
    shifted: bool,
    rising: bool,
}

fn point(own: u8, numbering: Numbering, pick: &mut Choices) -> String {
    let Numbering { shifted, rising } = numbering;
    let falling = if shifted { (own + 11) % 24 + 1 } else { own };
    match own {
        0 => pick.word(&[
            "off",
            "0",
            "выброс",
            "выкид",
            "снято",
            "сброс",
            if rising { "25" } else { "off" },
        ]),
        _ if rising => (25 - falling).to_string(),
        _ => falling.to_string(),
    }
}

fn written_move(steps: &[(u8, u8)], numbering: Numbering, pick: &mut Choices) -> String {
    let mut text = String::new();
    let mut index = 0;
    while let Some(&(from, to)) = steps.get(index) {
        let arrow = pick.of(&["/", "-", "–", "→", " -> ", " / "]);
        text += &format!(
            "{}{arrow}{}",
            point(from, numbering, pick),
            point(to, numbering, pick)
        );
        let joins_next = pick.below(2) == 0;
        match steps.get(index + 1) {
            Some(&next) if joins_next && next == (from, to) => {
                text += pick.of(&["(2)", "(x2)"]);
                index += 1;
            }
            Some(&(stop, end)) if joins_next && stop == to => {
                text += arrow;
                text += &point(end, numbering, pick);
                index += 1;
            }
            _ => {}
        }
        index += 1;
        text += if index < steps.len() {
            pick.of(&[" ", ",", ", ", "\u{a0}", "  "])
        } else {
            pick.of(&["", "", "!", "?!", " {6-5: 1/2}"])
        };
    }
    if steps.is_empty() {
        pick.word(&[
            "pass",
            "no move",
            "Cannot Move",
            "-",
            "--",
            "",
            "пас",
            "нет хода",
            "пропуск",
        ])
    } else {
        text
    }
}

/// A random game as text, with its number of turns and its last position.
fn game(pick: &mut Choices) -> (String, u32, Position) {
    let rising = pick.below(2) == 0;
    let shifted_side = pick.of(&[None, Some(Side::White), Some(Side::Black)]);
    let mut text = pick
        .of(&[
            "[White \"north\"]\n[Black \"red fox\"]\n",
            "Белые: north\n;Black: red fox\n",
        ])
        .to_owned();
    text += &pick.word(&[
        "Opening: White 2, Black 5",
        "Opening: 2-5",
        "Розыгрыш: белые 2, чёрные 5",
    ]);
    let mut position = Position::START;
    let mut side = Side::Black;
    let mut turns = 0;
    while position.borne_off(side.opponent()) < 15 {
        let [first, second] = [pick.below(6) as u8 + 1, pick.below(6) as u8 + 1];
        let play = pick.of(&legal_plays(
            &position,
            side,
            Dice::new(first, second).unwrap(),
            RuleBook::CLASSIC,
        ));
        turns += 1;
        let number = pick.of(&[format!("{turns}. "), format!("{turns}) "), String::new()]);
        let name = pick.word(match side {
            Side::White => &["", "White ", "W ", "Белые ", "Светлые ", "Б. ", "north "],
            Side::Black => &[
                "",
                "Black ",
                "B ",
                "Чёрные ",
                "Черные ",
                "Тёмные ",
                "Ч. ",
                "red fox ",
            ],
        });
        let dice = pick
            .of(&["a-b", "a:b", "ab", "a,b", "(a, b)"])
            .replace('a', &first.to_string())
            .replace('b', &second.to_string())
            + pick.of(&["", ":"]);
        let may_share_line =
            turns > 1 && (!number.is_empty() || !name.is_empty() || dice.contains(':'));
        text += if may_share_line {
            pick.of(&["\n", "    ", " ", "\t", " # 1/2\n"])
        } else {
            pick.of(&["\n", "\r\n\r\n", "\n; 3-1: 8/5\n"])
        };
        let (before, after) = pick.of(&[("", ""), ("", ""), ("Зары ", "Ход: ")]);
        let steps: Vec<(u8, u8)> = play.steps().collect();
        text += &format!(
            "{number}{name}{before}{dice} {after}{}",
            written_move(
                &steps,
                Numbering {
                    shifted: shifted_side == Some(side),
                    rising
                },
                pick
            )
        );
        position = play.position();
        side = side.opponent();
    }
    (text, turns, position)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(2), failure_persistence: None, max_shrink_iters: 0, ..Default::default() })]

    #[test]
    fn any_mix_of_spellings_reads_back_the_same(seed: u64) {
        let (text, turns, position) = game(&mut Choices(seed));
        let games = nardy::check(&text, None);
        prop_assert_eq!(games.len(), 1);
        for finding in games[0].findings() {
            let line = text.lines().nth(finding.line().unwrap() as usize - 1);
            prop_assert_eq!(finding.code(), "smaller-die", "{}: {:?}", finding, line);
        }
        prop_assert_eq!(games[0].turns(), turns);
        prop_assert_eq!(games[0].position(), position);
    }

    #[test]
    fn any_bytes_give_findings_on_lines_that_exist(bytes: Vec<u8>) {
        let lines = 1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64;
        prop_assert!(nardy::check(&bytes, None).iter().flat_map(|game| game.findings()).all(|finding| finding.line() <= Some(lines)));
    }
}
