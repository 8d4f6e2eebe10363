//! The transcript that nardy writes.

use std::io::{self, Write as _};

use super::spelling::{Concession, digit, points, unreadable_text};
use super::tags::{tags, write_tag};
use crate::record::{Action, Claim, Turn};
use crate::replay::{Game, MatchScore};
use crate::report::plain::plain;
use crate::rules::{BySide, Ending, ResultKind, Side, write_move, write_number};

pub(super) fn write(game: &Game, out: &mut Vec<u8>) {
    let book = game.judged.book.to_string();
    for tag in tags(game, &book) {
        write_tag(tag.name, tag.value, out);
    }
    if let Some(match_score) = game.judged.match_score {
        out.extend_from_slice(game_line(match_score).as_bytes());
    }
    out.push(b'\n');
    write_events(game, out).expect("memory does not fail");
    out.push(b'\n');
}

/// A score of 0-0 is read as a new match, and any other as the same match. Where that would be
/// wrong, a `Game` line says so.
fn game_line(match_score: MatchScore) -> &'static str {
    let is_love_all = match_score.score == BySide([0, 0]);
    if match_score.continues && is_love_all {
        "Game 2\n"
    } else if !match_score.continues && !is_love_all {
        "Game 1\n"
    } else {
        ""
    }
}

/// Writes a line for each event. Results go last, wherever the record has them.
fn write_events(game: &Game, out: &mut Vec<u8>) -> io::Result<()> {
    let mut turn_number = 0;
    let mut results = Vec::new();
    for (index, (event, act)) in game.events().enumerate() {
        let side = act.side;
        match event.action {
            Action::Turn(turn) => {
                turn_number += 1;
                write_number(turn_number, out);
                write_turn(game, &turn, side, out);
            }
            Action::Opening(dice) => {
                let [white, black] = dice.faces();
                writeln!(out, "Opening: White {white}, Black {black}")?;
            }
            Action::Double(None) => writeln!(out, "{} doubles", side.title())?,
            Action::Double(Some(value)) => writeln!(out, "{} doubles to {value}", side.title())?,
            Action::Take => writeln!(out, "{} takes", side.title())?,
            Action::Drop => writeln!(out, "{} drops", side.title())?,
            Action::Concede(end, claim) => write_concession(Concession { side, end, claim }, out)?,
            Action::Unreadable(_) => writeln!(out, "{}", plain(unreadable_text(game, index)))?,
            Action::Result(claim) => results.push(claim),
            Action::Beaver(_)
            | Action::LoggedResult(_)
            | Action::MatchResult(_)
            | Action::Unplayed => {}
        }
    }
    if let Some(concession) = Concession::implied(game) {
        write_concession(concession, out)?;
    }
    for claim in results {
        write_result(claim, out)?;
    }
    Ok(())
}

/// Writes all that follows a turn's number, such as `. White 6-5: 24/18 18/13`. Nearly every line
/// is a turn, so this does without `write!`.
#[inline]
fn write_turn(game: &Game, turn: &Turn, side: Side, out: &mut Vec<u8>) {
    out.extend_from_slice(match side {
        Side::White => b". White ",
        Side::Black => b". Black ",
    });
    let [first, second] = turn.dice.faces();
    out.extend_from_slice(&[digit(first), b'-', digit(second), b':', b' ']);
    write_move(game.segments(turn, side), out);
    out.push(b'\n');
}

fn write_concession(concession: Concession, out: &mut Vec<u8>) -> io::Result<()> {
    let side = concession.side.title();
    let verb = match concession.end {
        Ending::Forfeit => "forfeits",
        _ => "resigns",
    };
    writeln!(out, "{side} {verb}{}", size(concession.claim))
}

fn write_result(claim: Claim, out: &mut Vec<u8>) -> io::Result<()> {
    let is_draw = claim.kind == Some(ResultKind::Draw);
    match claim.winner {
        Some(winner) if !is_draw => writeln!(out, "Result: {} wins{}", winner.title(), size(claim)),
        _ => writeln!(out, "Result:{}", size(claim)),
    }
}

/// The size of a win: ` mars`, ` 4 points`, both or neither.
fn size(claim: Claim) -> String {
    let mut size = String::new();
    if let Some(kind) = claim.kind_key() {
        size.push(' ');
        size.push_str(kind);
    }
    if let Some(count) = claim.points {
        size.push(' ');
        size.push_str(&points(count));
    }
    size
}
