//! A line of a protocol in a file that has games with moves too, and so is read by the known forms.

use super::entry::ProtocolEntry;
use super::line::{FoundResult, LineReader};
use super::roster::KnownNames;
use super::section::ProtocolSection;
use super::tokens::{Token, TokenKind, count_words, each_token, may_have_round_or_length, tokens};
use crate::read::builder::GameBuilder;
use crate::read::grammar::BlockText;
use crate::read::grammar::prose::is_all_small_words;
use crate::read::item::SectionHeading;

const MAX_LINE_BYTES: usize = 300;
/// A line with more words than this is a result only if neither name begins with a small letter.
const MAX_SMALL_WORDS: usize = 2;

/// Reads a heading that gives a round or a match length, such as `Тур 3` or `Матчи до 7 очков`. The line may have one
/// unknown word besides, but no other number or score.
pub(in crate::read) fn section_heading(line: &str) -> Option<SectionHeading> {
    if line.len() > MAX_LINE_BYTES || !may_have_round_or_length(line) {
        return None;
    }
    let mut heading = SectionHeading::default();
    let mut has_word = false;
    for token in each_token(line, BlockText(line)) {
        match token.kind {
            // By itself, `1/4` is a roll.
            TokenKind::Round(_) if !token.text.contains(char::is_alphabetic) => return None,
            TokenKind::Round(round) => heading.round = Some(round),
            TokenKind::Length(length) => heading.length = Some(length),
            TokenKind::Word if has_word => return None,
            TokenKind::Word => has_word = true,
            TokenKind::Score(_) | TokenKind::Number(_) => return None,
            _ => {}
        }
    }
    (heading != SectionHeading::default()).then_some(heading)
}

/// Whether the line is a result by its own shape.
pub(in crate::read) fn is_result(line: &str) -> bool {
    line.len() <= MAX_LINE_BYTES
        && !lacks_names(line)
        && !results(&tokens(line, BlockText(line)), BlockText(line)).is_empty()
}

/// Whether [`results`] would refuse the line for its small letters. This spares the search for its pairings.
fn lacks_names(line: &str) -> bool {
    let mut after_first = line.chars();
    after_first.next();
    let mut words = each_token(line, BlockText(line)).filter(Token::is_word);
    is_all_small_words(after_first.as_str()) && words.nth(MAX_SMALL_WORDS).is_some()
}

/// Gives the builder the records of a text that [`is_result`] has accepted. `line` must be a slice of `source`, and
/// `start` is the offset of the source line that contains it.
pub(in crate::read) fn build_results(
    line: &str,
    start: usize,
    source: BlockText,
    builder: &mut GameBuilder,
) {
    let tokens = tokens(line, source);
    let end = source.offset(line.as_bytes()) + line.len();
    for found in results(&tokens, source) {
        let entry: ProtocolEntry = ProtocolSection::default().entry(found.pairing, start, &tokens);
        entry.build(end, builder);
    }
}

fn results(tokens: &[Token], source: BlockText) -> Vec<FoundResult> {
    let roster = &KnownNames::default();
    let mut all = LineReader { source, roster }.pairings(tokens);
    let has_capitals = |found: &FoundResult| {
        !found
            .pairing
            .names
            .0
            .iter()
            .any(|name| name.starts_with(char::is_lowercase))
    };
    // With no roster, a sentence can be told from a result only by its length and its capitals.
    let words = count_words(tokens);
    let has_numbers = tokens.iter().filter(|token| token.is_number()).count() > 2;
    all.retain(|found| {
        found.is_firm() && !has_numbers && (words <= MAX_SMALL_WORDS || has_capitals(found))
    });
    all
}
