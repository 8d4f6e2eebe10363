//! `nardy stats`.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::io::{self, Write};

use clap::ValueEnum;

use super::error::{CommandError, Done};
use super::filters::Filters;
use super::inputs::{BLOCK_BYTES, Inputs};
use super::options::dialect;
use super::session::Session;

use crate::pipeline::Flush;
use crate::record::folded;
use crate::replay::Game;
use crate::report::csv::Dialect;
use crate::report::document::{Block, html, markdown, text};
use crate::report::json;
use crate::report::plain::{QUOTE_LIMIT, brief, plain};
use crate::report::stats::{self, Contents, Section, StatsDocument};
use crate::report::style::OutputStyle;
use crate::report::words::{Language, say};
use crate::rules::BySide;
use crate::stats::{Counting, Figure, Figures, Money, PlayerFigures, Rows, Tally};

/// A terminal shows so many rows of each list, unless `--top` says otherwise.
const TOP_IN_TEXT: usize = 20;
/// A page is put together in memory, and nobody reads a longer list.
const TOP_ON_PAGE: usize = 5000;

/// Print the standings, a cross-table, mars outcomes, ratings and more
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
    table: Vec<TableName>,
    /// Title of the report [default: the event of its games]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Money for each point, overriding the records' Stake tags
    #[arg(long, value_name = "N")]
    stake: Option<String>,
    /// Count games with errors too, as unverified
    #[arg(long)]
    include_invalid: bool,
    /// Show only the first N rows of each list, or 0 for all [default: 20 in text, 5000 on a page, else all]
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
enum TableName {
    Players,
    CrossTable,
    Mars,
    Trend,
    Records,
    Ratings,
    HeadToHead,
    Dice,
    Openings,
    Violations,
    Overview,
}

/// Lets `--table mars players` name two tables, while `--table mars season.txt` still names a file.
/// clap can do only one or the other.
pub(super) fn repeat_table_flag(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut all: Vec<OsString> = Vec::new();
    for argument in arguments {
        let is_table = argument
            .to_str()
            .is_some_and(|name| TableName::from_str(name, false).is_ok());
        let follows_a_table = matches!(&all[..], [.., flag, _] if flag == "--table");
        if is_table && follows_a_table {
            all.push("--table".into());
        }
        all.push(argument);
    }
    all
}

