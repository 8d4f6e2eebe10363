//! `nardy moves`.

use clap::ValueEnum;

use super::error::{CommandError, Done};
use super::options::{DepthArg, SideArg};
use super::plays::{self, Settings};
use super::position::{GivenPosition, NumberingOption};
use super::rollouts::Rollouts;
use super::session::{Session, Status};
use super::stakes::StakeOptions;
use super::{batch, perft};
use crate::api::Game;
use crate::evaluator::Depth;
use crate::read::lone_move;
use crate::record::Segment;
use crate::report::dispute::Dispute;
use crate::report::document::{ReportBlock, text};
use crate::report::json::{CubeAnswer, MovesAnswer};
use crate::report::moves;
use crate::rules::{NotationError, Position, Side, Situation};
use crate::words::errors::notation_error;
use crate::words::finding::{Attempt, Notation};
use crate::words::say;

const MAX_PERFT_TURNS: i64 = 12;

/// List the legal plays of a position, judge one move, or rate a decision about the cube
#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("rating").args(["rank", "cube"])))]
#[command(after_help = r#"Examples:
  nardy moves --dice 6-6
  nardy moves --dice 6-5 --position "24(14) 13 | 24(15)" --move "24/18 24/19"
  nardy moves --dice 5-2 --position "24x11 18 16 13x2 | 24x11 20 19 15 9" --rank --match 5 --score 4-4
  nardy moves --dice 5-2 --position "24x11 18 16 13x2 | 24x11 20 19 15 9" --rank --rollout 500
  nardy moves --cube --position "6 | 1" --match 7 --score 3-5
  nardy moves --perft 3
  echo '{"position":"24x15 | 24x15","dice":[6,5],"move":"24/13"}' | nardy moves --batch"#)]
pub(super) struct Args {
    /// The roll, such as 6-5
    #[arg(long, required_unless_present_any = ["perft", "batch", "cube"])]
    dice: Option<String>,
    /// White's checkers, a bar and Black's
    #[arg(
        long,
        default_value = "24x15 | 24x15",
        value_name = "P",
        allow_hyphen_values = true
    )]
    position: String,
    #[command(flatten)]
    numbering: NumberingOption,
    /// Judge this move, such as "24/18 18/13". The exit status is 1 if it is illegal
    #[arg(
        long = "move",
        value_name = "M",
        requires = "dice",
        allow_hyphen_values = true
    )]
    written: Option<String>,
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
    /// Rate the decision about the cube of the side on roll
    #[arg(long, conflicts_with_all = ["dice", "perft", "batch", "depth", "rollout"])]
    cube: bool,
    #[command(flatten)]
    stakes: StakeOptions,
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
        let side = self.side.into();
        let segments = match &self.written {
            Some(text) => Some(lone_move(text).ok_or_else(|| self.unreadable_move(session))?),
            None => None,
        };
        let setting = self.numbering.read(
            &self.position,
            side,
            segments.as_deref().unwrap_or_default(),
            session,
        )?;
        let settings = Settings {
            side,
            book: session.book.unwrap_or_default(),
            rank: match (self.depth, self.rollouts.rollout) {
                (Some(depth), _) => Some(depth.into()),
                (None, Some(_)) => Some(Depth::Two),
                (None, None) if self.rank => Some(Depth::One),
                (None, None) => None,
            },
            cube: self
                .stakes
                .for_plays(side, session.language)
                .map_err(CommandError::Usage)?,
        };
        if self.batch {
            batch::serve(settings, &self.stakes, session)
        } else if let Some(turns) = self.perft {
            perft::run(setting.position, side, settings.book, turns, session)
        } else if self.cube {
            self.print_cube(&setting.position, settings, session)
        } else {
            self.print_plays(setting, settings, segments, session)
        }
    }

    fn unreadable_move(&self, session: &Session) -> CommandError {
        let error = NotationError::Move(self.written.clone().unwrap_or_default());
        CommandError::Usage(format!(
            "--move: {}",
            notation_error(session.language, &error)
        ))
    }

    fn print_cube(&self, position: &Position, settings: Settings, session: &mut Session) -> Done {
        let side = settings.side;
        if let Some(finisher) = position.finisher() {
            return Err(game_over(finisher, session));
        }
        let decision = self
            .stakes
            .cube_decision(position, settings, session.language)
            .map_err(CommandError::Usage)?;
        let blocks = moves::cube_blocks(&decision, side, session.language);
        self.print(&blocks, &CubeAnswer::of(&decision), session)
    }

    fn print_plays(
        &self,
        setting: GivenPosition,
        settings: Settings,
        segments: Option<Vec<Segment>>,
        session: &mut Session,
    ) -> Done {
        let GivenPosition {
            position,
            numbering,
            ..
        } = setting;
        let side = settings.side;
        let dice = session.parse("--dice", self.dice.as_deref().unwrap_or_default())?;
        if position.of(side).finished() {
            return Err(game_over(side, session));
        }
        let situation = Situation::new(&position, side, dice, settings.book);
        let notation = Notation {
            language: session.language,
            numbering: numbering[side],
        };
        let mut blocks = Vec::new();
        let mut verdict = None;
        let mut made = None;
        if let Some(segments) = segments {
            let steps = numbering[side]
                .steps(&segments)
                .ok_or_else(|| self.unreadable_move(session))?;
            let attempt = Attempt {
                situation,
                side,
                steps,
            };
            let starter = position.finisher().unwrap_or(Side::White);
            let game = Game::resumed(position, side, starter, settings.book);
            if let (Some(finisher), Some(_)) = (position.finisher(), game.outcome()) {
                return Err(game_over(finisher, session));
            }
            let dispute = Dispute::new(&attempt, position, notation);
            made = dispute.legal_end();
            if made.is_none() {
                session.raise(Status::FoundErrors);
            }
            blocks = dispute.blocks();
            verdict = Some(batch::verdict(game, &attempt, false));
        }
        let mut plays = plays::list(&position, dice, settings, made);
        self.rollouts
            .improve(&mut plays, &situation, settings.cube, session)?;
        if verdict.is_none() || settings.rank.is_some() {
            blocks.extend(moves::blocks(&plays, side, dice, notation, None));
        }
        self.print(&blocks, &MovesAnswer::new(&plays, verdict), session)
    }

    fn print(
        &self,
        blocks: &[ReportBlock],
        answer: &impl serde::Serialize,
        session: &mut Session,
    ) -> Done {
        match self.format {
            Format::Text => session.print(text::render(blocks, session.colour))?,
            Format::Json => session.print_json(answer)?,
        }
        Ok(())
    }
}

fn game_over(finisher: Side, session: &Session) -> CommandError {
    CommandError::Usage(say!(
        session.language,
        "usage-game-over",
        side = finisher.key()
    ))
}
