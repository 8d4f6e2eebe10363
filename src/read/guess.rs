//! Tells the one-byte encodings apart, by which of them makes the grammar's words and plausible names.
//!
//! Each word that is not ASCII is decoded in every candidate encoding, and earns it points or costs it some.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use encoding_rs::{Encoding, IBM866, KOI8_R, WINDOWS_1251, WINDOWS_1252};

use super::grammar::words::{Word, whole_word};
use crate::record::folded;

/// A lead that no later text will overturn.
const SURE_LEAD: i32 = 60;
const MAX_WORDS: usize = 500;
const MAX_WORD_BYTES: usize = 40;

// The points for a sign that is not a letter.
const USUAL_SIGN: i32 = 2;
const ODD_SIGN: i32 = -12;

// The points for a word.
const CAPITALISED: i32 = 4;
const ALL_CAPITALS: i32 = -1;
const MIXED_CASE: i32 = -12;
const MIXED_ALPHABETS: i32 = -15;
const GRAMMAR_WORD: i32 = 40;
const ACCENTED_LATIN: i32 = 6;
const NAME_ENDING: i32 = 4;

// The points for each time that something occurs in a word.
const ACCENT_IN_A_ROW: i32 = -4;
const CLUSTER: i32 = -2;
const MISSPELLING: i32 = -7;

const USUAL_SIGNS: &str = "\u{a0}–—«»“”„‘’…№×½";
const NAME_ENDINGS: [&str; 13] = [
    "ов", "ев", "ин", "ова", "ева", "ина", "ий", "ей", "ян", "ич", "ко", "ая", "ан",
];
/// A shorter word can be one of the grammar's by chance.
const MIN_GRAMMAR_WORD_LETTERS: usize = 3;

#[derive(Clone, Copy)]
struct Candidate {
    encoding: &'static Encoding,
    score: i32,
}

/// The evidence so far. A file's first Russian may be one short name, so the guess stays open until it is sure.
pub(super) struct Guess {
    candidates: [Candidate; 4],
    /// The words that have been scored. Each counts once, however often it is repeated.
    seen: BTreeSet<Vec<u8>>,
}

impl Default for Guess {
    /// The encodings that are met more often start ahead.
    fn default() -> Guess {
        let starts = [
            (WINDOWS_1251, 3),
            (WINDOWS_1252, 2),
            (KOI8_R, 0),
            (IBM866, 0),
        ];
        Guess {
            candidates: starts.map(|(encoding, score)| Candidate { encoding, score }),
            seen: BTreeSet::new(),
        }
    }
}

impl Guess {
    /// The likeliest encoding, going by these bytes and all that came before them.
    pub fn of(&mut self, bytes: &[u8]) -> &'static Encoding {
        let mut words = bytes
            .split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic())
            .filter(|word| !word.is_ascii())
            .map(|word| &word[..word.len().min(MAX_WORD_BYTES)]);
        while !self.is_sure()
            && let Some(word) = words.find(|word| !self.seen.contains(*word))
        {
            self.seen.insert(word.to_vec());
            for candidate in &mut self.candidates {
                let text = candidate.encoding.decode_without_bom_handling(word).0;
                candidate.score += plausibility(&text);
            }
        }
        self.ranking()[0].encoding
    }

    fn ranking(&self) -> [Candidate; 4] {
        let mut ranking = self.candidates;
        ranking.sort_by_key(|candidate| Reverse(candidate.score));
        ranking
    }

    fn is_sure(&self) -> bool {
        let [first, second, ..] = self.ranking();
        first.score - second.score >= SURE_LEAD || self.seen.len() >= MAX_WORDS
    }
}

/// The points for a run of decoded bytes, which may have turned out to hold signs and several words.
fn plausibility(text: &str) -> i32 {
    let mut score = 0;
    for sign in text.chars().filter(|sign| !sign.is_alphabetic()) {
        score += if USUAL_SIGNS.contains(sign) {
            USUAL_SIGN
        } else {
            ODD_SIGN
        };
    }
    for word in text.split(|sign: char| !sign.is_alphabetic()) {
        if !word.is_ascii() {
            score += case_score(word) + spelling_score(word);
        }
    }
    score
}

