//! `nardy moves`.

use clap::ValueEnum;

use super::analyze::DepthArg;
use super::batch;
use super::session::{CommandError, Done, Session, SideArg};
use crate::evaluator::{Chances, Depth, Evaluator};
use crate::report::document::text;
use crate::report::json::{self, MovesAnswer, PlayJson, SCHEMA};
use crate::report::moves;
use crate::report::words::say;
use crate::rules::{Play, Position, Side, Situation};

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
    #[arg(long, value_name = "N", conflicts_with_all = ["dice", "rank"], value_parser = clap::value_parser!(u32).range(..=12))]
    perft: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
}

/// All the plays, with their chances if they are to be ranked. Those that depth 2 passes over follow at depth 1.
pub(super) fn plays(situation: &Situation, rank: Option<Depth>) -> Vec<(Play, Option<Chances>)> {
    let Some(depth) = rank else {
        return situation
            .plays()
            .into_iter()
            .map(|play| (play, None))
            .collect();
    };
    let mut evaluator = Evaluator::default();
    let mut ranked = evaluator.rank(situation, depth, None);
    if depth == Depth::Two {
        ranked.extend(
            evaluator
                .rank(situation, Depth::One, None)
                .into_iter()
                .skip(ranked.len()),
        );
    }
    ranked
        .into_iter()
        .map(|rated| (rated.play, Some(rated.chances)))
        .collect()
}

pub(super) fn as_json(
    plays: &[(Play, Option<Chances>)],
    position: &Position,
    side: Side,
) -> Option<Vec<PlayJson>> {
    Some(
        plays
            .iter()
            .map(|(play, chances)| PlayJson::new(play, position.with(side, play.after), *chances))
            .collect(),
    )
}

impl Args {
    pub fn run(self, session: &mut Session) -> Done {
        let position: Position = session.parse("--position", &self.position)?;
        let (side, book, rank) = (
            Side::from(self.side),
            session.book.unwrap_or_default(),
            self.rank.then(|| self.depth.into()),
        );
        if self.batch {
            return batch::serve(batch::Defaults { side, book, rank }, session);
        }
        if let Some(depth) = self.perft {
            return Ok(session.print(format!("{}\n", position.perft(side, book, depth)))?);
        }
        let dice = session.parse("--dice", &self.dice.unwrap_or_default())?;
        if position.of(side).finished() {
            return Err(CommandError::Usage(say!(
                session.language,
                "usage-game-over",
                side = side.key()
            )));
        }
        let (plays, mut out) = (
            plays(&Situation::new(&position, side, dice, book), rank),
            Vec::new(),
        );
        match self.format {
            Format::Text => {
                out = text::render(
                    &moves::blocks(&plays, &position, side, dice, session.language),
                    session.colour,
                )
                .into()
            }
            Format::Json => json::write_line(
                &MovesAnswer {
                    schema: SCHEMA,
                    plays: as_json(&plays, &position, side),
                    ..MovesAnswer::default()
                },
                &mut out,
            ),
        }
        Ok(session.print(out)?)
    }
}
