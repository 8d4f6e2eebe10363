//! Goes through the lines of a protocol, and gives each to the reader for its shape.

use rustc_hash::FxHashSet;

use super::cell::{Cell, MAX_COLUMNS, Row};
use super::entry::{Entry, Pairing};
use super::grid::Grid;
use super::header::{Role, header};
use super::headings::round_named;
use super::line::{Found, LineReader, Link};
use super::list::List;
use super::roster::Roster;
use super::said::{Said, Verdict, leader};
use super::section::Section;
use super::table::Table;
use super::tokens::{Kind, Token, tokens};
use crate::read::More;
use crate::read::forms::Splitter;
use crate::read::grammar::Source;
use crate::read::grammar::chat::message_prefix;
use crate::record::{Key, name_key};
use crate::rules::{BySide, Side};

/// A longer line is prose or data, and is not searched for results.
const MAX_LINE_BYTES: usize = 2000;

/// What earlier lines of a file mean for later ones.
#[derive(Clone, Default)]
pub(super) struct Memory {
    roster: Roster,
    section: Section,
    roles: Vec<Role>,
    lists: Vec<List>,
}

/// Some thousands of whole lines.
pub(super) struct Page<'a> {
    source: Source<'a>,
    lines: Vec<&'a str>,
    rows: Vec<Row<'a>>,
}

impl<'a> Page<'a> {
    pub fn new(text: &'a str) -> Page<'a> {
        let source = Source(text);
        let lines: Vec<&str> = text
            .lines()
            .filter(|line| line.len() <= MAX_LINE_BYTES && !is_ruling(line))
            .collect();
        let lines_with = |delimiter: &u8| {
            lines
                .iter()
                .filter(|line| line.as_bytes().contains(delimiter))
                .count()
        };
        // Prose has commas too, so any other delimiter that a few lines have comes first.
        let usual = b"|\t;".iter().max_by_key(|delimiter| lines_with(delimiter));
        let delimiter = *usual
            .filter(|delimiter| 3 * lines_with(delimiter) >= lines_with(&b',').max(1))
            .unwrap_or(&b',');
        let mut splitter = Splitter::default();
        let mut row = |line: &&'a str| {
            let cells = splitter
                .row(line.as_bytes(), delimiter, More::None)
                .map(|row| row.cells);
            let cells = cells.into_iter().flatten().take(MAX_COLUMNS);
            cells
                .map(|cell| Cell::new(source.text(cell).trim_start_matches('\u{feff}'), source))
                .collect()
        };
        let rows = lines.iter().map(&mut row).collect();
        Page {
            source,
            lines,
            rows,
        }
    }

    /// Reads the page twice, as only its results show who the players are.
    pub fn entries(&self, memory: &mut Memory) -> Vec<Entry> {
        self.learn_names(memory);
        let mut entries = self.read(memory);
        drop_repeated_cross_table(&mut entries);
        tell_matches_from_games(&mut entries);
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
        let may_have_names =
            |&column: &usize| matches!(roles[column], Role::Player(None) | Role::Unknown);
        (0..roles.len())
            .find(may_have_names)
            .is_some_and(has_each_once)
    }

