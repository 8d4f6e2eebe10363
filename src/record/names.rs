//! When two spellings are one word or one name, and which names are one player's.

use std::borrow::Cow;
use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::record::{Key, Record};
use crate::rules::Side;

/// A letter without its case. Russians write ё and е for each other.
#[inline]
pub(crate) fn folded(letter: char) -> char {
    match letter {
        _ if letter.is_ascii() => letter.to_ascii_lowercase(),
        'ё' | 'Ё' => 'е',
        'а'..='я' => letter,
        'А'..='Я' => char::from_u32(u32::from(letter) + 32).unwrap_or(letter),
        _ => letter.to_lowercase().next().unwrap_or(letter),
    }
}

/// What is the same in all spellings of one name that differ only in case, in spacing, in ё and е, in Latin letters
/// that look Cyrillic, or in whether an accent is part of its letter.
pub(crate) fn name_key(name: &str) -> String {
    // Composing takes several times as long as the rest, and nearly no name needs it.
    let is_composed = |letter: char| letter < '\u{300}' || ('А'..='ё').contains(&letter);
    let name: Cow<str> = if name.chars().all(is_composed) {
        name.into()
    } else {
        name.nfc().collect()
    };
    let letters = name.chars().filter(|letter| !letter.is_whitespace());
    let mut key = String::with_capacity(2 * name.len());
    key.extend(letters.map(|letter| as_cyrillic(folded(letter))));
    key
}

/// The Cyrillic letter that a Latin one looks like, in either case.
fn as_cyrillic(letter: char) -> char {
    match letter {
        'a' => 'а',
        'b' => 'в',
        'c' => 'с',
        'e' | 'ë' => 'е',
        'h' => 'н',
        'k' => 'к',
        'm' => 'м',
        'o' => 'о',
        'p' => 'р',
        't' => 'т',
        'x' => 'х',
        'y' => 'у',
        _ => letter,
    }
}

#[derive(Clone, Default)]
pub(crate) struct Naming {
    /// No two spellings are one name, as among a server's ids.
    is_exact: bool,
    /// From the key of each name in a list of aliases, to the name that it stands for.
    aliases: HashMap<String, String>,
}

/// What is wrong with a list of aliases, and on which line.
pub(crate) struct AliasError {
    pub line: usize,
    pub fault: AliasFault,
}

pub(crate) enum AliasFault {
    NotAnAlias,
    /// This name is given to two players.
    Conflict(String),
}

impl Naming {
    pub fn new(is_exact: bool) -> Naming {
        Naming {
            is_exact,
            aliases: HashMap::new(),
        }
    }

    /// What all the names of one player share, once [`Naming::rename`] has been through their games.
    pub fn key(&self, name: &str) -> String {
        if self.is_exact {
            name.into()
        } else {
            name_key(name)
        }
    }

    /// Reads lines such as `Name = other, other`. Empty lines and those that begin with `#` say nothing.
    pub fn add_aliases(&mut self, text: &str) -> Result<(), AliasError> {
        for (written, line) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
            let written = written.trim();
            if written.is_empty() || written.starts_with('#') {
                continue;
            }
            let (name, others) = match written.split_once('=') {
                Some((name, others)) if !name.trim().is_empty() => (name.trim(), others),
                _ => {
                    return Err(AliasError {
                        line,
                        fault: AliasFault::NotAnAlias,
                    });
                }
            };
            for alias in others
                .split(',')
                .map(str::trim)
                .chain([name])
                .filter(|alias| !alias.is_empty())
            {
                let earlier = self.aliases.insert(self.key(alias), name.into());
                if earlier.is_some_and(|earlier| self.key(&earlier) != self.key(name)) {
                    return Err(AliasError {
                        line,
                        fault: AliasFault::Conflict(alias.into()),
                    });
                }
            }
        }
        Ok(())
    }

    /// The name that an alias stands for. Any other name stands for itself.
    pub fn proper<'a>(&'a self, name: &'a str) -> &'a str {
        self.aliases
            .get(&self.key(name))
            .map_or(name, String::as_str)
    }

    pub fn rename(&self, record: &mut Record) {
        if self.aliases.is_empty() {
            return;
        }
        for side in Side::BOTH {
            if let Some(name) = record.tags.player(side) {
                let proper = self.proper(name).to_owned();
                record.tags.replace(Key::player(side), &proper);
            }
        }
    }
}

/// The name whose key is most like `key`, among pairs of a key and a name. It is empty if there are none.
pub(crate) fn nearest_name<'a>(
    key: &str,
    known: impl Iterator<Item = (&'a str, &'a str)>,
) -> &'a str {
    let likenesses = known.map(|(other, name)| (strsim::jaro_winkler(other, key), name));
    let nearest = likenesses.max_by(|left, right| left.0.total_cmp(&right.0));
    nearest.map_or("", |(_, name)| name)
}
