//! What can be wrong with a game, as data. The words are in `report`.

use crate::record::{Claim, Span, SyntaxError, Turn};
use crate::rules::{BySide, Dice, IllegalMove, NotationError, Outcome, Position, RuleBook, Side};

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The game is not valid.
    Error,
    /// The game is valid, but something deserves a look.
    Warning,
}

impl Severity {
    pub(crate) fn key(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

macro_rules! codes {
    ($($code:ident $name:literal,)*) => {
        /// The stable name of a kind of finding.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Code { $($code,)* }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$code,)*];

            pub fn name(self) -> &'static str {
                match self { $(Code::$code => $name,)* }
            }
        }
    };
}

codes! {
    EmptyPoint "empty-point",
    WrongDistance "wrong-distance",
    BlockedPoint "blocked-point",
    EarlyBearOff "early-bear-off",
    BearOffOvershoot "bear-off-overshoot",
    HeadLimit "head-limit",
    SixBlock "six-block",
    IncompleteMove "incomplete-move",
    SmallerDie "smaller-die",
    Syntax "syntax",
    OpeningTie "opening-tie",
    WrongStarter "wrong-starter",
    OpeningDice "opening-dice",
    OutOfTurn "out-of-turn",
    PlayAfterEnd "play-after-end",
    WrongResult "wrong-result",
    CubeMisuse "cube-misuse",
    WrongScore "wrong-score",
    NotLongNardy "not-long-nardy",
    TooLarge "too-large",
    Unfinished "unfinished",
    EndedEarly "ended-early",
    MissingRoll "missing-roll",
}

impl Code {
    pub fn severity(self, book: RuleBook) -> Severity {
        match self {
            Code::Unfinished | Code::EndedEarly | Code::MissingRoll => Severity::Warning,
            Code::SmallerDie if !book.larger_die => Severity::Warning,
            _ => Severity::Error,
        }
    }

    pub fn of(illegal: IllegalMove) -> Code {
        match illegal {
            IllegalMove::EmptyPoint { .. } => Code::EmptyPoint,
            IllegalMove::WrongDistance { .. } => Code::WrongDistance,
            IllegalMove::BlockedPoint { .. } => Code::BlockedPoint,
            IllegalMove::EarlyBearOff { .. } => Code::EarlyBearOff,
            IllegalMove::Overshoot { .. } => Code::BearOffOvershoot,
            IllegalMove::HeadLimit { .. } => Code::HeadLimit,
            IllegalMove::SixBlock { .. } => Code::SixBlock,
            IllegalMove::Incomplete { .. } => Code::IncompleteMove,
            IllegalMove::SmallerDie => Code::SmallerDie,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Finding {
    pub kind: FindingKind,
    pub severity: Severity,
    pub span: Span,
    pub turn: Option<u32>,
    pub side: Option<Side>,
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
    NotLongNardy,
    TooLarge,
    Unfinished,
    EndedEarly,
    MissingRoll,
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
    Crawford,
    Value { written: u32, due: u32 },
    Unanswered,
    NoOffer,
    OwnOffer,
    AfterEnd,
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
            FindingKind::WrongResult { .. } => Code::WrongResult,
            FindingKind::Cube(_) => Code::CubeMisuse,
            FindingKind::WrongScore { .. } => Code::WrongScore,
            FindingKind::NotLongNardy => Code::NotLongNardy,
            FindingKind::TooLarge => Code::TooLarge,
            FindingKind::Unfinished => Code::Unfinished,
            FindingKind::EndedEarly => Code::EndedEarly,
            FindingKind::MissingRoll => Code::MissingRoll,
        }
    }
}

impl Finding {
    pub fn code(&self) -> Code {
        self.kind.code()
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
