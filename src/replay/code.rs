//! The stable codes of findings, and how much each matters.

use crate::rules::{IllegalMove, RuleBook};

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
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "kebab-case")]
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
    Assumed "assumed",
    StepOrder "step-order",
}

impl Code {
    pub fn severity(self, book: RuleBook) -> Severity {
        match self {
            Code::Unfinished
            | Code::EndedEarly
            | Code::MissingRoll
            | Code::Assumed
            | Code::StepOrder => Severity::Warning,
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
