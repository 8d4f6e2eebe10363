//! The table by player, as JSON and as CSV.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;

use super::json::{AnalysisLine, error_rate};
use crate::analysis::{Decisions, PlayerReview, RATING_SCALE};
use crate::report::csv::Dialect;
use crate::report::json::{SCHEMA, rounded, write};
use crate::shares::ratio;
use crate::stats::DiceVerdict;

/// All of `analyze --format json`. It is written a game at a time, so this type only gives the schema.
#[derive(JsonSchema)]
#[expect(dead_code)]
pub(crate) struct AnalysisDocument<'a> {
    schema: u8,
    /// Left out under `--summary`.
    #[serde(skip_serializing_if = "Option::is_none")]
    games: Option<Vec<AnalysisLine<'a>>>,
    players: Vec<PlayerJson<'a>>,
}

/// One player over all the games. A rating is 500 times the equity lost in a decision, so less is better.
#[derive(Serialize, JsonSchema)]
struct PlayerJson<'a> {
    name: &'a str,
    games: u64,
    /// Its legal, unforced turns.
    decisions: u64,
    best_play_share: Option<f64>,
    /// The mean equity lost in a decision.
    error_rate: f64,
    error_rating: Option<f64>,
    /// Half the width of the rating's 95% interval.
    error_rating_margin: Option<f64>,
    mistakes: u64,
    blunders: u64,
    opening_rating: Option<f64>,
    middle_rating: Option<f64>,
    ending_rating: Option<f64>,
    cube_decisions: u64,
    cube_equity_lost: f64,
    rolls: u64,
    luck: f64,
    luck_per_game: f64,
    /// In standard errors of fair dice.
    luck_z: Option<f64>,
    /// Two-sided, after Holm's correction over all players.
    luck_p_value: Option<f64>,
    /// It is `biased-sample` where `stats` finds the same games to be one.
    luck_verdict: DiceVerdict,
}

const COLUMNS: &str = "name games decisions best_play_share error_rate error_rating error_rating_margin mistakes blunders opening_rating \
    middle_rating ending_rating cube_decisions cube_equity_lost rolls luck luck_per_game luck_z luck_p_value luck_verdict";

fn rating(decisions: &Decisions) -> Option<f64> {
    if decisions.count == 0 {
        None
    } else {
        Some(rounded(RATING_SCALE * decisions.error_rate()))
    }
}

impl<'a> PlayerJson<'a> {
    fn of(player: &'a PlayerReview) -> Self {
        let total = &player.total;
        let plays = &total.plays;
        let [opening_rating, middle_rating, ending_rating] = total.by_stage.each_ref().map(rating);
        PlayerJson {
            name: &player.name,
            games: total.games,
            decisions: plays.count,
            best_play_share: ratio(plays.best, plays.count).map(rounded),
            error_rate: error_rate(plays),
            error_rating: rating(plays),
            error_rating_margin: plays.margin().map(|margin| rounded(RATING_SCALE * margin)),
            mistakes: plays.mistakes,
            blunders: plays.blunders,
            opening_rating,
            middle_rating,
            ending_rating,
            cube_decisions: total.cube.count,
            cube_equity_lost: rounded(total.cube.loss),
            rolls: total.rolls,
            luck: rounded(total.luck),
            luck_per_game: rounded(total.luck / total.games as f64),
            luck_z: player.luck_score().map(rounded),
            luck_p_value: player.luck_p_value,
            luck_verdict: player.luck_verdict,
        }
    }
}

/// The end of an [`AnalysisDocument`] whose games have been written, or else the whole of it.
pub(crate) fn players_json(players: &[PlayerReview], follows_games: bool) -> Vec<u8> {
    let start = if follows_games {
        "\n],".into()
    } else {
        format!(r#"{{"schema":{SCHEMA},"#)
    };
    let mut text = format!(r#"{start}"players":"#).into_bytes();
    let players: Vec<PlayerJson> = players.iter().map(PlayerJson::of).collect();
    write(&players, &mut text);
    text.extend_from_slice(b"}\n");
    text
}

pub(crate) fn players_csv(players: &[PlayerReview], dialect: Dialect) -> Vec<u8> {
    let columns: Vec<&str> = COLUMNS.split(' ').collect();
    let mut text = Vec::new();
    dialect.header(&columns, &mut text);
    let rows = players.iter().map(|player| json!(PlayerJson::of(player)));
    dialect.rows(&columns, rows, &mut text);
    text
}
