//! Which name a colour or a label stands beside.

use crate::read::grammar::words::Word;
use crate::read::layout::cast::talk::Term;

/// A name does not belong to a colour or a label if the terms between them add up to a greater distance than this.
const MAX_DISTANCE: u32 = 5;

/// The distance that a term adds when it stands between a name and a colour or a label: 0 for a link such as `=`, and
/// more for a comma or a full stop. `None` if the two cannot belong together across it.
pub(super) fn distance(term: &Term, is_name_after: bool) -> Option<u32> {
    match term {
        Term::Sign(':' | '=') if is_name_after => Some(0),
        Term::Sign('(' | '[') => Some(if is_name_after { 1 } else { 0 }),
        Term::Sign(')' | ']') => Some(if is_name_after { 2 } else { 1 }),
        Term::Sign(',' | ';' | '/') => Some(3),
        Term::Sign('.' | '!' | '?') => Some(4),
        Term::Sign(':' | '-' | '=') | Term::Break => Some(1),
        Term::Sign(_) => Some(0),
        Term::Known(Word::Versus, _) => Some(4),
        // It parts two clauses, as a comma does.
        Term::Known(_, word) | Term::Plain(word) if matches!(word.as_str(), "and" | "и") => {
            Some(3)
        }
        Term::Known(Word::Starts | Word::Dice | Word::Verb(_), _) => None,
        Term::Known(..) => Some(1),
        Term::Plain(_) => Some(2),
        // A rating or a seat may stand beside a name.
        Term::Figures(figures) if figures.len() != 1 => Some(1),
        Term::Figures(_) => Some(2),
        Term::Name(_) | Term::Colour(_) => None,
    }
}

/// The place of the nearest name on one side of a term, and how far it is.
pub(super) fn name_beside(
    terms: &[Term],
    at: usize,
    is_after: bool,
    is_name: impl Fn(&Term) -> bool,
) -> Option<(usize, u32)> {
    let mut total = 0;
    let mut place = at;
    // An aside in brackets before the colon is skipped, as in `White (surname): North`.
    if is_after
        && let [
            Term::Sign('('),
            aside,
            Term::Sign(')'),
            Term::Sign(':') | Term::Break,
            ..,
        ] = &terms[at + 1..]
        && !is_name(aside)
        && !matches!(aside, Term::Colour(_))
    {
        place += 3;
    }
    loop {
        place = if is_after {
            place + 1
        } else {
            place.checked_sub(1)?
        };
        let term = terms.get(place)?;
        if is_name(term) {
            return Some((place, total));
        }
        total += distance(term, is_after)?;
        if total > MAX_DISTANCE {
            return None;
        }
    }
}

/// The places of the two different names that stand beside two terms of a line. Names on the same side of their terms
/// are preferred, as an author usually writes both alike.
pub(super) fn names_beside_both(
    terms: &[Term],
    places: [usize; 2],
    is_name: impl Fn(&Term) -> bool + Copy,
) -> Option<[usize; 2]> {
    let on_sides = |sides: [bool; 2]| {
        let (first, near) = name_beside(terms, places[0], sides[0], is_name)?;
        let (second, far) = name_beside(terms, places[1], sides[1], is_name)?;
        Some((
            [first, second],
            near + far + 3 * u32::from(sides[0] != sides[1]),
        ))
        .filter(|_| first != second)
    };
    let ways = [[true, true], [false, false], [true, false], [false, true]];
    let best = ways
        .into_iter()
        .filter_map(on_sides)
        .min_by_key(|&(_, distance)| distance);
    best.map(|(names, _)| names)
}

pub(super) fn is_name(term: &Term) -> bool {
    matches!(term, Term::Name(_))
}

/// Whether a term could be a name in a text with no capitals: it is a name, or an unknown word of three letters or
/// more.
pub(super) fn is_any_word(term: &Term) -> bool {
    matches!(term, Term::Name(_)) || matches!(term, Term::Plain(word) if word.chars().count() > 2)
}

pub(super) fn text_of(term: &Term) -> String {
    match term {
        Term::Name(word) | Term::Plain(word) => word.clone(),
        _ => String::new(),
    }
}
