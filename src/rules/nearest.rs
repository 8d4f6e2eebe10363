//! The legal plays that are most like a written move.

use super::{Play, Point, Situation, Step};

/// How many checkers each point gains or loses, starting with those borne off.
type GainsByPoint = [i32; Point::HEAD.number() as usize + 1];

/// How far apart two moves leave the board. The number of checkers counts first, and the pips break ties.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    /// The differences in the number of checkers, summed over the points.
    checkers: i32,
    /// How far checkers would have to travel to turn one board into the other.
    pips: i32,
}

impl Situation {
    /// The legal plays, those that change the board most like the written move first.
    pub fn nearest_plays(&self, written: &[Step]) -> Vec<Play> {
        let written = change(written);
        let mut plays = self.plays();
        plays.sort_by_cached_key(|play| distance(&written, &change(&play.steps)));
        plays
    }
}

fn change(steps: &[Step]) -> GainsByPoint {
    let mut change = GainsByPoint::default();
    for step in steps {
        if step.from != step.to {
            change[usize::from(step.from.number())] -= 1;
            change[usize::from(step.to.number())] += 1;
        }
    }
    change
}

fn distance(written: &GainsByPoint, played: &GainsByPoint) -> Distance {
    let mut checkers = 0;
    let mut pips = 0;
    // Every checker by which the lower points differ has to travel one pip further to reach the next point.
    let mut carried = 0_i32;
    for (written, played) in written.iter().zip(played) {
        let gap = written - played;
        checkers += gap.abs();
        pips += carried.abs();
        carried += gap;
    }
    Distance { checkers, pips }
}
