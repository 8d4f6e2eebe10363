//! What the header says of the labels on the turns, as in `A = north`.

use super::nearness::{is_any_word, is_name, name_beside, names_beside_both, text_of};
use crate::read::layout::cast::header::{LinesAbove, NamePair};
use crate::read::layout::cast::players::{Cast, Likeness, Player, likeness};
use crate::read::layout::cast::talk::{Term, is_name_like, words_of};
use crate::read::layout::labels::{Labels, Mover};
use crate::record::Assumed;
use crate::rules::Side;

/// A label or an initial has no more letters than this.
const SHORT: usize = 2;

/// A name that the header gives to a label.
#[derive(Clone)]
struct LegendEntry {
    name: String,
    /// The label as the header has it.
    key: String,
    /// How far down and along the header it stands.
    order: (usize, usize),
    /// The name comes after its label, which is the surer way round.
    is_after: bool,
}

/// The mover whose label this term is.
fn owner(term: &Term, cast: &Cast) -> Option<Mover> {
    let Term::Name(word) = term else { return None };
    cast.mover_with_alias(|label| words_of(label) == words_of(word))
}

fn is_other_name(term: &Term, cast: &Cast) -> bool {
    is_name(term) && owner(term, cast).is_none()
}

/// The mover whose label begins the key of a `key: Name` line, as the label `S` does in `Schwarz: North`.
fn owner_of_key(terms: &[Term], cast: &Cast) -> Option<Mover> {
    let [key, Term::Sign(':'), Term::Name(_), ..] = terms else {
        return None;
    };
    let key = text_of(key);
    let begins_key =
        |label: &String| key.starts_with(label) && (label.chars().count() > 1 || terms.len() == 3);
    cast.mover_with_alias(begins_key)
}

/// The place of the name that stands beside the label at `at`.
fn name_of_label(terms: &[Term], at: usize, cast: &Cast) -> Option<usize> {
    let label = text_of(&terms[at]);
    let is_short = label.chars().count() <= SHORT;
    let is_no_name = is_short
        || !is_name_like(&label)
        || (label.contains(' ') && label.ends_with(char::is_numeric));
    // In `O (white) = north` a colour stands between the two, and in `n - north` the name has no capital.
    let from = match terms[at + 1..] {
        [Term::Sign('('), Term::Colour(_), Term::Sign(')'), ..] => at + 3,
        _ => at,
    };
    let is_linked = is_no_name && matches!(terms.get(from + 1), Some(Term::Sign('-' | '=')));
    let is_named = |term: &Term| {
        is_other_name(term, cast) || (is_linked && is_any_word(term) && !is_name(term))
    };
    let is_value = |&(place, _): &(usize, u32)| {
        let has_link = terms[at..place]
            .iter()
            .any(|term| matches!(term, Term::Sign(':' | '=') | Term::Break));
        let ends_clause = match terms[place + 1..] {
            // A title of respect, as in `Oq: Jasur aka`.
            [Term::Plain(_)] => at == 0 && has_link,
            [Term::Plain(_) | Term::Known(..) | Term::Sign('!' | '?'), ..] => false,
            _ => true,
        };
        ends_clause && (is_no_name || has_link)
    };
    let is_bracketed = at > 0
        && matches!(
            terms[at - 1..],
            [Term::Sign('(' | '['), _, Term::Sign(')' | ']'), ..]
        );
    let is_next_to_it =
        |&(_, distance): &(usize, u32)| is_bracketed || is_short || (is_no_name && distance <= 1);
    let after = name_beside(terms, from, true, is_named).filter(is_value);
    let before =
        name_beside(terms, at, false, |term| is_other_name(term, cast)).filter(is_next_to_it);
    let beside = [after, before].into_iter().flatten();
    match beside.min_by_key(|&(_, distance)| distance) {
        Some((place, 0..=2)) => Some(place),
        _ => None,
    }
}

/// For each label on a line that has a name beside it: its mover, the label's index in `terms`, and the name's index.
fn named_labels(terms: &[Term], cast: &Cast) -> Vec<(Mover, usize, usize)> {
    // If both labels are in small letters, they are not names themselves, and each belongs to the capitalised name
    // beside it. In `North a les blancs, South les noirs` the labels are `blancs` and `noirs`.
    let small_label = |mover: Mover| {
        let is_small = |term: &Term| text_of(term).starts_with(char::is_lowercase);
        terms
            .iter()
            .position(|term| owner(term, cast) == Some(mover) && is_small(term))
    };
    if let [Some(first), Some(second)] = Mover::BOTH.map(small_label)
        && let Some(names) =
            names_beside_both(terms, [first, second], |term| is_other_name(term, cast))
    {
        return vec![
            (Mover::First, first, names[0]),
            (Mover::Second, second, names[1]),
        ];
    }
    let mut all = Vec::new();
    for (at, term) in terms.iter().enumerate() {
        let mover = owner(term, cast).or_else(|| owner_of_key(terms, cast).filter(|_| at == 0));
        if let Some(mover) = mover
            && let Some(name) = name_of_label(terms, at, cast)
        {
            all.push((mover, at, name));
        }
    }
    all
}

