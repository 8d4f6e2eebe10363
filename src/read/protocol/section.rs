//! What the titles and headings of a protocol say of the results below them.

use super::cues::{Cue, after_any};
use super::entry::{Pairing, ProtocolEntry};
use super::said::sum;
use super::tokens::{Token, TokenKind, count_words, has_kind};
use crate::read::grammar::tag::tag_word;
use crate::read::grammar::words::Word;
use crate::record::{Key, Round};
use crate::rules::RuleBook;

/// A longer value is not copied to each result.
const MAX_VALUE_BYTES: usize = 300;
const MAX_LENGTHS: usize = 16;
const KINDS_OF_EVENT: &str = "турнир*,кубок,кубка,чемпионат*,первенств*,лига,лиги,мемориал*,tournament,cup,championship*,\
                              league,open,trophy,memorial";

#[derive(Clone, Default)]
pub(super) struct ProtocolSection {
    pub round: Option<Round>,
    /// Each length that has been stated, the latest last, with the round that it was stated for.
    lengths: Vec<(Option<Round>, u32)>,
    tags: Vec<(Key, String)>,
    /// The current section is the table of final places, whose lines are not results.
    pub is_standings: bool,
    has_had_results: bool,
}

impl ProtocolSection {
    /// Takes a line that has no result and names no player.
    pub fn take_heading(&mut self, line: &str, tokens: &[Token]) {
        if self.take_tag(line) {
            return;
        }
        self.take_lengths(tokens);
        self.take_day(tokens);
        let mut rounds = tokens.iter().filter_map(round_of);
        // `Матчи до 5, финал до 7` and `the best four play a semi-final` begin no round.
        let lengths_before = tokens.iter().take_while(|token| round_of(token).is_none());
        let is_aside = lengths_before
            .clone()
            .any(|token| matches!(token.kind, TokenKind::Length(_)))
            || lengths_before.filter(|token| token.is_word()).count() > 2;
        if has_kind(tokens, TokenKind::Cue(Cue::Standings))
            && (self.has_had_results && rounds.clone().next().is_none())
        {
            self.is_standings = true;
        } else if let Some(round) = rounds.next().filter(|_| !is_aside) {
            self.round = rounds.all(|other| other == round).then_some(round);
            self.is_standings = false;
        } else if has_kind(tokens, TokenKind::Day) && count_words(tokens) == 0 {
            self.is_standings = false;
        }
        let names_event = |token: &Token| after_any(token.text, KINDS_OF_EVENT).is_some();
        if !self.has_had_results && !self.has(Key::Event) && tokens.iter().any(names_event) {
            self.set(
                Key::Event,
                line.trim_matches(|sign: char| " \t\r\n;,|#*=-\"\u{feff}".contains(sign)),
            );
        }
    }

    /// `Ставка: 100` or `Match,5`. Says whether the line was such a tag.
    fn take_tag(&mut self, line: &str) -> bool {
        let is_padding = |sign: char| sign.is_whitespace() || ";,|*\"\u{feff}".contains(sign);
        let Some((name, value)) = line
            .trim_matches(is_padding)
            .split_once([':', ';', ',', '\t', '='])
        else {
            return false;
        };
        let value = value.trim_matches(is_padding);
        let is_length = after_any(name, "match length,длина матча,матч до,матчи до").is_some();
        let word = tag_word(name.trim_matches(is_padding).as_bytes());
        if (is_length || word == Word::Tag(Key::Match))
            && let Ok(length @ 1..) = value.parse()
        {
            self.add_length(None, length);
            return true;
        }
        match word {
            Word::Tag(key @ (Key::Event | Key::Date | Key::Stake)) => self.set(key, value),
            Word::Tag(Key::Rules) if value.parse::<RuleBook>().is_ok() => {
                self.set(Key::Rules, value)
            }
            _ => return false,
        }
        true
    }

    /// Notes the match lengths in a heading. Each applies to the rounds named since the previous length on the line, or
    /// to all rounds if none is named there.
    fn take_lengths(&mut self, tokens: &[Token]) {
        let mut rounds = Vec::new();
        for token in tokens {
            rounds.extend(round_of(token));
            if let TokenKind::Length(length) = token.kind {
                if rounds.is_empty() {
                    self.add_length(None, length);
                }
                for round in rounds.drain(..) {
                    self.add_length(Some(round), length);
                }
            }
        }
    }

