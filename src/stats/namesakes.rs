//! Names that are so alike that they may be one person's.

use super::roster::PlayerId;
use super::tally::Tally;
use crate::record::name_key;

/// Every two names are compared, so among more players than this none are.
const MAX_PLAYERS_COMPARED: usize = 500;
/// Shorter names of two people too often differ by one letter, as `Dan` and `Don` do.
const MIN_LETTERS: usize = 5;
const MAX_NAME_BYTES: usize = 200;

struct ComparedName<'a> {
    id: PlayerId,
    shown: &'a str,
    games: u64,
    words: Vec<String>,
}

/// Each pair of names, with that of the player with more games first.
pub(super) fn namesakes(tally: &Tally) -> Vec<[String; 2]> {
    let roster = &tally.roster;
    if roster.ids().len() > MAX_PLAYERS_COMPARED {
        return Vec::new();
    }
    let mut names = Vec::new();
    for id in roster.ids() {
        let player = roster.player(id);
        if !player.is_unnamed && player.name.len() <= MAX_NAME_BYTES {
            let words = player
                .name
                .split([' ', '.', ','])
                .filter(|word| !word.is_empty())
                .map(name_key)
                .collect();
            names.push(ComparedName {
                id,
                shown: roster.name(id),
                games: player.results.games,
                words,
            });
        }
    }
    names.sort_by_key(|name| (std::cmp::Reverse(name.games), name.shown));
    let mut pairs = Vec::new();
    for (index, first) in names.iter().enumerate() {
        for second in names[index + 1..]
            .iter()
            .filter(|second| are_alike(&first.words, &second.words))
        {
            // Two who have played each other are two.
            if !roster.have_met(first.id, second.id) {
                pairs.push([first.shown.into(), second.shown.into()]);
            }
        }
    }
    pairs
}

/// The same words in another order, or with initials for some, or with one letter changed.
fn are_alike(left: &[String], right: &[String]) -> bool {
    let [whole_left, whole_right] = [left.concat(), right.concat()];
    let has_figures = |name: &str| name.contains(|sign: char| sign.is_ascii_digit());
    let may_be_mistyped = whole_left.chars().count() >= MIN_LETTERS
        && !has_figures(&whole_left)
        && !has_figures(&whole_right);
    (may_be_mistyped && strsim::damerau_levenshtein(&whole_left, &whole_right) == 1)
        || have_same_words(left, right)
        || have_same_words(right, left)
}

/// Whether each of two or more words is one of the other name's, or its initial, and one at least is whole.
fn have_same_words(short: &[String], long: &[String]) -> bool {
    let mut unused: Vec<&String> = long.iter().collect();
    for word in short {
        let is_initial = word.chars().count() == 1 && word.chars().all(char::is_alphabetic);
        match unused
            .iter()
            .position(|&other| other == word || (is_initial && other.starts_with(word)))
        {
            Some(place) => {
                unused.remove(place);
            }
            None => return false,
        }
    }
    short.len() > 1
        && short
            .iter()
            .any(|word| word.chars().count() > 1 && long.contains(word))
}
