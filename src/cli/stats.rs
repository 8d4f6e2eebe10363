//! `nardy stats`.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::io::{self, Write};
use std::mem::ManuallyDrop;

use clap::ValueEnum;
use clap::builder::PossibleValuesParser;

use super::error::{CommandError, Done};
use super::filters::Filters;
use super::inputs::{BLOCK_BYTES, Inputs, run_games};
use super::options::dialect;
use super::session::Session;
use crate::mend::{Applying, Offers};
use crate::pipeline::Flush;
use crate::record::folded;
use crate::replay::Game;
use crate::report::csv::Dialect;
use crate::report::document::{ReportBlock, html, markdown, text};
use crate::report::labels::player_name;
use crate::report::stats::{
    self, Contents, Detail, MATCHES, PLAYERS, SECTIONS, Section, StatsDocument,
};
use crate::report::style::OutputStyle;
use crate::report::{json, notes};
use crate::rules::BySide;
use crate::stats::{
    CountingRules, Figure, Figures, FocusTally, Money, PlayerFigures, PlayerPage, Rows, Tally,
    Tiebreak,
};
use crate::words::plain::{QUOTE_LIMIT, brief, plain};
use crate::words::{Language, say};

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
  nardy stats season/ --focus Otter
  nardy stats protocol.xlsx --tiebreak berger,direct
  nardy stats season/ --table mars,players --stake 50 --since 2026-09-01
  nardy stats season/ --format csv --excel -o standings.csv
  nardy stats season/ --format json | jq .mars.rate")]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// How to write the report
    #[arg(short, long, default_value = "text")]
    format: Format,
    /// Tables to show [default: the main ones, all in JSON, players in CSV]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = PossibleValuesParser::new(table_names()))]
    table: Vec<String>,
    /// Show one player's page, with their place and rating in the whole club
    #[arg(long, value_name = "NAME", conflicts_with = "table")]
    focus: Option<String>,
    /// What parts players who have won equally many matches, in order [default: buchholz,direct,net-points]
    #[arg(long, value_name = "BY", value_delimiter = ',', value_parser = PossibleValuesParser::new(Tiebreak::ALL.map(Tiebreak::name)))]
    tiebreak: Vec<String>,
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

/// What `--table` takes beside the name of one table.
const ALL_TABLES: &str = "all";

fn table_names() -> impl Iterator<Item = &'static str> {
    SECTIONS
        .into_iter()
        .map(|section| section.name)
        .chain([ALL_TABLES])
}

