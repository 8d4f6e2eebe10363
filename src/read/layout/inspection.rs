//! An account of how a sample was read: each field or kind of line with its part, and each kind of event.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::cast::{Senses, Topic};
use super::description::{Layout, Role, Spelling, Structure};
use super::fields::meaning_of_name;
use super::marks::{FieldId, Fingerprint, Mark, MarkKind, Meaning, lines, text_under};
use super::pattern::Pattern;
use super::search::{Sample, SampleRows, Tokens};
use crate::read::forms::{Field, RowAction, row_action};
use crate::read::protocol::section_heading;
use crate::read::reader::{Reader, ReadingMode, sample_of};
use crate::read::{More, Records};
use crate::record::{Action, Form, Key, NoLayout, Record, has_unread};
use crate::rules::Side;

/// So many kinds of line that are not used are listed.
const KINDS_OF_TALK: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    KnownForm,
    FoundLayout,
    GivenLayout,
    /// It has only results, which are read by their shape.
    Protocol,
    /// Nothing reads it. The layout is then the nearest guess.
    Failed(NoLayout),
}

/// A field, a kind of line or a type of event.
pub(crate) struct Usage {
    pub name: String,
    /// As a layout file would name it. `None` if it is not used.
    pub role: Option<&'static str>,
    pub count: usize,
    pub example: String,
}

pub(crate) struct Inspection {
    pub method: Method,
    pub layout: Layout,
    pub fields: Vec<Usage>,
    pub lines: Vec<Usage>,
    pub events: Vec<Usage>,
    pub records: Records,
    /// Whether all of the file was looked at, and not only its start.
    pub is_whole: bool,
}

impl Inspection {
    /// `text` is the start of a file, and `more` says whether that is all.
    pub fn of(text: &str, more: More, given: Option<&Arc<Layout>>) -> Inspection {
        let sample = sample_of(text, more);
        let mut records = Records::default();
        let mut reader = Reader::new(given, &mut records);
        reader.feed(text, more, &mut records);
        if more != More::None {
            reader.feed("", More::None, &mut records);
        }
        let (method, layout) = match &reader.mode {
            ReadingMode::ByLayout {
                reader,
                is_found: true,
            } => (Method::FoundLayout, Layout::clone(reader.layout())),
            ReadingMode::ByLayout { reader, .. } => {
                (Method::GivenLayout, Layout::clone(reader.layout()))
            }
            ReadingMode::Protocol(_) => {
                (Method::Protocol, layout_by_names(&sample, Form::Transcript))
            }
            _ => without_layout(&sample, &records),
        };
        let mut inspection = Inspection {
            method,
            layout,
            fields: Vec::new(),
            lines: Vec::new(),
            events: Vec::new(),
            records,
            is_whole: sample.is_whole,
        };
        if matches!(inspection.method, Method::Protocol) {
            inspection.list_protocol_lines(sample.text);
        } else if inspection.layout.form == Structure::Text {
            inspection.list_lines(&sample);
        } else {
            inspection.list_fields(&sample);
        }
        inspection
    }

    /// The results and the headings, and then one by one the first other lines that have a number in them.
    fn list_protocol_lines(&mut self, text: &str) {
        let results: FxHashSet<u64> = self
            .records
            .iter()
            .map(|record| record.start.line)
            .collect();
        for (line, number) in text.lines().map(str::trim).zip(1..) {
            let role = if results.contains(&number) {
                Some("result")
            } else {
                section_heading(line).map(|_| "statement")
            };
            let has_room = role.is_some() || self.lines.len() < KINDS_OF_TALK;
            match self
                .lines
                .iter_mut()
                .find(|usage| role.is_some() && usage.role == role)
            {
                Some(usage) => usage.count += 1,
                None if has_room && (role.is_some() || line.contains(char::is_numeric)) => {
                    self.lines.push(Usage {
                        name: String::new(),
                        role,
                        count: 1,
                        example: line.into(),
                    })
                }
                None => {}
            }
        }
        self.lines.sort_by_key(|usage| usage.role.is_none());
    }

