//! A page of games, which is written as they come.

use maud::{Markup, PreEscaped, html};

use crate::replay::Game;
use crate::report::document::{ReportBlock, html as page};
use crate::report::labels::{
    capital, game_title, match_after, match_before, place_on_page, result_sentence,
};
use crate::words::{Language, say};

/// One game's part of the page, and its entry in the list of games.
pub(crate) struct GameSection {
    html: String,
    title: String,
    summary: String,
    match_result: Option<String>,
}

impl GameSection {
    pub fn new(game: &Game, blocks: &[ReportBlock], language: Language) -> GameSection {
        let result = game
            .judged
            .result
            .map(|result| result_sentence(result, language));
        let summary: Vec<String> = match_before(game, language)
            .into_iter()
            .chain(result)
            .collect();
        GameSection {
            html: page::render(blocks),
            title: capital(&game_title(game, language)),
            summary: summary.join(" "),
            match_result: match_after(game, language),
        }
    }

    pub fn bytes(&self) -> usize {
        self.html.len()
    }
}

/// What stands above a game on a page.
pub(crate) fn introduction(game: &Game, language: Language) -> Vec<ReportBlock> {
    let mut blocks = vec![
        ReportBlock::Heading(capital(&game_title(game, language))),
        ReportBlock::Text(place_on_page(game)),
    ];
    blocks.extend(match_before(game, language).map(ReportBlock::Text));
    if game.record.mends_made > 0 {
        blocks.push(ReportBlock::Text(say!(
            language,
            "viewer-mended",
            slips = game.record.mends_made
        )));
    }
    blocks
}

#[derive(Default)]
pub(crate) struct ViewerPage {
    /// The items of the list of games.
    entries: Vec<Markup>,
}

impl ViewerPage {
    /// All that comes before the games.
    pub fn start(title: &str, language: Language) -> String {
        page::start_with(
            title,
            language,
            html! { style { (PreEscaped(include_str!("viewer.css"))) } },
        )
    }

    /// Gives the next game's part of the page.
    pub fn add(&mut self, game: GameSection) -> String {
        let id = format!("game-{}", self.entries.len() + 1);
        self.entries.push(html! {
            li {
                a href={"#" (id)} { (game.title) } " " (game.summary)
                @if let Some(result) = &game.match_result { " " strong { (result) } }
            }
        });
        html! { section.game id=(id) { (PreEscaped(game.html)) } }.into_string() + "\n"
    }

    /// All that comes after the games. Their list is known only now, and the script moves it to the top.
    pub fn end(&self, language: Language) -> String {
        let markup = html! {
            @if self.entries.len() > 1 {
                nav.games {
                    h2 { (say!(language, "viewer-games")) }
                    ol { @for entry in &self.entries { (entry) } }
                }
            }
            script { (PreEscaped(include_str!("viewer.js"))) }
        };
        markup.into_string() + page::END
    }
}
