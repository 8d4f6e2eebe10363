//! What the header of a protocol's table says of its columns. A table is read with no header too.

use super::cell::Cell;
use super::cues::after_any;
use super::headings::is_round_tag;
use super::tokens::Kind;
use crate::read::forms::{Field, field};
use crate::read::grammar::words::{Verb, Word, words};
use crate::record::Key;
use crate::rules::Side;

/// What a column's heading says of it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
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
    /// Dice, or what nardy made of a game in its own export. A table that has it is no protocol.
    OfPlay,
    Unknown,
}

fn role(heading: &str) -> Role {
    let has = |test: fn(Word) -> bool| words(heading.as_bytes()).any(test);
    let begins = |spellings| after_any(heading, spellings).is_some();
    let side = words(heading.as_bytes()).find_map(|word| match word {
        Word::Side(side) => Some(side),
        _ => None,
    });
    match field(heading) {
        _ if is_round_tag(heading) => Role::Round,
        Field::Valid | Field::Schema | Field::Dice(_) | Field::MoveOf(_) => Role::OfPlay,
        _ if begins("до,матч до,длина*,length,match length,match to,played to") => {
            Role::Length
        }
        Field::Points(_) => Role::Points,
        Field::Winner => Role::Winner,
        Field::Loser => Role::Loser,
        Field::Score | Field::Result => Role::Score,
        Field::Mars => Role::Mars,
        Field::Kind | Field::Reason | Field::Note => Role::Remark,
        Field::Tag(Key::White | Key::Black)
        | Field::Turns(_)
        | Field::Side
        | Field::Opponent
        | Field::Name => Role::Player(side),
        Field::Tag(key @ (Key::Date | Key::Event | Key::Stake | Key::Id | Key::Rules)) => {
            Role::Tag(key)
        }
        Field::GameId => Role::Tag(Key::Id),
        Field::Number | Field::Game | Field::Container | Field::Ignored => Role::Ignored,
        _ if begins("мест*,place,pos,position,rank*") => Role::Place,
        _ if begins(
            "рейт*,rating*,rtg,elo,город*,клуб*,city,club,seed*,стол*,доска,table,board,bo",
        ) =>
        {
            Role::Ignored
        }
        _ if has(|word| word == Word::Verb(Verb::Wins)) => Role::Winner,
        _ if has(|word| word == Word::Verb(Verb::Loses)) => Role::Loser,
        _ if has(|word| matches!(word, Word::Points | Word::Tag(Key::Score))) => Role::Points,
        _ if side.is_some() || has(|word| word == Word::Player) => Role::Player(side),
        _ if has(|word| word == Word::Result) => Role::Score,
        _ => Role::Unknown,
    }
}

/// The role of each column, if the row is a header: most of its cells are headings, and none is a score.
pub(super) fn header(row: &[Cell]) -> Option<Vec<Role>> {
    if row.len() < 2 || row.iter().any(Cell::has_score) {
        return None;
    }
    let is_heading = |cell: &Cell| {
        !cell
            .tokens
            .iter()
            .any(|token| matches!(token.kind, Kind::Round(_) | Kind::Length(_)))
    };
    let roles: Vec<Role> = row
        .iter()
        .map(|cell| {
            if is_heading(cell) {
                role(cell.text)
            } else {
                Role::Unknown
            }
        })
        .collect();
    let worded = row
        .iter()
        .filter(|cell| cell.text.contains(char::is_alphabetic))
        .count();
    let known = roles.iter().filter(|&&role| role != Role::Unknown).count();
    let names_players = roles
        .iter()
        .filter(|role| matches!(role, Role::Player(None)))
        .count()
        >= 2;
    let has = |role| roles.contains(&role);
    let is_numbered_list = (has(Role::Ignored) || has(Role::Place)) && has(Role::Player(None));
    let is_half_known = 2 * known == worded && has(Role::Score);
    let is_header = 2 * known > worded
        || is_half_known
        || names_players
        || is_numbered_list
        || has(Role::OfPlay);
    (known >= 2 && is_header).then_some(roles)
}