    fn list_lines(&mut self, sample: &Sample) {
        let tokens = sample.tokens(&self.layout);
        let marks = Tokens::of(&tokens, sample.text).marked(&self.layout);
        let mut kinds: Vec<(Option<Fingerprint>, Usage)> = Vec::new();
        for (written, line) in lines(&tokens).zip(lines(&marks)) {
            let example = text_under(written, sample.text).trim();
            let role = self.role_of_line(line, sample.text);
            let first_word = line
                .iter()
                .find(|mark| mark.is_word())
                .filter(|_| role.is_none());
            let word = first_word.map(|mark| Fingerprint::of(mark.text(sample.text)));
            match kinds
                .iter_mut()
                .find(|(own, usage)| *own == word && usage.role == role)
            {
                _ if example.is_empty() => {}
                Some((_, usage)) => usage.count += 1,
                None => {
                    let name = first_word.map_or("", |mark| mark.text(sample.text)).into();
                    kinds.push((
                        word,
                        Usage {
                            name,
                            role,
                            count: 1,
                            example: example.into(),
                        },
                    ));
                }
            }
        }
        kinds.sort_by_key(|(_, usage)| (usage.role.is_none(), std::cmp::Reverse(usage.count)));
        let used = kinds
            .iter()
            .filter(|(_, usage)| usage.role.is_some())
            .count();
        self.lines = kinds
            .into_iter()
            .map(|(_, usage)| usage)
            .take(used + KINDS_OF_TALK)
            .collect();
    }

    fn role_of_line(&self, line: &[Mark], text: &str) -> Option<&'static str> {
        let meaning = line.iter().find_map(|mark| match mark.kind {
            MarkKind::Event(_, meaning) => meaning,
            _ => None,
        });
        let written = text_under(line, text);
        let is_statement = |record: &Record| {
            let others = record
                .events
                .iter()
                .filter(|event| !matches!(event.action, Action::Turn(_) | Action::Unreadable(_)));
            others
                .map(|event| record.source(event.span))
                .any(|own| !own.is_empty() && written.contains(own))
        };
        match (
            line.iter().any(Mark::is_roll),
            line.iter().any(Mark::is_step),
        ) {
            _ if meaning.is_some() => meaning.map(Meaning::key),
            (true, true) => Some("turn"),
            _ if self.records.iter().take(20).any(is_statement) => Some("statement"),
            (true, false) => Some("roll"),
            (false, true) => Some("step"),
            _ if self.player_names().any(|name| written.contains(name)) => Some("players"),
            _ => None,
        }
    }

    fn list_fields(&mut self, sample: &Sample) {
        let rows = SampleRows::of(sample.text, &self.layout, self.layout.depth());
        let mut senses = Senses::default();
        senses.learn(&rows.names, &self.layout);
        let mut fields = rows.fields(|_, _| true);
        fields.sort();
        for field in fields {
            let path = rows.path(field);
            let role = self.layout.role_of(path).map(|(role, _)| role);
            let by_name = match self.method {
                Method::KnownForm => known_role(rows.meaning(field)),
                _ => None,
            };
            let is_order = self.layout.order.as_deref() == Some(path);
            let example = rows
                .rows
                .iter()
                .find_map(|row| rows.value(row, field))
                .unwrap_or_default();
            let by_topic = topic_key(senses.of(field).topic)
                .filter(|&key| key != "name" || self.has_player(&rows, field));
            self.fields.push(Usage {
                name: path.into(),
                role: role
                    .map(Role::key)
                    .or(Some("order").filter(|_| is_order))
                    .or(by_name)
                    .or(by_topic)
                    .filter(|_| role != Some(Role::Ignore)),
                count: rows.profile(field).count,
                example: example.split_whitespace().collect::<Vec<_>>().join(" "),
            });
            if role == Some(Role::Event) {
                self.list_events(&rows, field, sample.text);
            }
        }
    }

    fn player_names(&self) -> impl Iterator<Item = &str> {
        let players = self
            .records
            .iter()
            .flat_map(|record| Side::BOTH.map(|side| record.tags.player(side)));
        players.flatten()
    }

    fn has_player(&self, rows: &SampleRows, field: FieldId) -> bool {
        let values: Vec<String> = rows
            .profile(field)
            .values
            .keys()
            .map(|value| super::marks::unescaped(value))
            .collect();
        self.player_names()
            .any(|name| values.iter().any(|value| value.contains(name)))
    }

    fn list_events(&mut self, rows: &SampleRows, field: FieldId, text: &str) {
        for (&name, &count) in &rows.profile(field).values {
            let own = || {
                rows.rows
                    .iter()
                    .filter(|row| rows.value(row, field) == Some(name))
            };
            let has = |role| {
                let leaves = own().take(50).flat_map(|row| &row.leaves);
                leaves.into_iter().any(|leaf| {
                    self.layout.gives_role(role, rows.path(leaf.field))
                        && !super::fields::is_blank(&text[leaf.span.range()])
                })
            };
            let stated = self
                .layout
                .events
                .iter()
                .find(|(_, names)| names.position(name).is_some());
            let meaning = stated
                .map(|(&meaning, _)| meaning)
                .or_else(|| meaning_of_name(name));
            let role = match (has(Role::Dice), has(Role::From) || has(Role::Move)) {
                _ if meaning.is_some() => meaning.map(Meaning::key),
                (true, true) => Some("turn"),
                (true, false) => Some("roll"),
                (false, true) => Some("step"),
                _ if has(Role::Text) => Some("text"),
                _ if has(Role::Board) => Some("board"),
                _ if matches!(row_action(name), RowAction::Start | RowAction::Finish)
                    && !name.to_lowercase().contains("turn") =>
                {
                    Some("statement")
                }
                _ => None,
            };
            let example = own().next().map_or("", |row| text[row.span.range()].trim());
            self.events.push(Usage {
                name: name.into(),
                role,
                count,
                example: example.into(),
            });
        }
        self.events
            .sort_by_key(|event| std::cmp::Reverse(event.count));
    }
}

