//! `moves --cube`.

use super::error::CommandError;
use super::options::SideArg;
use crate::evaluator::{CubeState, Holder, Stakes};
use crate::report::words::{Language, say};
use crate::rules::{BySide, Side};

#[derive(clap::Args)]
#[group(conflicts_with_all = ["dice", "perft", "batch"])]
pub(super) struct CubeOptions {
    /// Rate the decision about the cube of the side on roll
    #[arg(long, conflicts_with_all = ["rank", "depth", "rollout"])]
    pub cube: bool,
    /// Who owns the cube [default: nobody]
    #[arg(long, value_name = "SIDE", requires = "cube")]
    owner: Option<SideArg>,
    /// The cube's value [default: 2 if it has an owner, else 1]
    #[arg(long, value_name = "N", requires = "owner")]
    cube_value: Option<u32>,
    /// The points that win the match [default: play for money]
    #[arg(long = "match", value_name = "N", requires = "cube", value_parser = clap::value_parser!(u32).range(1..))]
    match_length: Option<u32>,
    /// The score of the match, White's points first [default: 0-0]
    #[arg(long, value_name = "W-B", requires = "match_length")]
    score: Option<String>,
    /// This is the Crawford game, in which nobody may double
    #[arg(long, requires = "match_length", conflicts_with = "owner")]
    crawford: bool,
    /// A mars counts as an oin until the cube is turned
    #[arg(long, requires = "cube", conflicts_with = "match_length")]
    jacoby: bool,
}

impl CubeOptions {
    pub fn state(
        &self,
        side: Side,
        language: Language,
    ) -> Result<CubeState<'static>, CommandError> {
        let refuse = |id| CommandError::Usage(say!(language, id));
        let (holder, value) = match self.owner.map(Side::from) {
            None if self.crawford => (Holder::Nobody, 1),
            None => (Holder::Centre, 1),
            Some(owner) => (
                if owner == side {
                    Holder::Own
                } else {
                    Holder::Opponent
                },
                self.cube_value.unwrap_or(2),
            ),
        };
        if !value.is_power_of_two() {
            return Err(refuse("usage-cube-value"));
        }
        let stakes = match self.match_length {
            None => Stakes::Money {
                jacoby: self.jacoby,
            },
            Some(length) => {
                let needed = self.needed(length).ok_or_else(|| refuse("usage-score"))?;
                if self.crawford && needed.0.iter().filter(|&&points| points == 1).count() != 1 {
                    return Err(refuse("usage-crawford"));
                }
                Stakes::of_match(needed[side], needed[side.opponent()], true)
            }
        };
        Ok(CubeState {
            stakes,
            value: value.into(),
            holder,
        })
    }

    /// The points that each side lacks, if the score can be read and the match is not over.
    fn needed(&self, length: u32) -> Option<BySide<u32>> {
        let (white, black) = self
            .score
            .as_deref()
            .unwrap_or("0-0")
            .split_once(['-', ':'])?;
        let lacking = |points: &str| {
            length
                .checked_sub(points.trim().parse().ok()?)
                .filter(|&lacking| lacking > 0)
        };
        Some(BySide([lacking(white)?, lacking(black)?]))
    }
}
