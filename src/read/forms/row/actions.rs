//! What the `type` or `action` of a log's row says.

use super::fields::name_words;
use crate::read::grammar::words::{Verb, Word, whole_word};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum RowAction {
    Roll,
    Move,
    Pass,
    Opening,
    Verb(Verb),
    Start,
    Finish,
    /// It changes the game in a way that a record cannot follow.
    Undo,
    /// It is about a connection, a clock or a chat.
    Chatter,
    Unknown,
}

const STEMS: &[(RowAction, &str)] = &[
    (
        RowAction::Undo,
        "undo undone takeback cancel revert rollback отмен",
    ),
    (
        RowAction::Chatter,
        "chat message ping pong heartbeat connect disconnect reconnect clock tick emoji spectat",
    ),
    (RowAction::Pass, "nomove skip blocked"),
    (RowAction::Move, "step bear checker"),
    (
        RowAction::Finish,
        "end over finish complete result win won конец окончан",
    ),
    (
        RowAction::Start,
        "start creat begin new init header начало старт",
    ),
    (RowAction::Chatter, "join left leave"),
];

/// No action's name is longer.
const MAX_NAME_BYTES: usize = 60;

/// Reads `roll`, `DICE_ROLLED`, `cube.take`, `gameOver` and the like by their words.
pub(super) fn row_action(name: &str) -> RowAction {
    match name {
        "roll" => return RowAction::Roll,
        "move" => return RowAction::Move,
        _ if name.len() > MAX_NAME_BYTES => return RowAction::Unknown,
        _ => {}
    }
    let words = name_words(name);
    let meanings: Vec<Word> = words
        .iter()
        .map(|word| whole_word(word.as_bytes()))
        .collect();
    let has = |meaning: Word| meanings.contains(&meaning);
    let has_stem = |stems: &str| {
        stems
            .split(' ')
            .any(|stem| words.iter().any(|word| word.starts_with(stem)))
    };
    let by_stem = STEMS
        .iter()
        .find(|(_, stems)| has_stem(stems))
        .map(|&(action, _)| action);
    // In `double_accepted` the answer is what happened.
    let verbs = [
        Verb::Beavers,
        Verb::Takes,
        Verb::Drops,
        Verb::Doubles,
        Verb::Resigns,
        Verb::Forfeits,
    ];
    let verb = verbs.into_iter().find(|&verb| has(Word::Verb(verb)));
    let is_about_cube = words.iter().any(|word| word == "cube") || verb == Some(Verb::Doubles);
    let is_about_turn = words.iter().any(|word| word == "turn");
    match (by_stem, verb) {
        (Some(RowAction::Undo), _) => RowAction::Undo,
        _ if is_about_cube && has(Word::Pass) => RowAction::Verb(Verb::Drops),
        (_, Some(verb)) => RowAction::Verb(verb),
        _ if is_about_cube && has_stem("offer") => RowAction::Verb(Verb::Doubles),
        _ if has(Word::Resignation) => RowAction::Verb(Verb::Resigns),
        _ if has(Word::Opening)
            || (has(Word::Dice) && (has(Word::Starts) || has_stem("initial"))) =>
        {
            RowAction::Opening
        }
        _ if has(Word::Pass) || (has(Word::No) && has(Word::Move)) => RowAction::Pass,
        // `turn_end` is no end of the game.
        (Some(RowAction::Start | RowAction::Finish), _) if is_about_turn || has(Word::Move) => {
            RowAction::Chatter
        }
        (Some(action), _) => action,
        _ if has(Word::Dice) => RowAction::Roll,
        _ if has(Word::Move) || has(Word::Off) => RowAction::Move,
        _ => RowAction::Unknown,
    }
}
