//! A mend to changes of its record's text.

use std::ops::Range;

use super::cells::DELIMITERS;
use super::spelling::MoveStyle;
use super::turn_text::{TurnText, turn_texts};
use crate::record::{Form, MeantTurn, Mend, NumberGap, Record, SlipKind, WrittenTurn};
use crate::replay::Game;
use crate::rules::{Dice, Side};
use crate::words::finding::with_other_rolls;
use crate::words::say;

/// Parts two turns on a line, where the record has no such line to copy.
const COLUMN_GAP: &str = "    ";

/// Puts `text` in the place of a part of the record.
pub(super) struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Edit {
        Edit {
            range,
            text: text.into(),
        }
    }

    fn insert(at: usize, text: String) -> Edit {
        Edit::replace(at..at, text)
    }
}

/// Where a missing turn goes, and how a repeated one is taken out. They are tried in this order.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Placement {
    /// As a line of its own, or beside a turn that is alone in its row of two columns.
    Natural,
    /// Just before the next turn, on that one's line.
    WithinLine,
}

pub(super) struct Editor<'a> {
    pub game: &'a Game<'a>,
    pub record: &'a Record,
    pub turns: Vec<WrittenTurn<'a>>,
    pub texts: Vec<TurnText>,
    pub spelling: MoveStyle<'a>,
    placement: Placement,
}

