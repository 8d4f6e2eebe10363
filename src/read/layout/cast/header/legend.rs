//! What the header says of the labels on the turns, as in `A = north`.

use super::nearness::{is_any_word, is_name, name_beside, names_beside_both, text_of};
use super::{Header, Pair};
use crate::read::layout::cast::players::{Cast, Likeness, Player, likeness};
use crate::read::layout::cast::talk::{Talk, Term, is_name_like, words_of};
use crate::read::layout::labels::{Labels, Mover};
use crate::record::Assumed;
use crate::rules::Side;

impl Header<'_> {
    /// `A = Иванов` and `Hans (Weiß)`: a name beside a label that is no name itself.
    pub(super) fn take_legend(&self, cast: &mut Cast, before: Option<&Cast>) {
        let mut found: [Option<(String, usize)>; 2] = [None, None];
        let owner = |term: &Term| {
            let Term::Name(name) = term else { return None };
            let is_own = |mover: &Mover| {
                cast.players[*mover as usize]
                    .aliases
                    .iter()
                    .any(|alias| words_of(alias) == words_of(name))
            };
            Mover::BOTH.into_iter().find(is_own)
        };
        let is_other_name = |term: &Term| is_name(term) && owner(term).is_none();
        // A label may be short for the word that stands before the name, as `Ağ` is for `Ağlar:`.
        let owner_at = |terms: &[Term], at: usize| {
            let is_key = at == 0 && matches!(terms, [_, Term::Sign(':'), Term::Name(_)]);
            let begins = |mover: &Mover| {
                cast.players[*mover as usize]
                    .aliases
                    .iter()
                    .any(|alias| alias.chars().count() > 1 && text_of(&terms[0]).starts_with(alias))
            };
            owner(&terms[at]).or_else(|| Mover::BOTH.into_iter().find(begins).filter(|_| is_key))
        };
        for (index, line) in self
            .lines
            .iter()
            .enumerate()
            .filter(|(_, line)| line.sender.is_none())
        {
            let terms = &line.terms;
            let order_of = |at: usize| (self.lines.len() - index) * 1000 + at;
            // Among names with capitals, a label in small letters is no name: `North a les blancs, South les noirs`.
            let small_label = |mover: Mover| {
                let is_small = |term: &Term| text_of(term).starts_with(char::is_lowercase);
                terms
                    .iter()
                    .position(|term| owner(term) == Some(mover) && is_small(term))
            };
            if let [Some(first), Some(second)] = Mover::BOTH.map(small_label)
                && found == [None, None]
                && let Some(places) = names_beside_both(terms, [first, second], is_other_name)
            {
                found = places.map(|at| Some((text_of(&terms[at]), order_of(at))));
            }
            for (at, mover) in (0..terms.len()).filter_map(|at| Some((at, owner_at(terms, at)?))) {
                let label = text_of(&terms[at]);
                let is_short = label.chars().count() <= 2
                    || !is_name_like(&label)
                    || label.contains(' ') && label.ends_with(char::is_numeric);
                let is_bracketed = at > 0
                    && matches!(
                        terms[at - 1..],
                        [Term::Sign('(' | '['), _, Term::Sign(')' | ']'), ..]
                    );
                let is_before_name = |&(place, _): &(usize, u32)| {
                    let ends_clause = !matches!(
                        terms.get(place + 1),
                        Some(Term::Plain(_) | Term::Known(..) | Term::Sign('!' | '?'))
                    );
                    ends_clause
                        && (is_short
                            || terms[at..place]
                                .iter()
                                .any(|term| matches!(term, Term::Sign(':' | '=') | Term::Break)))
                };
                // In `O (white) = north` a colour stands between the two, and in `n - north` the name has no capital.
                let from = if matches!(
                    terms[at + 1..],
                    [Term::Sign('('), Term::Colour(_), Term::Sign(')'), ..]
                ) {
                    at + 3
                } else {
                    at
                };
                let is_linked =
                    is_short && matches!(terms.get(from + 1), Some(Term::Sign('-' | '=')));
                let is_named = |term: &Term| {
                    is_other_name(term) || (is_linked && is_any_word(term) && !is_name(term))
                };
                let after = name_beside(terms, from, true, is_named).filter(is_before_name);
                let before = name_beside(terms, at, false, is_other_name)
                    .filter(|_| is_bracketed || is_short);
                let nearest = [after, before]
                    .into_iter()
                    .flatten()
                    .min_by_key(|&(_, distance)| distance);
                if let Some((place, 0..=2)) = nearest {
                    found[mover as usize].get_or_insert((text_of(&terms[place]), order_of(at)));
                }
            }
        }
        // A legend above the first game holds for the others.
        for (mover, found) in Mover::BOTH.into_iter().zip(&mut found) {
            let has_label = |other: &&Player| {
                cast.players[mover as usize]
                    .aliases
                    .iter()
                    .any(|alias| other.is_called(alias) && alias.chars().count() <= 2)
            };
            let earlier =
                before.and_then(|before| before.players.iter().find(has_label)?.name.clone());
            if found.is_none()
                && !self
                    .lines
                    .iter()
                    .any(|line| line.names().any(|name| name.chars().count() > 2))
            {
                *found = earlier.map(|name| (name, 0));
            }
        }
        let is_short = |mover: Mover| {
            cast.players[mover as usize]
                .aliases
                .iter()
                .all(|alias| !is_name_like(alias) || alias.chars().count() <= 2)
        };
        match &found {
            [Some((first, _)), Some((second, _))] if first == second => return,
            [Some(_), None] if !is_short(Mover::First) => return,
            [None, Some(_)] if !is_short(Mover::Second) => return,
            _ => {}
        }
        let is_word = |mover: Mover| {
            let (player, name) = (&cast.players[mover as usize], &found[mover as usize]);
            name.as_ref()
                .is_some_and(|(name, _)| player.likeness(name) < Likeness::Short)
        };
        let has_long_label = |player: &Player| {
            let mut labels = player.aliases.iter();
            labels.any(|label| label.chars().count() > 1 && !label.contains(char::is_numeric))
        };
        // Two words that each have a player are most likely the colours, in a language that nardy does not know.
        let has_colours = self.lines.iter().any(|line| line.colours().count() > 0);
        if let [Some((name, first)), Some((_, second))] = &found
            && cast.colour_of_first.is_none()
            && !has_colours
            && Mover::BOTH.into_iter().any(is_word)
            && cast.players.iter().all(has_long_label)
        {
            cast.doubt(Assumed::ListedFirst, &self.line_with(name));
            cast.give_colour(Mover::BOTH[usize::from(second < first)], Side::White);
        }
        for (mover, name) in Mover::BOTH.into_iter().zip(found) {
            if let Some((name, _)) = name {
                cast.player(mover).name_as(&name);
            }
        }
    }

    /// A label that the header says nothing of may be a name itself.
    pub(super) fn take_labels_as_names(&self, cast: &mut Cast, pair: &Pair, labels: &Labels) {
        for mover in Mover::BOTH {
            let player = &cast.players[mover as usize];
            if player.name.is_some() {
                continue;
            }
            let is_long =
                |label: &&String| label.chars().filter(|sign| sign.is_alphabetic()).count() > 2;
            let is_unknown =
                |label: &&String| is_name_like(&label.to_uppercase()) && !label.contains(' ');
            let mut long = player.aliases.iter().filter(is_long);
            let capital = long.clone().find(|label| {
                words_of(label).len() > 1 && !label.ends_with(char::is_numeric)
                    || is_name_like(label)
            });
            let Some(label) = capital.or_else(|| long.find(is_unknown)).cloned() else {
                continue;
            };
            let is_spoken_of = self
                .lines
                .iter()
                .flat_map(Talk::names)
                .any(|name| likeness(&label, name) == Likeness::Same);
            let other_name = pair
                .names
                .iter()
                .flatten()
                .find(|name| cast.mentioned(name, Likeness::Short).is_none());
            if let Some(name) = other_name.filter(|_| !labels.are_fields) {
                cast.doubt(Assumed::Names, &self.line_with(name));
            } else if capital.is_none() && !is_spoken_of && !labels.are_fields {
                cast.doubt(Assumed::Names, &label);
            }
            cast.player(mover).name = Some(label);
        }
    }
}
