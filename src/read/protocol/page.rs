//! Goes through the lines of a protocol, and gives each to the reader for its shape.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::cell::{MAX_COLUMNS, ProtocolCell, ProtocolRow};
use super::entry::{Pairing, ProtocolEntry};
use super::grid::{Grid, spaced_row};
use super::header::{ProtocolColumn, header};
use super::headings::round_named;
use super::line::LineReader;
use super::list::List;
use super::reconcile::reconcile;
use super::roster::KnownNames;
use super::section::ProtocolSection;
use super::table::ProtocolTable;
use super::text::TextLine;
use super::tokens::{Token, tokens};
use crate::read::More;
use crate::read::forms::Splitter;
use crate::read::grammar::BlockText;
use crate::read::grammar::chat::message_prefix;
use crate::record::{Key, name_key};
use crate::rules::Side;

/// A longer line is prose or data, and is not searched for results.
const MAX_LINE_BYTES: usize = 2000;

/// What earlier lines of a file mean for later ones.
#[derive(Clone, Default)]
pub(super) struct PageMemory {
    roster: KnownNames,
    section: ProtocolSection,
    roles: Vec<ProtocolColumn>,
    lists: Vec<List>,
}

/// A run of whole lines of a protocol, which are read together.
pub(super) struct Page<'a> {
    source: BlockText<'a>,
    lines: Vec<&'a str>,
    rows: Vec<ProtocolRow<'a>>,
    /// The tokens of each whole line. They are made on demand, as a table's rows are read by their cells.
    tokens: Vec<OnceCell<Vec<Token<'a>>>>,
}

impl<'a> Page<'a> {
    pub fn new(text: &'a str) -> Page<'a> {
        let source = BlockText(text);
        let lines: Vec<&str> = text
            .lines()
            .filter(|line| line.len() <= MAX_LINE_BYTES && !is_ruling(line))
            .collect();
        let delimiter = delimiter(&lines);
        let mut splitter = Splitter::default();
        let mut row = |line: &&'a str| {
            let cells = splitter
                .row(line.as_bytes(), delimiter, More::None)
                .map(|row| row.cells);
            let cells = cells.into_iter().flatten().take(MAX_COLUMNS);
            cells
                .map(|cell| {
                    ProtocolCell::new(source.text(cell).trim_start_matches('\u{feff}'), source)
                })
                .collect()
        };
        let mut rows: Vec<ProtocolRow> = lines.iter().map(&mut row).collect();
        for row in &mut rows {
            if let [line] = &row[..]
                && let Some(cells) = spaced_row(line, source)
            {
                *row = cells;
            }
        }
        Page {
            source,
            tokens: vec![OnceCell::new(); lines.len()],
            lines,
            rows,
        }
    }

    /// Reads the page twice, as only its results show who the players are.
    pub fn entries(&self, memory: &mut PageMemory) -> Vec<ProtocolEntry> {
        memory.roster.has_commas |= self.has_commas_in_names();
        self.learn_particles(&mut memory.roster);
        self.learn_names(memory);
        let mut entries = self.read(memory);
        reconcile(&mut entries);
        entries
    }

    /// Whether it is a table with a row for each player, as a list of entrants and the final places are.
    pub fn is_list_of_players(&self) -> bool {
        let mut headers = self
            .rows
            .iter()
            .enumerate()
            .filter_map(|(index, row)| Some((index, header(row)?)));
        let Some((index, roles)) = headers.next() else {
            return false;
        };
        let has_each_once = |column: usize| {
            let rows = self.rows[index + 1..].iter();
            let names: Vec<&str> = rows.filter_map(|row| row.get(column)?.name()).collect();
            names.len() > 2 && names.iter().collect::<FxHashSet<_>>().len() == names.len()
        };
        let may_have_names = |&column: &usize| {
            matches!(
                roles[column],
                ProtocolColumn::Player(None) | ProtocolColumn::Unknown
            )
        };
        (0..roles.len())
            .find(may_have_names)
            .is_some_and(has_each_once)
    }

    /// Whether most lines with a score have two names such as `Lee, Anna`.
    fn has_commas_in_names(&self) -> bool {
        let is_name = |three: &&[Token]| {
            let is_capital =
                |token: &Token| token.is_word() && token.text.starts_with(char::is_uppercase);
            three[1].text == ","
                && three[1].span.end < three[2].span.start
                && is_capital(&three[0])
                && is_capital(&three[2])
        };
        let with_score = (0..self.lines.len())
            .filter(|&index| self.rows[index].iter().any(ProtocolCell::has_score));
        let with_commas = with_score
            .clone()
            .filter(|&index| self.tokens(index).windows(3).filter(is_name).count() == 2);
        2 * with_commas.count() > with_score.count()
    }

