//! Whole records.

use super::finding::Finding;
use crate::mend::each_game;
use crate::read::{decode_whole, records};
use crate::record::{Locator, Tags};
use crate::replay::{Game, Severity};
use crate::rules::{BySide, Outcome, Position, RuleBook, Side};
use crate::words::finding::wording;

/// One game of a record, replayed.
#[derive(Clone, Debug)]
pub struct CheckedGame {
    line: u64,
    tags: Tags,
    turns: u32,
    position: Position,
    result: Option<Outcome>,
    findings: Vec<Finding>,
}

impl CheckedGame {
    fn of(game: &Game) -> CheckedGame {
        let judged = game.judged;
        let mut locator = Locator::new(game.record);
        let findings = judged.findings.iter().map(|finding| {
            let word = |language| wording(finding, game, language, BySide::default()).message;
            let mut public = Finding::new(finding.code(), finding.severity, word);
            public.turn = finding.turn;
            public.line = Some(locator.place(finding.span).line);
            public
        });
        CheckedGame {
            line: game.record.start.line,
            tags: game.record.tags.clone(),
            turns: judged.turns,
            position: judged.end,
            result: judged.result,
            findings: findings.collect(),
        }
    }

    /// Whether no finding is an error.
    pub fn is_valid(&self) -> bool {
        self.findings
            .iter()
            .all(|finding| finding.severity != Severity::Error)
    }

    /// Its errors and warnings, in the record's order.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The replay's result. `None` if the game is unfinished, or a fault stopped the replay.
    pub fn result(&self) -> Option<Outcome> {
        self.result
    }

    /// How many rolls were played or passed, as far as the game was judged.
    pub fn turns(&self) -> u32 {
        self.turns
    }

    /// The last position that the replay reached.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The line on which the game begins, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The name of a side's player.
    pub fn player(&self, side: Side) -> Option<&str> {
        self.tags.player(side)
    }

    /// The value of a tag, such as `Id` or `Date`. Known tags go by their English names.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags
            .iter()
            .find(|tag| tag.name.eq_ignore_ascii_case(name))
            .map(|tag| tag.value)
    }
}

/// Checks the games of a transcript, a `.mat` file, CSV or JSON, in any of the encodings that the command detects.
///
/// `book` overrides the records' `Rules` tags. What cannot be read becomes a `syntax` finding of its own game, and
/// text that holds no game gives an empty list. Workbooks and gzip are for the command only.
///
/// ```
/// use nardy::{ResultKind, Side};
///
/// let games = nardy::check("1. White 6-5: 24/18 24/19\nBlack resigns mars", None);
/// let finding = &games[0].findings()[0];
/// assert_eq!((finding.code(), finding.turn()), ("head-limit", Some(1)));
/// let result = games[0].result().unwrap();
/// assert_eq!((result.winner, result.kind), (Some(Side::White), ResultKind::Mars));
/// ```
pub fn check(record: impl AsRef<[u8]>, book: Option<RuleBook>) -> Vec<CheckedGame> {
    let mut games = Vec::new();
    each_game(
        &mut records(&decode_whole(record.as_ref()), None),
        "",
        book,
        |game| games.push(CheckedGame::of(game)),
    );
    games
}
