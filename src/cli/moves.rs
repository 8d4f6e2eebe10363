//! `nardy moves`.

use clap::ValueEnum;

use super::error::{CommandError, Done};
use super::options::{DepthArg, SideArg};
use super::plays::{self, Settings};
use super::session::Session;
use super::{batch, perft};
use crate::report::document::text;
use crate::report::json::{self, MovesAnswer};
use crate::report::moves;
use crate::report::words::say;
use crate::rules::Position;

const MAX_PERFT_TURNS: i64 = 12;

/// List the legal plays of a position
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  nardy moves --dice 6-6
  nardy moves --dice 5-2 --position "24x11 18 16 13x2 | 24x11 20 19 15 9" --rank
  nardy moves --perft 3
  echo '{"position":"24x15 | 24x15","dice":[6,5],"move":"24/13"}' | nardy moves --batch"#)]
pub(super) struct Args {
    /// The roll, such as 6-5
    #[arg(long, required_unless_present_any = ["perft", "batch"])]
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
    /// How far --rank looks: 2 also tries every reply to the leading plays
    #[arg(long, default_value = "1", requires = "rank")]
    depth: DepthArg,
    /// Answer each JSON line of standard input at once, as a referee for a game server
    #[arg(long, conflicts_with_all = ["dice", "perft"])]
    batch: bool,
    /// Count the leaves of the game tree after N turns
    #[arg(long, value_name = "N", conflicts_with_all = ["dice", "rank"], value_parser = clap::value_parser!(u32).range(..=MAX_PERFT_TURNS))]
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
            rank: if self.rank {
                Some(self.depth.into())
            } else {
                None
            },
        };
        if self.batch {
            batch::serve(settings, session)
        } else if let Some(turns) = self.perft {
            perft::run(position, settings.side, settings.book, turns, session)
        } else {
            self.print_plays(&position, settings, session)
        }
    }

    fn print_plays(&self, position: &Position, settings: Settings, session: &mut Session) -> Done {
        let side = settings.side;
        let dice = session.parse("--dice", self.dice.as_deref().unwrap_or_default())?;
        if position.of(side).finished() {
            let message = say!(session.language, "usage-game-over", side = side.key());
            return Err(CommandError::Usage(message));
        }
        let plays = plays::list(position, dice, settings);
        match self.format {
            Format::Text => {
                let blocks = moves::blocks(&plays, side, dice, session.language);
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
