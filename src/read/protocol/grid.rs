//! A cross-table: a row and a column for each player, with no result where a player's own row and column meet.

use super::cell::{MAX_COLUMNS, ProtocolCell, ProtocolRow};
use super::entry::Pairing;
use super::said::{Said, SaidResult};
use super::tokens::{Token, TokenKind, span_of};
use crate::read::grammar::BlockText;
use crate::rules::{BySide, Side};

const MIN_PLAYERS: usize = 3;
/// In Latin and in Cyrillic.
const CROSSES: &str = "xXхХ";

pub(super) struct Grid<'g, 'a> {
    rows: &'g [ProtocolRow<'a>],
    name_column: usize,
    /// The first column of results, which holds each row's result against the first player.
    first_column: usize,
}

impl<'g, 'a> Grid<'g, 'a> {
    /// The cross-table whose first player is in the first of these rows.
    pub fn at(rows: &'g [ProtocolRow<'a>]) -> Option<Grid<'g, 'a>> {
        let first = rows.first()?;
        let name_column = first
            .iter()
            .position(|cell| cell.name().is_some() && !is_diagonal(cell))?;
        // Each player has a column, so the length of the longest row limits the number of players.
        let most_players = rows.iter().take(MAX_COLUMNS).map(Vec::len).max()?;
        let rows = &rows[..most_players.min(rows.len())];
        (name_column + 1..first.len()).find_map(|first_column| {
            let is_players_row = |(player, row): &(usize, &ProtocolRow)| {
                row.get(name_column)
                    .is_some_and(|cell| cell.name().is_some())
                    && row.get(first_column + player).is_none_or(is_diagonal)
            };
            let players = rows.iter().enumerate().take_while(is_players_row).count();
            let grid = Grid {
                rows: &rows[..players],
                name_column,
                first_column,
            };
            (players >= MIN_PLAYERS && grid.is_filled() && grid.has_only_results()).then_some(grid)
        })
    }

    /// Whether it has about as many results as one half of the table holds, or more.
    fn is_filled(&self) -> bool {
        let players = self.height();
        let cells = (0..players).flat_map(|player| (0..players).map(move |other| (player, other)));
        let filled = cells.filter(|&(player, other)| self.cell(player, other).is_some());
        5 * filled.count() >= 2 * players * (players - 1)
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    fn cell(&self, player: usize, opponent: usize) -> Option<&ProtocolCell<'a>> {
        let cell = self.rows[player].get(self.first_column + opponent)?;
        (player != opponent && (!is_diagonal(cell) || self.has_plus(opponent, player)))
            .then_some(cell)
    }

    fn has_plus(&self, player: usize, opponent: usize) -> bool {
        self.rows[player]
            .get(self.first_column + opponent)
            .is_some_and(|cell| cell.text == "+")
    }

    /// A list of results may have empty cells down a diagonal by chance, but it has names among them.
    fn has_only_results(&self) -> bool {
        let players = 0..self.height();
        let has_name = |player| {
            players.clone().any(|other| {
                self.cell(player, other)
                    .and_then(ProtocolCell::name)
                    .is_some_and(|name| name.chars().count() > 2)
            })
        };
        !players.clone().any(has_name)
    }

    /// Each result with the index of its row. If the halves above and below the diagonal disagree for most pairs, the
    /// players met twice and both halves count. Otherwise a pair whose two cells disagree has an unclear result.
    pub fn pairings(&self) -> Vec<(usize, Pairing)> {
        let mut pairs: Vec<(usize, usize)> = (0..self.height())
            .flat_map(|player| (player + 1..self.height()).map(move |other| (player, other)))
            .collect();
        // Going by diagonals spreads each player's results out, as the rounds did.
        pairs.sort_by_key(|&(player, other)| other - player);
        let differ = |&&(player, other): &&(usize, usize)| {
            let (Some(upper), Some(mut lower)) =
                (self.pairing(player, other), self.pairing(other, player))
            else {
                return false;
            };
            lower.swap_sides();
            upper.verdict != lower.verdict
        };
        let is_double = 2 * pairs.iter().filter(differ).count() > pairs.len();
        let mut all = Vec::new();
        for pair @ &(player, other) in &pairs {
            let mut upper = self.pairing(player, other);
            if let Some(upper) = upper.as_mut().filter(|_| !is_double && differ(&pair)) {
                upper.verdict = Some(SaidResult::Unclear);
            }
            let lower = self
                .pairing(other, player)
                .filter(|_| is_double || upper.is_none());
            all.extend(upper.map(|pairing| (player, pairing)));
            all.extend(lower.map(|pairing| (other, pairing)));
        }

        all
    }

    /// The result in the cell of `player` against `opponent`. The cell has the whole score, or only the player's
    /// points, and then the opponent's are taken from the cell across the diagonal.
    fn pairing(&self, player: usize, opponent: usize) -> Option<Pairing> {
        let cell = self.cell(player, opponent)?;
        let mut said = Said::default();
        said.take_facts(&cell.tokens);
        let mirror = self.cell(opponent, player);
        let kind_of = |cell: &ProtocolCell| cell.tokens.first().map(|token| token.kind);
        match (kind_of(cell), mirror.and_then(kind_of)) {
            (Some(TokenKind::Number(_)), Some(TokenKind::Number(points))) => {
                said.numbers.push(points)
            }
            (Some(TokenKind::Plus), _) => said.award_to(Side::White),
            (_, Some(TokenKind::Plus)) => said.award_to(Side::Black),
            _ => {}
        }
        said.is_unclear = true;
        let names = [player, opponent]
            .map(|row| self.rows[row][self.name_column].name().unwrap_or_default());
        Some(Pairing::new(BySide(names), said.verdict(), cell.span))
    }
}

/// Whether a cell could be on the diagonal: it is empty, or has only a mark such as `X`, `***` or `■`.
fn is_diagonal(cell: &ProtocolCell) -> bool {
    cell.text
        .chars()
        .all(|sign| CROSSES.contains(sign) || !(sign.is_alphanumeric() || sign == '+'))
}

/// The cells of a cross-table's row that has only spaces between them. `None` if the cell is no such row.
pub(super) fn spaced_row<'a>(
    line: &ProtocolCell<'a>,
    source: BlockText<'a>,
) -> Option<ProtocolRow<'a>> {
    let is_cross = |token: &Token| CROSSES.contains(token.text);
    let scores = line.tokens.iter().filter(|token| token.is_score());
    let has_stop = line.tokens.iter().any(|token| token.text == ",");
    if has_stop || (scores.count() < 2 && !line.tokens.iter().any(is_cross)) {
        return None;
    }
    let is_of_name = |token: &Token| {
        matches!(token.kind, TokenKind::Word | TokenKind::Hyphen) && !is_cross(token)
    };
    let cells = line
        .tokens
        .chunk_by(|first, second| is_of_name(first) && is_of_name(second));
    let row: ProtocolRow = cells
        .filter(|tokens| !matches!(tokens[0].kind, TokenKind::Gap | TokenKind::Stop))
        .map(|tokens| ProtocolCell::new(&source.0[span_of(tokens).range()], source))
        .collect();
    // Exactly one name must stand before the results. Words after them are allowed, as a place may be in Roman
    // numerals.
    let before_results = row
        .iter()
        .take_while(|cell| !cell.has_score() && !CROSSES.contains(cell.text));
    (before_results.filter(|cell| cell.name().is_some()).count() == 1).then_some(row)
}
