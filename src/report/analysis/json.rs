//! An analysed game as a line of JSON.

use schemars::JsonSchema;
use serde::Serialize;

use super::grade::grade_key;
use crate::analysis::{MarsStory, Performance, Review, TurnReview};
use crate::replay::Game;
use crate::report::json::{ChancesJson, GameLine, SideName, rounded};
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
struct TurnJson {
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
    /// The equity lost. Null for an illegal move, which is not rated.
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
        }
    }
}

fn side_json(total: &Performance) -> SideJson {
    // Error rates are small, so they keep six places where other figures keep four.
    const SCALE: f64 = 1e6;
    SideJson {
        error_rate: (total.error_rate() * SCALE).round() / SCALE,
        luck: rounded(total.luck),
        decisions: total.decisions,
        equity_lost: rounded(total.loss),
        mistakes: total.mistakes,
        blunders: total.blunders,
    }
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

fn turn_json(review: &TurnReview) -> TurnJson {
    let turn = &review.turn;
    TurnJson {
        turn: turn.number,
        side: turn.side.key(),
        dice: turn.dice.faces(),
        position: turn.before.to_string(),
        written: written(&turn.steps),
        best: written(&review.best.play.steps),
        best_equity: rounded(review.best.chances.equity()),
        loss: review.loss().map(rounded),
        luck: rounded(review.luck()),
        grade: grade_key(review.grade),
        finding: turn.finding.map(|finding| finding.code().name()),
        chances: review.played.map(ChancesJson::from),
    }
}
