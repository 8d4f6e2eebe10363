//! `nardy stats`.

use std::cmp::Reverse;
use std::ffi::OsString;

use clap::ValueEnum;

use super::export::dialect;
use super::inputs::{BLOCK_BYTES, Filters, Inputs};
use super::session::{CommandError, Done, Session};
use crate::record::name_key;
use crate::report::document::{html, markdown, text};
use crate::report::json;
use crate::report::plain::brief;
use crate::report::stats::{self, Section, StatsDocument};
use crate::report::words::say;
use crate::stats::{Counting, Money, PlayerFigures, Tally};

/// A terminal shows so many rows of each list, unless `--top` says otherwise.
const TOP_IN_TEXT: usize = 20;

/// Print tables of results, mars outcomes, players and dice
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nardy stats season/
  nardy stats season/ --format html -o report.html
  nardy stats season/ --table mars,players --stake 50 --since 2026-09-01
  nardy stats season/ --format csv --excel -o standings.csv
  nardy stats season/ --format json | jq .mars.rate")]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// How to write the report
    #[arg(short, long, default_value = "text")]
    format: Format,
    /// Tables to show [default: all, or players in CSV]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    table: Vec<Table>,
    /// Money for each point, overriding the records' Stake tags
    #[arg(long, value_name = "N")]
    stake: Option<String>,
    /// Count games with errors too, as unverified
    #[arg(long)]
    include_invalid: bool,
    /// Show only the first N rows of each list, or 0 for all [default: 20 in text, else all]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Order of the players
    #[arg(long, default_value = "points", value_name = "BY")]
    sort: Order,
    /// Write CSV for a Russian Excel: BOM, semicolons, decimal comma
    #[arg(long)]
    excel: bool,
    #[command(flatten)]
    filters: Filters,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    #[value(alias = "md")]
    Markdown,
    Html,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Table {
    Overview,
    Mars,
    Players,
    HeadToHead,
    Dice,
    Openings,
    Violations,
}

/// Lets `--table mars players` name two tables, while `--table mars season.txt` still names a file. clap can do only one or the other.
pub(super) fn repeat_table_flag(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut all: Vec<OsString> = Vec::new();
    for argument in arguments {
        let is_table = argument
            .to_str()
            .is_some_and(|name| Table::from_str(name, false).is_ok());
        if is_table && matches!(&all[..], [.., flag, _] if flag == "--table") {
            all.push("--table".into());
        }
        all.push(argument);
    }
    all
}

impl Table {
    fn section(self) -> Section {
        match self {
            Table::Overview => Section::Overview,
            Table::Mars => Section::Mars,
            Table::Players => Section::Players,
            Table::HeadToHead => Section::HeadToHead,
            Table::Dice => Section::Dice,
            Table::Openings => Section::Openings,
            Table::Violations => Section::Violations,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Order {
    Points,
    PerGame,
    Wins,
    Games,
    Mars,
    Money,
    Name,
}

impl Order {
    /// Players come by net points, which stays the order among equals.
    fn sort(self, players: &mut [PlayerFigures]) {
        let falling = |left: Option<f64>, right: Option<f64>| {
            right.unwrap_or(0.0).total_cmp(&left.unwrap_or(0.0))
        };
        match self {
            Order::Points => {}
            Order::PerGame => {
                players.sort_by(|left, right| falling(left.points_per_game, right.points_per_game))
            }
            Order::Money => players.sort_by(|left, right| falling(left.money, right.money)),
            Order::Wins => players.sort_by_key(|player| Reverse(player.wins)),
            Order::Games => players.sort_by_key(|player| Reverse(player.games)),
            Order::Mars => players.sort_by_key(|player| Reverse(player.mars_wins)),
            Order::Name => {
                players.sort_by_cached_key(|player| name_key(&player.name).replace('ё', "е"))
            }
        }
    }
}

impl Args {
    pub fn run(self, session: &mut Session) -> Done {
        let (language, is_csv) = (session.language, self.format == Format::Csv);
        let dialect = dialect(self.excel, is_csv, session)?;
        let tables = match &self.table[..] {
            [] if is_csv => &[Table::Players],
            [] => Table::value_variants(),
            [_, _, ..] if is_csv => {
                return Err(CommandError::Usage(say!(language, "usage-one-table")));
            }
            tables => tables,
        };
        let sections: Vec<Section> = tables.iter().map(|table| table.section()).collect();
        let stake = |text: &str| {
            Money::parse(text).ok_or_else(|| {
                CommandError::Usage(say!(language, "usage-stake", text = brief(text, 40)))
            })
        };
        let counting = Counting {
            include_invalid: self.include_invalid,
            stake: self.stake.as_deref().map(stake).transpose()?,
        };

        let mut total = Tally::default();
        let games = self
            .inputs
            .prepare(&self.filters, BLOCK_BYTES, session)?
            .run(
                session,
                |game, tally: &mut Tally| tally.add(game, counting),
                |tally, _| {
                    total.absorb(std::mem::take(tally));
                    Ok(())
                },
            )?;
        let mut figures = total.figures(self.filters.mars);
        self.sort.sort(&mut figures.players);
        let top = self
            .top
            .or((self.format == Format::Text).then_some(TOP_IN_TEXT))
            .filter(|&top| top > 0);
        if let Some(top) = top.filter(|&top| {
            matches!(self.format, Format::Json | Format::Csv) && top < figures.players.len()
        }) {
            session.note(&say!(
                language,
                "more-rows",
                rows = figures.players.split_off(top).len()
            ));
        }
        if let (true, left_out @ 1..) = (is_csv, figures.overview.games - figures.overview.counted)
        {
            session.note(&say!(language, "left-out-of-csv", games = left_out));
        }
        let (blocks, title) = (
            || stats::blocks(&figures, &sections, top, language),
            say!(language, "stats-title"),
        );
        let mut out = Vec::new();
        match self.format {
            Format::Text if games == 0 => {}
            Format::Text => out = text::render(&blocks(), session.colour).into(),
            Format::Json => json::write_line(&StatsDocument::new(&figures, &sections), &mut out),
            Format::Csv => out = stats::csv(&figures, sections[0], dialect),
            Format::Markdown => out = markdown::render(&title, &blocks()).into(),
            Format::Html => {
                out = (html::start(&title, language) + &html::render(&blocks()) + html::END).into()
            }
        }
        Ok(session.print(out)?)
    }
}