    fn learn_names(&self, memory: &mut Memory) {
        for tokens in self.rows.iter().flatten().map(|cell| &cell.tokens) {
            let has_score = tokens
                .iter()
                .any(|token| matches!(token.kind, Kind::Score(_)));
            let mut before = "";
            for token in tokens.iter().filter(|_| has_score) {
                let is_lower = token.text.starts_with(char::is_lowercase);
                if token.kind == Kind::Word && !is_lower {
                    memory.roster.add_word(before, token.text);
                }
                before = if token.kind == Kind::Word && is_lower {
                    token.text
                } else {
                    ""
                };
            }
        }
        let mut trial = memory.clone();
        let mut bare = Vec::new();
        let mut firm = Vec::new();
        self.each_line(&mut trial, |index, pairings, memory| {
            firm.extend(
                pairings
                    .iter()
                    .filter(|(pairing, _)| is_decided(pairing))
                    .map(|(pairing, _)| (pairing.clone(), false)),
            );
            if pairings.is_empty() {
                let reader = LineReader {
                    source: self.source,
                    roster: &memory.roster,
                };
                for found in reader.pairings(&self.tokens(index)) {
                    if found.is_firm() {
                        firm.push((found.pairing, found.is_declined));
                    } else if is_decided(&found.pairing) {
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
        // A town after each name in a table of places never comes first, as an opponent sometimes does.
        let firsts: FxHashSet<String> = bare
            .iter()
            .map(|pairing| name_key(&pairing.names[Side::White]))
            .collect();
        bare.retain(|pairing| firsts.contains(&name_key(&pairing.names[Side::Black])));
        roster.has_bare_pairs |= bare.len() > firm.len().max(1);
        for name in bare.iter().flat_map(|pairing| &pairing.names.0) {
            roster.add(name);
        }
    }

    /// Calls `visit` for each line that is no header, with the results that it has as a row of a table. Each comes with
    /// whether that is a cross-table.
    fn each_line(
        &self,
        memory: &mut Memory,
        mut visit: impl FnMut(usize, Vec<(Pairing, bool)>, &mut Memory),
    ) {
        let headers: Vec<Option<Vec<Role>>> = self.rows.iter().map(|row| header(row)).collect();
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
                let body: Vec<&Row> = (index..end)
                    .filter(|&row| headers[row].is_none())
                    .map(|row| &self.rows[row])
                    .collect();
                let table = Table {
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
                    let Memory { lists, roles, .. } = memory;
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

    fn read(&self, memory: &mut Memory) -> Vec<Entry> {
        let mut entries = Vec::new();
        // The last two names that had no result on their own line.
        let mut waiting: Option<Pairing> = None;
        self.each_line(memory, |index, mut pairings, memory| {
            let start = self.source.offset(self.lines[index].as_bytes());
            let own_tags = self.take_headed_cells(index, memory);
            pairings.retain(|(pairing, _)| {
                pairing.verdict.is_some() || are_players(pairing, &memory.roster)
            });
            let first_new = entries.len();
            if pairings.is_empty() {
                self.read_text(index, &mut waiting, memory, &mut entries);
            }
            for (pairing, is_of_cross_table) in pairings {
                let tokens: Vec<Token> = self.unheaded_tokens(index, &memory.roles);
                memory.section.take_lead_in(&tokens);
                let entry = memory.section.entry(pairing, start, &tokens);
                entries.push(Entry {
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

    /// Takes a row's round and date, which hold until another, as merged cells do. Gives the tags that are its own.
    fn take_headed_cells(&self, index: usize, memory: &mut Memory) -> Vec<(Key, &'a str)> {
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
                Role::Round => memory.section.round = round_named(cell.text),
                Role::Tag(key @ (Key::Date | Key::Event)) => memory.section.set(key, cell.text),
                Role::Tag(key) => tags.push((key, cell.text)),
                Role::Length => tags.push((Key::Match, cell.text)),
                _ => {}
            }
        }
        tags
    }

    /// The tokens of a row's cells that may give a round, a length or a date with no heading to say so.
    fn unheaded_tokens(&self, index: usize, roles: &[Role]) -> Vec<Token<'a>> {
        let cells = self.rows[index].iter().enumerate();
        let unheaded = cells.filter(|(column, _)| {
            matches!(
                roles.get(*column),
                None | Some(Role::Unknown | Role::Length | Role::Ignored)
            )
        });
        unheaded
            .flat_map(|(_, cell)| cell.tokens.iter().copied())
            .collect()
    }

    /// Without the time and the sender of a chat's message.
    fn tokens(&self, index: usize) -> Vec<Token<'a>> {
        let line = self.lines[index];
        match message_prefix(line.as_bytes()) {
            Ok((rest, _)) => tokens(self.source.text(rest), self.source),
            Err(_) => tokens(line, self.source),
        }
    }

    fn read_text(
        &self,
        index: usize,
        waiting: &mut Option<Pairing>,
        memory: &mut Memory,
        entries: &mut Vec<Entry>,
    ) {
        let Memory {
            roster,
            section,
            lists,
            ..
        } = memory;
        let line = self.lines[index];
        let start = self.source.offset(line.as_bytes());
        let tokens = self.tokens(index);
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else {
            return;
        };
        let reader = LineReader {
            source: self.source,
            roster,
        };
        let mut found = reader.pairings(&tokens);
        let players = reader.count_players(&tokens);
        let is_list_of_players = |found: &Found| players > 2 && found.pairing.verdict.is_none();
        found.retain(|found| {
            is_result(found, roster, section.is_standings) && !is_list_of_players(found)
        });
        let mut said = Said::default();
        said.take_facts(&tokens);
        if found.is_empty() {
            let span = first.span.joined(last.span);
            match waiting.clone() {
                // `north - south`, and their score or the score of each game on the lines below.
                Some(pair) if players == 0 && said.has_score() => {
                    entries.pop_if(|last| last.pairing.verdict.is_none());
                    let pairing = Pairing {
                        verdict: said.verdict(),
                        span,
                        ..pair
                    };
                    entries.push(section.entry(pairing, start, &tokens));
                }
                _ if players >= 2 && said.has_score() && !section.is_standings => {
                    let pairing = Pairing::new(BySide(["", ""]), Some(Verdict::Unclear), span);
                    entries.push(section.entry(pairing, start, &tokens));
                }
                _ if players == 0 => {
                    *waiting = reader
                        .pairings(&tokens)
                        .pop()
                        .filter(|found| found.link > Link::Bare)
                        .map(|found| found.pairing);
                    section.take_heading(line, &tokens);
                    lists.iter_mut().for_each(List::forget_names);
                }
                _ => *waiting = None,
            }
        }
        let mut read_to = 0;
        for Found { pairing, .. } in found {
            let from = tokens.partition_point(|token| token.span.start < pairing.span.start);
            let to = tokens.partition_point(|token| token.span.end <= pairing.span.end);
            let lead_in = if pairing.is_bye() {
                &tokens[from..to]
            } else {
                &tokens[read_to.min(from)..from]
            };
            section.take_lead_in(lead_in);
            *waiting = Some(pairing.clone()).filter(|pairing| pairing.verdict.is_none());
            let is_own =
                |token: &&Token| token.kind != Kind::Day || token.span.start >= pairing.span.start;
            let own: Vec<Token> = tokens[read_to..to].iter().filter(is_own).copied().collect();
            entries.push(section.entry(pairing, start, &own));
            read_to = to;
        }
    }
}

/// A line of dashes, as under the header of a table.
fn is_ruling(line: &str) -> bool {
    line.contains("--") && !line.contains(char::is_alphanumeric)
}

fn is_decided(pairing: &Pairing) -> bool {
    pairing.verdict.as_ref().is_some_and(Verdict::is_decided)
}

fn are_players(pairing: &Pairing, roster: &Roster) -> bool {
    pairing.names.0.iter().all(|name| roster.has(name))
}

/// Whether two names in a line are players who met, and not a title or a line of the final places.
fn is_result(found: &Found, roster: &Roster, is_standings: bool) -> bool {
    let pairing = &found.pairing;
    let has_player = pairing.names.0.iter().any(|name| roster.has(name));
    let has_both = are_players(pairing, roster);
    match (found.link, &pairing.verdict) {
        _ if found.is_firm() => true,
        _ if is_standings || roster.is_empty() => false,
        (Link::Bare, _) if is_decided(pairing) => has_both || (has_player && roster.has_bare_pairs),
        (Link::Bare, verdict) => has_both && verdict.is_some(),
        (_, Some(_)) => has_player || found.tells_of_no_play,
        _ => has_both,
    }
}

/// A cross-table beside a list of the same results only repeats them.
fn drop_repeated_cross_table(entries: &mut Vec<Entry>) {
    let pair = |entry: &Entry| {
        let mut keys = entry.pairing.names.0.each_ref().map(|name| name_key(name));
        keys.sort();
        keys
    };
    let listed: FxHashSet<[String; 2]> = entries
        .iter()
        .filter(|entry| !entry.is_of_cross_table)
        .map(pair)
        .collect();
    let crossed = || entries.iter().filter(|entry| entry.is_of_cross_table);
    if 2 * crossed()
        .filter(|entry| listed.contains(&pair(entry)))
        .count()
        > crossed().count()
    {
        entries.retain(|entry| !entry.is_of_cross_table);
    }
}

/// Among scores such as `7:3`, an `8:0` is a match too. Under a length, nothing but `1:0` only says who won each match.
fn tell_matches_from_games(entries: &mut [Entry]) {
    let scores = || {
        entries
            .iter()
            .flat_map(|entry| entry.pairing.scores().iter().copied())
    };
    let winning_points = |score: BySide<u32>| score[Side::White].max(score[Side::Black]);
    let of_matches = scores().filter(|&score| !score.0.contains(&0) && leader(score).is_some());
    let shortest = of_matches.map(winning_points).min();
    let are_all_wins = scores().count() > 2 && scores().all(|score| winning_points(score) == 1);
    for entry in entries {
        let own = entry.pairing.scores();
        entry.is_among_matches = shortest
            .is_some_and(|shortest| own.iter().all(|&score| winning_points(score) >= shortest));
        if let &[score] = own
            && let Some(winner) = leader(score).filter(|_| are_all_wins && entry.length > Some(1))
        {
            entry.pairing.verdict = Some(Verdict::Win(winner, None));
        }
    }
}
