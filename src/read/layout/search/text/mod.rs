//! Learns how a text spells its rolls and steps. It starts from the commonest shapes of numbers, and then adds
//! whatever makes more turns use all their dice: a word for off, a word for the head, a second way to write a roll.

mod additions;
mod seeds;

use super::score::Scored;
use super::shapes::MarkedLine;
use crate::read::layout::description::Layout;
use crate::read::layout::marks::{Mark, Meaning, lines};
use crate::read::layout::pattern::{Hole, Pattern};
use crate::read::layout::spelling::Speller;

/// So many numbers are counted to find the commonest shapes, from the first line that may be a turn.
const NUMBERS_COUNTED: usize = 1200;
/// How many shapes of each kind are tried.
const JOINTS_TRIED: usize = 4;
pub(in crate::read::layout::search) const SHAPES_TRIED: usize = 12;
/// Each round may add several spellings, and those show where to look in the next.
const ROUNDS: usize = 6;
const TURNS_OF_A_LARGE_GAIN: usize = 16;
/// The spellings that anyone may use for a repeated step. One sighting of these is enough.
const USUAL_REPEATS: [&str; 6] = [
    "({count})",
    "x{count}",
    "х{count}",
    "×{count}",
    "(x{count})",
    "(х{count})",
];

/// One more spelling for a layout.
#[derive(Clone)]
enum Addition {
    Roll(Pattern),
    Step(Pattern),
    Repeat(Pattern),
    RepeatBefore(Pattern),
    Ignore(Pattern),
    Times(String, u8),
    Event(Meaning, String),
}

impl Addition {
    fn made_to(&self, layout: &Layout) -> Layout {
        let mut layout = layout.clone();
        let spelling = &mut layout.lines;
        match self.clone() {
            Addition::Roll(pattern) => spelling.roll.push(pattern),
            Addition::Step(pattern) => spelling.step.push(pattern),
            Addition::Repeat(pattern) => spelling.repeat.push(pattern),
            Addition::RepeatBefore(pattern) => spelling.repeat_before.push(pattern),
            Addition::Ignore(pattern) => spelling.ignore.push(pattern),
            Addition::Times(word, count) => {
                spelling.times.insert(word, count);
            }
            Addition::Event(meaning, word) => layout.add_event(meaning, &word),
        }
        layout
    }

    /// Breaks ties between additions that score alike, the highest first. A step's longest pattern is preferred, as it
    /// is the most specific. A roll's shortest is, as it also matches the rolls of passes.
    fn preference(&self) -> i32 {
        match self {
            Addition::Roll(pattern) | Addition::Ignore(pattern) => -(pattern.parts.len() as i32),
            // A step with no `{from}`, which uses a word for the head, comes last. The same text may be a word for off
            // with a die beside it.
            Addition::Step(pattern) if pattern.count(Hole::From) == 0 => {
                pattern.parts.len() as i32 - 100
            }
            Addition::Step(pattern)
            | Addition::Repeat(pattern)
            | Addition::RepeatBefore(pattern) => pattern.parts.len() as i32,
            Addition::Times(..) | Addition::Event(..) => 0,
        }
    }
}

/// A sample as tokens. Where the rolls are in a field of their own, they are already made.
pub(in crate::read::layout) struct Tokens<'a> {
    pub marks: &'a [Mark],
    pub text: &'a str,
    pub has_rolls: bool,
}

