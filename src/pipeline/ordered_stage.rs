//! The one stage that sees every block in order, and settles what crosses games and blocks.

use super::cube_watch::CubeWatch;
use super::filter::FilterReport;
use super::notice::{InputError, Notice};
use super::piece::{File, Games, HeadStart, Piece};
use super::plan::Plan;
use super::turnstile::lock;
use crate::input::{ReadError, Sheet};
use crate::read::{More, Reader, round_named};
use crate::replay::{Game, Judged, Series};

#[derive(Default)]
pub(super) struct OrderedStage {
    /// The file's reader, in the state that it had at the end of the previous block.
    reader: Box<Reader>,
    games_in_file: u64,
    /// How many of the file's games came before the sheet that is being read.
    games_before_sheet: u64,
    series: Series,
    cube_watch: CubeWatch,
    /// A note has said that the file was read by a layout.
    has_told_of_layout: bool,
    /// The verdict that was last given during a pause of the writer, while its game could still get more lines.
    early_verdict: Option<Judged>,
    pub filter_report: FilterReport,
}

impl OrderedStage {
    pub fn settle(&mut self, piece: &mut Piece, plan: &Plan, notices: &mut Vec<Notice>) {
        let Some((file, block)) = &mut piece.loaded else {
            return;
        };
        if block.begins {
            self.games_before_sheet = self.games_in_file;
        }
        let waiting = &mut piece.waiting.records;
        match std::mem::take(&mut piece.head_start) {
            HeadStart::None => self.reader.feed(&block.text, block.more, waiting),
            HeadStart::Exact(reader) => self.reader = reader,
            HeadStart::Guessed(speculation) => {
                self.reader.catch_up(
                    *speculation,
                    &block.text,
                    block.more,
                    waiting,
                    &mut piece.own.records,
                );
            }
        }
        let sheet = block.sheet.as_ref().map(|sheet| sheet.name.as_str());
        if self.reader.found_layout().is_some()
            && !std::mem::replace(&mut self.has_told_of_layout, true)
        {
            notices.push(Notice::LayoutFound {
                file: file.name.clone(),
                sheet: sheet.map(String::from),
            });
        }
        if block.more == More::None && self.reader.has_read_cross_table() {
            notices.push(Notice::CrossTable {
                file: file.name.clone(),
                sheet: sheet.map(String::from),
            });
        }
        // A sheet's name may give the round of its games. `Лист 1` and `1` name no round.
        let round = sheet
            .filter(|name| name.contains(char::is_alphabetic))
            .and_then(round_named);
        if let Some(round) = round {
            let records = piece
                .waiting
                .records
                .iter_mut()
                .chain(piece.own.records.iter_mut());
            for record in records.filter(|record| record.setup.round.is_none()) {
                record.setup.round = Some(round);
            }
        }
        if block.more != More::None && plan.threads > 1 {
            let games = piece.waiting.records.count() + piece.own.records.count();
            *lock(&file.context) = self.reader.context(games);
        }
        piece.waiting.judge(plan);
        self.number_and_filter(&mut piece.waiting, file, plan);
        self.number_and_filter(&mut piece.own, file, plan);
        if matches!(block.more, More::Paused | More::Idle)
            && let Some(last) = piece.own.last_verdict().or(piece.waiting.last_verdict())
        {
            self.early_verdict = Some(last.clone());
        }
        if plan.watches_cube {
            // The writer of a pipe who has gone quiet for long may be waiting for an answer, so no game is held back
            // then.
            let is_last = matches!(block.more, More::None | More::Idle);
            self.cube_watch
                .sift(&mut piece.waiting, &mut piece.own, is_last);
        }
        if let Some(sheet) = &block.sheet
            && block.more == More::None
        {
            notices.extend(self.end_sheet(file, sheet));
        }
        if let Some(end) = block.end.take() {
            notices.extend(self.end_file(file, end).map(Notice::Unread));
        }
    }

    fn number_and_filter(&mut self, games: &mut Games, file: &File, plan: &Plan) {
        games.numbers.clear();
        for (record, judged) in games.records.iter_mut().zip(&mut games.judged) {
            if record.setup.is_bye && !plan.has_byes {
                games.numbers.push(None);
                continue;
            }
            if !record.revises_last {
                self.games_in_file += u64::from(!record.setup.is_bye);
                self.series.settle(record, judged, plan.book);
            } else if self.repeats_early_verdict(judged) {
                games.numbers.push(None);
                continue;
            }
            let game = Game {
                file: &file.name,
                sheet: None,
                number: self.games_in_file,
                record,
                judged,
            };
            let is_kept = self.filter_report.keeps(&plan.filter, &game);
            games
                .numbers
                .push(if is_kept { Some(game.number) } else { None });
        }
    }

    fn repeats_early_verdict(&self, judged: &Judged) -> bool {
        self.early_verdict
            .as_ref()
            .is_some_and(|early| early.result == judged.result && early.findings == judged.findings)
    }

    fn end_sheet(&self, file: &File, sheet: &Sheet) -> Option<Notice> {
        let is_hidden = sheet.is_hidden;
        let file = file.name.clone();
        let sheet = sheet.name.clone();
        if self.games_in_file == self.games_before_sheet {
            Some(Notice::SheetWithoutGames { file, sheet })
        } else if is_hidden {
            Some(Notice::HiddenSheet { file, sheet })
        } else {
            None
        }
    }

    fn end_file(&mut self, file: &File, end: Result<(), ReadError>) -> Option<InputError> {
        let games = std::mem::take(&mut self.games_in_file);
        self.series.end_file();
        self.has_told_of_layout = false;
        let error = match end {
            Ok(()) if games > 0 => return None,
            Ok(()) => ReadError::NoGames,
            Err(error) => error,
        };
        Some(InputError::new(
            file.name.clone(),
            file.found,
            self.reader.line(),
            error,
        ))
    }
}
