//! Words for a finding. They are made only when it is shown.

use super::errors::notation_error;
use super::plain::brief;
use super::words::{Language, say};
use crate::record::{Claim, SyntaxError};
use crate::replay::{CubeMisuse, Finding, FindingKind, Game, Numbering, ResultMismatch};
use crate::rules::{
    BySide, Ending, IllegalMove, NotationError, Outcome, Play, Point, Side, Situation, Step,
};

pub(crate) struct Wording {
    pub message: String,
    /// For the underlined text.
    pub label: Option<String>,
    /// How to write it so that it is read.
    pub help: Option<String>,
}

impl From<String> for Wording {
    fn from(message: String) -> Wording {
        Wording {
            message,
            label: None,
            help: None,
        }
    }
}

/// Writes points and moves in a language and in a record's numbering.
#[derive(Clone, Copy)]
pub(crate) struct Notation {
    pub language: Language,
    pub numbering: Numbering,
}

impl Notation {
    /// What programs get.
    pub const ENGLISH: Notation = Notation {
        language: Language::English,
        numbering: Numbering::Down24,
    };

    pub fn steps(self, steps: &[Step]) -> String {
        let point = |point| match self.numbering.number(point) {
            0 => say!(self.language, "off"),
            number => number.to_string(),
        };
        let written: Vec<String> = steps
            .iter()
            .take(8)
            .map(|step| format!("{}/{}", point(step.from), point(step.to)))
            .collect();
        if steps.is_empty() {
            say!(self.language, "pass")
        } else {
            written.join(" ") + if steps.len() > 8 { " …" } else { "" }
        }
    }
}

/// A written move and all that it was judged by.
pub(crate) struct Attempt {
    pub situation: Situation,
    pub side: Side,
    pub steps: Vec<Step>,
}

impl Attempt {
    pub fn of(finding: &Finding, game: &Game) -> Option<Attempt> {
        let (FindingKind::Move { position, turn, .. }, Some(side)) = (&finding.kind, finding.side)
        else {
            return None;
        };
        Some(Attempt {
            situation: Situation::new(position, side, turn.dice, game.judged.book),
            side,
            steps: game.steps(turn, side),
        })
    }

    /// The legal plays, those that change the board most like the written move first.
    pub fn nearest_plays(&self) -> Vec<Play> {
        let change = |steps: &[Step]| {
            let mut change = [0i32; 25];
            for [from, to] in steps.iter().map(|step| step.numbers().map(usize::from)) {
                (change[from], change[to]) = (change[from] - 1, change[to] + i32::from(from != to));
            }
            change
        };
        let (written, mut plays) = (change(&self.steps), self.situation.plays());
        plays.sort_by_cached_key(|play| {
            let gaps = || {
                written
                    .into_iter()
                    .zip(change(&play.steps))
                    .map(|(written, played)| written - played)
            };
            let pips_apart = gaps()
                .scan(0, |carried, gap| {
                    Some(std::mem::replace(carried, *carried + gap).abs())
                })
                .sum::<i32>();
            (gaps().map(i32::abs).sum::<i32>(), pips_apart)
        });
        plays
    }