impl LinesAbove<'_> {
    /// The entry for each mover that stands nearest to the game.
    fn legend(&self, cast: &Cast) -> [Option<LegendEntry>; 2] {
        let mut legend: [Option<LegendEntry>; 2] = [None, None];
        for (index, line) in self
            .lines
            .iter()
            .enumerate()
            .filter(|(_, line)| line.sender.is_none())
        {
            for (mover, key, name) in named_labels(&line.terms, cast) {
                let entry = LegendEntry {
                    name: text_of(&line.terms[name]),
                    key: text_of(&line.terms[key]),
                    order: (self.lines.len() - index, key),
                    is_after: name > key,
                };
                let is_unsure = |nearer: &LegendEntry| {
                    entry.is_after && !nearer.is_after && nearer.order.0 != entry.order.0
                };
                if legend[mover as usize].as_ref().is_none_or(is_unsure) {
                    legend[mover as usize] = Some(entry);
                }
            }
        }
        legend
    }

    /// Gives each player the name that the header puts beside their label, as in `A = Иванов` or `Hans (Weiß)`.
    pub(super) fn take_legend(&self, cast: &mut Cast, before: Option<&Cast>) {
        let legend = self.legend(cast);
        let mut names = legend.clone().map(|entry| Some(entry?.name));
        // A legend above the first game holds for the others.
        if let Some(before) = before
            && self.names().all(|name| name.chars().count() <= SHORT)
        {
            for (player, name) in cast.players.iter().zip(&mut names) {
                let has_label = |other: &&Player| {
                    let mut labels = player.aliases.iter();
                    labels.any(|label| other.is_called(label) && label.chars().count() <= SHORT)
                };
                let earlier = before.players.iter().find(has_label);
                *name = name
                    .take()
                    .or(earlier.and_then(|player| player.name.clone()));
            }
        }
        let has_name_for_label = |player: &Player| {
            let mut labels = player.aliases.iter();
            labels.any(|label| is_name_like(label) && label.chars().count() > SHORT)
        };
        match &names {
            [Some(first), Some(second)] if first == second => return,
            [Some(_), None] if has_name_for_label(&cast.players[0]) => return,
            [None, Some(_)] if has_name_for_label(&cast.players[1]) => return,
            _ => {}
        }
        if let [Some(first), Some(second)] = &legend {
            self.take_keys_as_colours(cast, [first, second]);
        }
        for (player, name) in cast.players.iter_mut().zip(names) {
            if let Some(name) = name {
                player.name_as(&name);
            }
        }
    }

    /// Two words that each have a player are most likely the colours, in a language that nardy does not know.
    fn take_keys_as_colours(&self, cast: &mut Cast, entries: [&LegendEntry; 2]) {
        let is_word = |entry: &&LegendEntry| {
            entry.key.chars().count() > 1 && !entry.key.contains(char::is_numeric)
        };
        let is_no_pet_name =
            |entry: &&LegendEntry| likeness(&entry.key, &entry.name) < Likeness::Short;
        let has_colours = self.lines.iter().any(|line| line.colours().count() > 0);
        if cast.colour_of_first.is_none()
            && !has_colours
            && entries.iter().all(is_word)
            && entries.iter().any(is_no_pet_name)
        {
            let listed_first = usize::from(entries[1].order < entries[0].order);
            cast.doubt(
                Assumed::ListedFirst,
                &self.line_with(&entries[listed_first].name),
            );
            cast.give_colour(Mover::BOTH[listed_first], Side::White);
        }
    }

    /// A label that the header says nothing of may be a name itself.
    pub(super) fn take_labels_as_names(&self, cast: &mut Cast, pair: &NamePair, labels: &Labels) {
        for mover in Mover::BOTH {
            let player = &cast.players[mover as usize];
            if player.name.is_some() {
                continue;
            }
            let is_long = |label: &&String| {
                let letters = label.chars().filter(|sign| sign.is_alphabetic()).count();
                letters > SHORT || (labels.are_fields && label.len() > SHORT + 1)
            };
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
                .names()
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
