//! What a line or a row says of its two players' result, and the result that this comes to.

use super::cues::Cue;
use super::roster::is_form_of;
use super::tokens::{Token, TokenKind, has_kind};
use crate::read::grammar::words::{Word, whole_word};
use crate::rules::{BySide, ResultKind, Side};

/// White is the player who is named first.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum SaidResult {
    /// One score, or that of each game. A winner who is named besides must agree with them.
    Scores {
        scores: Vec<BySide<u32>>,
        kind: Option<ResultKind>,
        winner: Option<Side>,
    },
    Win(Side, Option<ResultKind>),
    Walkover(Side),
    Bye,
    Unplayed,
    /// There is something like a result, which does not say who won.
    Unclear,
}

#[derive(Default)]
pub(super) struct Said {
    pub scores: Vec<BySide<u32>>,
    /// Scores in brackets count only if there are none outside. In `5:3 (2:0, 0:1, …)` they are the games of the match.
    scores_in_brackets: Vec<BySide<u32>>,
    /// Numbers that stand alone. If there are exactly two and no score, they are taken as the score.
    pub numbers: Vec<u32>,
    /// The winner according to a verb, as in `north beat south`, or to the heading over the player's name. The score
    /// may then be written either way round, and is turned to agree.
    pub victor: Option<Side>,
    /// A winner who is named apart from the pair, as in a column of winners. The score is not turned to agree.
    pub winner: Option<Side>,
    pub kind: Option<ResultKind>,
    pub is_walkover: bool,
    pub is_bye: bool,
    pub is_unplayed: bool,
    pub is_unclear: bool,
}

impl Said {
    /// Takes the scores, numbers and cues among the tokens, without regard to which player they are said of.
    pub fn take_facts(&mut self, tokens: &[Token]) {
        // A score that follows other words after the result is talk: `5:3, after trailing 0:3`.
        let is_remark = |token: &Token| {
            !token.is_in_brackets && !matches!(whole_word(token.text.as_bytes()), Word::Game)
        };
        let mut is_talk = false;
        for token in tokens {
            match token.kind {
                TokenKind::Word | TokenKind::Cue(Cue::Filler) if is_remark(token) => {
                    is_talk = !self.scores.is_empty()
                }
                TokenKind::Score(_) if is_talk => {}
                TokenKind::Score(score) if token.is_in_brackets => {
                    self.scores_in_brackets.push(score)
                }
                TokenKind::Score(score) => self.scores.push(score),
                TokenKind::Number(number) => self.numbers.push(number),
                TokenKind::Awarded(side) => self.award_to(side),
                TokenKind::Cue(Cue::Walkover | Cue::Absent) => self.is_walkover = true,
                TokenKind::Cue(Cue::Bye) => self.is_bye = true,
                TokenKind::Cue(Cue::Unplayed) => self.is_unplayed = true,
                TokenKind::Cue(Cue::Kind(kind)) => self.kind = Some(kind),
                _ => {}
            }
        }
    }

    /// Takes the text after the names, in which one of them may be said to have won or stayed away.
    pub fn take_remarks(&mut self, tokens: &[Token], names: BySide<&str>) {
        self.take_facts(tokens);
        let ends_clause =
            |token: &Token| token.kind == TokenKind::Stop || "()".contains(token.text);
        for clause in tokens.split(ends_clause) {
            let has = |cue| has_kind(clause, TokenKind::Cue(cue));
            let words = || clause.iter().filter(|token| token.is_word());
            let Some(side) = words().find_map(|word| mentioned(word.text, names)) else {
                continue;
            };
            // In `south 3:1` the score is the winner's own.
            let first_said = clause
                .iter()
                .find(|token| matches!(token.kind, TokenKind::Word | TokenKind::Score(_)));
            let score = self.scores.first().copied().unwrap_or_default();
            let has_own_score = has_kind(clause, TokenKind::Score(score));
            let leads_score = has_own_score && first_said.is_some_and(Token::is_word);
            // `south nearly won` is only talk.
            let says_no_more = words()
                .all(|word| mentioned(word.text, names) == Some(side) || word.text.ends_with('.'));
            if leads_score && says_no_more && !has(Cue::Absent) {
                self.victor.get_or_insert(if has(Cue::Loses) {
                    side.opponent()
                } else {
                    side
                });
                continue;
            }
            if has(Cue::Absent) || (has(Cue::Loses) && says_no_more) {
                self.winner.get_or_insert(side.opponent());
                continue;
            }
            let is_called_winner = has(Cue::Wins) && (says_no_more || !self.has_score());
            let stands_for_result = says_no_more && !self.has_score() && !self.is_unplayed;
            if is_called_winner || stands_for_result {
                self.winner.get_or_insert(side);
            }
        }
    }

