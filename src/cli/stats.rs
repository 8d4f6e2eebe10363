//! `nardy stats`.

use std::cmp::{Ordering, Reverse};
use std::ffi::OsString;

use clap::ValueEnum;

use super::error::{CommandError, Done};
use super::filters::Filters;
use super::inputs::{BLOCK_BYTES, Inputs};
use super::options::dialect;
use super::session::Session;
use crate::record::name_key;
use crate::replay::Game;
use crate::report::csv::Dialect;
use crate::report::document::{html, markdown, text};
use crate::report::json;
use crate::report::plain::{QUOTE_LIMIT, brief};
use crate::report::stats::{self, Section, StatsDocument};
use crate::report::style::OutputStyle;
use crate::report::words::{Language, say};
use crate::stats::{Counting, Figures, Money, PlayerFigures, Tally};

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
    /// Use the mends that `nardy fix` proves, and change no file
    #[arg(long)]
    fix: bool,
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

/// Lets `--table mars players` name two tables, while `--table mars season.txt` still names a file.
/// clap can do only one or the other.
pub(super) fn repeat_table_flag(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut all: Vec<OsString> = Vec::new();
    for argument in arguments {
        let is_table = argument
            .to_str()
            .is_some_and(|name| Table::from_str(name, false).is_ok());
        let follows_a_table = matches!(&all[..], [.., flag, _] if flag == "--table");
        if is_table && follows_a_table {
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
        match self {
            Order::Points => {}
            Order::PerGame => {
                players.sort_by(|left, right| falling(left.points_per_game, right.points_per_game))
            }
            Order::Money => players.sort_by(|left, right| falling(left.money, right.money)),
            Order::Wins => players.sort_by_key(|player| Reverse(player.wins)),
            Order::Games => players.sort_by_key(|player| Reverse(player.games)),
            Order::Mars => players.sort_by_key(|player| Reverse(player.mars_wins)),
            Order::Name => players.sort_by_cached_key(|player| alphabetical(&player.name)),
        }
    }
}

/// Puts the greater figure first, and counts a missing one as 0.
fn falling(left: Option<f64>, right: Option<f64>) -> Ordering {
    right.unwrap_or(0.0).total_cmp(&left.unwrap_or(0.0))
}

/// Unicode puts ё after я, but a Russian list has it with е.
fn alphabetical(name: &str) -> String {
    name_key(name).replace('ё', "е")
}

impl Args {
    pub fn run(self, session: &mut Session) -> Done {
        let language = session.language;
        let dialect = dialect(self.excel, self.format == Format::Csv, language)?;
        let sections = self.sections(language)?;
        let counting = Counting {
            include_invalid: self.include_invalid,
            stake: self.stake(language)?,
        };
        let prepared = self
            .inputs
            .prepare(&self.filters, BLOCK_BYTES, session)?
            .mending(self.fix)
            .without_offers();

        let mut total = Tally::default();
        let job = |game: &Game, tally: &mut Tally| tally.add(game, counting);
        let outcome = prepared.run(session, job, |tally, _| {
            total.absorb(std::mem::take(tally));
            Ok(())
        })?;
        if outcome.games == 0 && self.format == Format::Text {
            return Ok(());
        }

        let mut figures = total.figures(self.filters.mars);
        self.sort.sort(&mut figures.players);
        self.cut_and_note_omissions(&mut figures, session);
        session.print(self.render(&figures, &sections, dialect, session.style()))?;
        Ok(())
    }

    fn sections(&self, language: Language) -> Result<Vec<Section>, CommandError> {
        let is_csv = self.format == Format::Csv;
        if is_csv && self.table.len() > 1 {
            return Err(CommandError::Usage(say!(language, "usage-one-table")));
        }
        let tables = match &self.table[..] {
            [] if is_csv => &[Table::Players],
            [] => Table::value_variants(),
            named => named,
        };
        Ok(tables.iter().map(|table| table.section()).collect())
    }

    fn stake(&self, language: Language) -> Result<Option<Money>, CommandError> {
        let Some(text) = &self.stake else {
            return Ok(None);
        };
        match Money::parse(text) {
            Some(stake) => Ok(Some(stake)),
            None => {
                let message = say!(language, "usage-stake", text = brief(text, QUOTE_LIMIT));
                Err(CommandError::Usage(message))
            }
        }
    }

    /// How many rows a list may have, if there is a limit.
    fn top(&self) -> Option<usize> {
        match self.top {
            Some(0) => None,
            Some(top) => Some(top),
            None if self.format == Format::Text => Some(TOP_IN_TEXT),
            None => None,
        }
    }

    /// A report for people says itself what it leaves out. Where JSON and CSV cannot, a note on standard error does.
    fn cut_and_note_omissions(&self, figures: &mut Figures, session: &Session) {
        if matches!(self.format, Format::Json | Format::Csv)
            && let Some(top) = self.top()
            && top < figures.players.len()
        {
            let rows = figures.players.len() - top;
            figures.players.truncate(top);
            session.note(&say!(session.language, "more-rows", rows = rows));
        }
        let left_out = figures.overview.games - figures.overview.counted;
        if self.format == Format::Csv && left_out > 0 {
            session.note(&say!(session.language, "left-out-of-csv", games = left_out));
        }
    }

    fn render(
        &self,
        figures: &Figures,
        sections: &[Section],
        dialect: Dialect,
        style: OutputStyle,
    ) -> Vec<u8> {
        let language = style.language;
        let title = say!(language, "stats-title");
        let blocks = || stats::blocks(figures, sections, self.top(), language);
        match self.format {
            Format::Text => text::render(&blocks(), style.colour).into_bytes(),
            Format::Markdown => markdown::render(&title, &blocks()).into_bytes(),
            Format::Html => {
                let page = html::start(&title, language) + &html::render(&blocks()) + html::END;
                page.into_bytes()
            }
            Format::Json => {
                let mut line = Vec::new();
                json::write_line(&StatsDocument::new(figures, sections), &mut line);
                line
            }
            Format::Csv => stats::csv(figures, sections[0], dialect),
        }
    }
}
