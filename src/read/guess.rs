//! Tells the one-byte encodings apart, by which of them makes the grammar's words and plausible names.

use std::collections::BTreeSet;

use encoding_rs::{IBM866, KOI8_R, WINDOWS_1251, WINDOWS_1252};

use super::Encoding;
use super::grammar::words::{Word, whole_word};
use crate::record::folded;

/// With a head start for the encodings that are met more often.
const CANDIDATES: [(Encoding, i32); 4] = [
    (WINDOWS_1251, 3),
    (WINDOWS_1252, 2),
    (KOI8_R, 0),
    (IBM866, 0),
];

/// A lead that no later text will overturn.
const SURE: i32 = 60;
const MAX_WORDS: usize = 500;

/// The evidence so far. A file's first Russian may be one short name, so the guess stays open until it is sure.
#[derive(Default)]
pub(super) struct Guess {
    scores: [i32; CANDIDATES.len()],
    seen: BTreeSet<Vec<u8>>,
}

impl Guess {
    pub fn of(&mut self, bytes: &[u8]) -> Encoding {
        let mut words = bytes
            .split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic())
            .filter(|word| !word.is_ascii());
        loop {
            let mut ranking: [_; CANDIDATES.len()] = std::array::from_fn(|index| {
                (
                    self.scores[index] + CANDIDATES[index].1,
                    CANDIDATES[index].0,
                )
            });
            ranking.sort_by_key(|(score, _)| -score);
            let is_open = ranking[0].0 - ranking[1].0 < SURE && self.seen.len() < MAX_WORDS;
            let is_new = |word: &&[u8]| !self.seen.contains(&word[..word.len().min(40)]);
            let Some(word) = is_open.then(|| words.find(is_new)).flatten() else {
                return ranking[0].1;
            };
            let word = &word[..word.len().min(40)];
            self.seen.insert(word.to_vec());
            for (score, (encoding, _)) in self.scores.iter_mut().zip(CANDIDATES) {
                *score += plausibility(&encoding.decode_without_bom_handling(word).0);
            }
        }
    }
}

fn plausibility(text: &str) -> i32 {
    let signs = text.chars().filter(|sign| !sign.is_alphabetic());
    let signs: i32 = signs
        .map(|sign| {
            if "\u{a0}–—«»“”„‘’…№×½".contains(sign) {
                2
            } else {
                -12
            }
        })
        .sum();
    signs
        + text
            .split(|sign: char| !sign.is_alphabetic())
            .filter(|word| !word.is_ascii())
            .map(word)
            .sum::<i32>()
}

fn word(word: &str) -> i32 {
    let lower: String = word.chars().map(folded).collect();
    let letters: Vec<char> = lower.chars().collect();
    let cyrillic = letters
        .iter()
        .filter(|letter| matches!(letter, '\u{400}'..='\u{4ff}'))
        .count();
    let capitals = word.chars().filter(|letter| letter.is_uppercase()).count();
    let case = match (word.starts_with(char::is_uppercase), capitals) {
        (true, 1) => 4,
        (_, 0) => 0,
        _ if capitals == letters.len() => -1,
        _ => -12,
    };
    case + match cyrillic {
        0 => latin(&letters),
        _ if cyrillic < letters.len() => -15,
        _ if letters.len() > 2 && whole_word(lower.as_bytes()) != Word::Other => 40,
        _ => russian(&lower, &letters),
    }
}

/// Western names have an accent here and there, never a row of them.
fn latin(letters: &[char]) -> i32 {
    let plain = letters.iter().filter(|letter| letter.is_ascii()).count();
    if plain > 0 {
        6
    } else {
        -4 * letters.len() as i32
    }
}

fn russian(word: &str, letters: &[char]) -> i32 {
    let is_vowel = |letter: &char| "аеиоуыэюя".contains(*letter);
    let frequency = |letter: &char| match letter {
        'о' | 'е' | 'а' | 'и' | 'н' | 'р' | 'в' | 'л' | 'с' | 'т' => 2,
        'к' | 'м' | 'д' | 'п' | 'у' | 'я' | 'г' | 'й' | 'ь' | 'б' => 1,
        'з' | 'ч' | 'ы' | 'ш' | 'ж' => 0,
        'х' | 'ю' | 'ф' | 'э' | 'ц' => -1,
        'щ' | 'ъ' => -4,
        _ => -8,
    };
    let is_odd_pair = |pair: &&[char]| match pair[1] {
        'ь' | 'ъ' | 'ы' => is_vowel(&pair[0]) || "ьъй".contains(pair[0]),
        'й' => !is_vowel(&pair[0]),
        'э' => true,
        _ => false,
    };
    let clusters = letters
        .windows(3)
        .filter(|three| three.iter().all(is_vowel) || !three.iter().any(is_vowel))
        .count();
    let oddities = letters.windows(2).filter(is_odd_pair).count()
        + usize::from(word.starts_with(['ь', 'ъ', 'ы', 'й']))
        + usize::from(letters.len() > 1 && !letters.iter().any(is_vowel));
    let name_endings = [
        "ов", "ев", "ин", "ова", "ева", "ина", "ий", "ей", "ян", "ич", "ко", "ая", "ан",
    ];
    let ending = 4 * i32::from(name_endings.iter().any(|ending| word.ends_with(ending)));
    letters.iter().map(frequency).sum::<i32>() + ending - 2 * clusters as i32 - 7 * oddities as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn guessed(text: &str, encoding: Encoding) -> Encoding {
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