/// Lets `--table mars players` name two tables, while `--table mars season.txt` still names a file.
/// clap can do only one or the other.
pub(super) fn repeat_table_flag(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut all: Vec<OsString> = Vec::new();
    for argument in arguments {
        let is_table = argument
            .to_str()
            .is_some_and(|name| table_names().any(|table| table == name));
        let follows_a_table = matches!(&all[..], [.., flag, _] if flag == "--table");
        if is_table && follows_a_table {
            all.push("--table".into());
        }
        all.push(argument);
    }
    all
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

/// The whole club, and what `--focus` needs besides.
type Tallies = (Tally, FocusTally);

impl Args {
    pub fn run(self, session: &mut Session) -> Done {
        let language = session.language;
        let dialect = dialect(self.excel, self.format == Format::Csv, language)?;
        self.check_usage(language)?;
        let stake = self.stake(language)?;
        let mut plan = self.inputs.prepare(&self.filters, BLOCK_BYTES, session)?;
        plan.has_byes = true;
        plan.offers = Offers::Unwanted;
        plan.filter.counts_repeats = true;
        plan.applying = Applying::proved_if(self.fix);

        let naming = &plan.filter.naming;
        let names_language = if self.is_for_programs() {
            Language::English
        } else {
            language
        };
        let side_names = BySide::from_fn(|side| say!(names_language, "side", side = side.key()));
        let counting = CountingRules {
            naming,
            side_names: BySide::from_fn(|side| side_names[side].as_str()),
            include_invalid: self.include_invalid,
            stake,
        };
        let focus_key = self
            .focus
            .as_deref()
            .map(|name| naming.key(naming.proper(name)));
        let (mut total, mut focus) = Tallies::default();
        let job = |game: &Game, (tally, focus): &mut Tallies, _: Flush<Tallies>| {
            tally.add(game, counting);
            if let Some(key) = &focus_key {
                focus.add(game, counting, key);
            }
        };
        let outcome = run_games(&plan, session, job, |tallies, _| {
            let (later, later_focus) = std::mem::take(tallies);
            total.absorb(later);
            focus.absorb(later_focus);
            Ok(())
        })?;
        if outcome.games == 0 && self.format == Format::Text {
            return Ok(());
        }

        total.join_twins();
        // The run ends with the report, and freeing a million players one by one would take a tenth of it.
        let total = ManuallyDrop::new(total);
        let player = focus_key
            .map(|key| focus.page(&total, &key))
            .transpose()
            .map_err(|nearest| {
                let wanted = self.focus.as_deref().unwrap_or_default();
                CommandError::Usage(notes::unknown_player(wanted, &nearest, language))
            })?;
        let mut figures = total.figures(self.filters.mars, &self.tiebreaks());
        figures.overview.repeats = outcome.repeats;
        if self.filters.exact_names {
            figures.namesakes.clear();
        }
        self.sort.sort(if self.is_for_programs() {
            &mut figures.players
        } else {
            &mut figures.placed
        });
        self.cut_and_note_omissions(&mut figures, session);
        let style = session.style();
        session.write(|out| self.render(&figures, player.as_ref(), dialect, style, out))?;
        Ok(())
    }

    fn check_usage(&self, language: Language) -> Done {
        if self.format == Format::Csv && (self.table.len() > 1 || self.asks_for_all()) {
            return Err(CommandError::Usage(say!(language, "usage-one-table")));
        }
        if self.focus.is_some() && self.is_for_programs() {
            return Err(CommandError::Usage(say!(language, "usage-focus")));
        }
        Ok(())
    }

    fn asks_for_all(&self) -> bool {
        self.table.iter().any(|name| name == ALL_TABLES)
    }

    /// The tables that are asked for one by one.
    fn named_sections(&self) -> Vec<&'static Section> {
        let section = |name: &String| SECTIONS.into_iter().find(|section| section.name == name);
        let named = self.table.iter().filter(|_| !self.asks_for_all());
        named.filter_map(section).collect()
    }

    fn tiebreaks(&self) -> Vec<Tiebreak> {
        if self.tiebreak.is_empty() {
            return Tiebreak::DEFAULT_ORDER.to_vec();
        }
        let tiebreak = |name: &String| {
            Tiebreak::ALL
                .into_iter()
                .find(|tiebreak| tiebreak.name() == name)
        };
        self.tiebreak.iter().filter_map(tiebreak).collect()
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
            if !self.filters.player.is_empty() && !figures.ratings.rows.is_empty() {
                session.note(&say!(session.language, "ratings-filtered"));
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
        player: Option<&PlayerPage>,
        dialect: Dialect,
        style: OutputStyle,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let language = style.language;
        let title = match (&self.title, player) {
            (Some(title), _) => plain(title).into_owned(),
            (None, Some(player)) => player_name(&player.name),
            (None, None) => stats::title(figures, language),
        };
        let named = self.named_sections();
        let contents = Contents {
            named: &named,
            detail: match self.format {
                _ if !self.table.is_empty() => Detail::Full,
                Format::Text => Detail::Brief,
                _ => Detail::Wall,
            },
            top: self.top(),
            is_page: self.format != Format::Text,
            is_filtered_by_player: !self.filters.player.is_empty(),
        };
        let blocks = || match player {
            Some(player) => stats::player_page(player, figures, &contents, language),
            None => stats::blocks(figures, &contents, language),
        };
        match self.format {
            Format::Text => {
                let mut all = vec![ReportBlock::Subheading(title)];
                all.extend(blocks());
                out.write_all(text::render(&all, style.colour).as_bytes())
            }
            Format::Markdown => out.write_all(markdown::render(&title, &blocks()).as_bytes()),
            Format::Html => {
                let page = html::start(&title, language) + &html::render(&blocks()) + html::END;
                out.write_all(page.as_bytes())
            }
            Format::Json if named.is_empty() => {
                let mut all = SECTIONS.to_vec();
                all.retain(|&section| *section != MATCHES || !figures.standings.rows.is_empty());
                json::stream_line(&StatsDocument::new(figures, &all), out)
            }
            Format::Json => json::stream_line(&StatsDocument::new(figures, &named), out),
            Format::Csv => stats::csv(figures, named.first().unwrap_or(&&PLAYERS), dialect, out),
        }
    }
}
