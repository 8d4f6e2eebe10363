//! A report for people: which sections it has, in which order, and what stands above and below them.

use super::cells::{Detail, day};
use super::section::{
    CROSS_TABLE, DICE, HEAD_TO_HEAD, MARS, MATCHES, PLAYERS, RATINGS, SECTIONS, Section, VIOLATIONS,
};
use super::{dice, left_out, violations};
use crate::pipeline::MAX_GAMES_COMPARED;
use crate::report::document::{ReportBlock, ReportBuilder};
use crate::report::labels::player_name;
use crate::stats::{CommonEvent, Figures};
use crate::words::plain::{CAUSE_LIMIT, QUOTE_LIMIT, brief, plain};
use crate::words::{Language, say};

const NAMESAKES_SHOWN: usize = 10;

/// What a report for people holds.
pub(crate) struct Contents<'a> {
    /// The tables that were asked for by name. With none, the report chooses.
    pub named: &'a [&'static Section],
    pub detail: Detail,
    /// How many rows each list of players or games may have.
    pub top: Option<usize>,
    /// It is HTML or Markdown, for readers who do not have the files.
    pub is_page: bool,
    pub is_filtered_by_player: bool,
}

/// The event that all the games are of, or else a plain title.
pub(crate) fn title(figures: &Figures, language: Language) -> String {
    match &figures.event {
        CommonEvent::One(event) => brief(event, CAUSE_LIMIT).into(),
        _ => say!(language, "stats-title"),
    }
}

/// The whole report below its title.
pub(crate) fn blocks(
    figures: &Figures,
    contents: &Contents,
    language: Language,
) -> Vec<ReportBlock> {
    let mut page = ReportBuilder::new(language, contents.top);
    let all = &figures.overview;
    period(&mut page, figures);
    if all.games > all.counted && contents.detail != Detail::Brief {
        page.text(say!(
            language,
            "stats-left-out",
            games = all.games - all.counted
        ));
    }
    let sections = match contents.named {
        [] => chosen_sections(figures, contents.detail),
        named => named.to_vec(),
    };
    for &section in &sections {
        let mut blocks = section_blocks(section, figures, contents, language);
        if blocks.is_empty() && !contents.named.is_empty() {
            blocks.push(ReportBlock::Text(say!(language, "stats-nothing")));
        }
        if !blocks.is_empty() {
            page.heading(&heading(section, figures));
            page.blocks.append(&mut blocks);
        }
    }
    what_was_read(&mut page, figures, contents);
    if contents.is_filtered_by_player && !figures.ratings.rows.is_empty() {
        page.text(say!(language, "ratings-filtered"));
    }
    if contents.detail == Detail::Brief {
        let full = Contents {
            detail: Detail::Full,
            top: Some(1),
            ..*contents
        };
        let is_left = |section: &&Section| !sections.contains(section) || **section == MARS;
        let others = SECTIONS
            .into_iter()
            .filter(is_left)
            .filter(|section| !section_blocks(section, figures, &full, language).is_empty());
        let names: Vec<&str> = others.map(|section| section.name).collect();
        if !names.is_empty() {
            page.text(say!(
                language,
                "stats-other-tables",
                tables = names.join(", ")
            ));
        }
    }
    page.without_empty_columns()
}

/// The standings come first: by matches if there is nothing else, and otherwise by points.
fn chosen_sections(figures: &Figures, detail: Detail) -> Vec<&'static Section> {
    let standings = if figures.is_all_matches {
        &MATCHES
    } else {
        &PLAYERS
    };
    let has_rounds = !(figures.standings.rounds.is_empty() && figures.standings.bracket.is_empty());
    let is_protocol =
        figures.is_all_matches && figures.overview.counted == figures.overview.walkovers;
    let others = match detail {
        Detail::Brief => vec![&MARS],
        // A protocol is kept to one sheet.
        Detail::Wall if is_protocol && has_rounds => vec![],
        Detail::Wall if is_protocol => vec![&CROSS_TABLE],
        // The standings and the cross-table already have the figures of these two.
        Detail::Wall => SECTIONS
            .into_iter()
            .filter(|&section| ![&RATINGS, &HEAD_TO_HEAD].contains(&section))
            .collect(),
        Detail::Full => SECTIONS.to_vec(),
    };
    let others = others.into_iter().filter(|&section| section != standings);
    [standings].into_iter().chain(others).collect()
}

