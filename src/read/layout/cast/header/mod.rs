//! What the text above a game says of its players, and the tags that it has.

mod keys;
mod legend;
mod nearness;
mod order;
mod pairs;
mod tags;

use super::players::{Cast, Likeness, Player, likeness};
use super::talk::{Talk, Term, is_name_like, words_of};
use crate::read::grammar::tag::{bracketed_tag, tag_word};
use crate::read::grammar::tokens;
use crate::read::grammar::words::{Verb, Word};
use crate::read::layout::description::Layout;
use crate::read::layout::labels::{Labels, Mover};
use crate::read::layout::marks::{Mark, lines, text_under, unescaped};
use crate::read::layout::pattern::Hole;
use crate::record::{Assumed, Key};
use crate::rules::{BySide, Side};

pub(in crate::read::layout) use tags::header_tags;

/// Only so many lines above a game are looked at.
const MAX_LINES: usize = 40;

/// The lines above a game, the nearest first.
struct LinesAbove<'a> {
    lines: Vec<Talk>,
    text: &'a str,
}

/// Two names that the header gives.
#[derive(Clone, Default)]
struct NamePair {
    names: [Option<String>; 2],
    /// They are White's and Black's, and not merely listed in this order.
    are_by_colour: bool,
    /// The line that they stand on, if it has something that was not understood.
    doubtful_line: Option<String>,
}

impl NamePair {
    fn by_colour(names: [Option<String>; 2]) -> NamePair {
        NamePair {
            names,
            are_by_colour: true,
            doubtful_line: None,
        }
    }

    /// Whether the pair is empty, or its names were only found side by side and so may not be the players'.
    fn is_unsure(&self) -> bool {
        !self.are_by_colour || self.names == [None, None]
    }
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
    let aliases = cast.aliases();
    let first_label = aliases.first().map(|&label| String::from(label));
    let skipped: usize = lines(marks).rev().skip(MAX_LINES).map(<[Mark]>::len).sum();
    let marks = &marks[skipped..];
    let stated = stated_pair(marks, text, layout);
    // If the turns are labelled only by colour and the header states each colour's player, nothing else in it is
    // needed.
    if let (
        Some(NamePair {
            names: [Some(white), Some(black)],
            ..
        }),
        Some(colour),
    ) = (&stated, cast.colour_of_first)
        && cast.is_order_stated
        && aliases.is_empty()
    {
        for mover in Mover::BOTH {
            cast.player(mover)
                .name_as(BySide([white, black])[mover.side(colour)]);
        }
        return;
    }
    let mut header = LinesAbove {
        lines: Talk::of_lines(marks, text, &aliases),
        text,
    };
    if cast.colour_of_first.is_some()
        && marks.last().is_some_and(|last| !last.ends_line())
        && let Some(line) = header.lines.last_mut()
    {
        drop_label_of_first_turn(line);
    }
    header.lines.reverse();
    header.lines.retain(|line| !is_about_result(line));
    header.take_legend(cast, before);
    let mut pair = stated.unwrap_or_else(|| header.pair(cast));
    if pair.is_unsure()
        && !cast.has_names()
        && let Some(keyed) = header.keyed_pair(cast, labels)
    {
        cast.doubt(
            Assumed::ListedFirst,
            &header.line_with(keyed.names[0].as_deref().unwrap_or_default()),
        );
        pair = keyed;
    }
    let has_no_pair = pair.names == [None, None] || pair.doubtful_line.is_some();
    if let Some(before) = before.filter(|_| has_no_pair && cast.colour_of_first.is_none())
        && cast.keep_players_of(before)
    {
        pair = NamePair::default();
        if let Some(line) = header.lines.iter().find(|line| line.names().count() > 1) {
            cast.doubt(Assumed::SameNames, &line.text(text));
        }
    }
    if !cast.has_names() || cast.colour_of_first.is_none() {
        complete_from(&mut pair, before, cast, &header);
    }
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
        let unread = header
            .lines
            .iter()
            .find(has_name)
            .or(header.lines.iter().find(|line| line.has_unknown_words()));
        if let Some(unread) = unread.map(|line| line.text(text)).or(first_label) {
            cast.doubt(Assumed::NoNames, &unread);
        }
    }
}

