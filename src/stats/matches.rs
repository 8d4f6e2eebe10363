//! The matches that have been counted, one entry for each, in the order of the files.

use super::money::Money;
use crate::replay::{Game, Occasion};
use crate::rules::{BySide, Ending, Outcome, Side};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum MatchKind {
    /// Only its score is known.
    Score,
    /// Only its winner is known, and it counts as a game in the other tables.
    Winner,
    /// Its games are recorded.
    Sheet,
    /// The games of two players in one round, with no length to play to.
    Games,
    Walkover,
    /// Black is White again.
    Bye,
}

#[derive(Clone, Debug)]
pub(super) struct Match {
    /// Their ids in the roster.
    pub players: BySide<u32>,
    pub kind: MatchKind,
    pub occasion: Occasion,
    /// The final score, or as far as the match has got.
    pub score: BySide<u32>,
    /// The points of its counted games.
    pub counted: BySide<u32>,
    pub winner: Option<Side>,
    /// It may be more of the entry before it.
    pub goes_on: bool,
    pub stake: Option<Box<Money>>,
}

impl Match {
    /// An entry with no result, whose players are filled in by the roster.
    pub fn new(kind: MatchKind, game: &Game) -> Match {
        Match {
            players: BySide::default(),
            kind,
            occasion: Occasion::of(game.record),
            score: BySide::default(),
            counted: BySide::default(),
            winner: (kind == MatchKind::Bye).then_some(Side::White),
            goes_on: false,
            stake: None,
        }
    }

    pub fn of_score(game: &Game, score: BySide<u32>, stake: Option<Money>) -> Match {
        Match {
            score,
            winner: score.leader(),
            stake: stake.map(Box::new),
            ..Match::new(MatchKind::Score, game)
        }
    }

    /// What a counted game adds to the matches, unless it stands by itself.
    pub fn of_game(game: &Game, result: Outcome) -> Option<Match> {
        let judged = game.judged;
        let in_match = judged.match_score.filter(|score| score.length > 0);
        let is_walkover = result.end == Ending::Forfeit && judged.turns == 0;
        let points = points_won(result);
        let kind = match in_match {
            _ if is_walkover && in_match.is_none_or(|before| before.score == BySide([0, 0])) => {
                MatchKind::Walkover
            }
            Some(_) if !judged.is_whole_match => MatchKind::Sheet,
            Some(_) => MatchKind::Winner,
            None if game.record.setup.round.is_some() => MatchKind::Games,
            None => return None,
        };
        let mut entry = Match::new(kind, game);
        entry.winner = result.winner;
        if kind == MatchKind::Games {
            entry.score = points;
            entry.goes_on = true;
        }
        if let Some(before) = in_match.filter(|_| kind == MatchKind::Sheet) {
            entry.score = BySide::from_fn(|side| before.score[side].saturating_add(points[side]));
            entry.counted = points;
            entry.winner = before.won_by(result).and(result.winner);
            entry.goes_on = before.continues;
        }
        Some(entry)
    }

    /// Whether it has a place in the standings. The games of a sheet may stop before its match is won.
    pub fn is_over(&self) -> bool {
        self.winner.is_some() || self.kind != MatchKind::Sheet
    }

    /// The sides that have a player. A bye has only White.
    pub fn sides(&self) -> &'static [Side] {
        match self.kind {
            MatchKind::Bye => &[Side::White],
            _ => &Side::BOTH,
        }
    }

    /// The two players, the lower id first.
    pub fn pair(&self) -> [u32; 2] {
        let BySide([white, black]) = self.players;
        [white.min(black), white.max(black)]
    }

    /// The same match with this player as White.
    #[must_use]
    pub fn seen_by(&self, player: u32) -> Match {
        let mut seen = self.clone();
        if self.players[Side::White] != player {
            for sides in [&mut seen.players, &mut seen.score, &mut seen.counted] {
                sides.0.reverse();
            }
            seen.winner = self.winner.map(Side::opponent);
        }
        seen
    }
}

/// Adds an entry, or joins it to the last if it is the next game of that match.
pub(super) fn push(matches: &mut Vec<Match>, next: Match) {
    // A walkover that the match goes on after was only its first game.
    let is_first_game = |last: &mut Match| {
        last.kind == MatchKind::Walkover
            && next.kind == MatchKind::Sheet
            && next.goes_on
            && last.pair() == next.pair()
    };
    matches.pop_if(is_first_game);
    let is_same = |last: &&mut Match| {
        let is_open = match last.kind {
            MatchKind::Games => last.occasion == next.occasion,
            _ => !last.is_over(),
        };
        next.goes_on && last.kind == next.kind && last.pair() == next.pair() && is_open
    };
    let Some(last) = matches.last_mut().filter(is_same) else {
        matches.push(next);
        return;
    };
    let next = next.seen_by(last.players[Side::White]);
    let sum = |own: BySide<u32>, more: BySide<u32>| {
        BySide::from_fn(|side| own[side].saturating_add(more[side]))
    };
    last.counted = sum(last.counted, next.counted);
    if last.kind == MatchKind::Games {
        last.score = sum(last.score, next.score);
        last.winner = last.score.leader();
    } else {
        last.score = next.score;
        last.winner = next.winner;
    }
}

/// The points that each side won in a game.
pub(super) fn points_won(result: Outcome) -> BySide<u32> {
    let mut points = BySide([0, 0]);
    if let Some(winner) = result.winner {
        points[winner] = result.points;
    }
    points
}
