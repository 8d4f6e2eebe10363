//! The words that mean something in a protocol. Any other word may be part of a name.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::read::grammar::words::{Verb, Word, whole_word};
use crate::record::folded;
use crate::rules::ResultKind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cue {
    Versus,
    Wins,
    Loses,
    /// The match was awarded, as `w/o` says.
    Walkover,
    /// The player whom it is said of did not come.
    Absent,
    Bye,
    Unplayed,
    Kind(ResultKind),
    /// A word for the final places, under which no results follow.
    Standings,
    /// `Стол` in `Стол 3`, or a word that only joins others.
    Filler,
}

/// The spellings of each cue, separated by commas, in lower case and with е for ё. A `*` stands for any ending, and a
/// space for any number of spaces.
const SPELLINGS: &[(Cue, &str)] = &[
    (Cue::Filler, "over,над,she,who,она,он,кто"),
    (Cue::Versus, "против,vs.,v."),
    (
        Cue::Wins,
        "def.,def,d.,defeat*,beat,beats,bt,обыграл*,одолел*,разгромил*,победител*,winner*,в пользу,прошел,прошла,проходит,advances,>",
    ),
    (Cue::Loses, "уступил*,fell to,<"),
    (
        Cue::Walkover,
        "w/o,w.o.,wo,walkover,walk-over,by default,тех,техн,техническ*,техпоб*,технар*,т.п.,тп,без игры",
    ),
    (
        Cue::Absent,
        "не явил*,не приш*,не приех*,неявк*,н/я,снял*,отказ*,no-show,no show,did not show,didn't show,absent,withdr*,\
         forfeit*,defaulted",
    ),
    (
        Cue::Bye,
        "bye,byes,бай,свободен,свободна,свободны,свободный,отдыха*,выходной,выходная,без пары,без соперника,нет пары,пропуск*,sits out,\
         sat out,not paired",
    ),
    (
        Cue::Unplayed,
        "не сыгра*,не игра*,не состоял*,не доигра*,перенес*,перенос,отлож*,отмен*,postponed,not played,unplayed,\
         to be played,cancel*,tbd,tba,pending",
    ),
    (
        Cue::Standings,
        "итоговая,итоговое,итоговые,итоги,положение,места,распределение мест,призеры,placings,standings,ranking*,leaderboard",
    ),
];

/// Every name in a file is asked whether it is a cue, so it is tried only against those that begin as it does.
static BY_FIRST_LETTER: LazyLock<FxHashMap<char, Vec<(Cue, &str)>>> = LazyLock::new(|| {
    let mut index: FxHashMap<char, Vec<(Cue, &str)>> = FxHashMap::default();
    for &(cue, spellings) in SPELLINGS {
        for spelling in spellings.split(',') {
            let first = spelling.chars().next().unwrap_or_default();
            index.entry(first).or_default().push((cue, spelling));
        }
    }
    index
});

/// The text after a spelling, if it begins with that as a whole word.
pub(super) fn after_spelling<'a>(text: &'a str, spelling: &str) -> Option<&'a str> {
    let mut rest = text;
    for wanted in spelling.chars() {
        let mut letters = rest.chars();
        rest = match wanted {
            '*' => rest.trim_start_matches(char::is_alphabetic),
            ' ' => rest.trim_start_matches([' ', '\u{a0}']),
            _ if letters.next().map(folded) == Some(wanted) => letters.as_str(),
            _ => return None,
        };
    }
    let goes_on = spelling.ends_with(char::is_alphabetic)
        && rest.starts_with(|sign: char| sign.is_alphabetic() || sign == '_');
    if goes_on { None } else { Some(rest) }
}

/// The text after the first of these spellings, parted by commas, that it begins with.
pub(super) fn after_any<'a>(text: &'a str, spellings: &str) -> Option<&'a str> {
    let first = folded(text.chars().next()?);
    // For speed, only the spellings that begin with the text's first letter are tried.
    let is_start = |&(at, _): &(usize, &str)| at == 0 || spellings.as_bytes()[at - 1] == b',';
    let mut starts = spellings.match_indices(first).filter(is_start);
    starts.find_map(|(at, _)| after_spelling(text, spellings[at..].split(',').next()?))
}

/// The comma-separated lists of all the spellings that [`cue`] knows.
pub(super) fn first_words() -> impl Iterator<Item = &'static str> {
    SPELLINGS.iter().map(|&(_, spellings)| spellings)
}

/// The cue of protocols that the text begins with, and the text after it.
pub(super) fn cue(text: &str) -> Option<(Cue, &str)> {
    // `D.` and `V.` are initials.
    let mut signs = text.chars();
    if signs.next().is_some_and(char::is_uppercase)
        && !signs
            .next()
            .is_some_and(|next| next.is_alphanumeric() || next == '/')
    {
        return None;
    }
    let alike = BY_FIRST_LETTER.get(&folded(text.chars().next()?))?;
    alike
        .iter()
        .find_map(|&(cue, spelling)| Some((cue, after_spelling(text, spelling)?)))
}

/// Like [`cue`], but looks the first word up in the general vocabulary of game records.
pub(super) fn common_cue(text: &str) -> Option<(Cue, &str)> {
    let after_word = text.trim_start_matches(char::is_alphanumeric);
    let word = &text[..text.len() - after_word.len()];
    let is_capital = word.starts_with(char::is_uppercase);
    if is_capital && word.chars().count() == 1 {
        return None;
    }
    let is_shouted = !word.contains(char::is_lowercase);
    let cue = match whole_word(word.as_bytes()) {
        _ if after_word.starts_with('_') => return None,
        Word::Versus => Cue::Versus,
        Word::Verb(Verb::Wins) => Cue::Wins,
        Word::Verb(Verb::Loses | Verb::Resigns) => Cue::Loses,
        Word::Kind(kind) => Cue::Kind(kind),
        Word::Title | Word::Game | Word::Tag(_) | Word::Players | Word::Result | Word::Points
            if !is_capital || heads_something(after_word) =>
        {
            Cue::Filler
        }
        Word::Filler | Word::From | Word::To | Word::Move if !is_capital || is_shouted => {
            Cue::Filler
        }
        _ => return None,
    };
    Some((cue, after_word))
}

/// Whether a word before this text is a label, as in `Стол 3` or `Результат:`.
fn heads_something(after_word: &str) -> bool {
    let next = after_word.trim_start();
    next.starts_with(|sign: char| sign.is_ascii_digit() || ":№#".contains(sign))
}

/// Whether the name of a player's opponent only says that there was none.
pub(in crate::read) fn is_bye(name: &str) -> bool {
    let bare = name.trim_matches(|sign: char| !sign.is_alphanumeric());
    // As in `пропуск тура`.
    let is_about_round = |rest: &str| after_any(rest.trim_start(), "тур*,round").is_some();
    matches!(cue(bare), Some((Cue::Bye, rest)) if rest.is_empty() || is_about_round(rest))
}

/// Whether a text that looks like a name only says that a match was not played, as `тех.` does.
pub(in crate::read) fn tells_of_no_play(text: &str) -> bool {
    matches!(
        cue(text),
        Some((Cue::Walkover | Cue::Absent | Cue::Unplayed, _))
    )
}
