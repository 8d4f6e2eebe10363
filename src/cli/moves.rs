//! `nardy moves`.

use clap::ValueEnum;

use super::cube::CubeOptions;
use super::error::{CommandError, Done};
use super::options::{DepthArg, SideArg};
use super::plays::{self, Settings};
use super::rollouts::Rollouts;
use super::session::Session;
use super::{batch, perft};
use crate::evaluator::{Depth, Evaluator};
use crate::report::document::text;
use crate::report::finding::Notation;
use crate::report::json::{self, CubeAnswer, MovesAnswer};
use crate::report::moves;
use crate::report::words::say;
use crate::rules::{Position, Situation};

const MAX_PERFT_TURNS: i64 = 12;

/// List the legal plays of a position, or rate a decision about the cube
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  nardy moves --dice 6-6
  nardy moves --dice 5-2 --position "24x11 18 16 13x2 | 24x11 20 19 15 9" --rank
  nardy moves --dice 5-2 --position "24x11 18 16 13x2 | 24x11 20 19 15 9" --rank --rollout 500
  nardy moves --cube --position "6 | 1" --match 7 --score 3-5
  nardy moves --perft 3
  echo '{"position":"24x15 | 24x15","dice":[6,5],"move":"24/13"}' | nardy moves --batch"#)]
pub(super) struct Args {
    /// The roll, such as 6-5
    #[arg(long, required_unless_present_any = ["perft", "batch", "cube"])]
    dice: Option<String>,
    /// White's checkers, a bar and Black's, each in its own numbering
    #[arg(
        long,
        default_value = "24x15 | 24x15",
        value_name = "P",
        allow_hyphen_values = true
    )]
    position: String,
    /// Who is to move
    #[arg(long, default_value = "white")]
    side: SideArg,
    /// How to write the plays
    #[arg(short, long, default_value = "text")]
    format: Format,
    /// Sort the plays best first, with a model's estimates of their chances
    #[arg(long)]
    rank: bool,
    /// How far --rank looks: 2 also tries every reply to the leading plays [default: 1, or 2 before a rollout]
    #[arg(long, requires = "rank")]
    depth: Option<DepthArg>,
    #[command(flatten)]
    rollouts: Rollouts,
    #[command(flatten)]
    cube: CubeOptions,
    /// Answer each JSON line of standard input at once, as a referee for a game server
    #[arg(long, conflicts_with_all = ["dice", "perft", "rollout"])]
    batch: bool,
    /// Count the leaves of the game tree after N turns
    #[arg(long, value_name = "N", conflicts_with_all = ["dice", "rank", "rollout"], value_parser = clap::value_parser!(u32).range(..=MAX_PERFT_TURNS))]
    perft: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Args {
    pub fn run(self, session: &mut Session) -> Done {
        let position: Position = session.parse("--position", &self.position)?;
        let settings = Settings {
            side: self.side.into(),
            book: session.book.unwrap_or_default(),
            rank: match (self.depth, self.rollouts.rollout) {
                (Some(depth), _) => Some(depth.into()),
                (None, Some(_)) => Some(Depth::Two),
                (None, None) if self.rank => Some(Depth::One),
                (None, None) => None,
            },
        };
        if self.batch {
            batch::serve(settings, session)
        } else if let Some(turns) = self.perft {
            perft::run(position, settings.side, settings.book, turns, session)
        } else if self.cube.cube {
            self.print_cube(&position, settings, session)
        } else {
            self.print_plays(&position, settings, session)
        }
    }

    fn print_cube(&self, position: &Position, settings: Settings, session: &mut Session) -> Done {
        let side = settings.side;
        if let Some(finisher) = position.finisher() {
            return Err(CommandError::Usage(say!(
                session.language,
                "usage-game-over",
                side = finisher.key()
            )));
        }
        let cube = self.cube.state(side, session.language)?;
        let decision = Evaluator::default().cube_decision(
            position.of(side),
            position.of(side.opponent()),
            settings.book,
            cube,
        );
        let mut out = Vec::new();
        match self.format {
            Format::Text => {
                out = text::render(
                    &moves::cube_blocks(&decision, side, session.language),
                    session.colour,
                )
                .into()
            }
            Format::Json => json::write_line(&CubeAnswer::of(&decision), &mut out),
        }
        session.print(out)?;
        Ok(())
    }

    fn print_plays(&self, position: &Position, settings: Settings, session: &mut Session) -> Done {
        let side = settings.side;
        let dice = session.parse("--dice", self.dice.as_deref().unwrap_or_default())?;
        if position.of(side).finished() {
            let message = say!(session.language, "usage-game-over", side = side.key());
            return Err(CommandError::Usage(message));
        }
        let mut plays = plays::list(position, dice, settings, None);
        self.rollouts.improve(
            &mut plays,
            &Situation::new(position, side, dice, settings.book),
            session,
        )?;
        match self.format {
            Format::Text => {
                let blocks = moves::blocks(
                    &plays,
                    side,
                    dice,
                    Notation {
                        language: session.language,
                        ..Notation::ENGLISH
                    },
                    None,
                );
                session.print(text::render(&blocks, session.colour))?;
            }
            Format::Json => {
                let mut line = Vec::new();
                json::write_line(&MovesAnswer::new(&plays, None), &mut line);
                session.print(line)?;
            }
        }
        Ok(())
    }
}
