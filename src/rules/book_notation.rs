//! The written form of a rule book: a name, and then the options that differ, as in `classic,last-roll=on`.

use std::fmt;
use std::str::FromStr;

use super::{BlockCheck, BlockRelease, HeadRule, NotationError, OpeningRule, ParseError, RuleBook};

/// A rule option's name, and for each of its values the name and how to set it.
pub(crate) struct RuleOption {
    pub name: &'static str,
    pub values: &'static [(&'static str, Setter)],
}

type Setter = fn(&mut RuleBook);

pub(crate) const OPTIONS: [RuleOption; 6] = [
    RuleOption {
        name: "opening",
        values: &[
            ("reroll", |book| book.opening = OpeningRule::Reroll),
            ("play", |book| book.opening = OpeningRule::Play),
        ],
    },
    RuleOption {
        name: "head",
        values: &[
            ("unplayable-double", |book| {
                book.head = HeadRule::UnplayableDouble
            }),
            ("three-doubles", |book| book.head = HeadRule::ThreeDoubles),
            ("opposing-head", |book| book.head = HeadRule::OpposingHead),
        ],
    },
    RuleOption {
        name: "larger-die",
        values: &[
            ("off", |book| book.larger_die = false),
            ("on", |book| book.larger_die = true),
        ],
    },
    RuleOption {
        name: "block-check",
        values: &[
            ("end-of-turn", |book| {
                book.block_check = BlockCheck::EndOfTurn
            }),
            ("every-step", |book| {
                book.block_check = BlockCheck::EveryStep
            }),
        ],
    },
    RuleOption {
        name: "block-release",
        values: &[
            ("ahead", |book| book.block_release = BlockRelease::Ahead),
            ("home", |book| book.block_release = BlockRelease::Home),
        ],
    },
    RuleOption {
        name: "last-roll",
        values: &[
            ("off", |book| book.last_roll = false),
            ("on", |book| book.last_roll = true),
        ],
    },
];

/// An option and its value, as in `last-roll=on`.
struct Setting {
    option: &'static str,
    value: &'static str,
}

impl RuleBook {
    fn with(mut self, set: Setter) -> RuleBook {
        set(&mut self);
        self
    }

    /// The settings that turn `base` into this book.
    fn overrides(self, base: RuleBook) -> Vec<Setting> {
        let mut settings = Vec::new();
        for option in &OPTIONS {
            for &(value, set) in option.values {
                // A book has a value if setting it changes nothing.
                if self.with(set) == self && base.with(set) != base {
                    settings.push(Setting {
                        option: option.name,
                        value,
                    });
                }
            }
        }
        settings
    }

    /// The named books other than this one, then every book that differs from it in one option.
    pub(crate) fn neighbours(self) -> Vec<RuleBook> {
        let mut books = vec![RuleBook::CLASSIC, RuleBook::SPORT];
        for option in &OPTIONS {
            for &(_, set) in option.values {
                let book = self.with(set);
                if !books.contains(&book) {
                    books.push(book);
                }
            }
        }
        books.retain(|&book| book != self);
        books
    }
}

fn book(text: &str) -> Result<RuleBook, NotationError> {
    // Nearly every record that names a book names this one, so it is spared the work below.
    if text == "classic" {
        return Ok(RuleBook::CLASSIC);
    }
    let text = text.to_lowercase();
    let mut parts = text.split(',').map(str::trim).peekable();
    let mut book = match parts.next_if(|part| !part.contains('=')) {
        Some(name) => named_book(name)?,
        None => RuleBook::CLASSIC,
    };
    for part in parts {
        if !part.is_empty() {
            book = book.with(setter(part)?);
        }
    }
    Ok(book)
}

fn named_book(name: &str) -> Result<RuleBook, NotationError> {
    match name {
        "classic" | "классика" | "классические" => Ok(RuleBook::CLASSIC),
        "sport" | "спорт" | "спортивные" => Ok(RuleBook::SPORT),
        _ => Err(NotationError::Book(name.into())),
    }
}

/// Reads one setting, such as `last-roll=on`.
fn setter(setting: &str) -> Result<Setter, NotationError> {
    let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
    let name = name.trim();
    let value = value.trim();
    let Some(index) = OPTIONS.iter().position(|option| option.name == name) else {
        return Err(NotationError::Option(name.into()));
    };
    for &(known, set) in OPTIONS[index].values {
        if known == value {
            return Ok(set);
        }
    }
    Err(NotationError::Value(index, value.into()))
}

impl FromStr for RuleBook {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<RuleBook, ParseError> {
        book(text).map_err(ParseError)
    }
}

/// Names the nearer of the two books, so that equal books read alike.
impl fmt::Display for RuleBook {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Every exported game writes its book, and nearly always this one.
        if *self == RuleBook::CLASSIC {
            return f.write_str("classic");
        }
        let from_classic = self.overrides(RuleBook::CLASSIC);
        let from_sport = self.overrides(RuleBook::SPORT);
        if from_classic.len() <= from_sport.len() {
            write_book(f, "classic", &from_classic)
        } else {
            write_book(f, "sport", &from_sport)
        }
    }
}

fn write_book(f: &mut fmt::Formatter, name: &str, settings: &[Setting]) -> fmt::Result {
    f.write_str(name)?;
    for setting in settings {
        write!(f, ",{}={}", setting.option, setting.value)?;
    }
    Ok(())
}
