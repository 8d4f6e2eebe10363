//! The legal plays of a position, for people.

use super::document::{Block, Builder};
use super::finding::Notation;
use super::words::{Language, say};
use crate::evaluator::Chances;
use crate::replay::Numbering;
use crate::rules::{Dice, Play, Position, Side};

/// The cells under the headings `equity`, `win`, `win-mars` and `lose-mars`.
pub(super) fn chance_cells(chances: Chances, language: Language) -> impl Iterator<Item = String> {
    let shares = [chances.win, chances.win_mars, chances.lose_mars]
        .map(|share| language.percent(share.into(), 1));
    std::iter::once(language.signed(chances.equity().into(), 3)).chain(shares)
}

pub(crate) fn blocks(
    plays: &[(Play, Option<Chances>)],
    position: &Position,
    side: Side,
    dice: Dice,
    language: Language,
) -> Vec<Block> {
    let (mut page, notation) = (
        Builder::new(language, None),
        Notation {
            language,
            numbering: Numbering::default(),
        },
    );
    page.text(say!(
        language,
        "moves-heading",
        side = side.key(),
        plays = plays.len(),
        dice = dice.to_string()
    ));
    let row = |(play, chances): &(Play, Option<Chances>)| match chances {
        Some(chances) => std::iter::once(notation.steps(&play.steps))
            .chain(chance_cells(*chances, language))
            .collect(),
        None => vec![
            notation.steps(&play.steps),
            position.with(side, play.after).to_string(),
        ],
    };
    if plays.iter().all(|(_, chances)| chances.is_some()) {
        page.list(
            &["play", "equity", "win", "win-mars", "lose-mars"],
            1,
            plays,
            row,
        );
        page.text(say!(language, "moves-estimates"));
    } else {
        page.list(&["play", "position"], 2, plays, row);
    }
    page.blocks
}
