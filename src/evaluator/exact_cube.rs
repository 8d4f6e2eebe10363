//! Short bear-offs with the cube, by following every way that the game can go.
//!
//! Each side has borne off a checker, so there is no mars. And the sides cannot touch, so each has its own list of the
//! positions that it can reach. The worth of every pair of those is worked out, from the last pairs back to the first.

use rustc_hash::FxHashMap;

use super::stakes::{CubeState, Stakes};
use crate::rules::{CHECKERS, Checkers, Dice, RuleBook, Situation};

/// With both sides home, and each within either of these, the work takes a few seconds at most.
const MAX_CHECKERS: u8 = 6;
const MAX_PIPS: u16 = 14;

pub(super) fn is_short(checkers: Checkers) -> bool {
    checkers.all_home()
        && (CHECKERS - checkers.off() <= MAX_CHECKERS || checkers.pips() <= MAX_PIPS)
}

/// The worths for the side on roll of rolling with the cube as it is, and of rolling after its double has been taken.
pub(super) fn worths(mine: Checkers, theirs: Checkers, cube: CubeState) -> [f64; 2] {
    let cubes = Cubes::of(cube);
    let count = cubes.all.len();
    let sides = [Reachable::of(mine), Reachable::of(theirs)];
    let [own_places, other_places] = sides.each_ref().map(|side| side.plays.len());
    let offset = |own: usize, other: usize| (own * other_places + other) * count;
    // For each side on roll, by the two positions and the cube: its worth while it may still double.
    let mut before_turn = [(); 2].map(|()| vec![0.0; own_places * other_places * count]);
    let mut rolling = [(); 2].map(|()| vec![0.0; count]);
    for own in 0..own_places {
        for other in 0..other_places {
            for (mover, place) in [own, other].into_iter().enumerate() {
                let after_play = |next: usize| {
                    let start = if mover == 0 {
                        offset(next, other)
                    } else {
                        offset(own, next)
                    };
                    &before_turn[1 - mover][start..start + count]
                };
                roll(
                    &sides[mover].plays[place],
                    after_play,
                    &cubes.oins[mover],
                    &mut rolling[mover],
                );
                let worths = &mut before_turn[mover][offset(own, other)..][..count];
                cubes.choose(mover, &rolling[mover], worths);
            }
        }
    }
    // The last pair is the position itself.
    let given = cubes.given_at_first;
    [rolling[0][0], given.factor * rolling[0][given.place]]
}

/// Puts in `worths` the mover's mean over all rolls, for each state of the cube. `after_play` gives the opponent's worths
/// once the mover has reached a place, and `oins` has the mover's for finishing.
fn roll<'a>(
    plays: &Plays,
    after_play: impl Fn(usize) -> &'a [f64],
    oins: &[f64],
    worths: &mut [f64],
) {
    worths.fill(0.0);
    for (dice, places) in Dice::ROLLS.into_iter().zip(plays) {
        let share = f64::from(dice.ways()) / f64::from(Dice::THROWS);
        match places[..] {
            [] => worths
                .iter_mut()
                .zip(oins)
                .for_each(|(sum, oin)| *sum += share * oin),
            [only] => worths
                .iter_mut()
                .zip(after_play(only))
                .for_each(|(sum, theirs)| *sum -= share * theirs),
            _ => {
                for (cube, sum) in worths.iter_mut().enumerate() {
                    let theirs = places.iter().map(|&place| after_play(place)[cube]);
                    *sum -= share * theirs.fold(f64::MAX, f64::min);
                }
            }
        }
    }
}

/// For each of [`Dice::ROLLS`], the places that its plays lead to. There are none if it finishes.
type Plays = [Vec<usize>; 21];

/// The positions that one side can reach. Every play leads to an earlier place, and the last is where it stands now.
#[derive(Default)]
struct Reachable {
    plays: Vec<Plays>,
    places: FxHashMap<Checkers, usize>,
}

impl Reachable {
    fn of(checkers: Checkers) -> Reachable {
        let mut reach = Reachable::default();
        reach.place(checkers);
        reach
    }

    fn place(&mut self, checkers: Checkers) -> usize {
        if let Some(&known) = self.places.get(&checkers) {
            return known;
        }
        let plays = Dice::ROLLS.map(|dice| {
            let situation = Situation {
                mine: checkers,
                theirs: Checkers::ALL_OFF,
                dice,
                book: RuleBook::CLASSIC,
            };
            // No play can be left out for being behind another: a 3 takes a checker off from 6 3, and none from 6 2.
            let plays = situation.plays();
            if plays.iter().any(|play| play.after.finished()) {
                return Vec::new();
            }
            plays.iter().map(|play| self.place(play.after)).collect()
        });
        self.places.insert(checkers, self.plays.len());
        self.plays.push(plays);
        self.plays.len() - 1
    }
}

/// A state of the cube among [`Cubes::all`]. For money only its holder matters, and its value is a factor.
#[derive(Clone, Copy, Default)]
struct Given {
    place: usize,
    factor: f64,
}

/// The states that the cube can come to. The first is the present one. In the pairs, the side that asks comes first.
#[derive(Default)]
struct Cubes<'t> {
    /// As the side that asks sees them.
    all: Vec<CubeState<'t>>,
    /// For each state, the one after a side's double, if it would ever double there.
    doubles: [Vec<Option<Given>>; 2],
    oins: [Vec<f64>; 2],
    given_at_first: Given,
}

impl<'t> Cubes<'t> {
    fn of(present: CubeState<'t>) -> Cubes<'t> {
        let mut cubes = Cubes::default();
        cubes.all.push(present);
        cubes.given_at_first = cubes.find_or_add(present.given());
        while let Some(&cube) = cubes.all.get(cubes.oins[0].len()) {
            let other = cube.flipped();
            let after_double = [cube.given(), other.given().flipped()];
            for (side, own_view) in [cube, other].into_iter().enumerate() {
                let double = own_view
                    .is_alive()
                    .then(|| cubes.find_or_add(after_double[side]));
                cubes.doubles[side].push(double);
                cubes.oins[side].push(own_view.of_oin());
            }
        }
        cubes
    }

    fn find_or_add(&mut self, mut cube: CubeState<'t>) -> Given {
        let mut factor = 1.0;
        if let Stakes::Money { .. } = cube.stakes {
            cube.value /= 2;
            factor = 2.0;
        }
        let is_same = |known: &CubeState| known.value == cube.value && known.holder == cube.holder;
        let place = self.all.iter().position(is_same).unwrap_or_else(|| {
            self.all.push(cube);
            self.all.len() - 1
        });
        Given { place, factor }
    }

    /// Puts in `worths` those of a side that doubles where that is right, against the right answer.
    fn choose(&self, side: usize, rolling: &[f64], worths: &mut [f64]) {
        for (cube, worth) in worths.iter_mut().enumerate() {
            *worth = rolling[cube];
            if let Some(given) = self.doubles[side][cube] {
                let doubled = (given.factor * rolling[given.place]).min(self.oins[side][cube]);
                *worth = worth.max(doubled);
            }
        }
    }
}
