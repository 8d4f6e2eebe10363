//! Jellyfish `.mat`. Games in a row with the same headers and players make one match or money session.

use std::io::Write as _;

use super::match_order::{MatchLink, MatchPlace};
use super::spelling::{digit, events, points, result};
use super::tags::{ExportedTag, tags, write_tags};
use crate::record::{Action, Claim, Key, Turn, date};
use crate::replay::{Code, Finding, Game, Judged, MatchScore};
use crate::rules::{BySide, Cube, Ending, ResultKind, Side, write_move};
use crate::words::plain::plain;

/// The width of White's column of moves.
const LEFT_COLUMN: usize = 28;
/// The width of White's name and score above it.
const LEFT_SCORE: usize = 31;

/// A game that is written out but for its number and score, which depend on the games before it.
pub(super) struct MatGame {
    headers: Vec<u8>,
    names: BySide<String>,
    pub place: Option<MatchPlace>,
    match_score: Option<MatchScore>,
    disproves_crawford: bool,
    /// The points that each side won in it.
    won: BySide<u32>,
    rows: Vec<u8>,
}

impl MatGame {
    pub fn of(game: &Game) -> MatGame {
        let mut rows = MatRows::default();
        let cube = rows.write_events(game);
        let mut won = BySide([0, 0]);
        let judged = game.judged;
        let claim = result(game).unwrap_or_default();
        if let Some(score) = judged.match_result {
            rows.write_match_result(score);
        } else if let Some(winner) = stated_winner(judged, claim) {
            won[winner] = stated_points(judged, claim, cube);
            rows.write_win(judged, winner, won[winner]);
            let kind = kind_to_state(judged, claim, cube, won[winner]);
            rows.write_result(winner, kind, ending_to_state(judged));
        } else if judged.result.is_some() {
            rows.text.extend_from_slice(b"\n; Result: draw");
        }
        MatGame {
            headers: headers(game),
            names: BySide::from_fn(|side| name(game, side)),
            place: MatchPlace::of(game),
            match_score: game.judged.match_score,
            disproves_crawford: disproves_crawford(game),
            won,
            rows: rows.text,
        }
    }

    /// A file that holds only this game.
    pub fn alone(&self) -> Vec<u8> {
        let mut file = Vec::new();
        MatMatch::default().write(self, None, &mut file);
        file
    }
}

/// The record's claim comes before the replay's result, so that a wrong result is still wrong in the export.
fn stated_winner(judged: &Judged, claim: Claim) -> Option<Side> {
    let replayed = judged.result.and_then(|result| result.winner);
    claim.winner.or(replayed)
}

fn stated_points(judged: &Judged, claim: Claim, cube: Cube) -> u32 {
    if let Some(points) = claim.points {
        points
    } else if let Some(result) = judged.result
        && claim.kind.is_none_or(|kind| kind == result.kind)
    {
        result.points
    } else {
        cube.worth(claim.kind.unwrap_or(ResultKind::Oin))
    }
}

/// The size of a win, where neither the moves nor the points show it. A resigned mars may be worth one point, by the
/// Jacoby rule or at the end of a match, and a game with no turns is reported only if it has a size.
fn kind_to_state(judged: &Judged, claim: Claim, cube: Cube, won: u32) -> Option<ResultKind> {
    let result = judged.result?;
    let kind = claim.kind.unwrap_or(result.kind);
    let is_shown = match result.end {
        Ending::Reported => false,
        Ending::Resignation | Ending::Forfeit => won == cube.worth(kind),
        _ => kind == result.kind || won != result.points,
    };
    if is_shown { None } else { Some(kind) }
}

/// A bare `Wins` is a resignation after turns, and a walkover without them.
fn ending_to_state(judged: &Judged) -> Option<&'static str> {
    match judged.result?.end {
        Ending::Forfeit if judged.turns > 0 => Some("forfeit"),
        Ending::Resignation if judged.turns == 0 => Some("resignation"),
        _ => None,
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
    let length = game.judged.match_score.map_or(0, |score| score.length);
    let mut tags = tags(game);
    // The form has places of its own for these.
    tags.retain(|tag| {
        !matches!(
            tag.key,
            Some(Key::White | Key::Black | Key::Match | Key::Score)
        )
    });
    for tag in &mut tags {
        if tag.key == Some(Key::Date) {
            tag.name = "EventDate";
            tag.value = event_date(&tag.value).into();
        }
    }
    let mut headers = Vec::new();
    write_tags(&tags, "; ", &mut headers);
    let _ = writeln!(headers, "\n {length} point match");
    headers
}

