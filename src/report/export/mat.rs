//! Jellyfish `.mat`. Games in a row with the same headers and players make one match or money session.

use std::io::Write as _;

use super::spelling::{digit, points};
use super::tags::{tags, write_tag};
use crate::record::{Action, Key, Turn, date};
use crate::replay::{Code, Finding, Game, Judged, MatchScore};
use crate::report::plain::plain;
use crate::rules::{BySide, Cube, Ending, Side, write_move};

/// The width of White's column of moves.
const LEFT_COLUMN: usize = 28;
/// The width of White's name and score above it.
const LEFT_SCORE: usize = 31;

/// A game that is written out but for its number and score, which depend on the games before it.
pub(super) struct MatGame {
    headers: Vec<u8>,
    names: BySide<String>,
    /// Its place in its file: a game that a filter dropped must not leave a gap in the score.
    number: u64,
    match_score: Option<MatchScore>,
    /// The points that each side won in it.
    won: BySide<u32>,
    rows: Vec<u8>,
}

impl MatGame {
    pub fn of(game: &Game) -> MatGame {
        let mut rows = Rows::default();
        let cube = rows.write_events(game);
        let mut won = BySide([0, 0]);
        if let Some(winner) = stated_winner(game.judged) {
            won[winner] = stated_points(game.judged, cube);
            rows.write_win(game.judged, winner, won[winner]);
        }
        MatGame {
            headers: headers(game),
            names: BySide::from_fn(|side| name(game, side)),
            number: game.number,
            match_score: game.judged.match_score,
            won,
            rows: rows.text,
        }
    }

    /// A file that holds only this game.
    pub fn alone(&self) -> Vec<u8> {
        let mut file = Vec::new();
        Match::default().write(self, &mut file);
        file
    }
}

/// The record's claim comes before the replay's result, so that a wrong result is still wrong in the export.
fn stated_winner(judged: &Judged) -> Option<Side> {
    let claimed = judged.claim.and_then(|claim| claim.winner);
    let replayed = judged.result.and_then(|result| result.winner);
    claimed.or(replayed)
}

fn stated_points(judged: &Judged, cube: Cube) -> u32 {
    let claim = judged.claim.unwrap_or_default();
    if let Some(points) = claim.points {
        points
    } else if let Some(kind) = claim.kind {
        cube.worth(kind)
    } else if let Some(result) = judged.result {
        result.points
    } else {
        cube.value
    }
}

/// A player's name, without the signs that would end it or begin a comment.
fn name(game: &Game, side: Side) -> String {
    match game.player(side) {
        Some(name) => plain(name).replace([':', '#', '{', '[', ';'], " "),
        None => side.title().into(),
    }
}

/// The tags as comment lines, and then the length of the match.
fn headers(game: &Game) -> Vec<u8> {
    let book = game.judged.book.to_string();
    let mut headers = Vec::new();
    for tag in tags(game, &book) {
        // The form has places of its own for these.
        if matches!(
            tag.key,
            Some(Key::White | Key::Black | Key::Match | Key::Score)
        ) {
            continue;
        }
        headers.extend_from_slice(b"; ");
        if tag.key == Some(Key::Date) {
            write_tag("EventDate", &event_date(tag.value), &mut headers);
        } else {
            write_tag(tag.name, tag.value, &mut headers);
        }
    }
    let length = game.judged.match_score.map_or(0, |score| score.length);
    let _ = writeln!(headers, "\n {length} point match");
    headers
}

/// Such as `2026.03.14`. A date that cannot be read stays as it is.
fn event_date(written: &str) -> String {
    match date(written) {
        Ok(day) => day.to_string().replace('-', "."),
        Err(_) => written.into(),
    }
}

fn is_about_opening(finding: &Finding) -> bool {
    matches!(
        finding.code(),
        Code::OpeningTie | Code::WrongStarter | Code::OpeningDice
    )
}

/// A game's events in two columns, with White's on the left.
///
/// The form has no place for an opening throw or a forfeit. Where they matter, they go in lines that other programs take
/// for comments.
#[derive(Default)]
struct Rows {
    text: Vec<u8>,
    count: u32,
    /// Where the left cell of the last row begins, while its right one is free.
    open_row: Option<usize>,
}

