//! Finds the two players' names in the lines above a game.

use super::nearness::{is_any_word, is_name, name_beside, names_beside_both, text_of};
use crate::read::grammar::words::Word;
use crate::read::layout::cast::header::{LinesAbove, NamePair};
use crate::read::layout::cast::players::{Cast, Likeness, likeness};
use crate::read::layout::cast::talk::{Term, words_of};
use crate::record::Key;
use crate::rules::Side;

impl LinesAbove<'_> {
    /// The names beside the two colours, or else two names that stand as a pair.
    pub(super) fn pair(&self, cast: &Cast) -> NamePair {
        let mut pair = self.pair_by_colour();
        let listed = self.listed_pair(cast);
        match (&pair.names, listed) {
            ([None, None], Some(listed)) => return listed,
            ([Some(known), None] | [None, Some(known)], Some(listed)) => {
                let others = listed
                    .names
                    .iter()
                    .flatten()
                    .filter(|name| likeness(known, name) < Likeness::Short);
                if let [other] = others.cloned().collect::<Vec<_>>().as_slice() {
                    let missing = usize::from(pair.names[0].is_some());
                    pair.names[missing] = Some(other.clone());
                } else if listed.doubtful_line.is_none()
                    && cast
                        .players
                        .iter()
                        .all(|player| player.likeness(known) < Likeness::Short)
                {
                    // The word beside the colour was no name.
                    return listed;
                }
            }
            _ => {}
        }
        for name in pair.names.iter_mut().flatten() {
            *name = self.fullest(name);
        }
        pair
    }

    /// Expands initials of one or two letters to a name of several words in the header that they match. A longer name
    /// is left as it is, since any phrase might begin with it.
    fn fullest(&self, name: &str) -> String {
        let is_fuller = |other: &&str| {
            other.len() > name.len()
                && words_of(other).len() > 1
                && likeness(name, other) >= Likeness::Short
        };
        let mut others = self.names().filter(is_fuller);
        others
            .next()
            .filter(|_| name.chars().count() <= 2)
            .unwrap_or(name)
            .into()
    }

    pub(super) fn pair_by_colour(&self) -> NamePair {
        let mut pair = NamePair::by_colour([None, None]);
        let mut finds: Vec<NamePair> = (0..self.lines.len())
            .map(|index| self.names_of_colours(index))
            .collect();
        finds.sort_by_key(|found| found.doubtful_line.is_some());
        for found in &finds {
            for (place, name) in found.names.clone().into_iter().enumerate() {
                if name.is_some() && pair.names[place].is_none() && pair.names[1 - place] != name {
                    pair.names[place] = name;
                    pair.doubtful_line = pair.doubtful_line.or(found.doubtful_line.clone());
                }
            }
        }
        // A name in small letters is doubtful if another line gives a different name to the same colour.
        for (place, name) in pair.names.iter().enumerate() {
            let mut others = finds.iter().filter_map(|found| found.names[place].as_ref());
            if let Some(name) = name
                .as_ref()
                .filter(|name| name.starts_with(char::is_lowercase))
                && others.any(|other| other != name)
            {
                pair.doubtful_line.get_or_insert(self.line_with(name));
            }
        }
        pair
    }

    /// The names that one line gives to the colours that it has.
    fn names_of_colours(&self, index: usize) -> NamePair {
        let mut pair = NamePair::default();
        let terms = &self.lines[index].terms;
        let place_of = |side| terms.iter().position(|term| *term == Term::Colour(side));
        pair.names = match Side::BOTH.map(place_of) {
            [Some(white), Some(black)] => {
                self.names_of_both_colours(index, [white, black], &mut pair.doubtful_line)
            }
            [Some(at), None] => [self.name_of_one_colour(index, at), None],
            [None, Some(at)] => [None, self.name_of_one_colour(index, at)],
            [None, None] => [None, None],
        };
        // A word that stands beside both colours is no name.
        if pair.names[0] == pair.names[1] {
            pair.names = [None, None];
        }
        pair
    }

    fn names_of_both_colours(
        &self,
        index: usize,
        places: [usize; 2],
        doubt: &mut Option<String>,
    ) -> [Option<String>; 2] {
        let line = &self.lines[index];
        let terms = &line.terms;
        if let Some(found) = names_beside_both(terms, places, is_name) {
            let mut names = without_opening_word(terms, found).map(Some);
            for (name, (at, colour)) in names.iter_mut().zip(found.into_iter().zip(places)) {
                // In `Played today, I had white` the first word belongs to another clause.
                let between = &terms[at.min(colour) + 1..at.max(colour)];
                let has_word = between
                    .iter()
                    .any(|term| matches!(term, Term::Plain(_) | Term::Known(..)));
                if has_word && between.contains(&Term::Sign(',')) {
                    *doubt = Some(line.text(self.text));
                    name.take_if(|name| opens_sentence(terms, at) && !name.contains(' '));
                }
            }
            return names;
        }
        if line.names().count() <= 1
            && let Some(found) = names_beside_both(terms, places, is_any_word)
        {
            let is_next_to = |at: usize, colour: usize| {
                terms[at.min(colour) + 1..at.max(colour)]
                    .iter()
                    .all(|term| matches!(term, Term::Sign(_) | Term::Break))
            };
            let is_cell = terms.contains(&Term::Break);
            if is_next_to(found[0], places[0]) && is_next_to(found[1], places[1]) && !is_cell {
                *doubt = Some(line.text(self.text));
                return found.map(|at| Some(text_of(&terms[at])));
            }
        }
        // In a sheet the names may stand under the colours, or over them.
        let neighbours = [index.checked_sub(1), Some(index + 1)]
            .into_iter()
            .flatten();
        for other in neighbours.filter_map(|at| self.lines.get(at)) {
            let is_only_names = !other
                .terms
                .iter()
                .any(|term| matches!(term, Term::Colour(_) | Term::Plain(_)));
            if let [left, right] = other.names().collect::<Vec<_>>()[..]
                && is_only_names
                && other.terms.contains(&Term::Break)
            {
                let in_order = if places[0] < places[1] {
                    [left, right]
                } else {
                    [right, left]
                };
                return in_order.map(|name| Some(name.into()));
            }
        }
        let found = places.map(|at| {
            self.name_of_one_colour(index, at)
                .filter(|_| !terms.contains(&Term::Break))
        });
        if found[0] == found[1] {
            // If both colours found the same name, it belongs to the nearer colour.
            let distance_of = |at| {
                [true, false]
                    .into_iter()
                    .filter_map(|is_after| name_beside(terms, at, is_after, is_name))
                    .map(|(_, distance)| distance)
                    .min()
            };
            let nearer = usize::from(distance_of(places[1]) < distance_of(places[0]));
            return [0, 1].map(|place| found[place].clone().filter(|_| place == nearer));
        }
        found
    }

    fn name_of_one_colour(&self, index: usize, at: usize) -> Option<String> {
        let terms = &self.lines[index].terms;
        // In `north: I play white` the name is a sender's.
        let is_sender = |&(place, _): &(usize, u32)| {
            terms[place..at].contains(&Term::Sign(':'))
                && terms[place..at]
                    .iter()
                    .any(|term| matches!(term, Term::Plain(_)))
        };
        let after = name_beside(terms, at, true, is_name);
        let before = name_beside(terms, at, false, is_name).filter(|found| !is_sender(found));
        let nearest = [after, before]
            .into_iter()
            .flatten()
            .min_by_key(|&(_, distance)| distance);
        if let Some((place, 0..=3)) = nearest {
            return Some(text_of(&terms[place]));
        }
        let words: Vec<&Term> = terms
            .iter()
            .filter(|term| !matches!(term, Term::Sign(_) | Term::Break))
            .collect();
        match words[..] {
            [Term::Colour(_), Term::Plain(name)]
                if terms[at..]
                    .iter()
                    .any(|term| matches!(term, Term::Sign(':' | '-' | '='))) =>
            {
                Some(name.clone())
            }
            _ => None,
        }
    }

    /// `north v south`, `Север — Юг`, or two names over two columns.
    fn listed_pair(&self, cast: &Cast) -> Option<NamePair> {
        let mut best: Option<(u32, NamePair)> = None;
        for line in &self.lines {
            let terms = &line.terms;
            let is_candidate = |&at: &usize| {
                is_name(&terms[at]) || (line.names().count() == 0 && is_any_word(&terms[at]))
            };
            let places: Vec<usize> = (0..terms.len()).filter(is_candidate).collect();
            for (skipped, places) in [1, 2].into_iter().flat_map(|gap| {
                places
                    .windows(gap + 1)
                    .map(move |own| (gap - 1, [own[0], own[gap]]))
            }) {
                let between = &terms[places[0] + 1..places[1]];
                let is_aside = skipped == 0 || between.first() == Some(&Term::Sign('('));
                let Some(mut merit) = link_merit(between).filter(|_| is_aside) else {
                    continue;
                };
                let names = without_opening_word(terms, places);
                let matches = |name: &String| {
                    cast.players
                        .iter()
                        .map(|player| player.likeness(name) as u32)
                        .max()
                        .unwrap_or(0)
                };
                merit += 2 * names.iter().map(matches).sum::<u32>();
                merit += u32::from(line.has(|word| {
                    matches!(word, Word::Players | Word::Game | Word::Tag(Key::Match))
                }));
                let is_sure = is_name(&terms[places[0]])
                    && (merit > 3 || (merit > 1 && line.names().count() == 2));
                let is_long_in_small_letters =
                    !is_name(&terms[places[0]]) && (merit < 3 || (merit < 4 && terms.len() > 5));
                // Cells such as `D1` and `Total` head columns.
                let is_numbered =
                    |name: &String| name.chars().count() == 2 && name.ends_with(char::is_numeric);
                let is_among_headings = cast.is_order_stated
                    && merit == 1
                    && between.contains(&Term::Break)
                    && line.names().count() > 3;
                if names[0] != names[1]
                    && !names.iter().all(is_numbered)
                    && !is_among_headings
                    && !is_long_in_small_letters
                    && best.as_ref().is_none_or(|(other, _)| merit > *other)
                {
                    let pair = NamePair {
                        names: names.map(Some),
                        are_by_colour: false,
                        doubtful_line: Some(line.text(self.text)).filter(|_| !is_sure),
                    };
                    best = Some((merit, pair));
                }
            }
        }
        best.map(|(_, pair)| pair)
    }
}

