//! Finds the fields that hold the rolls and the steps of a table or a log, under whatever names.

use super::rows::SampleRows;
use super::score::{Scored, best};
use super::text::Tokens;
use crate::read::forms::{Field, name_words};
use crate::read::layout::boards;
use crate::read::layout::cast::colour_of;
use crate::read::layout::description::{Layout, Role};
use crate::read::layout::fields::integer;
use crate::read::layout::marks::{FieldId, Mark, MarkKind, rows, tokenize};

/// All candidate layouts are scored on `FEW_ROWS` rows, and the best of them again on `MANY_ROWS`.
const FEW_ROWS: usize = 300;
pub(super) const MANY_ROWS: usize = 3000;
const MIN_VALUES: usize = 8;
/// How many fields of each kind are tried.
pub(super) const FIELDS_TRIED: usize = 8;
/// A field with more values than this is no type or state of an event.
pub(super) const MAX_KINDS: usize = 40;
const MAX_TOKENS: usize = 30_000;

pub(super) type Roles = Vec<(Role, FieldId)>;

impl SampleRows<'_> {
    /// The layouts that find turns in these rows. They do not yet say who moves.
    pub fn find_play(&self, base: &Layout, keys: &[FieldId]) -> Vec<Scored> {
        let mut orders = Vec::new();
        for key in keys
            .iter()
            .take(2)
            .map(|&key| vec![(Role::Game, key)])
            .chain([Vec::new()])
        {
            for newest_first in [false, true] {
                orders.push(Layout {
                    newest_first,
                    ..self.with(base, &key)
                });
            }
        }
        let mut found = Vec::new();
        let rolls = self.roll_fields();
        let pairs = self.step_fields();
        let mut tries = Vec::new();
        for order in &orders {
            for (roll, pair) in rolls
                .iter()
                .flat_map(|roll| pairs.iter().map(move |pair| (roll, pair)))
            {
                let layout = self.with(&self.with(order, roll), &self.with_like_pairs(pair));
                tries.extend([false, true].map(|roll_repeats| {
                    self.score(
                        Layout {
                            roll_repeats,
                            ..layout.clone()
                        },
                        FEW_ROWS,
                    )
                }));
            }
        }
        if let Some(first) = best(tries) {
            // Steps that were taken back can make a log score better in reverse, as the undo event is not yet known. So
            // the forward order is kept as a candidate too.
            if first.layout.newest_first && 10 * first.whole_turns < 9 * first.turns {
                let forwards = Layout {
                    newest_first: false,
                    ..first.layout.clone()
                };
                found.push(self.score(forwards, MANY_ROWS));
            }
            found.push(self.score(first.layout, MANY_ROWS));
        }
        let is_enough = |found: &[Scored]| {
            found
                .iter()
                .any(|scored| scored.is_mostly_whole() && scored.turns >= MIN_VALUES)
        };
        for roll in rolls.iter().take(3) {
            if !is_enough(&found) {
                found.extend(self.find_move_text(&orders, roll));
            }
        }
        let whole_turns = found
            .iter()
            .map(|scored| scored.whole_turns)
            .max()
            .unwrap_or(0);
        if whole_turns < MIN_VALUES || !is_enough(&found) {
            found.extend(self.find_text(&orders[0]));
            for roll in rolls.iter().take(3) {
                let with_boards = orders
                    .iter()
                    .flat_map(|order| self.with_boards(&self.with(order, roll)));
                found.extend(
                    best(with_boards.map(|layout| self.score(layout, FEW_ROWS)))
                        .map(|scored| self.score(scored.layout, MANY_ROWS)),
                );
            }
        }
        found.retain(|scored| scored.points >= MIN_VALUES as i32);
        let mut found: Vec<Scored> = found
            .into_iter()
            .map(|scored| self.improved(scored, &pairs))
            .collect();
        found.sort_by_key(|scored| -scored.points);
        found.truncate(2);
        found
    }

    /// The sets of fields that may hold the roll: one field with both dice, two with a die each, a roll for each side,
    /// or a list of single dice.
    pub(super) fn roll_fields(&self) -> Vec<Roles> {
        let is_in_row = |field| !self.path(field).contains("[*]");
        let whole = self.fields(|field, profile| {
            is_in_row(field)
                && profile.count >= MIN_VALUES
                && profile.is_mostly(profile.rolls, 6)
                && profile.values.len() >= 5
        });
        let single = self.fields(|_, profile| {
            profile.count >= MIN_VALUES
                && profile.is_mostly(profile.single_dice, 4)
                && (4..=9).contains(&profile.values.len())
        });
        let mut all: Vec<Vec<FieldId>> = whole
            .iter()
            .take(FIELDS_TRIED)
            .map(|&field| vec![field])
            .collect();
        for fields in [&whole, &single] {
            let mut fields: Vec<FieldId> = fields
                .iter()
                .copied()
                .filter(|&field| is_in_row(field))
                .take(FIELDS_TRIED)
                .collect();
            fields.sort();
            for (index, &first) in fields.iter().enumerate() {
                let is_as_common = |second: &&FieldId| {
                    10 * self
                        .profile(first)
                        .count
                        .abs_diff(self.profile(**second).count)
                        <= self.profile(first).count
                };
                all.extend(
                    fields[index + 1..]
                        .iter()
                        .filter(is_as_common)
                        .take(2)
                        .map(|&second| vec![first, second]),
                );
            }
        }
        all.extend(
            single
                .iter()
                .filter(|&&field| {
                    self.path(field).matches("[*]").count() == 1
                        && self.profile(field).count <= 4 * self.rows.len()
                })
                .map(|&field| vec![field]),
        );
        all.truncate(2 * FIELDS_TRIED);
        all.into_iter()
            .map(|fields| {
                fields
                    .into_iter()
                    .map(|field| (Role::Dice, field))
                    .collect()
            })
            .collect()
    }

    /// The pairs of fields that may hold a step: `from` and `to`, whose numbers are mostly at most six points apart in
    /// one direction, and then `from` and a die.
    fn step_fields(&self) -> Vec<Roles> {
        let points = self.fields(|_, profile| {
            profile.is_mostly(profile.points, 5)
                && profile.values.len() <= MAX_KINDS
                && profile.values.len() > 1
                // A field that is mostly zero is more likely the count of checkers on one point of a board.
                && profile.values.get("0").is_none_or(|&zeros| 2 * zeros < profile.count)
        });
        let points = &points[..points.len().min(3 * FIELDS_TRIED)];
        let mut pairs = Vec::new();
        let mut with_die = Vec::new();
        for &from in points {
            for &to in points.iter().filter(|&&to| to != from) {
                let numbers = self.rows.iter().take(MANY_ROWS).filter_map(|row| {
                    Some((
                        integer(self.value(row, from)?)?,
                        integer(self.value(row, to)?)?,
                    ))
                });
                let on_board: Vec<(i64, i64)> = numbers
                    .filter(|&(from, to)| from > 0 && (1..24).contains(&to))
                    .collect();
                let is_short = |&&(from, to): &&(i64, i64)| matches!((from - to).rem_euclid(24), 1..=6 | 18..=23);
                let goes_down = on_board
                    .iter()
                    .filter(is_short)
                    .filter(|(from, to)| (from - to).rem_euclid(24) <= 6)
                    .count();
                let one_way = goes_down.max(on_board.iter().filter(is_short).count() - goes_down);
                let has_many_points = self.profile(from).values.len() > 6;
                if on_board.is_empty() || !has_many_points {
                    continue;
                }
                if 2 * one_way > on_board.len() {
                    pairs.push(vec![(Role::From, from), (Role::To, to)]);
                }
                if self.profile(to).is_mostly(self.profile(to).single_dice, 7)
                    && self.meaning(from) != Field::To
                {
                    with_die.push(vec![(Role::From, from), (Role::Die, to)]);
                }
            }
        }
        pairs.truncate(3 * FIELDS_TRIED);
        pairs.extend(with_die.into_iter().take(FIELDS_TRIED));
        pairs
    }

    /// A pair of fields, with the pairs that have the same names but for their numbers, as `from2` and `to2` have.
    fn with_like_pairs(&self, pair: &Roles) -> Roles {
        let like = |own: FieldId| {
            let mut fields = self.fields(|field, _| self.stem(field) == self.stem(own));
            fields.sort_by_key(|&field| (self.path(field).len(), self.path(field)));
            fields
        };
        let [(first, from), (second, to)] = pair[..] else {
            return pair.clone();
        };
        if self.stem(from) == self.stem(to) || self.stem(from).is_empty() {
            return pair.clone();
        }
        // There may be fewer `to` fields than `from` fields, if the last `from` is only ever used to bear off.
        let froms = like(from).into_iter().map(|field| (first, field));
        froms
            .chain(like(to).into_iter().map(|field| (second, field)))
            .collect()
    }

    /// The fields whose values are texts or lists with numbers in them.
    fn texts(&self) -> Vec<FieldId> {
        let mut texts = self.fields(|_, profile| {
            profile.numbers >= 2 * MIN_VALUES && !profile.is_mostly(profile.integers, 9)
        });
        let is_time = |value: &str| {
            value.starts_with("20")
                && value.len() >= 10
                && value.as_bytes()[2..4].iter().all(u8::is_ascii_digit)
        };
        texts.retain(|&field| {
            !self.profile(field).has_only(is_time) && !self.has_word(field, &["id", "uuid"])
        });
        texts.truncate(FIELDS_TRIED);
        texts
    }

    /// The tokens of these fields in the order of play, among the rolls that the layout finds.
    fn tokens(&self, layout: &Layout, fields: &[FieldId]) -> Vec<Mark> {
        let mut tokens = Vec::new();
        let marks = self.marked(layout, MANY_ROWS);
        for row in rows(&marks) {
            let end = Mark::new(MarkKind::RowEnd, row[row.len() - 1].span);
            let heading = row.iter().filter(|mark| {
                matches!(mark.kind, MarkKind::Roll(_) | MarkKind::Event(_, Some(_)))
            });
            tokens.extend(heading.clone());
            for mark in row.iter().filter(
                |mark| matches!(mark.kind, MarkKind::Fact { field, .. } if fields.contains(&field)),
            ) {
                tokens.push(end);
                tokenize(self.text, mark.span, &mut tokens);
            }
            tokens.push(end);
            if tokens.len() > MAX_TOKENS {
                break;
            }
        }
        tokens.dedup_by(|later, earlier| {
            later.kind == MarkKind::RowEnd && earlier.kind == MarkKind::RowEnd
        });
        tokens
    }

    /// The words of a field's name, less its numbers and colours: `move` for both `WhiteMove` and `move_2`.
    fn stem(&self, field: FieldId) -> Vec<String> {
        let mut words = name_words(self.path(field));
        words.retain(|word| !word.starts_with(char::is_numeric) && colour_of(word).is_none());
        words
    }

    /// Learns the spelling of steps in a field beside the dice.
    fn find_move_text(&self, orders: &[Layout], roll: &Roles) -> Option<Scored> {
        let mut texts = self.texts();
        texts.retain(|field| roll.iter().all(|(_, own)| own != field));
        // Fields whose names differ only by a number or a colour are tried together, as there may be a column for each
        // step or for each side.
        let all = self.fields(|_, _| true);
        let mut groups: Vec<Vec<FieldId>> = texts
            .iter()
            .map(|&first| {
                all.iter()
                    .copied()
                    .filter(|&other| {
                        other == first
                            || (self.stem(other) == self.stem(first)
                                && !self.stem(first).is_empty())
                    })
                    .collect()
            })
            .collect();
        groups.dedup();
        let mut found: Option<Scored> = None;
        for order in orders {
            let layout = self.with(order, roll);
            for group in &groups {
                let marks = self.tokens(&layout, group);
                let tokens = Tokens {
                    marks: &marks,
                    text: self.text,
                    has_rolls: true,
                };
                let Some(learnt) = tokens.learn(&layout).into_iter().next() else {
                    continue;
                };
                let roles: Roles = group.iter().map(|&field| (Role::Move, field)).collect();
                found = best(
                    found
                        .into_iter()
                        .chain([self.score(self.with(&learnt.layout, &roles), MANY_ROWS)]),
                );
            }
            if found.as_ref().is_some_and(Scored::is_mostly_whole) {
                break;
            }
        }
        found
    }

    /// Learns the spelling of whole turns in a field.
    fn find_text(&self, order: &Layout) -> Option<Scored> {
        best(
            self.texts()
                .into_iter()
                .filter(|&field| !self.path(field).contains("[*]"))
                .filter_map(|field| {
                    let marks = self.tokens(order, &[field]);
                    let tokens = Tokens::of(&marks, self.text);
                    let learnt = tokens.learn(order).into_iter().next()?;
                    Some(self.score(self.with(&learnt.layout, &[(Role::Text, field)]), MANY_ROWS))
                }),
        )
    }

    /// Two copies of the layout for each set of fields that holds a board: in one the board is the position after its
    /// row's move, and in the other the position before it.
    pub fn with_boards(&self, layout: &Layout) -> Vec<Layout> {
        let mut lists = self.fields(|field, profile| {
            profile.count >= MIN_VALUES
                && profile.numbers >= 2 * profile.count
                && !self.has_role(layout, field)
        });
        lists.truncate(FIELDS_TRIED);
        lists.sort();
        let mut sets: Vec<Vec<FieldId>> = lists.iter().map(|&field| vec![field]).collect();
        sets.extend(lists.windows(2).map(<[FieldId]>::to_vec));
        let mut counts = self.fields(|field, profile| {
            profile.count >= MIN_VALUES
                && self.key(field).contains(char::is_numeric)
                && !self.has_role(layout, field)
        });
        counts.sort();
        sets.extend(
            counts
                .windows(24)
                .chain(counts.windows(48))
                .take(2 * FIELDS_TRIED)
                .map(<[FieldId]>::to_vec),
        );
        let shows_start = |set: &Vec<FieldId>| {
            let values = self.rows.iter().filter_map(|row| {
                set.iter()
                    .map(|&field| self.value(row, field))
                    .collect::<Option<Vec<&str>>>()
            });
            values.take(FEW_ROWS).any(|values| {
                boards::stacks(&values)
                    .as_ref()
                    .and_then(boards::numberings)
                    .is_some()
            })
        };
        let mut layouts = Vec::new();
        for set in sets.into_iter().filter(shows_start) {
            let roles: Roles = set.into_iter().map(|field| (Role::Board, field)).collect();
            layouts.extend([false, true].map(|board_before_move| Layout {
                board_before_move,
                ..self.with(layout, &roles)
            }));
        }
        layouts
    }
}