    /// Shows the roster what stands before each word with a capital, in the cells that have a score.
    fn learn_particles(&self, roster: &mut KnownNames) {
        for tokens in self.rows.iter().flatten().map(|cell| &cell.tokens) {
            let has_score = tokens.iter().any(Token::is_score);
            let mut before = "";
            for token in tokens.iter().filter(|_| has_score) {
                let is_lower = token.text.starts_with(char::is_lowercase);
                if token.is_word() && !is_lower {
                    roster.add_word(before, token.text);
                }
                before = if token.is_word() && is_lower {
                    token.text
                } else {
                    ""
                };
            }
        }
    }

    /// Adds to the roster the names in the results that can be recognised by their shape, without knowing the players.
    fn learn_names(&self, memory: &mut PageMemory) {
        let mut trial = memory.clone();
        let mut bare = Vec::new();
        let mut firm = Vec::new();
        self.each_line(&mut trial, |index, pairings, memory| {
            for (pairing, _) in &pairings {
                if pairing.is_decided() {
                    firm.push((pairing.clone(), false));
                }
            }
            if pairings.is_empty() {
                let reader = LineReader {
                    source: self.source,
                    roster: &memory.roster,
                };
                for found in reader.pairings(self.tokens(index)) {
                    if found.is_firm() {
                        firm.push((found.pairing, found.is_declined));
                    } else if found.pairing.is_decided() {
                        bare.push(found.pairing);
                    }
                }
            }
        });
        let roster = &mut memory.roster;
        for (pairing, is_declined) in &firm {
            roster.add(&pairing.names[Side::White]);
            if !is_declined && !pairing.is_bye() {
                roster.add(&pairing.names[Side::Black]);
            }
        }
        // Two names with no link may be a player and a town in a table of places. An opponent is told from a town by
        // standing first in some other pair.
        let firsts: FxHashSet<String> = bare
            .iter()
            .map(|pairing| name_key(&pairing.names[Side::White]))
            .collect();
        let has_player_second =
            |pairing: &Pairing| firsts.contains(&name_key(&pairing.names[Side::Black]));
        roster.has_bare_pairs |= bare
            .iter()
            .filter(|pairing| has_player_second(pairing))
            .count()
            > firm.len().max(1);
        bare.retain(|pairing| roster.has_bare_pairs || has_player_second(pairing));
        for name in bare.iter().flat_map(|pairing| &pairing.names.0) {
            roster.add(name);
        }
    }

    /// Calls `visit` with the index of each line that is no header, and the results that the line has as a row of a
    /// table. The flag beside a result says whether it is from a cross-table, for which `visit` is called once for each
    /// result.
    fn each_line(
        &self,
        memory: &mut PageMemory,
        mut visit: impl FnMut(usize, Vec<(Pairing, bool)>, &mut PageMemory),
    ) {
        let headers: Vec<Option<Vec<ProtocolColumn>>> =
            self.rows.iter().map(|row| header(row)).collect();
        let mut index = 0;
        while index < self.rows.len() {
            if let Some(roles) = &headers[index] {
                memory.roles.clone_from(roles);
                memory.lists.clear();
            }
            let is_other_header = |&row: &usize| {
                headers[row]
                    .as_ref()
                    .is_some_and(|roles| *roles != memory.roles)
            };
            let end = (index..self.rows.len())
                .find(is_other_header)
                .unwrap_or(self.rows.len());
            if memory.lists.is_empty() {
                let body: Vec<&ProtocolRow> = (index..end)
                    .filter(|&row| headers[row].is_none())
                    .map(|row| &self.rows[row])
                    .collect();
                let table = ProtocolTable {
                    roles: &memory.roles,
                    rows: &body,
                };
                memory.lists = table.lists(&memory.roster);
            }
            while index < end {
                if let Some(grid) = Grid::at(&self.rows[index..end]) {
                    for (row, pairing) in grid.pairings() {
                        visit(index + row, vec![(pairing, true)], memory);
                    }
                    index += grid.height();
                    continue;
                }
                if headers[index].is_none() {
                    let PageMemory { lists, roles, .. } = memory;
                    let pairings = lists
                        .iter_mut()
                        .filter_map(|list| list.pairing(&self.rows[index], roles));
                    let pairings = pairings.map(|pairing| (pairing, false)).collect();
                    visit(index, pairings, memory);
                }
                index += 1;
            }
        }
    }

