//! The costliest plays of many games: as a list, as a page of problems, and as data.

use maud::{PreEscaped, html};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::costly::CostlyPlay;
use super::json::{TurnJson, turn_json};
use crate::analysis::{Review, TurnReview};
use crate::record::Key;
use crate::replay::Game;
use crate::report::board::Board;
use crate::report::document::{ReportBlock, html as page};
use crate::report::json::SCHEMA;
use crate::report::labels::{game_place, game_title, match_before, place_on_page, player_name};
use crate::words::{Language, say};

/// All that is shown of a play once its game is gone.
pub(crate) struct KeptMistake {
    pub loss: f32,
    data: MistakeJson,
    /// The file and the line, for a terminal and for a page.
    place: String,
    place_on_page: String,
    game_title: String,
    /// The match and the cube, without which the play cannot be judged.
    stakes: Vec<String>,
    question: String,
    /// With the dice, and no play.
    unsolved: Board,
    answer: CostlyPlay,
}

/// A play with its game.
#[derive(Serialize, JsonSchema)]
pub(crate) struct MistakeJson {
    file: String,
    game: u64,
    /// The record's own id.
    id: Option<String>,
    player: Option<String>,
    opponent: Option<String>,
    #[serde(flatten)]
    turn: TurnJson,
}

/// `analyze --mistakes --format json`. With `jsonl`, each of its mistakes is a line.
#[derive(Serialize, JsonSchema)]
pub(crate) struct MistakesDocument<'a> {
    schema: u8,
    /// Null without `--focus`.
    player: Option<&'a str>,
    /// The costliest first.
    mistakes: Vec<&'a MistakeJson>,
}

impl<'a> MistakesDocument<'a> {
    pub fn new(player: Option<&'a str>, mistakes: &'a [KeptMistake]) -> Self {
        MistakesDocument {
            schema: SCHEMA,
            player,
            mistakes: mistakes.iter().map(|mistake| &mistake.data).collect(),
        }
    }
}

impl KeptMistake {
    pub fn of(game: &Game, review: &Review, play: &TurnReview, language: Language) -> KeptMistake {
        let turn = &play.turn;
        let mut stakes: Vec<String> = match_before(game, language).into_iter().collect();
        if let Some((state, _)) = game.states().nth(turn.number as usize - 1)
            && let Some(owner) = state.cube.owner
        {
            stakes.push(say!(
                language,
                "mistakes-cube",
                side = owner.key(),
                value = state.cube.value
            ));
        }
        KeptMistake {
            loss: play.loss().unwrap_or(0.0),
            data: MistakeJson {
                file: game.file.into(),
                game: game.number,
                id: game.tag(Key::Id).map(String::from),
                player: game.player(turn.side).map(String::from),
                opponent: game.player(turn.side.opponent()).map(String::from),
                turn: turn_json(play),
            },
            place: game_place(game),
            place_on_page: place_on_page(game),
            game_title: game_title(game, language),
            stakes,
            question: say!(
                language,
                "mistakes-question",
                side = turn.side.key(),
                dice = turn.dice.to_string()
            ),
            unsolved: Board::before(game, turn, None, language),
            answer: CostlyPlay::of(game, play, review.is_plain, language),
        }
    }

    /// An object with a value for each of the columns of a turn.
    pub fn row(&self) -> Value {
        json!(self.data)
    }
}

pub(crate) fn mistakes_title(player: Option<&str>, language: Language) -> String {
    match player {
        Some(name) => say!(language, "mistakes-title-of", name = player_name(name)),
        None => say!(language, "mistakes-title"),
    }
}

/// `is_page` makes each a problem, whose answer opens on a click.
pub(crate) fn mistakes_blocks(
    mistakes: Vec<KeptMistake>,
    is_page: bool,
    language: Language,
) -> Vec<ReportBlock> {
    if mistakes.is_empty() {
        return vec![ReportBlock::Text(say!(language, "mistakes-none"))];
    }
    let mut blocks = Vec::new();
    for (mistake, number) in mistakes.into_iter().zip(1..) {
        if is_page {
            blocks.push(problem(mistake, number, language));
        } else {
            let title = format!("{number}. {}", mistake.answer.title);
            let source = format!("{}, {}", mistake.place, mistake.game_title);
            blocks.extend([ReportBlock::Subheading(title), ReportBlock::Text(source)]);
            blocks.extend(mistake.stakes.into_iter().map(ReportBlock::Text));
            blocks.extend(mistake.answer.into_blocks());
        }
    }
    blocks.push(ReportBlock::Text(say!(language, "analysis-caveat")));
    blocks
}

fn problem(mistake: KeptMistake, number: u64, language: Language) -> ReportBlock {
    let heading = format!("{number}. {}", mistake.question);
    let mut question = vec![ReportBlock::Heading(heading)];
    question.extend(mistake.stakes.into_iter().map(ReportBlock::Text));
    question.push(ReportBlock::Board(Box::new(mistake.unsolved)));
    let mut answer = vec![ReportBlock::Lead(mistake.answer.title.clone())];
    answer.extend(mistake.answer.into_blocks().into_iter().rev());
    let source = format!("{}, {}", mistake.place_on_page, mistake.game_title);
    answer.push(ReportBlock::Text(source));
    ReportBlock::Markup(html! {
        section.problem id={"problem-" (number)} {
            (PreEscaped(page::render(&question)))
            details {
                summary { (say!(language, "mistakes-reveal")) }
                (PreEscaped(page::render(&answer)))
            }
        }
    })
}