    fn add_length(&mut self, round: Option<Round>, length: u32) {
        self.lengths.retain(|&known| known != (round, length));
        if self.lengths.len() == MAX_LENGTHS {
            self.lengths.remove(0);
        }
        self.lengths.push((round, length));
    }

    fn take_day(&mut self, tokens: &[Token]) {
        if let Some(day) = tokens.iter().find(|token| token.kind == TokenKind::Day) {
            self.set(Key::Date, &first_day(day.text));
        }
    }

    pub fn has(&self, key: Key) -> bool {
        self.tags.iter().any(|(known, _)| *known == key)
    }

    pub fn set(&mut self, key: Key, value: &str) {
        self.tags.retain(|(known, _)| *known != key);
        if !value.is_empty() && value.len() <= MAX_VALUE_BYTES {
            self.tags.push((key, value.into()));
        }
    }

    /// Takes the round and the date that stand before the names on a result's line. They apply to later results too.
    pub fn take_lead_in(&mut self, tokens: &[Token]) {
        self.round = tokens.iter().find_map(round_of).or(self.round);
        self.take_day(tokens);
    }

    /// `tokens` are those of the result itself, which may have its own round, length or date.
    pub fn entry(&mut self, pairing: Pairing, start: usize, tokens: &[Token]) -> ProtocolEntry {
        self.has_had_results = true;
        let mut own = ProtocolSection {
            tags: self.tags.clone(),
            ..ProtocolSection::default()
        };
        own.take_day(tokens);
        let in_brackets = tokens.iter().filter(|token| token.is_in_brackets);
        let round = in_brackets.filter_map(round_of).next().or(self.round);
        let own_length = tokens.iter().find_map(|token| match token.kind {
            TokenKind::Length(length) => Some(length),
            _ => None,
        });
        ProtocolEntry {
            length: own_length.or_else(|| self.length(&pairing, round)),
            pairing,
            start,
            round,
            tags: own.tags,
            is_among_matches: false,
            is_of_cross_table: false,
        }
    }

    /// The match length that was stated for this round. Failing that, the lengths for all rounds and then those for
    /// earlier rounds are tried, latest first: the first that exactly one player has reached wins, or else the very
    /// first.
    fn length(&self, pairing: &Pairing, round: Option<Round>) -> Option<u32> {
        let stated_for = |wanted: Option<Round>| {
            let latest_first = self.lengths.iter().rev();
            latest_first
                .filter(move |(own, _)| *own == wanted)
                .map(|&(_, length)| length)
        };
        if let Some(length) = stated_for(round).next().filter(|_| round.is_some()) {
            return Some(length);
        }
        let total = sum(pairing.scores()).0;
        let fits = |length: &u32| (total[0] >= *length) != (total[1] >= *length);
        let of_earlier_rounds = self
            .lengths
            .iter()
            .rev()
            .filter(|(own, _)| own.is_some() && *own < round);
        let candidates = stated_for(None).chain(of_earlier_rounds.map(|&(_, length)| length));
        candidates.clone().find(fits).or(candidates.clone().next())
    }
}

fn round_of(token: &Token) -> Option<Round> {
    match token.kind {
        TokenKind::Round(round) => Some(round),
        _ => None,
    }
}

/// Cuts a range of days down to its first: `14-15 марта 2026` gives `14 марта 2026`. Any other date is left as it is.
fn first_day(written: &str) -> String {
    let is_figure = |sign: char| sign.is_ascii_digit();
    let after_first = written.trim_start_matches(is_figure);
    let first = &written[..written.len() - after_first.len()];
    let after_second = after_first
        .trim_start_matches(['-', '–', '—'])
        .trim_start_matches(is_figure);
    let is_range = after_first.starts_with(['-', '–', '—']) && after_second.starts_with([' ', '.']);
    if is_range {
        format!("{first}{after_second}")
    } else {
        written.into()
    }
}
