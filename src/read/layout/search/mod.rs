//! Finds the layout of a sample, which is the start of a file, by trying which one gives legal games.
//!
//! `text` and `fields` propose layouts from the commonest shapes of numbers and the values of fields. `score` ranks
//! them cheaply, by how well the steps fit the rolls beside them. The best few are then used to read the whole sample,
//! and `merit` replays their games.

mod fields;
mod games;
mod improvements;
mod merit;
mod owners;
mod rows;
mod sample;
mod score;
mod shapes;
mod text;

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::across::turned_upright;
use super::description::{Delimiter, Layout, Role, Structure};
use super::marks::{FieldId, Mark, MarkKind, Meaning};
use super::reader::LayoutReader;
use super::spelling::Speller;
use crate::read::forms::Field;
use crate::read::{More, Records};
use crate::record::NoLayout;
use games::{game_patterns, lines_by_id};

pub(in crate::read) use merit::{Merit, has_id_for_name, may_hide_moves, unread_parts};
pub(super) use rows::SampleRows;
pub(super) use text::Tokens;

/// Rows of play may lie in so many lists, one inside another.
const MAX_DEPTH: usize = 4;

const MAX_COLUMNS_A_GAME: usize = 12;
const CHANGES_TRIED_TOGETHER: usize = 2;

/// A layout, and how well the rules bear it out.
#[derive(Clone)]
pub(in crate::read) struct Candidate {
    pub layout: Layout,
    pub merit: Merit,
}

pub(crate) struct Sample<'a> {
    pub text: &'a str,
    /// It is all of its file.
    pub is_whole: bool,
}

/// Whether a layout may have missed games: a table with no field for the game may have others in other columns.
fn may_have_more_games(layout: &Layout) -> bool {
    layout.form == Structure::Table && !layout.has_field(Role::Game)
}

fn changed(layout: &Layout, change: impl FnOnce(&mut Layout)) -> Layout {
    let mut layout = layout.clone();
    change(&mut layout);
    layout
}

/// The layout without each of its later additions, as one may have made some turns fit their dice by chance.
fn simpler_layouts(layout: &Layout) -> Vec<Layout> {
    let mut all = Vec::new();
    let mut add = |change: &dyn Fn(&mut Layout)| all.push(changed(layout, change));
    for index in 1..layout.lines.step.len() {
        add(&|layout| drop(layout.lines.step.remove(index)));
    }
    for index in 1..layout.lines.roll.len() {
        add(&|layout| drop(layout.lines.roll.remove(index)));
    }
    for word in layout.lines.times.keys() {
        add(&|layout| layout.lines.times.retain(|own, _| own != word));
    }
    for meaning in layout.events.keys() {
        add(&|layout| layout.events.retain(|own, _| own != meaning));
    }
    let ends = layout.field_names(Role::To).len().max(1);
    for index in ends..layout.field_names(Role::From).len() {
        add(&|layout| drop(layout.fields.entry(Role::From).or_default().0.remove(index)));
    }
    all
}

