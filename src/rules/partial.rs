//! The steps that can follow a move that is partly made, as on a board whose checkers are dragged.

use super::{Checkers, Die, Play, Point, Situation, Step};

/// A move as far as it has been made.
#[derive(Clone)]
struct Partial {
    checkers: Checkers,
    dice_left: Vec<Die>,
    from_head: u8,
}

impl Situation {
    /// The steps of one die that can follow these segments on the way to a legal play, the highest first. There are none
    /// if the move is complete. `None` if the segments, in this order, are the start of no legal play.
    pub fn next_steps(&self, made: &[Step]) -> Option<Vec<Step>> {
        let mut dice_left = vec![self.dice.high(), self.dice.low()];
        dice_left.resize(self.dice.steps(), self.dice.low());
        // A segment does not say which dice it took, so every way to make it is followed.
        let mut ways = vec![Partial {
            checkers: self.mine,
            dice_left,
            from_head: 0,
        }];
        for &segment in made {
            ways = ways
                .iter()
                .flat_map(|way| self.ways_along(way, segment))
                .collect();
        }
        let plays = self.plays();
        ways.retain(|way| self.leads_to_a_play(way, &plays));
        if ways.is_empty() {
            return None;
        }
        let mut steps = Vec::new();
        for (step, next) in ways.iter().flat_map(|way| self.steps_from(way)) {
            if self.leads_to_a_play(&next, &plays) {
                steps.push(step);
            }
        }
        steps.sort_by_key(|step| std::cmp::Reverse(step.numbers()));
        steps.dedup();
        Some(steps)
    }

    /// Each step that breaks no rule by itself, and where it leads.
    fn steps_from(&self, way: &Partial) -> Vec<(Step, Partial)> {
        let mut all = Vec::new();
        for (index, &die) in way.dice_left.iter().enumerate() {
            if way.dice_left[..index].contains(&die) {
                continue;
            }
            for from in Point::each(self.sources(way.checkers, die)) {
                let step = Step::by(from, die);
                let mut next = way.clone();
                next.checkers = way.checkers.moved(step);
                next.dice_left.remove(index);
                next.from_head += u8::from(from == Point::HEAD);
                if next.from_head <= self.head_allowance() && !self.blocks_midway(next.checkers) {
                    all.push((step, next));
                }
            }
        }
        all
    }

    fn ways_along(&self, way: &Partial, segment: Step) -> Vec<Partial> {
        let mut ways = Vec::new();
        for (step, next) in self.steps_from(way) {
            if step == segment {
                ways.push(next);
            } else if step.from == segment.from && step.to > segment.to {
                let rest = Step {
                    from: step.to,
                    ..segment
                };
                ways.extend(self.ways_along(&next, rest));
            }
        }
        ways
    }

    fn leads_to_a_play(&self, way: &Partial, plays: &[Play]) -> bool {
        plays.iter().any(|play| play.after == way.checkers)
            || self
                .steps_from(way)
                .iter()
                .any(|(_, next)| self.leads_to_a_play(next, plays))
    }
}
