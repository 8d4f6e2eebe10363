//! A cell of a protocol's table.

use super::cues::Cue;
use super::tokens::{Token, TokenKind, has_kind, span_of, tokens};
use crate::read::grammar::BlockText;
use crate::record::Span;

/// Columns further to the right are not looked at, as every two columns are tried as those of the players.
pub(super) const MAX_COLUMNS: usize = 80;
const MAX_NAME_TOKENS: usize = 6;

pub(super) struct ProtocolCell<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    pub span: Span,
}

pub(super) type ProtocolRow<'a> = Vec<ProtocolCell<'a>>;

impl<'a> ProtocolCell<'a> {
    pub fn new(text: &'a str, source: BlockText) -> ProtocolCell<'a> {
        ProtocolCell {
            text,
            tokens: tokens(text, source),
            span: source.span(text.as_bytes()),
        }
    }

    /// The name in the cell, if the cell has nothing else but numbers, signs and remarks in brackets around it.
    pub fn name(&self) -> Option<&'a str> {
        let is_aside = |token: &&Token| {
            token.is_in_brackets
                || !matches!(
                    token.kind,
                    TokenKind::Word
                        | TokenKind::Cue(_)
                        | TokenKind::Round(_)
                        | TokenKind::Score(_)
                        | TokenKind::Day
                )
        };
        let first = self.tokens.iter().position(|token| !is_aside(&token))?;
        let last = self.tokens.iter().rposition(|token| !is_aside(&token))?;
        let name = &self.tokens[first..=last];
        let is_part = |token: &Token| {
            matches!(
                token.kind,
                TokenKind::Word | TokenKind::Hyphen | TokenKind::Stop | TokenKind::Gap
            )
        };
        if name.len() > MAX_NAME_TOKENS || !name.iter().all(is_part) {
            return None;
        }
        let mut span = span_of(name);
        // A number that ends the cell is part of the name, as in `Даня 412`. A rating would be in brackets.
        if let [number] = self.tokens[last + 1..]
            && number.text.starts_with(|sign: char| sign.is_ascii_digit())
        {
            span = span.joined(number.span);
        }
        Some(&self.text[span.moved_back(self.span.start).range()])
    }

    pub fn has_cue(&self, cue: Cue) -> bool {
        has_kind(&self.tokens, TokenKind::Cue(cue))
    }

    pub fn has_score(&self) -> bool {
        let is_score =
            |token: &Token| matches!(token.kind, TokenKind::Score(_) | TokenKind::Awarded(_));
        self.tokens.iter().any(is_score)
    }

    /// The kind of the cell's token, if it has just one.
    pub fn only_kind(&self) -> Option<TokenKind> {
        match self.tokens[..] {
            [only] => Some(only.kind),
            _ => None,
        }
    }

    /// Whether it is one side's half of a score: a number, `+` or `-`.
    pub fn is_points(&self) -> bool {
        matches!(
            self.only_kind(),
            Some(TokenKind::Number(_) | TokenKind::Plus | TokenKind::Dash)
        )
    }
}
