//! What `nardy inspect` prints: how a file was read, for people, as JSON or as a layout file.

use schemars::JsonSchema;
use serde::Serialize;

use super::document::{ReportBlock, ReportBuilder};
use super::labels::file_name;
use crate::read::{Inspection, Method, Structure, Usage};
use crate::record::Numbering;
use crate::replay::Game;
use crate::rules::{Point, Side, written};
use crate::words::finding::no_layout_cause;
use crate::words::plain::brief;
use crate::words::{Language, say};

const TURNS_SHOWN: usize = 6;
const EXAMPLE_LIMIT: usize = 60;

/// How one file, or one sheet of a workbook, was read.
#[derive(Serialize, JsonSchema)]
pub(crate) struct InspectedFile {
    schema: u32,
    file: String,
    sheet: Option<String>,
    /// `text`, `table` or `objects`.
    form: &'static str,
    /// Null for a sheet of a workbook.
    encoding: Option<&'static str>,
    /// `known-form`, `found-layout`, `given-layout`, `protocol`, or `nothing` if the file could not be read.
    read_by: &'static str,
    /// Why the file could not be read.
    cause: Option<String>,
    /// False if only the start of the file was looked at.
    whole: bool,
    /// How many games were found in what was looked at.
    games: u64,
    /// Of the first game.
    white: Option<InspectedSide>,
    black: Option<InspectedSide>,
    fields: Vec<InspectedPart>,
    lines: Vec<InspectedPart>,
    events: Vec<InspectedPart>,
    first_turns: Vec<InspectedTurn>,
    /// As `--format layout` writes it.
    #[schemars(with = "serde_json::Value")]
    layout: crate::read::Layout,
}

#[derive(Serialize, JsonSchema)]
struct InspectedSide {
    player: Option<String>,
    /// The number that the file gives the side's head.
    head: u8,
    rising: bool,
}

#[derive(Serialize, JsonSchema)]
struct InspectedPart {
    name: String,
    /// Null if it is not used. Later releases may add roles.
    role: Option<&'static str>,
    count: usize,
    example: String,
}

#[derive(Serialize, JsonSchema)]
struct InspectedTurn {
    line: u64,
    side: &'static str,
    dice: [u8; 2],
    /// In the mover's own numbering.
    #[serde(rename = "move")]
    written_move: String,
}

fn parts(usages: &[Usage]) -> Vec<InspectedPart> {
    let part = |usage: &Usage| InspectedPart {
        name: usage.name.clone(),
        role: usage.role,
        count: usage.count,
        example: brief(&usage.example, 4 * EXAMPLE_LIMIT).into_owned(),
    };
    usages.iter().map(part).collect()
}

impl InspectedFile {
    pub fn new(
        file: &str,
        sheet: Option<&str>,
        encoding: Option<&'static str>,
        inspection: &Inspection,
        language: Language,
    ) -> InspectedFile {
        let (read_by, cause) = match inspection.method {
            Method::KnownForm => ("known-form", None),
            Method::FoundLayout => ("found-layout", None),
            Method::GivenLayout => ("given-layout", None),
            Method::Protocol => ("protocol", None),
            Method::Failed(cause) => ("nothing", Some(no_layout_cause(cause, language))),
        };
        let layout = &inspection.layout;
        InspectedFile {
            schema: 1,
            file: file.into(),
            sheet: sheet.map(String::from),
            form: match layout.form {
                Structure::Text if layout.delimiter.is_none() => "text",
                Structure::Text | Structure::Table => "table",
                Structure::Objects => "objects",
            },
            encoding,
            read_by,
            cause,
            whole: inspection.is_whole,
            games: 0,
            white: None,
            black: None,
            fields: parts(&inspection.fields),
            lines: parts(&inspection.lines),
            events: parts(&inspection.events),
            first_turns: Vec::new(),
            layout: layout.clone(),
        }
    }

    /// Counts a game, and takes the players and the first turns from the first that has turns.
    pub fn add_game(&mut self, game: &Game) {
        self.games += u64::from(self.cause.is_none());
        if !self.first_turns.is_empty() {
            return;
        }
        let (record, judged) = (game.record, game.judged);
        let mut locator = crate::record::Locator::new(record);
        for turn in record.written_turns().iter().take(TURNS_SHOWN) {
            let side = judged.acts[turn.event].side;
            let steps = judged.numbering[side].steps(turn.segments);
            self.first_turns.push(InspectedTurn {
                line: locator.place(turn.span).line,
                side: side.key(),
                dice: turn.faces,
                written_move: steps.map_or("?".into(), |steps| written(&steps)),
            });
        }
        let of_side = |side: Side| {
            let numbering: Numbering = judged.numbering[side];
            let head = numbering.number(Point::HEAD);
            let next = Point::new(23).map(|point| numbering.number(point));
            InspectedSide {
                player: record.tags.player(side).map(String::from),
                head,
                rising: next > Some(head),
            }
        };
        if !self.first_turns.is_empty() {
            [self.white, self.black] = Side::BOTH.map(|side| Some(of_side(side)));
        }
    }

