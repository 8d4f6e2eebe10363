//! The fast engine against the reference, on seeded positions that are rich in blocks, heads and bear-offs.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use nardy::{Dice, Play, Position, RuleBook, Side, Verdict, judge_move, legal_plays};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::reference::{Army, Case, Segment, opposite};

/// So many points within a window that may wrap from 24 to 1. A narrow one makes runs and races.
fn window(
    start: usize,
    width: usize,
    count: RangeInclusive<usize>,
) -> impl Strategy<Value = Vec<usize>> {
    let point = (0..width).prop_map(move |step| (start + step) % 24 + 1);
    vec(point, count)
}

/// Fourteen checkers on one point, and the last on another.
fn all_but_one(stack: usize, last: usize) -> Vec<usize> {
    let mut points = vec![stack; 14];
    points.push(last);
    points
}

/// The point of each checker that one side has on the board.
fn points() -> impl Strategy<Value = Vec<usize>> {
    let widths = select(vec![3, 7, 8, 12, 24]);
    let anywhere =
        (0..24usize, widths).prop_flat_map(|(start, width)| window(start, width, 15..=15));
    let bearing_off = (3..9usize).prop_flat_map(|width| window(0, width, 1..=15));
    let one_has_left_the_head = (1..=24usize).prop_map(|point| all_but_one(24, point));
    let one_is_not_home = (7..=24usize).prop_map(|point| all_but_one(1, point));
    prop_oneof![
        4 => anywhere,
        2 => bearing_off,
        1 => one_has_left_the_head,
        1 => one_is_not_home,
        1 => Just(vec![24; 15]),
    ]
}

fn army(points: &[usize]) -> Army {
    let mut army = [0; 25];
    for &point in points {
        army[point] += 1;
    }
    army[0] = 15 - points.len() as u8;
    army
}

/// The opponent's checkers. One whose point is taken steps back to the next free one.
fn opposing_army(mut points: Vec<usize>, mine: &Army) -> Army {
    for point in &mut points {
        while mine[opposite(*point)] > 0 {
            *point = *point % 24 + 1;
        }
    }
    army(&points)
}

prop_compose! {
    fn cases()(
        mine in points(),
        theirs in points(),
        die in 1..=6usize,
        // 7 and 8 stand for the first die again, which makes doubles more common.
        other in 1..=8usize,
        head in select(vec!["unplayable-double", "three-doubles", "opposing-head"]),
        larger_die in any::<bool>(),
        every_step in any::<bool>(),
        release_home in any::<bool>(),
    ) -> Case {
        let mine = army(&mine);
        Case {
            mine,
            theirs: opposing_army(theirs, &mine),
            dice: [die, if other > 6 { die } else { other }],
            head,
            larger_die,
            every_step,
            release_home,
        }
    }
}

/// A case in the library's terms, with Black to play.
struct Engine {
    position: Position,
    dice: Dice,
    book: RuleBook,
}

impl Engine {
    fn new(case: &Case) -> Engine {
        let position = format!("{} | {}", written(&case.theirs), written(&case.mine));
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
        Engine {
            position: position.parse().unwrap(),
            dice: Dice::new(case.dice[0] as u8, case.dice[1] as u8).unwrap(),
            book: book.parse().unwrap(),
        }
    }

    fn plays(&self) -> Vec<Play> {
        legal_plays(&self.position, Side::Black, self.dice, self.book)
    }

    fn judge(&self, text: &str) -> Verdict {
        judge_move(&self.position, Side::Black, self.dice, self.book, text).unwrap()
    }
}

fn written(army: &Army) -> String {
    (1..=24)
        .filter(|&point| army[point] > 0)
        .map(|point| format!("{point}x{} ", army[point]))
        .collect()
}

fn blacks_army(position: Position) -> Army {
    std::array::from_fn(|point| match point {
        0 => position.borne_off(Side::Black),
        _ => position.checkers_on(Side::Black, point as u8),
    })
}

/// The random choices for one segment of a move.
#[derive(Clone, Debug)]
struct Pick {
    source: Index,
    /// Most kinds move by one die, two by both dice, and one by a pip. Even kinds go first in the move.
    kind: usize,
}

fn picks() -> impl Strategy<Value = Vec<Pick>> {
    let pick = (any::<Index>(), 0..12usize).prop_map(|(source, kind)| Pick { source, kind });
    vec(pick, 0..=4)
}

/// A move that is often legal and often nearly so. Each segment begins where a checker stands or has arrived.
fn likely_move(case: &Case, picks: &[Pick]) -> Vec<Segment> {
    let most_steps = if case.dice[0] == case.dice[1] { 4 } else { 2 };
    let mut sources: BTreeSet<usize> = (1..=24).filter(|&point| case.mine[point] > 0).collect();
    let mut segments = Vec::new();
    for (index, pick) in picks.iter().take(most_steps).enumerate() {
        let from = *sources
            .iter()
            .nth(pick.source.index(sources.len()))
            .unwrap();
        let pips = match pick.kind {
            0 => 1,
            1 | 2 => case.dice[0] + case.dice[1],
            _ => case.dice[index % 2],
        };
        let to = from.saturating_sub(pips);
        if to > 0 {
            sources.insert(to);
        }
        let place = if pick.kind.is_multiple_of(2) {
            0
        } else {
            index
        };
        segments.insert(place, Segment { from, to });
    }
    segments
}

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 2500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_generator_gives_each_of_the_references_plays_once(case in cases()) {
        let plays = Engine::new(&case).plays();
        let mut ends: Vec<Army> = plays.iter().map(|play| blacks_army(play.position())).collect();
        ends.sort();
        prop_assert_eq!(ends, Vec::from_iter(case.legal_ends()));
    }

    #[test]
    fn every_generated_play_is_judged_legal_in_any_order(case in cases()) {
        let engine = Engine::new(&case);
        for play in engine.plays().iter().take(40) {
            let forwards = play.to_string();
            let backwards = forwards.split(' ').rev().collect::<Vec<_>>().join(" ");
            for text in [forwards, backwards] {
                let verdict = engine.judge(&text);
                prop_assert!(verdict.is_legal(), "{text}");
                prop_assert_eq!(verdict.position(), Some(play.position()));
            }
        }
    }

    #[test]
    fn any_move_gets_the_references_verdict_and_is_legal_only_where_a_play_ends(
        case in cases(),
        picks in picks(),
    ) {
        let engine = Engine::new(&case);
        let segments = likely_move(&case, &picks);
        let text: String = segments
            .iter()
            .map(|segment| format!("{}/{} ", segment.from, segment.to))
            .collect();
        let verdict = engine.judge(&text);
        let code = verdict.finding().map(|finding| finding.code());
        prop_assert_eq!(code, case.verdict(&segments), "{}", text);
        if verdict.is_legal() {
            let plays = engine.plays();
            prop_assert!(plays.iter().any(|play| Some(play.position()) == verdict.position()));
        }
    }
}
