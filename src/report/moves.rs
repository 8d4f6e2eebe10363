//! The legal plays of a position, for people.

use schemars::JsonSchema;
use serde::Serialize;

use super::document::{ReportBlock, ReportBuilder};
use crate::evaluator::{Chances, CubeDecision};
use crate::rules::{Dice, Play, Position, Side};
use crate::words::finding::Notation;
use crate::words::{Language, say};

/// The headings over the rows that [`chances_row`] makes, with a value or without.
pub(super) fn chances_columns(has_value: bool) -> Vec<&'static str> {
    let mut columns = vec!["play", "value", "equity", "win", "win-mars", "lose-mars"];
    columns.retain(|&column| has_value || column != "value");
    columns
}

/// A legal play as `moves` lists it.
pub(crate) struct ListedPlay {
    pub play: Play,
    /// The position after the play.
    pub position: Position,
    /// The mover's chances after the play, if the plays are ranked.
    pub chances: Option<Chances>,
    /// What those are worth, if the plays are ranked by a match or the cube.
    pub value: Option<f32>,
    /// If those chances come of a rollout.
    pub rollout: Option<RolloutFigures>,
    /// Its chances are of depth 1, where the leading plays have a deeper look.
    pub is_passed_over: bool,
    /// It is the play that was made in a game.
    pub was_made: bool,
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub(crate) struct RolloutFigures {
    pub games: usize,
    /// Half the width of the 95% interval of the equity.
    pub error: f64,
    /// The same for its distance from the first play's. The plays share their dice, so that is often surer.
    pub loss_error: f64,
}

/// A play, followed by the mover's chances after it.
pub(super) fn chances_row(
    play: String,
    chances: Chances,
    value: Option<f32>,
    language: Language,
) -> Vec<String> {
    let mut row = vec![play];
    row.extend(
        value
            .into_iter()
            .chain([chances.equity()])
            .map(|figure| language.signed(figure.into(), 3)),
    );
    row.extend(
        [chances.win, chances.win_mars, chances.lose_mars]
            .map(|share| language.percent(share.into(), 1)),
    );
    row
}

/// A table of the plays, with their chances if they are ranked, and otherwise with the positions that they leave.
pub(crate) fn blocks(
    plays: &[ListedPlay],
    side: Side,
    dice: Dice,
    notation: Notation,
    top: Option<usize>,
) -> Vec<ReportBlock> {
    let language = notation.language;
    let mut page = ReportBuilder::new(language, None);
    page.text(say!(
        language,
        "moves-heading",
        side = side.key(),
        plays = plays.len(),
        dice = dice.to_string()
    ));
    let is_shown = |(place, listed): &(usize, &ListedPlay)| {
        top.is_none_or(|top| *place < top) || listed.was_made
    };
    let shown = plays
        .iter()
        .enumerate()
        .filter(is_shown)
        .map(|(_, listed)| listed);
    let (rolled_out, others): (Vec<&ListedPlay>, Vec<&ListedPlay>) =
        shown.partition(|listed| listed.rollout.is_some());
    let has_value = plays.iter().any(|listed| listed.value.is_some());
    let columns = &chances_columns(has_value)[..];
    let rows = |plays: &[&ListedPlay]| plays.iter().map(|listed| row(listed, notation)).collect();
    if let Some(figures) = rolled_out.first().and_then(|listed| listed.rollout) {
        page.table(&[columns, &["interval"]].concat(), 1, rows(&rolled_out));
        page.text(say!(language, "moves-rollout", games = figures.games));
    }
    if plays.iter().all(|listed| listed.chances.is_some()) {
        let (passed_over, leading): (Vec<&ListedPlay>, Vec<&ListedPlay>) =
            others.iter().partition(|listed| listed.is_passed_over);
        page.table(columns, 1, rows(&leading));
        if !passed_over.is_empty() {
            page.text(say!(language, "moves-passed-over"));
            page.table(columns, 1, rows(&passed_over));
        }
        page.text(say!(language, "moves-estimates"));
        if has_value {
            page.text(say!(language, "moves-value"));
        }
    } else {
        page.table(&["play", "position"], 2, rows(&others));
    }
    page.blocks
}

fn row(listed: &ListedPlay, notation: Notation) -> Vec<String> {
    let language = notation.language;
    let mut play = notation.steps(&listed.play.steps);
    if listed.was_made {
        play = say!(language, "analysis-played", play = play);
    }
    let Some(chances) = listed.chances else {
        return vec![play, listed.position.to_string()];
    };
    let mut row = chances_row(play, chances, listed.value, language);
    row.extend(
        listed
            .rollout
            .map(|figures| format!("±{}", language.decimal(figures.error, 3))),
    );
    row
}

/// What the side on roll should do with the cube, and why.
pub(crate) fn cube_blocks(
    decision: &CubeDecision,
    side: Side,
    language: Language,
) -> Vec<ReportBlock> {
    let mut page = ReportBuilder::new(language, None);
    let action = say!(language, "cube-action", action = decision.action().key());
    let verdict = if decision.may_double {
        "cube-verdict"
    } else {
        "cube-barred"
    };
    page.lead(say!(language, verdict, side = side.key(), action = action));
    let mut choices = vec![("no-double", decision.no_double)];
    if decision.may_double {
        choices.extend([
            ("double-take", decision.double_take),
            ("double-pass", CubeDecision::DOUBLE_PASS),
        ]);
    }
    let row = |&(action, equity): &(&str, f64)| {
        vec![
            say!(language, "cube-action", action = action),
            language.signed(equity, 3),
        ]
    };
    page.table(&["choice", "equity"], 1, choices.iter().map(row).collect());
    let mut columns = chances_columns(false);
    columns[0] = "choice";
    let cubeless = say!(language, "cube-cubeless");
    let row = chances_row(cubeless, decision.chances, None, language);
    page.table(&columns, 1, vec![row]);
    let note = if decision.is_exact {
        "cube-exact"
    } else {
        "cube-estimate"
    };
    page.text(say!(language, note));
    page.blocks
}
