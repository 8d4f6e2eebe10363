//! Cuts a line or a cell of a protocol into tokens.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::cues::{self, Cue, common_cue, cue};
use super::headings::{self, figures, length, round};
use crate::read::grammar::BlockText;
use crate::read::grammar::chat::{clock, day};
use crate::read::grammar::event::{half_each, score};
use crate::read::grammar::words::{Word, whole_word};
use crate::record::{Round, Span, folded, month};
use crate::rules::{BySide, Side};

/// A larger number is a rating, a year or money.
pub(super) const MAX_POINTS: u32 = 99;
const DASHES: [char; 5] = ['-', '–', '—', '−', '‒'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TokenKind {
    /// It may be part of a name.
    Word,
    Cue(Cue),
    Number(u32),
    /// With the points of the player who is named first as White's.
    Score(BySide<u32>),
    /// `+:-`, with the side of the plus.
    Awarded(Side),
    Plus,
    Day,
    Round(Round),
    Length(u32),
    Dash,
    /// A dash with a letter on each side, which may be inside a name.
    Hyphen,
    /// Several spaces or a tab.
    Gap,
    /// A comma or the like, after which another result may begin.
    Stop,
    /// A time, a sum of money or a sign that says nothing.
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub span: Span,
    pub is_in_brackets: bool,
}

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        self.kind == TokenKind::Word
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, TokenKind::Number(_))
    }

    pub fn is_score(&self) -> bool {
        matches!(self.kind, TokenKind::Score(_))
    }
}

pub(super) fn has_kind(tokens: &[Token], kind: TokenKind) -> bool {
    tokens.iter().any(|token| token.kind == kind)
}

pub(super) fn count_words(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| token.is_word()).count()
}

/// From the first token to the last. There must be at least one.
pub(super) fn span_of(tokens: &[Token]) -> Span {
    tokens[0].span.joined(tokens[tokens.len() - 1].span)
}

/// The tokens of `part`, which must be a slice of `source`, as their spans are offsets into `source`.
pub(super) fn tokens<'a>(part: &'a str, source: BlockText) -> Vec<Token<'a>> {
    each_token(part, source).collect()
}

/// Like [`tokens`], but lazy, so that a caller can reject a line without cutting all of it.
pub(super) fn each_token<'a>(part: &'a str, source: BlockText) -> impl Iterator<Item = Token<'a>> {
    let mut brackets: u32 = 0;
    let mut rest = part;
    std::iter::from_fn(move || {
        while let Some(first) = rest.chars().next() {
            let before = part[..part.len() - rest.len()].chars().next_back();
            let (kind, after) = next_token(rest, before);
            let text = &rest[..rest.len() - after.len()];
            rest = after;
            match first {
                '(' | '[' => brackets += 1,
                ')' | ']' => brackets = brackets.saturating_sub(1),
                _ => {}
            }
            if let Some(kind) = kind {
                return Some(Token {
                    kind,
                    text,
                    span: source.span(text.as_bytes()),
                    is_in_brackets: brackets > 0 || matches!(first, ')' | ']'),
                });
            }
        }
        None
    })
}

/// The kind of the token that the text begins with, and the text after it. A space or a mark of emphasis has no kind.
fn next_token(text: &str, before: Option<char>) -> (Option<TokenKind>, &str) {
    let mut signs = text.chars();
    let first = signs.next().unwrap_or(' ');
    let after_sign = signs.as_str();
    if first.is_whitespace() {
        let rest = text.trim_start();
        let is_wide = first == '\t' || after_sign.starts_with(char::is_whitespace);
        return (is_wide.then_some(TokenKind::Gap), rest);
    }
    if let Some((kind, rest)) = phrase(text, first) {
        return (Some(kind), rest);
    }
    let is_inside_word = before.is_some_and(char::is_alphanumeric) || before == Some('.');
    let kind = match first {
        '-' if is_inside_word && after_sign.starts_with(char::is_alphabetic) => TokenKind::Hyphen,
        _ if DASHES.contains(&first) => {
            return (Some(TokenKind::Dash), text.trim_start_matches(DASHES));
        }
        '×' | '/' | '⚔' | '🆚' => TokenKind::Dash,
        '+' => TokenKind::Plus,
        ',' | ';' | '|' | '.' | '\u{b}' => TokenKind::Stop,
        '*' | '_' | '"' | '«' | '»' | '“' | '”' | '`' | '@' | '\u{feff}' | '\u{fe0f}' => {
            return (None, after_sign);
        }
        _ => TokenKind::Other,
    };
    (Some(kind), after_sign)
}