    fn read(&self, memory: &mut PageMemory) -> Vec<ProtocolEntry> {
        let mut entries = Vec::new();
        let mut waiting: Option<Pairing> = None;
        self.each_line(memory, |index, mut pairings, memory| {
            let start = self.source.offset(self.lines[index].as_bytes());
            let own_tags = self.take_headed_cells(index, memory);
            pairings.retain(|(pairing, _)| {
                let are_players = pairing.names.0.iter().all(|name| memory.roster.has(name));
                are_players
                    || pairing.is_decided()
                    || (pairing.verdict.is_some() && !memory.section.is_standings)
            });
            let first_new = entries.len();
            if pairings.is_empty() {
                let line = TextLine {
                    text: self.lines[index],
                    tokens: self.tokens(index),
                    reader: LineReader {
                        source: self.source,
                        roster: &memory.roster,
                    },
                };
                line.read(&mut memory.section, &mut waiting, &mut entries);
                memory.lists.iter_mut().for_each(List::forget_names);
            }
            for (pairing, is_of_cross_table) in pairings {
                let tokens: Vec<Token> = self.unheaded_tokens(index, &memory.roles);
                memory.section.take_lead_in(&tokens);
                let entry = memory.section.entry(pairing, start, &tokens);
                entries.push(ProtocolEntry {
                    is_of_cross_table,
                    ..entry
                });
            }
            for entry in entries.iter_mut().skip(first_new) {
                for (key, value) in &own_tags {
                    match key {
                        Key::Match => entry.length = value.parse().ok().or(entry.length),
                        _ => entry.tags.insert(0, (*key, value.to_string())),
                    }
                }
            }
        });
        entries
    }

    /// Gives the section a row's round, date and event, which apply to later rows too, as merged cells do. Returns the
    /// tags that apply to this row alone.
    fn take_headed_cells(&self, index: usize, memory: &mut PageMemory) -> Vec<(Key, &'a str)> {
        let mut tags = Vec::new();
        let row = &self.rows[index];
        if row.iter().filter(|cell| !cell.text.is_empty()).count() < 2 {
            return tags;
        }
        for (cell, &role) in row
            .iter()
            .zip(&memory.roles)
            .filter(|(cell, _)| !cell.text.is_empty())
        {
            match role {
                ProtocolColumn::Round => memory.section.round = round_named(cell.text),
                ProtocolColumn::Tag(key @ (Key::Date | Key::Event)) => {
                    memory.section.set(key, cell.text)
                }
                ProtocolColumn::Tag(key) => tags.push((key, cell.text)),
                ProtocolColumn::Length => tags.push((Key::Match, cell.text)),
                _ => {}
            }
        }
        tags
    }

    /// The tokens of a row's cells that may give a round, a length or a date with no heading to say so.
    fn unheaded_tokens(&self, index: usize, roles: &[ProtocolColumn]) -> Vec<Token<'a>> {
        let cells = self.rows[index].iter().enumerate();
        let unheaded = cells.filter(|(column, _)| {
            matches!(
                ProtocolColumn::at(roles, *column),
                ProtocolColumn::Unknown | ProtocolColumn::Length | ProtocolColumn::Ignored
            )
        });
        unheaded
            .flat_map(|(_, cell)| cell.tokens.iter().copied())
            .collect()
    }

    /// The tokens of a line. If it is a chat message, its time and its sender are left out.
    fn tokens(&self, index: usize) -> &[Token<'a>] {
        self.tokens[index].get_or_init(|| {
            let line = self.lines[index];
            match (message_prefix(line.as_bytes()), &self.rows[index][..]) {
                (Ok((rest, _)), _) => tokens(self.source.text(rest), self.source),
                (_, [cell]) if cell.text == line => cell.tokens.clone(),
                _ => tokens(line, self.source),
            }
        })
    }
}

/// A line of dashes, as under the header of a table.
fn is_ruling(line: &str) -> bool {
    line.contains("--") && !line.contains(char::is_alphanumeric)
}

/// The sign that parts the cells, if the lines are a table. Commas with a space after them are those of prose.
fn delimiter(lines: &[&str]) -> u8 {
    let count = |sign: &str| {
        lines
            .iter()
            .map(|line| line.matches(sign).count())
            .sum::<usize>()
    };
    let commas = count(",").saturating_sub(count(", "));
    let counts = [
        (b',', commas),
        (b'|', count("|")),
        (b'\t', count("\t")),
        (b';', count(";")),
    ];
    counts
        .into_iter()
        .max_by_key(|&(_, count)| count)
        .map_or(b';', |(sign, _)| sign)
}
