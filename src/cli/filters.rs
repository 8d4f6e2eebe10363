//! The options that choose among the games that are read.

use std::path::PathBuf;

use jiff::civil::Date;

use super::error::CommandError;
use crate::pipeline::Filter;
use crate::read::decode_whole;
use crate::record::{AliasFault, Naming, date};
use crate::report::file_errors::io_error;
use crate::report::labels::{file_name, player_name};
use crate::report::notes::unusable_date;
use crate::words::{Language, say};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Filters")]
pub(super) struct Filters {
    /// Only games of this player; twice for the games between two
    #[arg(long, value_name = "NAME")]
    pub player: Vec<String>,
    /// Only games on or after this day, such as 2026-03-14 or 14.03.2026
    #[arg(long, value_name = "DATE")]
    since: Option<String>,
    /// Only games on or before this day
    #[arg(long, value_name = "DATE")]
    until: Option<String>,
    /// Only the Nth game of each file
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// Only the game with this id
    #[arg(long, value_name = "ID")]
    id: Option<String>,
    /// Only games that ended in a mars
    #[arg(long)]
    pub mars: bool,
    /// Drop games that repeat the rolls and moves of an earlier one
    #[arg(long)]
    dedupe: bool,
    /// Join the names of one player, by lines such as `Name = other, other`
    #[arg(long, value_name = "FILE")]
    aliases: Option<PathBuf>,
    /// Take names as they are written, so that `aB3x` and `Ab3X` are two players
    #[arg(long)]
    pub exact_names: bool,
}

impl Filters {
    /// The pipeline's filter for these options, if their dates can be read.
    pub fn filter(&self, language: Language) -> Result<Filter, CommandError> {
        Ok(Filter {
            players: self.player.clone(),
            since: day("--since", self.since.as_deref(), language)?,
            until: day("--until", self.until.as_deref(), language)?,
            game: self.game,
            id: self.id.clone(),
            mars: self.mars,
            dedupe: self.dedupe,
            counts_repeats: false,
            naming: self.naming(language)?,
        })
    }

    fn naming(&self, language: Language) -> Result<Naming, CommandError> {
        let mut naming = Naming::new(self.exact_names);
        let Some(path) = &self.aliases else {
            return Ok(naming);
        };
        let file = file_name(&path.display().to_string(), None);
        let bytes = std::fs::read(path).map_err(|error| {
            CommandError::Usage(format!("{file}: {}", io_error(language, &error)))
        })?;
        let Err(error) = naming.add_aliases(&decode_whole(&bytes)) else {
            return Ok(naming);
        };
        let cause = match error.fault {
            AliasFault::NotAnAlias => say!(language, "aliases-form"),
            AliasFault::Conflict(name) => {
                say!(language, "aliases-conflict", name = player_name(&name))
            }
        };
        Err(CommandError::Usage(format!(
            "{file}:{}: {cause}",
            error.line
        )))
    }
}

fn day(flag: &str, text: Option<&str>, language: Language) -> Result<Option<Date>, CommandError> {
    let Some(text) = text else {
        return Ok(None);
    };
    match date(text) {
        Ok(day) => Ok(Some(day)),
        Err(why) => Err(CommandError::Usage(unusable_date(
            flag, text, why, language,
        ))),
    }
}
