//! The one vocabulary of names for a table's columns and for JSON keys. A new name goes in [`NAMES`].

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::read::grammar::words::{Word, whole_word};
use crate::record::{Key, folded};
use crate::rules::{ResultKind, Side};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read) enum Field {
    /// The turn's number.
    Number,
    /// The move, or a game's list of them. `Ход` and `move` can also be the turn's number, and the value shows which.
    Move,
    /// The same, where each side has a column of its own.
    MoveOf(Side),
    From,
    To,
    /// A side, or its player's name or id.
    Side,
    /// Yes if the row is this side's, and no if it is the other's.
    IsSide(Side),
    /// With the side, where each has a column of its own.
    Dice(Option<Side>),
    /// Named for a side and nothing else: its player's name, or its turns.
    Turns(Side),
    PlayerId(Side),
    /// The colour of the first or the second player, as in `player1Color`. The side tells which player is meant: White
    /// stands for the first, and Black for the second.
    ColourOf(Side),
    /// The second name of a row of results, whose first is under `Player`.
    Opponent,
    /// Both players, as a list or an object.
    Players,
    Name,
    /// What kind of row this is, or what an event is.
    Action,
    /// The cube's new value.
    Value,
    /// Text that an export could not read.
    Unreadable,
    /// The game's number, its id, and what holds it. Together they are its key.
    Game,
    GameId,
    Container,
    Tag(Key),
    /// A tag that is kept under this name.
    Setting(&'static str),
    Starter,
    /// An object of tags.
    Tags,
    Opening,
    Result,
    StatedResult,
    MatchResult,
    Winner,
    Loser,
    Score,
    /// The winner's points, or one side's.
    Points(Option<Side>),
    /// Oin or mars.
    Kind,
    /// Yes or no.
    Mars,
    /// How the game ended.
    Reason,
    /// Fields of nardy's own output.
    Schema,
    Valid,
    NewMatch,
    /// A remark.
    Note,
    /// Known to say nothing of the game.
    Ignored,
    Unknown,
}

/// Names are in lower case, with е for ё, and without spaces, signs, figures or the word for a side.
/// The words of a transcript for dice, a move, a game, a result and the tags are names too.
const NAMES: &[(Field, &str)] = &[
    (
        Field::Number,
        "n no nr num number turnno turnnum turnnumber turnindex turnidx ply plyno plynum plynumber plyindex halfmove \
         nomerhoda номер номерхода пп nхода",
    ),
    (
        Field::Move,
        "moveno movenum movenumber moveindex notation movetext movenotation movestr checkermoves submoves movement actions hod \
         movements path step checker шашка шашки history turns plies log transcript movelist movesjson stepsjson запись записьхода перемещение \
         перемещения ходышашек",
    ),
    (
        Field::From,
        "from fromidx frompoint frompos fromposition frompt fromcell fromindex pointfrom src source start origin откуда с из",
    ),
    (
        Field::To,
        "to toidx topoint topos toposition topt tocell toindex pointto dst dest destination target куда на в",
    ),
    (
        Field::Side,
        "side color colour player playerid playername playercolor playercolour playerside user userid username uid \
         actor actorid current currentplayer activeplayer mover by who seat handle nick nickname login igrok цвет сторона игрок участник кто ктоходит чейход фио имяигрока",
    ),
    (
        Field::Dice(None),
        "d diea dieb dicea diceb dieone dietwo firstdie seconddie diceroll dicerolled dicethrow dicevalues values dicejson \
         kubik zary кубик кость зара бросокзар бросоккостей",
    ),
    (Field::Opponent, "opponent соперник противник"),
    (Field::Players, "players игроки"),
    (Field::Name, "name имя"),
    (
        Field::Action,
        "action actiontype type eventtype eventname ev evt op cmd действие событие",
    ),
    (Field::Value, "value cube cubevalue"),
    (Field::Unreadable, "unreadable"),
    (
        Field::Game,
        "gameno gamenum gamenumber gameindex номерпартии номеригры партии",
    ),
    (
        Field::GameId,
        "gameid gameuuid gamekey gid episode partyid idpartii idигры idпартии",
    ),
    (
        Field::Container,
        "file matchid tableid room roomid session sessionid",
    ),
    (
        Field::Tag(Key::Date),
        "playedat playedon startedat gamedate датаигры датапартии день",
    ),
    (Field::Tag(Key::Event), "tournament"),
    (Field::Tag(Key::Id), "uuid"),
    (Field::Tag(Key::Match), "matchlength"),
    (Field::Setting("Variant"), "variant"),
    (Field::Setting("Jacoby"), "jacoby"),
    (
        Field::Starter,
        "first starter starts firstplayer firstmove firstmover startingplayer первыйход начинает",
    ),
    (Field::Tags, "tags"),
    (Field::Opening, "openingroll"),
    (Field::Result, "outcome исход"),
    (Field::StatedResult, "statedresult"),
    (Field::MatchResult, "matchresult"),
    (
        Field::Winner,
        "winner whowon wonby winnerid winnername winnercolor winnerside won победитель победил выиграл ктовыиграл ктопобедил",
    ),
    (Field::Loser, "loser loserid losername проигравший проиграл"),
    (Field::Score, "score finalscore счет счетматча"),
    (Field::Points(None), "points pts pointswon очки очков"),
    (
        Field::Kind,
        "kind typeofwin wintype winkind resulttype resultkind типпобеды видпобеды",
    ),
    (Field::Mars, "ismars isgammon"),
    (
        Field::Reason,
        "reason end ending endreason finishreason winreason termination status причина",
    ),
    (Field::Schema, "schema"),
    (Field::Valid, "valid"),
    (Field::NewMatch, "newmatch"),
    (
        Field::Note,
        "note notes comment comments remark remarks message msg text примечание примечания комментарий заметка заметки",
    ),
    (
        Field::Ignored,
        "t ts time timestamp at createdat updatedat endedat finishedat duration durationms elapsed clock seq sequence \
         stepno stepnum stepnumber stepindex stepidx substep level line sheet isdouble pips dieused useddie legalplays positionafter finding findings morefindings errors warnings время",
    ),
];

static FIELD_BY_NAME: LazyLock<FxHashMap<&str, Field>> = LazyLock::new(|| {
    let mut by_name = FxHashMap::default();
    for &(field, names) in NAMES {
        for name in names.split_whitespace() {
            by_name.entry(name).or_insert(field);
        }
    }
    by_name
});

/// What may stand beside the word for a side in the name of its player's field.
const NAME_OF_PLAYER: &str = "name player playername user username nick nickname login whoplayed игрок имя фио играет за игрокза";
const ID_OF_PLAYER: &str = "id playerid userid uid";
/// These take a figure or a letter for the side: `player1`, `Игрок Б`.
const NUMBERED_PLAYER: &str = "player playername p user игрок участник";

/// No known name is longer.
const MAX_NAME_BYTES: usize = 80;

fn is_among(spelling: &str, names: &str) -> bool {
    names.split_whitespace().any(|name| name == spelling)
}

/// The words of a name in lower case, parted at signs, at figures, and where `camelCase` has a capital.
pub(in crate::read) fn name_words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for sign in name.chars() {
        if sign.is_alphanumeric() {
            let goes_on = previous.is_alphanumeric()
                && previous.is_numeric() == sign.is_numeric()
                && !(previous.is_lowercase() && sign.is_uppercase());
            match words.last_mut() {
                Some(word) if goes_on => word.push(folded(sign)),
                _ => words.push(folded(sign).into()),
            }
        }
        previous = sign;
    }
    words
}

