//! An analysed game as a line of JSON.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use crate::analysis::{
    CubeMove, CubeReview, Decisions, MarsStory, Performance, Review, TurnReview,
};
use crate::record::Key;
use crate::replay::Game;
use crate::report::json::{ChancesJson, CubeJson, GameLine, SideName, rounded};
use crate::report::labels::{cube_move_key, grade_key};
use crate::rules::{Side, written};

/// The verdict on a game, with a model's estimates of its play and its luck.
#[derive(Serialize, JsonSchema)]
pub(crate) struct AnalysisLine<'a> {
    #[serde(flatten)]
    verdict: GameLine<'a>,
    sides: Sides,
    /// For a mars that was suffered or let slip.
    mars: Option<MarsJson>,
    /// One entry for each judged turn.
    analysis: Vec<TurnJson>,
    /// Empty unless the record or its match uses the cube, or a resignation gave too much.
    cube: Vec<CubeReviewJson>,
}

#[derive(Serialize, JsonSchema)]
struct Sides {
    white: SideJson,
    black: SideJson,
}

#[derive(Serialize, JsonSchema)]
struct SideJson {
    /// The mean equity lost in an unforced turn.
    error_rate: f64,
    /// The sum over its rolls.
    luck: f64,
    /// Its legal, unforced turns.
    decisions: u64,
    equity_lost: f64,
    mistakes: u64,
    blunders: u64,
    /// Doubles, takes, drops, missed doubles and resignations that gave too much. They are in none of the figures above.
    cube_decisions: u64,
    cube_equity_lost: f64,
    cube_mistakes: u64,
    cube_blunders: u64,
}

#[derive(Serialize, JsonSchema)]
struct CubeReviewJson {
    /// The turn that it comes before.
    turn: u32,
    #[schemars(with = "SideName")]
    side: &'static str,
    /// `double`, `take`, `drop`, `beaver`, `no-double` for a double that was missed, or `resign`.
    made: &'static str,
    loss: f64,
    /// `good`, `mistake` or `blunder`.
    grade: &'static str,
    /// For a resignation: what playing on was worth to its side, and what it gave.
    #[serde(skip_serializing_if = "Option::is_none")]
    play_on: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    conceded: Option<f64>,
    /// From the side of the one that doubles, or at a resignation of the one on roll.
    #[serde(flatten)]
    decision: CubeJson,
}

/// The four parts add up to the change in the chance of the mars.
#[derive(Serialize, JsonSchema)]
struct MarsJson {
    /// The side that suffered the mars, or let it slip.
    #[schemars(with = "SideName")]
    side: &'static str,
    /// `suffered` or `let-slip`.
    kind: &'static str,
    since_turn: u32,
    from: f64,
    to: f64,
    own_plays: f64,
    opponent_plays: f64,
    dice: f64,
    other: f64,
    costliest_turn: Option<u32>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct TurnJson {
    turn: u32,
    #[schemars(with = "SideName")]
    side: &'static str,
    dice: [u8; 2],
    /// Before the move.
    position: String,
    #[serde(rename = "move")]
    written: String,
    best: String,
    best_equity: f64,
    /// What plays are rated by, where an oin at the cube's value is 1. With no match, cube or Jacoby rule it is the equity.
    best_value: f64,
    /// Null for an illegal move.
    value: Option<f64>,
    /// The value lost. Null for an illegal move, which is not rated.
    loss: Option<f64>,
    luck: f64,
    /// `forced`, `good`, `mistake`, `blunder` or `illegal`.
    grade: &'static str,
    /// The code of the finding about the move.
    finding: Option<&'static str>,
    #[serde(flatten)]
    chances: Option<ChancesJson>,
}

impl<'a> AnalysisLine<'a> {
    pub fn of(game: &Game<'a>, review: &Review) -> Self {
        let result = game.judged.result;
        let mars = result.and_then(|result| MarsStory::of(review, result));
        AnalysisLine {
            verdict: GameLine::of(game),
            sides: Sides {
                white: side_json(&review.sides[Side::White]),
                black: side_json(&review.sides[Side::Black]),
            },
            mars: mars.as_ref().map(mars_json),
            analysis: review.turns.iter().map(turn_json).collect(),
            cube: review.cube.iter().map(cube_json).collect(),
        }
    }
}

fn side_json(total: &Performance) -> SideJson {
    let plays = &total.plays;
    SideJson {
        error_rate: error_rate(plays),
        luck: rounded(total.luck),
        decisions: plays.count,
        equity_lost: rounded(plays.loss),
        mistakes: plays.mistakes,
        blunders: plays.blunders,
        cube_decisions: total.cube.count,
        cube_equity_lost: rounded(total.cube.loss),
        cube_mistakes: total.cube.mistakes,
        cube_blunders: total.cube.blunders,
    }
}

fn cube_json(review: &CubeReview) -> CubeReviewJson {
    let (play_on, conceded) = match review.made {
        CubeMove::Resign { play_on, conceded } => (Some(rounded(play_on)), Some(rounded(conceded))),
        _ => (None, None),
    };
    CubeReviewJson {
        play_on,
        conceded,
        turn: review.turn,
        side: review.side.key(),
        made: cube_move_key(review.made),
        loss: rounded(review.loss()),
        grade: grade_key(review.grade()),
        decision: CubeJson::of(&review.decision),
    }
}

pub(crate) const TURN_COLUMNS: &[&str] = &[
    "file",
    "game",
    "turn",
    "side",
    "player",
    "grade",
    "loss",
    "luck",
    "dice",
    "position",
    "move",
    "best",
    "best_equity",
    "equity",
    "win",
    "win_mars",
    "lose_mars",
    "finding",
    "id",
    "best_value",
    "value",
];

/// An object with a value for each of [`TURN_COLUMNS`], for each turn.
pub(crate) fn turn_rows(game: &Game, review: &Review) -> impl Iterator<Item = Value> {
    review.turns.iter().map(|review| {
        let mut row = json!(turn_json(review));
        row["file"] = json!(game.file);
        row["game"] = json!(game.number);
        row["id"] = json!(game.tag(Key::Id));
        row["player"] = json!(game.player(review.turn.side));
        row
    })
}

fn mars_json(story: &MarsStory) -> MarsJson {
    MarsJson {
        side: story.side.key(),
        kind: if story.suffered {
            "suffered"
        } else {
            "let-slip"
        },
        since_turn: story.since_turn,
        from: rounded(story.from),
        to: rounded(story.to),
        own_plays: rounded(story.own_plays),
        opponent_plays: rounded(story.opponent_plays),
        dice: rounded(story.dice),
        other: rounded(story.other),
        costliest_turn: story.costliest.map(|(review, ..)| review.turn.number),
    }
}

pub(super) fn turn_json(review: &TurnReview) -> TurnJson {
    let turn = &review.turn;
    TurnJson {
        turn: turn.number,
        side: turn.side.key(),
        dice: turn.dice.faces(),
        position: turn.before.to_string(),
        written: written(&turn.steps),
        best: written(&review.best.play.steps),
        best_equity: rounded(review.best.chances.equity()),
        best_value: rounded(review.best.value),
        value: review.value.map(rounded),
        loss: review.loss().map(rounded),
        luck: rounded(review.luck()),
        grade: grade_key(review.grade),
        finding: turn.finding.map(|finding| finding.code().name()),
        chances: review.played.map(ChancesJson::from),
    }
}

/// Error rates are small, so they keep six places where other figures keep four.
pub(super) fn error_rate(decisions: &Decisions) -> f64 {
    const SCALE: f64 = 1e6;
    (decisions.error_rate() * SCALE).round() / SCALE
}
