//! A board to be drawn, and its drawing in text.

use anstyle::{AnsiColor, Style};

use super::finding::{Notation, outcome};
use super::labels::{capital, who};
use super::plain::brief;
use super::words::{Language, say};
use crate::replay::{Game, PlayedTurn};
use crate::rules::{BySide, Dice, Point, Position, Side, Step};

const RULE: &str = "+-------------------------+-------------------------+\n";

pub(crate) struct Board {
    pub position: Position,
    /// The side whose home is at the bottom right.
    pub viewer: Side,
    /// The viewer's.
    pub notation: Notation,
    pub names: BySide<Option<String>>,
    /// The move to mark: one that was just made, or one about to be.
    pub marked: Option<Marked>,
}

pub(crate) struct Marked {
    pub side: Side,
    pub dice: Dice,
    pub steps: Vec<Step>,
    pub made: bool,
}

impl Board {
    pub fn new(game: &Game, position: Position, viewer: Side, language: Language) -> Board {
        let notation = Notation {
            language,
            numbering: game.judged.numbering[viewer],
        };
        let names = BySide::from_fn(|side| game.player(side).map(|name| brief(name, 24).into()));
        Board {
            position,
            viewer,
            notation,
            names,
            marked: None,
        }
    }

    /// The board after a turn, or at the start, with its caption.
    pub fn after(
        game: &Game,
        turn: Option<&PlayedTurn>,
        viewer: Side,
        language: Language,
    ) -> (String, Board) {
        let Some(turn) = turn else {
            return (
                say!(language, "board-start"),
                Board::new(game, game.judged.start, viewer, language),
            );
        };
        let (side, notation) = (
            turn.side,
            Notation {
                language,
                numbering: game.judged.numbering[turn.side],
            },
        );
        let mut parts = vec![say!(
            language,
            "board-turn",
            turn = turn.number,
            side = side.key(),
            dice = turn.dice.to_string(),
            written = notation.steps(&turn.steps)
        )];
        parts.extend(
            turn.finding
                .filter(|finding| finding.is_error())
                .map(|finding| say!(language, "board-illegal", code = finding.code().name())),
        );
        parts.extend(
            turn.after
                .is_none()
                .then(|| say!(language, "board-impossible")),
        );
        parts.extend(
            game.judged
                .result
                .filter(|_| turn.number == game.judged.turns)
                .map(|result| capital(&outcome(result, language)) + "."),
        );
        let numbers = |side: Side, point| game.judged.numbering[side].number(point);
        let differs =
            side != viewer && numbers(side, Point::HEAD) != numbers(viewer, Point::HEAD.opposite());
        parts.extend(differs.then(|| say!(language, "board-numbering", side = viewer.key())));
        let marked = Marked {
            side,
            dice: turn.dice,
            steps: turn.steps.clone(),
            made: turn.after.is_some(),
        };
        (
            parts.join(" "),
            Board {
                marked: Some(marked),
                ..Board::new(game, turn.after.unwrap_or(turn.before), viewer, language)
            },
        )
    }

    /// The viewer's points along the top and along the bottom, from left to right.
    pub fn rows() -> [Vec<Point>; 2] {
        [
            Point::all().skip(12).collect(),
            Point::all().rev().skip(12).collect(),
        ]
    }

    /// Who stands on one of the viewer's points, and with how many.
    pub fn stack(&self, point: Point) -> Option<(Side, u8)> {
        let stacks = [
            (self.viewer, point),
            (self.viewer.opponent(), point.opposite()),
        ];
        stacks
            .into_iter()
            .map(|(side, point)| (side, self.position.of(side).on(point)))
            .find(|(_, count)| *count > 0)
    }

    pub fn summary(&self, side: Side) -> String {
        let (language, checkers) = (self.notation.language, self.position.of(side));
        say!(
            language,
            "board-side",
            who = who(side, self.names[side].as_deref(), language),
            pips = checkers.pips(),
            off = checkers.off()
        )
    }

    /// With a `height` of 1 each point shows a count, such as `W3`. Otherwise it shows a stack of that height.
    pub fn text(&self, height: u8, colour: bool) -> String {
        let initials =
            BySide::from_fn(|side| say!(self.notation.language, "initial", side = side.key()));
        let paint = BySide([AnsiColor::Yellow, AnsiColor::Cyan].map(|hue| {
            if colour {
                hue.on_default().bold()
            } else {
                Style::new()
            }
        }));
        let painted = BySide::from_fn(|side| {
            [
                format!("{}{}", paint[side], initials[side]),
                format!("{:#}", paint[side]),
            ]
        });
        // Level 0 is the row of the points' numbers.
        let cell = |text: &mut String, point: Point, level: u8| {
            let (side, number) = match self.stack(point) {
                _ if level == 0 => (None, Some(self.notation.numbering.number(point))),
                Some((side, count)) if (1..=count.min(height)).contains(&level) => (
                    Some(side),
                    (level == height && (count > height || height == 1)).then_some(count),
                ),
                _ => return text.push_str(if level == 1 { "   ." } else { "    " }),
            };
            let digits = number.into_iter().flat_map(|number| {
                [number / 10, number % 10]
                    .into_iter()
                    .skip(usize::from(number < 10))
            });
            text.push_str(&"    "[usize::from(side.is_some()) + digits.clone().count()..]);
            let digits = digits.map(|digit| char::from(b'0' + digit));
            let [opening, closing] =
                side.map_or(["", ""], |side| [&painted[side][0], &painted[side][1]]);
            text.push_str(opening);
            text.extend(digits);
            text.push_str(closing);
        };
        let ([top, bottom], mut text) = (Board::rows(), String::with_capacity(1024));
        let upper = (0..=height + u8::from(height > 1)).map(|level| (&top, level));
        for (row, (points, level)) in upper
            .chain((0..=height).rev().map(|level| (&bottom, level)))
            .enumerate()
        {
            text.push_str(if row == 1 || (row > 0 && level == 0) {
                RULE
            } else {
                ""
            });
            let edge = if level == 0 { ' ' } else { '|' };
            text.push(edge);
            for half in points.chunks(6) {
                half.iter().for_each(|&point| cell(&mut text, point, level));
                text.extend([' ', edge]);
            }
            text.truncate(text.trim_end().len());
            text.push('\n');
        }
        for side in Side::BOTH {
            text.extend([
                "  ",
                &painted[side][0],
                &painted[side][1],
                " ",
                &self.summary(side),
                "\n",
            ]);
        }
        text
    }
}
