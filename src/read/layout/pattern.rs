//! A pattern such as `{from}-{to}` or `bore off from {from}`. Letter case and spaces do not matter in it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::marks::{Fingerprint, Mark, MarkKind, span_of, tokenize};
use crate::record::Span;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Pattern {
    text: String,
    pub(super) parts: Vec<Part>,
    /// The index of the first hole for a die, a roll, a point or a count, or 0 if there is none. Matching begins there.
    pub(super) anchor: usize,
    /// Each hole for a die, a roll, a point or a count, with its offset from the anchor. This field and those below
    /// follow from the parts, and are stored because each match needs them.
    numbered: Vec<(Hole, usize)>,
    /// What must stand after the anchor, if that is one word or sign.
    joint: Option<Joint>,
    own_before: usize,
    own_after: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Part {
    Word(Fingerprint),
    Sign(char),
    Figure(u16),
    Break,
    Hole(Hole),
}

/// A word or a sign as one number, by which most patterns are ruled out at a glance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Joint(u32);

impl Joint {
    #[inline]
    pub fn of(kind: MarkKind) -> Joint {
        match kind {
            MarkKind::Word(word) => Joint(word.as_number()),
            MarkKind::Sign(sign) => Joint(sign.into()),
            _ => Joint(0),
        }
    }
}

/// What a name in braces stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Hole {
    /// The face of one die. In a step, it is the number of pips that the checker moves.
    Die,
    /// Both faces as one number, `65`.
    Roll,
    /// The one face of a double.
    Double,
    From,
    To,
    Count,
    AnyNumber,
    AnyWord,
    /// The start of the line, and its end.
    Start,
    End,
    Game,
    Player,
    White,
    Black,
}

const HOLES: [(Hole, &str); 14] = [
    (Hole::Die, "die"),
    (Hole::Roll, "roll"),
    (Hole::Double, "double"),
    (Hole::From, "from"),
    (Hole::To, "to"),
    (Hole::Count, "count"),
    (Hole::AnyNumber, "number"),
    (Hole::AnyWord, "word"),
    (Hole::Start, "start"),
    (Hole::End, "end"),
    (Hole::Game, "game"),
    (Hole::Player, "player"),
    (Hole::White, "white"),
    (Hole::Black, "black"),
];

/// The highest number that a point can have.
pub(super) const HIGHEST_POINT: u16 = 25;
/// A name or an id is at most so many words and signs.
const MAX_MARKS_A_NAME: usize = 40;

impl Hole {
    pub fn name(self) -> &'static str {
        let known = HOLES.iter().find(|(hole, _)| *hole == self);
        known.map_or("", |(_, name)| name)
    }

    /// Whether it stands for a die, a roll, a point or a count of checkers.
    fn is_of_play(self) -> bool {
        self <= Hole::Count
    }

    #[inline]
    pub fn takes(self, number: u16) -> bool {
        let is_face = |number| (1..=6).contains(&number);
        match self {
            Hole::Die | Hole::Double => is_face(number),
            Hole::Roll => is_face(number / 10) && is_face(number % 10),
            Hole::From => number <= HIGHEST_POINT,
            Hole::Count => (1..=4).contains(&number),
            Hole::To | Hole::AnyNumber => true,
            _ => false,
        }
    }
}

impl Part {
    /// The part that matches this mark and no other.
    pub fn literal(mark: &Mark) -> Option<Part> {
        match mark.kind {
            MarkKind::Word(word) => Some(Part::Word(word)),
            MarkKind::Sign(sign) => Some(Part::Sign(sign)),
            MarkKind::Number(number) => Some(Part::Figure(number)),
            MarkKind::Break => Some(Part::Break),
            _ => None,
        }
    }

