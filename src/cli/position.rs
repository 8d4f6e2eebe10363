//! `--position` and `--numbering`, which `moves` and `show` share.

use super::error::CommandError;
use super::session::Session;
use crate::read::numbered_position;
use crate::record::{Numbering, Segment};
use crate::rules::{BySide, Point, Position, Side};
use crate::words::say;

/// A position, and the numbering that it was written in.
#[derive(Clone, Copy)]
pub(super) struct GivenPosition {
    pub position: Position,
    pub numbering: BySide<Numbering>,
    name: &'static str,
}

#[derive(clap::Args)]
pub(super) struct NumberingOption {
    /// How the points of --position are numbered, as in the Numbering tag [default: own, or found where that cannot be]
    #[arg(long, value_name = "NAME", hide_possible_values = true, value_parser = Numbering::NAMED.map(|(name, _)| name))]
    numbering: Option<String>,
}

impl GivenPosition {
    fn on_heads(&self) -> u8 {
        Side::BOTH
            .map(|side| self.position.of(side).on(Point::HEAD))
            .iter()
            .sum()
    }

    fn goes_forward(&self, side: Side, segments: &[Segment]) -> bool {
        let steps = self.numbering[side].steps(segments);
        steps.is_some_and(|steps| steps.iter().all(|step| step.from > step.to))
    }
}

impl NumberingOption {
    /// Reads a position, and notes what its reader should know of it. `segments` are those of a move by `side`, if any.
    pub fn read(
        &self,
        text: &str,
        side: Side,
        segments: &[Segment],
        session: &Session,
    ) -> Result<GivenPosition, CommandError> {
        let language = session.language;
        let mut readings = Vec::new();
        for (name, numbering) in Numbering::NAMED {
            if self.numbering.as_deref().is_none_or(|named| named == name)
                && let Some(position) = numbered_position(text, numbering)
            {
                readings.push(GivenPosition {
                    position,
                    numbering,
                    name,
                });
            }
        }
        let Some(setting) = likeliest(&readings, side, segments) else {
            session.parse::<Position>("--position", text)?;
            return Err(CommandError::Usage(say!(
                language,
                "usage-position-numbering"
            )));
        };
        if self.numbering.is_none() && setting.name != OWN {
            session.note(&say!(language, "position-numbering", name = setting.name));
        } else if !setting.goes_forward(side, segments)
            && let Some(other) = readings
                .iter()
                .find(|other| other.goes_forward(side, segments))
        {
            session.note(&say!(language, "position-backwards", name = other.name));
        }
        for side in Side::BOTH {
            let checkers = setting.position.of(side);
            if checkers.off() > 0 && !checkers.all_home() {
                session.note(&say!(
                    language,
                    "position-lacks",
                    side = side.key(),
                    count = checkers.off()
                ));
            }
        }
        Ok(setting)
    }
}

const OWN: &str = Numbering::NAMED[0].0;

/// Most positions can be read in several numberings, and a backward move goes forward in some. So each side's own is
/// given up only for one that puts more checkers on the heads, and only where it is impossible or the move goes backward.
fn likeliest(
    readings: &[GivenPosition],
    side: Side,
    segments: &[Segment],
) -> Option<GivenPosition> {
    let own = readings.first().filter(|first| first.name == OWN);
    if readings.len() == 1 || own.is_some_and(|own| own.goes_forward(side, segments)) {
        return readings.first().copied();
    }
    let least_on_heads = own.map_or(0, GivenPosition::on_heads);
    let others = readings
        .iter()
        .filter(|other| other.on_heads() > least_on_heads);
    let best = others.min_by_key(|other| {
        (
            std::cmp::Reverse(other.on_heads()),
            !other.goes_forward(side, segments),
        )
    });
    match own {
        Some(own) => Some(
            *best
                .filter(|best| best.goes_forward(side, segments))
                .unwrap_or(own),
        ),
        // With fewer, it is likelier to be a mistyped position in the sides' own numbers.
        None => best
            .filter(|best| {
                Side::BOTH
                    .iter()
                    .all(|&side| best.position.of(side).on(Point::HEAD) > 0)
            })
            .copied(),
    }
}
