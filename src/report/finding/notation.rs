//! Points and moves as a message spells them.

#[cfg(feature = "cli")]
use crate::replay::Game;
use crate::replay::Numbering;
use crate::report::words::{Language, say};
#[cfg(feature = "cli")]
use crate::rules::Side;
use crate::rules::{Point, Step};

/// A written move may be of any length, and a message shows only this many of its steps.
const STEPS_SHOWN: usize = 8;

/// Writes points and moves in a language and in a record's numbering.
#[derive(Clone, Copy)]
pub(crate) struct Notation {
    pub language: Language,
    pub numbering: Numbering,
}

impl Notation {
    /// The notation of output for programs.
    pub const ENGLISH: Notation = Notation {
        language: Language::English,
        numbering: Numbering::Down24,
    };

    /// The numbering in which a game's record writes the moves of a side.
    #[cfg(feature = "cli")]
    pub fn of(game: &Game, side: Side, language: Language) -> Notation {
        Notation {
            language,
            numbering: game.judged.numbering[side],
        }
    }

    /// Such as `24/18 6/off`, or the word for a pass.
    pub fn steps(self, steps: &[Step]) -> String {
        if steps.is_empty() {
            return say!(self.language, "pass");
        }
        let shown = steps.iter().take(STEPS_SHOWN);
        let written: Vec<String> = shown.map(|&step| self.step(step)).collect();
        let mut text = written.join(" ");
        if steps.len() > STEPS_SHOWN {
            text.push_str(" …");
        }
        text
    }

    fn step(self, step: Step) -> String {
        format!("{}/{}", self.point(step.from), self.point(step.to))
    }

    pub fn point(self, point: Point) -> String {
        if point == Point::OFF {
            say!(self.language, "off")
        } else {
            self.numbering.number(point).to_string()
        }
    }
}
