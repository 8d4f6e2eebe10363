//! Tells the results in a protocol's lines of text from its titles, its talk and its final places.

use super::cues::after_any;
use super::entry::{Pairing, ProtocolEntry};
use super::line::{FoundResult, LineReader, PairingSign};
use super::said::{Said, SaidResult};
use super::section::ProtocolSection;
use super::tokens::{Token, TokenKind, count_words, span_of};
use crate::rules::BySide;

/// A line with more words than this is a sentence.
const MAX_WORDS_OF_A_RESULT: usize = 4;

/// One line of text.
pub(super) struct TextLine<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token<'a>],
    pub reader: LineReader<'a>,
}

impl TextLine<'_> {
    /// Adds the line's results to `entries`, or else gives it to the section as a heading.
    ///
    /// `waiting` holds two names that had no result on their own line, as their score may be on the lines below.
    pub fn read(
        &self,
        section: &mut ProtocolSection,
        waiting: &mut Option<Pairing>,
        entries: &mut Vec<ProtocolEntry>,
    ) {
        if self.tokens.is_empty() {
            return;
        }
        let (results, others): (Vec<FoundResult>, Vec<FoundResult>) = self
            .reader
            .pairings(self.tokens)
            .into_iter()
            .partition(|found| self.is_result(found, section));
        if let Some(last) = results.last() {
            *waiting = Some(last.pairing.clone()).filter(|pairing| pairing.verdict.is_none());
            return self.add_results(results, section, entries);
        }
        let span = span_of(self.tokens);
        let players = self.reader.count_players(self.tokens);
        let mut said = Said::default();
        said.take_facts(self.tokens);
        let looks_like_result =
            (players >= 2 && !said.scores.is_empty()) || (players == 1 && self.has_cue_for_name());
        match waiting.clone() {
            Some(pair) if players == 0 && said.has_score() => {
                entries.pop_if(|last| last.pairing.verdict.is_none());
                let verdict = said.verdict();
                let pairing = Pairing {
                    verdict,
                    span,
                    ..pair
                };
                entries.push(section.entry(pairing, self.start(), self.tokens));
            }
            _ if looks_like_result && !section.is_standings => {
                let pairing = Pairing::new(BySide(["", ""]), Some(SaidResult::Unclear), span);
                entries.push(section.entry(pairing, self.start(), self.tokens));
            }
            _ if players == 0 => {
                let linked = others
                    .into_iter()
                    .rfind(|found| found.link > PairingSign::Bare);
                *waiting = linked
                    .map(|found| found.pairing)
                    .filter(|_| !self.is_sentence());
                section.take_heading(self.text, self.tokens);
            }
            _ => *waiting = None,
        }
    }

    fn add_results(
        &self,
        results: Vec<FoundResult>,
        section: &mut ProtocolSection,
        entries: &mut Vec<ProtocolEntry>,
    ) {
        let tokens = self.tokens;
        let mut read_to = 0;
        for FoundResult { mut pairing, .. } in results {
            // Two unknown words in small letters may be chance, as in `day 4-5 too rough`, or two guests who played
            // once. The result is therefore marked as unclear.
            if self.has_chance_words(&pairing) && entries.len() > 2 {
                pairing.verdict = Some(SaidResult::Unclear);
            }
            let from = tokens.partition_point(|token| token.span.start < pairing.span.start);
            let to = tokens.partition_point(|token| token.span.end <= pairing.span.end);
            // A bye's span takes in all that stands before its name.
            let lead_in = if pairing.is_bye() {
                from..to
            } else {
                read_to.min(from)..from
            };
            section.take_lead_in(&tokens[lead_in]);
            entries.push(section.entry(pairing, self.start(), &tokens[read_to.min(to)..to]));
            read_to = to;
        }
    }

    fn start(&self) -> usize {
        self.reader.source.offset(self.text.as_bytes())
    }

    /// Whether the line is two words with a dash between them and a score after, where one of the words was read as a
    /// cue, as in `Win - Cid 5:1`. That word may really be a player's name.
    fn has_cue_for_name(&self) -> bool {
        use TokenKind::{Cue, Dash, Score, Word};
        let kinds: Vec<TokenKind> = self.tokens.iter().map(|token| token.kind).collect();
        matches!(
            kinds[..],
            [Cue(_), Dash, Word, Score(_)] | [Word, Dash, Cue(_), Score(_)]
        )
    }

    fn is_sentence(&self) -> bool {
        count_words(self.tokens) > MAX_WORDS_OF_A_RESULT
    }

    /// Whether both names begin with a small letter and neither recurs in the protocol, as in `he led 5-1 then`.
    fn has_chance_words(&self, pairing: &Pairing) -> bool {
        let is_chance_word = |name: &String| {
            name.starts_with(char::is_lowercase) && self.reader.roster.count(name) <= 1
        };
        pairing.names.0.iter().all(is_chance_word)
    }

    /// Whether two names in the line are players who met.
    fn is_result(&self, found: &FoundResult, section: &ProtocolSection) -> bool {
        let roster = self.reader.roster;
        let pairing = &found.pairing;
        let known = pairing
            .names
            .0
            .iter()
            .filter(|name| roster.has(name))
            .count();
        if self.is_sentence() && self.has_chance_words(pairing) {
            return false;
        }
        // `Club  Wins  Points` heads the final places.
        let is_in_columns = self
            .tokens
            .iter()
            .any(|token| token.kind == TokenKind::Gap && token.span.start > pairing.span.start);
        // `Общий счёт 7:4 в пользу гостей` sums up the players' results.
        let is_of_teams = self
            .tokens
            .iter()
            .any(|token| after_any(token.text, "общий,общим,overall,aggregate,total*").is_some());
        let are_strangers = pairing.names.0.iter().all(|name| roster.count(name) <= 1);
        match (found.link, &pairing.verdict) {
            (_, Some(SaidResult::Win(..)))
                if is_in_columns && (are_strangers || section.is_standings) =>
            {
                false
            }
            _ if is_of_teams && are_strangers => false,
            _ if found.is_firm() => true,
            _ if section.is_standings || roster.is_empty() => false,
            (PairingSign::Bare, _) if pairing.is_decided() => {
                known == 2 || (known == 1 && roster.has_bare_pairs)
            }
            (PairingSign::Bare, verdict) => known == 2 && verdict.is_some(),
            (_, Some(_)) => known > 0 || found.tells_of_no_play,
            (_, None) => known == 2 && self.reader.count_players(self.tokens) == 2,
        }
    }
}
