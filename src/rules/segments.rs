//! What the segments of a written move do to the board, whatever the dice and the rules say.

use super::board::TABLE_LEN;
use super::{Checkers, Point, Step};

impl Checkers {
    /// The checkers after the segments, taken in any order, or the index of the first segment that finds no checker.
    pub fn after_segments(self, segments: &[Step]) -> Result<Checkers, usize> {
        let mut counts = [0_usize; TABLE_LEN];
        for (point, count) in self.stacks() {
            counts[point.slot()] = count.into();
        }
        let reachable = self.reachable_by(segments);
        for segment in segments {
            if (reachable & segment.from.bit()) != 0 {
                counts[segment.to.slot()] += 1;
            }
        }
        for (index, segment) in segments.iter().enumerate() {
            if counts[segment.from.slot()] == 0 {
                return Err(index);
            }
            counts[segment.from.slot()] -= 1;
        }
        let mut after = Checkers::ALL_OFF;
        for point in Point::all() {
            for _ in 0..counts[point.slot()] {
                after = after.placed(point);
            }
        }
        Ok(after)
    }

    /// The points on which a checker stands or to which the segments can take one. A circle of segments such as
    /// `20/17 17/20` reaches nothing unless a checker gets into it.
    fn reachable_by(self, segments: &[Step]) -> u32 {
        let mut reached = self.occupied();
        loop {
            let before = reached;
            for segment in segments {
                if (before & segment.from.bit()) != 0 {
                    reached |= segment.to.bit();
                }
            }
            if reached == before {
                return reached;
            }
        }
    }
}