/// Takes the players from the lines below a game, if these clearly give a name to each colour. It is for a game whose
/// header names nobody.
pub(in crate::read::layout) fn take_footer(cast: &mut Cast, marks: &[Mark], text: &str) {
    let mut footer = LinesAbove {
        lines: Talk::of_lines(marks, text, &[]),
        text,
    };
    footer.lines.truncate(MAX_LINES);
    footer.lines.retain(|line| !is_about_result(line));
    let pair = footer.pair_by_colour();
    if pair.names.iter().all(Option::is_some)
        && pair.doubtful_line.is_none()
        && cast.colour_of_first.is_some()
    {
        cast.doubts
            .retain(|(what, _)| !matches!(what, Assumed::Names | Assumed::NoNames));
        take_pair(cast, &pair, &footer);
    }
}

/// The names that bracketed tags, or the layout's `players` patterns, give to the colours.
fn stated_pair(marks: &[Mark], text: &str, layout: &Layout) -> Option<NamePair> {
    let mut pair = NamePair::by_colour([None, None]);
    for line in lines(marks) {
        let written = text_under(line, text);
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

/// Removes the first turn's colour label from the end of the header's last line, so that it is not taken for the colour
/// of a name that stands before it.
fn drop_label_of_first_turn(line: &mut Talk) {
    let is_word = |term: &Term| !matches!(term, Term::Sign(_) | Term::Figures(_) | Term::Break);
    if let Some(at) = line.terms.iter().rposition(is_word)
        && matches!(line.terms[..=at], [.., Term::Break, Term::Colour(_)])
    {
        line.terms.truncate(at);
    }
}

/// Whether a line only tells a result. Such a line above a game may belong to the previous game.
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

/// A game that names fewer than two players has those of the game before.
fn complete_from(pair: &mut NamePair, before: Option<&Cast>, cast: &mut Cast, header: &LinesAbove) {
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
        [None, None] if has_aliases && is_called(&white) && is_called(&black) => {
            pair.names = [Some(white), Some(black)];
        }
        [None, None] if has_aliases => {}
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
fn take_pair(cast: &mut Cast, pair: &NamePair, header: &LinesAbove) {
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
    // If the header mentions both labels by name, a pair that matches only one of them is not the two players.
    let is_spoken_of = |player: &Player| {
        header
            .names()
            .any(|name| name.chars().count() > 2 && player.is_called(name))
    };
    let is_matched = |mover: Mover| likeness_of(mover, places[mover as usize]) > 0;
    if by_colour.is_none()
        && cast.players.iter().all(is_spoken_of)
        && !Mover::BOTH.into_iter().all(is_matched)
        && !pair.are_by_colour
    {
        return;
    }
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
        // A label such as `I` is no name.
        let Some(name) = pair.names[place].as_ref().filter(|name| {
            name.chars().count() > 1 || !cast.players[mover as usize].is_called(name)
        }) else {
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
            let is_other_word = likeness(own, name) == Likeness::None
                && certain[mover.other() as usize]
                && header.names().any(|other| other == own);
            (is_declined && header.follows_preposition(name))
                || is_fuller
                || is_label
                || is_other_word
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

impl LinesAbove<'_> {
    fn names(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().flat_map(Talk::names)
    }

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

    /// If the name follows a Russian preposition and so is declined, gives its plain form from elsewhere in the header.
    /// Otherwise, or if there is no such form, gives the name unchanged.
    fn undeclined(&self, name: &str) -> String {
        let is_same = |other: &&str| {
            likeness(name, other) == Likeness::Short && !self.follows_preposition(other)
        };
        let other = self.names().find(is_same);
        let other = other.filter(|_| self.follows_preposition(name));
        other.unwrap_or(name).into()
    }
}
