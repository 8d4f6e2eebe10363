//! The figures for people: the order of the sections, and those sections that are a table or two.

use std::collections::BTreeMap;

use super::cautions::cautions;
use super::cells::{roll, won_and_lost};
use super::section::Section;
use super::{dice, mars, overview, players, season};
use crate::report::document::{Block, Builder};
use crate::report::labels::{file_name, player_name};
use crate::report::plain::{CAUSE_LIMIT, brief};
use crate::report::words::{Language, say};
use crate::stats::{CommonEvent, Figures, LeftOut, Opening, Violations, ratio};

/// What a report for people holds.
pub(crate) struct Contents<'a> {
    pub sections: &'a [Section],
    /// How many rows each list of players or games may have.
    pub top: Option<usize>,
    /// It is the page for a club's wall, which is kept short and names nobody's dice.
    pub is_for_wall: bool,
}

/// The event that all the games are of, or else a plain title.
pub(crate) fn title(figures: &Figures, language: Language) -> String {
    match &figures.event {
        CommonEvent::One(event) => brief(event, CAUSE_LIMIT).into(),
        _ => say!(language, "stats-title"),
    }
}

/// The whole report below its title.
pub(crate) fn blocks(figures: &Figures, contents: &Contents, language: Language) -> Vec<Block> {
    let mut page = Builder::new(language, contents.top);
    let all = &figures.overview;
    if let Some(days) = figures.period.0 {
        let [first, last] = days.map(|day| {
            say!(
                language,
                "day",
                day = day.day(),
                month = day.month(),
                year = day.year().to_string()
            )
        });
        page.text(if first == last {
            first
        } else {
            format!("{first} – {last}")
        });
    }
    if all.games > all.counted {
        page.text(say!(
            language,
            "stats-left-out",
            games = all.games - all.counted
        ));
    }
    for &section in contents.sections {
        page.heading(heading(section));
        let blocks_before = page.blocks.len();
        add_section(&mut page, section, figures, !contents.is_for_wall);
        if page.blocks.len() == blocks_before {
            page.text(say!(language, "stats-nothing"));
        }
    }
    page.heading("heading-read");
    page.text(say!(
        language,
        "stats-counted",
        games = all.games,
        counted = all.counted,
        unverified = all.unverified
    ));
    for note in cautions(figures, language) {
        page.text(note);
    }
    if all.games > all.counted {
        left_out(&mut page, figures);
    }
    page.blocks
}

fn heading(section: Section) -> &'static str {
    match section {
        Section::Overview => "heading-overview",
        Section::Mars => "heading-mars",
        Section::Players => "heading-players",
        Section::HeadToHead => "heading-head-to-head",
        Section::Dice => "heading-dice",
        Section::CrossTable => "heading-cross-table",
        Section::Ratings => "heading-ratings",
        Section::Trend => "heading-trend",
        Section::Records => "heading-records",
        Section::Openings => "heading-openings",
        Section::Violations => "heading-violations",
    }
}

fn add_section(page: &mut Builder, section: Section, figures: &Figures, has_details: bool) {
    match section {
        Section::Overview => overview::section(page, &figures.overview),
        Section::Mars => mars::section(page, &figures.mars),
        Section::Players => players::section(page, figures, has_details),
        Section::CrossTable => season::cross_table(page, figures),
        Section::Ratings => season::ratings(page, &figures.ratings),
        Section::Trend => season::trend(page, &figures.trend, figures.overview.undated),
        Section::Records => season::records(page, &figures.records),
        Section::HeadToHead => players::head_to_head(page, &figures.head_to_head),
        Section::Dice => dice::section(page, &figures.dice, has_details),
        Section::Openings => openings(page, &figures.openings),
        Section::Violations => violations(page, &figures.violations),
    }
}

fn openings(page: &mut Builder, openings: &[Opening]) {
    let language = page.language;
    let mut rows = Vec::new();
    for opening in openings {
        rows.push(vec![
            roll(opening.dice),
            opening.play.clone(),
            language.count(opening.games),
            language.rate(ratio(opening.wins, opening.games)),
            won_and_lost(opening.mars_wins, opening.mars_losses, language),
            language.signed(opening.points_per_game.unwrap_or(0.0), 2),
        ]);
    }
    let columns = ["roll", "play", "games", "starter-won", "mars", "per-game"];
    page.table(&columns, 2, rows);
}

fn violations(page: &mut Builder, violations: &Violations) {
    let language = page.language;
    if violations.slips > 0 {
        page.text(say!(language, "violations-slips", slips = violations.slips));
    } else if violations.codes.is_empty() {
        page.text(say!(language, "violations-none"));
    }
    if violations.codes.is_empty() {
        return;
    }
    let mut rows = Vec::new();
    for count in &violations.codes {
        rows.push(vec![
            count.code.into(),
            language.count(count.errors),
            language.count(count.warnings),
        ]);
    }
    page.table(&["code", "errors", "warnings"], 1, rows);
    let columns = ["player", "code", "findings"];
    page.list(
        &columns,
        3,
        violations.players.iter(),
        |player, language| {
            vec![
                player_name(&player.name),
                code_counts(&player.codes),
                language.count(player.findings),
            ]
        },
    );
}

/// Such as `head-limit ×2, six-block ×1`.
fn code_counts(counts: &BTreeMap<&str, u64>) -> String {
    let mut parts = Vec::new();
    for (code, count) in counts {
        parts.push(format!("{code}\u{a0}×{count}"));
    }
    parts.join(", ")
}

/// The games that were read but not counted.
fn left_out(page: &mut Builder, figures: &Figures) {
    let language = page.language;
    let all = &figures.overview;
    page.subheading("heading-left-out");
    page.text(say!(
        language,
        "left-out",
        invalid = all.invalid - all.unverified,
        unfinished = all.unfinished
    ));
    if all.mendable > 0 {
        page.text(say!(language, "left-out-mendable", count = all.mendable));
    }
    page.list(
        &["where", "why", "game"],
        3,
        figures.left_out.iter(),
        |game, language| left_out_row(game, language),
    );
    let unlisted = all.games - all.counted - figures.left_out.len() as u64;
    if unlisted > 0 {
        page.text(say!(language, "left-out-more", games = unlisted));
    }
}

fn left_out_row(game: &LeftOut, language: Language) -> Vec<String> {
    let why = if game.mendable {
        say!(language, "left-out-slip", code = game.code)
    } else {
        game.code.into()
    };
    let file = file_name(&game.file, game.sheet.as_deref());
    vec![format!("{file}:{}", game.line), why, game.game.to_string()]
}
