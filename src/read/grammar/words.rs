//! The vocabulary: every word that a record can use, in any letter case. A new spelling goes in [`VOCABULARY`].

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::LazyLock;

use super::tokens::{blank, spaces, taken, text};
use super::{Input, Parsed, fail};
use crate::record::{Key, folded};
use crate::rules::{BySide, ResultKind, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Side(Side),
    /// W, B, Б or Ч.
    Initial(Side),
    Dice,
    Move,
    Off,
    Bar,
    Pass,
    /// The first word of "no move" or "нет хода".
    No,
    Verb(Verb),
    Kind(ResultKind),
    Koks,
    Points,
    Time,
    Resignation,
    /// An arrow in words: "24 to 13".
    To,
    /// Adds nothing to an event or a result.
    Filler,
    Opening,
    Result,
    Game,
    Tag(Key),
    /// The heading of a column of sides or names.
    Player,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Doubles,
    Takes,
    Drops,
    Resigns,
    Forfeits,
    Wins,
    Loses,
}

/// Words are in lower case, with е for ё.
const VOCABULARY: &[(Word, &str)] = &[
    (
        Word::Side(Side::White),
        "white белые белый белых бел светлые светлых",
    ),
    (
        Word::Side(Side::Black),
        "black черные черный черных черн темные темных",
    ),
    (Word::Initial(Side::White), "w б"),
    (Word::Initial(Side::Black), "b ч"),
    (
        Word::Dice,
        "dice die roll rolls rolled throw зары зар кости кубики бросок",
    ),
    (
        Word::Move,
        "move moves moved play plays played turn steps ход ходы хода ходов",
    ),
    (Word::Off, "off out выброс выкид снято сброс снял"),
    (Word::Bar, "bar бар"),
    (Word::Pass, "pass passes пас пропуск"),
    (Word::No, "no cannot нет"),
    (
        Word::Verb(Verb::Doubles),
        "doubles double redoubles удваивает удваивают удвоение",
    ),
    (
        Word::Verb(Verb::Takes),
        "takes take accepts принимает принимают",
    ),
    (
        Word::Verb(Verb::Drops),
        "drops drop rejects отказывается отказываются отказ",
    ),
    (
        Word::Verb(Verb::Resigns),
        "resigns resign resigned сдается сдаются сдался сдалась сдались",
    ),
    (
        Word::Verb(Verb::Forfeits),
        "forfeits forfeit walkover неявка неявки неявке",
    ),
    (
        Word::Verb(Verb::Wins),
        "wins win won победа победили победил победила побеждают выиграли выиграл выиграла выигрывают \
         выигрывает",
    ),
    (
        Word::Verb(Verb::Loses),
        "loses lose losses lost проиграли проиграл проигрывают проигрывает",
    ),
    (
        Word::Kind(ResultKind::Oin),
        "oin single оин ойн оином ойном",
    ),
    (Word::Kind(ResultKind::Mars), "mars gammon марс марсом"),
    (Word::Kind(ResultKind::Draw), "draw drawn tie ничья"),
    (Word::Koks, "koks кокс коксом"),
    (Word::Points, "point points pts очко очка очков"),
    (Word::Time, "time времени"),
    (Word::Resignation, "resignation"),
    (Word::To, "to на"),
    (Word::Filler, "a an and by on the with до и по с"),
    (Word::Opening, "opening розыгрыш жребий"),
    (Word::Result, "result winner результат итог победитель"),
    (Word::Game, "game партия игра"),
    (Word::Tag(Key::Event), "event турнир"),
    (Word::Tag(Key::Date), "date eventdate дата"),
    (Word::Tag(Key::Rules), "rules правила"),
    (Word::Tag(Key::Stake), "stake ставка"),
    (Word::Tag(Key::Match), "match матч"),
    (Word::Tag(Key::Score), "score счет"),
    (Word::Tag(Key::Crawford), "crawford кроуфорд"),
    (Word::Tag(Key::Position), "position позиция"),
    (Word::Tag(Key::Numbering), "numbering нумерация"),
    (Word::Tag(Key::Id), "id"),
    (Word::Player, "side color colour player цвет сторона игрок"),
];

/// A word's letters without their case, seven bits each. No known word is long enough to overflow it.
type Spelling = u128;

static MEANINGS: LazyLock<HashMap<Spelling, Word, BuildHasherDefault<Scramble>>> =
    LazyLock::new(|| {
        let each = |&(word, all): &(Word, &'static str)| {
            all.split(' ')
                .map(move |one| (spelling(one.as_bytes()).1, word))
        };
        VOCABULARY.iter().flat_map(each).collect()
    });

/// The keys are our own, so the table needs no defence against chosen collisions.
#[derive(Default)]
struct Scramble(u64);

