//! Legal plays, and the verdict on one move, as JSON.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::value::RawValue;

use super::finding::FindingJson;
use super::game::GameResult;
use super::write::{SCHEMA, rounded};
use crate::api::Finding;
use crate::evaluator::Chances;
use crate::report::finding::Attempt;
use crate::report::moves::ListedPlay;
use crate::rules::{Position, Step, written};

/// The mover's chances after a play.
#[derive(Serialize, JsonSchema)]
pub(crate) struct ChancesJson {
    /// Expected points without the cube, from -2 to 2.
    equity: f64,
    /// Includes `win_mars`.
    win: f64,
    win_mars: f64,
    lose_mars: f64,
}

impl From<Chances> for ChancesJson {
    fn from(chances: Chances) -> Self {
        ChancesJson {
            equity: rounded(chances.equity()),
            win: rounded(chances.win),
            win_mars: rounded(chances.win_mars),
            lose_mars: rounded(chances.lose_mars),
        }
    }
}

#[derive(Serialize, JsonSchema)]
struct PlayJson {
    #[serde(rename = "move")]
    written: String,
    /// In the mover's own numbering, with 0 for off.
    steps: Vec<[u8; 2]>,
    /// After the play.
    position: String,
    /// With `--rank`.
    #[serde(flatten)]
    chances: Option<ChancesJson>,
}

impl PlayJson {
    fn of(listed: &ListedPlay) -> PlayJson {
        let steps = &listed.play.steps;
        PlayJson {
            written: written(steps),
            steps: steps.iter().map(|step| step.numbers()).collect(),
            position: listed.position.to_string(),
            chances: listed.chances.map(ChancesJson::from),
        }
    }
}

/// The answer of `moves`, and of `moves --batch` to one line.
#[derive(Serialize, JsonSchema)]
pub(crate) struct MovesAnswer<'a> {
    schema: u8,
    /// As in the question.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<serde_json::Value>")]
    pub id: Option<&'a RawValue>,
    /// Why the line could not be answered. There are no plays then.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    /// The fields of the question that mean nothing here.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unknown_fields: Vec<String>,
    /// For a line with a `move`, `steps` or `partial`.
    #[serde(flatten)]
    verdict: Option<MoveVerdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plays: Option<Vec<PlayJson>>,
}

impl MovesAnswer<'_> {
    pub fn new(plays: &[ListedPlay], verdict: Option<MoveVerdict>) -> Self {
        MovesAnswer {
            schema: SCHEMA,
            id: None,
            unknown_fields: Vec::new(),
            error: None,
            verdict,
            plays: Some(plays.iter().map(PlayJson::of).collect()),
        }
    }

    /// The answer to a question that could not be read.
    pub fn refusal(error: String) -> Self {
        MovesAnswer {
            schema: SCHEMA,
            id: None,
            unknown_fields: Vec::new(),
            error: Some(error),
            verdict: None,
            plays: None,
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct MoveVerdict {
    legal: bool,
    /// A legal move can have a warning.
    finding: Option<FindingJson>,
    /// Null after an illegal move.
    position_after: Option<String>,
    /// Null until the game ends. Its points are without the cube.
    pub result: Option<GameResult>,
    /// With `partial`: the steps that can follow. There are none when the move is complete or illegal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_steps: Option<Vec<[u8; 2]>>,
}

impl MoveVerdict {
    /// The verdict on a whole move, which is legal if it has a position `after` it.
    pub fn of(
        attempt: &Attempt,
        before: &Position,
        finding: Option<&Finding>,
        after: Option<Position>,
    ) -> MoveVerdict {
        MoveVerdict {
            legal: after.is_some(),
            finding: finding.map(|finding| FindingJson::of_move(finding, attempt, before)),
            position_after: after.map(|after| after.to_string()),
            result: None,
            next_steps: None,
        }
    }

    /// The verdict on the start of a legal move.
    pub fn of_start(so_far: Position, next_steps: &[Step]) -> MoveVerdict {
        MoveVerdict {
            legal: true,
            finding: None,
            position_after: Some(so_far.to_string()),
            result: None,
            next_steps: Some(next_steps.iter().map(|step| step.numbers()).collect()),
        }
    }
}
