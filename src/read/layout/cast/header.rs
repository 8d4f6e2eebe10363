//! What the text above a game says of its players, and the tags that it has.

use super::players::{Cast, Likeness, Player, likeness};
use super::talk::{Talk, Term, is_name_like, words_of};
use crate::read::grammar::chat::day;
use crate::read::grammar::tag::{bracketed_tag, plain_tag, tag_word};
use crate::read::grammar::tokens::{self, skip};
use crate::read::grammar::words::{Verb, Word};
use crate::read::layout::description::Layout;
use crate::read::layout::labels::{Labels, Mover};
use crate::read::layout::marks::{Kind, Mark, lines, span_of, unescaped};
use crate::read::layout::pattern::Hole;
use crate::record::{Assumed, Key, Tags};
use crate::rules::{BySide, Side};

/// Only so many lines above a game are looked at.
const MAX_LINES: usize = 40;
/// Past this, what stands between a colour and a name parts them.
const MAX_DISTANCE: u32 = 5;

/// The lines above a game, the nearest first.
struct Header<'a> {
    lines: Vec<Talk>,
    text: &'a str,
}

/// Two names that the header gives.
#[derive(Clone, Default)]
struct Pair {
    names: [Option<String>; 2],
    /// They are White's and Black's, and not merely listed in this order.
    are_by_colour: bool,
    /// The line that they stand on, if it has something that was not understood.
    doubtful_line: Option<String>,
}

/// Completes the cast from the marks above the first turn. `before` are the players of the last game.
pub(in crate::read::layout) fn take_header(
    cast: &mut Cast,
    labels: &Labels,
    marks: &[Mark],
    text: &str,
    layout: &Layout,
    before: Option<&Cast>,
) {
    let aliases: Vec<String> = cast
        .players
        .iter()
        .flat_map(|player| player.aliases.clone())
        .collect();
    let aliases: Vec<&str> = aliases.iter().map(String::as_str).collect();
    let skipped: usize = lines(marks).rev().skip(MAX_LINES).map(<[Mark]>::len).sum();
    let marks = &marks[skipped..];
    let mut header = Header {
        lines: Talk::of_lines(marks, text, &aliases),
        text,
    };
    header.lines.reverse();
    header.lines.retain(|line| !is_about_result(line));
    header.take_legend(cast, before);
    let stated = stated_pair(marks, text, layout);
    let mut pair = stated.unwrap_or_else(|| header.pair(cast));
    complete_from(&mut pair, before, cast, &header);
    if !cast.is_order_stated {
        header.take_starter(cast, &pair, labels);
    }
    if !cast.has_names() || pair.are_by_colour {
        take_pair(cast, &pair, &header);
    }
    header.take_labels_as_names(cast, &pair, labels);
    if cast.colour_of_first.is_none() {
        header.take_hints_of_colour(cast, before);
    }
    let has_name = |line: &&Talk| line.names().any(|name| name.chars().count() > 2);
    if !cast.has_names() {
        let label = aliases.first().map(|&label| label.into());
        let unread = header
            .lines
            .iter()
            .find(has_name)
            .or(header.lines.iter().find(|line| line.has_unknown_words()));
        if let Some(unread) = unread.map(|line| line.text(text)).or(label) {
            cast.doubt(Assumed::NoNames, &unread);
        }
    }
}

/// The last game's result may have been left among the lines above this one.
fn is_about_result(line: &Talk) -> bool {
    let says_result = line.has(|word| {
        matches!(
            word,
            Word::Result | Word::Verb(Verb::Wins | Verb::Loses | Verb::Resigns)
        )
    });
    let says_start = line.has(|word| matches!(word, Word::Opening | Word::Starts));
    says_result && !says_start && line.colours().count() < 2 && line.names().count() < 2
}

