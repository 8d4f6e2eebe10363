//! What can be wrong with a game, as data. The words are in `report`.

use crate::record::{Claim, Flaw, Span, Turn};
use crate::rules::{Breach, BySide, Dice, Misspelling, Outcome, Position, RuleBook, Side};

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

    pub fn of(breach: Breach) -> Code {
        match breach {
            Breach::EmptyPoint { .. } => Code::EmptyPoint,
            Breach::WrongDistance { .. } => Code::WrongDistance,
            Breach::BlockedPoint { .. } => Code::BlockedPoint,
            Breach::EarlyBearOff { .. } => Code::EarlyBearOff,
            Breach::Overshoot { .. } => Code::BearOffOvershoot,
            Breach::HeadLimit { .. } => Code::HeadLimit,
            Breach::SixBlock { .. } => Code::SixBlock,
            Breach::Incomplete { .. } => Code::IncompleteMove,
            Breach::SmallerDie => Code::SmallerDie,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Finding {
    pub fault: Fault,
    pub severity: Severity,
    pub span: Span,
    pub turn: Option<u32>,
    pub side: Option<Side>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fault {
    /// With the position before the move, and the move as the record has it.
    Move {
        breach: Breach,
        position: Position,
        turn: Turn,
    },
    Syntax(Flaw),
    /// A `Rules` or `Position` tag that cannot be read.
    TagValue(Misspelling),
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
        why: ResultFault,
        claim: Claim,
        outcome: Outcome,
    },
    Cube(CubeFault),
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
pub(crate) enum ResultFault {
    Koks,
    Winner,
    /// With how many checkers the loser had off.
    Kind(u8),
    Points,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CubeFault {
    NotOwner,
    NotOnRoll,
    Crawford,
    Value { written: u32, due: u32 },
    Unanswered,
    NoOffer,
    OwnOffer,
    AfterEnd,
}

impl Fault {
    pub fn code(&self) -> Code {
        match self {
            Fault::Move { breach, .. } => Code::of(*breach),
            Fault::Syntax(_) | Fault::TagValue(_) => Code::Syntax,
            Fault::OpeningTie(_) => Code::OpeningTie,
            Fault::WrongStarter(_) => Code::WrongStarter,
            Fault::OpeningDice { .. } => Code::OpeningDice,
            Fault::OutOfTurn => Code::OutOfTurn,
            Fault::PlayAfterEnd => Code::PlayAfterEnd,
            Fault::WrongResult { .. } => Code::WrongResult,
            Fault::Cube(_) => Code::CubeMisuse,
            Fault::WrongScore { .. } => Code::WrongScore,
            Fault::NotLongNardy => Code::NotLongNardy,
            Fault::TooLarge => Code::TooLarge,
            Fault::Unfinished => Code::Unfinished,
            Fault::EndedEarly => Code::EndedEarly,
            Fault::MissingRoll => Code::MissingRoll,
        }
    }
}

impl Finding {
    pub fn code(&self) -> Code {
        self.fault.code()
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
