//! A whole game as a line of JSON.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::{implied_concession, tags, unreadable_text};
use crate::record::{Action, Claim, Turn};
use crate::replay::Game;
use crate::report::json::{self, GameLine};
use crate::rules::{Ending, Side, write_number};

/// The verdict on a game, with all of its record.
#[derive(Serialize, JsonSchema)]
pub(crate) struct ExportLine<'a> {
    #[serde(flatten)]
    verdict: GameLine<'a>,
    tags: BTreeMap<String, String>,
    /// Each opening throw, White's die first.
    opening: Vec<[u8; 2]>,
    #[serde(skip)]
    #[schemars(!skip)]
    moves: Vec<Entry<'a>>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum Entry<'a> {
    Turn {
        side: &'static str,
        dice: [u8; 2],
        /// As written, in the mover's own numbering with 0 for off. One may span several dice.
        #[serde(skip)]
        #[schemars(!skip, with = "Vec<[u8; 2]>")]
        steps: (&'a Turn, Side),
    },
    Action {
        side: &'static str,
        /// `double`, `take`, `drop`, `resign` or `forfeit`.
        action: &'static str,
        /// The value that a double names.
        #[serde(skip_serializing_if = "Option::is_none")]
        value: Option<u32>,
        /// What a resignation or a forfeit concedes.
        #[serde(skip_serializing_if = "Option::is_none")]
        kind: Option<&'static str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        points: Option<u32>,
    },
    Unreadable {
        /// Text of the record that could not be read.
        unreadable: &'a str,
    },
}

fn action(side: Side, action: &'static str, value: Option<u32>, claim: Claim) -> Entry<'static> {
    Entry::Action {
        side: side.key(),
        action,
        value,
        kind: claim.kind_key(),
        points: claim.points,
    }
}

fn concession(side: Side, end: Ending, claim: Claim) -> Entry<'static> {
    action(
        side,
        if end == Ending::Forfeit {
            "forfeit"
        } else {
            "resign"
        },
        None,
        claim,
    )
}

impl<'a> ExportLine<'a> {
    /// Turns are nine tenths of a line and hold nothing to escape, so they are written without serde.
    pub fn write(game: &Game<'a>, out: &mut Vec<u8>) {
        let line = ExportLine::of(game);
        json::write(&line, out);
        out.pop();
        out.extend_from_slice(br#","moves":["#);
        for entry in &line.moves {
            if let &Entry::Turn {
                side,
                dice: [first, second],
                steps: (turn, mover),
            } = entry
            {
                out.extend_from_slice(br#"{"side":""#);
                out.extend_from_slice(side.as_bytes());
                out.extend_from_slice(br#"","dice":["#);
                out.extend_from_slice(&[b'0' + first, b',', b'0' + second]);
                out.extend_from_slice(br#"],"steps":["#);
                for [from, to] in game.segments(turn, mover) {
                    out.push(b'[');
                    write_number(from.into(), out);
                    out.push(b',');
                    write_number(to.into(), out);
                    out.extend_from_slice(b"],");
                }
                out.pop_if(|last| *last == b',');
                out.extend_from_slice(b"]}");
            } else {
                json::write(entry, out);
            }
            out.push(b',');
        }
        out.pop_if(|last| *last == b',');
        out.extend_from_slice(b"]}\n");
    }

    fn of(game: &Game<'a>) -> Self {
        let (mut opening, mut moves) = (Vec::new(), Vec::with_capacity(game.record.events.len()));
        for (index, (event, act)) in game.events().enumerate() {
            match &event.action {
                Action::Turn(turn) => moves.push(Entry::Turn {
                    side: act.side.key(),
                    dice: turn.dice.faces(),
                    steps: (turn, act.side),
                }),
                Action::Opening(dice) => opening.push(dice.faces()),
                Action::Double(value) => {
                    moves.push(action(act.side, "double", *value, Claim::default()))
                }
                Action::Take => moves.push(action(act.side, "take", None, Claim::default())),
                Action::Drop => moves.push(action(act.side, "drop", None, Claim::default())),
                Action::Concede(end, claim) => moves.push(concession(act.side, *end, *claim)),
                Action::Unreadable(_) => moves.push(Entry::Unreadable {
                    unreadable: unreadable_text(game, index),
                }),
                Action::Result(_) | Action::Unplayed => {}
            }
        }
        moves.extend(
            implied_concession(game).map(|(side, end)| concession(side, end, Claim::default())),
        );
        let book = game.judged.book.to_string();
        let tags = tags(game, &book)
            .map(|(_, name, value)| (name.into(), value.into()))
            .collect();
        ExportLine {
            verdict: GameLine::of(game),
            tags,
            opening,
            moves,
        }
    }
}
