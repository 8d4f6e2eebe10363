//! Points and moves as a message spells them.

use std::fmt::Write;

use crate::record::Numbering;
use crate::replay::Game;
use crate::rules::{Point, Side, Step};
use crate::words::{Language, say};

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
        let mut text = String::with_capacity(steps.len().min(STEPS_SHOWN) * "24/18 ".len());
        for step in steps.iter().take(STEPS_SHOWN) {
            if !text.is_empty() {
                text.push(' ');
            }
            self.write_point(step.from, &mut text);
            text.push('/');
            self.write_point(step.to, &mut text);
        }
        if steps.len() > STEPS_SHOWN {
            text.push_str(" …");
        }
        text
    }

    pub fn point(self, point: Point) -> String {
        let mut text = String::new();
        self.write_point(point, &mut text);
        text
    }

    fn write_point(self, point: Point, text: &mut String) {
        if point == Point::OFF {
            *text += &say!(self.language, "off");
        } else {
            let _ = write!(text, "{}", self.numbering.number(point));
        }
    }
}
