//! What can be wrong with a game, and the slip of the pen that may explain it, as data. The search for slips is in
//! `mend`, and the sentences are in `words`.

use super::code::{Code, Severity};
use crate::record::{Claim, Mend, Span, SyntaxError, Turn};
use crate::rules::{BySide, Dice, IllegalMove, NotationError, Outcome, Position, Side};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Finding {
    pub kind: FindingKind,
    pub severity: Severity,
    pub span: Span,
    pub turn: Option<u32>,
    pub side: Option<Side>,
    /// The slip of the pen that would explain it.
    pub slip: Option<Box<Slip>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FindingKind {
    /// With the position before the move, and the move as the record has it.
    Move {
        illegal: IllegalMove,
        position: Position,
        turn: Turn,
    },
    Syntax(SyntaxError),
    /// A `Rules` or `Position` tag that cannot be read.
    TagValue(NotationError),
    OpeningTie(Dice),
    WrongStarter(Dice),
    /// With the opening throw, where the record has one that decides.
    OpeningDice {
        rolled: Dice,
        thrown: Option<Dice>,
    },
    OutOfTurn,
    PlayAfterEnd,
    WrongResult {
        why: ResultMismatch,
        claim: Claim,
        outcome: Outcome,
    },
    Cube(CubeMisuse),
    WrongScore {
        written: BySide<u32>,
        due: BySide<u32>,
    },
    /// The match was won before this game.
    MatchOver,
    /// Both players have reached the length of their match.
    BothWon(BySide<u32>, u32),
    /// Neither has.
    MatchUnfinished(BySide<u32>, u32),
    /// The winner who is named has fewer points in the match.
    WrongMatchWinner(BySide<u32>, Side),
    /// A match's row in a protocol and its score sheet disagree. `is_listed` says that this is the row.
    OtherScore {
        here: BySide<u32>,
        there: BySide<u32>,
        is_listed: bool,
    },
    NotLongNardy,
    /// The record says that it is of another game.
    OtherVariant,
    /// With its place among the record's assumptions.
    Assumed(usize),
    TooLarge,
    Unfinished,
    EndedEarly,
    MissingRoll,
    /// The move is legal, but not in the order of its logged steps.
    StepOrder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ResultMismatch {
    Koks,
    Winner,
    /// With how many checkers the loser had off.
    Kind(u8),
    Points,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CubeMisuse {
    NotOwner,
    NotOnRoll,
    /// The opening throw is the first roll, so nobody is on roll before it.
    BeforeOpening,
    Crawford,
    /// In the Crawford game of a match that is likely to have that rule, and does not say so.
    UnstatedCrawford,
    BeaverInMatch,
    Value {
        written: u32,
        due: u32,
    },
    Unanswered,
    NoOffer,
    OwnOffer,
    AfterEnd,
    TooHigh,
}

impl FindingKind {
    pub fn code(&self) -> Code {
        match self {
            FindingKind::Move { illegal, .. } => Code::of(*illegal),
            FindingKind::Syntax(_) | FindingKind::TagValue(_) => Code::Syntax,
            FindingKind::OpeningTie(_) => Code::OpeningTie,
            FindingKind::WrongStarter(_) => Code::WrongStarter,
            FindingKind::OpeningDice { .. } => Code::OpeningDice,
            FindingKind::OutOfTurn => Code::OutOfTurn,
            FindingKind::PlayAfterEnd => Code::PlayAfterEnd,
            FindingKind::WrongResult { .. } | FindingKind::WrongMatchWinner(..) => {
                Code::WrongResult
            }
            FindingKind::Cube(_) => Code::CubeMisuse,
            FindingKind::WrongScore { .. }
            | FindingKind::MatchOver
            | FindingKind::BothWon(..)
            | FindingKind::OtherScore { .. } => Code::WrongScore,
            FindingKind::Assumed(_) => Code::Assumed,
            FindingKind::NotLongNardy | FindingKind::OtherVariant => Code::NotLongNardy,
            FindingKind::TooLarge => Code::TooLarge,
            FindingKind::Unfinished | FindingKind::MatchUnfinished(..) => Code::Unfinished,
            FindingKind::EndedEarly => Code::EndedEarly,
            FindingKind::MissingRoll => Code::MissingRoll,
            FindingKind::StepOrder => Code::StepOrder,
        }
    }
}

impl Finding {
    /// A game's findings are listed in the order of its text, and the one that it is unfinished comes last.
    pub fn place_in_list(&self) -> (bool, u32) {
        (self.code() == Code::Unfinished, self.span.start)
    }

    /// A finding about no turn and no side.
    pub fn of_game(kind: FindingKind, severity: Severity, span: Span) -> Finding {
        Finding {
            kind,
            severity,
            span,
            turn: None,
            side: None,
            slip: None,
        }
    }

    /// Whether the record is at fault here, and no player.
    pub fn is_slip(&self) -> bool {
        self.slip.as_ref().is_some_and(|slip| !slip.may_have_stood)
    }

    pub fn code(&self) -> Code {
        self.kind.code()
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Slip {
    /// The smallest mends after which the game can be replayed. There are several if they tie.
    pub mends: Vec<Mend>,
    /// The game can have gone on as it is written, so this may be a foul and no slip.
    pub may_have_stood: bool,
}

impl Slip {
    pub fn is_proved(&self) -> bool {
        !self.may_have_stood && self.mends.len() == 1
    }
}

/// How the search for a game's slips ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Mending {
    #[default]
    NotTried,
    /// Each error is explained: by a slip of the pen, or as a foul after which the game went on.
    Explained,
    NoMend,
    OutOfSteps,
}
