//! A whole game as a line of JSON.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::match_order::MatchLink;
use super::spelling::{Concession, digit, events, result, take_remarks, unreadable_text};
use super::tags::tags;
use crate::record::{Action, Turn};
use crate::replay::Game;
use crate::report::json::{self, GameLine, SideName};
use crate::rules::{Ending, Side, write_number};

/// The verdict on a game, with all of its record.
#[derive(Serialize, JsonSchema)]
pub(crate) struct ExportLine<'a> {
    #[serde(flatten)]
    verdict: GameLine<'a>,
    tags: BTreeMap<String, String>,
    /// Each opening throw, White's die first.
    opening: Vec<[u8; 2]>,
    /// True where the match score does not go on from the line above, as after a filter.
    #[serde(skip_serializing_if = "Option::is_none")]
    new_match: Option<bool>,
    /// Those that stand above the first move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<String>,
    #[serde(skip)]
    #[schemars(!skip)]
    moves: Vec<RemarkedEntry<'a>>,
}

#[derive(Serialize, JsonSchema)]
struct RemarkedEntry<'a> {
    #[serde(flatten)]
    entry: Entry<'a>,
    /// Those that stand beside it or below it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum Entry<'a> {
    Turn {
        #[schemars(with = "SideName")]
        side: &'static str,
        dice: [u8; 2],
        /// As written, in the mover's own numbering with 0 for off. One may span several dice.
        #[serde(skip)]
        #[schemars(!skip, with = "Vec<[u8; 2]>")]
        steps: WrittenSteps<'a>,
    },
    Action {
        #[schemars(with = "SideName")]
        side: &'static str,
        /// `double`, `take`, `beaver`, `drop`, `resign` or `forfeit`.
        action: &'static str,
        /// The value that a double or a beaver names.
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

/// Where the steps of a turn are to be found. They go from the record straight to the output.
struct WrittenSteps<'a> {
    turn: &'a Turn,
    mover: Side,
}

impl<'a> Entry<'a> {
    fn turn(turn: &'a Turn, mover: Side) -> Self {
        Entry::Turn {
            side: mover.key(),
            dice: turn.dice.faces(),
            steps: WrittenSteps { turn, mover },
        }
    }

    fn cube_action(side: Side, action: &'static str, value: Option<u32>) -> Self {
        Entry::Action {
            side: side.key(),
            action,
            value,
            kind: None,
            points: None,
        }
    }

    fn concession(concession: Concession) -> Self {
        let action = match concession.end {
            Ending::Forfeit => "forfeit",
            _ => "resign",
        };
        Entry::Action {
            side: concession.side.key(),
            action,
            value: None,
            kind: concession.claim.kind_key(),
            points: concession.claim.points,
        }
    }

    /// Turns are nine tenths of a line and hold nothing to escape, so they are written without serde. Through serde, an
    /// export takes half as long again.
    #[inline]
    fn write(&self, game: &Game, out: &mut Vec<u8>) {
        let Entry::Turn { side, dice, steps } = self else {
            json::write(self, out);
            return;
        };
        out.extend_from_slice(br#"{"side":""#);
        out.extend_from_slice(side.as_bytes());
        out.extend_from_slice(br#"","dice":["#);
        out.extend_from_slice(&[digit(dice[0]), b',', digit(dice[1])]);
        out.extend_from_slice(br#"],"steps":["#);
        for [from, to] in game.segments(steps.turn, steps.mover) {
            out.push(b'[');
            write_number(from.into(), out);
            out.push(b',');
            write_number(to.into(), out);
            out.extend_from_slice(b"],");
        }
        drop_last_comma(out);
        out.extend_from_slice(b"]}");
    }
}

/// Ends a list in which a comma was written after every item.
#[inline]
fn drop_last_comma(out: &mut Vec<u8>) {
    out.pop_if(|last| *last == b',');
}

/// The field `new_match`, where a reader needs it.
pub(super) fn link_field(link: MatchLink) -> &'static str {
    match link {
        MatchLink::BeginsMidway => r#","new_match":true"#,
        MatchLink::Begins | MatchLink::Continues | MatchLink::ContinuesAtNil => "",
    }
}

impl<'a> ExportLine<'a> {
    /// Returns the offset at which a [`link_field`] belongs.
    pub fn write(game: &Game<'a>, out: &mut Vec<u8>) -> usize {
        let line = ExportLine::of(game);
        // Serde writes every field but the moves. Its closing brace is taken back, so that they can follow.
        json::write(&line, out);
        out.pop();
        let link_offset = out.len();
        out.extend_from_slice(br#","moves":["#);
        for RemarkedEntry { entry, remarks } in &line.moves {
            entry.write(game, out);
            if !remarks.is_empty() {
                out.pop();
                out.extend_from_slice(br#","remarks":"#);
                json::write(remarks, out);
                out.push(b'}');
            }
            out.push(b',');
        }
        drop_last_comma(out);
        out.extend_from_slice(b"]}\n");
        link_offset
    }

    fn of(game: &Game<'a>) -> Self {
        let mut line = ExportLine {
            verdict: GameLine::stating(game, result(game)),
            tags: tags_by_name(game),
            opening: Vec::new(),
            new_match: None,
            remarks: Vec::new(),
            moves: Vec::with_capacity(game.record.events.len()),
        };
        let mut remarks = game.record.remarks();
        for (index, event, side) in events(game) {
            let entry = match event.action {
                Action::Turn(ref turn) => Entry::turn(turn, side),
                Action::Opening(dice) => {
                    line.opening.push(dice.faces());
                    continue;
                }
                Action::Double(value) => Entry::cube_action(side, "double", value),
                Action::Take => Entry::cube_action(side, "take", None),
                Action::Beaver(value) => Entry::cube_action(side, "beaver", value),
                Action::Drop => Entry::cube_action(side, "drop", None),
                Action::Concede(end, claim) => Entry::concession(Concession { side, end, claim }),
                Action::Unreadable(_) => Entry::Unreadable {
                    unreadable: unreadable_text(game, index),
                },
                Action::LoggedResult(_)
                | Action::MatchResult(_)
                | Action::Result(_)
                | Action::Unplayed => continue,
            };
            if !remarks.is_empty() {
                line.add_remarks(take_remarks(&mut remarks, Some(index)));
            }
            line.add_entry(entry);
        }
        line.add_remarks(take_remarks(&mut remarks, None));
        if let Some(concession) = Concession::implied(game) {
            line.add_entry(Entry::concession(concession));
        }
        line
    }

    fn add_entry(&mut self, entry: Entry<'a>) {
        self.moves.push(RemarkedEntry {
            entry,
            remarks: Vec::new(),
        });
    }

    /// They go with the last entry, or with the game if it has none yet.
    fn add_remarks(&mut self, remarks: Vec<String>) {
        match self.moves.last_mut() {
            Some(last) => last.remarks.extend(remarks),
            None => self.remarks.extend(remarks),
        }
    }
}

fn tags_by_name(game: &Game) -> BTreeMap<String, String> {
    let mut by_name = BTreeMap::new();
    for tag in tags(game) {
        by_name.insert(tag.name.into(), tag.value.into());
    }
    by_name
}
