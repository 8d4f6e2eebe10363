//! A judged game, and the view of it that everything downstream gets.

use super::{Finding, MatchScore, Numbering};
use crate::record::{Action, Claim, Event, Key, Record, Segment, Turn};
use crate::rules::{BySide, Dice, Outcome, Position, RuleBook, Side, Step};

/// What the replay made of one of the record's events.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Act {
    /// As written, or else as the order of play has it.
    pub side: Side,
    pub lost_pips: u8,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Judged {
    pub book: RuleBook,
    pub start: Position,
    /// The last position that the replay reached.
    pub end: Position,
    pub numbering: BySide<Numbering>,
    /// One for each event of the record.
    pub acts: Vec<Act>,
    /// How many turns were judged.
    pub turns: u32,
    /// Judging stopped at a fault, so there is no result.
    pub stopped: bool,
    pub first_mover: Option<Side>,
    pub findings: Vec<Finding>,
    pub result: Option<Outcome>,
    /// All that the record's `Result` lines state.
    pub claim: Option<Claim>,
    pub match_score: Option<MatchScore>,
}

impl Judged {
    pub fn is_valid(&self) -> bool {
        !self.findings.iter().any(Finding::is_error)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Game<'a> {
    pub file: &'a str,
    pub sheet: Option<&'a str>,
    /// Its place in the file, from 1.
    pub number: u64,
    pub record: &'a Record,
    pub judged: &'a Judged,
}

/// A judged turn with the board around it.
#[derive(Clone, Debug)]
pub(crate) struct PlayedTurn<'a> {
    pub number: u32,
    pub side: Side,
    pub dice: Dice,
    pub steps: Vec<Step>,
    pub before: Position,
    /// `None` if the written position cannot exist.
    pub after: Option<Position>,
    /// The finding about its move, if any.
    pub finding: Option<&'a Finding>,
}

impl<'a> Game<'a> {
    pub fn player(&self, side: Side) -> Option<&'a str> {
        self.record.tags.player(side)
    }

    pub fn tag(&self, key: Key) -> Option<&'a str> {
        self.record.tags.get(key)
    }

    /// Every event with its side, also those after judging stopped.
    pub fn events(&self) -> impl Iterator<Item = (&'a Event, Act)> + use<'a> {
        self.record
            .events
            .iter()
            .zip(self.judged.acts.iter().copied())
    }

    /// The judged turns, without their boards.
    #[inline]
    pub fn rolls(&self) -> impl Iterator<Item = (&'a Turn, Act)> + use<'a> {
        let turn = |(event, act): (&'a Event, Act)| {
            if let Action::Turn(turn) = &event.action {
                Some((turn, act))
            } else {
                None
            }
        };
        self.events()
            .filter_map(turn)
            .take(self.judged.turns as usize)
    }

    /// A turn's segments in the mover's own numbering. A number that is no point stays as written.
    pub fn segments(&self, turn: &Turn, side: Side) -> impl Iterator<Item = [u8; 2]> + use<'a> {
        let numbering = self.judged.numbering[side];
        let own = move |segment: &Segment| {
            numbering
                .step(*segment)
                .map_or([segment.from, segment.to], Step::numbers)
        };
        self.record.segments_of(turn).iter().map(own)
    }

    pub fn steps(&self, turn: &Turn, side: Side) -> Vec<Step> {
        self.judged.numbering[side]
            .steps(self.record.segments_of(turn))
            .unwrap_or_default()
    }

    pub fn turns(&self) -> impl Iterator<Item = PlayedTurn<'a>> + use<'a> {
        let (game, mut position) = (*self, self.judged.start);
        let mut findings = self
            .judged
            .findings
            .iter()
            .filter(|finding| matches!(finding.kind, super::FindingKind::Move { .. }))
            .peekable();
        self.rolls()
            .zip(1..)
            .map(move |((turn, Act { side, .. }), number)| {
                let (before, steps) = (position, game.steps(turn, side));
                let mine = before.of(side).after_segments(&steps).ok();
                let after = mine
                    .filter(|mine| mine.occupied() & before.of(side.opponent()).held() == 0)
                    .map(|mine| before.with(side, mine));
                position = after.unwrap_or(before);
                let finding = findings.next_if(|finding| finding.turn == Some(number));
                PlayedTurn {
                    number,
                    side,
                    dice: turn.dice,
                    steps,
                    before,
                    after,
                    finding,
                }
            })
    }
}