/// A `.mat` is taken to have the Crawford rule unless it says otherwise. It has to say so where a match that stated no
/// such rule has an accepted double in that game.
fn disproves_crawford(game: &Game) -> bool {
    let score = game.judged.match_score;
    score.is_some_and(|score| score.crawford_game)
        && game.tag(Key::Crawford).is_none()
        && game.record.has_double()
        && !game.judged.has(Code::CubeMisuse)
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
/// The form has no place for an opening throw, a forfeit or a draw. Where they matter, they go in lines that other programs take
/// for comments.
#[derive(Default)]
struct MatRows {
    text: Vec<u8>,
    count: u32,
    /// Where the left cell of the last row begins, while its right one is free.
    open_row: Option<usize>,
    ends_with_drop: bool,
}

impl MatRows {
    /// Returns the cube as the record leaves it. Every take turns it, even one that the rules do not allow.
    fn write_events(&mut self, game: &Game) -> Cube {
        let has_bad_opening = game.judged.findings.iter().any(is_about_opening);
        let mut cube = Cube::CENTRED;
        let mut follows_beaver = false;
        for (_, event, side) in events(game) {
            match event.action {
                Action::Turn(turn) => self.write_turn(game, &turn, side),
                Action::Double(written) => {
                    let value = written.unwrap_or(cube.taken_by(side.opponent()).value);
                    let _ = write!(self.cell(side), " Doubles => {value}");
                }
                Action::Take => {
                    // A beaver has turned the cube already.
                    if !follows_beaver {
                        cube = cube.taken_by(side);
                    }
                    self.cell(side).extend_from_slice(b" Takes");
                }
                Action::Beaver(written) => {
                    cube = cube.taken_by(side).taken_by(side);
                    let value = written.unwrap_or(cube.value);
                    let _ = write!(self.cell(side), " Beavers => {value}");
                }
                Action::Drop => {
                    self.cell(side).extend_from_slice(b" Drops");
                    self.ends_with_drop = true;
                }
                Action::Opening(dice) if has_bad_opening => {
                    let _ = write!(self.text, "\n; Opening: {dice}");
                }
                _ => {}
            }
            follows_beaver = matches!(event.action, Action::Beaver(_));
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

    /// A win has a row of its own, with no number. GNU Backgammon expects it beside a `Drops` that leaves room.
    fn write_win(&mut self, judged: &Judged, winner: Side, won: u32) {
        let fits_beside_drop =
            self.ends_with_drop && self.open_row.is_some() && winner == Side::Black;
        if !fits_beside_drop {
            self.text.extend_from_slice(b"\n     ");
            self.open_row = Some(self.text.len());
        }
        let cell = self.cell_in_open_row(winner);
        let _ = write!(cell, " Wins {}", points(won));
        let needed = judged.match_score.and_then(|score| score.needed_by(winner));
        if needed.is_some_and(|needed| won >= needed) {
            cell.extend_from_slice(b" and the match");
        }
    }

    fn write_match_result(&mut self, BySide([white, black]): BySide<u32>) {
        let _ = write!(self.text, "\n; Result: {white}-{black}");
        // In this form a score to nil is a walkover, unless it has a kind.
        if white == 0 || black == 0 {
            self.text.extend_from_slice(b" oin");
        }
    }

    /// Says what `Wins` cannot, if there is anything.
    fn write_result(&mut self, winner: Side, kind: Option<ResultKind>, ending: Option<&str>) {
        if kind.is_none() && ending.is_none() {
            return;
        }
        let _ = write!(self.text, "\n; Result: {} wins", winner.title());
        if let Some(kind) = kind {
            let _ = write!(self.text, " {}", kind.key());
        }
        if let Some(ending) = ending {
            let _ = write!(self.text, " by {ending}");
        }
    }

    /// Moves on to a side's next cell, in a new numbered row if need be, and returns the text to append to.
    fn cell(&mut self, side: Side) -> &mut Vec<u8> {
        self.ends_with_drop = false;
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
pub(super) struct MatMatch {
    headers: Vec<u8>,
    names: BySide<String>,
    games: u64,
    score: BySide<u32>,
}

impl MatMatch {
    /// Writes a game, after the headers of a new match if it does not belong to this one.
    pub fn write(&mut self, game: &MatGame, link: Option<MatchLink>, out: &mut Vec<u8>) {
        if !self.goes_on_with(game, link) {
            out.extend_from_slice(&game.headers);
            *self = MatMatch {
                headers: game.headers.clone(),
                names: game.names.clone(),
                ..MatMatch::default()
            };
        }
        let score = match game.match_score {
            Some(match_score) => match_score.score,
            None => self.score,
        };
        self.games += 1;
        self.score = BySide::from_fn(|side| score[side].saturating_add(game.won[side]));

        if game.disproves_crawford {
            let tag = ExportedTag::known(Key::Crawford, "Off".into());
            write_tags(&[tag], "; ", out);
        }
        let white = format!("{} : {}", game.names[Side::White], score[Side::White]);
        let black = format!("{} : {}", game.names[Side::Black], score[Side::Black]);
        let _ = write!(out, "\n Game {}\n {white:<LEFT_SCORE$} {black}", self.games);
        out.extend_from_slice(&game.rows);
        out.extend_from_slice(b"\n\n");
    }

    fn goes_on_with(&self, game: &MatGame, link: Option<MatchLink>) -> bool {
        if self.headers != game.headers {
            return false;
        }
        let same_sides = self.names == game.names;
        let Some(link) = link else {
            return same_sides;
        };
        // A game of a match brings its own score, so its players may have changed colours.
        let swapped_sides = self.names[Side::White] == game.names[Side::Black]
            && self.names[Side::Black] == game.names[Side::White];
        link.continues() && (same_sides || swapped_sides)
    }
}
