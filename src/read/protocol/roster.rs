//! The names that a protocol has shown to be its players'.

use rustc_hash::FxHashMap;

use crate::record::name_key;

/// Later names are not remembered, so that memory stays flat.
const MAX_NAMES: usize = 10_000;
/// With more names than this, declined names are not looked up, as each lookup must try every name.
const MAX_NAMES_DECLINED: usize = 500;
/// Declining a Russian name replaces at most this many of its last letters, with an ending of up to one letter more.
const MAX_ENDING: usize = 2;

#[derive(Clone, Default)]
pub(super) struct KnownNames {
    /// By the key of each name: its first spelling, and how often it was seen.
    names: FxHashMap<String, (String, u32)>,
    mentions: u32,
    capitalised: u32,
    single_words: u32,
    /// By the key of each capitalised word: the lower-case word that has stood before it every time (empty if there is
    /// no such word), and how often the capitalised word was seen.
    particles: FxHashMap<String, (String, u32)>,
    /// The protocol writes pairs with no dash, verb or score between the two names.
    pub has_bare_pairs: bool,
    /// The protocol writes names as `Surname, Name`.
    pub has_commas: bool,
}

impl KnownNames {
    pub fn add(&mut self, name: &str) {
        if self.names.len() >= MAX_NAMES {
            return;
        }
        let known = self.names.entry(name_key(name));
        known.or_insert_with(|| (name.into(), 0)).1 += 1;
        self.mentions = self.mentions.saturating_add(1);
        self.capitalised = self
            .capitalised
            .saturating_add(name.starts_with(char::is_uppercase).into());
        self.single_words = self
            .single_words
            .saturating_add((!name.contains(' ')).into());
    }

    /// Notes what stands before a word with a capital: a word in lower case, or else nothing.
    pub fn add_word(&mut self, before: &str, word: &str) {
        if self.particles.len() < MAX_NAMES {
            let known = self
                .particles
                .entry(name_key(word))
                .or_insert_with(|| (before.into(), 0));
            known.1 = known.1.saturating_add(1);
            if known.0 != before {
                known.0.clear();
            }
        }
    }

    /// Whether a word in lower case is part of the name after it, as in `van Dijk`.
    pub fn has_particle(&self, particle: &str, word: &str) -> bool {
        particle.starts_with(char::is_lowercase)
            && self
                .particles
                .get(&name_key(word))
                .is_some_and(|(known, count)| known == particle && *count > 1)
    }

    pub fn count(&self, name: &str) -> u32 {
        self.names.get(&name_key(name)).map_or(0, |known| known.1)
    }

    pub fn has(&self, name: &str) -> bool {
        self.count(name) > 0
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// Whether nearly all names begin with a capital, so that a word with none is no name.
    pub fn has_capitals(&self) -> bool {
        self.capitalised > self.mentions - self.mentions / 4
    }

    /// Whether most names are one word.
    pub fn has_single_words(&self) -> bool {
        self.single_words > self.mentions / 2
    }

    /// The known name of which `written` is a Russian declined form. In `обыграл Петрова`, `Петрова` gives `Петров`.
    pub fn undeclined(&self, written: &str) -> Option<&str> {
        if self.names.len() > MAX_NAMES_DECLINED {
            return None;
        }
        let names = self.names.values().map(|(name, _)| name.as_str());
        let candidates = names.filter(|name| {
            name.split_whitespace().count() == written.split_whitespace().count()
                && name
                    .split_whitespace()
                    .zip(written.split_whitespace())
                    .all(|(word, form)| is_form_of(form, word))
        });
        // A name that differs from the written form is preferred. If both `Петров` and `Петрова` play,
        // `обыграл Петрова` means `Петров`, as the other would be written `Петрову`.
        candidates.max_by_key(|name| {
            (
                name_key(name) != name_key(written),
                shared_letters(name, written),
                *name,
            )
        })
    }
}

fn shared_letters(first: &str, second: &str) -> usize {
    let (first, second) = (name_key(first), name_key(second));
    let pairs = first.chars().zip(second.chars());
    pairs.take_while(|(own, other)| own == other).count()
}

/// Whether a word is this word of a name, or one of its cases in Russian.
pub(super) fn is_form_of(form: &str, word: &str) -> bool {
    let shared = shared_letters(form, word);
    let ending = |text: &str| text.chars().count().saturating_sub(shared);
    if ending(form) == 0 && ending(word) == 0 {
        return true;
    }
    !word.is_ascii()
        && shared >= 2
        && ending(word) <= MAX_ENDING.min(shared - 1)
        && (1..=MAX_ENDING + 1).contains(&ending(form))
        && form.ends_with(['а', 'я', 'у', 'ю', 'ы', 'и', 'е', 'й', 'м', 'о'])
}
