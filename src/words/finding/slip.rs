//! Words for the slip of the pen that would explain a finding.

use super::notation::Notation;
use crate::record::{
    BLOT, Locator, MeantTurn, Mend, Numbering, Place, Segment, SlipKind, Span, WrittenTurn,
};
use crate::replay::{Game, Slip};
use crate::rules::{BySide, Dice, Point, Side};
use crate::words::{Language, say};

/// How many of the mends that tie a message lists.
const TIES_SHOWN: usize = 4;

/// Puts the mends of one game into words.
pub(crate) struct MendWords<'a> {
    game: &'a Game<'a>,
    turns: Vec<WrittenTurn<'a>>,
    language: Language,
    numbering: BySide<Numbering>,
}

impl<'a> MendWords<'a> {
    /// `numbering` is the record's for people, and the mover's own for JSON.
    pub fn new(game: &'a Game<'a>, language: Language, numbering: BySide<Numbering>) -> Self {
        MendWords {
            game,
            turns: game.record.written_turns(),
            language,
            numbering,
        }
    }

    /// The turn in which the slip was made, or the one before which a turn is missing.
    pub fn span(&self, mend: &Mend) -> Span {
        self.turns[mend.turn].span
    }

    pub fn place(&self, mend: &Mend) -> Place {
        Locator::new(self.game.record).place(self.span(mend))
    }

    /// The turns that a mend puts in their place.
    pub fn meant(&self, mend: &Mend) -> String {
        let mut all = Vec::new();
        for turn in &mend.meant {
            let text = self.meant_turn(turn);
            all.push(if names_sides(mend) {
                self.with_side(turn.side, &text)
            } else {
                text
            });
        }
        all.join("; ")
    }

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

    fn with_side(&self, side: Side, turn: &str) -> String {
        format!("{} {turn}", say!(self.language, "side", side = side.key()))
    }

    fn notation(&self, side: Side) -> Notation {
        Notation {
            language: self.language,
            numbering: self.numbering[side],
        }
    }

    fn meant_turn(&self, turn: &MeantTurn) -> String {
        format!(
            "{}: {}",
            turn.dice,
            self.notation(turn.side).steps(&turn.steps)
        )
    }

    /// `line 14 probably read 13/8 24/22`. An unproved mend is only said to be possible.
    pub fn claim(&self, mend: &Mend, is_proved: bool) -> String {
        let id = match mend.kind {
            SlipKind::Skip => "mend-skip",
            SlipKind::Twice => "mend-twice",
            SlipKind::Swap => "mend-swap",
            _ => "mend-read",
        };
        let meant = match &mend.meant[..] {
            [only] if mend.kind == SlipKind::Skip => {
                self.with_side(only.side, &self.meant_turn(only))
            }
            [only]
                if mend.kind != SlipKind::Side
                    && only.dice.faces() == self.turns[mend.turn].faces =>
            {
                self.notation(only.side).steps(&only.steps)
            }
            _ => self.meant(mend),
        };
        let line = self.place(mend).line.to_string();
        let proof = if is_proved { "proved" } else { "possible" };
        let turns = mend.meant.len().max(mend.replaced);
        let claim = say!(
            self.language,
            id,
            line = line,
            meant = meant,
            proof = proof,
            turns = turns
        );
        with_other_rolls(claim, &mend.meant, self.language)
    }

    /// The mend and the evidence for it, or the mends that tie.
    pub fn help(&self, slip: &Slip) -> String {
        let language = self.language;
        let claims = slip
            .mends
            .iter()
            .take(TIES_SHOWN)
            .map(|mend| self.claim(mend, slip.is_proved()));
        let mut claim = claims.collect::<Vec<_>>().join("; ");
        if slip.mends.len() > TIES_SHOWN {
            claim.push_str("; …");
        }
        let mends = slip.mends.len();
        match &slip.mends[..] {
            [_] if slip.may_have_stood => say!(language, "slip-unproved", claim = claim),
            [only] => self.proof(claim, only),
            _ if slip.may_have_stood => {
                say!(language, "slip-unproved-tie", claim = claim, mends = mends)
            }
            _ => say!(language, "slip-tie", claim = claim, mends = mends),
        }
    }

    fn proof(&self, claim: String, mend: &Mend) -> String {
        let errors = self
            .game
            .judged
            .findings
            .iter()
            .filter(|finding| finding.is_error());
        if errors.count() > 1 {
            return say!(self.language, "slip-proved-among-others", claim = claim);
        }
        say!(
            self.language,
            "slip-proved",
            claim = claim,
            turns = self.turns.len() - mend.replaced
        )
    }
}

/// Whether the turns' sides are needed to see what the mend does.
fn names_sides(mend: &Mend) -> bool {
    mend.kind == SlipKind::Side || mend.meant.len().max(mend.replaced) > 1
}

/// Adds to a sentence about these turns the rolls that would do as well as theirs.
pub(crate) fn with_other_rolls(
    sentence: String,
    turns: &[MeantTurn],
    language: Language,
) -> String {
    let mut sentence = sentence;
    for turn in turns.iter().filter(|turn| !turn.other_rolls.is_empty()) {
        let rolls: Vec<String> = turn.other_rolls.iter().map(Dice::to_string).collect();
        sentence = say!(
            language,
            "mend-other-rolls",
            claim = sentence,
            dice = turn.dice.to_string(),
            rolls = rolls.join(", ")
        );
    }
    sentence
}
