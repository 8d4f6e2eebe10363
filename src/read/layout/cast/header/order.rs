//! Who moves first, and with which colour, where the turns do not say.

use super::nearness::{is_any_word, is_name, name_beside, text_of};
use crate::read::grammar::words::Word;
use crate::read::layout::cast::header::{LinesAbove, NamePair};
use crate::read::layout::cast::players::{Cast, Likeness, Player, likeness};
use crate::read::layout::cast::talk::{Talk, Term};
use crate::read::layout::labels::{Labels, Mover};
use crate::record::Assumed;
use crate::rules::{BySide, Side};

impl LinesAbove<'_> {
    /// Sets the colour of the first mover for turns that have no labels. It is taken from what the header says, or else
    /// from the column of the first turn.
    pub(super) fn take_starter(&self, cast: &mut Cast, pair: &NamePair, labels: &Labels) {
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
            .find_map(|line| stated_starter(&line.terms, side_of))
            // An empty first column is surer than a word such as `first`, which may be about the order of the names.
            .filter(|_| !labels.begins_on_the_right);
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
            let is_name_of_side = |line: &&Talk| {
                line.names().count() > 0 && (line.colours().count() > 0 || is_key_and_name(line))
            };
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

    /// Guesses the colours from weak hints when the header does not state them, and records each guess as a doubt.
    pub(super) fn take_hints_of_colour(&self, cast: &mut Cast, before: Option<&Cast>) {
        for line in self.lines.iter().rev() {
            let has_both = Side::BOTH
                .into_iter()
                .all(|side| line.colours().any(|own| own == side));
            let named = line.names().filter(|_| !has_both);
            let mut names = line.sender.as_deref().into_iter().chain(named);
            if let Some(colour) = line.colours().next()
                && let Some(mover) = names.find_map(|name| cast.mentioned(name, Likeness::Same))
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
        // If each player's turns have a second label that is unlike the name, it is most likely a colour in an unknown
        // language.
        let second_label = |player: &Player| {
            let name = player.name.as_ref()?;
            let is_other = |label: &&String| {
                label.chars().all(char::is_alphabetic)
                    && label.chars().count() > 2
                    && likeness(label, name) == Likeness::None
            };
            player.aliases.iter().find(is_other).cloned()
        };
        if let [Some(label), Some(_)] = cast.players.each_ref().map(second_label) {
            cast.doubt(Assumed::FirstIsWhite, &label);
        }
        let with_colour = self.lines.iter().find(|line| line.colours().count() > 0);
        let had_colours = before.is_some_and(|before| before.colour_of_first.is_some());
        let unread = with_colour.or(self.lines.first().filter(|_| had_colours));
        if let Some(line) = unread {
            cast.doubt(Assumed::FirstIsWhite, &line.text(self.text));
        }
    }
}

/// Whether the line ends in a word, a separator and a name, as `Noirs : South` does.
fn is_key_and_name(line: &Talk) -> bool {
    matches!(
        line.terms[..],
        [
            ..,
            Term::Name(_) | Term::Plain(_),
            Term::Sign(':' | '-') | Term::Break,
            Term::Name(_)
        ]
    )
}

/// The side that a line says moves first: in words, as in `Black starts` or `Первым ходит Юг`, or by the higher die of
/// the opening roll, as in `Жребий: белые 3, чёрные 5`.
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
