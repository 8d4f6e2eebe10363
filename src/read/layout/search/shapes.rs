//! Counts the ways in which a text writes its numbers: what stands before each, between two, and after. One such way,
//! such as `{from}/{to}` or `rolls {die}-{die}`, is a *shape*. What stands between its two numbers is its *joint*.

use rustc_hash::FxHashMap;

use crate::read::layout::marks::{Mark, MarkKind, unescaped};
use crate::read::layout::pattern::{HIGHEST_POINT, Hole, Part, Pattern};

/// The most words and signs between the two numbers of a roll or a step.
const LONGEST_JOINT: usize = 7;
/// The most that a pattern for one number has on either side of it.
const LONGEST_CONTEXT: usize = 4;

/// How often a shape was seen where it would make sense (`hits`), and how often elsewhere (`misses`). For the shape of
/// a roll, `6-5` is a hit and `24-18` is a miss.
#[derive(Default)]
struct Sightings {
    hits: usize,
    misses: usize,
    /// A bit for each of the values that its hits have had. A year or a process id has one, and a roll has many.
    values: u64,
    text: String,
}

#[derive(Default)]
pub(super) struct Shapes {
    tallies: FxHashMap<Vec<Part>, Sightings>,
    parts: Vec<Part>,
}

/// A line's marks, with the text that they are of.
#[derive(Clone, Copy)]
pub(super) struct MarkedLine<'a> {
    pub marks: &'a [Mark],
    pub text: &'a str,
}

/// A part of a pattern, with the place of the mark that it was made from. The ends of a line have none.
type Placed = (Part, Option<usize>);

impl MarkedLine<'_> {
    pub fn number(&self, at: usize) -> Option<u16> {
        self.marks.get(at)?.number()
    }

    /// The place of the next number, if it is near enough to be one roll or step with this one.
    pub fn partner(&self, at: usize) -> Option<usize> {
        let later = self.marks[at + 1..].iter().take(LONGEST_JOINT + 1);
        let length = later.take_while(|mark| may_be_in_shape(mark)).count();
        Some(at + 1 + length).filter(|&next| length <= LONGEST_JOINT && self.number(next).is_some())
    }

    fn literal(&self, at: usize) -> Option<Placed> {
        let mark = self.marks.get(at)?;
        match mark.kind {
            MarkKind::Number(_) | MarkKind::Figures => {
                Some((Part::Hole(Hole::AnyNumber), Some(at)))
            }
            _ => Some((Part::literal(mark)?, Some(at))),
        }
    }

    /// The numbers at these places as holes, with what stands between them.
    pub fn core(&self, holes: &[(usize, Hole)]) -> Vec<Placed> {
        let places = holes[0].0..=holes[holes.len() - 1].0;
        let part = |at| match holes.iter().find(|(own, _)| *own == at) {
            Some(&(_, hole)) => Some((Part::Hole(hole), Some(at))),
            None => self.literal(at),
        };
        places.filter_map(part).collect()
    }

    /// The parts that can match the mark `back` places before `at`: the mark itself, and for a word also any word. Just
    /// before the first mark it is the start of the line.
    fn before(&self, at: usize, back: usize) -> Vec<Placed> {
        match at.checked_sub(back) {
            None if back == at + 1 => vec![(Part::Hole(Hole::Start), None)],
            None => Vec::new(),
            Some(at) if self.marks[at].is_word() => self
                .literal(at)
                .into_iter()
                .chain([(Part::Hole(Hole::AnyWord), Some(at))])
                .collect(),
            Some(at) => Vec::from_iter(self.literal(at)),
        }
    }

    /// The `ROLL|2|` of `ROLL|2|6|5`, or the `"roll", "W",` of a list, where a side stands between the word and this place.
    fn cells_from_word(&self, at: usize) -> Option<Vec<Placed>> {
        let is_value =
            |&place: &usize| !matches!(self.marks[place].kind, MarkKind::Sign(_) | MarkKind::Break);
        let mut values = (0..at).rev().take(2 * LONGEST_CONTEXT).filter(is_value);
        let (side, mut word) = (values.next()?, values.next()?);
        // A time may stand between the two.
        if self.marks[word].kind == MarkKind::Figures {
            word = values.next()?;
        }
        let is_cell =
            |mark: &Mark| matches!(mark.kind, MarkKind::Break | MarkKind::Sign(',' | ';'));
        let part = |place: usize| match self.marks[place].kind {
            MarkKind::Word(_) if place == side => Some((Part::Hole(Hole::AnyWord), Some(place))),
            _ => self.literal(place),
        };
        let is_so = self.marks[word].is_word()
            && self.marks[word..side].iter().any(is_cell)
            && self.marks[side..at].iter().any(is_cell);
        is_so.then(|| (word..at).filter_map(part).collect())
    }

    fn after(&self, at: usize) -> Option<Placed> {
        match self.marks.get(at + 1) {
            Some(mark) if !mark.ends_line() => self
                .literal(at + 1)
                .filter(|(part, _)| *part != Part::Hole(Hole::AnyNumber)),
            _ => Some((Part::Hole(Hole::End), None)),
        }
    }

    /// The patterns of these numbers with no context, and with each short one.
    pub fn in_contexts(&self, holes: &[(usize, Hole)]) -> Vec<Vec<Placed>> {
        let (first, last) = (holes[0].0, holes[holes.len() - 1].0);
        let mut lefts = vec![Vec::new()];
        for near in self.before(first, 1) {
            lefts.push(vec![near]);
            lefts.extend(self.before(first, 2).into_iter().map(|far| vec![far, near]));
        }
        lefts.extend(self.cells_from_word(first));
        let core = self.core(holes);
        let mut all = Vec::new();
        for left in lefts {
            all.push([&left[..], &core].concat());
            all.extend(
                self.after(last)
                    .map(|right| [&left[..], &core, &[right]].concat()),
            );
        }
        all
    }

    /// The patterns of one number with the words and signs around it, such as `{from}-off` and `bore off from {from}`.
    pub fn with_words(&self, at: usize, hole: Hole) -> Vec<Vec<Placed>> {
        let is_own = |at: &usize| may_be_in_shape(&self.marks[*at]);
        let is_separator = |at: usize| {
            matches!(
                self.marks[at].kind,
                MarkKind::Sign(',' | ';' | '.' | '"') | MarkKind::Break
            )
        };
        let before = (0..at)
            .rev()
            .take(LONGEST_CONTEXT)
            .take_while(is_own)
            .count();
        let mut after = (at + 1..self.marks.len())
            .take(LONGEST_CONTEXT)
            .take_while(is_own)
            .count();
        // Off may be a negative number.
        let is_negative = after > 1
            && self.marks[at + after].kind == MarkKind::Sign('-')
            && self.number(at + after + 1).is_some();
        after += usize::from(is_negative);
        let mut all = Vec::new();
        for first in (at - before..=at).filter(|&first| !is_separator(first)) {
            for last in (at..=at + after).filter(|&last| !is_separator(last)) {
                // What lies past the end of a step is the next step's, or the next turn's.
                let ends_step = |own: usize| {
                    matches!(self.marks[own].kind, MarkKind::Sign(';'))
                        || (self.marks[own].kind == MarkKind::Sign(',') && own < at)
                };
                if (first..=last).any(ends_step) || self.marks[first].kind == MarkKind::Sign(')') {
                    continue;
                }
                let part = |own| {
                    if own == at {
                        Some((Part::Hole(hole), Some(at)))
                    } else {
                        self.literal(own)
                    }
                };
                all.push((first..=last).filter_map(part).collect());
            }
        }
        all
    }

    pub fn written(&self, parts: &[Placed]) -> String {
        let mut text = String::new();
        let mut last: Option<usize> = None;
        for &(part, at) in parts {
            if let (Some(last), Some(at)) = (last, at)
                && !self.marks[last].touches(&self.marks[at])
            {
                text.push(' ');
            }
            match (part, at) {
                (Part::Hole(hole), _) => text += &format!("{{{}}}", hole.name()),
                (Part::Break, _) => text.push('|'),
                (Part::Sign(sign), _) => text.push(sign),
                (_, Some(at)) => text += &unescaped(self.marks[at].text(self.text)),
                (_, None) => {}
            }
            last = at;
        }
        text
    }
}

