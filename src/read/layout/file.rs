//! A layout as the TOML that a user stores and corrects.

use super::description::{Layout, Role, Structure};
use super::pattern::{Hole, Pattern};

pub(crate) struct LayoutMistake {
    pub line: usize,
    pub fault: LayoutFault,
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
    pub fn from_toml(text: &str) -> Result<Layout, LayoutMistake> {
        let text = text.trim_start_matches('\u{feff}');
        let mistake = |offset: Option<usize>, fault| LayoutMistake {
            line: 1 + bytecount::count(&text.as_bytes()[..offset.unwrap_or(0)], b'\n'),
            fault,
        };
        let layout: Layout = toml::from_str(text).map_err(|error| {
            let offset = error.span().map(|span| span.start.min(text.len()));
            mistake(offset, LayoutFault::Toml(error.message().trim().into()))
        })?;
        for (patterns, is_usable, allowed) in layout.demands() {
            if let Some(pattern) = patterns.iter().find(|pattern| !is_usable(pattern)) {
                let offset = text.find(&format!("\"{}\"", pattern.text()));
                let pattern = pattern.text().into();
                return Err(mistake(offset, LayoutFault::Holes { pattern, allowed }));
            }
        }
        let has = |role| !layout.field_names(role).is_empty();
        let is_text = layout.form == Structure::Text || has(Role::Text);
        let table = if layout.form == Structure::Text {
            "[lines]"
        } else {
            "[fields]"
        };
        if !(has(Role::Dice) || (is_text && !layout.lines.roll.is_empty())) {
            return Err(mistake(text.find(table), LayoutFault::NoRoll));
        }
        let has_spelt_steps = (is_text || has(Role::Move)) && !layout.lines.step.is_empty();
        let has_step_fields = has(Role::From) && (has(Role::To) || has(Role::Die));
        if !(has_spelt_steps || has_step_fields || (has(Role::Board) && !has(Role::Move))) {
            return Err(mistake(text.find(table), LayoutFault::NoSteps));
        }
        Ok(layout)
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

    pub fn to_toml(&self) -> String {
        toml::to_string(self).unwrap_or_default()
    }
}
