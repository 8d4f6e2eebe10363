//! What crosses the games of a match: the score, and the Crawford game.

use super::code::Severity;
use super::finding::{Finding, FindingKind};
use super::judged::Judged;
use super::ledger::Ledger;
use super::listings::Listings;
use super::match_score::MatchScore;
use crate::record::{Key, Record, Round, name_key};
use crate::rules::{BySide, RuleBook, Side};

/// What earlier games mean for the verdict on the next.
#[derive(Default)]
pub(crate) struct Series {
    /// The match that the last game belonged to, if it is not over.
    open_match: Option<OpenMatch>,
    listings: Listings,
    ledger: Ledger,
}

struct OpenMatch {
    players: BySide<String>,
    date: Option<String>,
    round: Option<Round>,
    length: u32,
    /// The scores that the next game may start from, the right one first. After a wrong score or result, the next
    /// game may follow either the truth or the record. Empty if the last game's result is unknown.
    scores: Vec<BySide<u32>>,
    was_at_match_point: bool,
}

impl Series {
    /// Takes the file's next game, and judges again what its place in a match changes.
    pub fn settle(&mut self, record: &mut Record, judged: &mut Judged, book: Option<RuleBook>) {
        self.listings.note(record, judged);
        self.settle_match(record, judged, book);
        self.ledger.note(record, judged);
    }

    /// Forgets all but the matches that have ended, as another file may have their other records.
    pub fn end_file(&mut self) {
        self.open_match = None;
        self.listings = Listings::default();
    }

    fn settle_match(&mut self, record: &mut Record, judged: &mut Judged, book: Option<RuleBook>) {
        let previous = self.open_match.take();
        let Some(alone) = judged.match_score.filter(|_| !judged.is_whole_match) else {
            return;
        };
        if judged.is_foreign() {
            return;
        }
        let players =
            BySide::from_fn(|side| name_key(record.tags.player(side).unwrap_or_default()));
        let previous =
            previous.and_then(|previous| previous.continued_by(record, &players, alone.length));
        let begins_match = record.heading == Some(1) || record.tags.has(Key::Score);
        if record.setup.keeps_length && previous.is_none() && !begins_match {
            leave_match(record, judged, book);
            return;
        }
        if let Some(previous) = &previous {
            record.setup.round = record.setup.round.or(previous.round);
        }
        let in_match = place_in_match(record, alone, previous.as_ref());
        if in_match.score != alone.score || (in_match.crawford_game && record.has_double()) {
            judged.judge_in_match(record, book, Some(in_match));
        }
        judged.match_score = Some(in_match);

        let mut starts = vec![in_match.score];
        if let Some(previous) = &previous
            && let Some(&due) = previous.scores.first()
            && !previous.scores.contains(&in_match.score)
        {
            report_score(
                FindingKind::WrongScore {
                    written: in_match.score,
                    due,
                },
                record,
                judged,
            );
            starts.push(due);
        } else if in_match.is_won() {
            report_score(FindingKind::MatchOver, record, judged);
        }
        let next = OpenMatch {
            players,
            date: record.tags.get(Key::Date).map(Into::into),
            round: record.setup.round,
            length: in_match.length,
            scores: scores_after(&starts, judged),
            was_at_match_point: in_match.is_at_match_point(),
        };
        if !next.is_over() {
            self.open_match = Some(next);
        }
    }
}

/// Judges a game again as one outside any match. It had inherited the `Match` tag of the game before, but does not
/// continue that game's match.
fn leave_match(record: &mut Record, judged: &mut Judged, book: Option<RuleBook>) {
    for key in [Key::Match, Key::Crawford] {
        if record.tags.span(key).is_none() {
            record.tags.remove(key);
        }
    }
    record.setup.match_length = None;
    judged.judge_in_match(record, book, None);
}

/// The score that a game starts from, and whether it is the Crawford game. `alone` is what the game's own tags say, and
/// `previous` is the match that it continues.
fn place_in_match(record: &Record, alone: MatchScore, previous: Option<&OpenMatch>) -> MatchScore {
    let due = previous.and_then(|previous| previous.scores.first().copied());
    let mut in_match = MatchScore {
        score: record.setup.score.or(due).unwrap_or_default(),
        continues: previous.is_some(),
        ..alone
    };
    let is_first_at_match_point = match previous {
        Some(previous) => !previous.was_at_match_point,
        // With no games before it, only a score such as 6-0 proves that the Crawford game has not been played.
        None => in_match.length > 1 && in_match.score.0.contains(&0),
    };
    in_match.crawford_game = in_match.is_at_match_point() && is_first_at_match_point;
    in_match
}

fn report_score(kind: FindingKind, record: &Record, judged: &mut Judged) {
    let span = record.tags.span(Key::Score).unwrap_or(record.first_line());
    judged
        .findings
        .insert(0, Finding::of_game(kind, Severity::Error, span));
}

/// The scores that a game leaves by the replay's result and, if it has errors, by the one that it states.
fn scores_after(starts: &[BySide<u32>], judged: &Judged) -> Vec<BySide<u32>> {
    let mut wins = Vec::new();
    if let Some(result) = judged.result {
        wins.push((result.winner, result.points));
    }
    if let Some(claim) = judged.claim
        && !judged.is_valid()
    {
        let stated_points = claim.points.or(claim.kind.map(|kind| kind.points()));
        if let Some(points) = stated_points.or(judged.result.map(|result| result.points)) {
            wins.push((claim.winner, points));
        }
    }
    let mut scores = Vec::new();
    for (winner, points) in wins {
        for mut score in starts.iter().copied() {
            if let Some(winner) = winner {
                score[winner] = score[winner].saturating_add(points);
            }
            scores.push(score);
        }
    }
    scores
}

impl OpenMatch {
    fn is_over(&self) -> bool {
        let is_won = |score: &BySide<u32>| {
            Side::BOTH
                .into_iter()
                .any(|side| score[side] >= self.length)
        };
        self.length > 0 && !self.scores.is_empty() && self.scores.iter().all(is_won)
    }

    /// This match, if the next game continues it. If the players have changed colours, its names and scores are swapped
    /// to agree with that game.
    fn continued_by(
        mut self,
        record: &Record,
        players: &BySide<String>,
        length: u32,
    ) -> Option<OpenMatch> {
        if self.players != *players {
            self.players.0.reverse();
            for score in &mut self.scores {
                score.0.reverse();
            }
        }
        // Two players may leave a match unfinished and begin another, and some programs keep no score in a session.
        let is_numbered_on = record.heading.is_some_and(|number| number > 1) && length > 0;
        let is_same_day = self.date.as_deref() == record.tags.get(Key::Date);
        let is_nil_all = record.setup.score == Some(BySide([0, 0]));
        let starts_afresh =
            record.heading == Some(1) || (is_nil_all && !(is_numbered_on && is_same_day));
        let is_other_round = self
            .round
            .zip(record.setup.round)
            .is_some_and(|(own, other)| own != other);
        if self.players == *players && self.length == length && !starts_afresh && !is_other_round {
            Some(self)
        } else {
            None
        }
    }
}
