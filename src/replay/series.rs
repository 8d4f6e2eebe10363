//! What crosses the games of a match: the score, and the Crawford game.

use super::{Code, Finding, FindingKind, Game, Judged, Severity};
use crate::record::{Action, Key, Record, name_key};
use crate::rules::{BySide, RuleBook, Side};

/// A match before one of its games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MatchScore {
    /// 0 for a money session.
    pub length: u32,
    pub score: BySide<u32>,
    pub crawford_game: bool,
    /// The game before it in the file belongs to the same match.
    pub continues: bool,
}

fn length(record: &Record) -> Option<u32> {
    let mut words = record.tags.get(Key::Match)?.split_whitespace();
    words
        .next()
        .filter(|&word| word != "до")
        .or_else(|| words.next())?
        .parse()
        .ok()
}

fn written_score(record: &Record) -> Option<BySide<u32>> {
    let (white, black) = record
        .tags
        .get(Key::Score)?
        .split_once(['-', ':', '–', '—'])?;
    Some(BySide([
        white.trim().parse().ok()?,
        black.trim().parse().ok()?,
    ]))
}

impl MatchScore {
    /// As far as the game's own tags tell.
    pub(super) fn of(record: &Record) -> Option<MatchScore> {
        let (length, score) = (length(record)?, written_score(record).unwrap_or_default());
        Some(MatchScore {
            length,
            score,
            crawford_game: false,
            continues: false,
        })
    }

    pub(super) fn has_bad_score(record: &Record) -> bool {
        length(record).is_some()
            && record.tags.get(Key::Score).is_some()
            && written_score(record).is_none()
    }

    /// The points that would win a side the match.
    pub fn needed_by(&self, side: Side) -> Option<u32> {
        self.length
            .checked_sub(self.score[side])
            .filter(|&needed| needed > 0)
    }

    fn is_at_match_point(&self) -> bool {
        Side::BOTH
            .into_iter()
            .any(|side| self.needed_by(side) == Some(1))
    }
}

/// The match that the last game of a file belonged to, if it is not over.
#[derive(Default)]
pub(crate) struct Series(Option<Match>);

struct Match {
    players: BySide<String>,
    date: Option<String>,
    length: u32,
    /// The scores that the next game may start from, the right one first. After a wrong score or result, the next
    /// game may follow either the truth or the record. Empty if the last game's result is unknown.
    scores: Vec<BySide<u32>>,
    was_at_match_point: bool,
}

impl Series {
    /// Takes the file's next game, and judges again what its place in a match changes.
    pub fn settle(&mut self, record: &Record, judged: &mut Judged, book: Option<RuleBook>) {
        let previous = self.0.take();
        let Some(alone) = judged.match_score else {
            return;
        };
        if judged
            .findings
            .iter()
            .any(|finding| matches!(finding.code(), Code::NotLongNardy | Code::TooLarge))
        {
            return;
        }
        let players =
            BySide::from_fn(|side| name_key(record.tags.player(side).unwrap_or_default()));
        let (written, date) = (written_score(record), record.tags.get(Key::Date));
        let previous =
            previous.and_then(|previous| previous.continued_by(record, &players, alone.length));
        let due = previous
            .as_ref()
            .map_or(&[][..], |previous| &previous.scores);

        let mut match_score = MatchScore {
            score: written.or(due.first().copied()).unwrap_or_default(),
            continues: previous.is_some(),
            ..alone
        };
        // With no games before it, only a score such as 6-0 proves that the Crawford game has not been played.
        let is_first_at_match_point = match &previous {
            Some(previous) => !previous.was_at_match_point,
            None => match_score.length > 1 && match_score.score.0.contains(&0),
        };
        let is_on = |value: &str| {
            ["on", "yes", "true", "1", "да"].contains(&value.trim().to_lowercase().as_str())
        };
        match_score.crawford_game = match_score.is_at_match_point()
            && is_first_at_match_point
            && record.tags.get(Key::Crawford).is_some_and(is_on);
        let doubles = || {
            record
                .events
                .iter()
                .any(|event| matches!(event.action, Action::Double(_)))
        };
        if match_score.score != alone.score || (match_score.crawford_game && doubles()) {
            judged.judge_in_match(record, book, Some(match_score));
        }
        judged.match_score = Some(match_score);

        let mut starts = vec![match_score.score];
        if let Some(&right) = due.first().filter(|_| !due.contains(&match_score.score)) {
            let (fault, span) = (
                FindingKind::WrongScore {
                    written: match_score.score,
                    due: right,
                },
                record.tags.span(Key::Score),
            );
            let span = span.unwrap_or(record.first_line());
            judged.findings.insert(
                0,
                Finding {
                    kind: fault,
                    severity: Severity::Error,
                    span,
                    turn: None,
                    side: None,
                },
            );
            starts.push(right);
        }
        let scores = scores_after(&starts, judged);
        let is_over = |score: &BySide<u32>| {
            match_score.length > 0 && score.0.iter().any(|&points| points >= match_score.length)
        };
        if scores.is_empty() || !scores.iter().all(is_over) {
            let was_at_match_point = match_score.is_at_match_point();
            self.0 = Some(Match {
                players,
                date: date.map(Into::into),
                length: match_score.length,
                scores,
                was_at_match_point,
            });
        }
    }
}

fn scores_after(starts: &[BySide<u32>], judged: &Judged) -> Vec<BySide<u32>> {
    let replayed = judged.result.map(|result| (result.winner, result.points));
    let stated = judged
        .claim
        .filter(|_| !judged.is_valid())
        .and_then(|claim| {
            let points = claim
                .points
                .or(claim.kind.map(|kind| kind.points()))
                .or(Some(replayed?.1))?;
            Some((claim.winner, points))
        });
    let add = |(winner, points): (Option<Side>, u32)| {
        starts.iter().map(move |start| {
            BySide::from_fn(|side| {
                start[side].saturating_add(if winner == Some(side) { points } else { 0 })
            })
        })
    };
    replayed.into_iter().chain(stated).flat_map(add).collect()
}

impl Match {
    /// The match from the next game's side of the board, if that game belongs to it.
    fn continued_by(
        mut self,
        record: &Record,
        players: &BySide<String>,
        length: u32,
    ) -> Option<Match> {
        if self.players != *players {
            self.players.0.reverse();
            self.scores.iter_mut().for_each(|score| score.0.reverse());
        }
        // Two players may leave a match unfinished and begin another, and some programs keep no score in a session.
        let is_numbered_on = record.heading.is_some_and(|number| number > 1) && length > 0;
        let starts_afresh = written_score(record) == Some(BySide([0, 0]))
            && !(is_numbered_on && self.date.as_deref() == record.tags.get(Key::Date));
        (self.players == *players
            && self.length == length
            && record.heading != Some(1)
            && !starts_afresh)
            .then_some(self)
    }
}

/// Judges all the records of a small file, on this thread.
pub(crate) fn each_game(
    records: &[Record],
    file: &str,
    book: Option<RuleBook>,
    mut visit: impl FnMut(&Game),
) {
    let (mut judged, mut series) = (Judged::default(), Series::default());
    for (record, number) in records.iter().zip(1..) {
        judged.judge(record, book);
        series.settle(record, &mut judged, book);
        visit(&Game {
            file,
            sheet: None,
            number,
            record,
            judged: &judged,
        });
    }
}
