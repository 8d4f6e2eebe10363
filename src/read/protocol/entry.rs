//! One result of a protocol, and the items of its record.

use super::said::SaidResult;
use crate::read::builder::GameBuilder;
use crate::read::grammar::event::Phrase;
use crate::read::item::{Heading, Item, Resemblance, TagItem, TagName, TagStyle, Unread};
use crate::record::{Action, Assumed, Claim, Event, Key, Round, Span, SyntaxError};
use crate::rules::{BySide, Ending, ResultKind, Side};

/// What stands for the opponent of a player who has none.
const BYE: &str = "BYE";

/// Two players and their result. White is the one who is named first, unless the protocol gives colours.
#[derive(Clone)]
pub(super) struct Pairing {
    pub names: BySide<String>,
    /// `None` if nothing is said of a result.
    pub verdict: Option<SaidResult>,
    /// The second name follows a Russian verb, and the file does not show how it is spelt by itself.
    pub has_declined_name: bool,
    pub span: Span,
}

/// A pairing, with what its headings and its row say of it.
pub(super) struct ProtocolEntry {
    pub pairing: Pairing,
    /// The offset at which its record begins.
    pub start: usize,
    pub round: Option<Round>,
    pub length: Option<u32>,
    pub tags: Vec<(Key, String)>,
    /// The other results on the page show that these scores are of matches, even one such as `8:0` that a single game
    /// could have.
    pub is_among_matches: bool,
    pub is_of_cross_table: bool,
}

impl Pairing {
    pub fn new(names: BySide<&str>, verdict: Option<SaidResult>, span: Span) -> Pairing {
        Pairing {
            names: BySide(names.0.map(String::from)),
            has_declined_name: false,
            verdict,
            span,
        }
    }

    pub fn bye(name: &str, span: Span) -> Pairing {
        Pairing::new(BySide([name, BYE]), Some(SaidResult::Bye), span)
    }

    pub fn is_decided(&self) -> bool {
        !matches!(
            self.verdict,
            None | Some(SaidResult::Unplayed | SaidResult::Unclear)
        )
    }

    pub fn is_bye(&self) -> bool {
        self.verdict == Some(SaidResult::Bye)
    }

    pub fn scores(&self) -> &[BySide<u32>] {
        match &self.verdict {
            Some(SaidResult::Scores { scores, .. }) => scores,
            _ => &[],
        }
    }

    pub fn swap_sides(&mut self) {
        self.names.0.reverse();
        match &mut self.verdict {
            Some(SaidResult::Scores { scores, winner, .. }) => {
                for score in scores {
                    score.0.reverse();
                }
                *winner = winner.map(Side::opponent);
            }
            Some(SaidResult::Win(winner, _) | SaidResult::Walkover(winner)) => {
                *winner = winner.opponent()
            }
            _ => {}
        }
    }
}

impl ProtocolEntry {
    /// Gives the builder a record, or one for each game where several scores are listed. `end` is where the last ends.
    pub fn build(&self, end: usize, builder: &mut GameBuilder) {
        let won = |winner, end, kind| {
            Action::Result(Claim {
                winner: Some(winner),
                end: Some(end),
                kind,
                ..Claim::default()
            })
        };
        let actions = match self.pairing.verdict {
            Some(SaidResult::Scores {
                ref scores,
                kind,
                winner,
            }) => {
                if let [_, _, ..] = scores[..] {
                    return self.build_series(scores, end, builder);
                }
                let stated = winner.map(|winner| won(winner, Ending::Reported, None));
                [self.action(scores[0], kind)]
                    .into_iter()
                    .chain(stated)
                    .collect()
            }
            Some(SaidResult::Win(winner, kind)) => vec![won(winner, Ending::Reported, kind)],
            Some(SaidResult::Walkover(winner)) => vec![won(winner, Ending::Forfeit, None)],
            Some(SaidResult::Bye) => vec![won(Side::White, Ending::Forfeit, None)],
            Some(SaidResult::Unplayed) | None => vec![Action::Result(Claim::default())],
            Some(SaidResult::Unclear) => Vec::new(),
        };
        self.build_record(None, &actions, end, builder);
    }

    /// Builds a record for each score. Each record has its own copy of the line, so that its findings can show the
    /// line.
    fn build_series(&self, scores: &[BySide<u32>], end: usize, builder: &mut GameBuilder) {
        let are_games = scores.iter().all(|score| score.0.contains(&0)) && !self.is_among_matches;
        for (&score, number) in scores.iter().zip(1..) {
            let heading = are_games.then_some(number);
            self.build_record(heading, &[self.action(score, None)], end, builder);
        }
    }

    fn action(&self, score: BySide<u32>, kind: Option<ResultKind>) -> Action {
        let BySide([white, black]) = score;
        match Phrase::of_score(white, black).action() {
            Ok(Action::Result(_)) if self.is_among_matches && score.leader().is_some() => {
                Action::MatchResult(score)
            }
            Ok(Action::Result(claim)) => Action::Result(Claim {
                kind: claim.kind.or(kind),
                end: Some(Ending::Reported),
                ..claim
            }),
            Ok(action) => action,
            Err(_) => Action::Result(Claim::default()),
        }
    }

    /// With no actions, the record says that its result cannot be read.
    fn build_record(
        &self,
        game: Option<u32>,
        actions: &[Action],
        end: usize,
        builder: &mut GameBuilder,
    ) {
        let span = self.pairing.span;
        builder.begin_listed(self.start);
        let mut push = |item| builder.take(self.start, item);
        if let Some(number) = game {
            push(Item::Heading(Heading::Game(number)));
        }
        let length = self.length.map(|length| length.to_string());
        let round = self.round.map(|round| round.to_string());
        let names = Side::BOTH.map(|side| (Key::player(side), &self.pairing.names[side]));
        let known = self.tags.iter().map(|(key, value)| (*key, value));
        let known = known
            .chain(names)
            .chain(length.iter().map(|length| (Key::Match, length)));
        let tags = known
            .map(|(key, value)| (TagName::Known(key), value))
            .chain(
                round
                    .iter()
                    .map(|round| (TagName::Other(Round::TAG), round)),
            );
        for (name, value) in tags {
            let style = TagStyle::Field { is_number: false };
            push(Item::Tag(TagItem::new(name, value, span, style)));
        }
        if self.pairing.has_declined_name {
            push(Item::Assumption(
                Assumed::Undeclined,
                span,
                &self.pairing.names[Side::Black],
            ));
        }
        for &action in actions {
            let side = None;
            push(Item::Event(Event { action, side, span }));
        }
        if actions.is_empty() {
            push(Item::Unread(Unread {
                resembles: Resemblance::Event,
                error: SyntaxError::BadPairing,
                span,
                detail: "",
            }));
        }
        builder.take(end, Item::End);
    }
}
