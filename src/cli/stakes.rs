//! What a position of `moves` is played for: the cube, and the score of a match.

use super::options::SideArg;
use super::plays::Settings;
use crate::evaluator::{CubeDecision, CubeRule, CubeState, Evaluator, Holder, Stakes};
use crate::rules::{BySide, Position, Side};
use crate::words::{Language, say};

#[derive(clap::Args, Clone)]
#[group(conflicts_with = "perft")]
pub(super) struct StakeOptions {
    /// Who owns the cube [default: nobody]
    #[arg(long, value_name = "SIDE", requires = "rating")]
    pub owner: Option<SideArg>,
    /// The cube's value [default: 2 if it has an owner, else 1]
    #[arg(long, value_name = "N", requires = "owner")]
    pub cube_value: Option<u32>,
    /// The points that win the match [default: play for money]
    #[arg(long = "match", value_name = "N", requires = "rating", value_parser = clap::value_parser!(u32).range(1..))]
    pub match_length: Option<u32>,
    /// The score of the match, White's points first [default: 0-0]
    #[arg(long, value_name = "W-B", requires = "match_length")]
    pub score: Option<String>,
    /// This is the Crawford game, in which nobody may double
    #[arg(long, requires = "match_length", conflicts_with = "owner")]
    pub crawford: bool,
    /// A mars counts as an oin until the cube is turned
    #[arg(long, requires = "rating", conflicts_with = "match_length")]
    pub jacoby: bool,
}

impl StakeOptions {
    /// What plays are ranked by. With none of the options, that is their equity without the cube.
    pub fn for_plays(&self, side: Side, language: Language) -> Result<CubeState<'static>, String> {
        if self.owner.is_none() && self.match_length.is_none() && !self.jacoby {
            return Ok(CubeState::PLAIN);
        }
        self.for_cube(side, language)
    }

    /// The decision about the cube of the side on roll.
    pub fn cube_decision(
        &self,
        position: &Position,
        Settings { side, book, .. }: Settings,
        language: Language,
    ) -> Result<CubeDecision, String> {
        let cube = self.for_cube(side, language)?;
        let [mine, theirs] = [side, side.opponent()].map(|side| position.of(side));
        Ok(Evaluator::default().cube_decision(mine, theirs, book, cube))
    }

    fn for_cube(&self, side: Side, language: Language) -> Result<CubeState<'static>, String> {
        let (holder, value) = match self.owner.map(Side::from) {
            None if self.crawford => (Holder::Nobody, 1),
            None => (Holder::Centre, 1),
            Some(owner) if owner == side => (Holder::Own, self.cube_value.unwrap_or(2)),
            Some(_) => (Holder::Opponent, self.cube_value.unwrap_or(2)),
        };
        if !value.is_power_of_two() {
            return Err(say!(language, "usage-cube-value"));
        }
        let stakes = match self.match_length {
            None => Stakes::Money {
                jacoby: self.jacoby,
            },
            Some(length) => {
                let needed = self
                    .needed(length)
                    .ok_or_else(|| say!(language, "usage-score"))?;
                if self.crawford && needed.0.iter().filter(|&&points| points == 1).count() != 1 {
                    return Err(say!(language, "usage-crawford"));
                }
                Stakes::of_match(needed[side], needed[side.opponent()], CubeRule::Crawford)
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