/// How a file was read that has no layout, and the layout that comes nearest to that.
fn without_layout(sample: &Sample, records: &[Record]) -> (Method, Layout) {
    let is_read = records
        .iter()
        .any(|record| !has_unread(record) || record.turns().count() > 2);
    let form = records
        .first()
        .map_or(Form::Transcript, |record| record.form);
    match sample.find_layout() {
        Ok(found) => (Method::KnownForm, found.layout),
        Err(_) if is_read => (Method::KnownForm, layout_by_names(sample, form)),
        Err(cause) => {
            let nearest = sample
                .candidates()
                .into_iter()
                .max_by_key(|candidate| candidate.merit.fitting_moves);
            (
                Method::Failed(cause),
                nearest.map_or_else(
                    || layout_by_names(sample, form),
                    |candidate| candidate.layout,
                ),
            )
        }
    }
}

/// A layout with each field in the part that its name suggests, and with the spelling that nardy writes.
fn layout_by_names(sample: &Sample, form: Form) -> Layout {
    let patterns = |texts: &[&str]| {
        texts
            .iter()
            .filter_map(|&text| Pattern::try_from(String::from(text)).ok())
            .collect()
    };
    let spelling = Spelling {
        roll: patterns(&["{die}-{die}:", "{die}:{die}", "{roll}:"]),
        step: patterns(&["{from}/{to}", "{from}/off", "{from}-{to}", "{from},{to}"]),
        ..Spelling::default()
    };
    let delimiter = sample.delimiter().filter(|_| !sample.is_json());
    let structure = match delimiter {
        _ if sample.is_json() || form == Form::Json => Structure::Objects,
        Some(_) if form == Form::Table || sample.is_spreadsheet(delimiter) => Structure::Table,
        _ => {
            return Layout {
                lines: spelling,
                ..Layout::default()
            };
        }
    };
    let base = Layout {
        form: structure,
        delimiter: delimiter.filter(|_| structure == Structure::Table),
        ..Layout::default()
    };
    let at_depth = |depth| {
        let rows = SampleRows::of(sample.text, &base, depth);
        let mut layout = base.clone();
        let mut fields = rows.fields(|_, _| true);
        fields.sort();
        for field in fields {
            let profile = rows.profile(field);
            let role = match rows.meaning(field) {
                Field::Game | Field::GameId => Role::Game,
                Field::Move if profile.is_mostly(profile.integers, 9) => Role::Turn,
                Field::Number => Role::Turn,
                Field::Side => Role::Player,
                Field::Action => Role::Event,
                Field::Dice(_) => Role::Dice,
                Field::From => Role::From,
                Field::To => Role::To,
                Field::Move | Field::MoveOf(_) => Role::Move,
                _ => continue,
            };
            layout.add_field(role, rows.path(field));
        }
        if layout.has_field(Role::Move) {
            layout.lines.step.clone_from(&spelling.step);
        }
        layout
    };
    let has_rolls_in_rows = |layout: &Layout| {
        layout
            .field_names(Role::Dice)
            .first()
            .is_some_and(|path| !path.contains("[*]"))
    };
    (0..4)
        .map(at_depth)
        .find(has_rolls_in_rows)
        .unwrap_or_else(|| at_depth(0))
}

