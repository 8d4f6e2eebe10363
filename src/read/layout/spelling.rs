//! Makes rolls and steps of the numbers of a line, by a layout's patterns.

use std::ops::Range;

use super::description::Layout;
use super::marks::{Beside, Fingerprint, Hop, Mark, MarkKind, Meaning, Target};
use super::pattern::{Hole, Joint, Part, Pattern};
use crate::record::Span;
use crate::rules::Dice;

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Roll,
    Step,
    Count(Beside),
    Ignore,
}

/// A layout's spelling, made ready for many lines.
#[derive(Clone)]
pub(super) struct Speller {
    /// In the order in which they are tried: patterns to ignore, then steps with no `{from}`, then the rest. Within
    /// each group the longest come first, so that `3-off` is not taken for `3`.
    patterns: Vec<(Use, Pattern)>,
    chains: bool,
    /// The words that count checkers or stand for numbers, and what each becomes.
    words: Vec<(Fingerprint, MarkKind)>,
    /// The words that give a whole line a meaning, and the signs that do so at its start.
    events: Vec<(Fingerprint, Meaning)>,
}

impl Speller {
    pub fn new(layout: &Layout) -> Speller {
        let spelling = &layout.lines;
        let lists = [
            (Use::Ignore, &spelling.ignore),
            (Use::Roll, &spelling.roll),
            (Use::Step, &spelling.step),
            (Use::Count(Beside::Previous), &spelling.repeat),
            (Use::Count(Beside::Next), &spelling.repeat_before),
        ];
        let mut patterns = Vec::new();
        for (purpose, list) in lists {
            patterns.extend(list.iter().map(|pattern| (purpose, pattern.clone())));
        }
        patterns.sort_by_key(|(purpose, pattern)| {
            let lengths = (pattern.parts.len() - pattern.anchor, pattern.anchor);
            // In `head-18-15` the word for the head begins the chain.
            let leaves_head = *purpose == Use::Step && pattern.count(Hole::From) == 0;
            (
                *purpose != Use::Ignore,
                !leaves_head,
                std::cmp::Reverse(lengths),
            )
        });
        let mut words = Vec::new();
        for (word, &count) in &spelling.times {
            words.push((
                Fingerprint::of(word),
                MarkKind::Count(count, Beside::Previous),
            ));
        }
        for (word, &number) in &spelling.numbers {
            words.push((Fingerprint::of(word), MarkKind::Number(number.into())));
        }
        let mut events = Vec::new();
        for (&meaning, names) in &layout.events {
            events.extend(names.0.iter().map(|name| (Fingerprint::of(name), meaning)));
        }
        Speller {
            patterns,
            chains: spelling.chains,
            words,
            events,
        }
    }

    /// Adds the marks of one line of tokens to `out`, with its rolls and steps made.
    pub fn mark_line(&self, line: &[Mark], out: &mut Vec<Mark>) {
        if let Some(event) = self.event_in(line) {
            out.push(event);
            out.extend(line.last().filter(|last| last.ends_line()));
        } else if self.words.is_empty() {
            self.mark_play(line, out);
        } else {
            self.mark_play(&self.with_words_read(line), out);
        }
    }

    /// The tokens, with a number or a count in the place of each word that stands for one.
    pub fn with_words_read(&self, tokens: &[Mark]) -> Vec<Mark> {
        let read = |mark: &Mark| {
            let known = self
                .words
                .iter()
                .find(|(word, _)| mark.kind == MarkKind::Word(*word));
            Mark::new(known.map_or(mark.kind, |&(_, kind)| kind), mark.span)
        };
        tokens.iter().map(read).collect()
    }

    fn event_in(&self, line: &[Mark]) -> Option<Mark> {
        self.events.iter().find_map(|&(word, meaning)| {
            let is_sign = |mark: &&Mark| matches!(mark.kind, MarkKind::Sign(sign) if Fingerprint::of(sign.encode_utf8(&mut [0; 4])) == word);
            let quoting = line.first().filter(is_sign);
            let mark = quoting.or_else(|| line.iter().find(|mark| mark.kind == MarkKind::Word(word)))?;
            Some(Mark::new(MarkKind::Event(word, Some(meaning)), mark.span))
        })
    }

