//! `nardy show`.

use std::io;

use clap::ValueEnum;

use super::error::{CommandError, Done};
use super::filters::Filters;
use super::inputs::{BLOCK_BYTES, Inputs};
use super::options::SideArg;
use super::session::Session;
use crate::pipeline::FULL_BATCH_BYTES;
use crate::replay::Game;
use crate::report::board::Panel;
use crate::report::document::{Block, html};
use crate::report::labels::{capital, game_place, game_title, no_such_turn};
use crate::report::svg;
use crate::report::viewer::{self, Viewer};
use crate::report::words::{Language, say};

/// Boards are many times the size of their source, so they are made from smaller blocks.
const BOARDS_BLOCK_BYTES: usize = BLOCK_BYTES / 16;
/// A picture has to know its height, so its boards are held until the end.
const MAX_BOARDS_A_PICTURE: usize = 1000;

/// Draw a game's board at one turn or at each, or make a page to step through it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nardy show club.txt --game 3
  nardy show club.txt --game 3 --turn 41 --side black
  nardy show club.txt --game 3 --all | less
  nardy show club.txt --game 3 --turn 41 --format svg -o board.svg
  nardy show club.txt --game 3 --format html -o game.html")]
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
    Html,
}

/// What a worker makes of some games.
#[derive(Default)]
struct PanelBatch {
    panels: Vec<Panel>,
    page: String,
    /// The errors for games that do not have the turn that was asked for.
    complaints: Vec<String>,
}

impl Args {
    pub fn run(self, session: &mut Session) -> Done {
        let language = session.language;
        let prepared = self
            .inputs
            .prepare(&self.filters, BOARDS_BLOCK_BYTES, session)?;
        if self.format == Format::Html {
            session.print(viewer::page_start(
                &say!(language, "viewer-title"),
                language,
            ))?;
        }
        let mut picture = Vec::new();
        let shown = prepared.run(
            session,
            |game, batch, flush| {
                self.add_panels(game, batch, language);
                if batch.panels.len() > MAX_BOARDS_A_PICTURE || batch.page.len() > FULL_BATCH_BYTES
                {
                    flush(batch);
                }
            },
            |batch, session| self.deliver(batch, &mut picture, session),
        );
        if picture.len() > MAX_BOARDS_A_PICTURE {
            let message = say!(language, "usage-many-boards", limit = MAX_BOARDS_A_PICTURE);
            return Err(CommandError::Usage(message));
        }
        shown?;
        if self.format == Format::Html {
            session.print(viewer::page_end())?;
        }
        if !picture.is_empty() {
            session.print(svg::file(&picture))?;
        }
        Ok(())
    }

    fn add_panels(&self, game: &Game, batch: &mut PanelBatch, language: Language) {
        let turns = game.judged.turns;
        let wanted = self.turn.unwrap_or(turns);
        if wanted > turns {
            batch.complaints.push(no_such_turn(game, wanted, language));
            return;
        }
        let viewer = self.side.into();
        if self.format == Format::Html {
            let mut steps = Viewer::of(game, viewer, language);
            steps.start = self.turn.unwrap_or(0).saturating_sub(1) as usize;
            let blocks = [
                Block::Heading(capital(&game_title(game, language))),
                Block::Text(game_place(game)),
                Block::Markup(viewer::markup(&steps)),
            ];
            batch.page += &html::render(&blocks);
            return;
        }
        if self.all || wanted == 0 {
            batch.panels.push(Panel::at_start(game, viewer, language));
        }
        for turn in game.turns() {
            if self.all || turn.number == wanted {
                batch
                    .panels
                    .push(Panel::after(game, &turn, viewer, language));
            }
        }
    }

    /// Empties a batch. Text is printed at once, and the panels of a picture are added to `picture`.
    fn deliver(
        &self,
        batch: &mut PanelBatch,
        picture: &mut Vec<Panel>,
        session: &mut Session,
    ) -> io::Result<()> {
        for complaint in batch.complaints.drain(..) {
            session.error(&complaint);
        }
        match self.format {
            Format::Text => {
                let panels = batch.panels.drain(..);
                let text: String = panels.map(|panel| panel.text(session.colour)).collect();
                session.print(text)
            }
            Format::Html => session.print(std::mem::take(&mut batch.page)),
            Format::Svg => {
                picture.append(&mut batch.panels);
                if picture.len() > MAX_BOARDS_A_PICTURE {
                    // This only stops the pipeline. The user is told of the limit afterwards.
                    return Err(io::ErrorKind::FileTooLarge.into());
                }
                Ok(())
            }
        }
    }
}
