//! Every word that a record can use, in any letter case. A new spelling goes in [`VOCABULARY`].

use crate::record::Key;
use crate::rules::{ResultKind, Side};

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
pub const VOCABULARY: &[(Word, &str)] = &[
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