fn stated_pair(marks: &[Mark], text: &str, layout: &Layout) -> Option<Pair> {
    let mut pair = Pair {
        are_by_colour: true,
        ..Pair::default()
    };
    for line in lines(marks) {
        let written = text.get(span_of(line).range()).unwrap_or_default();
        if let Ok((_, tag)) = bracketed_tag(written.as_bytes())
            && let Word::Tag(key @ (Key::White | Key::Black)) = tag_word(tag.name)
        {
            pair.names[usize::from(key == Key::Black)] = Some(unescaped(tokens::text(tag.value)));
        }
        let found = layout
            .lines
            .players
            .iter()
            .filter_map(|pattern| pattern.names(line));
        for (hole, span) in found.flatten().filter(|(hole, _)| *hole >= Hole::White) {
            pair.names[usize::from(hole == Hole::Black)] = Some(unescaped(&text[span.range()]));
        }
    }
    Some(pair).filter(|pair| pair.names != [None, None])
}

/// A game that names fewer than two players has those of the game before.
fn complete_from(pair: &mut Pair, before: Option<&Cast>, cast: &mut Cast, header: &Header) {
    let Some(BySide([Some(white), Some(black)])) = before.map(Cast::names) else {
        return;
    };
    let has_aliases = cast.players.iter().all(|player| !player.aliases.is_empty());
    let is_called = |name: &String| {
        cast.players.iter().any(|player| {
            player.likeness(name) >= Likeness::Initial || player.name.as_ref() == Some(name)
        })
    };
    match &pair.names {
        [None, None] if has_aliases => {
            if is_called(&white) && is_called(&black) {
                pair.names = [Some(white), Some(black)];
            }
        }
        [None, None] => {
            pair.names = [Some(white), Some(black)];
            pair.are_by_colour = true;
            let is_unread = |line: &&Talk| line.has_unknown_words();
            if let Some(line) = header.lines.iter().find(is_unread) {
                cast.doubt(Assumed::SameNames, &line.text(header.text));
            }
        }
        [Some(known), None] | [None, Some(known)] => {
            let other = match [&white, &black].map(|name| likeness(known, name) >= Likeness::Short)
            {
                [true, false] => black,
                [false, true] => white,
                _ => return,
            };
            let missing = usize::from(pair.names[0].is_some());
            pair.names[missing] = Some(other);
        }
        _ => {}
    }
}

/// Gives each mover a name of the pair: by colour, or by its label.
fn take_pair(cast: &mut Cast, pair: &Pair, header: &Header) {
    let likeness_of = |mover: Mover, place: usize| {
        let name = pair.names[place].as_ref();
        name.map_or(0, |name| cast.players[mover as usize].likeness(name) as u32)
    };
    let in_order = likeness_of(Mover::First, 0) + likeness_of(Mover::Second, 1);
    let crosswise = likeness_of(Mover::First, 1) + likeness_of(Mover::Second, 0);
    let has_names_for_labels = cast
        .players
        .iter()
        .flat_map(|player| &player.aliases)
        .any(|label| is_name_like(label) && label.chars().count() > 2);
    let by_colour = cast
        .colour_of_first
        .filter(|_| pair.are_by_colour || !has_names_for_labels);
    let place_of_first = match by_colour {
        Some(colour) => usize::from(colour == Side::Black),
        None if in_order != crosswise => usize::from(crosswise > in_order),
        None => return,
    };
    let places = [place_of_first, 1 - place_of_first];
    let is_certain =
        |mover: Mover| likeness_of(mover, places[mover as usize]) >= Likeness::Short as u32;
    let certain = Mover::BOTH.map(is_certain);
    if by_colour.is_none()
        && certain == [false; 2]
        && in_order.max(crosswise) < 2
        && !pair.are_by_colour
    {
        return;
    }
    for (mover, place) in Mover::BOTH.into_iter().zip(places) {
        let Some(name) = &pair.names[place] else {
            continue;
        };
        let player = cast.player(mover);
        player.place = Some(place);
        let own = player.name.clone().or(player
            .aliases
            .iter()
            .find(|label| is_name_like(label))
            .cloned());
        let keeps_own = own.as_ref().is_some_and(|own| {
            let is_declined = likeness(own, name) == Likeness::Short
                && own.chars().count() > 2
                && (own.chars().count() + 2 >= name.chars().count()
                    || !name.starts_with(own.as_str())
                        && words_of(own).len() == words_of(name).len());
            let is_fuller = likeness(own, name) == Likeness::Same && own.len() > name.len();
            let is_label = player.name.is_some() && player.is_called(name);
            (is_declined && header.follows_preposition(name)) || is_fuller || is_label
        });
        let name = own
            .filter(|_| keeps_own)
            .unwrap_or_else(|| header.undeclined(name));
        player.name_as(&name);
        if header.follows_preposition(&name) && !keeps_own && !certain[mover as usize] {
            cast.doubt(Assumed::Names, &header.line_with(&name));
        }
    }
    let any_name = pair
        .names
        .iter()
        .flatten()
        .next()
        .map_or("", String::as_str);
    if by_colour.is_none() && certain != [true; 2] && pair.names.iter().all(Option::is_some) {
        cast.doubt(Assumed::Names, &header.line_with(any_name));
    }
    if let Some(line) = pair.doubtful_line.as_ref().filter(|_| certain != [true; 2]) {
        cast.doubt(Assumed::Names, line);
    }
    if pair.are_by_colour {
        cast.give_colour(Mover::First, Side::BOTH[place_of_first]);
    }
}