/// What a column's heading or a JSON key means.
pub(in crate::read) fn field(name: &str) -> Field {
    if name.len() > MAX_NAME_BYTES {
        return Field::Unknown;
    }
    let words = name_words(name);
    let mut colour = None;
    let mut ordinal = None;
    let mut spelling = String::new();
    for (index, word) in words.iter().enumerate() {
        let follows_player = index > 0 && is_among(&words[index - 1], NUMBERED_PLAYER);
        match (whole_word(word.as_bytes()), word.as_str()) {
            (Word::Side(side), _) => colour = Some(side),
            (_, "light") => colour = Some(Side::White),
            (_, "dark") => colour = Some(Side::Black),
            (_, "1") => ordinal = Some(Side::White),
            (_, "2") => ordinal = Some(Side::Black),
            (_, "a" | "а" | "one") if follows_player => ordinal = Some(Side::White),
            (_, "b" | "б" | "two") if follows_player => ordinal = Some(Side::Black),
            // As in `from3` and `1-й игрок`.
            (_, "3" | "4" | "й") => {}
            _ => spelling += word,
        }
    }
    let has_number_sign = name.contains(['#', '№']);
    match (colour, ordinal) {
        (Some(side), _) => field_of_side(&spelling, side),
        (None, Some(side)) if is_among(&spelling, NUMBERED_PLAYER) => Field::Tag(Key::player(side)),
        (None, Some(side)) if is_among(&spelling, "playerid pid userid") => Field::PlayerId(side),
        (None, Some(side)) if is_colour_of_player(&words) => Field::ColourOf(side),
        (None, Some(side)) if is_points_of_player(&spelling) => Field::Points(Some(side)),
        _ if has_number_sign && (spelling.is_empty() || meaning(&spelling) == Field::Move) => {
            Field::Number
        }
        _ => match (meaning(&spelling), &words[..]) {
            (Field::Unknown, [first, rest @ ..]) if rest.iter().all(|word| is_of_player(word)) => {
                outcome_named(first)
            }
            (field, _) => field,
        },
    }
}

