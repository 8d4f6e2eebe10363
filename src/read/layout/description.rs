//! A layout: the small value that says how one file writes its games. It is also what a layout file holds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::counting::Counting;
use super::marks::Meaning;
use super::pattern::Pattern;
use crate::rules::Side;

/// Stored layouts must open in every later release, so a key is never renamed or given another meaning.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Layout {
    pub form: Structure,
    /// What parts the cells of a table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delimiter: Option<Delimiter>,
    #[serde(default)]
    pub numbering: Counting,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dice_after_move: bool,
    /// A row that has the roll of the row above, and the same player, goes on with that turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub roll_repeats: bool,
    /// A long line goes on in the next, as a mail program leaves a paragraph.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wrapped: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub newest_first: bool,
    /// The rows of a game are sorted by this field.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub order: Option<String>,
    /// Games stand side by side in a table, and each takes so many columns.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub columns_per_game: Option<std::num::NonZeroUsize>,
    /// A game goes on in the next block of so many columns, as on a printed form.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub columns_per_block: Option<std::num::NonZeroUsize>,
    /// A logged board is the one before its row's move, and not after it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub board_before_move: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fields: Fields,
    /// Values of the `event` field, `field=value` for any other field, or in text a word of the line.
    #[serde(default, skip_serializing_if = "is_default")]
    pub events: BTreeMap<Meaning, NameList>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sides: SideLabels,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lines: Spelling,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// How a file is cut up before its rolls and steps are looked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Structure {
    /// Lines of words. With a delimiter, they are the rows of a sheet.
    #[default]
    Text,
    /// Rows of cells under a header.
    Table,
    /// JSON, or lines of `key=value`.
    Objects,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Delimiter {
    #[serde(rename = ";")]
    Semicolon,
    #[serde(rename = "tab", alias = "\t")]
    Tab,
    #[default]
    #[serde(rename = ",")]
    Comma,
    #[serde(rename = "|")]
    Bar,
}

impl Delimiter {
    pub const ALL: [Delimiter; 4] = [
        Delimiter::Semicolon,
        Delimiter::Tab,
        Delimiter::Comma,
        Delimiter::Bar,
    ];

    pub fn byte(self) -> u8 {
        match self {
            Delimiter::Semicolon => b';',
            Delimiter::Tab => b'\t',
            Delimiter::Comma => b',',
            Delimiter::Bar => b'|',
        }
    }
}

/// One name, or a list of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "OneOrMany", into = "OneOrMany")]
pub(crate) struct NameList(pub Vec<String>);

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a name in quotes, or a list of them")]
enum OneOrMany {
    One(String),
    Many(Vec<String>),
}

impl From<OneOrMany> for NameList {
    fn from(names: OneOrMany) -> NameList {
        match names {
            OneOrMany::One(name) => NameList(vec![name]),
            OneOrMany::Many(names) => NameList(names),
        }
    }
}

impl From<NameList> for OneOrMany {
    fn from(NameList(mut names): NameList) -> OneOrMany {
        if names.len() == 1 {
            OneOrMany::One(names.remove(0))
        } else {
            OneOrMany::Many(names)
        }
    }
}

impl NameList {
    pub fn position(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|own| own == name)
    }
}

/// The columns, or the paths into JSON, that play each part.
pub(crate) type Fields = BTreeMap<Role, NameList>;

/// The part that a field plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Role {
    /// Tells the games apart. Each table of a file may have such a field.
    Game,
    /// The turn's number.
    Turn,
    /// Who moves: a colour, a seat, an id or a name.
    Player,
    Event,
    /// Both dice, or one of them.
    Dice,
    /// The first `from` goes with the first `to` or `die`, and so on.
    From,
    To,
    Die,
    /// Steps, in the spelling of `[lines]`.
    Move,
    /// Rolls and steps, in the spelling of `[lines]`.
    Text,
    Board,
    /// The name of a side's player.
    White,
    Black,
    Winner,
    /// A field whose name would otherwise give it a meaning.
    Ignore,
}

/// What the file calls each side, where that is no word for a colour.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct SideLabels {
    pub white: NameList,
    pub black: NameList,
}

/// How rolls and steps are written in text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default, rename_all = "kebab-case")]
pub(crate) struct Spelling {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub roll: Vec<Pattern>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub step: Vec<Pattern>,
    /// One checker may make several stops, as in `24/18/13`.
    #[serde(skip_serializing_if = "is_default")]
    pub chains: bool,
    /// How many checkers make the step before it, as in `24/21(2)`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub repeat: Vec<Pattern>,
    /// How many make the step after it, as in `2x24/21`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub repeat_before: Vec<Pattern>,
    /// Numbers that look like a roll or a step and are none, such as `pips {from}/{to}`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ignore: Vec<Pattern>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub game: Vec<Pattern>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub player: Vec<Pattern>,
    /// Lines that name the players, with `{white}` and `{black}`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub players: Vec<Pattern>,
    /// Words that count the checkers of a step.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub times: BTreeMap<String, u8>,
    /// Words that stand for a number.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub numbers: BTreeMap<String, u8>,
}

impl SideLabels {
    pub fn side_called(&self, label: &str) -> Option<Side> {
        let is_label = |own: &String| own.to_lowercase() == label.to_lowercase();
        let called = [&self.white, &self.black].map(|names| names.0.iter().any(is_label));
        Side::BOTH.into_iter().find(|&side| called[side as usize])
    }
}

impl Layout {
    pub fn field_names(&self, role: Role) -> &[String] {
        self.fields.get(&role).map_or(&[], |names| &names.0)
    }

    pub fn has_field(&self, role: Role) -> bool {
        !self.field_names(role).is_empty()
    }

    /// Whether the field at this path is listed for the role.
    pub fn gives_role(&self, role: Role, path: &str) -> bool {
        self.field_names(role).iter().any(|name| name == path)
    }

    /// The first role that the field at this path is listed for, and its index among the fields with that role.
    pub fn role_of(&self, path: &str) -> Option<(Role, usize)> {
        let mut roles = self.fields.iter();
        roles.find_map(|(&role, names)| Some((role, names.position(path)?)))
    }

    pub fn add_field(&mut self, role: Role, name: &str) {
        self.fields.entry(role).or_default().0.push(name.into());
    }

    pub fn add_event(&mut self, meaning: Meaning, name: &str) {
        self.events.entry(meaning).or_default().0.push(name.into());
    }

    /// Whether rows must be held until their game is whole, to be put in order.
    pub fn reorders_rows(&self) -> bool {
        self.newest_first || self.order.is_some() || self.columns_per_block.is_some()
    }

    /// In how many lists the rows of play lie: 0 where each line is a row, and 2 for `games[].turns[].dice`.
    /// A list inside a row is written `[*]`, and does not count.
    pub fn depth(&self) -> usize {
        let roles = [Role::Dice, Role::Text];
        let mut paths = roles.into_iter().flat_map(|role| self.field_names(role));
        paths.next().map_or(0, |path| path.matches("[]").count())
    }
}