    pub fn award_to(&mut self, winner: Side) {
        self.is_walkover = true;
        self.winner = Some(winner);
    }

    pub fn has_score(&self) -> bool {
        !self.scores.is_empty() || !self.scores_in_brackets.is_empty()
    }

    /// `None` if nothing is said that bears on a result.
    pub fn verdict(mut self) -> Option<SaidResult> {
        let scores = self.settled_scores();
        let total = sum(&scores);
        // A match that has points on both sides was played, whatever is said of its end.
        if self.is_walkover && total.0.contains(&0) {
            let winner = self.victor.or(total.leader()).or(self.winner);
            return Some(match winner {
                Some(winner) => SaidResult::Walkover(winner),
                None if self.is_unplayed => SaidResult::Unplayed,
                None => SaidResult::Unclear,
            });
        }
        if scores.len() > 1 && self.winner.is_some_and(|winner| is_behind(winner, &scores)) {
            return Some(SaidResult::Unclear);
        }
        if total != BySide([0, 0]) {
            return Some(SaidResult::Scores {
                scores,
                kind: self.kind,
                winner: self.winner,
            });
        }
        match self.victor.or(self.winner) {
            _ if self.kind == Some(ResultKind::Draw) => Some(SaidResult::Scores {
                scores: vec![BySide([1, 1])],
                kind: None,
                winner: None,
            }),
            Some(winner) => Some(SaidResult::Win(winner, self.kind)),
            None if self.is_unplayed || !scores.is_empty() => Some(SaidResult::Unplayed),
            None if self.is_unclear || self.kind.is_some() => Some(SaidResult::Unclear),
            None => None,
        }
    }

    /// The scores that count, each with the first player's points first.
    fn settled_scores(&mut self) -> Vec<BySide<u32>> {
        let mut scores = std::mem::take(&mut self.scores);
        if scores.is_empty() && !self.is_unplayed {
            scores = std::mem::take(&mut self.scores_in_brackets);
        }
        if let ([], &[first, second]) = (&scores[..], &self.numbers[..])
            && !self.is_unplayed
        {
            scores.push(BySide([first, second]));
        }
        // A total may stand before or after the games that make it up.
        if let [games @ .., total] = &scores[..]
            && games.len() > 1
            && sum(games) == *total
        {
            scores = games.to_vec();
        } else if let [total, games @ ..] = &scores[..]
            && games.len() > 1
            && sum(games) == *total
        {
            scores = games.to_vec();
        }
        if self.victor.is_some() && sum(&scores).leader() == self.victor.map(Side::opponent) {
            for score in &mut scores {
                score.0.reverse();
            }
        }
        scores
    }
}

/// The player who has this word, or a declined form of it, in their name. `None` if both or neither have it.
pub(super) fn mentioned(word: &str, names: BySide<&str>) -> Option<Side> {
    let is_of = |side: Side| {
        let mut parts = names[side].split([' ', '-']);
        parts.any(|part| !part.ends_with('.') && is_form_of(word, part))
    };
    match (is_of(Side::White), is_of(Side::Black)) {
        (true, false) => Some(Side::White),
        (false, true) => Some(Side::Black),
        _ => None,
    }
}

/// The side that a text names by its colour and no more.
pub(super) fn colour(text: &str) -> Option<Side> {
    whole_word(text.as_bytes()).side()
}

/// Whether a side has both fewer points and fewer wins in these scores.
fn is_behind(side: Side, scores: &[BySide<u32>]) -> bool {
    let wins = |side| {
        let won = scores.iter().filter(|&&score| score.leader() == Some(side));
        won.count()
    };
    sum(scores).leader() == Some(side.opponent()) && wins(side) < wins(side.opponent())
}

pub(super) fn sum(scores: &[BySide<u32>]) -> BySide<u32> {
    BySide::from_fn(|side| scores.iter().map(|score| score[side]).sum())
}