/// How surely these terms join the names of two opponents.
fn link_merit(between: &[Term]) -> Option<u32> {
    let mut open = 0;
    let mut link = Vec::new();
    for term in between {
        match term {
            Term::Sign('(' | '[') => open += 1,
            Term::Sign(')' | ']') => open -= 1,
            Term::Sign('*' | '_' | '.' | '@' | '"' | '«' | '»') => {}
            _ if open <= 0 => link.push(term),
            _ => {}
        }
    }
    if link.len() > 1 {
        link.retain(|term| **term != Term::Break);
    }
    match link[..] {
        [Term::Known(Word::Versus, _)]
        | [Term::Sign('-' | ','), Term::Known(Word::Versus, _), ..] => Some(4),
        [Term::Sign('-')] | [Term::Sign('-'), Term::Sign('-')] => Some(3),
        [Term::Break]
        | [Term::Known(Word::Filler | Word::From, _)]
        | [Term::Sign('/' | '&' | '×' | '🆚' | '⚔')] => Some(1),
        [Term::Plain(_)] | [Term::Sign(',')] => Some(0),
        [Term::Known(..), ..]
            if link
                .iter()
                .all(|term| matches!(term, Term::Known(Word::Dice | Word::Move, _))) =>
        {
            Some(1)
        }
        _ => None,
    }
}

fn opens_sentence(terms: &[Term], at: usize) -> bool {
    at == 0 || matches!(terms[at - 1], Term::Sign('.' | '!' | '?'))
}

/// The names at two places. If one opens a sentence and has more words than the other, its first word is dropped: in
/// `Сегодня Рустам белыми, Тимур чёрными` that word has a capital only because it comes first.
fn without_opening_word(terms: &[Term], places: [usize; 2]) -> [String; 2] {
    let names = places.map(|at| text_of(&terms[at]));
    [0, 1].map(|own| {
        let at = places[own];
        let is_longer = words_of(&names[own]).len() > words_of(&names[1 - own]).len();
        match names[own].split_once(' ') {
            Some((_, rest))
                if opens_sentence(terms, at)
                    && is_longer
                    && !names[own].contains('.')
                    && rest.chars().count() > 2 =>
            {
                rest.into()
            }
            _ => names[own].clone(),
        }
    })
}