impl<'a> Editor<'a> {
    pub fn new(game: &'a Game<'a>, placement: Placement) -> Editor<'a> {
        let record = game.record;
        let turns = record.written_turns();
        Editor {
            game,
            record,
            texts: turn_texts(record, &turns),
            spelling: MoveStyle::of(record, &turns),
            turns,
            placement,
        }
    }

    /// `None` if the record has no turn whose spelling can be copied.
    pub fn edits(&self, mend: &Mend) -> Option<Vec<Edit>> {
        if self.has_step_rows() {
            return self.edit_step_rows(mend);
        }
        let index = mend.turn;
        let moves_turns = mend.kind.moves_turns();
        if moves_turns && !self.has_remarks() && self.placement == Placement::Natural {
            return Some(vec![self.lay_out_rows(mend)?]);
        }
        if moves_turns && self.record.form == Form::Table {
            return None;
        }
        let mut edits = match mend.kind {
            SlipKind::Skip => return self.insertion(mend),
            SlipKind::Twice => return Some(self.removal(mend)),
            SlipKind::Swap => self.exchange(mend),
            SlipKind::Side => {
                let model = &self.texts[self.model(mend.meant[0].side, index)?];
                let text = &self.texts[index];
                let side = self.part(model.body.start..model.roll.start);
                vec![Edit::replace(text.body.start..text.roll.start, side)]
            }
            _ => self.changed_numbers(index, &mend.meant[0]),
        };
        for index in index..index + mend.replaced {
            // The steps may stand below the roll, and a remark has one line.
            let lines: Vec<&str> = self.body(index).lines().map(str::trim).collect();
            let remark = say!(
                self.spelling.language,
                "remark-was",
                written = lines.join(" ")
            );
            edits.push(Edit::insert(
                self.texts[index].line.end,
                self.remark(remark, &mend.meant),
            ));
        }
        Some(edits)
    }

    pub fn part(&self, range: Range<usize>) -> &'a str {
        self.record.text.get(range).unwrap_or_default()
    }

    pub fn body(&self, index: usize) -> &'a str {
        self.part(self.texts[index].body.clone())
    }

    pub fn side(&self, index: usize) -> Side {
        let turn = &self.turns[index];
        turn.side.unwrap_or(self.game.judged.acts[turn.event].side)
    }

    /// Two turns change places, with their sides unless those are in order.
    fn exchange(&self, mend: &Mend) -> Vec<Edit> {
        let sides_stay = self.turns[mend.turn].side == Some(mend.meant[0].side);
        let [first, second] = [mend.turn, mend.turn + 1].map(|index| {
            let text = &self.texts[index];
            let start = if sides_stay {
                text.roll.start
            } else {
                text.body.start
            };
            start..text.body.end
        });
        vec![
            Edit::replace(first.clone(), self.part(second.clone())),
            Edit::replace(second, self.part(first)),
        ]
    }

    /// Programs that read `.mat` take no remarks among the moves, and a table has no place for one.
    fn has_remarks(&self) -> bool {
        self.record.form == Form::Transcript && !self.record.mat
    }

    /// What goes at the end of a mended line.
    fn remark(&self, remark: String, turns: &[MeantTurn]) -> String {
        if !self.has_remarks() {
            return String::new();
        }
        format!(
            "  # {}",
            with_other_rolls(remark, turns, self.spelling.language)
        )
    }

    pub fn line_end(&self) -> &'static str {
        if self.record.text.contains("\r\n") {
            "\r\n"
        } else {
            "\n"
        }
    }

    /// The nearest turn that shows how this side's turns are written.
    pub fn model(&self, side: Side, near: usize) -> Option<usize> {
        let is_model = |&index: &usize| {
            let turn = &self.turns[index];
            turn.side != Some(side.opponent())
                && !turn.segments.is_empty()
                && self.texts[index].has_plain_roll
        };
        (0..self.turns.len())
            .filter(is_model)
            .min_by_key(|index| index.abs_diff(near))
    }

    pub fn roll(&self, dice: Dice, model: &TurnText) -> String {
        let [first, second] = dice.faces();
        let between = if model.has_plain_roll {
            self.part(model.roll.start + 1..model.roll.end - 1)
        } else {
            ":"
        };
        format!("{first}{between}{second}")
    }

    /// A move that has its table's delimiter in it needs quotes.
    pub fn as_cell(&self, written_move: String, place: &TurnText) -> String {
        let delimiter = self.part(0..place.written_move.start).chars().next_back();
        match delimiter {
            Some(sign)
                if self.record.form == Form::Table
                    && DELIMITERS.contains(&sign)
                    && written_move.contains(sign)
                    && !self.body_has(place, sign) =>
            {
                format!("\"{written_move}\"")
            }
            _ => written_move,
        }
    }

    /// Whether a move is spread over cells already, as under `from` and `to`.
    fn body_has(&self, place: &TurnText, delimiter: char) -> bool {
        self.part(place.written_move.clone()).contains(delimiter)
    }

    fn changed_numbers(&self, index: usize, meant: &MeantTurn) -> Vec<Edit> {
        let turn = &self.turns[index];
        let text = &self.texts[index];
        let mut edits = Vec::new();
        if meant.dice.faces() != turn.faces {
            edits.push(Edit::replace(
                text.roll.clone(),
                self.roll(meant.dice, text),
            ));
        }
        let numbering = self.game.judged.numbering[meant.side];
        if numbering.steps(turn.segments).as_ref() == Some(&meant.steps) {
            return edits;
        }
        let changed = self
            .spelling
            .changed_move(turn.segments, &meant.steps, numbering);
        if !text.written_move.is_empty() {
            edits.push(self.keeping_columns(text, self.as_cell(changed, text)));
        } else if self.record.form == Form::Table {
            // The empty cell begins after the next delimiter.
            edits.push(Edit::insert(text.line.end.min(text.body.end + 1), changed));
        } else {
            edits.push(Edit::insert(text.body.end, format!(" {changed}")));
        }
        edits
    }

    /// Replaces a move, and takes up the change in its length in the padding before a second column.
    fn keeping_columns(&self, text: &TurnText, new_move: String) -> Edit {
        let old = text.written_move.clone();
        let after = self.part(old.end..text.line.end);
        let padding = after.len() - after.trim_start_matches(' ').len();
        if text.ends_line || padding <= COLUMN_GAP.len() {
            return Edit::replace(old, new_move);
        }
        let width = self.part(old.clone()).chars().count() + padding;
        let padded = format!("{:width$}", new_move + "  ");
        Edit::replace(old.start..old.end + padding, padded)
    }

    /// Takes out whole lines, with the last one's line end.
    pub fn remove_lines(&self, lines: Range<usize>) -> Edit {
        let rest = self.part(lines.end..self.record.text.len());
        let end = lines.end + rest.find('\n').map_or(rest.len(), |at| at + 1);
        Edit::replace(lines.start..end, "")
    }

    fn removal(&self, mend: &Mend) -> Vec<Edit> {
        let removed = &self.texts[mend.turn..mend.turn + mend.replaced];
        let fills_its_lines = removed[0].begins_line && removed[removed.len() - 1].ends_line;
        let remark =
            |written: &str| say!(self.spelling.language, "remark-twice", written = written);
        let mut edits = Vec::new();
        for text in removed {
            let line = text.line.clone();
            let body = self.part(text.body.clone());
            if !fills_its_lines || self.placement == Placement::WithinLine {
                // In `.mat` the place of what follows says whose it is.
                let blank = if self.record.mat {
                    " ".repeat(body.chars().count())
                } else {
                    String::new()
                };
                edits.push(Edit::replace(text.body.clone(), blank));
                edits.push(Edit::insert(line.end, self.remark(remark(body), &[])));
            } else if text.begins_line {
                let comment = format!("# {}", remark(self.part(line.clone()).trim()));
                edits.push(Edit::replace(line, comment));
            }
        }
        edits
    }

    /// A turn as the record would have written it, from its side to the end of its move.
    pub fn new_body(&self, meant: &MeantTurn, near: usize) -> Option<String> {
        let model = &self.texts[self.model(meant.side, near)?];
        let written_move = self
            .spelling
            .whole_move(&meant.steps, self.game.judged.numbering[meant.side]);
        let side = self.part(model.body.start..model.roll.start);
        let between = self.part(model.roll.end..model.written_move.start);
        Some(format!(
            "{side}{}{between}{written_move}",
            self.roll(meant.dice, model)
        ))
    }

    /// What stands between the two turns of some line, if any has two.
    fn column_gap(&self) -> Option<&'a str> {
        let pair = self.texts.windows(2).find(|pair| !pair[1].begins_line)?;
        let gap = self.part(pair[0].body.end..pair[1].body.start);
        Some(if gap.contains(|sign: char| sign.is_ascii_digit()) {
            COLUMN_GAP
        } else {
            gap
        })
    }

    fn insertion(&self, mend: &Mend) -> Option<Vec<Edit>> {
        let next = &self.texts[mend.turn];
        let mut bodies = Vec::new();
        for meant in &mend.meant {
            bodies.push(self.new_body(meant, mend.turn)?);
        }
        let remark_on = |turns| self.remark(say!(self.spelling.language, "remark-added"), turns);
        let remark = remark_on(&mend.meant);
        let column_gap = self.column_gap();
        let gap = column_gap.unwrap_or(COLUMN_GAP);
        let previous = self.texts[..mend.turn].last();
        if self.placement == Placement::WithinLine || !next.begins_line {
            let added = bodies.join(gap) + gap;
            return Some(vec![
                self.fill_left_column(next, added),
                Edit::insert(next.line.end, remark),
            ]);
        }
        if let (Some(previous), [only]) = (previous, &bodies[..])
            && column_gap.is_some()
            && previous.is_alone_on_line()
        {
            return Some(vec![
                Edit::insert(previous.body.end, format!("{gap}{only}")),
                Edit::insert(previous.line.end, remark),
            ]);
        }
        let turns_a_line = if column_gap.is_some() { 2 } else { 1 };
        let mut lines = String::new();
        for (count, turns) in mend.meant.chunks(turns_a_line).enumerate() {
            lines += &self.new_line_start(mend.turn, Some(count as u32));
            lines += &bodies[count * turns_a_line..][..turns.len()].join(gap);
            lines += &remark_on(turns);
            lines += self.line_end();
        }
        Some(vec![Edit::insert(next.line.start, lines)])
    }

    /// Puts text before a turn, over the blanks of an empty column if there is one.
    fn fill_left_column(&self, next: &TurnText, added: String) -> Edit {
        let before = self.part(next.line.start..next.body.start);
        let blanks = before.len() - before.trim_end_matches(' ').len();
        if blanks <= COLUMN_GAP.len() || !next.begins_line {
            return Edit::insert(next.body.start, added);
        }
        let width = blanks - 1;
        let padded = format!("{:width$}", added.trim_end().to_owned() + "  ");
        Edit::replace(next.body.start - width..next.body.start, padded)
    }

    /// The gap in the numbers before a turn, if it has room for one more than `lines_above`.
    pub fn gap_before(&self, turn: usize, lines_above: u32) -> Option<NumberGap> {
        let event = self.turns[turn].event;
        self.record
            .gaps
            .iter()
            .copied()
            .find(|gap| gap.event == event && lines_above < gap.count)
    }

    /// What a turn's line has before its side, or with `lines_above` what a new line above it has. No other turn is
    /// renumbered, so unless the numbers have a gap there, a new turn shares its number with the next.
    pub fn new_line_start(&self, turn: usize, lines_above: Option<u32>) -> String {
        let text = &self.texts[turn];
        let new_number =
            lines_above.and_then(|above| Some(self.gap_before(turn, above)?.first + above));
        let (Some(new_number), Some(number)) = (new_number, text.number.clone()) else {
            return self.part(text.line.start..text.body.start).into();
        };
        let before = self.part(text.line.start..number.start);
        format!(
            "{before}{new_number}{}",
            self.part(number.end..text.body.start)
        )
    }
}