fn is_of_player(word: &str) -> bool {
    is_among(word, NAME_OF_PLAYER) || is_among(word, ID_OF_PLAYER)
}

/// The `winner` of `winnerUserId`.
fn outcome_named(word: &str) -> Field {
    match meaning(word) {
        field @ (Field::Winner | Field::Loser) => field,
        _ => Field::Unknown,
    }
}

/// `player1Color`, or `цвет игрока 2`.
fn is_colour_of_player(words: &[String]) -> bool {
    let is_colour =
        |word: &String| !is_among(word, NUMBERED_PLAYER) && meaning(word) == Field::Side;
    matches!(words, [first, _, last] if is_colour(first) != is_colour(last) && !is_among(last, "id"))
}

/// `points`, or `p points` and `очки игрока` with the player's number taken out.
fn is_points_of_player(spelling: &str) -> bool {
    let mut rest = spelling;
    for word in ["player", "игрока", "игрок"] {
        rest = rest.trim_start_matches(word).trim_end_matches(word);
    }
    let is_points = |name: &str| matches!(meaning(name), Field::Points(_) | Field::Score);
    is_points(rest) || rest.strip_prefix('p').is_some_and(is_points)
}

fn field_of_side(spelling: &str, side: Side) -> Field {
    match meaning(spelling) {
        _ if spelling.is_empty() => Field::Turns(side),
        _ if is_among(spelling, NAME_OF_PLAYER) => Field::Tag(Key::player(side)),
        _ if is_among(spelling, ID_OF_PLAYER) => Field::PlayerId(side),
        _ if is_among(spelling, "is isturn ismove istomove tomove") => Field::IsSide(side),
        _ if spelling == "off" => Field::Ignored,
        Field::Dice(_) => Field::Dice(Some(side)),
        Field::Move => Field::MoveOf(side),
        Field::Points(_) | Field::Score => Field::Points(Some(side)),
        _ if spelling == "match" => Field::Points(Some(side)),
        field @ (Field::From | Field::To | Field::Ignored) => field,
        _ => Field::Unknown,
    }
}

fn meaning(spelling: &str) -> Field {
    if let Some(&field) = FIELD_BY_NAME.get(spelling) {
        return field;
    }
    match whole_word(spelling.as_bytes()) {
        Word::Dice => Field::Dice(None),
        Word::Move => Field::Move,
        Word::Game => Field::Game,
        Word::Opening => Field::Opening,
        Word::Result => Field::Result,
        Word::Kind(ResultKind::Mars) => Field::Mars,
        // A column `Match` is more often a match's number than its length.
        Word::Tag(Key::Match) => Field::Container,
        Word::Tag(Key::Crawford) => Field::Unknown,
        Word::Tag(key) => Field::Tag(key),
        _ => Field::Unknown,
    }
}

/// JSON repeats its few keys in every object, so their meanings are kept.
#[derive(Default)]
pub(in crate::read::forms) struct FieldCache(FxHashMap<String, Field>);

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

impl Field {
    /// Whether its value helps to tell one game of a file from another.
    pub fn is_key(self) -> bool {
        matches!(self, Field::Game | Field::GameId | Field::Container)
    }

    /// Whether its value may be one side's player, by name or by id.
    pub fn is_player(self) -> bool {
        matches!(
            self,
            Field::Turns(_) | Field::Tag(Key::White | Key::Black) | Field::PlayerId(_)
        )
    }

    /// Whether its value says who won.
    pub fn is_result(self) -> bool {
        matches!(
            self,
            Field::Result | Field::Winner | Field::Score | Field::Points(Some(_))
        )
    }
}
