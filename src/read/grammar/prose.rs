//! Tells a sentence from all that a record can say, by its first words.
//!
//! Trying every production on a line, and then trying it as a table's row, takes a hundred times as long as this.

use super::Input;
use super::players::MAX_WORDS_A_NAME;
use super::tokens::{dash, split_line, taken, text};
use super::words::{Verb, Word, letter, word};
use crate::record::Key;

/// No name, heading or label of a column has so many small words that mean nothing in a record.
const PLAIN_WORDS: usize = MAX_WORDS_A_NAME + 1;
/// A header may have as many in all its cells together, but then there are commas between them.
const WORDS_IN_A_ROW: usize = 4;

/// Whether the next line is prose, such as `The club met in the old library by the river.` It must not begin with a player's name.
pub fn is_sentence(input: Input) -> bool {
    after_plain_words(input).is_some_and(|rest| !has_cells_or_figures(split_line(rest).0))
}

/// `None` if anything that a production looks for comes before enough plain words.
fn after_plain_words(input: Input) -> Option<Input> {
    let mut rest = after_punctuation(input);
    let mut count = 0;
    let mut plain = 0;
    let mut in_a_row = 0;
    let mut has_had_row = false;
    while plain < PLAIN_WORDS || !has_had_row {
        let is_small = letter(rest)?.is_lowercase() || count == 0;
        let (after, meaning) = word(rest).ok()?;
        if count == 0 && begins_item(meaning) {
            return None;
        }
        rest = after_punctuation(after);
        let signs = taken(after, rest);
        let has_dash = signs.len() > 1 && dash(signs.trim_ascii_start()).is_ok();
        let links_names =
            has_dash || matches!(meaning, Word::Versus | Word::Verb(Verb::Wins | Verb::Loses));
        plain += usize::from(is_small && meaning == Word::Other);
        if links_names && count <= MAX_WORDS_A_NAME {
            // A second name may follow. One with a capital may come late, and one in small letters is short.
            if !is_all_small_words(text(split_line(rest).0)) {
                return None;
            }
            plain = 0;
        }
        count += 1;
        in_a_row += 1;
        has_had_row |= in_a_row >= WORDS_IN_A_ROW;
        if signs.contains(&b',') {
            in_a_row = 0;
        }
    }
    Some(rest)
}

/// Whether a text has no capital, figure or sign but those that end a clause.
pub fn is_all_small_words(text: &str) -> bool {
    text.chars()
        .all(|sign| sign.is_lowercase() || sign.is_whitespace() || ",.!?".contains(sign))
}

/// A colon, a bracket and a comma with no space after it are not passed over, as they mean something in a record.
fn after_punctuation(mut input: Input) -> Input {
    loop {
        input = match input {
            [b' ' | b'\'' | b'-' | b'.' | b'!' | b'?' | b'"', rest @ ..] => rest,
            [b',', rest @ ..] if matches!(rest, [b' ' | b'\r' | b'\n', ..] | [b'"', b' ', ..]) => {
                rest
            }
            // « and », and the dashes, quotes and dots of a typesetter.
            [0xc2, 0xab | 0xbb, rest @ ..] | [0xe2, 0x80, 0x90..=0xa6, rest @ ..] => rest,
            _ => return input,
        };
    }
}

/// Whether a line's commas are those of a sentence, and part no cells: `Well, said he, we must go.`
pub fn has_commas_of_prose(line: Input) -> bool {
    let count = |sign| bytecount::count(line, sign);
    let end = text(line).trim_end_matches(['"', '»', '”', ')', ' ', '\r', '\n']);
    end.ends_with(['.', '!', '?', '…'])
        && count(b' ') > 2 * count(b',') + 1
        && !line.contains(&b';')
        && !has_cells_or_figures(line)
}

/// Whether a word begins an event or a heading that many plain words may follow, even with no colon.
fn begins_item(word: Word) -> bool {
    matches!(word, Word::Players | Word::Tag(Key::Match) | Word::Verb(_))
}

/// Whether the rest of a line has a sign that parts cells, or two numbers with no word between, as a score or a move has.
fn has_cells_or_figures(rest: Input) -> bool {
    let mut follows_number = false;
    for (at, &byte) in rest.iter().enumerate() {
        let next = rest.get(at + 1).copied().unwrap_or(b' ');
        match byte {
            b'\t' | b'|' | b'{' => return true,
            b',' if matches!(rest[at + 1..], [b'"', b' ', ..]) => {}
            b',' | b';' if !next.is_ascii_whitespace() => return true,
            b'0'..=b'9' if follows_number => return true,
            b'0'..=b'9' => follows_number = !next.is_ascii_digit(),
            _ if follows_number => follows_number = letter(&rest[at..]).is_none(),
            _ => {}
        }
    }
    false
}