    pub fn wording(&self, illegal: IllegalMove, notation: Notation) -> Wording {
        let (language, side, dice) = (notation.language, self.side.key(), self.situation.dice);
        let number = |point| notation.numbering.number(point);
        let step = illegal
            .segment()
            .and_then(|index| self.steps.get(index).copied());
        let (from, rolled) = (number(step.unwrap_or_default().from), dice.to_string());
        let written = notation.steps(step.as_ref().map_or(&self.steps[..], std::slice::from_ref));
        let (message, label) = match illegal {
            IllegalMove::EmptyPoint { .. } => {
                let count = self.situation.mine.on(step.unwrap_or_default().from);
                (
                    say!(
                        language,
                        "empty-point",
                        side = side,
                        point = from,
                        count = count
                    ),
                    say!(language, "empty-point-label", point = from, count = count),
                )
            }
            IllegalMove::WrongDistance { .. } => {
                let label =
                    match step.map(|step| step.from.number().saturating_sub(step.to.number())) {
                        Some(pips) => say!(language, "wrong-distance-label", pips = pips),
                        None => say!(language, "wrong-distance-all-label", dice = &rolled),
                    };
                (
                    say!(
                        language,
                        "wrong-distance",
                        side = side,
                        written = written,
                        dice = &rolled
                    ),
                    label,
                )
            }
            IllegalMove::BlockedPoint { point, .. } => {
                let id = if step.is_some_and(|step| step.to == point) {
                    "blocked-point"
                } else {
                    "blocked-stop"
                };
                let label = say!(
                    language,
                    "blocked-point-label",
                    side = self.side.opponent().key(),
                    point = number(point)
                );
                (
                    say!(
                        language,
                        id,
                        side = side,
                        written = written,
                        point = number(point)
                    ),
                    label,
                )
            }
            IllegalMove::EarlyBearOff { away, .. } => (
                say!(language, "early-bear-off", side = side),
                say!(language, "early-bear-off-label", away = away),
            ),
            IllegalMove::Overshoot {
                die,
                from,
                rearmost,
                ..
            } => (
                say!(
                    language,
                    "bear-off-overshoot",
                    side = side,
                    point = number(from),
                    die = die.pips(),
                    rearmost = number(rearmost)
                ),
                say!(language, "bear-off-overshoot-label", die = die.pips()),
            ),
            IllegalMove::HeadLimit { allowed, .. } => {
                let taken = self
                    .steps
                    .iter()
                    .filter(|step| step.from == Point::HEAD)
                    .count();
                (
                    say!(
                        language,
                        "head-limit",
                        side = side,
                        taken = taken,
                        allowed = allowed
                    ),
                    say!(language, "head-limit-label"),
                )
            }
            IllegalMove::SixBlock { lowest } => {
                let last = Point::new(lowest.number() + 5).unwrap_or(lowest);
                let stands = self
                    .situation
                    .mine
                    .after_segments(&self.steps)
                    .is_ok_and(|after| self.situation.block(after).is_some());
                let label = say!(
                    language,
                    if stands {
                        "six-block-label"
                    } else {
                        "six-block-midway-label"
                    }
                );
                (
                    say!(
                        language,
                        "six-block",
                        side = side,
                        first = number(last.opposite()),
                        last = number(lowest.opposite())
                    ),
                    label,
                )
            }
            IllegalMove::Incomplete { played: 0, .. } => (
                say!(language, "incomplete-pass", side = side, dice = rolled),
                say!(language, "incomplete-pass-label"),
            ),
            IllegalMove::Incomplete {
                played, possible, ..
            } if dice.is_double() => (
                say!(
                    language,
                    "incomplete-double",
                    side = side,
                    dice = rolled,
                    played = played,
                    possible = possible
                ),
                say!(
                    language,
                    "incomplete-double-label",
                    left = possible - played
                ),
            ),
            IllegalMove::Incomplete { unplayed, .. } => (
                say!(
                    language,
                    "incomplete-move",
                    side = side,
                    dice = rolled,
                    die = dice.pips() - unplayed.pips()
                ),
                say!(language, "incomplete-move-label", die = unplayed.pips()),
            ),
            IllegalMove::SmallerDie => (
                say!(
                    language,
                    "smaller-die",
                    side = side,
                    dice = rolled,
                    low = dice.low().pips(),
                    high = dice.high().pips()
                ),
                say!(language, "smaller-die-label"),
            ),
        };
        Wording {
            message,
            label: Some(label),
            help: None,
        }
    }
}

