//! Words for the rule that a move breaks.

use super::notation::Notation;
use super::text::Wording;
use crate::replay::{Finding, FindingKind, Game};
use crate::rules::{Die, IllegalMove, Point, Side, Situation, Step};
use crate::words::{Language, say};

/// How many points in a row make a forbidden block.
const BLOCK_LENGTH: u8 = 6;

/// A written move and all that it was judged by.
pub(crate) struct Attempt {
    pub situation: Situation,
    pub side: Side,
    pub steps: Vec<Step>,
}

impl Attempt {
    /// The move that a finding is about, if it is about a move.
    pub fn of(finding: &Finding, game: &Game) -> Option<Attempt> {
        let FindingKind::Move { position, turn, .. } = &finding.kind else {
            return None;
        };
        let side = finding.side?;
        Some(Attempt {
            situation: Situation::new(position, side, turn.dice, game.judged.book),
            side,
            steps: game.steps(turn, side),
        })
    }

    /// Says how this move breaks a rule.
    pub fn wording(&self, illegal: IllegalMove, notation: Notation) -> Wording {
        let segment = illegal.segment();
        let explainer = Explainer {
            attempt: self,
            notation,
            language: notation.language,
            side: self.side.key(),
            step: segment.and_then(|index| self.steps.get(index).copied()),
        };
        explainer.explain(illegal)
    }
}

/// What the messages about one illegal move have in common.
struct Explainer<'a> {
    attempt: &'a Attempt,
    notation: Notation,
    language: Language,
    /// The mover, as the catalogues name it.
    side: &'static str,
    /// The step at fault, unless the fault lies with the move as a whole.
    step: Option<Step>,
}

