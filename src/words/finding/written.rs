//! The turns that a mend replaces, spelt as its own turns are.

use super::slip::{MendWords, names_sides};
use crate::record::{BLOT, Mend, Segment, SlipKind, WrittenTurn};
use crate::rules::{Point, Side};

impl MendWords<'_> {
    /// The turns that a mend replaces, such as `6-5: 24/18 18/?`.
    pub fn written(&self, mend: &Mend) -> String {
        let mut all = Vec::new();
        for (index, turn) in self.turns[mend.turn..][..mend.replaced].iter().enumerate() {
            // Whose move it was meant to be says how its points are numbered.
            let meant = if mend.kind == SlipKind::Swap {
                mend.meant.get(1 - index)
            } else {
                mend.meant.first()
            };
            let written_side = turn.side.unwrap_or(self.game.judged.acts[turn.event].side);
            let side = meant.map_or(written_side, |meant| meant.side);
            let text = self.written_turn(turn, side);
            all.push(if names_sides(mend) {
                self.with_side(turn.side.unwrap_or(side), &text)
            } else {
                text
            });
        }
        all.join("; ")
    }

    fn written_turn(&self, turn: &WrittenTurn, side: Side) -> String {
        let notation = self.notation(side);
        let numbering = self.game.judged.numbering[side];
        let figure = |number: u8| {
            if number == BLOT {
                "?".into()
            } else {
                number.to_string()
            }
        };
        let end = |number: u8| {
            numbering
                .point(number)
                .map_or(figure(number), |point: Point| notation.point(point))
        };
        let segment = |&segment: &Segment| match numbering.step(segment) {
            Some(step) => notation.steps(&[step]),
            None => format!("{}/{}", end(segment.from), end(segment.to)),
        };
        let segments: Vec<String> = turn.segments.iter().map(segment).collect();
        let written_move = if segments.is_empty() {
            notation.steps(&[])
        } else {
            segments.join(" ")
        };
        format!(
            "{}-{}: {written_move}",
            figure(turn.faces[0]),
            figure(turn.faces[1])
        )
    }
}
