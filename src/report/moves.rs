//! The legal plays of a position, for people.

use super::document::{Block, Builder};
use super::finding::Notation;
use super::words::{Language, say};
use crate::evaluator::Chances;
use crate::replay::Numbering;
use crate::rules::{Dice, Play, Position, Side};

/// The headings over the rows that [`chances_row`] makes.
pub(super) const CHANCES_COLUMNS: &[&str] = &["play", "equity", "win", "win-mars", "lose-mars"];

/// A legal play as `moves` lists it.
pub(crate) struct ListedPlay {
    pub play: Play,
    /// The position after the play.
    pub position: Position,
    /// The mover's chances after the play, if the plays are ranked.
    pub chances: Option<Chances>,
}

/// A play, followed by the mover's chances after it.
pub(super) fn chances_row(play: String, chances: Chances, language: Language) -> Vec<String> {
    vec![
        play,
        language.signed(chances.equity().into(), 3),
        language.percent(chances.win.into(), 1),
        language.percent(chances.win_mars.into(), 1),
        language.percent(chances.lose_mars.into(), 1),
    ]
}

/// A table of the plays, with their chances if they are ranked, and otherwise with the positions that they leave.
pub(crate) fn blocks(
    plays: &[ListedPlay],
    side: Side,
    dice: Dice,
    language: Language,
) -> Vec<Block> {
    let mut page = Builder::new(language, None);
    page.text(say!(
        language,
        "moves-heading",
        side = side.key(),
        plays = plays.len(),
        dice = dice.to_string()
    ));
    let rows = plays.iter().map(|listed| row(listed, language)).collect();
    if plays.iter().all(|listed| listed.chances.is_some()) {
        page.table(CHANCES_COLUMNS, 1, rows);
        page.text(say!(language, "moves-estimates"));
    } else {
        page.table(&["play", "position"], 2, rows);
    }
    page.blocks
}

fn row(listed: &ListedPlay, language: Language) -> Vec<String> {
    let notation = Notation {
        language,
        numbering: Numbering::default(),
    };
    let play = notation.steps(&listed.play.steps);
    match listed.chances {
        Some(chances) => chances_row(play, chances, language),
        None => vec![play, listed.position.to_string()],
    }
}