/// `numbering` is the record's for people, and the mover's own for JSON.
pub(crate) fn wording(
    finding: &Finding,
    game: &Game,
    language: Language,
    numbering: BySide<Numbering>,
) -> Wording {
    let mover = finding.side.unwrap_or(Side::White);
    let (side, score) = (mover.key(), |score: &BySide<u32>| {
        format!("{}-{}", score.0[0], score.0[1])
    });
    match &finding.kind {
        FindingKind::Move { illegal, .. } => {
            let notation = Notation {
                language,
                numbering: numbering[mover],
            };
            return Attempt::of(finding, game).map_or(String::new().into(), |attempt| {
                attempt.wording(*illegal, notation)
            });
        }
        FindingKind::Syntax(flaw) => {
            return syntax(
                *flaw,
                game.record.source(finding.span),
                &game.record.json_error,
                language,
            );
        }
        FindingKind::TagValue(error) => {
            let is_book = matches!(
                error,
                NotationError::Book(_) | NotationError::Option(_) | NotationError::Value(..)
            );
            let help = say!(
                language,
                if is_book {
                    "rules-tag-help"
                } else {
                    "position-tag-help"
                }
            );
            return Wording {
                help: Some(help),
                ..notation_error(language, error).into()
            };
        }
        FindingKind::OpeningTie(dice) => say!(language, "opening-tie", dice = dice.to_string()),
        FindingKind::WrongStarter(dice) => {
            say!(
                language,
                "wrong-starter",
                side = side,
                low = dice.low().pips(),
                high = dice.high().pips()
            )
        }
        FindingKind::OpeningDice {
            rolled,
            thrown: None,
        } => {
            say!(
                language,
                "opening-double",
                side = side,
                dice = rolled.to_string()
            )
        }
        FindingKind::OpeningDice {
            rolled,
            thrown: Some(thrown),
        } => {
            say!(
                language,
                "opening-dice",
                side = side,
                dice = rolled.to_string(),
                thrown = thrown.to_string()
            )
        }
        FindingKind::OutOfTurn => say!(language, "out-of-turn", side = side),
        FindingKind::PlayAfterEnd => say!(language, "play-after-end", side = side),
        FindingKind::WrongResult {
            why,
            claim,
            outcome,
        } => return wrong_result(*why, claim, *outcome, language),
        FindingKind::Cube(CubeMisuse::Value { written, due }) => {
            say!(
                language,
                "cube-value",
                side = side,
                written = *written,
                due = *due
            )
        }
        FindingKind::Cube(CubeMisuse::NotOwner) => say!(language, "cube-not-owner", side = side),
        FindingKind::Cube(CubeMisuse::NotOnRoll) => say!(language, "cube-not-on-roll", side = side),
        FindingKind::Cube(CubeMisuse::Crawford) => say!(language, "cube-crawford", side = side),
        FindingKind::Cube(CubeMisuse::Unanswered) => say!(language, "cube-unanswered", side = side),
        FindingKind::Cube(CubeMisuse::NoOffer) => say!(language, "cube-no-offer", side = side),
        FindingKind::Cube(CubeMisuse::OwnOffer) => say!(language, "cube-own-offer", side = side),
        FindingKind::Cube(CubeMisuse::AfterEnd) => say!(language, "cube-after-end", side = side),
        FindingKind::WrongScore { written, due } => {
            say!(
                language,
                "wrong-score",
                written = score(written),
                due = score(due)
            )
        }
        FindingKind::NotLongNardy => say!(language, "not-long-nardy"),
        FindingKind::TooLarge => say!(language, "too-large"),
        FindingKind::Unfinished => say!(language, "unfinished"),
        FindingKind::EndedEarly => say!(language, "ended-early", side = side),
        FindingKind::MissingRoll => say!(language, "missing-roll", side = side),
    }
    .into()
}

fn syntax(flaw: SyntaxError, text: &str, json_error: &str, language: Language) -> Wording {
    let id = match flaw {
        SyntaxError::Text => "syntax-text",
        SyntaxError::NoDice => "syntax-no-dice",
        SyntaxError::BadDie => "syntax-die",
        SyntaxError::BadMove => "syntax-move",
        SyntaxError::BadPoint => "syntax-point",
        SyntaxError::UnknownSide => "syntax-side",
        SyntaxError::NoSide => "syntax-no-side",
        SyntaxError::DiceOrSegment => "syntax-dice-or-segment",
        SyntaxError::UnknownMove => "syntax-unknown-move",
        SyntaxError::BadTag => "syntax-tag",
        SyntaxError::BadOpening => "syntax-opening",
        SyntaxError::BadResult => "syntax-result",
        SyntaxError::BadNumbering => "syntax-numbering",
        SyntaxError::BadScore => "syntax-score",
        SyntaxError::UnclosedComment => "syntax-comment",
        SyntaxError::Json if json_error.is_empty() => "syntax-not-json",
        SyntaxError::Json => "syntax-json",
        SyntaxError::JsonMove => "syntax-json-move",
    };
    let message = say!(
        language,
        id,
        text = brief(text, 40),
        cause = brief(json_error, 200)
    );
    Wording {
        help: Some(say!(language, &format!("{id}-help"))),
        ..message.into()
    }
}

fn wrong_result(
    why: ResultMismatch,
    claim: &Claim,
    result: Outcome,
    language: Language,
) -> Wording {
    let message = match (why, claim.winner) {
        (ResultMismatch::Koks, _) => say!(language, "result-koks"),
        (ResultMismatch::Winner, Some(winner)) => {
            say!(language, "result-winner", side = winner.key())
        }
        (ResultMismatch::Winner, None) => say!(language, "result-draw"),
        (ResultMismatch::Kind(off), _) => {
            say!(
                language,
                "result-kind",
                kind = claim.kind.map_or("", |kind| kind.key()),
                off = off
            )
        }
        (ResultMismatch::Points, _) => {
            say!(
                language,
                "result-points",
                stated = claim.points.unwrap_or(0),
                points = result.points
            )
        }
    };
    Wording {
        label: Some(say!(
            language,
            "result-label",
            result = outcome(result, language)
        )),
        ..message.into()
    }
}

/// Such as "White wins a mars (2 points) by resignation".
pub(crate) fn outcome(result: Outcome, language: Language) -> String {
    let Some(winner) = result.winner else {
        return say!(language, "outcome-draw");
    };
    let end = if result.end == Ending::BearOff {
        "none"
    } else {
        result.end.key()
    };
    say!(
        language,
        "outcome",
        side = winner.key(),
        kind = result.kind.key(),
        points = result.points,
        end = end
    )
}
