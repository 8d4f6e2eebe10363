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
        let file = file_name(&self.file, self.sheet.as_deref());
        let title = say!(language, id, file = file);
        let layout = toml::to_string(&self.layout).unwrap_or_default();
        format!("# {title}\n{layout}")
    }

    pub fn blocks(&self, language: Language) -> Vec<ReportBlock> {
        let mut page = ReportBuilder::new(language, None);
        let heading = file_name(&self.file, self.sheet.as_deref());
        page.push(ReportBlock::Heading(heading));
        page.text(self.how_it_was_read(language));
        if !self.whole {
            page.text(say!(language, "inspect-start-only"));
        }
        self.sides_table(&mut page);
        self.parts_tables(&mut page);
        if self.read_by.ends_with("layout") {
            self.spellings_table(&mut page);
        }
        self.turns_table(&mut page);
        page.blocks
    }

    fn how_it_was_read(&self, language: Language) -> String {
        let mut form = say!(language, &format!("inspect-form-{}", self.form));
        if let Some(encoding) = self.encoding {
            form = format!("{form}, {encoding}");
        }
        if let Some(cause) = self.cause.as_deref() {
            return say!(language, "inspect-nothing", form = form, cause = cause);
        }
        let id = format!("inspect-{}", self.read_by);
        say!(language, &id, form = form, games = self.games)
    }

    fn sides_table(&self, page: &mut ReportBuilder) {
        let mut rows = Vec::new();
        for (side, known) in Side::BOTH.into_iter().zip([&self.white, &self.black]) {
            let Some(known) = known else { continue };
            let numbering = if known.rising {
                "inspect-rising"
            } else {
                "inspect-falling"
            };
            rows.push(vec![
                role_name(side.key(), page.language),
                shortened(known.player.as_deref().unwrap_or("?")),
                say!(page.language, numbering, head = known.head),
            ]);
        }
        let columns = ["inspect-first-game", "player", "inspect-numbering"];
        page.table(&columns, 3, rows);
    }

    fn parts_tables(&self, page: &mut ReportBuilder) {
        let language = page.language;
        let row = |part: &InspectedPart| {
            vec![
                shortened(&part.name),
                role_name(part.role.unwrap_or("none"), language),
                shortened(&part.example),
                language.count(part.count as u64),
            ]
        };
        for (name, parts) in [
            ("inspect-field", &self.fields),
            ("inspect-event", &self.events),
        ] {
            let columns = [name, "inspect-role", "inspect-example", "inspect-count"];
            page.table(&columns, 3, parts.iter().map(row).collect());
        }
        // A line has no name.
        let rows = self.lines.iter().map(|line| row(line)[1..].to_vec());
        let columns = ["inspect-line-kind", "inspect-example", "inspect-count"];
        page.table(&columns, 2, rows.collect());
    }

    fn spellings_table(&self, page: &mut ReportBuilder) {
        let spelling = &self.layout.lines;
        let mut rows = Vec::new();
        for (role, patterns) in [
            ("roll", &spelling.roll),
            ("step", &spelling.step),
            ("repeat", &spelling.repeat),
            ("game", &spelling.game),
        ] {
            for pattern in patterns {
                let role = role_name(role, page.language);
                rows.push(vec![role, shortened(pattern.text())]);
            }
        }
        page.table(&["inspect-role", "inspect-spelling"], 2, rows);
    }

    fn turns_table(&self, page: &mut ReportBuilder) {
        let mut rows = Vec::new();
        for turn in &self.first_turns {
            let side = role_name(turn.side, page.language);
            let [first, second] = turn.dice;
            let text = format!("{side} {first}-{second}: {}", turn.written_move);
            rows.push(vec![text, turn.line.to_string()]);
        }
        page.table(&["inspect-first-turns", "inspect-line"], 1, rows);
    }
}

fn role_name(role: &str, language: Language) -> String {
    say!(language, &format!("inspect-role-{role}"))
}

fn shortened(text: &str) -> String {
    brief(text, EXAMPLE_LIMIT).into_owned()
}