/// A token of more than one sign.
fn phrase(text: &str, first: char) -> Option<(TokenKind, &str)> {
    if first.is_numeric()
        && let Ok((rest, ())) = half_each(text.as_bytes())
    {
        return Some((TokenKind::Score(BySide([1, 1])), tail(text, rest)));
    }
    if let Some((side, rest)) = awarded(text) {
        return Some((TokenKind::Awarded(side), rest));
    }
    if !first.is_alphanumeric() {
        return "<>".contains(first).then(|| set_phrase(text))?;
    }
    if let Some(rest) = after_day(text) {
        return Some((TokenKind::Day, rest));
    }
    // A number may begin a round or a length, as in `3-й тур` or `7-point`, unless it begins a score.
    let is_number =
        figures(text).is_some_and(|(_, rest)| !rest.is_empty()) && score(text.as_bytes()).is_err();
    if (is_number || may_begin_phrase(text))
        && let Some(found) = set_phrase(text)
    {
        return Some(found);
    }
    if first.is_ascii_digit() {
        return Some(numeric(text));
    }
    match common_cue(text) {
        Some((cue, rest)) => Some((TokenKind::Cue(cue), rest)),
        None => Some((TokenKind::Word, after_word(text))),
    }
}

fn set_phrase(text: &str) -> Option<(TokenKind, &str)> {
    if let Some((round, rest)) = round(text) {
        return Some((TokenKind::Round(round), rest));
    }
    if let Some((length, rest)) = length(text) {
        return Some((TokenKind::Length(length), rest));
    }
    let (cue, rest) =
        cue(text).filter(|_| !text.starts_with(|sign: char| sign.is_ascii_digit()))?;
    Some((TokenKind::Cue(cue), rest))
}

/// The first three letters of a text, without their case.
type FirstLetters = [Option<char>; 3];

fn start_of(text: &str) -> FirstLetters {
    let mut letters = text
        .chars()
        .map(folded)
        .map_while(|sign| matches!(sign, 'a'..='z' | 'а'..='я').then_some(sign))
        .fuse();
    [(); 3].map(|()| letters.next())
}

fn starts_of(lists: impl Iterator<Item = &'static str>) -> FxHashSet<FirstLetters> {
    lists
        .flat_map(|list| list.split(','))
        .map(start_of)
        .collect()
}

/// Whether the text's first letters are those of some cue, round or length. Nearly all words are names, and this check
/// saves trying every spelling on them.
fn may_begin_phrase(text: &str) -> bool {
    static STARTS: LazyLock<FxHashSet<FirstLetters>> =
        LazyLock::new(|| starts_of(cues::first_words().chain(headings::first_words())));
    let start = start_of(text);
    start[0].is_some() && STARTS.contains(&start)
}

/// Whether a line has a figure, or a word that begins as some round or length does.
pub(super) fn may_have_round_or_length(line: &str) -> bool {
    static STARTS: LazyLock<FxHashSet<FirstLetters>> =
        LazyLock::new(|| starts_of(headings::first_words()));
    let mut words = line.split(|sign| !matches!(folded(sign), 'a'..='z' | 'а'..='я'));
    line.contains(char::is_numeric) || words.any(|word| STARTS.contains(&start_of(word)))
}

/// The `rest` that a parser of bytes has left of `text`, as a string.
fn tail<'a>(text: &'a str, rest: &[u8]) -> &'a str {
    text.get(text.len() - rest.len()..).unwrap_or_default()
}

