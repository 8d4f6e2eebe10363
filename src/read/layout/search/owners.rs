//! Finds the fields that say whose a row is: which game's, and which player's.

use std::collections::HashMap;

use super::fields::MANY_ROWS;
use super::rows::SampleRows;
use crate::read::forms::{Field, name_words};
use crate::read::layout::cast::colour_of;
use crate::read::layout::description::{Layout, Role};
use crate::read::layout::marks::{FieldId, Mark, MarkKind, row_start};
use crate::read::layout::turns::Turns;
use crate::rules::Side;

/// A game has at least so many rows, on average.
const MIN_ROWS_A_GAME: usize = 6;
/// A field with one of these words in its name takes turns too, but names the side that does not move.
const NOT_THE_MOVER: [&str; 8] = [
    "next",
    "opponent",
    "opp",
    "other",
    "waiting",
    "after",
    "enemy",
    "соперник",
];

impl SampleRows<'_> {
    pub fn is_named_for_game(&self, field: FieldId) -> bool {
        matches!(
            self.meaning(field),
            Field::Game | Field::GameId | Field::Container
        ) || (self.has_word(
            field,
            &["game", "match", "room", "table", "партия", "партии"],
        ) && self.has_word(field, &["id", "uuid", "no", "key"])
            && !self.path(field).starts_with("table "))
    }

    /// The fields that most rows have, with each value in many of them. Those that are named for a game come first.
    pub fn key_fields(&self) -> Vec<FieldId> {
        let is_short = |value: &str| value.len() <= 100 && !value.starts_with(['[', '(', '{']);
        let mut keys = self.fields(|field, profile| {
            let is_common = 2 * profile.count > self.rows.len()
                && MIN_ROWS_A_GAME * profile.values.len() <= profile.count;
            let may_be_point = profile.is_mostly(profile.points, 8) && profile.values.len() > 5;
            let is_named = self.is_named_for_game(field);
            ((is_common && profile.values.len() > 1 && !may_be_point)
                || (is_named && (is_common || profile.values.len() == profile.count)))
                && profile.has_only(is_short)
        });
        // The average distance from the first row with a value to the last. It is short for a game's id, and nearly the
        // whole sample for a side or a kind of event.
        let spread = |field: FieldId| {
            let mut spans: HashMap<&str, (usize, usize)> = HashMap::new();
            for (index, row) in self.rows.iter().enumerate() {
                if let Some(value) = self.value(row, field) {
                    spans.entry(value).or_insert((index, index)).1 = index;
                }
            }
            spans
                .values()
                .map(|(first, last)| last - first)
                .sum::<usize>()
                / spans.len().max(1)
        };
        let is_for_something_else = |field| {
            !matches!(
                self.meaning(field),
                Field::Unknown | Field::Tag(crate::record::Key::Id)
            ) && !self.is_named_for_game(field)
        };
        keys.sort_by_cached_key(|&field| {
            (
                !self.is_named_for_game(field),
                2 * self.profile(field).count <= self.rows.len(),
                is_for_something_else(field),
                self.meaning(field) == Field::Container,
                spread(field),
            )
        });
        keys.truncate(6);
        keys
    }

    /// The field of a table of games that has the ids which the moves have.
    pub fn joined_key(&self, key: FieldId) -> Option<FieldId> {
        let ids = &self.profile(key).values;
        let is_apart = |other: FieldId| {
            !self
                .rows
                .iter()
                .any(|row| self.value(row, key).is_some() && self.value(row, other).is_some())
        };
        let has_ids = |other: FieldId| {
            let profile = self.profile(other);
            let shared = ids
                .keys()
                .filter(|id| profile.values.contains_key(*id))
                .count();
            let is_id = self.is_named_for_game(other)
                || matches!(
                    self.meaning(other),
                    Field::Tag(crate::record::Key::Id) | Field::Number
                )
                || ids.keys().all(|id| id.len() > 2);
            2 * shared > ids.len() && is_id && is_apart(other)
        };
        // A table of users has ids too, but no winners, colours or pairs of players.
        let is_of_games = |other: &FieldId| {
            let row = self
                .rows
                .iter()
                .find(|row| self.value(row, *other).is_some());
            let words = row
                .into_iter()
                .flat_map(|row| &row.leaves)
                .flat_map(|leaf| name_words(self.key(leaf.field)));
            words
                .filter(|word| {
                    colour_of(word).is_some()
                        || word == "2"
                        || crate::read::forms::field(word) == Field::Winner
                })
                .count()
        };
        let others = self.fields(|other, _| other != key && has_ids(other));
        others
            .into_iter()
            .filter(|other| {
                is_of_games(other) > 0
                    || self.is_named_for_game(*other)
                    || self.has_word(*other, &["games", "matches"])
            })
            .max_by_key(is_of_games)
    }

    /// The layout with [`Role::Player`] given to each field whose value alternates from turn to turn. For a flag such
    /// as `is_white`, it also notes which value stands for which side.
    pub fn with_players(&self, layout: &Layout) -> Layout {
        let marks = self.marked(layout, MANY_ROWS);
        let turns = Turns::of(&marks, layout);
        let row_end = |at: usize| {
            marks[at..]
                .iter()
                .position(|mark| mark.kind == MarkKind::RowEnd)
                .map_or(marks.len(), |length| at + length)
        };
        let own: Vec<&[Mark]> = turns
            .all
            .iter()
            .take(400)
            .map(|turn| &marks[row_start(&marks, turn.marks.start)..row_end(turn.marks.end - 1)])
            .collect();
        let takes_turns = |field: FieldId| {
            let values: Vec<Option<&str>> =
                own.iter().map(|marks| self.fact(marks, field)).collect();
            let in_turn = values.windows(3).filter(|three| {
                three[0].is_some()
                    && three[1].is_some()
                    && three[0] != three[1]
                    && three[0] == three[2]
            });
            4 * in_turn.count() >= 3 * values.len().saturating_sub(2).max(1)
        };
        let mut players = self.fields(|field, profile| {
            profile.values.len() > 1
                && !self.has_role(layout, field)
                && takes_turns(field)
                && !self.has_word(field, &NOT_THE_MOVER)
        });
        let is_colour = |field: FieldId| {
            self.profile(field)
                .has_only(|value| colour_of(value).is_some())
        };
        players.sort_by_key(|&field| (!is_colour(field), self.meaning(field) != Field::Side));
        // A second field of colours may be that of the side which moves next.
        players.dedup_by(|later, earlier| is_colour(*later) && is_colour(*earlier));
        // Beside a field that is named for the player, one such as `platform` only happens to differ between the two.
        let has_values_of_player = |field: FieldId| {
            let is_name = |value: &str| value.len() > 2;
            self.meaning(field) == Field::Side
                && !is_colour(field)
                && self.profile(field).has_only(is_name)
        };
        if players.iter().any(|&field| has_values_of_player(field)) {
            players.retain(|&field| {
                self.meaning(field) != Field::Unknown
                    || is_colour(field)
                    || self.profile(field).has_only(|value| value.contains(' '))
                    || self.has_word(field, &["name", "nick", "login", "id"])
            });
        }
        let mut layout = layout.clone();
        for field in players {
            layout.add_field(Role::Player, self.path(field));
            let flagged = name_words(self.key(field))
                .iter()
                .find_map(|word| colour_of(word));
            for value in self.profile(field).values.keys() {
                let is_set = crate::read::grammar::event::yes_or_no(value.as_bytes());
                if let (Some(side), Some(is_set)) = (flagged, is_set) {
                    let names = if (side == Side::White) == is_set {
                        &mut layout.sides.white
                    } else {
                        &mut layout.sides.black
                    };
                    names.0.push((*value).into());
                }
            }
        }
        layout
    }

    /// The fields that may number the turns or the rows.
    pub fn counters(&self, layout: &Layout) -> Vec<FieldId> {
        let is_time = |value: &str| value.len() >= 10 && value.starts_with(['1', '2']);
        let mut counters = self.fields(|field, profile| {
            let is_ordered = profile.is_mostly(profile.integers, 9) || profile.has_only(is_time);
            is_ordered
                && profile.values.len() > 30
                && 2 * profile.count > self.rows.len()
                && !self.has_role(layout, field)
        });
        counters.truncate(4);
        counters
    }
}
