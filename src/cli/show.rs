//! `nardy show`.

use std::io;

use clap::ValueEnum;

use super::error::{CommandError, Done};
use super::filters::Filters;
use super::inputs::{BLOCK_BYTES, Inputs, run_games};
use super::options::SideArg;
use super::position::NumberingOption;
use super::session::Session;
use crate::pipeline::FULL_BATCH_BYTES;
use crate::replay::Game;
use crate::report::board::{Board, Panel};
use crate::report::document::{ReportBlock, html};
use crate::report::labels::no_such_turn;
use crate::report::svg;
use crate::report::viewer::{self, GameSection, Shown, Viewer, ViewerPage};
use crate::words::finding::Notation;
use crate::words::{Language, say};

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
  nardy show club.txt --game 3 --format html -o game.html
  nardy show --position \"24(14) 13 | 24(15)\"")]
#[command(mut_arg("numbering", |option| option.requires("position")))]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The board after turn N, or 0 for the start [default: the last]
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// The board after every turn
    #[arg(long, conflicts_with = "turn")]
    all: bool,
    /// Draw this position, and read no games: White's checkers, a bar and Black's
    #[arg(long, value_name = "P", allow_hyphen_values = true, conflicts_with_all = ["paths", "turn", "all", "Filters"])]
    position: Option<String>,
    #[command(flatten)]
    numbering: NumberingOption,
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
    sections: Vec<GameSection>,
    /// The errors for games that do not have the turn that was asked for.
    complaints: Vec<String>,
}

impl Args {
    pub fn run(self, session: &mut Session) -> Done {
        let language = session.language;
        if let Some(position) = &self.position {
            return self.draw_position(position, session);
        }
        let mut plan = self
            .inputs
            .prepare(&self.filters, BOARDS_BLOCK_BYTES, session)?;
        let mut page = ViewerPage::default();
        if self.format == Format::Html {
            plan.watches_cube = true;
            session.print(ViewerPage::start(&say!(language, "viewer-title"), language))?;
        }
        let mut picture = Vec::new();
        let shown = run_games(
            &plan,
            session,
            |game, batch, flush| {
                self.add_panels(game, batch, language);
                let bytes: usize = batch.sections.iter().map(GameSection::bytes).sum();
                if batch.panels.len() > MAX_BOARDS_A_PICTURE || bytes > FULL_BATCH_BYTES {
                    flush(batch);
                }
            },
            |batch, session| self.deliver(batch, &mut picture, &mut page, session),
        );
        if picture.len() > MAX_BOARDS_A_PICTURE {
            let message = say!(language, "usage-many-boards", limit = MAX_BOARDS_A_PICTURE);
            return Err(CommandError::Usage(message));
        }
        shown?;
        if self.format == Format::Html {
            session.print(page.end(language))?;
        }
        if !picture.is_empty() {
            session.print(svg::file(&picture))?;
        }
        Ok(())
    }

    fn draw_position(&self, text: &str, session: &mut Session) -> Done {
        let language = session.language;
        let viewer = self.side.into();
        let setting = self.numbering.read(text, viewer, &[], session)?;
        let notation = Notation {
            language,
            numbering: setting.numbering[viewer],
        };
        let panel = Panel {
            heading: setting.position.to_string(),
            caption: say!(language, "board-of-position", side = viewer.key()),
            board: Board::unnamed(setting.position, viewer, notation),
        };
        Ok(session.print(match self.format {
            Format::Text => panel.text(session.colour),
            Format::Svg => svg::file(&[panel]),
            Format::Html => {
                let blocks = [
                    ReportBlock::Text(panel.caption),
                    ReportBlock::Board(Box::new(panel.board)),
                ];
                html::start(&panel.heading, language) + &html::render(&blocks) + html::END
            }
        })?)
    }

    fn add_panels(&self, game: &Game, batch: &mut PanelBatch, language: Language) {
        let shown = match self.format {
            Format::Html => Shown::as_mended(game, language),
            Format::Text | Format::Svg => Shown::as_written(game),
        };
        let game = &shown.game();
        let turns = game.judged.turns;
        let wanted = self.turn.unwrap_or(turns);
        if wanted > turns {
            batch.complaints.push(no_such_turn(game, wanted, language));
            return;
        }
        let viewer = self.side.into();
        if self.format == Format::Html {
            let mut steps = Viewer::of(&shown, viewer, language);
            steps.start = self.turn.unwrap_or(0);
            let mut blocks = viewer::introduction(game, language);
            blocks.push(ReportBlock::Markup(viewer::markup(&steps)));
            batch
                .sections
                .push(GameSection::new(game, &blocks, language));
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
        page: &mut ViewerPage,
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
            Format::Html => batch
                .sections
                .drain(..)
                .try_for_each(|game| session.print(page.add(game))),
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
