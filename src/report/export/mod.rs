//! Games in the forms that other tools read, and that nardy reads back.

mod jsonl;
mod mat;
mod rows;
mod transcript;

use std::io::{self, Write};

use super::csv::Dialect;
use super::json;
use super::labels::game_heading;
use super::words::{Language, say};
use crate::record::{Action, Claim, Event, Key};
use crate::replay::{Code, FindingKind, Game, Judged};
use crate::rules::{Ending, Side};
pub(crate) use jsonl::ExportLine;
pub(crate) use rows::TurnRow;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Jsonl,
    Text,
    Mat,
    GamesCsv(Dialect),
    TurnsCsv(Dialect),
    TurnsJsonl,
}

/// What a worker makes of some games.
#[derive(Default)]
pub(crate) struct Batch {
    bytes: Vec<u8>,
    mat: Vec<mat::MatGame>,
    /// About games that the form cannot hold.
    pub notes: Vec<String>,
}

impl Batch {
    pub fn add(&mut self, game: &Game, form: Form, language: Language) {
        let start = self.bytes.len();
        match form {
            Form::Jsonl => ExportLine::write(game, &mut self.bytes),
            Form::Text => transcript::write(game, &mut self.bytes),
            Form::Mat => self.mat.push(mat::MatGame::of(game)),
            Form::GamesCsv(dialect) => {
                return dialect.rows(rows::GAME_COLUMNS, [rows::game_row(game)], &mut self.bytes);
            }
            Form::TurnsCsv(dialect) => {
                let rows =
                    TurnRow::all(game).map(|row| serde_json::to_value(row).unwrap_or_default());
                return dialect.rows(rows::TURN_COLUMNS, rows, &mut self.bytes);
            }
            Form::TurnsJsonl => {
                return TurnRow::all(game).for_each(|row| json::write_line(&row, &mut self.bytes));
            }
        }
        let judged = game.judged;
        if judged
            .findings
            .iter()
            .all(|finding| finding.code() == Code::SmallerDie)
            && judged
                .result
                .is_some_and(|result| result.end == Ending::BearOff)
        {
            return;
        }
        // JSON has no `Game` lines, so there a wrong score of 0-0 looks like a new match.
        let loses_score = form == Form::Jsonl
            && judged.findings.iter().any(
                |finding| matches!(finding.kind, FindingKind::WrongScore { written, .. } if written.0 == [0, 0]),
            );
        // What each form can say of an unusual game is not worth listing. Reading it back shows it.
        let mut alone = Vec::new();
        self.mat
            .last()
            .into_iter()
            .for_each(|last| mat::Match::default().write(last, &mut alone));
        if loses_score
            || !checks_alike(
                game,
                if form == Form::Mat {
                    &alone
                } else {
                    &self.bytes[start..]
                },
                form,
            )
        {
            let id = if form == Form::Jsonl {
                "export-differs"
            } else {
                "export-left-out"
            };
            self.notes
                .push(say!(language, id, game = game_heading(game, language)));
            if form != Form::Jsonl {
                self.bytes.truncate(start);
                self.mat.pop();
            }
        }
    }
}

fn checks_alike(game: &Game, export: &[u8], form: Form) -> bool {
    let records = crate::read::records(&String::from_utf8_lossy(export));
    let [record] = &records[..] else { return false };
    let mut again = Judged::default();
    again.judge_in_match(record, None, game.judged.match_score);
    let verdict = |judged: &Judged| {
        // A score is wrong only beside other games, and an early `Wins` is how `.mat` writes a resignation.
        let is_own = |code: Code| {
            code != Code::WrongScore && !(form == Form::Mat && code == Code::EndedEarly)
        };
        let mut findings: Vec<_> = judged
            .findings
            .iter()
            .map(|finding| (finding.code(), finding.turn))
            .filter(|(code, _)| is_own(*code))
            .collect();
        findings.sort();
        (judged.turns, judged.result, findings)
    };
    verdict(game.judged) == verdict(&again)
}

