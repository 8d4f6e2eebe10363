//! A sample as rows of fields, and what kind of values each field has.

use std::collections::{BTreeMap, HashMap};

use super::score::Scored;
use crate::read::forms::{Field, field, name_words};
use crate::read::layout::cast::is_type_wrapper;
use crate::read::layout::description::{Layout, Role, Structure};
use crate::read::layout::drafts::in_play;
use crate::read::layout::fields::{RowMarker, faces, integer, is_blank};
use crate::read::layout::marks::{FieldId, Mark, MarkKind};
use crate::read::layout::sheet::{Columns, sheet_rows};
use crate::read::layout::walker::{FieldNames, Leaf, LeafRow, Walker};
use crate::record::Span;

/// At most this many distinct values are counted for each field.
const MAX_DISTINCT: usize = 300;

pub(in crate::read::layout) struct SampleRow {
    pub leaves: Vec<Leaf>,
    pub span: Span,
}

/// What the values of one field are like.
#[derive(Clone, Default)]
pub(in crate::read::layout) struct Profile<'a> {
    /// How many values it has that are not blank.
    pub count: usize,
    pub values: BTreeMap<&'a str, usize>,
    pub integers: usize,
    /// Numbers that may be a point, or off.
    pub points: usize,
    pub single_dice: usize,
    pub rolls: usize,
    /// How many numbers its values have in them in all.
    pub numbers: usize,
}

pub(in crate::read::layout) struct SampleRows<'a> {
    pub text: &'a str,
    pub names: FieldNames,
    pub rows: Vec<SampleRow>,
    pub profiles: Vec<Profile<'a>>,
}

impl<'a> SampleRows<'a> {
    /// `layout` gives the form and the delimiter.
    pub fn of(text: &'a str, layout: &Layout, depth: usize) -> SampleRows<'a> {
        let mut walker = Walker::new(depth);
        let mut rows = Vec::new();
        let mut keep = |row: LeafRow, _: &FieldNames| {
            if !row.leaves.is_empty() {
                rows.push(SampleRow {
                    leaves: row.leaves.to_vec(),
                    span: row.span,
                });
            }
        };
        if layout.form == Structure::Objects {
            walker.walk(text, true, &mut keep);
        } else {
            let mut columns = Columns::default();
            let mut named = Vec::new();
            for row in sheet_rows(text, layout.delimiter.unwrap_or_default()) {
                if !columns.take_header(&row.cells, text) {
                    columns.name(&row.cells, &mut walker.names, &mut named);
                    walker.walk_cells(text, &named, row.span, &mut keep);
                }
            }
        }
        let mut profiles = vec![Profile::default(); walker.names.len()];
        for leaf in rows.iter().flat_map(|row| &row.leaves) {
            profiles[usize::from(leaf.field.0)].note(&text[leaf.span.range()]);
        }
        SampleRows {
            text,
            names: walker.names,
            rows,
            profiles,
        }
    }

    pub fn path(&self, field: FieldId) -> &str {
        self.names.path(field)
    }

    /// The last key of a field's path.
    pub fn key(&self, field: FieldId) -> &str {
        self.path(field)
            .rsplit('.')
            .find(|key| !is_type_wrapper(key))
            .unwrap_or_default()
    }

    pub fn meaning(&self, own: FieldId) -> Field {
        field(self.key(own))
    }

    pub fn has_word(&self, field: FieldId, wanted: &[&str]) -> bool {
        name_words(self.path(field))
            .iter()
            .any(|word| wanted.contains(&word.as_str()))
    }

    pub fn profile(&self, field: FieldId) -> &Profile<'a> {
        &self.profiles[usize::from(field.0)]
    }