impl Explainer<'_> {
    fn explain(&self, illegal: IllegalMove) -> Wording {
        let is_double = self.attempt.situation.dice.is_double();
        match illegal {
            IllegalMove::EmptyPoint { .. } => self.empty_point(),
            IllegalMove::WrongDistance { .. } => self.wrong_distance(),
            IllegalMove::BlockedPoint { point, .. } => self.blocked_point(point),
            IllegalMove::EarlyBearOff { away, .. } => self.early_bear_off(away),
            IllegalMove::Overshoot {
                die,
                from,
                rearmost,
                ..
            } => self.overshoot(die, from, rearmost),
            IllegalMove::HeadLimit { allowed, .. } => self.head_limit(allowed),
            IllegalMove::SixBlock { lowest } => self.six_block(lowest),
            IllegalMove::Incomplete { played: 0, .. } => self.needless_pass(),
            IllegalMove::Incomplete {
                played, possible, ..
            } if is_double => self.incomplete_double(played, possible),
            IllegalMove::Incomplete { unplayed, .. } => self.unplayed_die(unplayed),
            IllegalMove::SmallerDie => self.smaller_die(),
        }
    }

    /// A point of the mover's, as the record numbers it.
    fn number(&self, point: Point) -> u8 {
        self.notation.numbering.number(point)
    }

    fn dice(&self) -> String {
        self.attempt.situation.dice.to_string()
    }

    /// The step at fault, or else the whole move.
    fn written(&self) -> String {
        match self.step {
            Some(step) => self.notation.steps(&[step]),
            None => self.notation.steps(&self.attempt.steps),
        }
    }

    fn empty_point(&self) -> Wording {
        let from = self.step.unwrap_or_default().from;
        let point = self.number(from);
        let count = self.attempt.situation.mine.on(from);
        let message = say!(
            self.language,
            "empty-point",
            side = self.side,
            point = point,
            count = count
        );
        let label = say!(
            self.language,
            "empty-point-label",
            point = point,
            count = count
        );
        Wording::with_label(message, label)
    }

    fn wrong_distance(&self) -> Wording {
        let dice = self.dice();
        let message = say!(
            self.language,
            "wrong-distance",
            side = self.side,
            written = self.written(),
            dice = &dice
        );
        let label = match self.step {
            Some(step) => {
                let pips = step.from.number().saturating_sub(step.to.number());
                say!(self.language, "wrong-distance-label", pips = pips)
            }
            None => say!(self.language, "wrong-distance-all-label", dice = &dice),
        };
        Wording::with_label(message, label)
    }

    fn blocked_point(&self, blocked: Point) -> Wording {
        let ends_there = self.step.is_some_and(|step| step.to == blocked);
        let id = if ends_there {
            "blocked-point"
        } else {
            "blocked-stop"
        };
        let point = self.number(blocked);
        let holder = self.attempt.side.opponent().key();
        let message = say!(
            self.language,
            id,
            side = self.side,
            written = self.written(),
            point = point
        );
        let label = say!(
            self.language,
            "blocked-point-label",
            side = holder,
            point = point
        );
        Wording::with_label(message, label)
    }

    fn early_bear_off(&self, away: u8) -> Wording {
        let message = say!(self.language, "early-bear-off", side = self.side);
        let label = say!(self.language, "early-bear-off-label", away = away);
        Wording::with_label(message, label)
    }

    fn overshoot(&self, die: Die, from: Point, rearmost: Point) -> Wording {
        let message = say!(
            self.language,
            "bear-off-overshoot",
            side = self.side,
            point = self.number(from),
            die = die.pips(),
            rearmost = self.number(rearmost)
        );
        let label = say!(self.language, "bear-off-overshoot-label", die = die.pips());
        Wording::with_label(message, label)
    }

    fn head_limit(&self, allowed: u8) -> Wording {
        let steps = &self.attempt.steps;
        let taken = steps.iter().filter(|step| step.from == Point::HEAD).count();
        let message = say!(
            self.language,
            "head-limit",
            side = self.side,
            taken = taken,
            allowed = allowed
        );
        Wording::with_label(message, say!(self.language, "head-limit-label"))
    }

    /// `lowest` is in the opponent's numbering.
    fn six_block(&self, lowest: Point) -> Wording {
        let highest = Point::new(lowest.number() + BLOCK_LENGTH - 1).unwrap_or(lowest);
        let message = say!(
            self.language,
            "six-block",
            side = self.side,
            first = self.number(highest.opposite()),
            last = self.number(lowest.opposite())
        );
        let situation = &self.attempt.situation;
        let after = situation.mine.after_segments(&self.attempt.steps);
        let outlasts_the_move = after.is_ok_and(|after| situation.block(after).is_some());
        let label = if outlasts_the_move {
            say!(self.language, "six-block-label")
        } else {
            say!(self.language, "six-block-midway-label")
        };
        Wording::with_label(message, label)
    }

    fn needless_pass(&self) -> Wording {
        let message = say!(
            self.language,
            "incomplete-pass",
            side = self.side,
            dice = self.dice()
        );
        Wording::with_label(message, say!(self.language, "incomplete-pass-label"))
    }

    fn incomplete_double(&self, played: u8, possible: u8) -> Wording {
        let message = say!(
            self.language,
            "incomplete-double",
            side = self.side,
            dice = self.dice(),
            played = played,
            possible = possible
        );
        let label = say!(
            self.language,
            "incomplete-double-label",
            left = possible - played
        );
        Wording::with_label(message, label)
    }

    fn unplayed_die(&self, unplayed: Die) -> Wording {
        let played = self.attempt.situation.dice.pips() - unplayed.pips();
        let message = say!(
            self.language,
            "incomplete-move",
            side = self.side,
            dice = self.dice(),
            die = played
        );
        let label = say!(
            self.language,
            "incomplete-move-label",
            die = unplayed.pips()
        );
        Wording::with_label(message, label)
    }

    fn smaller_die(&self) -> Wording {
        let dice = self.attempt.situation.dice;
        let message = say!(
            self.language,
            "smaller-die",
            side = self.side,
            dice = self.dice(),
            low = dice.low().pips(),
            high = dice.high().pips()
        );
        Wording::with_label(message, say!(self.language, "smaller-die-label"))
    }
}