fn case_score(word: &str) -> i32 {
    let capitals = word.chars().filter(|letter| letter.is_uppercase()).count();
    if capitals == 0 {
        0
    } else if capitals == 1 && word.starts_with(char::is_uppercase) {
        CAPITALISED
    } else if capitals == word.chars().count() {
        ALL_CAPITALS
    } else {
        MIXED_CASE
    }
}

fn spelling_score(word: &str) -> i32 {
    let lower: String = word.chars().map(folded).collect();
    let letters: Vec<char> = lower.chars().collect();
    if !letters.iter().any(is_cyrillic) {
        latin_score(&letters)
    } else if !letters.iter().all(is_cyrillic) {
        MIXED_ALPHABETS
    } else if letters.len() >= MIN_GRAMMAR_WORD_LETTERS
        && whole_word(lower.as_bytes()) != Word::Other
    {
        GRAMMAR_WORD
    } else {
        russian_score(&lower, &letters)
    }
}

/// Western names have an accent here and there, never a row of them.
fn latin_score(letters: &[char]) -> i32 {
    if letters.iter().any(char::is_ascii) {
        ACCENTED_LATIN
    } else {
        ACCENT_IN_A_ROW * letters.len() as i32
    }
}

/// How much a lower-case word looks like a Russian name.
fn russian_score(word: &str, letters: &[char]) -> i32 {
    let mut score: i32 = letters.iter().map(frequency_score).sum();
    if NAME_ENDINGS.iter().any(|ending| word.ends_with(ending)) {
        score += NAME_ENDING;
    }
    for three in letters.windows(3) {
        if three.iter().all(is_vowel) || !three.iter().any(is_vowel) {
            score += CLUSTER;
        }
    }
    for pair in letters.windows(2) {
        if !can_follow(pair[0], pair[1]) {
            score += MISSPELLING;
        }
    }
    if word.starts_with(['ь', 'ъ', 'ы', 'й']) {
        score += MISSPELLING;
    }
    if letters.len() > 1 && !letters.iter().any(is_vowel) {
        score += MISSPELLING;
    }
    score
}

/// The more common a letter is in Russian names, the more it earns.
fn frequency_score(letter: &char) -> i32 {
    match letter {
        'о' | 'е' | 'а' | 'и' | 'н' | 'р' | 'в' | 'л' | 'с' | 'т' => 2,
        'к' | 'м' | 'д' | 'п' | 'у' | 'я' | 'г' | 'й' | 'ь' | 'б' => 1,
        'з' | 'ч' | 'ы' | 'ш' | 'ж' => 0,
        'х' | 'ю' | 'ф' | 'э' | 'ц' => -1,
        'щ' | 'ъ' => -4,
        _ => -8,
    }
}

/// Whether Russian spelling usually lets the second letter come after the first.
fn can_follow(first: char, second: char) -> bool {
    match second {
        'ь' | 'ъ' | 'ы' => !is_vowel(&first) && !"ьъй".contains(first),
        'й' => is_vowel(&first),
        'э' => false,
        _ => true,
    }
}

fn is_cyrillic(letter: &char) -> bool {
    matches!(letter, '\u{400}'..='\u{4ff}')
}

fn is_vowel(letter: &char) -> bool {
    "аеиоуыэюя".contains(*letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn guessed(text: &str, encoding: &'static Encoding) -> &'static Encoding {
        Guess::default().of(&encoding.encode(text).0)
    }

    #[test]
    fn two_russian_names_are_enough_in_any_case() {
        let pairs = [
            "Ёж Юг",
            "Иван Пётр",
            "Север Запад",
            "Рыжий лис Восток",
            "Ашот Гурген",
            "Оля Ян",
            "Шах Эльдар",
        ];
        for encoding in [WINDOWS_1251, KOI8_R, IBM866] {
            for names in pairs {
                assert_eq!(guessed(names, encoding), encoding, "{names}");
            }
            for names in [
                "ИВАНОВ ПЕТРОВ",
                "СЕВЕР ЗАПАД",
                "север восток",
                "БЕЛЫЕ",
                "выброс",
            ] {
                assert_eq!(guessed(names, encoding), encoding, "{names}");
            }
        }
    }

    #[test]
    fn an_accent_in_a_latin_name_is_western() {
        for names in ["Müller", "Renée Éric", "JOSÉ", "Åsa Øystein"] {
            assert_eq!(guessed(names, WINDOWS_1252), WINDOWS_1252, "{names}");
        }
    }
}
