//! A whole game as a line of JSON.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::{implied_concession, tags, unreadable_text};
use crate::record::{Action, Claim, Turn};
use crate::replay::Game;
use crate::report::json::GameLine;
use crate::rules::{Ending, Side};

/// The verdict on a game, with all of its record.
#[derive(Serialize, JsonSchema)]
pub(crate) struct ExportLine<'a> {
    #[serde(flatten)]
    verdict: GameLine<'a>,
    tags: BTreeMap<String, String>,
    /// Each opening throw, White's die first.
    opening: Vec<[u8; 2]>,
    moves: Vec<Entry<'a>>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum Entry<'a> {
    Turn {
        side: &'static str,
        dice: [u8; 2],
        /// As written, in the mover's own numbering with 0 for off. One may span several dice.
        #[schemars(with = "Vec<[u8; 2]>")]
        steps: Segments<'a>,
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

struct Segments<'a>(&'a Game<'a>, &'a Turn, Side);

impl Serialize for Segments<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.segments(self.1, self.2))
    }
}

fn action(side: Side, action: &'static str, value: Option<u32>, claim: Claim) -> Entry<'static> {
    Entry::Action { side: side.key(), action, value, kind: claim.kind_key(), points: claim.points }
}

fn concession(side: Side, end: Ending, claim: Claim) -> Entry<'static> {
    action(side, if end == Ending::Forfeit { "forfeit" } else { "resign" }, None, claim)
}

impl<'a> ExportLine<'a> {
    pub fn of(game: &'a Game<'a>) -> Self {
        let (mut opening, mut moves) = (Vec::new(), Vec::with_capacity(game.record.events.len()));
        for (index, (event, act)) in game.events().enumerate() {
            match &event.action {
                Action::Turn(turn) => moves.push(Entry::Turn {
                    side: act.side.key(),
                    dice: turn.dice.faces(),
                    steps: Segments(game, turn, act.side),
                }),
                Action::Opening(dice) => opening.push(dice.faces()),
                Action::Double(value) => moves.push(action(act.side, "double", *value, Claim::default())),
                Action::Take => moves.push(action(act.side, "take", None, Claim::default())),
                Action::Drop => moves.push(action(act.side, "drop", None, Claim::default())),
                Action::Concede(end, claim) => moves.push(concession(act.side, *end, *claim)),
                Action::Unreadable(_) => {
                    moves.push(Entry::Unreadable { unreadable: unreadable_text(game, index) })
                }
                Action::Result(_) | Action::Unplayed => {}
            }
        }
        moves.extend(implied_concession(game).map(|(side, end)| concession(side, end, Claim::default())));
        let book = game.judged.book.to_string();
        let tags = tags(game, &book).map(|(_, name, value)| (name.into(), value.into())).collect();
        ExportLine { verdict: GameLine::of(game), tags, opening, moves }
    }
}
