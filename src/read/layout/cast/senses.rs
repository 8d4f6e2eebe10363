//! What the name of a field says of its value: whose name or id it is, or what it says of the game.

use super::talk::colour_of;
use crate::read::forms::{Field, field, name_words};
use crate::read::grammar::words::{Word, whole_word};
use crate::read::layout::description::{Layout, Role};
use crate::read::layout::marks::{FieldId, Mark, MarkKind};
use crate::read::layout::walker::FieldNames;
use crate::record::Key;
use crate::rules::{ResultKind, Side};

const MAX_NAME_BYTES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read::layout) enum Topic {
    Name,
    Id,
    Colour,
    Seat,
    /// Named for a player and nothing more, as `white`, `p1` or `players` is.
    Player,
    Starter,
    Winner,
    Loser,
    /// Yes or no.
    Mars,
    /// It may say in a word how the game ended.
    Ending,
    Tag(Key),
    Variant,
    Unknown,
}

#[derive(Clone, Debug)]
pub(in crate::read::layout) struct Sense {
    pub topic: Topic,
    /// The words that tell whose it is, as `host` does in `hostName`.
    pub owner: Vec<String>,
    pub colour: Option<Side>,
    /// 0 in `player1`, and 1 in `player2`.
    pub place: Option<usize>,
    pub path: String,
    /// As `users[].name` is, where no game is above the list.
    pub is_in_list_of_users: bool,
}

/// The sense of each field that a file has had.
#[derive(Clone, Default)]
pub(in crate::read::layout) struct Senses(Vec<Sense>);

impl Senses {
    pub fn learn(&mut self, names: &FieldNames, layout: &Layout) {
        for index in self.0.len()..names.len() {
            self.0
                .push(Sense::of(names.path(FieldId(index as u16)), layout));
        }
    }

    pub fn of(&self, field: FieldId) -> &Sense {
        &self.0[usize::from(field.0)]
    }
}

fn attribute(word: &str) -> Option<Topic> {
    match word {
        "name" | "names" | "nick" | "nickname" | "login" | "username" | "handle" | "имя"
        | "ник" | "фио" => Some(Topic::Name),
        "id" | "ids" | "uid" | "uuid" | "userid" => Some(Topic::Id),
        "color" | "colour" | "side" | "цвет" | "сторона" => Some(Topic::Colour),
        "seat" | "slot" | "index" | "idx" => Some(Topic::Seat),
        _ => None,
    }
}

fn says_player(word: &str) -> bool {
    matches!(whole_word(word.as_bytes()), Word::Player | Word::Players)
        || matches!(word, "p" | "user" | "users" | "seats" | "display")
}

/// `$oid`, `S` and `stringValue` only say of what type the value is.
pub(in crate::read::layout) fn is_type_wrapper(key: &str) -> bool {
    key.starts_with('$')
        || matches!(key, "S" | "N" | "M" | "L" | "BOOL" | "fields" | "value")
        || key.ends_with("Value")
        || key.ends_with("_value")
}

