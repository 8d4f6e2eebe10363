//! The vocabulary: every word that a record can use, in any letter case. A new spelling goes in [`meaning`].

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
pub fn meaning(word: &str) -> Word {
    match word {
        "white" | "белые" | "белый" | "белых" | "бел" | "светлые" | "светлых" => {
            Word::Side(Side::White)
        }
        "black" | "черные" | "черный" | "черных" | "черн" | "темные" | "темных" => {
            Word::Side(Side::Black)
        }
        "w" | "б" => Word::Initial(Side::White),
        "b" | "ч" => Word::Initial(Side::Black),
        "dice" | "die" | "roll" | "rolls" | "rolled" | "throw" | "зары" | "зар" | "кости" | "кубики"
        | "бросок" => Word::Dice,
        "move" | "moves" | "play" | "plays" | "played" | "turn" | "steps" => Word::Move,
        "ход" | "ходы" | "хода" | "ходов" => Word::Move,
        "off" | "out" | "выброс" | "выкид" | "снято" | "сброс" | "снял" => Word::Off,
        "bar" | "бар" => Word::Bar,
        "pass" | "passes" | "пас" | "пропуск" => Word::Pass,
        "no" | "cannot" | "нет" => Word::No,

        "doubles" | "double" | "redoubles" | "удваивает" | "удваивают" | "удвоение" => {
            Word::Verb(Verb::Doubles)
        }
        "takes" | "take" | "accepts" | "принимает" | "принимают" => Word::Verb(Verb::Takes),
        "drops" | "drop" | "rejects" | "отказывается" | "отказываются" | "отказ" => {
            Word::Verb(Verb::Drops)
        }
        "resigns" | "resign" | "resigned" | "сдается" | "сдаются" | "сдался" | "сдалась" | "сдались" => {
            Word::Verb(Verb::Resigns)
        }
        "forfeits" | "forfeit" | "walkover" | "неявка" | "неявки" | "неявке" => {
            Word::Verb(Verb::Forfeits)
        }
        "wins" | "win" | "won" | "победа" | "победили" | "победил" | "победила" | "побеждают" => {
            Word::Verb(Verb::Wins)
        }
        "выиграли" | "выиграл" | "выиграла" | "выигрывают" | "выигрывает" => {
            Word::Verb(Verb::Wins)
        }
        "loses" | "lose" | "losses" | "lost" | "проиграли" | "проиграл" | "проигрывают" | "проигрывает" => {
            Word::Verb(Verb::Loses)
        }
        "oin" | "single" | "оин" | "ойн" | "оином" | "ойном" => Word::Kind(ResultKind::Oin),
        "mars" | "gammon" | "марс" | "марсом" => Word::Kind(ResultKind::Mars),
        "draw" | "drawn" | "tie" | "ничья" => Word::Kind(ResultKind::Draw),
        "koks" | "кокс" | "коксом" => Word::Koks,
        "point" | "points" | "pts" | "очко" | "очка" | "очков" => Word::Points,
        "time" | "времени" => Word::Time,
        "resignation" => Word::Resignation,
        "a" | "an" | "and" | "by" | "on" | "the" | "to" | "with" | "до" | "на" | "по" | "с" => {
            Word::Filler
        }

        "opening" | "розыгрыш" | "жребий" => Word::Opening,
        "result" | "winner" | "результат" | "итог" | "победитель" => Word::Result,
        "game" | "партия" | "игра" => Word::Game,
        "event" | "турнир" => Word::Tag(Key::Event),
        "date" | "eventdate" | "дата" => Word::Tag(Key::Date),
        "rules" | "правила" => Word::Tag(Key::Rules),
        "stake" | "ставка" => Word::Tag(Key::Stake),
        "match" | "матч" => Word::Tag(Key::Match),
        "score" | "счет" => Word::Tag(Key::Score),
        "crawford" | "кроуфорд" => Word::Tag(Key::Crawford),
        "position" | "позиция" => Word::Tag(Key::Position),
        "numbering" | "нумерация" => Word::Tag(Key::Numbering),
        "id" => Word::Tag(Key::Id),
        "side" | "color" | "colour" | "player" | "цвет" | "сторона" | "игрок" => Word::Player,
        _ => Word::Other,
    }
}

/// The Latin or Cyrillic letter that the input begins with.
#[inline]
pub fn letter(input: Input) -> Option<char> {
    match *input {
        [byte, ..] if byte.is_ascii_alphabetic() => Some(byte.into()),
        // The sign × lies among the accented letters.
        [0xc3, 0x97, ..] => None,
        [lead @ 0xc3..=0xd3, tail, ..] => char::from_u32(u32::from(lead & 31) << 6 | u32::from(tail & 63)),
        _ => None,
    }
}

/// Gives `read` the letters at the start of the input, folded. A run too long for any known word is cut short.
#[inline]
pub fn letters<'a, T>(input: Input<'a>, read: impl FnOnce(&str) -> T) -> Parsed<'a, T> {
    let (mut buffer, mut len, mut rest) = ([0; 40], 0, input);
    while let Some(next) = letter(rest) {
        rest = &rest[next.len_utf8()..];
        if len < 32 {
            len += if matches!(next, 'a'..='z' | 'а'..='я') { next } else { folded(next) }
                .encode_utf8(&mut buffer[len..])
                .len();
        }
    }
    if len == 0 { fail() } else { Ok((rest, read(text(&buffer[..len])))) }
}

pub fn word(input: Input) -> Parsed<Word> {
    letters(input, meaning)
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
    let mut rest = input;
    for wanted in name.chars().filter(|letter| !letter.is_whitespace()) {
        rest = spaces(rest);
        let found = rest[..rest.len().min(4)].utf8_chunks().next()?.valid().chars().next()?;
        rest = (folded(found) == folded(wanted)).then(|| &rest[found.len_utf8()..])?;
    }
    let splits_a_number =
        taken(input, rest).last()?.is_ascii_digit() && rest.first().is_some_and(u8::is_ascii_digit);
    (letter(rest).is_none() && !splits_a_number).then_some(rest)
}

impl Names<'_> {
    /// A side's word or initial, or its player's name. The longest reading wins, and a name beats an initial.
    pub fn side<'a>(&self, input: Input<'a>) -> Parsed<'a, Side> {
        let by_name = |side| Some((name(input, self.0[side]?)?, side));
        let named = match (by_name(Side::White), by_name(Side::Black)) {
            (Some(white), Some(black)) if white.0.len() == black.0.len() => None,
            (white, black) => white.into_iter().chain(black).min_by_key(|(rest, _)| rest.len()),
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
        Ok((blank(found.0).strip_prefix(b".").unwrap_or(found.0), found.1))
    }
}
