//! A position as one of the sides sees it, with all that a drawing of it needs.

use crate::replay::{Game, PlayedTurn};
use crate::report::labels::who;
use crate::rules::{BySide, Dice, Point, Position, Side, Step};
use crate::words::finding::Notation;
use crate::words::plain::brief;
use crate::words::{Language, say};

/// How many checkers of a stack are drawn. The last one of a taller stack shows the count.
pub(crate) const STACK_HEIGHT: u8 = 5;

/// How many characters of a player's name fit under a board.
const NAME_LIMIT: usize = 24;

/// A board to be drawn.
pub(crate) struct Board {
    pub position: Position,
    /// The side whose home is at the bottom right.
    pub viewer: Side,
    /// How the viewer numbers the points.
    pub notation: Notation,
    pub names: BySide<Option<String>>,
    pub marked: Option<MarkedMove>,
}

/// A move to point out on a board.
pub(crate) struct MarkedMove {
    pub side: Side,
    pub dice: Dice,
    pub steps: Vec<Step>,
    /// Whether the board shows the position after the move, rather than the one before it.
    pub made: bool,
    /// Whether it is the model's best play, rather than a move of the game.
    pub is_advice: bool,
}

/// The checkers on one point.
#[derive(Clone, Copy)]
pub(crate) struct DrawnStack {
    pub side: Side,
    pub count: u8,
}

impl Board {
    pub fn new(game: &Game, position: Position, viewer: Side, language: Language) -> Board {
        let name = |side| game.player(side).map(|name| brief(name, NAME_LIMIT).into());
        Board {
            position,
            viewer,
            notation: Notation::of(game, viewer, language),
            names: BySide::from_fn(name),
            marked: None,
        }
    }

    /// The mover's view before a turn, with its dice and with the best play if that is given.
    pub fn before(
        game: &Game,
        turn: &PlayedTurn,
        best: Option<&[Step]>,
        language: Language,
    ) -> Board {
        let mut board = Board::new(game, turn.before, turn.side, language);
        board.marked = Some(MarkedMove {
            side: turn.side,
            dice: turn.dice,
            steps: best.unwrap_or_default().to_vec(),
            made: false,
            is_advice: best.is_some(),
        });
        board
    }

    /// A position that belongs to no game.
    pub fn unnamed(position: Position, viewer: Side, notation: Notation) -> Board {
        Board {
            position,
            viewer,
            notation,
            names: BySide::default(),
            marked: None,
        }
    }

    /// Who stands on one of the viewer's points, and with how many.
    pub fn stack(&self, point: Point) -> Option<DrawnStack> {
        for side in [self.viewer, self.viewer.opponent()] {
            let count = self.position.of(side).on(self.renumbered(point, side));
            if count > 0 {
                return Some(DrawnStack { side, count });
            }
        }
        None
    }

    /// Turns a point of the viewer's into the same point as `side` numbers it, or back.
    pub fn renumbered(&self, point: Point, side: Side) -> Point {
        if side == self.viewer {
            point
        } else {
            point.opposite()
        }
    }

    /// A side's name, its pips and how many checkers it has borne off.
    pub fn summary(&self, side: Side) -> String {
        let language = self.notation.language;
        let checkers = self.position.of(side);
        let who = who(side, self.names[side].as_deref(), language);
        say!(
            language,
            "board-side",
            who = who,
            pips = checkers.pips(),
            off = checkers.off()
        )
    }
}
