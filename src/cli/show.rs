//! `nardy show`.

use std::io;

use clap::ValueEnum;

use super::inputs::{BLOCK_BYTES, Filters, Inputs};
use super::session::{CommandError, Done, Session, SideArg};
use crate::replay::{Game, PlayedTurn};
use crate::report::board::Board;
use crate::report::labels::game_heading;
use crate::report::plain::wrapped;
use crate::report::svg;
use crate::report::words::{Language, say};

const STACK_HEIGHT: u8 = 5;
/// A picture has to know its height, so its boards are held until the end.
const MAX_BOARDS_A_PICTURE: usize = 1000;

/// Draw a game's board at one turn, or at each
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nardy show club.txt --game 3
  nardy show club.txt --game 3 --turn 41 --side black
  nardy show club.txt --game 3 --all | less
  nardy show club.txt --game 3 --turn 41 --format svg -o board.svg")]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The board after turn N, or 0 for the start [default: the last]
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// The board after every turn
    #[arg(long, conflicts_with = "turn")]
    all: bool,
    /// Whose side of the board to look from
    #[arg(long, default_value = "white")]
    side: SideArg,
    /// How to draw it
    #[arg(short, long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    filters: Filters,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Svg,
}

#[derive(Default)]
struct Batch {
    boards: Vec<([String; 2], Board)>,
    complaints: Vec<String>,
}

impl Args {
    fn draw(&self, game: &Game, batch: &mut Batch, language: Language) {
        let (heading, turns) = (game_heading(game, language), game.judged.turns);
        let wanted = self.turn.unwrap_or(turns);
        if wanted > turns {
            return batch.complaints.push(say!(
                language,
                "usage-turn",
                game = heading,
                turn = wanted,
                turns = turns
            ));
        }
        let is_shown = |turn: &Option<PlayedTurn>| {
            self.all || turn.as_ref().map_or(0, |turn| turn.number) == wanted
        };
        for turn in std::iter::once(None)
            .chain(game.turns().map(Some))
            .filter(is_shown)
        {
            let (caption, board) = Board::after(game, turn.as_ref(), self.side.into(), language);
            batch.boards.push(([heading.clone(), caption], board));
        }
    }

    pub fn run(self, session: &mut Session) -> Done {
        let (language, mut picture) = (session.language, Vec::new());
        let reading = self
            .inputs
            .prepare(&self.filters, BLOCK_BYTES / 16, session)?;
        let shown = reading.run(
            session,
            |game, batch| self.draw(game, batch, language),
            |batch: &mut Batch, session| {
                batch
                    .complaints
                    .drain(..)
                    .for_each(|complaint| session.error(&complaint));
                if self.format == Format::Svg {
                    picture.append(&mut batch.boards);
                    return if picture.len() > MAX_BOARDS_A_PICTURE {
                        Err(io::ErrorKind::FileTooLarge.into())
                    } else {
                        Ok(())
                    };
                }
                let text = |([heading, caption], board): ([String; 2], Board)| {
                    format!(
                        "{heading}\n{}\n\n{}\n",
                        wrapped(&caption, 80),
                        board.text(STACK_HEIGHT, session.colour)
                    )
                };
                let text: String = batch.boards.drain(..).map(text).collect();
                session.print(text)
            },
        );
        if picture.len() > MAX_BOARDS_A_PICTURE {
            return Err(CommandError::Usage(say!(
                language,
                "usage-many-boards",
                limit = MAX_BOARDS_A_PICTURE
            )));
        }
        shown?;
        Ok(if picture.is_empty() {
            Ok(())
        } else {
            session.print(svg::file(&picture))
        }?)
    }
}
