//! The one vocabulary of names for a table's columns and for JSON keys. A new name goes in [`NAMES`].

use crate::read::grammar::words::{Word, whole_word};
use crate::record::{Key, folded};
use crate::rules::Side;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read::forms) enum Field {
    Number,
    /// The turn's number or its move. Ход and Move can mean either, and the value shows which.
    Move,
    /// A side, or its player's name.
    Side,
    /// With the side, where each has a column of its own.
    Dice(Option<Side>),
    /// Whole turns of one side.
    Turns(Side),
    /// What an event is, and the three things that it may state.
    Action,
    Value,
    Kind,
    Points,
    /// Text that an export could not read.
    Unreadable,
    Game,
    Tag(Key),
    /// An object of tags.
    Tags,
    Opening,
    Result,
    StatedResult,
    Unknown,
}

/// Names are in lower case, with е for ё, and without spaces, signs, figures or the word for a side.
/// The words of a transcript for dice, a move, a game, a result and the tags are names too.
const NAMES: &[(Field, &str)] = &[
    (Field::Number, "no moveno turnno"),
    (Field::Side, "side color colour player цвет сторона игрок"),
    (Field::Dice(None), "diceroll dicerolled dicethrow"),
    (Field::Action, "action"),
    (Field::Value, "value"),
    (Field::Kind, "kind"),
    (Field::Points, "points"),
    (Field::Unreadable, "unreadable"),
    (Field::Game, "gameno gameid"),
    (Field::Tags, "tags"),
    (Field::StatedResult, "statedresult"),
];

/// No known name is longer.
const MAX_NAME_BYTES: usize = 80;

/// What a column's heading or a JSON key means.
pub(in crate::read::forms) fn field(name: &str) -> Field {
    if name.len() > MAX_NAME_BYTES {
        return Field::Unknown;
    }
    let mut side = None;
    let mut spelling = String::new();
    for word in name.split(|sign: char| !sign.is_alphabetic()) {
        match whole_word(word.as_bytes()) {
            Word::Side(named) => side = Some(named),
            _ => spelling.extend(word.chars().map(folded)),
        }
    }
    let has_number_sign = name.ends_with('#') || name.starts_with('№');
    match (meaning(&spelling), side) {
        (_, Some(side)) if spelling.is_empty() => Field::Turns(side),
        (_, None) if spelling.is_empty() && has_number_sign => Field::Number,
        (Field::Move, None) if has_number_sign => Field::Number,
        (Field::Dice(_), side) => Field::Dice(side),
        (field @ Field::Move, _) | (field, None) => field,
        _ => Field::Unknown,
    }
}

fn meaning(spelling: &str) -> Field {
    for &(field, names) in NAMES {
        if names.split(' ').any(|name| name == spelling) {
            return field;
        }
    }
    match whole_word(spelling.as_bytes()) {
        Word::Dice => Field::Dice(None),
        Word::Move => Field::Move,
        Word::Game => Field::Game,
        Word::Opening => Field::Opening,
        Word::Result => Field::Result,
        Word::Tag(Key::Match | Key::Score | Key::Crawford) => Field::Unknown,
        Word::Tag(key) => Field::Tag(key),
        _ => Field::Unknown,
    }
}

/// JSON repeats its few keys in every object, so their meanings are kept.
#[derive(Default)]
pub(in crate::read::forms) struct FieldCache(rustc_hash::FxHashMap<String, Field>);

impl FieldCache {
    const MAX_KEYS: usize = 256;

    #[inline]
    pub fn field(&mut self, key: &str) -> Field {
        match key {
            "side" => Field::Side,
            "dice" => Field::Dice(None),
            "steps" => Field::Move,
            _ => self.rarer_field(key),
        }
    }

    fn rarer_field(&mut self, key: &str) -> Field {
        if let Some(&known) = self.0.get(key) {
            return known;
        }
        let found = field(key);
        if self.0.len() < Self::MAX_KEYS && key.len() <= MAX_NAME_BYTES {
            self.0.insert(key.into(), found);
        }
        found
    }
}