fn section_blocks(
    section: &Section,
    figures: &Figures,
    contents: &Contents,
    language: Language,
) -> Vec<ReportBlock> {
    let mut part = ReportBuilder::new(language, contents.top);
    let is_unasked_and_idle = contents.named.is_empty()
        && [&DICE, &VIOLATIONS].contains(&section)
        && figures.dice.all.rolls == 0
        && figures.violations.codes.is_empty();
    if !is_unasked_and_idle {
        (section.for_people)(&mut part, figures, contents.detail);
    }
    part.without_empty_columns()
}

/// Whichever table gives the places is called the standings.
fn heading(section: &Section, figures: &Figures) -> String {
    match figures.is_all_matches {
        true if *section == MATCHES => "heading-players".into(),
        true if *section == PLAYERS => "heading-by-points".into(),
        _ => format!("heading-{}", section.name),
    }
}

pub(super) fn period(page: &mut ReportBuilder, figures: &Figures) {
    if let Some(days) = figures.period.0 {
        let [first, last] = days.map(|date| day(date, page.language));
        page.text(if first == last {
            first
        } else {
            format!("{first} – {last}")
        });
    }
}

/// The last section of every report, by which a saved one is known.
fn what_was_read(page: &mut ReportBuilder, figures: &Figures, contents: &Contents) {
    let language = page.language;
    let all = &figures.overview;
    page.heading("heading-read");
    let mut lines = Vec::new();
    let has_games = all.games > all.walkovers || all.match_results == 0;
    if has_games {
        lines.push(say!(
            language,
            "stats-counted",
            games = all.games,
            counted = all.counted,
            unverified = all.unverified
        ));
    }
    if all.match_results > 0 {
        let matches = all.match_results;
        lines.push(say!(language, "stats-match-results", matches = matches));
    }
    if !has_games && all.walkovers > 0 {
        lines.push(say!(language, "stats-walkovers", walkovers = all.walkovers));
    }
    if all.reported > 0 {
        lines.push(say!(language, "stats-reported", games = all.reported));
    }
    if contents.detail == Detail::Brief && figures.dice.all.rolls > 0 {
        lines.push(dice::line(&figures.dice, language));
    }
    if contents.detail == Detail::Brief
        && (figures.dice.all.rolls > 0 || !figures.violations.codes.is_empty())
    {
        lines.push(violations::line(&figures.violations, language));
    }
    page.push(ReportBlock::Sentences(lines));
    for note in cautions(figures, language) {
        page.text(note);
    }
    if all.games > all.counted {
        if contents.detail != Detail::Brief {
            page.subheading("heading-left-out");
        }
        left_out::section(page, figures, contents.detail, contents.is_page);
    }
}

pub(crate) fn cautions(figures: &Figures, language: Language) -> Vec<String> {
    let all = &figures.overview;
    let mut notes = Vec::new();
    if all.repeats > 0 {
        let id = if all.games > MAX_GAMES_COMPARED {
            "caution-repeats-among-first"
        } else {
            "caution-repeats"
        };
        notes.push(say!(
            language,
            id,
            games = all.repeats,
            limit = MAX_GAMES_COMPARED
        ));
    }
    if all.unnamed > 0 {
        notes.push(say!(language, "caution-unnamed", games = all.unnamed));
    }
    if all.unreadable_stakes > 0 {
        let stake = brief(&figures.unreadable_stake, QUOTE_LIMIT);
        notes.push(say!(
            language,
            "players-bad-stakes",
            games = all.unreadable_stakes,
            stake = stake
        ));
    }
    for [name, other] in figures.namesakes.iter().take(NAMESAKES_SHOWN) {
        let line = format!("{} = {}", plain(name), plain(other));
        notes.push(say!(
            language,
            "caution-namesakes",
            name = player_name(name),
            other = player_name(other),
            line = line
        ));
    }
    notes
}
