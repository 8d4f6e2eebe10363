//! How a record spells its moves, learnt from those that it has.

use super::step_shape::StepShape;
use crate::record::{Numbering, Record, Segment, SegmentForm, WrittenTurn};
use crate::rules::{Point, Step};
use crate::words::{Language, say};

pub(super) struct MoveStyle<'a> {
    record: &'a Record,
    pub language: Language,
    step: StepShape<'a>,
    bearing_off: Option<StepShape<'a>>,
    /// What stands between two segments.
    separator: &'a str,
    pass: Option<&'a str>,
}

fn is_russian(sign: char) -> bool {
    matches!(sign, 'А'..='я' | 'Ё' | 'ё')
}

impl<'a> MoveStyle<'a> {
    pub fn of(record: &'a Record, turns: &[WrittenTurn]) -> MoveStyle<'a> {
        let mut step = None;
        let mut separator = None;
        let mut bearing_off = None;
        let mut pass = None;
        for turn in turns {
            // The stops of a chain and the copies of a repeat share one span.
            let plain: Vec<Segment> = turn
                .segments
                .chunk_by(|left, right| left.start == right.start)
                .filter_map(|alike| match alike {
                    [only] if only.form == SegmentForm::Plain => Some(*only),
                    _ => None,
                })
                .collect();
            for segment in &plain {
                match StepShape::of(segment, record.source(segment.span())) {
                    Some(shape) if shape.bears_off() => bearing_off = bearing_off.or(Some(shape)),
                    shape => step = step.or(shape),
                }
            }
            if let [first, second, ..] = turn.segments
                && first.start < second.start
            {
                separator = separator.or(record
                    .text
                    .get(first.span().range().end..second.start as usize));
            }
            if turn.segments.is_empty() && turn.move_start > turn.span.start {
                pass = pass.or(record
                    .text
                    .get(turn.move_start as usize..turn.span.end as usize));
            }
        }
        // Names say nothing of the language, so only the first letter and the turns are looked at.
        let begins_in_russian = record
            .text
            .chars()
            .find(|sign| sign.is_alphabetic())
            .is_some_and(is_russian);
        let has_russian_turns = turns
            .iter()
            .any(|turn| record.source(turn.span).contains(is_russian));
        let language = if begins_in_russian || has_russian_turns {
            Language::Russian
        } else {
            Language::English
        };
        MoveStyle {
            record,
            language,
            step: step.unwrap_or(StepShape::USUAL),
            separator: separator.unwrap_or(" "),
            bearing_off,
            pass,
        }
    }

    fn step(&self, step: Step, numbering: Numbering) -> String {
        let from = numbering.number(step.from);
        if step.to != Point::OFF {
            let distance = step.from.number().abs_diff(step.to.number());
            return self.step.written(from, numbering.number(step.to), distance);
        }
        match self.bearing_off {
            Some(shape) => shape.with_second(from, ""),
            None => self.step.with_second(from, &say!(self.language, "off")),
        }
    }

    pub fn whole_move(&self, steps: &[Step], numbering: Numbering) -> String {
        if steps.is_empty() {
            return self
                .pass
                .map_or_else(|| say!(self.language, "pass"), String::from);
        }
        let all: Vec<String> = steps
            .iter()
            .map(|&step| self.step(step, numbering))
            .collect();
        all.join(self.separator)
    }

    /// A written move made into `meant`, which has as many steps or one more. What is right keeps its text.
    pub fn changed_move(
        &self,
        segments: &[Segment],
        meant: &[Step],
        numbering: Numbering,
    ) -> String {
        if segments.is_empty() {
            return self.whole_move(meant, numbering);
        }
        let mut text = String::new();
        let mut rest = meant;
        let mut has_extra_step = meant.len() > segments.len();
        let mut last_end = segments[0].start as usize;
        for chain in segments.chunk_by(|left, right| left.start == right.start) {
            let span = chain[0].span();
            text += self
                .record
                .text
                .get(last_end..span.range().start)
                .unwrap_or_default();
            last_end = span.range().end;
            let is_right = |steps: &[Step]| {
                numbering
                    .steps(chain)
                    .is_some_and(|written| steps.starts_with(&written))
            };
            if has_extra_step && !is_right(rest) {
                text += &self.step(rest[0], numbering);
                text += self.separator;
                rest = &rest[1..];
                has_extra_step = false;
            }
            let (own, later) = rest.split_at(chain.len().min(rest.len()));
            if is_right(own) {
                text += self.record.source(span);
            } else {
                text += &self.whole_move(own, numbering);
            }
            rest = later;
        }
        for &step in rest {
            text += self.separator;
            text += &self.step(step, numbering);
        }
        text
    }
}
