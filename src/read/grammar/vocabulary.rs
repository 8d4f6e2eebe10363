//! Every word that a record can use, in any letter case. A new spelling goes in [`VOCABULARY`].

use crate::record::Key;
use crate::rules::{ResultKind, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Side(Side),
    /// W, B, Б or Ч.
    Initial(Side),
    /// As in "Player 1".
    Player,
    /// Before both names, as in "Players: north, south".
    Players,
    Versus,
    Dice,
    /// Two equal dice, as in "куш 6".
    Pair,
    Move,
    From,
    /// An arrow in words: "24 to 13".
    To,
    Off,
    Bar,
    /// A count of checkers in words.
    Times(u8),
    Pass,
    /// The first word of "no move" or "нет хода", and the opposite of yes.
    No,
    Yes,
    Verb(Verb),
    Kind(ResultKind),
    Koks,
    Points,
    Time,
    Resignation,
    /// Adds nothing to an event or a result.
    Filler,
    Opening,
    /// Says who moves first.
    Starts,
    Result,
    Game,
    Tag(Key),
    Jacoby,
    Variant,
    /// Stands in titles, and in no player's name.
    Title,
    Other,
}

impl Word {
    /// The side that the word names in full.
    pub fn side(self) -> Option<Side> {
        match self {
            Word::Side(side) => Some(side),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Doubles,
    Takes,
    Beavers,
    Drops,
    /// Drops, if a double is on offer.
    Passes,
    Resigns,
    Forfeits,
    Wins,
    Loses,
}

impl Verb {
    /// Whether the side that does this has lost the game, other than by dropping a double.
    pub fn is_loss(self) -> bool {
        matches!(self, Verb::Loses | Verb::Resigns | Verb::Forfeits)
    }
}

/// Words are in lower case, with е for ё.
pub const VOCABULARY: &[(Word, &str)] = &[
    (
        Word::Side(Side::White),
        "white whites белые белый белых белыми белым бел светлые светлых светлыми",
    ),
    (
        Word::Side(Side::Black),
        "black blacks черные черный черных черными черным черн чер темные темных темными",
    ),
    (Word::Initial(Side::White), "w б"),
    (Word::Initial(Side::Black), "b ч"),
    (Word::Player, "player игрок участник"),
    (
        Word::Players,
        "players opponents игроки играют играли участники соперники пара",
    ),
    (Word::Versus, "v vs versus against против"),
    (
        Word::Dice,
        "dice die roll rolls rolled throw throws threw зары зар кости кубики камни бросок бросают бросили бросил бросила \
         выпало выбросил выбросила выбросили",
    ),
    (Word::Pair, "куш дубль"),
    (
        Word::Move,
        "move moves moved play plays played goes turn steps ход ходы хода ходов ходит ходят ходил ходила ходили \
         играет играл играла",
    ),
    (Word::From, "from с со из"),
    (Word::To, "to на"),
    (
        Word::Off,
        "off out выброс выкид снято снята снят сброс снял сняла сняли снятие снять выкинул вывод выход вых выбр выб",
    ),
    (Word::Bar, "bar бар"),
    (Word::Times(2), "twice дважды две двумя"),
    (Word::Times(3), "thrice трижды"),
    (Word::Times(4), "четырежды"),
    (
        Word::Pass,
        "pass passes passed skip skips пас пасс пасует пасуют пропуск пропускает пропускают",
    ),
    (Word::No, "no cannot false нет"),
    (Word::Yes, "yes y true да есть"),
    (
        Word::Verb(Verb::Doubles),
        "doubles double doubled redoubles redouble удваивает удваивают удвоение удвоил удвоила удвоили удваиваю дабл \
         редабл даблит даблят даве",
    ),
    (
        Word::Verb(Verb::Takes),
        "takes take took taken accepts accept accepted принимает принимают принимаю принял приняла приняли принято \
         принят тейк тайк берет берут беру",
    ),
    (
        Word::Verb(Verb::Beavers),
        "beavers beaver beavered бивер бобер бобр",
    ),
    (
        Word::Verb(Verb::Drops),
        "drops drop dropped rejects reject rejected declines decline declined refuses refused отказывается \
         отказываются отказ отказался отказалась отказались дроп",
    ),
    (
        Word::Verb(Verb::Resigns),
        "resigns resign resigned surrender surrenders surrendered concede concedes conceded сдается сдаются сдаюсь \
         сдался сдалась сдались",
    ),
    (
        Word::Verb(Verb::Forfeits),
        "forfeits forfeit forfeited walkover timeout неявка неявки неявке таймаут просрочка просрочил просрочили",
    ),
    (
        Word::Verb(Verb::Wins),
        "wins win won beat beats победа победили победил победила побеждают побеждает выиграли выиграл выиграла \
         выигрывают выигрывает выигрыш обыграл обыграла",
    ),
    (
        Word::Verb(Verb::Loses),
        "loses lose losses lost проиграли проиграл проиграла проигрывают проигрывает поражение",
    ),
    (
        Word::Kind(ResultKind::Oin),
        "oin single normal оин ойн оином ойном обычная простая",
    ),
    (Word::Kind(ResultKind::Mars), "mars gammon марс марсом"),
    (Word::Kind(ResultKind::Draw), "draw drawn tie ничья"),
    (Word::Koks, "koks кокс коксом"),
    (Word::Points, "point points pt pts очко очка очков"),
    (Word::Time, "time времени время"),
    (Word::Resignation, "resignation сдача"),
    (Word::Filler, "a an and by on the with до и по у за в"),
    (Word::Opening, "opening toss розыгрыш жребий жеребьевка"),
    (
        Word::Starts,
        "starts started starter starting begins opens first начинает начинают начинал начинала начал начала начали \
         первый первым первая первой первыми",
    ),
    (Word::Result, "result winner результат итог победитель"),
    (Word::Game, "game партия партию игра"),
    (Word::Tag(Key::Event), "event турнир"),
    (Word::Tag(Key::Date), "date eventdate дата"),
    (Word::Tag(Key::Rules), "rules правила"),
    (Word::Tag(Key::Stake), "stake ставка"),
    (Word::Tag(Key::Match), "match матч"),
    (Word::Tag(Key::Score), "score счет счетом"),
    (Word::Tag(Key::Crawford), "crawford кроуфорд"),
    (Word::Tag(Key::Position), "position позиция"),
    (Word::Tag(Key::Numbering), "numbering нумерация"),
    (Word::Tag(Key::Id), "id"),
    (Word::Jacoby, "jacoby jacobi джекоби якоби"),
    (Word::Variant, "variant variation вариант"),
    (
        Word::Title,
        "club evening final finals semifinal round board table group tournament championship cup league season nardy \
         narde results referee arbiter judge venue place site note thanks total page клуб клуба вечер финал полуфинал \
         тур раунд стол доска группа турнира чемпионат первенство кубок лига сезон нарды нардам протокол таблица \
         результаты итоги итого судья секретарь место город адрес примечание спасибо запись записал",
    ),
];
