//! Workers export batches of games, and one exporter puts the batches together in order.

use std::io::{self, Write};

use super::form::ExportForm;
use super::jsonl::{self, ExportLine};
use super::mat::{MatGame, MatMatch};
use super::match_order::{MatchOrder, MatchPlace};
use super::read_back::{checks_alike, is_ordinary, json_loses_score};
use super::rows::{GAME_COLUMNS, TURN_COLUMNS, TurnRow, game_row};
use super::transcript;
use crate::replay::Game;
use crate::report::json;
use crate::report::labels::game_heading;
use crate::words::{Language, say};

/// A writer of CSV is costly to make, so each is given a few rows.
const ROWS_AT_ONCE: usize = 4;

/// What a worker makes of some games.
#[derive(Default)]
pub(crate) struct ExportBatch {
    bytes: Vec<u8>,
    /// For each game of a match, the offset in `bytes` at which the exporter may have to say that it begins one.
    match_games: Vec<(usize, MatchPlace)>,
    /// A game's text in `.mat` depends on the games before it, so only the exporter can finish these.
    mat_games: Vec<MatGame>,
    /// What to tell the user about games that the form cannot hold.
    pub notes: Vec<String>,
}

impl ExportBatch {
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// `pause` is called wherever the batch may be emptied. That is between rows too, as each repeats the game's id.
    pub fn add(
        &mut self,
        game: &Game,
        form: ExportForm,
        language: Language,
        pause: &mut dyn FnMut(&mut ExportBatch),
    ) {
        match form {
            ExportForm::Jsonl => self.add_json(game, language),
            ExportForm::Text => self.add_transcript(game, language),
            ExportForm::Mat => self.add_mat(game, language),
            ExportForm::GamesCsv(dialect) => {
                dialect.rows(GAME_COLUMNS, [game_row(game)], &mut self.bytes)
            }
            ExportForm::TurnsCsv(dialect) => {
                let mut rows = TurnRow::all(game)
                    .map(|row| serde_json::to_value(row).unwrap_or_default())
                    .peekable();
                while rows.peek().is_some() {
                    dialect.rows(
                        TURN_COLUMNS,
                        rows.by_ref().take(ROWS_AT_ONCE),
                        &mut self.bytes,
                    );
                    pause(self);
                }
            }
            ExportForm::TurnsJsonl => {
                for row in TurnRow::all(game) {
                    json::write_line(&row, &mut self.bytes);
                    pause(self);
                }
            }
        }
        pause(self);
    }

    /// A line of JSON carries the game's verdict, so it is kept even if it would be judged otherwise when read back.
    fn add_json(&mut self, game: &Game, language: Language) {
        let start = self.bytes.len();
        let link_offset = ExportLine::write(game, &mut self.bytes);
        self.note_match_game(game, link_offset);
        if is_ordinary(game) {
            return;
        }
        if json_loses_score(game) || !checks_alike(game, &self.bytes[start..], ExportForm::Jsonl) {
            self.note("export-differs", game, language);
        }
    }

    fn add_transcript(&mut self, game: &Game, language: Language) {
        let start = self.bytes.len();
        let link_offset = transcript::write(game, &mut self.bytes);
        if is_ordinary(game) || checks_alike(game, &self.bytes[start..], ExportForm::Text) {
            self.note_match_game(game, link_offset);
        } else {
            self.bytes.truncate(start);
            self.note("export-left-out", game, language);
        }
    }

    fn add_mat(&mut self, game: &Game, language: Language) {
        let mat_game = MatGame::of(game);
        if is_ordinary(game) || checks_alike(game, &mat_game.alone(), ExportForm::Mat) {
            self.mat_games.push(mat_game);
        } else {
            self.note("export-left-out", game, language);
        }
    }

    fn note_match_game(&mut self, game: &Game, link_offset: usize) {
        if let Some(place) = MatchPlace::of(game) {
            self.match_games.push((link_offset, place));
        }
    }

    fn note(&mut self, id: &str, game: &Game, language: Language) {
        let heading = game_heading(game, language);
        self.notes.push(say!(language, id, game = heading));
    }
}

/// Puts batches together in order.
pub(crate) struct Exporter {
    form: ExportForm,
    order: MatchOrder,
    current_match: MatMatch,
}

impl Exporter {
    /// Begins the output with the form's header, if it has one.
    pub fn new(form: ExportForm, out: &mut impl Write) -> io::Result<Exporter> {
        let mut header = Vec::new();
        match form {
            ExportForm::GamesCsv(dialect) => dialect.header(GAME_COLUMNS, &mut header),
            ExportForm::TurnsCsv(dialect) => dialect.header(TURN_COLUMNS, &mut header),
            ExportForm::Jsonl | ExportForm::Text | ExportForm::Mat | ExportForm::TurnsJsonl => {}
        }
        out.write_all(&header)?;
        Ok(Exporter {
            form,
            order: MatchOrder::default(),
            current_match: MatMatch::default(),
        })
    }

    /// Writes the batch's games and takes them out of it.
    pub fn write(&mut self, batch: &mut ExportBatch, out: &mut impl Write) -> io::Result<()> {
        for mut game in batch.mat_games.drain(..) {
            let link = game.place.take().map(|place| self.order.link(place));
            self.current_match.write(&game, link, &mut batch.bytes);
        }
        let mut written = 0;
        for (offset, place) in batch.match_games.drain(..) {
            let link = self.order.link(place);
            let words = match self.form {
                ExportForm::Jsonl => jsonl::link_field(link),
                _ => transcript::link_line(link),
            };
            if !words.is_empty() {
                out.write_all(&batch.bytes[written..offset])?;
                out.write_all(words.as_bytes())?;
                written = offset;
            }
        }
        out.write_all(&batch.bytes[written..])?;
        batch.bytes.clear();
        Ok(())
    }
}
