//! Two players who are each given under a word that nardy does not know, as in `Blancs : North / Noirs : South`.

use super::nearness::text_of;
use crate::read::layout::cast::header::{LinesAbove, NamePair};
use crate::read::layout::cast::players::{Cast, Likeness};
use crate::read::layout::cast::talk::{Term, words_of};
use crate::read::layout::labels::{Labels, Mover};
use crate::rules::Side;

/// A name, and the word before it.
struct Keyed<'t> {
    key: String,
    link: Option<&'t Term>,
    name: &'t str,
    line: usize,
}

/// The `key: Name` that these terms begin with.
fn keyed(terms: &[Term], line: usize) -> Option<Keyed<'_>> {
    let (key, link, name) = match terms {
        [
            key,
            link @ (Term::Sign(':' | '-' | '=') | Term::Break),
            Term::Name(name),
            ..,
        ] => (key, Some(link), name),
        [key @ Term::Plain(_), Term::Name(name), ..] => (key, None, name),
        _ => return None,
    };
    let key = text_of(key);
    let is_one_word = words_of(&key).len() == 1 && key.chars().count() > 1;
    is_one_word.then_some(Keyed {
        key,
        link,
        name,
        line,
    })
}

/// The mover whose label is short for the key, as `bel` is for `Belye`.
fn mover_of_key(entry: &Keyed, labels: &Labels) -> Option<Mover> {
    let key = words_of(&entry.key).concat();
    let begins_key = |label: &String| key.starts_with(&words_of(label).concat());
    let has_it = |mover: &Mover| labels.texts[*mover as usize].iter().any(begins_key);
    Mover::BOTH.into_iter().find(has_it)
}

impl LinesAbove<'_> {
    /// Finds two `key: Name` entries whose keys are most likely the colours, and takes the first as White's. They count
    /// only if the turns are labelled with the names or with short forms of the keys, or if the keys head the columns.
    pub(super) fn keyed_pair(&self, cast: &mut Cast, labels: &Labels) -> Option<NamePair> {
        let mut all = Vec::new();
        for (index, line) in self
            .lines
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, line)| line.sender.is_none())
        {
            let begins_clause =
                |&at: &usize| at == 0 || matches!(line.terms[at - 1], Term::Sign(_) | Term::Break);
            let starts = (0..line.terms.len()).filter(begins_clause);
            all.extend(starts.filter_map(|at| keyed(&line.terms[at..], index)));
        }
        // A word that already stands for one of the players is not a colour.
        all.retain(|entry| cast.mentioned(&entry.key, Likeness::Same).is_none());
        let is_pair = |two: &&[Keyed]| {
            let [first, second] = [&two[0], &two[1]];
            let are_alike = first.link == second.link
                && first.line <= second.line + 1
                && first.key != second.key;
            let movers = [first, second].map(|entry| cast.mentioned(entry.name, Likeness::Short));
            let are_labels = matches!(movers, [Some(one), Some(other)] if one != other);
            let are_short_for_keys = matches!([first, second].map(|entry| mover_of_key(entry, labels)), [Some(one), Some(other)] if one != other);
            are_alike
                && (are_labels
                    || are_short_for_keys
                    || (self.heads_columns(first) && self.heads_columns(second)))
        };
        let two = all.windows(2).rfind(is_pair)?;
        let mut names = [&two[0], &two[1]].map(|entry| Some(entry.name.into()));
        if let Some(mover) = mover_of_key(&two[0], labels) {
            cast.give_colour(mover, Side::White);
            if cast.side(mover) == Side::Black {
                names.reverse();
            }
        }
        Some(NamePair::by_colour(names))
    }

    /// Whether a line of cells between the entry and the turns has the key again. Only the first letters are compared,
    /// as the word may be declined.
    fn heads_columns(&self, entry: &Keyed) -> bool {
        const STEM: usize = 3;
        let stem: String = words_of(&entry.key)[0].chars().take(STEM).collect();
        let nearer = self.lines[..entry.line]
            .iter()
            .filter(|line| line.terms.contains(&Term::Break));
        let mut words = nearer
            .flat_map(|line| &line.terms)
            .flat_map(|term| words_of(&text_of(term)));
        words.any(|word| word.starts_with(&stem))
    }
}
