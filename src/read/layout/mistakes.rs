//! The mistakes that a user can make in a layout file.

use super::description::{Layout, Role, Structure};
use super::pattern::{Hole, Pattern};

pub(crate) struct LayoutMistake {
    pub line: usize,
    pub fault: LayoutFault,
}

impl LayoutMistake {
    /// A mistake at this offset of the file's text, or else in its first line.
    pub fn at(offset: Option<usize>, text: &str, fault: LayoutFault) -> LayoutMistake {
        let above = &text.as_bytes()[..offset.unwrap_or(0).min(text.len())];
        LayoutMistake {
            line: 1 + bytecount::count(above, b'\n'),
            fault,
        }
    }
}

pub(crate) enum LayoutFault {
    /// With the library's own words.
    Toml(String),
    /// A pattern lacks what its key needs.
    Holes {
        pattern: String,
        allowed: &'static str,
    },
    /// Nothing says where the rolls are, or where the steps are.
    NoRoll,
    NoSteps,
}

/// The patterns under one key, the test that each must pass, and that test in words.
type Demand<'a> = (&'a [Pattern], fn(&Pattern) -> bool, &'static str);

impl Layout {
    /// Checks that the layout is enough to read a game by. `text` is the file that it came from.
    pub fn checked(self, text: &str) -> Result<Layout, LayoutMistake> {
        let mistake = |offset, fault| LayoutMistake::at(offset, text, fault);
        for (patterns, is_usable, allowed) in self.demands() {
            if let Some(pattern) = patterns.iter().find(|pattern| !is_usable(pattern)) {
                let offset = text.find(&format!("\"{}\"", pattern.text()));
                let pattern = pattern.text().into();
                return Err(mistake(offset, LayoutFault::Holes { pattern, allowed }));
            }
        }
        let has = |role| self.has_field(role);
        let is_text = self.form == Structure::Text || has(Role::Text);
        let table = if self.form == Structure::Text {
            "[lines]"
        } else {
            "[fields]"
        };
        if !(has(Role::Dice) || (is_text && !self.lines.roll.is_empty())) {
            return Err(mistake(text.find(table), LayoutFault::NoRoll));
        }
        let has_spelt_steps = (is_text || has(Role::Move)) && !self.lines.step.is_empty();
        let has_step_fields = has(Role::From) && (has(Role::To) || has(Role::Die));
        if !(has_spelt_steps || has_step_fields || (has(Role::Board) && !has(Role::Move))) {
            return Err(mistake(text.find(table), LayoutFault::NoSteps));
        }
        Ok(self)
    }

    fn demands(&self) -> [Demand<'_>; 8] {
        let spelling = &self.lines;
        let is_roll = |pattern: &Pattern| {
            [Hole::Die, Hole::Roll, Hole::Double].map(|hole| pattern.count(hole)) == [2, 0, 0]
                || (pattern.count(Hole::Die) == 0
                    && pattern.count(Hole::Roll) + pattern.count(Hole::Double) == 1)
        };
        let is_step = |pattern: &Pattern| {
            matches!(
                [Hole::From, Hole::To].map(|hole| pattern.count(hole)),
                [1, 0 | 1] | [0, 1]
            )
        };
        let is_repeat = |pattern: &Pattern| pattern.count(Hole::Count) == 1;
        [
            (&spelling.roll, is_roll, "{die} … {die}, {roll}, {double}"),
            (
                &spelling.step,
                is_step,
                "{from} … {to}, {from} … {die}, {from}, {to}",
            ),
            (&spelling.repeat, is_repeat, "{count}"),
            (&spelling.repeat_before, is_repeat, "{count}"),
            (
                &spelling.ignore,
                |pattern| {
                    pattern.count(Hole::From) + pattern.count(Hole::Die) + pattern.count(Hole::Roll)
                        > 0
                },
                "{from}, {die}, {roll}",
            ),
            (
                &spelling.game,
                |pattern| pattern.count(Hole::Game) == 1,
                "{game}",
            ),
            (
                &spelling.player,
                |pattern| pattern.count(Hole::Player) == 1,
                "{player}",
            ),
            (
                &spelling.players,
                |pattern| pattern.count(Hole::White) + pattern.count(Hole::Black) > 0,
                "{white}, {black}",
            ),
        ]
    }
}