/// `+:-`, `-/+` or `+ -`.
fn awarded(text: &str) -> Option<(Side, &str)> {
    let between = [' ', ':', '/', ';'];
    if let Some(rest) = text.strip_prefix('+') {
        let rest = rest.trim_start_matches(between).strip_prefix(DASHES)?;
        return Some((Side::White, rest.trim_start_matches([' ', '-'])));
    }
    // In `north - south - +:-` the first dash belongs to no result.
    let rest = text.strip_prefix(DASHES)?.trim_start_matches(between);
    let after_plus = rest.strip_prefix('+')?;
    awarded(rest).is_none().then_some((Side::Black, after_plus))
}

/// The text after the date that it begins with. The date may be a range of days, as in `14-15 марта 2026`, or have the
/// month first, as in `March 14, 2026`.
fn after_day(text: &str) -> Option<&str> {
    let after_range = figures(text).and_then(|(_, rest)| rest.strip_prefix(DASHES));
    for start in [Some(text), after_range].into_iter().flatten() {
        // A range must have a year, or the score in `5-3 Mar` would be read as a range of days.
        if let Ok((rest, written)) = day(start.as_bytes())
            && (start.len() == text.len()
                || written.iter().filter(|byte| byte.is_ascii_digit()).count() > 4)
        {
            return Some(tail(text, rest));
        }
    }
    let after_month = text.trim_start_matches(|sign: char| sign.is_ascii_alphabetic());
    let (_, rest) = figures(after_month.trim_start())?;
    month(&text[..text.len() - after_month.len()].to_lowercase())?;
    let rest = rest.trim_start_matches(|sign: char| sign.is_ascii_alphabetic());
    match figures(rest.trim_start_matches([',', ' ']))? {
        (1900.., rest) => Some(rest),
        _ => None,
    }
}

/// A score, a time, a number, or a word such as `500р` or `4ever`.
fn numeric(text: &str) -> (TokenKind, &str) {
    if let Ok((rest, (first, second))) = score(text.as_bytes()) {
        let rest = tail(text, rest);
        let written = &text[..text.len() - rest.len()];
        let has_seconds =
            written.len() == "10:05".len() && rest.strip_prefix(':').and_then(figures).is_some();
        let is_time = has_seconds
            || (first >= 8 && (second >= 15 || written.contains(":0") && !written.ends_with(":0")));
        if let Ok((after_time, ())) = clock(text.as_bytes())
            && is_time
        {
            return (TokenKind::Other, tail(text, after_time));
        }
        // In `Стол 1 - 5:3` the score comes later.
        let goes_on = rest.strip_prefix([':', '-']).and_then(figures).is_some();
        if first <= MAX_POINTS && second <= MAX_POINTS && !goes_on {
            return (TokenKind::Score(BySide([first, second])), rest);
        }
    }
    let rest = text.trim_start_matches(|sign: char| sign.is_ascii_digit());
    let after_letters = rest.trim_start_matches(char::is_alphanumeric);
    if let Some((_, after_fraction)) = rest.strip_prefix('.').and_then(figures) {
        return (TokenKind::Other, after_fraction);
    }
    match text[..text.len() - rest.len()].parse() {
        _ if after_letters.len() < rest.len() => (TokenKind::Other, after_letters),
        Ok(number) if number <= MAX_POINTS => (TokenKind::Number(number), rest),
        _ => (TokenKind::Other, rest),
    }
}

/// The text after its first word. Each of `grey_owl2`, `O'Neil`, `И.` and `Player 3` counts as one word.
fn after_word(text: &str) -> &str {
    let rest = text.trim_start_matches(|sign: char| {
        sign.is_alphanumeric() || "_'’".contains(sign) || ('\u{300}'..='\u{36f}').contains(&sign)
    });
    let word = &text[..text.len() - rest.len()];
    if let Some(after_stop) = rest.strip_prefix('.')
        && (word.chars().count() <= 2 || after_stop.starts_with(char::is_lowercase))
    {
        return after_stop;
    }
    match rest.strip_prefix(' ').and_then(figures) {
        Some((_, after)) if whole_word(word.as_bytes()) == Word::Player => after,
        _ => rest,
    }
}