    /// The layout as a file, with a remark on what it is.
    pub fn layout_file(&self, language: Language) -> String {
        let id = if self.cause.is_some() {
            "inspect-layout-guess"
        } else {
            "inspect-layout-title"
        };
        let title = say!(
            language,
            id,
            file = file_name(&self.file, self.sheet.as_deref())
        );
        format!(
            "# {title}\n{}",
            toml::to_string(&self.layout).unwrap_or_default()
        )
    }

    pub fn blocks(&self, language: Language) -> Vec<ReportBlock> {
        let mut page = ReportBuilder::new(language, None);
        page.push(ReportBlock::Heading(file_name(
            &self.file,
            self.sheet.as_deref(),
        )));
        let form = say!(language, &format!("inspect-form-{}", self.form));
        let form = self
            .encoding
            .map_or(form.clone(), |encoding| format!("{form}, {encoding}"));
        page.text(match &self.cause {
            Some(cause) => say!(
                language,
                "inspect-nothing",
                form = form,
                cause = cause.as_str()
            ),
            None => say!(
                language,
                &format!("inspect-{}", self.read_by),
                form = form,
                games = self.games
            ),
        });
        if !self.whole {
            page.text(say!(language, "inspect-start-only"));
        }
        let mut sides = Vec::new();
        for (side, known) in Side::BOTH.into_iter().zip([&self.white, &self.black]) {
            let Some(known) = known else { continue };
            sides.push(vec![
                say!(language, &format!("inspect-role-{}", side.key())),
                brief(known.player.as_deref().unwrap_or("?"), EXAMPLE_LIMIT).into_owned(),
                say!(
                    language,
                    if known.rising {
                        "inspect-rising"
                    } else {
                        "inspect-falling"
                    },
                    head = u32::from(known.head)
                ),
            ]);
        }
        page.table(
            &["inspect-first-game", "player", "inspect-numbering"],
            3,
            sides,
        );
        for (column, parts) in [
            ("inspect-field", &self.fields),
            ("inspect-event", &self.events),
            ("inspect-line-kind", &self.lines),
        ] {
            let row = |part: &InspectedPart| {
                let mut row = vec![
                    brief(&part.name, EXAMPLE_LIMIT).into_owned(),
                    say!(
                        language,
                        &format!("inspect-role-{}", part.role.unwrap_or("none"))
                    ),
                    brief(&part.example, EXAMPLE_LIMIT).into_owned(),
                    language.count(part.count as u64),
                ];
                // A line has no name.
                row.drain(..usize::from(column == "inspect-line-kind"));
                row
            };
            let rows: Vec<Vec<String>> = parts.iter().map(row).collect();
            match column {
                "inspect-line-kind" => {
                    page.table(&[column, "inspect-example", "inspect-count"], 2, rows)
                }
                _ => page.table(
                    &[column, "inspect-role", "inspect-example", "inspect-count"],
                    3,
                    rows,
                ),
            }
        }
        if self.read_by.ends_with("layout") {
            let spelling = &self.layout.lines;
            let patterns = [
                ("roll", &spelling.roll),
                ("step", &spelling.step),
                ("repeat", &spelling.repeat),
                ("game", &spelling.game),
            ];
            let rows = patterns.into_iter().flat_map(|(role, patterns)| {
                patterns.iter().map(move |pattern| {
                    vec![
                        say!(language, &format!("inspect-role-{role}")),
                        brief(pattern.text(), EXAMPLE_LIMIT).into_owned(),
                    ]
                })
            });
            page.table(&["inspect-role", "inspect-spelling"], 2, rows.collect());
        }
        let turn = |turn: &InspectedTurn| {
            let side = say!(language, &format!("inspect-role-{}", turn.side));
            vec![
                format!(
                    "{side} {}-{}: {}",
                    turn.dice[0], turn.dice[1], turn.written_move
                ),
                turn.line.to_string(),
            ]
        };
        page.table(
            &["inspect-first-turns", "inspect-line"],
            1,
            self.first_turns.iter().map(turn).collect(),
        );
        page.blocks
    }
}
