//! The transcript that nardy writes.

use std::io::Write as _;

use super::{implied_concession, size, tags, unreadable_text};
use crate::record::{Action, Claim};
use crate::replay::Game;
use crate::report::plain::plain;
use crate::rules::{Ending, ResultKind, Side, write_move, write_number};

pub(super) fn write_tag(name: &str, value: &str, out: &mut Vec<u8>) {
    // JSON allows names that a transcript does not.
    let is_name = name.starts_with(char::is_alphabetic)
        && !name.contains(['[', ']', '"', '\'', '«', '»', '“', '”', '„']);
    let name = if is_name {
        plain(name)
    } else {
        format!(
            "X {}",
            name.replace(|sign: char| !sign.is_alphanumeric(), "_")
        )
        .into()
    };
    let value = plain(value);
    let value = if value.contains(['\\', '"']) {
        value.replace('\\', r"\\").replace('"', "\\\"").into()
    } else {
        value
    };
    ["[", &name, " \"", &value, "\"]\n"]
        .iter()
        .for_each(|part| out.extend_from_slice(part.as_bytes()));
}

fn concession(side: Side, end: Ending, claim: Claim) -> String {
    format!(
        "{} {}{}",
        side.title(),
        if end == Ending::Forfeit {
            "forfeits"
        } else {
            "resigns"
        },
        size(claim)
    )
}

pub(super) fn write(game: &Game, out: &mut Vec<u8>) {
    let book = game.judged.book.to_string();
    tags(game, &book).for_each(|(_, name, value)| write_tag(name, value, out));
    // Whether a score goes on from the game before can hang on this line.
    let heading = game.judged.match_score.and_then(|match_score| {
        match (match_score.continues, match_score.score.0 == [0, 0]) {
            (true, true) => Some(2),
            (false, false) => Some(1),
            _ => None,
        }
    });
    out.extend(
        heading
            .into_iter()
            .flat_map(|number| format!("Game {number}\n").into_bytes()),
    );
    out.push(b'\n');
    let (mut number, mut results) = (0, Vec::new());
    for (index, (event, act)) in game.events().enumerate() {
        let side = act.side.title();
        let _ = match event.action {
            Action::Turn(turn) => {
                number += 1;
                write_number(number, out);
                let [first, second] = turn.dice.faces().map(|face| b'0' + face);
                out.extend_from_slice(if act.side == Side::White {
                    b". White "
                } else {
                    b". Black "
                });
                out.extend_from_slice(&[first, b'-', second, b':', b' ']);
                write_move(game.segments(&turn, act.side), out);
                out.write_all(b"\n")
            }
            Action::Opening(dice) => {
                writeln!(
                    out,
                    "Opening: White {}, Black {}",
                    dice.0.pips(),
                    dice.1.pips()
                )
            }
            Action::Double(None) => writeln!(out, "{side} doubles"),
            Action::Double(Some(value)) => writeln!(out, "{side} doubles to {value}"),
            Action::Take => writeln!(out, "{side} takes"),
            Action::Drop => writeln!(out, "{side} drops"),
            Action::Concede(end, claim) => writeln!(out, "{}", concession(act.side, end, claim)),
            Action::Unreadable(_) => writeln!(out, "{}", plain(unreadable_text(game, index))),
            Action::Result(claim) => {
                results.push(claim);
                Ok(())
            }
            Action::Unplayed => Ok(()),
        };
    }
    if let Some((side, end)) = implied_concession(game) {
        let _ = writeln!(out, "{}", concession(side, end, Claim::default()));
    }
    for claim in results {
        let _ = match claim
            .winner
            .filter(|_| claim.kind != Some(ResultKind::Draw))
        {
            Some(winner) => writeln!(out, "Result: {} wins{}", winner.title(), size(claim)),
            None => writeln!(out, "Result:{}", size(claim)),
        };
    }
    out.push(b'\n');
}