impl Rows {
    /// Returns the cube as the record leaves it. Every take turns it, even one that the rules do not allow.
    fn write_events(&mut self, game: &Game) -> Cube {
        let has_bad_opening = game.judged.findings.iter().any(is_about_opening);
        let mut cube = Cube::CENTRED;
        for (event, act) in game.events() {
            let side = act.side;
            match event.action {
                Action::Turn(turn) => self.write_turn(game, &turn, side),
                Action::Double(written) => {
                    let value = written.unwrap_or(cube.taken_by(side.opponent()).value);
                    let _ = write!(self.cell(side), " Doubles => {value}");
                }
                Action::Take => {
                    cube = cube.taken_by(side);
                    self.cell(side).extend_from_slice(b" Takes");
                }
                Action::Drop => self.cell(side).extend_from_slice(b" Drops"),
                Action::Opening(dice) if has_bad_opening => {
                    let _ = write!(self.text, "\n; Opening: {dice}");
                }
                _ => {}
            }
        }
        cube
    }

    fn write_turn(&mut self, game: &Game, turn: &Turn, side: Side) {
        let [first, second] = turn.dice.faces();
        let cell = self.cell(side);
        cell.extend_from_slice(&[digit(first), digit(second), b':']);
        if !game.record.segments_of(turn).is_empty() {
            cell.push(b' ');
            write_move(game.segments(turn, side), cell);
        }
    }

    /// A win has a row of its own, with no number.
    fn write_win(&mut self, judged: &Judged, winner: Side, won: u32) {
        self.text.extend_from_slice(b"\n     ");
        self.open_row = Some(self.text.len());
        let cell = self.cell_in_open_row(winner);
        let _ = write!(cell, " Wins {}", points(won));
        let needed = judged.match_score.and_then(|score| score.needed_by(winner));
        if needed.is_some_and(|needed| won >= needed) {
            cell.extend_from_slice(b" and the match");
        }
        let is_forfeit = judged
            .result
            .is_some_and(|result| result.end == Ending::Forfeit);
        if is_forfeit && judged.turns > 0 {
            let _ = write!(self.text, "\n; Result: {} wins by forfeit", winner.title());
        }
    }

    /// Moves on to a side's next cell, in a new numbered row if need be, and returns the text to append to.
    fn cell(&mut self, side: Side) -> &mut Vec<u8> {
        if side == Side::White || self.open_row.is_none() {
            self.count += 1;
            let _ = write!(self.text, "\n{:>3}) ", self.count);
            self.open_row = Some(self.text.len());
        }
        self.cell_in_open_row(side)
    }

    fn cell_in_open_row(&mut self, side: Side) -> &mut Vec<u8> {
        if side == Side::Black
            && let Some(left_cell) = self.open_row.take()
        {
            // A left cell that overflows its column is still followed by one space.
            let right_cell = (left_cell + LEFT_COLUMN).max(self.text.len() + 1);
            self.text.resize(right_cell, b' ');
        }
        &mut self.text
    }
}

/// The match that is being written.
#[derive(Default)]
pub(super) struct Match {
    headers: Vec<u8>,
    names: BySide<String>,
    /// The place of the last game in the file that it came from.
    last_number: u64,
    games: u64,
    score: BySide<u32>,
}

impl Match {
    /// Writes a game, after the headers of a new match if it does not belong to this one.
    pub fn write(&mut self, game: &MatGame, out: &mut Vec<u8>) {
        if !self.goes_on_with(game) {
            out.extend_from_slice(&game.headers);
            *self = Match {
                headers: game.headers.clone(),
                names: game.names.clone(),
                ..Match::default()
            };
        }
        let score = match game.match_score {
            Some(match_score) => match_score.score,
            None => self.score,
        };
        self.games += 1;
        self.last_number = game.number;
        self.score = BySide::from_fn(|side| score[side].saturating_add(game.won[side]));

        let white = format!("{} : {}", game.names[Side::White], score[Side::White]);
        let black = format!("{} : {}", game.names[Side::Black], score[Side::Black]);
        let _ = write!(out, "\n Game {}\n {white:<LEFT_SCORE$} {black}", self.games);
        out.extend_from_slice(&game.rows);
        out.extend_from_slice(b"\n\n");
    }

    fn goes_on_with(&self, game: &MatGame) -> bool {
        if self.headers != game.headers {
            return false;
        }
        let same_sides = self.names == game.names;
        let Some(match_score) = game.match_score else {
            return same_sides;
        };
        // A game of a match brings its own score, so its players may have changed colours.
        let swapped_sides = self.names[Side::White] == game.names[Side::Black]
            && self.names[Side::Black] == game.names[Side::White];
        let is_next = match_score.continues && game.number == self.last_number + 1;
        is_next && (same_sides || swapped_sides)
    }
}
