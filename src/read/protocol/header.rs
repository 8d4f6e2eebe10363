//! What the header of a protocol's table says of its columns. A table is read with no header too.

use super::cell::ProtocolCell;
use super::cues::after_any;
use super::headings::is_round_tag;
use super::tokens::TokenKind;
use crate::read::forms::{Field, field};
use crate::read::grammar::words::{Verb, Word, words};
use crate::record::Key;
use crate::rules::Side;

/// What a column's heading says of it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ProtocolColumn {
    /// With the colour, if the heading gives one.
    Player(Option<Side>),
    Winner,
    Loser,
    Score,
    Points,
    Mars,
    Remark,
    Round,
    Length,
    Tag(Key),
    /// A player's final place, which shows that the table has no results.
    Place,
    /// The number of a table, a rating, a town or a time.
    Ignored,
    /// Dice, moves, or a column that only nardy's own export has. A table with such a column is no protocol.
    OfPlay,
    Unknown,
}

impl ProtocolColumn {
    /// The role of a column, which may lie beyond the end of the header.
    pub fn at(roles: &[ProtocolColumn], column: usize) -> ProtocolColumn {
        *roles.get(column).unwrap_or(&ProtocolColumn::Unknown)
    }
}

fn role(heading: &str) -> ProtocolColumn {
    let has = |test: fn(Word) -> bool| words(heading.as_bytes()).any(test);
    let begins = |spellings| after_any(heading, spellings).is_some();
    let side = words(heading.as_bytes()).find_map(Word::side);
    match field(heading) {
        _ if is_round_tag(heading) => ProtocolColumn::Round,
        Field::Valid | Field::Schema | Field::Dice(_) | Field::MoveOf(_) => ProtocolColumn::OfPlay,
        _ if begins("до,матч до,длина*,length,match length,match to,played to") => {
            ProtocolColumn::Length
        }
        Field::Points(_) => ProtocolColumn::Points,
        Field::Winner => ProtocolColumn::Winner,
        Field::Loser => ProtocolColumn::Loser,
        Field::Score | Field::Result => ProtocolColumn::Score,
        Field::Mars => ProtocolColumn::Mars,
        Field::Kind | Field::Reason | Field::Note => ProtocolColumn::Remark,
        Field::Tag(Key::White | Key::Black)
        | Field::Turns(_)
        | Field::Side
        | Field::Opponent
        | Field::Name => ProtocolColumn::Player(side),
        Field::Tag(key @ (Key::Date | Key::Event | Key::Stake | Key::Id | Key::Rules)) => {
            ProtocolColumn::Tag(key)
        }
        Field::GameId => ProtocolColumn::Tag(Key::Id),
        Field::Number | Field::Game | Field::Container | Field::Ignored => ProtocolColumn::Ignored,
        _ if begins("мест*,place,pos,position,rank*") => ProtocolColumn::Place,
        _ if begins(
            "рейт*,rating*,rtg,elo,город*,клуб*,city,club,seed*,стол*,доска,table,board,bo",
        ) =>
        {
            ProtocolColumn::Ignored
        }
        _ if has(|word| word == Word::Verb(Verb::Wins)) => ProtocolColumn::Winner,
        _ if has(|word| word == Word::Verb(Verb::Loses)) => ProtocolColumn::Loser,
        _ if has(|word| matches!(word, Word::Points | Word::Tag(Key::Score))) => {
            ProtocolColumn::Points
        }
        _ if side.is_some() || has(|word| word == Word::Player) => ProtocolColumn::Player(side),
        _ if has(|word| word == Word::Result) => ProtocolColumn::Score,
        _ => ProtocolColumn::Unknown,
    }
}

/// The role of each column, if the row is a header. A header has no score and at least two known headings. These must
/// be most of its worded cells, unless they are a telling set, such as two columns of players.
pub(super) fn header(row: &[ProtocolCell]) -> Option<Vec<ProtocolColumn>> {
    if row.len() < 2 || row.iter().any(ProtocolCell::has_score) {
        return None;
    }
    let is_heading = |cell: &ProtocolCell| {
        !cell
            .tokens
            .iter()
            .any(|token| matches!(token.kind, TokenKind::Round(_) | TokenKind::Length(_)))
    };
    let roles: Vec<ProtocolColumn> = row
        .iter()
        .map(|cell| {
            if is_heading(cell) {
                role(cell.text)
            } else {
                ProtocolColumn::Unknown
            }
        })
        .collect();
    let worded = row
        .iter()
        .filter(|cell| cell.text.contains(char::is_alphabetic))
        .count();
    let known = roles
        .iter()
        .filter(|&&role| role != ProtocolColumn::Unknown)
        .count();
    let names_players = roles
        .iter()
        .filter(|role| matches!(role, ProtocolColumn::Player(None)))
        .count()
        >= 2;
    let has = |role| roles.contains(&role);
    let is_numbered_list = (has(ProtocolColumn::Ignored) || has(ProtocolColumn::Place))
        && has(ProtocolColumn::Player(None));
    let is_half_known = 2 * known == worded && has(ProtocolColumn::Score);
    let is_header = 2 * known > worded
        || is_half_known
        || names_players
        || is_numbered_list
        || has(ProtocolColumn::OfPlay);
    (known >= 2 && is_header).then_some(roles)
}
