//! Legal plays, and the verdict on one move, as JSON.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::value::RawValue;

use super::finding::{FindingJson, MoveFinding};
use super::game::GameResult;
use super::values::SideName;
use super::write::{SCHEMA, rounded};
use crate::evaluator::{Chances, CubeDecision};
use crate::report::moves::{ListedPlay, RolloutFigures};
use crate::rules::{Position, Step, written};
use crate::words::finding::Attempt;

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
    /// What the plays are ranked by, where there is a match, a cube or the Jacoby rule. An oin at the cube's value is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<f64>,
    /// If the chances come of a rollout.
    #[serde(skip_serializing_if = "Option::is_none")]
    rollout: Option<RolloutFigures>,
    /// Only for the play that was made, under `analyze --turn`.
    #[serde(skip_serializing_if = "Option::is_none")]
    played: Option<bool>,
}

impl PlayJson {
    fn of(listed: &ListedPlay) -> PlayJson {
        let steps = &listed.play.steps;
        PlayJson {
            written: written(steps),
            steps: steps.iter().map(|step| step.numbers()).collect(),
            position: listed.position.to_string(),
            chances: listed.chances.map(ChancesJson::from),
            value: listed.value.map(rounded),
            rollout: listed.rollout,
            played: if listed.was_made { Some(true) } else { None },
        }
    }
}

/// The equities of the side on roll with the cube. An oin at the cube's present value is 1, also in a match.
#[derive(Serialize, JsonSchema)]
pub(crate) struct CubeJson {
    no_double: f64,
    double_take: f64,
    double_pass: f64,
    /// `no-double`, `double-take`, `double-pass` or `too-good`.
    action: &'static str,
}

impl CubeJson {
    pub fn of(decision: &CubeDecision) -> CubeJson {
        CubeJson {
            no_double: rounded(decision.no_double),
            double_take: rounded(decision.double_take),
            double_pass: CubeDecision::DOUBLE_PASS,
            action: decision.action().key(),
        }
    }
}

/// The answer of `moves --cube`.
#[derive(Serialize, JsonSchema)]
pub(crate) struct CubeAnswer {
    schema: u8,
    #[serde(flatten)]
    figures: CubeFigures,
}

#[derive(Serialize, JsonSchema)]
struct CubeFigures {
    #[serde(flatten)]
    decision: CubeJson,
    /// False if the opponent owns the cube, and in the Crawford game.
    may_double: bool,
    /// Every way that the game can go was followed. In a match the figures still rest on the table of match chances.
    exact: bool,
    /// Before the roll.
    #[serde(flatten)]
    chances: ChancesJson,
}

impl CubeAnswer {
    pub fn of(decision: &CubeDecision) -> CubeAnswer {
        CubeAnswer {
            schema: SCHEMA,
            figures: CubeFigures::of(decision),
        }
    }
}

impl CubeFigures {
    fn of(decision: &CubeDecision) -> CubeFigures {
        CubeFigures {
            decision: CubeJson::of(decision),
            may_double: decision.may_double,
            exact: decision.is_exact,
            chances: decision.chances.into(),
        }
    }
}

/// Which turn of which game `analyze --turn` speaks of.
#[derive(Serialize, JsonSchema)]
pub(crate) struct TurnPlace {
    pub file: String,
    pub game: u64,
    /// The record's own id: a text or a number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<serde_json::Value>,
    pub turn: u32,
    #[schemars(with = "SideName")]
    pub side: &'static str,
    pub dice: [u8; 2],
    /// Before the move.
    pub position: String,
    #[serde(rename = "move")]
    pub written: String,
}

/// The answer of `analyze --turn` for one game.
#[derive(Serialize, JsonSchema)]
pub(crate) struct TurnAnswer {
    schema: u8,
    #[serde(flatten)]
    place: TurnPlace,
    /// All of them, best first.
    plays: Vec<PlayJson>,
}

impl TurnAnswer {
    pub fn new(place: TurnPlace, plays: &[ListedPlay]) -> TurnAnswer {
        TurnAnswer {
            schema: SCHEMA,
            place,
            plays: plays.iter().map(PlayJson::of).collect(),
        }
    }
}

/// The answer of `moves`, and of `moves --batch` to one line.
#[derive(Default, Serialize, JsonSchema)]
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
    /// For a line with `"cube":true`, in the place of the plays.
    #[serde(flatten)]
    cube: Option<CubeFigures>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plays: Option<Vec<PlayJson>>,
}

impl MovesAnswer<'_> {
    fn blank() -> Self {
        MovesAnswer {
            schema: SCHEMA,
            ..MovesAnswer::default()
        }
    }

    pub fn new(plays: &[ListedPlay], verdict: Option<MoveVerdict>) -> Self {
        MovesAnswer {
            verdict,
            plays: Some(plays.iter().map(PlayJson::of).collect()),
            ..MovesAnswer::blank()
        }
    }

    pub fn of_cube(decision: &CubeDecision) -> Self {
        MovesAnswer {
            cube: Some(CubeFigures::of(decision)),
            ..MovesAnswer::blank()
        }
    }

    /// The answer to a question that could not be read.
    pub fn refusal(error: String) -> Self {
        MovesAnswer {
            error: Some(error),
            ..MovesAnswer::blank()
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
        finding: Option<MoveFinding>,
        after: Option<Position>,
    ) -> MoveVerdict {
        MoveVerdict {
            legal: after.is_some(),
            finding: finding.map(|finding| FindingJson::of_move(&finding, attempt, before)),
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
