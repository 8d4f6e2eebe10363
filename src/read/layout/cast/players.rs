//! What is known of the two players of a game.

use super::talk::{colour_of, words_of};
use crate::read::layout::description::SideLabels;
use crate::read::layout::labels::{Labels, Mover};
use crate::record::Assumed;
use crate::rules::{BySide, Side};

#[derive(Clone, Default)]
pub(in crate::read::layout) struct Player {
    /// All that the file calls the player: labels, ids and names.
    pub aliases: Vec<String>,
    pub name: Option<String>,
    /// 0 for the player who is listed first, and 1 for the other.
    pub place: Option<usize>,
}

#[derive(Clone, Default)]
pub(in crate::read::layout) struct Cast {
    /// The first mover, then the second.
    pub players: [Player; 2],
    pub colour_of_first: Option<Side>,
    /// Whether the file says who made the first move, and so whose each turn is.
    pub is_order_stated: bool,
    /// What has had to be assumed, each with the text that might have said otherwise.
    pub doubts: Vec<(Assumed, String)>,
}

/// How closely a label or a mention matches a name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    None,
    /// They begin alike, as a name and its pet form do.
    Initial,
    /// One is the start of the other, its initials, or the same name in another case.
    Short,
    /// Each word of the one is a word of the other.
    Same,
}

pub(super) fn likeness(mention: &str, name: &str) -> Likeness {
    let (mention, name) = (words_of(mention), words_of(name));
    let best = |word: &String| name.iter().map(|own| word_likeness(word, own)).max();
    let of_words = mention
        .iter()
        .filter_map(best)
        .min()
        .unwrap_or(Likeness::None);
    let is_in = |part: &[String], whole: &[String]| {
        !part.is_empty() && part.iter().all(|word| whole.contains(word))
    };
    let has_whole_word = |words: &[String]| words.iter().any(|word| word.chars().count() > 1);
    if is_in(&name, &mention) && has_whole_word(&name) {
        return Likeness::Same;
    }
    let initials: String = name.iter().filter_map(|word| word.chars().next()).collect();
    let reversed: String = initials.chars().rev().collect();
    if name.len() > 1 && [initials, reversed].contains(&mention.concat()) {
        return Likeness::Short;
    }
    // The `А` of `Иванов А.С.` is less of a match than the `А` of `Алиев`.
    if !has_whole_word(&mention) && name.len() > mention.len() {
        let begins_word =
            |word: &String| word.chars().count() > 1 && word.starts_with(&mention.concat());
        return if name.iter().any(begins_word) {
            Likeness::Short
        } else {
            of_words.min(Likeness::Initial)
        };
    }
    of_words
}

fn word_likeness(word: &str, own: &str) -> Likeness {
    /// A case of a Russian name changes no more letters than this.
    const ENDING: usize = 2;
    let shared = word
        .chars()
        .zip(own.chars())
        .take_while(|(left, right)| left == right)
        .count();
    let (length, own_length) = (word.chars().count(), own.chars().count());
    let is_declined = shared > ENDING && shared + ENDING >= length && shared + 1 >= own_length;
    match shared {
        _ if word == own => Likeness::Same,
        _ if shared == length || is_declined => Likeness::Short,
        0 => Likeness::None,
        _ => Likeness::Initial,
    }
}

impl Player {
    pub(super) fn likeness(&self, name: &str) -> Likeness {
        let own = self.aliases.iter().map(|alias| likeness(alias, name));
        own.max().unwrap_or(Likeness::None)
    }

    pub(super) fn is_called(&self, value: &str) -> bool {
        self.aliases
            .iter()
            .any(|alias| alias.eq_ignore_ascii_case(value))
    }

    pub(super) fn name_as(&mut self, name: &str) {
        self.name = Some(name.into());
        self.aliases.push(name.into());
    }
}

/// `north (w)` is a name and a colour, which are put before the whole label.
fn with_colours_apart(labels: &[String]) -> Vec<String> {
    let mut all = Vec::new();
    for label in labels {
        let parts = label
            .strip_suffix(')')
            .and_then(|rest| rest.rsplit_once('('));
        if let Some((name, colour)) =
            parts.filter(|(name, colour)| !name.is_empty() && colour_of(colour).is_some())
        {
            all.extend([name.trim().into(), colour.into()]);
        }
        all.push(label.clone());
    }
    all
}