impl Hasher for Scramble {
    fn write(&mut self, bytes: &[u8]) {
        for part in bytes.as_chunks().0 {
            self.0 = (self.0 ^ u64::from_ne_bytes(*part))
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                .rotate_left(26);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// The Latin or Cyrillic letter that the input begins with.
#[inline]
pub fn letter(input: Input) -> Option<char> {
    match *input {
        [byte, ..] if byte.is_ascii_alphabetic() => Some(byte.into()),
        // The sign × lies among the accented letters.
        [0xc3, 0x97, ..] => None,
        [lead @ 0xc3..=0xd3, tail, ..] => {
            char::from_u32(u32::from(lead & 31) << 6 | u32::from(tail & 63))
        }
        _ => None,
    }
}

/// The input after its first letters, and their spelling.
#[inline]
fn spelling(mut input: Input) -> (Input, Spelling) {
    let mut spelling = 0;

    loop {
        let (code, len) = match *input {
            [byte, ..] if (byte | 32).wrapping_sub(b'a') < 26 => (byte & 31, 1),
            [] | [0..0x80, ..] => return (input, spelling),
            [0xd0, tail @ 0x90..=0xbf, ..] | [0xd1, tail @ 0x80..=0x8f, ..] => {
                (32 + (tail & 31), 2)
            }
            // Ё and ё count as е.
            [0xd0, 0x81, ..] | [0xd1, 0x91, ..] => (32 + ("е".as_bytes()[1] & 31), 2),
            _ if letter(input).is_some() => (64, 2),
            _ => return (input, spelling),
        };
        (spelling, input) = (spelling << 7 | Spelling::from(code), &input[len..]);
    }
}

pub fn word(input: Input) -> Parsed<Word> {
    match spelling(input) {
        (_, 0) => fail(),
        (rest, spelling) => Ok((
            rest,
            MEANINGS.get(&spelling).copied().unwrap_or(Word::Other),
        )),
    }
}

pub fn letters<'a>(input: Input<'a>) -> Parsed<'a, &'a str> {
    word(input).map(|(rest, _)| (rest, text(taken(input, rest))))
}

pub fn keyword<'a>(wanted: Word) -> impl Fn(Input<'a>) -> Parsed<'a, ()> {
    move |input| match word(input)? {
        (rest, found) if found == wanted => Ok((rest, ())),
        _ => fail(),
    }
}

/// The meaning of a text that is one word and no more.
pub fn whole_word(input: Input) -> Word {
    match word(spaces(input)) {
        Ok((rest, found)) if spaces(rest).is_empty() => found,
        _ => Word::Other,
    }
}

/// The players' names, which can stand for their sides.
#[derive(Clone, Copy, Default)]
pub struct Names<'a>(pub BySide<Option<&'a str>>);

fn name<'a>(input: Input<'a>, name: &str) -> Option<Input<'a>> {
    // Nearly all text fails at the first letter, and needs no decoding for that.
    if let (Some(first @ 0..0x80), Some(wanted @ b'!'..0x80)) = (
        input.first().filter(|byte| **byte > b' '),
        name.as_bytes().first(),
    ) && !first.eq_ignore_ascii_case(wanted)
    {
        return None;
    }
    let mut rest = input;
    for wanted in name.chars().filter(|letter| !letter.is_whitespace()) {
        rest = spaces(rest);
        let found = letter(rest).or_else(|| {
            rest[..rest.len().min(4)]
                .utf8_chunks()
                .next()?
                .valid()
                .chars()
                .next()
        })?;
        rest = (folded(found) == folded(wanted)).then(|| &rest[found.len_utf8()..])?;
    }
    let splits_a_number =
        taken(input, rest).last()?.is_ascii_digit() && rest.first().is_some_and(u8::is_ascii_digit);
    (letter(rest).is_none() && !splits_a_number).then_some(rest)
}

/// The usual spellings of a side, and the space after them.
#[inline(always)]
pub fn common_side(input: Input) -> Option<(Input, Side)> {
    let word = |word: &str, side| Some((input.strip_prefix(word.as_bytes())?, side));
    match input.first()? {
        b'W' => word("White ", Side::White),
        b'B' => word("Black ", Side::Black),
        0xd0 => word("Белые ", Side::White).or_else(|| word("Чёрные ", Side::Black)),
        _ => None,
    }
}

impl Names<'_> {
    /// Whether a name may begin with the letter that this byte begins, in either case.
    fn begin_with(&self, first: u8) -> bool {
        self.0.0.iter().flatten().any(|name| {
            name.bytes().next().is_some_and(|own| {
                own.eq_ignore_ascii_case(&first) || (!own.is_ascii() && !first.is_ascii())
            })
        })
    }

    /// A side's word or initial, or its player's name. The longest reading wins, and a name beats an initial.
    pub fn side<'a>(&self, input: Input<'a>) -> Parsed<'a, Side> {
        if matches!(input, [] | [b'\n', ..]) {
            return fail();
        }
        if let Some((rest, side)) = common_side(input).filter(|_| !self.begin_with(input[0])) {
            return Ok((rest, side));
        }
        let by_name = |side| Some((name(input, self.0[side]?)?, side));
        let named = match (by_name(Side::White), by_name(Side::Black)) {
            (Some(white), Some(black)) if white.0.len() == black.0.len() => None,
            (white, black) => white
                .into_iter()
                .chain(black)
                .min_by_key(|(rest, _)| rest.len()),
        };
        let found = match (word(input), named) {
            (Ok((rest, Word::Side(side))), named)
                if named.is_none_or(|named| rest.len() <= named.0.len()) =>
            {
                (rest, side)
            }
            (_, Some(named)) => named,
            (Ok((rest, Word::Initial(side))), _) => (rest, side),
            _ => return fail(),
        };
        Ok((
            blank(found.0).strip_prefix(b".").unwrap_or(found.0),
            found.1,
        ))
    }
}
