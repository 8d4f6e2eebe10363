//! A slow and obvious statement of the rules, which shares no code with the engine.

use std::collections::BTreeSet;

/// How many checkers stand on each of a side's own points, with those borne off on 0.
pub type Army = [u8; 25];

#[derive(Clone, Debug)]
pub struct Case {
    pub mine: Army,
    pub theirs: Army,
    pub dice: [usize; 2],
    pub head: &'static str,
    pub larger_die: bool,
    pub every_step: bool,
    pub release_home: bool,
}

pub fn opposite(point: usize) -> usize {
    if point > 12 { point - 12 } else { point + 12 }
}

/// A way to play some of the dice, with every rule that it breaks by its place in `CODES`.
#[derive(Clone)]
struct Way {
    army: Army,
    steps: Vec<(usize, usize, usize)>,
    broken: BTreeSet<usize>,
}

const CODES: [&str; 5] = [
    "blocked-point",
    "early-bear-off",
    "bear-off-overshoot",
    "head-limit",
    "six-block",
];

impl Case {
    fn is_held(&self, point: usize) -> bool {
        self.theirs[opposite(point)] > 0
    }

    fn head_limit(&self) -> usize {
        let [die, other] = self.dice;
        let obstacle = (1..=4)
            .map(|steps| 24 - steps * die)
            .find(|&stop| stop == 0 || self.is_held(stop));
        let frees_second = match self.head {
            "three-doubles" => [3, 4, 6].contains(&die),
            "opposing-head" => obstacle == Some(12),
            _ => obstacle.is_some(),
        };
        if die == other && self.mine[24] == 15 && frees_second {
            2
        } else {
            1
        }
    }

    fn has_new_block(&self, army: &Army) -> bool {
        let any_on =
            |points: std::ops::Range<usize>| points.into_iter().any(|point| self.theirs[point] > 0);
        (1..=19).any(|low| {
            let is_run = |army: &Army| (low..low + 6).all(|point| army[opposite(point)] > 0);
            let released = if self.release_home {
                any_on(0..7) || !any_on(low + 6..25)
            } else {
                any_on(0..low)
            };
            is_run(army) && !is_run(&self.mine) && !released
        })
    }

    fn step(&self, way: &Way, from: usize, die: usize) -> Way {
        let (mut next, to) = (way.clone(), from.saturating_sub(die));
        next.army[from] -= 1;
        next.army[to] += 1;
        next.steps.push((from, to, die));
        let any_above = |point: usize| way.army[point + 1..].iter().any(|&count| count > 0);
        let breaks = [
            to > 0 && self.is_held(to),
            to == 0 && any_above(6),
            die > from && any_above(from),
            next.steps.iter().filter(|step| step.0 == 24).count() > self.head_limit(),
            self.every_step && self.has_new_block(&next.army),
        ];
        next.broken.extend((0..5).filter(|&rule| breaks[rule]));
        next
    }

    /// Every sequence of steps that `allowed` lets through, legal or not.
    fn ways(&self, allowed: &dyn Fn(&Way) -> bool) -> Vec<Way> {
        let mut ways = vec![Way {
            army: self.mine,
            steps: Vec::new(),
            broken: BTreeSet::new(),
        }];
        let (is_double, mut next) = (self.dice[0] == self.dice[1], 0);
        while let Some(way) = ways.get(next).cloned() {
            let is_left = |die: &usize| {
                if is_double {
                    way.steps.len() < 4
                } else {
                    way.steps.iter().all(|step| step.2 != *die)
                }
            };
            for die in BTreeSet::from(self.dice).into_iter().filter(is_left) {
                ways.extend(
                    (1..=24)
                        .filter(|&from| way.army[from] > 0)
                        .map(|from| self.step(&way, from, die))
                        .filter(allowed),
                );
            }
            next += 1;
        }
        ways.iter_mut()
            .filter(|way| self.has_new_block(&way.army))
            .for_each(|way| way.broken.extend([4]));
        ways
    }

    /// Where the fullest plays end, and where those end that the larger-die rule leaves.
    fn ends(&self) -> [BTreeSet<Army>; 2] {
        let mut ways = self.ways(&|way| way.broken.is_empty());
        ways.retain(|way| way.broken.is_empty());
        let most = ways.iter().map(|way| way.steps.len()).max().unwrap();
        ways.retain(|way| way.steps.len() == most);
        let fullest = ways.iter().map(|way| way.army).collect();
        let largest = ways
            .iter()
            .filter_map(|way| Some(way.steps.first()?.2))
            .max();
        ways.retain(|way| most != 1 || Some(way.steps[0].2) == largest);
        [fullest, ways.iter().map(|way| way.army).collect()]
    }

    pub fn legal_ends(&self) -> BTreeSet<Army> {
        self.ends()[usize::from(self.larger_die)].clone()
    }

    /// The code of the finding, whether an error or a warning, for segments that all run forwards.
    pub fn verdict(&self, segments: &[(usize, usize)]) -> Option<&'static str> {
        let mut written = self.mine.map(i32::from);
        for &(from, to) in segments {
            written[from] -= 1;
            written[to] += 1;
        }
        if written.iter().any(|&count| count < 0) {
            return Some("empty-point");
        }
        let mut ways = self.ways(&|way| follows(&way.steps, segments, false));
        ways.retain(|way| follows(&way.steps, segments, true));
        if ways.is_empty() {
            return Some("wrong-distance");
        }
        for (rule, code) in CODES.into_iter().enumerate() {
            ways.retain(|way| !way.broken.contains(&rule));
            if ways.is_empty() {
                return Some(code);
            }
        }
        let lacks = self.ends().map(|ends| !ends.contains(&ways[0].army));
        ["incomplete-move", "smaller-die"]
            .into_iter()
            .zip(lacks)
            .find(|(_, lacks)| *lacks)
            .map(|(code, _)| code)
    }
}

/// Whether the steps can be shared out among the segments, so as to begin them or to complete them all.
fn follows(steps: &[(usize, usize, usize)], segments: &[(usize, usize)], complete: bool) -> bool {
    let Some((&(from, to, _), rest)) = steps.split_first() else {
        return !complete || segments.iter().all(|(at, end)| at == end);
    };
    (0..segments.len())
        .filter(|&index| segments[index].0 == from && to >= segments[index].1)
        .any(|index| {
            let mut further = segments.to_vec();
            further[index].0 = to;
            follows(rest, &further, complete)
        })
}