    /// `mark` is `None` before the start of the line.
    #[inline]
    fn matches(self, mark: Option<&Mark>) -> bool {
        let kind = mark.map_or(MarkKind::LineEnd, |mark| mark.kind);
        match self {
            Part::Word(own) => matches!(kind, MarkKind::Word(word) if word == own),
            Part::Sign(own) => matches!(kind, MarkKind::Sign(sign) if sign == own),
            Part::Figure(own) => matches!(kind, MarkKind::Number(number) if number == own),
            Part::Break => matches!(kind, MarkKind::Break),
            Part::Hole(hole) => match kind {
                MarkKind::Number(number) => hole.takes(number),
                MarkKind::Word(_) => hole == Hole::AnyWord,
                MarkKind::Figures => hole == Hole::AnyNumber,
                MarkKind::LineEnd | MarkKind::RowEnd => matches!(hole, Hole::Start | Hole::End),
                _ => false,
            },
        }
    }

    /// Whether it only says what stands beside a roll or a step, and is no part of it.
    fn is_context(self) -> bool {
        matches!(
            self,
            Part::Break | Part::Hole(Hole::Start | Hole::End | Hole::AnyWord)
        )
    }

    fn takes_name(self) -> Option<Hole> {
        match self {
            Part::Hole(hole) if hole >= Hole::Game => Some(hole),
            _ => None,
        }
    }
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Pattern, String> {
        let mut marks = Vec::new();
        // A break at the very start would be dropped as an indent.
        if text.starts_with('|') {
            marks.push(Mark::new(MarkKind::Break, Span::default()));
        }
        let end = text.len() as u32;
        tokenize(&text, Span { start: 0, end }, &mut marks);
        let mut parts = Vec::new();
        let mut rest = &marks[..];
        while let [first, later @ ..] = rest {
            rest = later;
            if let (MarkKind::Sign('{'), [name, close, after @ ..]) = (first.kind, later)
                && close.kind == MarkKind::Sign('}')
            {
                parts.push(Part::Hole(hole_named(name.text(&text))?));
                rest = after;
            } else {
                parts.push(Part::literal(first).unwrap_or(Part::Hole(Hole::AnyNumber)));
            }
        }
        if !parts.iter().any(|part| matches!(part, Part::Hole(_))) {
            return Err(format!(
                "`{text}` has nothing in braces, expected one of {}",
                hole_names()
            ));
        }
        let is_anchor = |part: &Part| matches!(part, Part::Hole(hole) if hole.is_of_play());
        let anchor = parts.iter().position(is_anchor).unwrap_or(0);
        let (before, after) = parts.split_at(anchor);
        let numbered = after
            .iter()
            .enumerate()
            .filter_map(|(offset, part)| match part {
                Part::Hole(hole) if hole.is_of_play() => Some((*hole, offset)),
                _ => None,
            });
        Ok(Pattern {
            numbered: numbered.collect(),
            joint: match after.get(1) {
                Some(&Part::Word(word)) => Some(Joint::of(MarkKind::Word(word))),
                Some(&Part::Sign(sign)) => Some(Joint::of(MarkKind::Sign(sign))),
                _ => None,
            },
            own_before: before
                .iter()
                .rev()
                .take_while(|part| !part.is_context())
                .count(),
            own_after: after
                .iter()
                .rposition(|part| !part.is_context())
                .unwrap_or(0),
            text,
            parts,
            anchor,
        })
    }
}

fn hole_names() -> String {
    HOLES.map(|(_, name)| format!("`{{{name}}}`")).join(", ")
}

fn hole_named(name: &str) -> Result<Hole, String> {
    match HOLES.iter().find(|(_, own)| *own == name) {
        Some(&(hole, _)) => Ok(hole),
        None => Err(format!(
            "unknown `{{{name}}}`, expected one of {}",
            hole_names()
        )),
    }
}

impl From<Pattern> for String {
    fn from(pattern: Pattern) -> String {
        pattern.text
    }
}

impl Pattern {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn count(&self, hole: Hole) -> usize {
        let same = self.parts.iter().filter(|&&part| part == Part::Hole(hole));
        same.count()
    }

    #[inline]
    pub(super) fn may_have_joint(&self, joint: Joint) -> bool {
        self.joint.is_none_or(|own| own == joint)
    }