/// Puts batches together in order.
pub(crate) struct Exporter {
    mat: mat::Match,
}

impl Exporter {
    pub fn new(form: Form, out: &mut impl Write) -> io::Result<Exporter> {
        let mut header = Vec::new();
        match form {
            Form::GamesCsv(dialect) => dialect.header(rows::GAME_COLUMNS, &mut header),
            Form::TurnsCsv(dialect) => dialect.header(rows::TURN_COLUMNS, &mut header),
            _ => {}
        }
        out.write_all(&header).map(|()| Exporter {
            mat: mat::Match::default(),
        })
    }

    pub fn write(&mut self, batch: &mut Batch, out: &mut impl Write) -> io::Result<()> {
        batch
            .mat
            .drain(..)
            .for_each(|game| self.mat.write(&game, &mut batch.bytes));
        out.write_all(&batch.bytes)?;
        batch.bytes.clear();
        Ok(())
    }
}

/// The tags to write. Moves go out in each side's own numbering, and `Rules` is the book that the game was judged by.
fn tags<'a>(
    game: &Game<'a>,
    book: &'a str,
) -> impl Iterator<Item = (Option<Key>, &'a str, &'a str)> {
    let is_unread = game
        .judged
        .findings
        .iter()
        .any(|finding| matches!(finding.kind, FindingKind::TagValue(_)));
    let own = game
        .record
        .tags
        .iter()
        .filter(|tag| !(tag.key.is_some() && tag.value.is_empty()))
        .map(move |tag| match tag.key {
            Some(Key::Rules) if !is_unread => (tag.key, tag.name, book),
            Some(Key::Numbering) => (tag.key, tag.name, "own"),
            _ => (tag.key, tag.name, tag.value),
        });
    let has_rules = game
        .record
        .tags
        .iter()
        .any(|tag| tag.key == Some(Key::Rules) && !tag.value.is_empty());
    own.chain((!has_rules).then_some((Some(Key::Rules), Key::Rules.name(), book)))
}

/// A resignation or forfeit that the record has only as its result, and that other forms must spell out.
fn implied_concession(game: &Game) -> Option<(Side, Ending)> {
    let (judged, result) = (game.judged, game.judged.result?);
    let is_spelt_out = game
        .record
        .events
        .iter()
        .any(|event| matches!(event.action, Action::Concede(..)));
    let is_bare_result = judged
        .findings
        .iter()
        .any(|finding| finding.code() == Code::EndedEarly)
        || (judged.turns == 0 && result.end == Ending::Forfeit);
    (matches!(result.end, Ending::Resignation | Ending::Forfeit)
        && !is_spelt_out
        && !is_bare_result)
        .then_some((result.winner?.opponent(), result.end))
}

/// The source of something unreadable, from the item before it to the end of its line.
fn unreadable_text<'a>(game: &Game<'a>, index: usize) -> &'a str {
    let (events, text) = (&game.record.events, &game.record.text);
    let (event, after): (&Event, _) = (
        &events[index],
        index
            .checked_sub(1)
            .map_or(0, |before| events[before].span.end as usize),
    );
    let at = event.span.start as usize;
    let start = text
        .get(after.min(at)..at)
        .and_then(|gap| gap.rfind('\n'))
        .map_or(after.min(at), |line| after.min(at) + line + 1);
    let next = events
        .get(index + 1)
        .map_or(text.len(), |next| next.span.start as usize)
        .max(event.span.end as usize);
    text.get(start..next)
        .and_then(|rest| rest.lines().next())
        .unwrap_or_default()
        .trim()
}

/// The size of a win as a transcript has it: ` mars`, ` 4 points`, both or neither.
fn size(claim: Claim) -> String {
    let kind = claim.kind_key().map(|kind| format!(" {kind}"));
    let points = claim
        .points
        .map(|points| format!(" {points} point{}", if points == 1 { "" } else { "s" }));
    kind.into_iter().chain(points).collect()
}
