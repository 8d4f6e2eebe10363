//! The transcript that nardy writes.

use std::io::{self, Write as _};

use super::match_order::MatchLink;
use super::spelling::{Concession, digit, events, points, results, take_remarks, unreadable_text};
use super::tags::{ExportedTag, tags, write_tags};
use crate::record::{Action, Claim, Event, Key, Turn};
use crate::replay::Game;
use crate::rules::{BySide, Ending, ResultKind, Side, write_move, write_number};
use crate::words::plain::plain;

/// Returns the offset at which a [`link_line`] belongs.
pub(super) fn write(game: &Game, out: &mut Vec<u8>) -> usize {
    let mut tags = tags(game);
    if !has_turns(game) {
        name_both_sides(&mut tags);
    }
    write_tags(&tags, "", out);
    let link_offset = out.len();
    out.push(b'\n');
    write_events(game, out).expect("memory does not fail");
    out.push(b'\n');
    link_offset
}

fn has_turns(game: &Game) -> bool {
    let is_turn = |event: &Event| matches!(event.action, Action::Turn(_));
    events(game).any(|(_, event, _)| is_turn(event))
}

/// A game with no turns ends only once it has both players and a result. Until then it takes the next game's tags.
fn name_both_sides(tags: &mut Vec<ExportedTag>) {
    for key in Side::BOTH.map(Key::player) {
        if !tags.iter().any(|tag| tag.key == Some(key)) {
            tags.push(ExportedTag::known(key, "?".into()));
        }
    }
}

/// A score of 0-0 is read as a new match, and any other as the same match. Where that would be
/// wrong, a `Game` line says so.
pub(super) fn link_line(link: MatchLink) -> &'static str {
    match link {
        MatchLink::ContinuesAtNil => "Game 2\n",
        MatchLink::BeginsMidway => "Game 1\n",
        MatchLink::Begins | MatchLink::Continues => "",
    }
}

/// Writes a line for each event. Results go last, wherever the record has them.
fn write_events(game: &Game, out: &mut Vec<u8>) -> io::Result<()> {
    let mut turn_number = 0;
    let mut match_result = game.judged.match_result;
    let mut remarks = game.record.remarks();
    for (index, event, side) in events(game) {
        if !remarks.is_empty() {
            write_remarks(take_remarks(&mut remarks, Some(index)), out)?;
        }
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
            Action::Beaver(None) => writeln!(out, "{} beavers", side.title())?,
            Action::Beaver(Some(value)) => writeln!(out, "{} beavers to {value}", side.title())?,
            Action::Drop => writeln!(out, "{} drops", side.title())?,
            Action::Concede(end, claim) => write_concession(Concession { side, end, claim }, out)?,
            Action::Unreadable(_) => {
                let text = unreadable_text(game, index);
                // A turn that cannot be read keeps the number that it has.
                if text.starts_with(&format!("{}.", turn_number + 1)) {
                    turn_number += 1;
                }
                writeln!(out, "{}", plain(text))?
            }
            // Beside turns it is a fault, and the replay has not taken it.
            Action::MatchResult(score) => match_result = match_result.or(Some(score)),
            Action::Result(_) | Action::LoggedResult(_) | Action::Unplayed => {}
        }
    }
    write_remarks(take_remarks(&mut remarks, None), out)?;
    if let Some(concession) = Concession::implied(game) {
        write_concession(concession, out)?;
    }
    let mut results = results(game);
    // A concession does not end a game that has no turns.
    if results.is_empty()
        && !has_turns(game)
        && let Some(result) = game.judged.result
    {
        results.push(Claim {
            winner: result.winner,
            ..Claim::default()
        });
    }
    for claim in results {
        write_result(claim, out)?;
    }
    if let Some(BySide([white, black])) = match_result {
        writeln!(out, "Result: {white}-{black}")?;
    }
    Ok(())
}

/// The first goes at the end of the line above, unless that is empty, and each of the others on a line of its own.
fn write_remarks(remarks: Vec<String>, out: &mut Vec<u8>) -> io::Result<()> {
    if !remarks.is_empty() && !out.ends_with(b"\n\n") {
        out.pop();
        out.extend_from_slice(b"  ");
    }
    for remark in remarks {
        writeln!(out, "# {}", plain(&remark))?;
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