    fn mark_play(&self, line: &[Mark], out: &mut Vec<Mark>) {
        // The marks before index `free` have been dealt with, and are in `out`.
        let mut free = 0;
        let mut at = 0;
        while at < line.len() {
            let found = match line[at].kind {
                MarkKind::Number(_) => self.pattern_at(line, at, free, out),
                _ => None,
            };
            let Some((purpose, pattern)) = found else {
                at += 1;
                continue;
            };
            if purpose == Use::Ignore {
                at = pattern.core(at).end;
                continue;
            }
            // A roll takes only its numbers and what is between them, as the marks around it may be a side or a turn
            // number.
            let mut taken = match purpose {
                Use::Roll => pattern.core(at),
                _ => pattern.extent(at),
            };
            for &mark in &line[free..taken.start] {
                out.push(mark);
            }
            let kind = match purpose {
                Use::Roll => roll(pattern, line, at).map(MarkKind::Roll),
                Use::Step => Some(MarkKind::Step(hop(pattern, line, at))),
                Use::Count(beside) => {
                    let count = pattern
                        .numbers(line, at)
                        .find(|&(hole, _)| hole == Hole::Count);
                    count.map(|(_, count)| MarkKind::Count(count, beside))
                }
                Use::Ignore => None,
            };
            let first = out.len();
            let span = span_between(line, &taken);
            out.extend(kind.map(|kind| Mark::new(kind, span)));
            let is_joint = |mark: &Mark| matches!(mark.kind, MarkKind::Sign(_) | MarkKind::Word(_));
            if purpose == Use::Step && self.chains && line.get(taken.end).is_some_and(is_joint) {
                self.add_further_stops(line, at, &mut taken, out);
                for stop in &mut out[first..] {
                    stop.span = span_between(line, &taken);
                }
            }
            free = taken.end;
            at = free;
        }
        out.extend_from_slice(&line[free..]);
    }

    #[inline]
    fn pattern_at(
        &self,
        line: &[Mark],
        at: usize,
        free: usize,
        before: &[Mark],
    ) -> Option<(Use, &Pattern)> {
        // A number with nothing around it is a step only in a run of steps, where no turn's number can stand.
        let is_in_move = || {
            let is_sign = |mark: &Mark| matches!(mark.kind, MarkKind::Sign(_) | MarkKind::Break);
            let is_value_of_field = line
                .last()
                .is_some_and(|last| last.kind != MarkKind::LineEnd);
            let follows_play = free > 0 && before.last().is_some_and(Mark::is_play);
            (follows_play || is_value_of_field) && line[free..at].iter().all(is_sign)
        };
        let joint = Joint::of(line.get(at + 1).map_or(MarkKind::LineEnd, |next| next.kind));
        let (purpose, pattern) = self.patterns.iter().find(|(purpose, pattern)| {
            pattern.may_have_joint(joint)
                && pattern.is_at(line, at, free)
                && (*purpose != Use::Step || pattern.parts.len() > 1 || is_in_move())
        })?;
        Some((*purpose, pattern))
    }

    /// Adds a step for each further stop of a chain, such as the `/13` of `24/18/13`, and extends `taken` over it. A
    /// stop must be spaced as the first step is; otherwise its sign only separates two steps.
    fn add_further_stops(
        &self,
        line: &[Mark],
        anchor: usize,
        taken: &mut Range<usize>,
        out: &mut Vec<Mark>,
    ) {
        let joint = Joint::of(line[taken.end].kind);
        if !self
            .patterns
            .iter()
            .any(|(purpose, pattern)| *purpose == Use::Step && pattern.may_have_joint(joint))
        {
            return;
        }
        let is_tight = |at: usize| line.get(at + 1).is_some_and(|next| line[at].touches(next));
        loop {
            let last = taken.end - 1;
            let has_target = matches!(
                out.last().map(|mark| mark.kind),
                Some(MarkKind::Step(Hop {
                    to: Target::Number(_),
                    ..
                }))
            );
            if !has_target || (last > anchor && is_tight(last) != is_tight(anchor)) {
                return;
            }
            let goes_on = |(purpose, pattern): &&(Use, Pattern)| {
                *purpose == Use::Step
                    && matches!(
                        pattern.parts[..],
                        [Part::Hole(Hole::From), Part::Sign(_) | Part::Word(_), ..]
                    )
                    && pattern.is_at(line, last, last)
            };
            let Some((_, pattern)) = self.patterns.iter().find(goes_on) else {
                return;
            };
            let stop = MarkKind::Step(hop(pattern, line, last));
            out.push(Mark::new(stop, Span::default()));
            taken.end = pattern.extent(last).end;
        }
    }
}

fn span_between(line: &[Mark], marks: &Range<usize>) -> Span {
    line[marks.start].span.joined(line[marks.end - 1].span)
}

#[inline]
fn roll(pattern: &Pattern, line: &[Mark], at: usize) -> Option<Dice> {
    let mut first_die = None;
    for (hole, number) in pattern.numbers(line, at) {
        match (hole, first_die) {
            (Hole::Die, None) => first_die = Some(number),
            (Hole::Die, Some(first)) => return Dice::new(first, number),
            (Hole::Roll, _) => return Dice::new(number / 10, number % 10),
            (Hole::Double, _) => return Dice::new(number, number),
            _ => {}
        }
    }
    None
}

#[inline]
fn hop(pattern: &Pattern, line: &[Mark], at: usize) -> Hop {
    let is_alone = pattern.parts.len() == 1;
    let mut hop = Hop {
        from: None,
        to: if is_alone {
            Target::OffIfRoom
        } else {
            Target::Off
        },
    };
    for (hole, number) in pattern.numbers(line, at) {
        match (hole, hop.to) {
            (Hole::From, _) => hop.from = Some(number),
            (Hole::To, _) => hop.to = Target::Number(number),
            (Hole::Die, Target::Off) => hop.to = Target::By(number),
            _ => {}
        }
    }
    hop
}