    /// Whether the pattern is there with its anchor at `at`. Marks before `free` have been taken by another.
    #[inline]
    pub(super) fn is_at(&self, line: &[Mark], at: usize, free: usize) -> bool {
        for (offset, part) in self.parts[self.anchor..].iter().enumerate() {
            if !part.matches(line.get(at + offset)) {
                return false;
            }
        }
        for (back, part) in (1..).zip(self.parts[..self.anchor].iter().rev()) {
            let index = at.checked_sub(back);
            if index.is_some_and(|index| index < free) || !part.matches(index.map(|at| &line[at])) {
                return false;
            }
        }
        true
    }

    /// The numbers that a match at `at` gives, each with its hole.
    #[inline]
    pub(super) fn numbers(&self, line: &[Mark], at: usize) -> impl Iterator<Item = (Hole, u8)> {
        self.numbered
            .iter()
            .filter_map(move |&(hole, offset)| match line.get(at + offset)?.kind {
                MarkKind::Number(number) => Some((hole, number.min(99) as u8)),
                _ => None,
            })
    }

    /// The marks of a match at `at`, from its first die, roll, point or count to its last.
    pub(super) fn core(&self, at: usize) -> Range<usize> {
        let last = self.numbered.last().map_or(0, |&(_, offset)| offset);
        at..at + last + 1
    }

    pub(super) fn core_parts(&self) -> &[Part] {
        &self.parts[self.core(self.anchor)]
    }

    /// The marks of a match, without those that are only its context.
    pub(super) fn extent(&self, at: usize) -> Range<usize> {
        at - self.own_before..at + self.own_after + 1
    }

    /// The names that the pattern finds anywhere on a line.
    pub(super) fn names(&self, line: &[Mark]) -> Option<Vec<(Hole, Span)>> {
        let starts_line = self.parts.first() == Some(&Part::Hole(Hole::Start));
        let parts = &self.parts[usize::from(starts_line)..];
        let starts = 0..if starts_line { 1 } else { line.len() };
        starts.into_iter().find_map(|start| {
            let mut names = Vec::new();
            take_names(parts, &line[start..], start == 0 && starts_line, &mut names)?;
            Some(names)
        })
    }
}

/// A name between two other parts may have spaces in it. One at an end of its pattern ends at a space.
fn take_names(
    parts: &[Part],
    marks: &[Mark],
    has_left_bound: bool,
    names: &mut Vec<(Hole, Span)>,
) -> Option<()> {
    let Some((part, later)) = parts.split_first() else {
        return Some(());
    };
    let Some(hole) = part.takes_name() else {
        return if part.matches(marks.first()) {
            take_names(later, marks.get(1..).unwrap_or_default(), true, names)
        } else {
            None
        };
    };
    let unspaced = unspaced_length(marks);
    if later.is_empty() {
        names.push((
            hole,
            span_of(marks.get(..unspaced).filter(|_| unspaced > 0)?),
        ));
        return Some(());
    }
    let longest = if has_left_bound {
        marks.len().min(MAX_MARKS_A_NAME)
    } else {
        unspaced
    };
    let length = (1..=longest).find(|&length| {
        later[0].matches(marks.get(length))
            && take_names(later, &marks[length..], true, &mut Vec::new()).is_some()
    })?;
    names.push((hole, span_of(&marks[..length])));
    take_names(later, &marks[length..], true, names)
}

/// How many marks make up the id or the name that these begin with, such as `a4f-07` or `marina.k`.
pub(super) fn unspaced_length(marks: &[Mark]) -> usize {
    let mut length = 0;
    for (index, mark) in marks.iter().enumerate().take(MAX_MARKS_A_NAME) {
        if index > 0 && !marks[index - 1].touches(mark) {
            break;
        }
        match mark.kind {
            MarkKind::Word(_) | MarkKind::Number(_) | MarkKind::Figures => length = index + 1,
            MarkKind::Sign('-' | '_' | '.') if index > 0 => {}
            _ => break,
        }
    }
    length
}