/// Whether a mark may stand in a shape, beside its numbers or between them.
fn may_be_in_shape(mark: &Mark) -> bool {
    matches!(
        mark.kind,
        MarkKind::Word(_) | MarkKind::Sign(_) | MarkKind::Break
    )
}

pub(super) fn may_be_point(number: u16) -> bool {
    number <= HIGHEST_POINT
}

impl Shapes {
    pub fn note(&mut self, line: MarkedLine, shape: &[Placed], is_hit: bool) {
        self.parts.clear();
        self.parts.extend(shape.iter().map(|&(part, _)| part));
        if !self.tallies.contains_key(&self.parts) {
            self.tallies
                .insert(self.parts.clone(), Sightings::default());
        }
        let Some(tally) = self.tallies.get_mut(&self.parts) else {
            return;
        };
        if is_hit && tally.hits == 0 {
            tally.text = line.written(shape);
        }
        if is_hit {
            let holes = shape
                .iter()
                .filter(|(part, _)| matches!(part, Part::Hole(hole) if *hole != Hole::AnyNumber));
            let numbers = holes.filter_map(|&(_, at)| line.number(at?));
            tally.values |=
                1 << (numbers.fold(0, |all, number| 7 * all + u32::from(number)) % u64::BITS);
        }
        tally.hits += usize::from(is_hit);
        tally.misses += usize::from(!is_hit);
    }

    /// Notes the shapes of these numbers with no context, and with each short one.
    pub fn note_in_contexts(&mut self, line: MarkedLine, holes: &[(usize, Hole)], is_hit: bool) {
        for shape in line.in_contexts(holes) {
            self.note(line, &shape, is_hit);
        }
    }

    /// Forgets the shapes whose numbers hardly vary.
    pub fn keep_varied(&mut self) {
        const MIN_VALUES: u32 = 5;
        self.tallies
            .retain(|_, tally| tally.values.count_ones() >= MIN_VALUES);
    }

    /// The shapes that are hardly ever seen but where they were looked for.
    pub fn without_misses(mut self) -> Shapes {
        const HITS_A_MISS: usize = 5;
        self.tallies
            .retain(|_, tally| HITS_A_MISS * tally.misses <= tally.hits);
        self
    }

    /// The best `count` shapes among those with at least `min_hits` hits, as patterns. They are ranked by their hits
    /// less `weight` times their misses.
    pub fn commonest(&self, count: usize, min_hits: usize, weight: usize) -> Vec<Pattern> {
        let mut all: Vec<(&Vec<Part>, &Sightings)> = self
            .tallies
            .iter()
            .filter(|(_, tally)| tally.hits >= min_hits)
            .collect();
        let merit = |tally: &Sightings| tally.hits as i64 - (weight * tally.misses) as i64;
        all.sort_by_key(|&(parts, tally)| (-merit(tally), parts.len(), &tally.text));
        let patterns = all
            .into_iter()
            .filter_map(|(_, tally)| Pattern::try_from(tally.text.clone()).ok());
        patterns.take(count).collect()
    }
}
