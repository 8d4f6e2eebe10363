//! The fast engine against the reference, on seeded positions that are rich in blocks, heads and bear-offs.

use std::collections::BTreeSet;

use nardy::{Dice, Position, RuleBook, Side, judge_move, legal_plays};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::reference::{Army, Case, opposite};

/// Points within a window that may wrap from 24 to 1. A narrow one makes runs and races.
fn points() -> impl Strategy<Value = Vec<usize>> {
    let window = |(start, width): (usize, usize), count| {
        vec(
            (0..width).prop_map(move |step| (start + step) % 24 + 1),
            count,
        )
    };
    prop_oneof![
        4 => (0..24usize, select(vec![3, 7, 8, 12, 24])).prop_flat_map(move |span| window(span, 15..=15)),
        2 => (Just(0), 3..9usize).prop_flat_map(move |span| window(span, 1..=15)),
        1 => (1..=24usize).prop_map(|point| [vec![24; 14], vec![point]].concat()),
        1 => (7..=24usize).prop_map(|point| [vec![1; 14], vec![point]].concat()),
        1 => Just(vec![24; 15]),
    ]
}

fn army(points: &[usize]) -> Army {
    let mut army = [0; 25];
    points.iter().for_each(|&point| army[point] += 1);
    army[0] = 15 - points.len() as u8;
    army
}

fn cases() -> impl Strategy<Value = Case> {
    let head = select(vec!["unplayable-double", "three-doubles", "opposing-head"]);
    (
        points(),
        points(),
        1..=6usize,
        1..=8usize,
        head,
        any::<[bool; 3]>(),
    )
        .prop_map(|(mine, theirs, die, other, head, switches)| {
            let mine = army(&mine);
            // A checker whose point is taken steps back to the next free one.
            let free = |point: usize| {
                (0..24)
                    .map(|step| (point - 1 + step) % 24 + 1)
                    .find(|&point| mine[opposite(point)] == 0)
                    .unwrap()
            };
            let theirs = army(&theirs.into_iter().map(free).collect::<Vec<_>>());
            let [larger_die, every_step, release_home] = switches;
            Case {
                mine,
                theirs,
                dice: [die, if other > 6 { die } else { other }],
                head,
                larger_die,
                every_step,
                release_home,
            }
        })
}

fn for_engine(case: &Case) -> (Position, Dice, RuleBook) {
    let text = |army: &Army| {
        (1..=24)
            .filter(|&point| army[point] > 0)
            .map(|point| format!("{point}x{} ", army[point]))
            .collect::<String>()
    };
    let book = format!(
        "classic,head={},larger-die={},block-check={},block-release={}",
        case.head,
        if case.larger_die { "on" } else { "off" },
        if case.every_step {
            "every-step"
        } else {
            "end-of-turn"
        },
        if case.release_home { "home" } else { "ahead" },
    );
    let position = format!("{} | {}", text(&case.theirs), text(&case.mine));
    (
        position.parse().unwrap(),
        Dice::new(case.dice[0] as u8, case.dice[1] as u8).unwrap(),
        book.parse().unwrap(),
    )
}

fn mover(position: Position) -> Army {
    std::array::from_fn(|point| {
        if point == 0 {
            position.borne_off(Side::Black)
        } else {
            position.checkers_on(Side::Black, point as u8)
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_generator_gives_each_of_the_references_plays_once(case in cases()) {
        let (position, dice, book) = for_engine(&case);
        let mut ends: Vec<Army> = legal_plays(&position, Side::Black, dice, book).iter().map(|play| mover(play.position())).collect();
        ends.sort();
        prop_assert_eq!(ends, Vec::from_iter(case.legal_ends()));
    }

    #[test]
    fn every_generated_play_is_judged_legal_in_any_order(case in cases()) {
        let (position, dice, book) = for_engine(&case);
        for play in legal_plays(&position, Side::Black, dice, book).iter().take(40) {
            let text = play.to_string();
            for text in [text.clone(), text.split(' ').rev().collect::<Vec<_>>().join(" ")] {
                let verdict = judge_move(&position, Side::Black, dice, book, &text).unwrap();
                prop_assert!(verdict.is_legal(), "{text}");
                prop_assert_eq!(verdict.position(), Some(play.position()));
            }
        }
    }

    #[test]
    fn any_move_gets_the_references_verdict_and_is_legal_only_where_a_play_ends(
        case in cases(),
        picks in vec((any::<Index>(), 0..12usize), 0..=4),
    ) {
        let (position, dice, book) = for_engine(&case);
        let mut sources: BTreeSet<usize> = (1..=24).filter(|&point| case.mine[point] > 0).collect();
        let mut segments = Vec::new();
        for (turn, (source, kind)) in picks.into_iter().take(if dice.is_double() { 4 } else { 2 }).enumerate() {
            let from = *source.get(&Vec::from_iter(&sources)).to_owned();
            let to = from.saturating_sub(match kind { 0 => 1, 1 | 2 => case.dice[0] + case.dice[1], _ => case.dice[turn % 2] });
            sources.extend((to > 0).then_some(to));
            segments.insert(if kind % 2 == 0 { 0 } else { turn }, (from, to));
        }
        let text: String = segments.iter().map(|(from, to)| format!("{from}/{to} ")).collect();
        let verdict = judge_move(&position, Side::Black, dice, book, &text).unwrap();
        prop_assert_eq!(verdict.finding().map(|finding| finding.code()), case.verdict(&segments), "{}", text);
        let ends_as_a_play = legal_plays(&position, Side::Black, dice, book).iter().any(|play| Some(play.position()) == verdict.position());
        prop_assert!(ends_as_a_play || !verdict.is_legal());
    }
}