    /// The fields that pass a test, those with the most values first.
    pub fn fields(&self, test: impl Fn(FieldId, &Profile) -> bool) -> Vec<FieldId> {
        let all = (1..self.profiles.len()).map(|index| FieldId(index as u16));
        let mut fields: Vec<FieldId> = all
            .filter(|&field| self.profile(field).count > 0 && test(field, self.profile(field)))
            .collect();
        fields.sort_by_key(|&field| std::cmp::Reverse(self.profile(field).count));
        fields
    }

    pub fn value(&self, row: &SampleRow, field: FieldId) -> Option<&'a str> {
        let leaf = row.leaves.iter().find(|leaf| leaf.field == field)?;
        Some(&self.text[leaf.span.range()]).filter(|value| !is_blank(value))
    }

    /// The first value that these marks have for a field which has no role.
    pub fn fact(&self, marks: &[Mark], wanted: FieldId) -> Option<&'a str> {
        let is_wanted =
            |mark: &&Mark| matches!(mark.kind, MarkKind::Fact { field, .. } if field == wanted);
        Some(marks.iter().find(is_wanted)?.text(self.text))
    }

    pub fn has_role(&self, layout: &Layout, field: FieldId) -> bool {
        layout.role_of(self.path(field)).is_some()
    }

    pub fn with(&self, layout: &Layout, roles: &[(Role, FieldId)]) -> Layout {
        let mut layout = layout.clone();
        for &(role, field) in roles {
            layout.add_field(role, self.path(field));
        }
        layout
    }

    /// The marks of the sample's rows, game by game and in the order of play. It stops after `limit` rows, counted from
    /// the first that has a roll or a step.
    pub fn marked(&self, layout: &Layout, limit: usize) -> Vec<Mark> {
        let mut marker = RowMarker::new(layout);
        let mut games: Vec<Vec<Mark>> = vec![Vec::new()];
        let mut by_key = HashMap::new();
        let mut current = 0;
        let mut marks = Vec::new();
        let mut with_play = 0;
        for row in &self.rows {
            marks.clear();
            let row = LeafRow {
                leaves: &row.leaves,
                span: row.span,
                opens_game: false,
            };
            if let Some(key) = marker.mark(&row, &self.names, self.text, &mut marks) {
                current = *by_key.entry(&self.text[key.range()]).or_insert(games.len());
                games.resize(games.len().max(current + 1), Vec::new());
            }
            games[current].extend_from_slice(&marks);
            with_play += usize::from(with_play > 0 || marks.iter().any(Mark::is_play));
            if with_play >= limit {
                break;
            }
        }
        games
            .iter()
            .flat_map(|game| in_play(game, self.text, layout).into_owned())
            .collect()
    }

    pub fn score(&self, layout: Layout, limit: usize) -> Scored {
        let marks = self.marked(&layout, limit);
        Scored::of(layout, &marks)
    }
}

impl<'a> Profile<'a> {
    fn note(&mut self, value: &'a str) {
        if is_blank(value) {
            return;
        }
        self.count += 1;
        if self.values.len() < MAX_DISTINCT || self.values.contains_key(value) {
            *self.values.entry(value).or_default() += 1;
        }
        let number = integer(value);
        self.integers += usize::from(number.is_some());
        self.points += usize::from(number.is_some_and(|number| (-7..=31).contains(&number)));
        match Some(value)
            .filter(|value| value.len() < 100)
            .and_then(faces)
        {
            Some((_, 1)) => self.single_dice += 1,
            Some(_) => self.rolls += 1,
            None => {}
        }
        self.numbers += value
            .split(|sign: char| !sign.is_ascii_digit())
            .filter(|figures| (1..=2).contains(&figures.len()))
            .count();
    }

    /// Whether each of its values passes the test.
    pub fn has_only(&self, test: impl Fn(&str) -> bool) -> bool {
        self.values.keys().all(|value| test(value))
    }

    /// Whether `part`, a count of some of the field's values, is at least `tenths` tenths of them all.
    pub fn is_mostly(&self, part: usize, tenths: usize) -> bool {
        10 * part >= tenths * self.count
    }
}