impl Sample<'_> {
    pub fn has_layout(&self) -> bool {
        self.find_layout().is_ok()
    }

    /// The layout that the rules bear out best, or why there is none.
    pub(in crate::read) fn find_layout(&self) -> Result<Candidate, NoLayout> {
        // A dump's statements can pass for the rows of a table, with the wrong values for names.
        if self
            .text
            .lines()
            .any(|line| line.starts_with("INSERT INTO "))
        {
            return Err(NoLayout::Sql);
        }
        let mut candidates = self.candidates();
        // If a layout of fields is borne out, a layout of plain text stays in the running only if it finds the same
        // games, is flawless, or fits more moves. Otherwise it has probably cut the games in the wrong places.
        let by_fields = candidates
            .iter()
            .filter(|found| found.layout.form != Structure::Text && found.merit.is_evidence());
        if let Some(fields) = by_fields
            .map(|found| found.merit)
            .max_by_key(|merit| merit.points)
        {
            candidates.retain(|found| {
                let merit = found.merit;
                found.layout.form != Structure::Text
                    || merit.digest == fields.digest
                    || merit.is_flawless
                    || merit.fitting_moves > fields.fitting_moves
            });
        }
        // A log's own fields name its players better than the words around the same moves do.
        let is_named_log = |found: &&Candidate| {
            found.layout.form != Structure::Text
                && [Role::Game, Role::Player]
                    .iter()
                    .any(|&role| found.layout.has_field(role))
                && !found.merit.has_nameless_game
                && found.merit.is_evidence()
        };
        if let Some(log) = candidates.iter().find(is_named_log).cloned() {
            candidates.retain(|found| {
                found.layout.form == log.layout.form || found.merit.digest != log.merit.digest
            });
        }
        candidates.sort_by_key(|candidate| -candidate.merit.points);
        let mut proved = candidates
            .iter()
            .filter(|candidate| candidate.merit.is_evidence());
        let Some(best) = proved.next() else {
            return Err(self.cause(
                candidates
                    .iter()
                    .map(|candidate| candidate.merit)
                    .max_by_key(|merit| merit.moves),
            ));
        };
        let is_rival = |other: &Candidate| {
            other.merit.is_flawless
                && other.merit.moves == best.merit.moves
                && other.merit.digest != best.merit.digest
        };
        if best.merit.is_flawless && self.is_whole && proved.any(is_rival) {
            return Err(NoLayout::TwoReadings);
        }
        Ok(best.clone())
    }

    /// The layouts that were worth a replay, those of fields before those of text.
    pub(in crate::read) fn candidates(&self) -> Vec<Candidate> {
        let mut all: Vec<Candidate> = Vec::new();
        let is_settled = |all: &[Candidate]| {
            all.iter().any(|found| {
                let (merit, layout) = (found.merit, &found.layout);
                let has_all_names = merit.is_certain
                    || (layout.form == Structure::Table && self.has_only_figures());
                merit.is_evidence()
                    && (merit.is_flawless || merit.has_only_fouls())
                    && has_all_names
                    && !may_have_more_games(layout)
            })
        };
        let delimiter = self.delimiter();
        let has_cells = delimiter.is_some()
            && !(delimiter == Some(Delimiter::Comma) && self.has_typed_commas());
        let has_keys = self.text.matches("\":").count()
            + self.text.matches("':").count()
            + self.text.matches('=').count()
            > 2 * merit::MIN_MOVES;
        let is_json = self.is_json();
        if has_cells && !is_json {
            all.extend(self.search_fields(Layout {
                form: Structure::Table,
                delimiter,
                ..Layout::default()
            }));
        }
        if (has_keys || is_json) && !is_settled(&all) {
            all.extend(self.search_fields(Layout {
                form: Structure::Objects,
                ..Layout::default()
            }));
        }
        let has_fields = |all: &[Candidate]| {
            all.iter()
                .any(|found| found.layout.form == Structure::Objects && found.merit.is_evidence())
        };
        if is_settled(&all) || (is_json && has_fields(&all)) {
            return all;
        }
        // Tabs, bars and commas stand in plain text too.
        let is_sheet = self.is_spreadsheet(delimiter);
        if !is_sheet || self.has_typed_commas() {
            all.extend(self.search_text(Layout::default()));
        }
        if !has_cells && self.may_be_wrapped() && !all.iter().any(|found| found.merit.is_flawless) {
            all.extend(self.search_text(Layout {
                wrapped: true,
                ..Layout::default()
            }));
        }
        if has_cells && !is_json && !is_settled(&all) {
            all.extend(self.search_text(Layout {
                delimiter,
                ..Layout::default()
            }));
        }
        if !all.iter().any(|found| found.merit.is_evidence()) {
            all.extend(delimiter.and_then(|delimiter| self.search_across(delimiter)));
        }
        all
    }

    fn search_across(&self, delimiter: Delimiter) -> Option<Candidate> {
        let upright = Sample {
            text: &turned_upright(self.text, delimiter)?,
            ..*self
        };
        Some(self.weighed(Layout {
            delimiter: Some(delimiter),
            columns_per_block: NonZeroUsize::new(1),
            ..upright.search_text(Layout::default())?.layout
        }))
    }

    fn weighed(&self, layout: Layout) -> Candidate {
        let mut records = Records::default();
        LayoutReader::new(Arc::new(layout.clone())).feed(self.text, More::None, &mut records);
        let merit = Merit::of(&records, self.is_whole);
        Candidate { layout, merit }
    }

    /// Takes a change to the best layout so far if the replay is the better for it.
    fn try_change(&self, best: &mut Candidate, change: impl FnOnce(&mut Layout)) {
        let other = self.weighed(changed(&best.layout, change));
        if other.merit.improves_on(best.merit) {
            *best = other;
        }
    }

    fn search_text(&self, mut base: Layout) -> Option<Candidate> {
        let mut marks = self.tokens(&base);
        let mut learnt = Tokens::of(&marks, self.text).learn(&base);
        if learnt.is_empty() {
            let mut parts = lines_by_id(&marks, self.text).into_iter();
            let of_part = |part: Vec<Mark>| {
                Some(Tokens::of(&part, self.text).learn(&base)).filter(|learnt| !learnt.is_empty())
            };
            learnt = parts.find_map(of_part).unwrap_or_default();
        }
        if learnt.is_empty() {
            base.lines.numbers = Tokens::of(&marks, self.text).words_for_dice();
            if base.lines.numbers.len() < 6 {
                return None;
            }
            marks = Speller::new(&base).with_words_read(&marks);
            learnt = Tokens::of(&marks, self.text).learn(&base);
        }
        let tokens = Tokens::of(&marks, self.text);
        let mut learnt = learnt.into_iter();
        let mut best = self.weighed(learnt.next()?.layout);
        let other_rolls: Vec<Layout> = learnt.map(|other| other.layout).collect();
        for _ in 0..CHANGES_TRIED_TOGETHER {
            if best.merit.is_flawless && best.merit.is_certain {
                break;
            }
            let variants = self
                .variants(&best, &tokens, &other_rolls)
                .into_iter()
                .rev();
            let better = variants
                .map(|layout| self.weighed(layout))
                .filter(|found| found.merit.improves_on(best.merit))
                .max_by_key(|found| found.merit.points);
            match better {
                Some(better) => best = better,
                None => break,
            }
        }
        Some(best)
    }

    /// The layouts that differ from this one in something that only a replay can show.
    fn variants(&self, best: &Candidate, tokens: &Tokens, other_rolls: &[Layout]) -> Vec<Layout> {
        let layout = &best.layout;
        let mut all = simpler_layouts(layout);
        if best.merit.is_flawless {
            return all;
        }
        let mut add = |change: &dyn Fn(&mut Layout)| all.push(changed(layout, change));
        for other in other_rolls {
            add(&|layout| layout.lines.roll.clone_from(&other.lines.roll));
        }
        // A reply may quote the move that it answers.
        if self.lines().any(|line| line.starts_with('>')) {
            add(&|layout| layout.add_event(Meaning::Skip, ">"));
        }
        for pattern in game_patterns(tokens, layout) {
            add(&|layout| layout.lines.game = vec![pattern.clone()]);
        }
        if best.merit.is_in_order() {
            return all;
        }
        add(&|layout| layout.newest_first = true);
        // Where each roll has a line of its own, it stands below its move only because the lines run backwards.
        if layout.dice_after_move {
            add(&|layout| (layout.newest_first, layout.dice_after_move) = (true, false));
        }
        if layout.delimiter.is_some()
            && layout
                .columns_per_game
                .or(layout.columns_per_block)
                .is_none()
        {
            for width in 2..=MAX_COLUMNS_A_GAME {
                add(&|layout| layout.columns_per_game = NonZeroUsize::new(width));
                add(&|layout| layout.columns_per_block = NonZeroUsize::new(width));
            }
        }
        all
    }

    fn search_fields(&self, base: Layout) -> Vec<Candidate> {
        let mut all = Vec::new();
        for depth in 0..=MAX_DEPTH {
            let rows = SampleRows::of(self.text, &base, depth);
            let keys = rows.key_fields();
            for scored in rows
                .find_play(&base, &keys)
                .into_iter()
                .filter(|scored| scored.layout.depth() == depth)
            {
                all.push(self.completed(scored.layout, &rows, &keys));
            }
            let has_deeper_lists = rows
                .fields(|field, _| rows.path(field).contains("[*]"))
                .len()
                > 1;
            if !has_deeper_lists
                || all
                    .iter()
                    .any(|found| found.merit.is_flawless && found.merit.is_evidence())
            {
                break;
            }
        }
        all
    }

    /// Adds what only a replay can show to a layout that finds the turns: whose each row is, and in what order they go.
    fn completed(&self, layout: Layout, rows: &SampleRows, keys: &[FieldId]) -> Candidate {
        let with_key = |key: Option<FieldId>, newest_first| {
            let mut layout = Layout {
                newest_first,
                ..layout.clone()
            };
            layout.fields.remove(&Role::Game);
            for field in key
                .into_iter()
                .chain(key.and_then(|key| rows.joined_key(key)))
            {
                layout.add_field(Role::Game, rows.path(field));
            }
            self.weighed(rows.with_players(&layout))
        };
        let mut keyless = layout.clone();
        keyless.fields.remove(&Role::Game);
        let free = keys
            .iter()
            .copied()
            .filter(|&key| !rows.has_role(&keyless, key));
        let (named, unnamed): (Vec<_>, Vec<_>) = free.partition(|&key| rows.is_named_for_game(key));
        let has_ids = |key| {
            let profile = rows.profile(key);
            2 * profile.count > rows.rows.len()
                && profile.has_only(|id| id.contains(char::is_numeric))
        };
        let has_named_keys = matches!(named[..], [key] if has_ids(key));
        let mut tries = named
            .into_iter()
            .map(Some)
            .chain([None])
            .chain(unnamed.into_iter().map(Some));
        let mut best = with_key(tries.next().flatten(), layout.newest_first);
        let others =
            tries.flat_map(|key| [(key, layout.newest_first), (key, !layout.newest_first)]);
        for (key, newest_first) in others.chain([(keys.first().copied(), !layout.newest_first)]) {
            let has_named_key = best.layout.has_field(Role::Game) && has_named_keys;
            let is_sound = best.merit.is_flawless && best.merit.is_certain;
            let is_settled = is_sound || (has_named_key && best.merit.has_only_fouls());
            if !is_settled {
                let other = with_key(key, newest_first);
                if other.merit.points > best.merit.points {
                    best = other;
                }
            }
        }
        if !best.merit.is_flawless {
            for simpler in simpler_layouts(&best.layout) {
                self.try_change(&mut best, |layout| *layout = simpler);
            }
        }
        // Games that follow one another can be told apart with no key field, but then have no id. So a key is added if
        // it gives the same games and no fewer points.
        if !best.layout.has_field(Role::Game) && best.layout.depth() == 0 {
            let keyed = keys
                .iter()
                .map(|&key| with_key(Some(key), best.layout.newest_first));
            let is_as_good = |found: &Candidate| {
                found.merit.digest == best.merit.digest && found.merit.points >= best.merit.points
            };
            best = keyed.take(2).find(is_as_good).unwrap_or(best);
        }
        for counter in rows.counters(&best.layout) {
            if !best.merit.is_flawless {
                self.try_change(&mut best, |layout| {
                    layout.order = Some(rows.path(counter).into());
                    layout.fields.remove(&Role::Player);
                    *layout = rows.with_players(layout);
                });
            }
            if matches!(rows.meaning(counter), Field::Number | Field::Move)
                && !best.layout.has_field(Role::Turn)
            {
                let numbered = self.weighed(rows.with(&best.layout, &[(Role::Turn, counter)]));
                if numbered.merit.points >= best.merit.points {
                    best = numbered;
                }
            }
        }
        if !best.layout.has_field(Role::Board) {
            let agrees = |layout: &Layout| {
                let marks = rows.marked(layout, fields::MANY_ROWS);
                let other_boards = marks
                    .iter()
                    .filter(|mark| mark.kind == MarkKind::OtherBoard);
                10 * other_boards.count() < marks.iter().filter(|mark| mark.is_roll()).count()
            };
            if let Some(layout) = rows.with_boards(&best.layout).into_iter().find(agrees) {
                best.layout = layout;
                best.merit.has_boards = true;
                // One point more makes this layout win over an equal one that ignores the boards.
                best.merit.points += 1;
            }
        }
        best
    }
}