impl TableName {
    fn section(self) -> Section {
        match self {
            TableName::Overview => Section::Overview,
            TableName::Mars => Section::Mars,
            TableName::Players => Section::Players,
            TableName::HeadToHead => Section::HeadToHead,
            TableName::Dice => Section::Dice,
            TableName::CrossTable => Section::CrossTable,
            TableName::Ratings => Section::Ratings,
            TableName::Trend => Section::Trend,
            TableName::Records => Section::Records,
            TableName::Openings => Section::Openings,
            TableName::Violations => Section::Violations,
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
    fn sort(self, players: &mut Rows<PlayerFigures>) {
        match self {
            Order::Points => {}
            Order::PerGame => players.sort_by_key(|player| falling(player.points_per_game)),
            Order::Money => players.sort_by_key(|player| falling(player.money)),
            Order::Wins => players.sort_by_key(|player| Reverse(player.wins)),
            Order::Games => players.sort_by_key(|player| Reverse(player.games)),
            Order::Mars => players.sort_by_key(|player| Reverse(player.mars_wins)),
            Order::Name => players.sort_by_key(|player| alphabetical(&player.name)),
        }
    }
}

/// Puts the greater figure first, and counts a missing one as 0.
fn falling(figure: Option<f64>) -> Reverse<Figure> {
    Reverse(Figure(figure.unwrap_or(0.0)))
}

/// Unicode puts ё after я, but a Russian list has it with е.
fn alphabetical(name: &str) -> String {
    let letters = name.chars().filter(|sign| !sign.is_whitespace());
    letters.map(folded).collect()
}

impl Args {
    pub fn run(self, session: &mut Session) -> Done {
        let language = session.language;
        let dialect = dialect(self.excel, self.format == Format::Csv, language)?;
        let sections = self.sections(language)?;
        let stake = self.stake(language)?;
        let prepared = self
            .inputs
            .prepare(&self.filters, BLOCK_BYTES, session)?
            .mending(self.fix)
            .without_offers()
            .counting_repeats();

        let naming = prepared.plan().filter.naming.clone();
        let names_language = if self.is_for_programs() {
            Language::English
        } else {
            language
        };
        let side_names = BySide::from_fn(|side| say!(names_language, "side", side = side.key()));
        let counting = Counting {
            naming: &naming,
            side_names: BySide::from_fn(|side| side_names[side].as_str()),
            include_invalid: self.include_invalid,
            stake,
        };
        let mut total = Tally::default();
        let job = |game: &Game, tally: &mut Tally, _: Flush<Tally>| tally.add(game, counting);
        let outcome = prepared.run(session, job, |tally, _| {
            total.absorb(std::mem::take(tally));
            Ok(())
        })?;
        if outcome.games == 0 && self.format == Format::Text {
            return Ok(());
        }

        let mut figures = total.figures(self.filters.mars);
        figures.overview.repeats = outcome.repeats;
        if self.filters.exact_names {
            figures.namesakes.clear();
        }
        self.sort.sort(&mut figures.players);
        self.cut_and_note_omissions(&mut figures, session);
        let style = session.style();
        session.write(|out| self.render(&figures, &sections, dialect, style, out))?;
        Ok(())
    }

    fn sections(&self, language: Language) -> Result<Vec<Section>, CommandError> {
        let is_csv = self.format == Format::Csv;
        if is_csv && self.table.len() > 1 {
            return Err(CommandError::Usage(say!(language, "usage-one-table")));
        }
        let tables = match &self.table[..] {
            [] if is_csv => &[TableName::Players],
            [] => TableName::value_variants(),
            named => named,
        };
        let mut sections: Vec<Section> = tables.iter().map(|table| table.section()).collect();
        // The standings and the cross-table already have the figures of these two.
        if self.table.is_empty() && !self.is_for_programs() {
            sections.retain(|section| !matches!(section, Section::Ratings | Section::HeadToHead));
        }
        Ok(sections)
    }

    fn is_for_programs(&self) -> bool {
        matches!(self.format, Format::Json | Format::Csv)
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
            None if self.is_for_programs() => None,
            None => Some(TOP_ON_PAGE),
        }
    }

    /// A report for people says itself what it leaves out. Where JSON and CSV cannot, a note on standard error does.
    fn cut_and_note_omissions(&self, figures: &mut Figures, session: &Session) {
        if self.is_for_programs() {
            for note in stats::cautions(figures, session.language) {
                session.note(&note);
            }
        }
        if self.is_for_programs()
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
        out: &mut impl Write,
    ) -> io::Result<()> {
        let language = style.language;
        let title = match &self.title {
            Some(title) => plain(title).into_owned(),
            None => stats::title(figures, language),
        };
        let contents = Contents {
            sections,
            top: self.top(),
            is_for_wall: self.table.is_empty() && self.format != Format::Text,
        };
        let blocks = || stats::blocks(figures, &contents, language);
        match self.format {
            Format::Text => {
                let mut all = vec![Block::Subheading(title)];
                all.extend(blocks());
                out.write_all(text::render(&all, style.colour).as_bytes())
            }
            Format::Markdown => out.write_all(markdown::render(&title, &blocks()).as_bytes()),
            Format::Html => {
                let page = html::start(&title, language) + &html::render(&blocks()) + html::END;
                out.write_all(page.as_bytes())
            }
            Format::Json => json::stream_line(&StatsDocument::new(figures, sections), out),
            Format::Csv => stats::csv(figures, sections[0], dialect, out),
        }
    }
}