/// How far the term stands from being the link between a name and a colour or a label. `None` if it parts them.
fn distance(term: &Term, is_name_after: bool) -> Option<u32> {
    match term {
        Term::Sign(':' | '=') if is_name_after => Some(0),
        Term::Sign('(' | '[') => Some(if is_name_after { 1 } else { 0 }),
        Term::Sign(')' | ']') => Some(if is_name_after { 2 } else { 1 }),
        Term::Sign(',' | ';' | '/') => Some(3),
        Term::Sign('.' | '!' | '?') => Some(4),
        Term::Sign(':' | '-' | '=') | Term::Break => Some(1),
        Term::Sign(_) => Some(0),
        Term::Known(Word::Versus, _) => Some(4),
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
fn name_beside(
    terms: &[Term],
    at: usize,
    is_after: bool,
    is_name: impl Fn(&Term) -> bool,
) -> Option<(usize, u32)> {
    let mut total = 0;
    let mut place = at;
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

/// The names beside two terms of a line. An author puts both on the same side.
fn names_beside_both(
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

fn is_name(term: &Term) -> bool {
    matches!(term, Term::Name(_))
}

/// Some write everything in small letters.
fn is_any_word(term: &Term) -> bool {
    matches!(term, Term::Name(_)) || matches!(term, Term::Plain(word) if word.chars().count() > 2)
}

fn text_of(term: &Term) -> String {
    match term {
        Term::Name(word) | Term::Plain(word) => word.clone(),
        _ => String::new(),
    }
}

impl Header<'_> {
    fn line_with(&self, name: &str) -> String {
        let line = self
            .lines
            .iter()
            .find(|line| line.names().any(|own| own.contains(name)));
        line.map_or(name.into(), |line| line.text(self.text))
    }

    /// After a Russian preposition a name has another ending: `против Тимура`.
    fn follows_preposition(&self, name: &str) -> bool {
        let is_preposition = |term: &Term| matches!(term, Term::Known(Word::Versus | Word::From | Word::Filler, word) if !word.is_ascii() && word != "и");
        let mut pairs = self.lines.iter().flat_map(|line| line.terms.windows(2));
        let is_own = |term: &Term| matches!(term, Term::Name(own) if own == name);
        pairs
            .clone()
            .any(|pair| is_own(&pair[1]) && is_preposition(&pair[0]))
            && !pairs.any(|pair| is_own(&pair[1]) && !is_preposition(&pair[0]))
    }

    /// The name as another line has it, if this one is in another case.
    fn undeclined(&self, name: &str) -> String {
        let mut all = self.lines.iter().flat_map(Talk::names);
        let is_same = |other: &&str| {
            likeness(name, other) == Likeness::Short && !self.follows_preposition(other)
        };
        let other = all.find(is_same).filter(|_| self.follows_preposition(name));
        other.unwrap_or(name).into()
    }

    /// `A = Иванов` and `Hans (Weiß)`: a name beside a label that is no name itself.
    fn take_legend(&self, cast: &mut Cast, before: Option<&Cast>) {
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
                    let order = (self.lines.len() - index) * 1000 + at;
                    found[mover as usize].get_or_insert((text_of(&terms[place]), order));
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
            let is_unlike = name
                .as_ref()
                .is_some_and(|(name, _)| player.likeness(name) < Likeness::Short);
            is_unlike
                && player
                    .aliases
                    .iter()
                    .any(|alias| alias.chars().count() > 1 && !alias.contains(char::is_numeric))
        };
        // Two words that each have a player are most likely the colours, in a language that nardy does not know.
        let has_colours = self.lines.iter().any(|line| line.colours().count() > 0);
        if let [Some((name, first)), Some((_, second))] = &found
            && cast.colour_of_first.is_none()
            && !has_colours
            && Mover::BOTH.into_iter().all(is_word)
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

    /// The names beside the two colours, or else two names that stand as a pair.
    fn pair(&self, cast: &Cast) -> Pair {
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

    /// A column may be headed `Иванов` where the title has `Иванов Пётр`. A longer phrase may begin with any word.
    fn fullest(&self, name: &str) -> String {
        let is_fuller = |other: &&str| {
            other.len() > name.len()
                && words_of(other).len() > 1
                && likeness(name, other) >= Likeness::Short
        };
        let mut others = self.lines.iter().flat_map(Talk::names).filter(is_fuller);
        others
            .next()
            .filter(|_| name.chars().count() <= 2)
            .unwrap_or(name)
            .into()
    }

    fn pair_by_colour(&self) -> Pair {
        let mut pair = Pair {
            are_by_colour: true,
            ..Pair::default()
        };
        for (index, line) in self.lines.iter().enumerate() {
            let terms = &line.terms;
            let place_of = |side| terms.iter().position(|term| *term == Term::Colour(side));
            let found = match Side::BOTH.map(place_of) {
                [Some(white), Some(black)] => {
                    self.names_of_both_colours(index, [white, black], &mut pair.doubtful_line)
                }
                [Some(at), None] => [self.name_of_one_colour(index, at), None],
                [None, Some(at)] => [None, self.name_of_one_colour(index, at)],
                [None, None] => continue,
            };
            for (place, name) in found.into_iter().enumerate() {
                let is_other = |name: &String| pair.names[1 - place].as_ref() != Some(name);
                if pair.names[place].is_none() {
                    pair.names[place] = name.filter(is_other);
                }
            }
            if pair.names.iter().all(Option::is_some) {
                break;
            }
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
            return without_opening_word(terms, found).map(Some);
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
            // One name has both colours near it. It is the nearer one's.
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
    fn listed_pair(&self, cast: &Cast) -> Option<Pair> {
        let mut best: Option<(u32, Pair)> = None;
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
                if names[0] != names[1]
                    && !is_long_in_small_letters
                    && best.as_ref().is_none_or(|(other, _)| merit > *other)
                {
                    let pair = Pair {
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

    /// Where the turns have no labels, the header must say who made the first, or else the columns do.
    fn take_starter(&self, cast: &mut Cast, pair: &Pair, labels: &Labels) {
        let side_of = |term: &Term| match term {
            Term::Colour(side) => Some(*side),
            Term::Name(name) | Term::Plain(name) => {
                let is_named = |place: usize| {
                    pair.names[place].as_ref().is_some_and(|own| {
                        name.chars().count() > 2 && likeness(name, own) >= Likeness::Short
                    })
                };
                Some(Side::BOTH[usize::from(is_named(1))]).filter(|_| is_named(0) != is_named(1))
            }
            _ => None,
        };
        let starter = self
            .lines
            .iter()
            .find_map(|line| stated_starter(&line.terms, side_of));
        let has_columns = labels.movers.iter().any(Option::is_some);
        let both = |line: &Talk| {
            let mut sides = line.terms.iter().filter_map(side_of);
            sides.next().filter(|&left| sides.any(|side| side != left))
        };
        let left = self
            .lines
            .iter()
            .find(|line| line.terms.contains(&Term::Break) && both(line).is_some())
            .and_then(both);
        let by_column =
            Mover::BOTH[usize::from(labels.begins_on_the_right)].side(left.unwrap_or(Side::White));
        let lone_mention = || {
            let is_name_of_side =
                |line: &&Talk| line.colours().count() > 0 && line.names().count() > 0;
            let unpaired = self
                .lines
                .iter()
                .take_while(|line| both(line).is_none() && !is_name_of_side(line));
            unpaired
                .into_iter()
                .find_map(|line| Some((line.terms.iter().find_map(side_of)?, line)))
        };
        cast.is_order_stated =
            starter.is_some() || (has_columns && (left.is_some() || labels.begins_on_the_right));
        cast.colour_of_first = Some(match (starter, lone_mention()) {
            (Some(side), _) => side,
            (None, Some((side, line))) if !cast.is_order_stated => {
                cast.doubt(Assumed::Starter, &line.text(self.text));
                side
            }
            _ => by_column,
        });
        let says_start = |line: &&Talk| {
            line.has(|word| matches!(word, Word::Starts | Word::Opening))
                && !line.has(|word| word == Word::Game)
        };
        if !cast.is_order_stated
            && let Some(line) = self.lines.iter().find(says_start)
        {
            cast.doubt(Assumed::WhiteStarts, &line.text(self.text));
        }
    }

    /// A label that the header says nothing of may be a name itself.
    fn take_labels_as_names(&self, cast: &mut Cast, pair: &Pair, labels: &Labels) {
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

    /// Nothing that was understood gives the colours, but something that was not may.
    fn take_hints_of_colour(&self, cast: &mut Cast, before: Option<&Cast>) {
        for line in self.lines.iter().rev() {
            let sender = line.sender.as_deref().or(line.names().next());
            if let Some(colour) = line.colours().next()
                && let Some(mover) =
                    sender.and_then(|sender| cast.mentioned(sender, Likeness::Same))
            {
                cast.give_colour(mover, colour);
                cast.doubt(Assumed::SenderColour, &line.text(self.text));
                return;
            }
        }
        // `Hans (Weiß) - Peter (Schwarz)`, or `Weiß: Hans` over `Schwarz: Peter`.
        let mut described = Vec::new();
        for line in self.lines.iter().rev().filter(|line| line.sender.is_none()) {
            for (at, name) in line
                .terms
                .iter()
                .enumerate()
                .filter(|(_, term)| is_name(term))
            {
                let is_word = |term: &Term| {
                    is_any_word(term) && cast.mentioned(&text_of(term), Likeness::Same).is_none()
                };
                let has_word = [true, false].into_iter().any(|is_after| {
                    matches!(
                        name_beside(&line.terms, at, is_after, is_word),
                        Some((_, 0..=1))
                    )
                });
                let mover = cast
                    .mentioned(&text_of(name), Likeness::Same)
                    .filter(|_| has_word);
                described.extend(mover.map(|mover| (mover, line)));
            }
        }
        if let Some(&(first, line)) = described.first()
            && described.iter().any(|&(mover, _)| mover != first)
        {
            cast.give_colour(first, Side::White);
            cast.doubt(Assumed::ListedFirst, &line.text(self.text));
            return;
        }
        let with_colour = self.lines.iter().find(|line| line.colours().count() > 0);
        let had_colours = before.is_some_and(|before| before.colour_of_first.is_some());
        let unread = with_colour.or(self.lines.first().filter(|_| had_colours));
        if let Some(line) = unread {
            cast.doubt(Assumed::FirstIsWhite, &line.text(self.text));
        }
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
        [Term::Break, ..] | [Term::Known(..), ..]
            if link
                .iter()
                .all(|term| matches!(term, Term::Known(Word::Dice | Word::Move, _))) =>
        {
            Some(1)
        }
        _ => None,
    }
}

/// In `Сегодня Рустам белыми, Тимур чёрными` the first word has its capital only as it opens the sentence.
fn without_opening_word(terms: &[Term], places: [usize; 2]) -> [String; 2] {
    let names = places.map(|at| text_of(&terms[at]));
    [0, 1].map(|own| {
        let at = places[own];
        let opens_sentence = at == 0 || matches!(terms[at - 1], Term::Sign('.' | '!' | '?'));
        let is_longer = words_of(&names[own]).len() > words_of(&names[1 - own]).len();
        match names[own].split_once(' ') {
            Some((_, rest))
                if opens_sentence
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

/// `Black starts`, `Первым ходит Юг`, or the higher die of `Жребий: белые 3, чёрные 5`.
fn stated_starter(terms: &[Term], side_of: impl Fn(&Term) -> Option<Side>) -> Option<Side> {
    let is_start = |at: &usize| {
        let counts_games = matches!(
            terms.get(at + 1),
            Some(Term::Known(Word::Game | Word::Player, _))
        );
        matches!(terms[*at], Term::Known(Word::Starts, _)) && !counts_games
    };
    let ends_clause = |term: &Term| matches!(term, Term::Sign(',' | '.' | ';' | '(' | ')' | '!'));
    for at in (0..terms.len()).filter(is_start) {
        let after = terms[at..]
            .iter()
            .take_while(|term| !ends_clause(term))
            .find_map(&side_of);
        let before = terms[..at]
            .iter()
            .rev()
            .take_while(|term| !ends_clause(term))
            .find_map(&side_of);
        // In `north (starts)` the word has a clause of its own.
        let nearest = terms[..at].iter().rev().take(5).find_map(&side_of);
        if let Some(side) = after.or(before).or(nearest) {
            return Some(side);
        }
    }
    let at = terms
        .iter()
        .position(|term| matches!(term, Term::Known(Word::Opening, _)))?;
    let mut thrower = None;
    let mut dice: BySide<Option<&str>> = BySide::default();
    for term in terms {
        match (term, thrower) {
            (Term::Figures(face), Some(side)) if face.len() == 1 => dice[side] = Some(face),
            _ => thrower = side_of(term).or(thrower),
        }
    }
    match dice.0 {
        [Some(white), Some(black)] if white != black => {
            Some(Side::BOTH[usize::from(black > white)])
        }
        [None, None] => terms[at..].iter().chain(&terms[..at]).find_map(side_of),
        _ => None,
    }
}

/// The tags above a game whose values can be read. A rule book that cannot is given back, as it matters.
pub(in crate::read::layout) fn header_tags(
    marks: &[Mark],
    text: &str,
    tags: &mut Tags,
) -> Option<String> {
    let mut unread_rules = None;
    let mut first_day = None;
    for line in lines(marks).filter(|line| {
        !line
            .iter()
            .any(|mark| matches!(mark.kind, Kind::Fact { .. }))
    }) {
        let written = text.get(span_of(line).range()).unwrap_or_default();
        let mut figures = line
            .iter()
            .filter(|mark| matches!(mark.kind, Kind::Figures | Kind::Number(_)));
        first_day = first_day.or_else(|| {
            figures
                .find_map(|mark| day(&text.as_bytes()[mark.span.start as usize..]).ok())
                .map(|(_, day)| tokens::text(day))
        });
        let cells;
        let mut input = skip(written.as_bytes(), b">-*;/");
        // In a sheet the value has the next cell.
        if let [name, part, value @ ..] = line
            && part.kind == Kind::Break
            && matches!(name.kind, Kind::Word(_))
        {
            let end = value
                .iter()
                .position(|mark| mark.kind == Kind::Break)
                .unwrap_or(value.len());
            cells = format!(
                "{}: {}",
                name.text(text),
                text.get(span_of(&value[..end]).range()).unwrap_or_default()
            );
            input = cells.as_bytes();
        }
        while let Ok((rest, tag)) = bracketed_tag(input).or_else(|_| plain_tag(input)) {
            input = skip(rest, b",;|");
            let value = tokens::text(tag.value);
            let is_bracketed = tag.style == crate::read::item::TagStyle::Bracketed;
            match tag_word(tag.name) {
                Word::Tag(Key::Rules) if value.parse::<crate::rules::RuleBook>().is_err() => {
                    unread_rules = Some(value.into())
                }
                Word::Tag(Key::Date) if day(tag.value).is_err() && !is_bracketed => {}
                Word::Tag(
                    key @ (Key::Event
                    | Key::Date
                    | Key::Rules
                    | Key::Stake
                    | Key::Id
                    | Key::Crawford),
                ) => tags.add(key, value, None),
                Word::Tag(key @ (Key::Match | Key::Score | Key::Position)) if is_bracketed => {
                    tags.add(key, value, None)
                }
                Word::Tag(Key::Position) if value.parse::<crate::rules::Position>().is_ok() => {
                    tags.add(Key::Position, value, None)
                }
                Word::Jacoby | Word::Variant => tags.add_unknown(tokens::text(tag.name), value),
                _ => {}
            }
        }
    }
    if let Some(day) = first_day {
        tags.add(Key::Date, day, None);
    }
    unread_rules
}