impl Cast {
    /// What the labels say by themselves. Those that are colours are not kept as aliases.
    pub fn of(labels: &Labels, sides: &SideLabels) -> Cast {
        let mut cast = Cast {
            colour_of_first: labels.colour_of_field,
            is_order_stated: labels.exist() || labels.colour_of_field.is_some(),
            ..Cast::default()
        };
        let colour = |label: &String| sides.side_called(label).or_else(|| colour_of(label));
        // `B` beside `A` is no colour, and neither is `Б` beside `А`.
        let texts = labels
            .texts
            .each_ref()
            .map(|texts| with_colours_apart(texts));
        let [first, second] = texts.each_ref().map(|texts| texts.iter().find_map(colour));
        let are_colours =
            first.is_some() && first != second && (second.is_some() || labels.texts[1].is_empty());
        if are_colours {
            cast.colour_of_first = first;
        }
        for (player, texts) in cast.players.iter_mut().zip(&texts) {
            let others = texts
                .iter()
                .filter(|label| !are_colours || colour_of(label).is_none());
            player.aliases = others.cloned().collect();
        }
        cast
    }

    /// If the turns have the same labels as in the game `before`, and those are not names (say `p1` and `p2`), gives
    /// each label the player and the colour that it had there. Returns whether it did so.
    pub(super) fn keep_players_of(&mut self, before: &Cast) -> bool {
        let earlier_mover =
            |player: &Player| before.mover_with_alias(|alias| player.is_called(alias));
        let [Some(first), Some(second)] = self.players.each_ref().map(earlier_mover) else {
            return false;
        };
        let is_named_by_label = |player: &Player, mover: Mover| {
            let name = before.players[mover as usize].name.as_ref();
            name.is_some_and(|name| player.likeness(name) >= Likeness::Short)
        };
        let are_names = is_named_by_label(&self.players[0], first)
            && is_named_by_label(&self.players[1], second);
        if first == second || are_names || self.has_names() {
            return false;
        }
        for (player, mover) in self.players.iter_mut().zip([first, second]) {
            if let (None, Some(name)) = (&player.name, &before.players[mover as usize].name) {
                player.name_as(name);
            }
        }
        if before.colour_of_first.is_some() {
            self.give_colour(Mover::First, before.side(first));
        }
        true
    }

    /// All that the file calls either player.
    pub(super) fn aliases(&self) -> Vec<&str> {
        let all = self.players.iter().flat_map(|player| &player.aliases);
        all.map(String::as_str).collect()
    }

    /// The first of the movers to have an alias that passes the test.
    pub(super) fn mover_with_alias(&self, test: impl Fn(&String) -> bool) -> Option<Mover> {
        let has_it = |mover: &Mover| self.players[*mover as usize].aliases.iter().any(&test);
        Mover::BOTH.into_iter().find(has_it)
    }

    /// Where the first mover is listed, if that is known of either player.
    pub fn place_of_first(&self) -> Option<usize> {
        let [first, second] = &self.players;
        first.place.or(second.place.map(|place| 1 - place))
    }

    pub(super) fn player(&mut self, mover: Mover) -> &mut Player {
        &mut self.players[mover as usize]
    }

    pub(super) fn give_colour(&mut self, mover: Mover, colour: Side) {
        self.colour_of_first.get_or_insert(mover.side(colour));
    }

    pub(super) fn mover_with(&self, colour: Side) -> Option<Mover> {
        Some(Mover::BOTH[usize::from(self.colour_of_first? != colour)])
    }

    /// Where the file gives no colours, the first mover is White.
    pub fn side(&self, mover: Mover) -> Side {
        mover.side(self.colour_of_first.unwrap_or(Side::White))
    }

    pub fn names(&self) -> BySide<Option<String>> {
        let mut names = BySide::default();
        for mover in Mover::BOTH {
            names[self.side(mover)] = self.players[mover as usize].name.clone();
        }
        names
    }

    pub fn has_names(&self) -> bool {
        self.players.iter().all(|player| player.name.is_some())
    }

    /// The one player whom a text matches at least so closely, and more closely than the other.
    pub(super) fn mentioned(&self, mention: &str, least: Likeness) -> Option<Mover> {
        let [first, second] = self.players.each_ref().map(|player| {
            let own = player.aliases.iter().map(|alias| likeness(mention, alias));
            own.max().unwrap_or(Likeness::None)
        });
        if first == second || first.max(second) < least {
            None
        } else {
            Some(Mover::BOTH[usize::from(second > first)])
        }
    }

    pub fn doubt(&mut self, what: Assumed, unread: &str) {
        if self.doubts.iter().all(|(known, _)| *known != what) {
            self.doubts.push((what, unread.into()));
        }
    }
}
