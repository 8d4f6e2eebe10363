//! What fields of unknown name say of the labels on the turns, which may be colours in a language that nardy does not know.

use super::players::{Cast, Likeness, Player};
use super::senses::{Fact, Senses, Topic, facts};
use super::talk::{colour_of, has_same_words, is_name_like};
use crate::read::layout::marks::{Mark, unescaped};
use crate::record::Assumed;
use crate::rules::Side;

fn may_be_name(fact: &Fact) -> bool {
    fact.sense.topic == Topic::Unknown && is_name_like(fact.value)
}

/// Names the first mover and the second. The one that the file has first is most likely White.
fn take_names(cast: &mut Cast, names: [Option<Fact>; 2]) {
    let [Some(first), Some(second)] = names else {
        return;
    };
    if first.value == second.value || cast.players.iter().any(|player| player.name.is_some()) {
        return;
    }
    let is_first_listed = first.mark.span.start < second.mark.span.start;
    for (player, (name, is_listed_first)) in cast
        .players
        .iter_mut()
        .zip([(first, is_first_listed), (second, !is_first_listed)])
    {
        player.name = Some(unescaped(name.value));
        player.place = Some(usize::from(!is_listed_first));
    }
    if cast.colour_of_first.is_none() {
        let white = if is_first_listed { first } else { second };
        cast.colour_of_first = Some(Side::BOTH[usize::from(!is_first_listed)]);
        cast.doubt(Assumed::ListedFirst, white.value);
    }
}

/// Where the turns are by `beyaz` and `siyah`, the fields of those names have the players.
pub(super) fn name_by_labels_in_keys(
    cast: &mut Cast,
    rows: &[&[Mark]],
    text: &str,
    senses: &Senses,
) {
    let name_of = |player: &Player| {
        let is_label = |word: &String| {
            player
                .aliases
                .iter()
                .any(|label| has_same_words(label, word))
        };
        let mut all = rows.iter().flat_map(|row| facts(row, text, senses));
        all.find(|fact| fact.sense.owner.last().is_some_and(is_label) && may_be_name(fact))
    };
    let names = cast.players.each_ref().map(name_of);
    take_names(cast, names);
}

/// Takes a player's name from an entry that has the player's label and just one value that looks like a name, such as
/// `{"ad": "North", "renk": "beyaz"}`.
pub(super) fn name_by_labels_in_entries(
    cast: &mut Cast,
    rows: &[&[Mark]],
    text: &str,
    senses: &Senses,
) {
    let mut names = [None, None];
    for row in before_play(rows) {
        let all: Vec<Fact> = facts(row, text, senses).collect();
        for entry in all.chunk_by(|left, right| left.element == right.element) {
            for (player, name) in cast.players.iter().zip(&mut names) {
                let (labels, others): (Vec<&Fact>, Vec<&Fact>) =
                    entry.iter().partition(|fact| player.is_called(fact.value));
                let is_word = |label: &&Fact| {
                    label.sense.topic == Topic::Unknown
                        && label.value.chars().all(char::is_lowercase)
                };
                let mut others = others.into_iter().filter(|fact| may_be_name(fact));
                if let (Some(only), None) = (others.next(), others.next())
                    && labels.iter().any(is_word)
                {
                    name.get_or_insert(*only);
                }
            }
        }
    }
    take_names(cast, names);
}

/// A row with no play that is by one player, and has a field for a colour, gives that player's.
pub(super) fn take_chosen_colours(cast: &mut Cast, rows: &[&[Mark]], text: &str, senses: &Senses) {
    for row in before_play(rows) {
        let mut labels = row.iter().filter(|mark| mark.is_label());
        let mover = labels.find_map(|label| cast.mentioned(label.text(text), Likeness::Same));
        let colours = facts(row, text, senses).filter(|fact| fact.sense.topic == Topic::Colour);
        let colours: Vec<Side> = colours.filter_map(|fact| colour_of(fact.value)).collect();
        if let (Some(mover), &[colour]) = (mover, &colours[..]) {
            cast.give_colour(mover, colour);
        }
    }
}

fn before_play<'r>(rows: &[&'r [Mark]]) -> impl Iterator<Item = &'r [Mark]> {
    rows.iter()
        .copied()
        .take_while(|row| !row.iter().any(Mark::is_play))
}
