//! Finds the results in a table: two columns in which the same names recur, and a score between or beside them.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::cell::{MAX_COLUMNS, ProtocolCell, ProtocolRow};
use super::header::ProtocolColumn;
use super::list::List;
use super::roster::KnownNames;
use super::said::colour;
use super::tokens::TokenKind;
use crate::record::name_key;
use crate::rules::{BySide, Side};

/// The rows under one header.
#[derive(Clone, Copy)]
pub(super) struct ProtocolTable<'t, 'a> {
    pub roles: &'t [ProtocolColumn],
    pub rows: &'t [&'t ProtocolRow<'a>],
}

impl<'a> ProtocolTable<'_, 'a> {
    fn role(self, column: usize) -> ProtocolColumn {
        ProtocolColumn::at(self.roles, column)
    }

    /// The lists of results that the table holds, from left to right.
    pub fn lists(self, roster: &KnownNames) -> Vec<List> {
        if self.roles.contains(&ProtocolColumn::OfPlay) {
            return Vec::new();
        }
        let width = self.rows.iter().map(|row| row.len()).max().unwrap_or(0);
        let mut lists: Vec<List> = Vec::new();
        let mut start = 0;
        while let Some(names) = self.name_columns(start..width, roster) {
            let first = if lists.is_empty() {
                0
            } else {
                names[Side::White]
            };
            if let Some(before) = lists.last_mut() {
                before.columns.end = first;
            }
            lists.push(List {
                names,
                points: self.point_columns(names),
                columns: first..MAX_COLUMNS,
                above: BySide::default(),
            });
            start = names[Side::Black] + 1;
            // A column of winners has the same names again.
            while (start..width.min(start + 4)).any(|column| self.repeats(column, names)) {
                start += 1;
            }
        }
        lists
    }

    fn names_in(self, column: usize) -> Vec<Option<String>> {
        let name = |row: &&ProtocolRow| {
            row.get(column)?
                .name()
                .filter(|name| {
                    colour(name).is_none() || self.role(column) != ProtocolColumn::Winner
                })
                .map(words_key)
        };
        self.rows.iter().map(name).collect()
    }

    /// Whether a column mostly has one of the two players of its row.
    fn repeats(self, column: usize, names: BySide<usize>) -> bool {
        let [first, second] = names.0.map(|column| self.names_in(column));
        let own = self.names_in(column);
        let is_repeat = |&row: &usize| {
            let mut players = [&first[row], &second[row]].into_iter().flatten();
            own[row]
                .as_ref()
                .is_some_and(|own| players.any(|player| is_same_player(own, player)))
        };
        2 * (0..own.len()).filter(is_repeat).count() > own.iter().flatten().count()
    }

    /// The two columns that most often have two players, and the leftmost of equals.
    fn name_columns(self, among: Range<usize>, roster: &KnownNames) -> Option<BySide<usize>> {
        let is_beside_list = among.start > 0;
        let may_have_players = |&column: &usize| {
            matches!(
                self.role(column),
                ProtocolColumn::Player(_)
                    | ProtocolColumn::Winner
                    | ProtocolColumn::Loser
                    | ProtocolColumn::Unknown
            )
        };
        let columns: Vec<(usize, Vec<Option<String>>)> = among
            .filter(may_have_players)
            .map(|column| (column, self.names_in(column)))
            .filter(|(_, names)| names.iter().any(Option::is_some))
            .collect();
        // If the table has both players in one cell, a few rows may still have names in two columns by chance. So a
        // pair of columns must have names in more than a third as many rows as have a score.
        let rows_with_score = self
            .rows
            .iter()
            .filter(|row| row.iter().any(ProtocolCell::has_score))
            .count();
        let mut best = None;
        // To the right of another list, a single row with two names is only a header, so more than one is needed.
        let mut most = usize::from(is_beside_list);
        for (index, (left, first)) in columns.iter().enumerate() {
            // Between two players there may be a town or a club for each.
            for (right, second) in columns.iter().skip(index + 1).take(3) {
                let pairs: Vec<[&str; 2]> = first
                    .iter()
                    .zip(second)
                    .filter_map(|(first, second)| Some([first.as_deref()?, second.as_deref()?]))
                    // A column of winners may have only the surname.
                    .filter(|[first, second]| !is_same_player(first, second))
                    .collect();
                let names = BySide([*left, *right]);
                let is_beside_best =
                    best.is_none_or(|best: BySide<usize>| *left <= best[Side::Black]);
                if pairs.len() > most
                    && 3 * pairs.len() > rows_with_score
                    && is_beside_best
                    && self.are_opponents(names, &pairs, roster)
                {
                    best = Some(names);
                    most = pairs.len();
                }
            }
        }
        best
    }

    /// Whether two columns of words are players and their opponents, and not players and their towns.
    fn are_opponents(self, names: BySide<usize>, pairs: &[[&str; 2]], roster: &KnownNames) -> bool {
        let BySide([left, right]) = names;
        let [firsts, seconds] = [0, 1].map(|place| {
            pairs
                .iter()
                .map(|pair| pair[place])
                .collect::<FxHashSet<&str>>()
        });
        let are_players = |own: &FxHashSet<&str>, others: &FxHashSet<&str>| {
            let known = own
                .iter()
                .filter(|name| others.contains(*name) || roster.has(name));
            4 * known.count() >= own.len()
        };
        let recur = are_players(&firsts, &seconds) && are_players(&seconds, &firsts);
        let have_scores = |columns: Range<usize>| {
            let has_score = |row: &&&ProtocolRow| {
                row.get(columns.start..columns.end.min(row.len()))
                    .is_some_and(|cells| cells.iter().any(ProtocolCell::has_score))
            };
            2 * self.rows.iter().filter(has_score).count() >= pairs.len()
        };
        let are_headed = matches!(
            names.0.map(|column| self.role(column)),
            [ProtocolColumn::Player(_), ProtocolColumn::Player(_)]
                | [ProtocolColumn::Winner, ProtocolColumn::Loser]
                | [ProtocolColumn::Loser, ProtocolColumn::Winner]
        );
        // In a single round no name recurs. A second column with no repeats is then of players, as towns would repeat.
        let is_one_round = seconds.len() == pairs.len() && right == left + 1;
        let has_headed_pair = self
            .roles
            .iter()
            .filter(|role| matches!(role, ProtocolColumn::Player(_)))
            .count()
            >= 2;
        let has_points_between = self
            .point_columns(names)
            .is_some_and(|points| points[Side::Black] < right);
        let has_results = have_scores(left..right)
            || has_points_between
            || (is_one_round && have_scores(right..right + 2));
        recur
            || are_headed
            || (has_results && !self.roles.contains(&ProtocolColumn::Place) && !has_headed_pair)
    }

    fn point_columns(self, names: BySide<usize>) -> Option<BySide<usize>> {
        let BySide([left, right]) = names;
        let named: Vec<&ProtocolRow> = self
            .rows
            .iter()
            .copied()
            .filter(|row| {
                names
                    .0
                    .iter()
                    .all(|&column| row.get(column).and_then(ProtocolCell::name).is_some())
            })
            .collect();
        let mostly = |test: &dyn Fn(&ProtocolRow) -> bool| {
            2 * named.iter().filter(|row| test(row)).count() > named.len()
        };
        if mostly(&|row| {
            row.iter()
                .take(right + 3)
                .skip(left)
                .any(ProtocolCell::has_score)
        }) {
            return None;
        }
        let is_number =
            |cell: &ProtocolCell| matches!(cell.only_kind(), Some(TokenKind::Number(_)));
        let has_points = |&column: &usize| {
            matches!(
                self.role(column),
                ProtocolColumn::Points
                    | ProtocolColumn::Score
                    | ProtocolColumn::Unknown
                    | ProtocolColumn::Player(_)
            ) && mostly(&|row| row.get(column).is_some_and(|cell| cell.is_points()))
                && named
                    .iter()
                    .any(|row| row.get(column).is_some_and(is_number))
        };
        let columns: Vec<usize> = (left..right + 5).filter(has_points).collect();
        let headed: Vec<usize> = columns
            .iter()
            .copied()
            .filter(|&column| self.role(column) == ProtocolColumn::Points)
            .collect();
        match (&headed[..], &columns[..]) {
            (&[first, second, ..], _) | (_, &[first, second, ..]) => Some(BySide([first, second])),
            _ => None,
        }
    }
}

/// The keys of a name's words, with a space after each.
fn words_key(name: &str) -> String {
    name.split_whitespace()
        .map(|word| name_key(word) + " ")
        .collect()
}

/// Whether one key is the other, or one word of it.
fn is_same_player(first: &str, second: &str) -> bool {
    let has_word = |name: &str, word: &str| name.split_inclusive(' ').any(|own| own == word);
    first == second || has_word(first, second) || has_word(second, first)
}
