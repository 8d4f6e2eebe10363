//! Proposes more spellings, from the turns that do not yet use all their dice.

use std::collections::BTreeMap;

use super::{Addition, JOINTS_TRIED, NUMBERS_COUNTED, SHAPES_TRIED, Tokens};
use crate::read::grammar::words::{Word, whole_word};
use crate::read::layout::fields::meaning_of_name;
use crate::read::layout::marks::{Mark, Meaning, lines, unescaped};
use crate::read::layout::pattern::Hole;
use crate::read::layout::search::score::Scored;
use crate::read::layout::search::shapes::{MarkedLine, Shapes, may_be_point};

/// A shape is a habit if it is seen so often. One turn alone never decides how it is read.
const MIN_SIGHTINGS: usize = 2;
/// A shape must be seen this often before steps in it are ignored, because a player may really make one step too many.
const SIGHTINGS_OF_A_FALSE_STEP: usize = 6;

impl<'a> Tokens<'a> {
    /// The shapes that are common in the turns which do not yet use all their dice, and rare in those that do.
    pub(super) fn additions(&self, scored: &Scored) -> Vec<Addition> {
        let marks = self.marked(&scored.layout);
        let [
            mut rolls,
            mut doubles,
            mut steps,
            mut offs,
            mut heads,
            mut repeats,
        ] = <[Shapes; 6]>::default();
        let mut words: BTreeMap<String, [usize; 2]> = BTreeMap::new();
        let mut calm_numbers = 0;
        for (tokens, marked) in self.lines().zip(lines(&marks)) {
            let marked = MarkedLine {
                marks: marked,
                text: self.text,
            };
            for (at, mark) in marked.marks.iter().enumerate() {
                let is_troubled = scored.is_troubled(mark.span.start);
                if mark.is_word() && words.len() < 1000 {
                    let word = unescaped(mark.text(self.text)).to_lowercase();
                    words.entry(word).or_default()[usize::from(!is_troubled)] += 1;
                }
                let Some(number) = marked.number(at).filter(|&number| may_be_point(number)) else {
                    continue;
                };
                calm_numbers += usize::from(!is_troubled);
                if !is_troubled && calm_numbers > NUMBERS_COUNTED {
                    continue;
                }
                let kinds = [
                    (&mut offs, Hole::From),
                    (&mut heads, Hole::To),
                    (&mut repeats, Hole::Count),
                    (&mut doubles, Hole::Double),
                ];
                for (shapes, hole) in kinds.into_iter().filter(|(_, hole)| hole.takes(number)) {
                    let own = marked
                        .with_words(at, hole)
                        .into_iter()
                        .filter(|shape| shape.len() > 1 || hole == Hole::From);
                    own.for_each(|shape| shapes.note(marked, &shape, is_troubled));
                }
                if let Some(next) = marked.partner(at) {
                    steps.note(
                        marked,
                        &marked.core(&[(at, Hole::From), (next, Hole::To)]),
                        is_troubled,
                    );
                }
            }
            // A roll may have been taken for a step, so rolls are looked for among the tokens.
            for at in (0..tokens.marks.len())
                .filter(|&at| !self.has_rolls && scored.is_troubled(tokens.marks[at].span.start))
            {
                let is_known =
                    |mark: &Mark| mark.is_roll() && mark.span.start == tokens.marks[at].span.start;
                let Some(number) = tokens
                    .number(at)
                    .filter(|_| !marked.marks.iter().any(is_known))
                else {
                    continue;
                };
                let next = tokens.partner(at).filter(|&next| {
                    Hole::Die.takes(number)
                        && tokens
                            .number(next)
                            .is_some_and(|other| Hole::Die.takes(other))
                });
                let holes = match next {
                    Some(next) => vec![(at, Hole::Die), (next, Hole::Die)],
                    None if Hole::Roll.takes(number)
                        && (number > 25
                            || !tokens.marks[at]
                                .text(self.text)
                                .starts_with(char::is_numeric)) =>
                    {
                        vec![(at, Hole::Roll)]
                    }
                    None => continue,
                };
                rolls.note_in_contexts(tokens, &holes, true);
            }
        }
        let mut all = Vec::new();
        let commonest =
            |shapes: &Shapes, count| shapes.commonest(count, MIN_SIGHTINGS, 1).into_iter();
        all.extend(
            rolls
                .commonest(2 * SHAPES_TRIED, 1, 1)
                .into_iter()
                .map(Addition::Roll),
        );
        all.extend(
            commonest(&doubles, if self.has_rolls { 0 } else { SHAPES_TRIED }).map(Addition::Roll),
        );
        all.extend(
            commonest(&steps, JOINTS_TRIED)
                .chain(commonest(&offs, 2 * SHAPES_TRIED))
                .chain(commonest(&heads, SHAPES_TRIED))
                .map(Addition::Step),
        );
        for pattern in commonest(&repeats, SHAPES_TRIED) {
            all.extend([
                Addition::Repeat(pattern.clone()),
                Addition::RepeatBefore(pattern),
            ]);
        }
        all.extend(word_additions(words));
        all.extend(self.false_steps(scored, &marks));
        all
    }

    /// A count of pips or a score may be written as a step is, and then what stands before it tells it from one.
    fn false_steps(&self, scored: &Scored, marks: &[Mark]) -> Vec<Addition> {
        let mut shapes = Shapes::default();
        for (tokens, marked) in self.lines().zip(lines(marks)) {
            let steps = marked.iter().filter(|mark| mark.is_step());
            for step in steps {
                let at = tokens
                    .marks
                    .partition_point(|token| token.span.start < step.span.start);
                let Some(next) = tokens.number(at).and_then(|_| tokens.partner(at)) else {
                    continue;
                };
                let is_troubled = scored.is_troubled(step.span.start);
                shapes.note_in_contexts(tokens, &[(at, Hole::From), (next, Hole::To)], is_troubled);
            }
        }
        let never_in_whole_turns = shapes.without_misses();
        let patterns = never_in_whole_turns.commonest(JOINTS_TRIED, SIGHTINGS_OF_A_FALSE_STEP, 0);
        patterns.into_iter().map(Addition::Ignore).collect()
    }
}

/// A word that only turns with dice to spare, or with too many steps, have in them may count checkers or undo a step.
fn word_additions(words: BTreeMap<String, [usize; 2]>) -> Vec<Addition> {
    let mut words: Vec<(String, usize)> = words
        .into_iter()
        .filter(|(_, [_, calm])| *calm == 0)
        .map(|(word, [troubled, _])| (word, troubled))
        .collect();
    words.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let mut all = Vec::new();
    for (rank, (word, count)) in words.into_iter().enumerate() {
        if let Word::Times(times) = whole_word(word.as_bytes()) {
            all.push(Addition::Times(word, times));
        } else if meaning_of_name(&word) == Some(Meaning::Undo)
            || (count >= MIN_SIGHTINGS && rank < SHAPES_TRIED)
        {
            all.extend((2..=4).map(|times| Addition::Times(word.clone(), times)));
            all.extend(
                [Meaning::Undo, Meaning::UndoMove, Meaning::Skip]
                    .map(|meaning| Addition::Event(meaning, word.clone())),
            );
        }
    }
    all
}