/// What the known forms take a field for, besides the turns.
fn known_role(field: Field) -> Option<&'static str> {
    match field {
        Field::Unknown | Field::Ignored | Field::Note => None,
        Field::Tag(Key::White) | Field::PlayerId(Side::White) | Field::Turns(Side::White) => {
            Some("white")
        }
        Field::Tag(Key::Black) | Field::PlayerId(Side::Black) | Field::Turns(Side::Black) => {
            Some("black")
        }
        Field::Winner => Some("winner"),
        Field::Result
        | Field::StatedResult
        | Field::MatchResult
        | Field::Loser
        | Field::Score
        | Field::Points(_)
        | Field::Kind
        | Field::Mars
        | Field::Reason => Some("result"),
        Field::Tag(_) | Field::Setting(_) | Field::Tags | Field::Starter | Field::Opening => {
            Some("tag")
        }
        _ => None,
    }
}

fn topic_key(topic: Topic) -> Option<&'static str> {
    match topic {
        Topic::Name | Topic::Player | Topic::Unknown => Some("name"),
        Topic::Id => Some("id"),
        Topic::Colour | Topic::Seat => Some("colour"),
        Topic::Winner => Some("winner"),
        Topic::Loser | Topic::Mars | Topic::Ending => Some("result"),
        Topic::Tag(_) | Topic::Variant | Topic::Starter => Some("tag"),
    }
}

impl Role {
    fn key(self) -> &'static str {
        match self {
            Role::Game => "game",
            Role::Turn => "number",
            Role::Player => "player",
            Role::Event => "event",
            Role::Dice => "dice",
            Role::From => "from",
            Role::To => "to",
            Role::Die => "die",
            Role::Move => "move",
            Role::Text => "text",
            Role::Board => "board",
            Role::White => "white",
            Role::Black => "black",
            Role::Winner => "winner",
            Role::Ignore => "ignore",
        }
    }
}

impl Meaning {
    fn key(self) -> &'static str {
        match self {
            Meaning::Skip => "skip",
            Meaning::Undo => "undo",
            Meaning::UndoMove => "undo-move",
            Meaning::Double => "double",
            Meaning::Take => "take",
            Meaning::Beaver => "beaver",
            Meaning::Drop => "drop",
            Meaning::Resign => "resign",
            Meaning::Forfeit => "forfeit",
        }
    }
}
