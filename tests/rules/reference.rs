//! A slow and obvious statement of the rules, which shares no code with the engine.

use std::collections::BTreeSet;

/// How many checkers stand on each of a side's own points, with those borne off on 0.
pub type Army = [u8; 25];

/// A position, a roll and the rules under which it is to be played.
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

/// The same point in the other side's numbering.
pub fn opposite(point: usize) -> usize {
    if point > 12 { point - 12 } else { point + 12 }
}

/// A `from/to` of a written move, with 0 for off.
#[derive(Clone, Copy)]
pub struct Segment {
    pub from: usize,
    pub to: usize,
}

#[derive(Clone, Copy)]
struct Step {
    from: usize,
    to: usize,
    die: usize,
}

/// A way to play some of the dice, with the code of every rule that it breaks.
#[derive(Clone)]
struct Way {
    army: Army,
    steps: Vec<Step>,
    broken: BTreeSet<&'static str>,
}

/// The rules that a way can break, in the order in which a move is held against them.
const RULES: [&str; 5] = [
    "blocked-point",
    "early-bear-off",
    "bear-off-overshoot",
    "head-limit",
    "six-block",
];

/// The positions in which plays end.
struct Ends {
    /// Those of the plays with the most steps.
    fullest: BTreeSet<Army>,
    /// Those of them that the larger-die rule leaves.
    by_larger_die: BTreeSet<Army>,
}

impl Case {
    pub fn legal_ends(&self) -> BTreeSet<Army> {
        let ends = self.ends();
        if self.larger_die {
            ends.by_larger_die
        } else {
            ends.fullest
        }
    }

    /// The code of the finding, whether an error or a warning, for segments that all run forwards.
    pub fn verdict(&self, segments: &[Segment]) -> Option<&'static str> {
        let mut written = self.mine.map(i32::from);
        for segment in segments {
            written[segment.from] -= 1;
            written[segment.to] += 1;
        }
        if written.iter().any(|&count| count < 0) {
            return Some("empty-point");
        }
        let mut ways = self.ways(|way| follows(&way.steps, segments, false));
        ways.retain(|way| follows(&way.steps, segments, true));
        if ways.is_empty() {
            return Some("wrong-distance");
        }
        for rule in RULES {
            ways.retain(|way| !way.broken.contains(rule));
            if ways.is_empty() {
                return Some(rule);
            }
        }
        let ends = self.ends();
        if !ends.fullest.contains(&ways[0].army) {
            return Some("incomplete-move");
        }
        if !ends.by_larger_die.contains(&ways[0].army) {
            return Some("smaller-die");
        }
        None
    }

    fn ends(&self) -> Ends {
        let mut ways = self.ways(|way| way.broken.is_empty());
        ways.retain(|way| way.broken.is_empty());
        let most_steps = ways.iter().map(|way| way.steps.len()).max().unwrap();
        ways.retain(|way| way.steps.len() == most_steps);
        let fullest = ways.iter().map(|way| way.army).collect();
        if most_steps == 1 {
            let largest = ways.iter().map(|way| way.steps[0].die).max().unwrap();
            ways.retain(|way| way.steps[0].die == largest);
        }
        Ends {
            fullest,
            by_larger_die: ways.iter().map(|way| way.army).collect(),
        }
    }

    /// Every sequence of steps that `allowed` lets through, legal or not.
    fn ways(&self, allowed: impl Fn(&Way) -> bool) -> Vec<Way> {
        let mut ways = vec![Way {
            army: self.mine,
            steps: Vec::new(),
            broken: BTreeSet::new(),
        }];
        let mut next = 0;
        while let Some(way) = ways.get(next).cloned() {
            for die in self.dice_left(&way) {
                for from in (1..=24).filter(|&from| way.army[from] > 0) {
                    let longer = self.step(&way, from, die);
                    if allowed(&longer) {
                        ways.push(longer);
                    }
                }
            }
            next += 1;
        }
        // A block that stands at the end of a way is a fault under every book.
        for way in &mut ways {
            if self.has_new_block(&way.army) {
                way.broken.insert("six-block");
            }
        }
        ways
    }

    fn dice_left(&self, way: &Way) -> BTreeSet<usize> {
        let mut dice = BTreeSet::from(self.dice);
        let is_double = self.dice[0] == self.dice[1];
        if !is_double || way.steps.len() == 4 {
            for step in &way.steps {
                dice.remove(&step.die);
            }
        }
        dice
    }

    fn step(&self, way: &Way, from: usize, die: usize) -> Way {
        let to = from.saturating_sub(die);
        let mut next = way.clone();
        next.army[from] -= 1;
        next.army[to] += 1;
        next.steps.push(Step { from, to, die });
        if to > 0 && self.is_held(to) {
            next.broken.insert("blocked-point");
        }
        if to == 0 && has_any(&way.army[7..]) {
            next.broken.insert("early-bear-off");
        }
        if die > from && has_any(&way.army[from + 1..]) {
            next.broken.insert("bear-off-overshoot");
        }
        let from_head = next.steps.iter().filter(|step| step.from == 24).count();
        if from_head > self.head_limit() {
            next.broken.insert("head-limit");
        }
        if self.every_step && self.has_new_block(&next.army) {
            next.broken.insert("six-block");
        }
        next
    }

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

    /// Whether there is a forbidden run of six that the turn began without. `low` is its lowest point as the opponent
    /// numbers it.
    fn has_new_block(&self, army: &Army) -> bool {
        (1..=19).any(|low| is_run(army, low) && !is_run(&self.mine, low) && !self.is_released(low))
    }

    fn is_released(&self, low: usize) -> bool {
        if self.release_home {
            has_any(&self.theirs[..=6]) || !has_any(&self.theirs[low + 6..])
        } else {
            has_any(&self.theirs[..low])
        }
    }
}

fn has_any(points: &[u8]) -> bool {
    points.iter().any(|&count| count > 0)
}

fn is_run(army: &Army, low: usize) -> bool {
    (low..low + 6).all(|point| army[opposite(point)] > 0)
}

/// Whether the steps can be shared out among the segments, so as to begin them or to complete them all.
fn follows(steps: &[Step], segments: &[Segment], complete: bool) -> bool {
    let Some((step, rest)) = steps.split_first() else {
        return !complete || segments.iter().all(|segment| segment.from == segment.to);
    };
    for (index, segment) in segments.iter().enumerate() {
        if segment.from == step.from && step.to >= segment.to {
            let mut further = segments.to_vec();
            further[index].from = step.to;
            if follows(rest, &further, complete) {
                return true;
            }
        }
    }
    false
}
