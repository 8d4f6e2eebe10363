//! What the `type` or `action` of a log's row says.

use super::fields::name_words;
use crate::read::grammar::words::{Verb, Word, whole_word};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read) enum RowAction {
    Roll,
    Move,
    Pass,
    Opening,
    Verb(Verb),
    Start,
    Finish,
    /// It takes back the last step.
    Undo,
    /// A roll or a step that the server did not allow.
    Refused,
    /// It is about a connection, a clock or a chat.
    Chatter,
    /// It is passed over, unless it has a roll or a step.
    Unknown,
}

const STEMS: &[(RowAction, &str)] = &[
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

const UNDO_STEMS: &str = "undo undone takeback cancel revert rollback отмен";

/// No action's name is longer.
const MAX_NAME_BYTES: usize = 60;

fn has_stem(word: &str, stems: &str) -> bool {
    stems.split(' ').any(|stem| word.starts_with(stem))
}

/// Reads `roll`, `DICE_ROLLED`, `cube.take`, `gameOver` and the like by their words.
pub(in crate::read) fn row_action(name: &str) -> RowAction {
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
    let any_has_stem = |stems: &str| words.iter().any(|word| has_stem(word, stems));
    if let Some(action) = decisive_action(&words, &meanings) {
        return action;
    }
    let is_about_play = has(Word::Move) || has(Word::Dice) || any_has_stem("step checker");
    let by_stem = STEMS.iter().find(|(_, stems)| any_has_stem(stems));
    match by_stem.map(|&(action, _)| action) {
        _ if is_about_play && has(Word::Verb(Verb::Drops)) => RowAction::Refused,
        // A request to undo, or a cancelled game.
        _ if any_has_stem(UNDO_STEMS) => RowAction::Unknown,
        _ if has(Word::Opening)
            || (has(Word::Dice) && (has(Word::Starts) || any_has_stem("initial"))) =>
        {
            RowAction::Opening
        }
        _ if has(Word::Pass) || (has(Word::No) && has(Word::Move)) => RowAction::Pass,
        // `turn_end` is no end of the game.
        Some(RowAction::Start | RowAction::Finish) if has(Word::Move) => RowAction::Chatter,
        Some(action) => action,
        None if has(Word::Dice) => RowAction::Roll,
        None if has(Word::Move) || has(Word::Off) => RowAction::Move,
        None => RowAction::Unknown,
    }
}

/// An undo, a cube action or an ending changes the game, so it counts only if the whole name says so.
/// `CONNECTION_DROPPED` drops no cube, and `TIMEOUT_WARNING` loses no game.
fn decisive_action(words: &[String], meanings: &[Word]) -> Option<RowAction> {
    let is_whole = |is_own: &dyn Fn(&str, Word) -> bool| {
        let says_nothing = |word: &str, meaning| {
            matches!(meaning, Word::Player | Word::Filler)
                || matches!(word, "user" | "event" | "last")
        };
        let mut all = words.iter().zip(meanings);
        all.all(|(word, &meaning)| is_own(word, meaning) || says_nothing(word, meaning))
    };
    let has = |meaning: Word| meanings.contains(&meaning);
    let any_has_stem = |stems: &str| words.iter().any(|word| has_stem(word, stems));
    if any_has_stem(UNDO_STEMS) {
        let is_of_undo = |word: &str, meaning| {
            meaning == Word::Move || has_stem(word, UNDO_STEMS) || has_stem(word, "step checker")
        };
        return Some(RowAction::Undo).filter(|_| is_whole(&is_of_undo));
    }
    let is_about_cube = any_has_stem("cube") || has(Word::Verb(Verb::Doubles));
    let is_of_verb = |word: &str, meaning| match meaning {
        Word::Verb(_) | Word::Resignation | Word::Game | Word::Kind(_) | Word::Time => true,
        Word::Pass => is_about_cube,
        _ => is_about_cube && has_stem(word, "cube offer propos"),
    };
    if !is_whole(&is_of_verb) {
        return None;
    }
    // In `double_accepted` the answer is what happened.
    let verbs = [
        Verb::Beavers,
        Verb::Takes,
        Verb::Drops,
        Verb::Doubles,
        Verb::Resigns,
        Verb::Forfeits,
    ];
    let verb = match verbs.into_iter().find(|&verb| has(Word::Verb(verb))) {
        _ if is_about_cube && has(Word::Pass) => Verb::Drops,
        // `game_accepted` and `resign_declined` are about no cube.
        Some(Verb::Takes | Verb::Drops)
            if !is_about_cube && words.len() > 1 && !has(Word::Player) =>
        {
            return None;
        }
        Some(verb) => verb,
        None if is_about_cube && any_has_stem("offer propos") => Verb::Doubles,
        None if has(Word::Resignation) => Verb::Resigns,
        None => return None,
    };
    Some(RowAction::Verb(verb))
}