impl<'a> Tokens<'a> {
    pub fn of(marks: &'a [Mark], text: &'a str) -> Tokens<'a> {
        Tokens {
            marks,
            text,
            has_rolls: false,
        }
    }

    fn lines(&self) -> impl Iterator<Item = MarkedLine<'a>> {
        let text = self.text;
        lines(self.marks).map(move |marks| MarkedLine { marks, text })
    }

    pub fn marked(&self, layout: &Layout) -> Vec<Mark> {
        let speller = Speller::new(layout);
        let mut marks = Vec::with_capacity(self.marks.len());
        for line in lines(self.marks) {
            speller.mark_line(line, &mut marks);
        }
        marks
    }

    pub fn score(&self, layout: Layout) -> Scored {
        let marks = self.marked(&layout);
        Scored::of(layout, &marks)
    }

    /// The best spelling, and then those that differ from it only in which rolls with no steps they find.
    pub fn learn(&self, base: &Layout) -> Vec<Scored> {
        let (rolls, steps) = self.seeds();
        let Some(seed) = self.best_seed(base, &rolls, &steps) else {
            return Vec::new();
        };
        let mut scored = self.with_second_hand(seed, &rolls, &steps);
        for _ in 0..ROUNDS {
            let points = scored.points;
            scored = self.improved(self.with_usual_repeats(scored));
            if scored.points == points {
                break;
            }
        }
        let mut others: Vec<Scored> = Vec::new();
        for roll in rolls {
            let mut replaced = scored.layout.clone();
            replaced.lines.roll[0] = roll.clone();
            for other in [replaced, Addition::Roll(roll).made_to(&scored.layout)]
                .map(|layout| self.score(layout))
            {
                let is_new = others
                    .iter()
                    .chain([&scored])
                    .all(|known| (known.turns, known.points) != (other.turns, other.points));
                if other.points >= scored.points && is_new {
                    others.push(other);
                }
            }
        }
        others.sort_by_key(|other| (-other.points, other.turns));
        others.truncate(4);
        others.insert(0, scored);
        others
    }

    fn improved(&self, mut scored: Scored) -> Scored {
        for change in [
            |layout: &mut Layout| layout.lines.chains ^= true,
            |layout: &mut Layout| layout.roll_repeats ^= true,
        ] {
            let mut changed = scored.layout.clone();
            change(&mut changed);
            let changed = self.score(changed);
            if changed.points > scored.points
                || (changed.points == scored.points
                    && changed.layout.lines.chains
                    && !changed.layout.roll_repeats)
            {
                scored = changed;
            }
        }
        let mut tried: Vec<(i32, Addition)> = Vec::new();
        for addition in self.additions(&scored) {
            let points = self.score(addition.made_to(&scored.layout)).points;
            if points > scored.points {
                tried.push((points, addition));
            }
        }
        // A number with nothing around it may be anything, so it is taken for a step only if nothing else helps.
        // One in brackets is more often a count.
        let is_bare = |addition: &Addition| match addition {
            Addition::Step(pattern) => {
                pattern.parts.len() == 1 || String::from(pattern.clone()).contains("({from})")
            }
            _ => false,
        };
        tried
            .sort_by_key(|(points, addition)| (is_bare(addition), -points, -addition.preference()));
        let points_before = scored.points;
        for (_, addition) in tried {
            if is_bare(&addition) && scored.points > points_before {
                break;
            }
            let added = self.score(addition.made_to(&scored.layout));
            // A turn has up to four steps. A spelling that makes many more and completes few turns fits by chance.
            let completed = added.whole_turns.saturating_sub(scored.whole_turns);
            if added.points > scored.points
                && completed > 0
                && added.steps <= scored.steps + 5 * completed
                && added.turns <= scored.turns + 5 * completed
            {
                scored = self.with_usual_repeats(added);
                // After so large a gain the ranking of the remaining additions is out of date, so the next round makes
                // a new one.
                if completed >= TURNS_OF_A_LARGE_GAIN {
                    break;
                }
            }
        }
        scored
    }

    fn with_usual_repeats(&self, mut scored: Scored) -> Scored {
        for pattern in USUAL_REPEATS
            .into_iter()
            .filter_map(|text| Pattern::try_from(String::from(text)).ok())
        {
            if scored.layout.lines.repeat.contains(&pattern) {
                continue;
            }
            let added = self.score(Addition::Repeat(pattern).made_to(&scored.layout));
            if added.points > scored.points {
                scored = added;
            }
        }
        scored
    }
}