impl Sense {
    fn of(path: &str, layout: &Layout) -> Sense {
        let own = path.rsplit("[]").next().unwrap_or(path);
        let keys: Vec<&str> = own
            .split('.')
            .filter(|key| !is_type_wrapper(key) && !key.starts_with("table "))
            .collect();
        // A map may have ids for keys.
        let last = keys.last().map_or("", |&key| {
            if key == "#key" && path.contains("user") {
                "id"
            } else {
                key
            }
        });
        let last_words = name_words(last);
        // A value with no key is named by its place, whose figure says nothing of a player.
        let named = keys.iter().filter(|key| !key.starts_with('#'));
        let words: Vec<String> = named.flat_map(|key| name_words(key)).collect();
        let place_of = |(index, word): (usize, &String)| {
            let follows_player = index > 0
                && (says_player(&words[index - 1]) || attribute(&words[index - 1]).is_some());
            match word.as_str() {
                "1" => Some(0),
                "2" => Some(1),
                // Beside a `w`, a `b` is Black.
                "b" if words[index - usize::from(index > 0)] == "players" => None,
                "a" | "one" | "а" if follows_player => Some(0),
                "b" | "two" | "б" if follows_player => Some(1),
                _ => None,
            }
        };
        let place = words.iter().enumerate().find_map(place_of);
        let colour = words
            .iter()
            .find_map(|word| colour_of(word).filter(|_| place.is_none() || word.len() > 2));
        let is_owner = |word: &&String| attribute(word).is_none() && !says_player(word);
        let is_only_player = !last_words.is_empty()
            && last_words.iter().all(|word| {
                says_player(word)
                    || colour_of(word).is_some()
                    || word.chars().count() == 1
                    || word == "one"
                    || word == "two"
            })
            && (colour.is_some() || words.iter().any(|word| says_player(word)));
        let of_player = last_words
            .iter()
            .rev()
            .find_map(|word| attribute(word))
            .or(Some(Topic::Player).filter(|_| is_only_player));
        let mut sense = Sense {
            topic: topic_of_game(last, &words, of_player)
                .or(of_player)
                .unwrap_or(Topic::Unknown),
            owner: words.iter().filter(is_owner).cloned().collect(),
            colour,
            place,
            path: path.into(),
            is_in_list_of_users: path.split_once('[').is_some_and(|(list, _)| {
                name_words(list)
                    .last()
                    .is_some_and(|word| says_player(word))
            }),
        };
        for (role, side) in [(Role::White, Side::White), (Role::Black, Side::Black)] {
            if layout.gives_role(role, path) {
                sense.topic = Topic::Name;
                sense.colour = Some(side);
                sense.owner = vec![side.key().into()];
            }
        }
        if layout.gives_role(Role::Winner, path) {
            sense.topic = Topic::Winner;
        }
        sense
    }
}

fn topic_of_game(key: &str, words: &[String], of_player: Option<Topic>) -> Option<Topic> {
    let has = |wanted: Field| words.iter().any(|word| field(word) == wanted);
    let is_who = of_player.is_some() || matches!(field(key), Field::Winner | Field::Loser);
    let has_word = |wanted: Word| {
        words
            .iter()
            .any(|word| whole_word(word.as_bytes()) == wanted)
    };
    Some(match field(key) {
        _ if is_who && (has(Field::Winner) || field(key) == Field::Winner) => Topic::Winner,
        _ if is_who && (has(Field::Loser) || field(key) == Field::Loser) => Topic::Loser,
        Field::Starter => Topic::Starter,
        _ if has_word(Word::Starts)
            && (has_word(Word::Move) || of_player == Some(Topic::Colour)) =>
        {
            Topic::Starter
        }
        Field::Mars => Topic::Mars,
        _ if has_word(Word::Kind(ResultKind::Mars))
            && words.len() <= 3
            && !has(Field::Points(None)) =>
        {
            Topic::Mars
        }
        Field::Kind | Field::Reason | Field::Result => Topic::Ending,
        Field::Action if has(Field::Result) => Topic::Ending,
        Field::Tag(key @ (Key::Date | Key::Stake | Key::Rules | Key::Match)) => Topic::Tag(key),
        Field::Setting("Variant") => Topic::Variant,
        _ => return None,
    })
}

#[derive(Clone, Copy)]
pub(super) struct Fact<'a> {
    pub sense: &'a Sense,
    pub value: &'a str,
    pub mark: &'a Mark,
    pub element: u16,
}

pub(super) fn facts<'a>(
    marks: &'a [Mark],
    text: &'a str,
    senses: &'a Senses,
) -> impl DoubleEndedIterator<Item = Fact<'a>> + Clone {
    marks.iter().filter_map(|mark| {
        let MarkKind::Fact { field, element } = mark.kind else {
            return None;
        };
        let value = mark.text(text);
        let sense = senses.of(field);
        Some(Fact {
            sense,
            value,
            mark,
            element,
        })
        .filter(|_| value.len() <= MAX_NAME_BYTES)
    })
}
