//! A finding as JSON.

use schemars::JsonSchema;
use serde::Serialize;

use super::fix::FixJson;
use super::values::{SeverityName, SideName};
use crate::record::{Locator, Place};
use crate::replay::{Code, Finding, FindingKind, Game, HouseRules, Severity};
use crate::rules::{BySide, Position, RuleBook, Side, written};
use crate::words::Language;
use crate::words::finding::{Attempt, wording};

#[derive(Default, Serialize, JsonSchema)]
pub(super) struct FindingJson {
    #[schemars(with = "Code")]
    code: &'static str,
    #[schemars(with = "SeverityName")]
    severity: &'static str,
    turn: Option<u32>,
    #[schemars(with = "Option<SideName>")]
    side: Option<&'static str>,
    line: Option<u64>,
    column: Option<u64>,
    /// In English, and in the mover's own numbering.
    message: String,
    /// How to write a line so that it is read, or what it probably read.
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
    /// Before the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dice: Option<[u8; 2]>,
    /// All of them, the nearest to the written move first.
    #[serde(skip_serializing_if = "Option::is_none")]
    legal_plays: Option<Vec<String>>,
    /// Values of `--rules` under which this is no error.
    #[serde(skip_serializing_if = "Option::is_none")]
    allowed_by: Option<Vec<String>>,
    /// The slip of the pen that would explain it.
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<FixJson>,
}

/// What is wrong with a move that is part of no record.
pub(crate) struct MoveFinding<'a> {
    pub code: &'static str,
    pub severity: Severity,
    pub message: &'a str,
}

impl FindingJson {
    /// The findings of a game, as many as are listed.
    pub fn all(game: &Game) -> Vec<FindingJson> {
        let house_rules = HouseRules::of(game);
        let mut locator = Locator::new(game.record);
        let mut all = Vec::new();
        for finding in game.judged.listed_findings() {
            let place = locator.place(finding.span);
            let books = house_rules.clearing(finding);
            all.push(FindingJson::in_game(finding, game, place, &books));
        }
        all
    }

    /// `books` are those that would clear the finding.
    fn in_game(finding: &Finding, game: &Game, place: Place, books: &[RuleBook]) -> FindingJson {
        let words = wording(finding, game, Language::English, BySide::default());
        let mut json = FindingJson {
            code: finding.code().name(),
            severity: finding.severity.key(),
            turn: finding.turn,
            side: finding.side.map(Side::key),
            line: Some(place.line),
            column: Some(place.column),
            message: words.message,
            help: words.help,
            fix: finding
                .slip
                .as_ref()
                .and_then(|slip| FixJson::of(slip, game)),
            ..FindingJson::default()
        };
        if !books.is_empty() {
            json.allowed_by = Some(books.iter().map(RuleBook::to_string).collect());
        }
        if let FindingKind::Move { position, .. } = &finding.kind
            && let Some(attempt) = Attempt::of(finding, game)
        {
            json.describe_move(&attempt, position);
        }
        json
    }

    /// The finding about a move that is part of no record.
    pub fn of_move(finding: &MoveFinding, attempt: &Attempt, position: &Position) -> FindingJson {
        let mut json = FindingJson {
            code: finding.code,
            severity: finding.severity.key(),
            side: Some(attempt.side.key()),
            message: finding.message.into(),
            ..FindingJson::default()
        };
        json.describe_move(attempt, position);
        if finding.code == Code::PlayAfterEnd.name() {
            json.legal_plays = Some(Vec::new());
        }
        json
    }

    fn describe_move(&mut self, attempt: &Attempt, position: &Position) {
        let plays = attempt.situation.nearest_plays(&attempt.steps);
        self.position = Some(position.to_string());
        self.dice = Some(attempt.situation.dice.faces());
        self.legal_plays = Some(plays.iter().map(|play| written(&play.steps)).collect());
    }
}
