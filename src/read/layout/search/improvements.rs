//! Improves a layout that finds the turns of a table or a log: it adds the fields that hold further steps, and the
//! events that refuse a step or take it back.

use super::fields::{FIELDS_TRIED, MANY_ROWS, MAX_KINDS, Roles};
use super::rows::SampleRows;
use super::score::{Scored, best};
use crate::read::forms::Field;
use crate::read::layout::cast::colour_of;
use crate::read::layout::description::{Layout, Role};
use crate::read::layout::marks::{FieldId, Mark, Meaning, rows};

/// A field is added only if it completes at least this many more turns. Fewer may be chance, as when a score beside the
/// last move of each game is read as a step.
const TURNS_THAT_SHOW_A_FIELD: usize = 4;

impl SampleRows<'_> {
    /// Adds the fields and the events that make more turns use all their dice.
    pub(super) fn improved(&self, scored: Scored, pairs: &[Roles]) -> Scored {
        let mut scored = match self.event_field(&scored.layout) {
            Some(field) => self.score(
                self.with(&scored.layout, &[(Role::Event, field)]),
                MANY_ROWS,
            ),
            None => scored,
        };
        let keep_if_better = |scored: &mut Scored, layout: Layout, turns_completed: usize| {
            let other = self.score(layout, MANY_ROWS);
            if other.points > scored.points + 2
                && other.whole_turns >= scored.whole_turns + turns_completed
            {
                *scored = other;
            }
        };
        let mut more: Vec<Roles> = pairs.to_vec();
        let lone_points =
            self.fields(|_, profile| profile.is_mostly(profile.points, 9) && profile.count > 1);
        more.extend(
            lone_points
                .into_iter()
                .take(2 * FIELDS_TRIED)
                .map(|field| vec![(Role::From, field)]),
        );
        if scored.layout.has_field(Role::Move) {
            more.extend(
                self.fields(|_, profile| profile.numbers > profile.count && profile.integers == 0)
                    .into_iter()
                    .take(FIELDS_TRIED)
                    .map(|field| vec![(Role::Move, field)]),
            );
        }
        more.extend(
            self.roll_fields()
                .into_iter()
                .filter(|roll| roll.len() == 1),
        );
        for roles in more {
            if roles
                .iter()
                .all(|&(_, field)| !self.has_role(&scored.layout, field))
                && scored.whole_turns < scored.turns
            {
                let layout = self.with(&scored.layout, &roles);
                keep_if_better(&mut scored, layout, TURNS_THAT_SHOW_A_FIELD);
            }
        }
        for condition in self.conditions(&scored.layout) {
            let with = |meaning| {
                let mut layout = scored.layout.clone();
                layout.add_event(meaning, &condition);
                self.score(layout, MANY_ROWS)
            };
            if let Some(other) = best([Meaning::Skip, Meaning::Undo, Meaning::UndoMove].map(with)) {
                keep_if_better(&mut scored, other.layout, 1);
            }
        }
        scored
    }

    /// The field that says what kind of row each is.
    fn event_field(&self, layout: &Layout) -> Option<FieldId> {
        let marks = self.marked(layout, MANY_ROWS);
        let kinds = self.fields(|field, profile| {
            profile.values.len() <= MAX_KINDS + self.rows.len() / 20
                && !self.has_role(layout, field)
                && 2 * profile.count > self.rows.len().min(MANY_ROWS)
                && profile.has_only(|value| colour_of(value).is_none())
        });
        let tells_play = |&field: &FieldId| {
            let mut with_roll = Vec::new();
            let mut without = Vec::new();
            for row in rows(&marks) {
                let has_roll = row.iter().any(Mark::is_roll);
                let values = if has_roll {
                    &mut with_roll
                } else {
                    &mut without
                };
                values.extend(self.fact(row, field));
            }
            with_roll.sort_unstable();
            with_roll.dedup();
            let shared = without
                .iter()
                .filter(|value| with_roll.binary_search(value).is_ok())
                .count();
            !with_roll.is_empty()
                && with_roll.len() <= 3
                && !without.is_empty()
                && 10 * shared < without.len()
        };
        let is_named = |&field: &FieldId| {
            matches!(
                self.meaning(field),
                Field::Action | Field::Tag(crate::record::Key::Event)
            ) && self.profile(field).values.len() > 1
        };
        kinds
            .iter()
            .copied()
            .find(is_named)
            .or_else(|| kinds.iter().copied().find(tells_play))
    }

    /// The values that may mark a step as refused or taken back: every value of the event field, and then, as
    /// `field=value`, the rarer values of fields that have few distinct ones.
    fn conditions(&self, layout: &Layout) -> Vec<String> {
        let is_event = |field| layout.gives_role(Role::Event, self.path(field));
        let is_state = |field: FieldId| {
            let profile = self.profile(field);
            let is_flag = profile.has_only(|value| matches!(value, "0" | "1"));
            !self.has_role(layout, field)
                && profile.values.len() <= 6
                && (profile.integers == 0 || is_flag)
        };
        let mut events = Vec::new();
        let mut states = Vec::new();
        for field in self.fields(|field, _| is_event(field) || is_state(field)) {
            for (&value, &count) in &self.profile(field).values {
                if is_event(field) {
                    events.push(String::from(value));
                } else if count > 1 && 3 * count < self.rows.len() {
                    states.push(format!("{}={value}", self.path(field)));
                }
            }
        }
        events.sort();
        states.sort();
        events.into_iter().chain(states).take(MAX_KINDS).collect()
    }
}
