//! Chooses the words for each kind of finding.

use super::illegal_move::Attempt;
use super::notation::Notation;
use super::result::wrong_result;
use super::slip::MendWords;
use super::syntax::{syntax_error, tag_value};
use super::text::Wording;
use crate::record::{Assumed, Assumption, Numbering, Variant};
use crate::replay::{Code, CubeMisuse, Finding, FindingKind, Game};
use crate::rules::{BySide, Cube, Dice, Side};
use crate::words::plain::{QUOTE_LIMIT, brief};
use crate::words::{Language, say};

/// Puts a finding into words. `numbering` is the record's for people, and the mover's own for JSON.
pub(crate) fn wording(
    finding: &Finding,
    game: &Game,
    language: Language,
    numbering: BySide<Numbering>,
) -> Wording {
    let mut words = fault(finding, game, language, numbering);
    if let Some(slip) = &finding.slip {
        words.help = Some(MendWords::new(game, language, numbering).help(slip));
    }
    if finding.is_slip() && finding.code() != Code::Syntax {
        words.message = say!(language, "slip-message", message = words.message);
    }
    words
}

fn fault(
    finding: &Finding,
    game: &Game,
    language: Language,
    numbering: BySide<Numbering>,
) -> Wording {
    let mover = finding.side.unwrap_or(Side::White);
    let side = mover.key();
    match &finding.kind {
        FindingKind::Move { illegal, .. } => {
            let notation = Notation {
                language,
                numbering: numbering[mover],
            };
            match Attempt::of(finding, game) {
                Some(attempt) => attempt.wording(*illegal, notation),
                None => Wording::new(String::new()),
            }
        }
        FindingKind::Syntax(error) => syntax_error(*error, game.record, finding.span, language),
        FindingKind::TagValue(error) => tag_value(error, language),
        FindingKind::OpeningTie(dice) => {
            Wording::new(say!(language, "opening-tie", dice = dice.to_string()))
        }
        FindingKind::WrongStarter(dice) => wrong_starter(*dice, mover, language),
        FindingKind::OpeningDice { rolled, thrown } => {
            opening_dice(*rolled, *thrown, mover, language)
        }
        FindingKind::OutOfTurn => Wording::new(say!(language, "out-of-turn", side = side)),
        FindingKind::PlayAfterEnd => Wording::new(say!(language, "play-after-end", side = side)),
        FindingKind::WrongResult {
            why,
            claim,
            outcome,
        } => wrong_result(*why, claim, *outcome, language),
        FindingKind::Cube(misuse) => cube_misuse(*misuse, mover, language),
        FindingKind::WrongScore { written, due } => wrong_score(*written, *due, language),
        FindingKind::NotLongNardy => Wording::new(say!(language, "not-long-nardy")),
        FindingKind::MatchOver => Wording::new(say!(language, "match-over")),
        FindingKind::BothWon(points, length) => {
            match_score("match-both-won", *points, *length, language)
        }
        FindingKind::MatchUnfinished(points, length) => {
            match_score("match-unfinished", *points, *length, language)
        }
        FindingKind::WrongMatchWinner(points, winner) => {
            let name = brief(
                game.record.tags.player(*winner).unwrap_or(winner.title()),
                QUOTE_LIMIT,
            );
            Wording::new(say!(
                language,
                "match-winner",
                score = score(*points),
                name = name
            ))
        }
        FindingKind::OtherScore {
            here,
            there,
            is_listed,
        } => {
            let id = if *is_listed {
                "match-other-sheet"
            } else {
                "match-other-protocol"
            };
            Wording::with_help(
                say!(language, id, here = score(*here), there = score(*there)),
                say!(language, "match-other-help"),
            )
        }
        FindingKind::OtherVariant => other_variant(&game.record.setup.variant, language),
        FindingKind::Assumed(index) => assumption(&game.record.assumptions[*index], language),
        FindingKind::TooLarge => Wording::new(say!(language, "too-large")),
        FindingKind::Unfinished => Wording::new(say!(language, "unfinished")),
        FindingKind::EndedEarly => Wording::new(say!(language, "ended-early", side = side)),
        FindingKind::MissingRoll => Wording::new(say!(language, "missing-roll", side = side)),
        FindingKind::StepOrder => Wording::new(say!(language, "step-order", side = side)),
    }
}

fn wrong_starter(thrown: Dice, starter: Side, language: Language) -> Wording {
    Wording::new(say!(
        language,
        "wrong-starter",
        side = starter.key(),
        low = thrown.low().pips(),
        high = thrown.high().pips()
    ))
}

fn opening_dice(rolled: Dice, thrown: Option<Dice>, starter: Side, language: Language) -> Wording {
    let side = starter.key();
    let dice = rolled.to_string();
    let message = match thrown {
        Some(thrown) => say!(
            language,
            "opening-dice",
            side = side,
            dice = dice,
            thrown = thrown.to_string()
        ),
        None => say!(language, "opening-double", side = side, dice = dice),
    };
    Wording::new(message)
}

fn cube_misuse(misuse: CubeMisuse, by: Side, language: Language) -> Wording {
    let side = by.key();
    let message = match misuse {
        CubeMisuse::Value { written, due } => say!(
            language,
            "cube-value",
            side = side,
            written = written,
            due = due
        ),
        CubeMisuse::NotOwner => say!(language, "cube-not-owner", side = side),
        CubeMisuse::NotOnRoll => say!(language, "cube-not-on-roll", side = side),
        CubeMisuse::BeforeOpening => say!(language, "cube-before-opening", side = side),
        CubeMisuse::Crawford => say!(language, "cube-crawford", side = side),
        CubeMisuse::UnstatedCrawford => say!(language, "cube-unstated-crawford", side = side),
        CubeMisuse::BeaverInMatch => say!(language, "cube-beaver-in-match", side = side),
        CubeMisuse::Unanswered => say!(language, "cube-unanswered", side = side),
        CubeMisuse::NoOffer => say!(language, "cube-no-offer", side = side),
        CubeMisuse::OwnOffer => say!(language, "cube-own-offer", side = side),
        CubeMisuse::TooHigh => say!(language, "cube-too-high", limit = Cube::MAX_VALUE),
        CubeMisuse::AfterEnd => say!(language, "cube-after-end", side = side),
    };
    Wording::new(message)
}

fn wrong_score(written: BySide<u32>, due: BySide<u32>, language: Language) -> Wording {
    let [written, due] = [written, due].map(score);
    Wording::new(say!(language, "wrong-score", written = written, due = due))
}

/// Says why a match of this length cannot have ended with these points.
fn match_score(id: &str, points: BySide<u32>, length: u32, language: Language) -> Wording {
    Wording::new(say!(language, id, score = score(points), length = length))
}

/// Such as `3-1`, with White's points first.
fn score(points: BySide<u32>) -> String {
    format!("{}-{}", points[Side::White], points[Side::Black])
}

/// Says what was assumed, what was not understood, and how to state it.
fn assumption(assumption: &Assumption, language: Language) -> Wording {
    let id = match assumption.what {
        Assumed::WhiteStarts => "assumed-starter",
        Assumed::SameNames => "assumed-names",
        Assumed::Colours => "assumed-colours",
        Assumed::NoMatch => "assumed-match",
        Assumed::NoCrawford => "assumed-crawford",
        Assumed::NoJacoby => "assumed-jacoby",
        Assumed::LongNardy => "assumed-variant",
        Assumed::NoResult => "assumed-result",
        Assumed::DayFirst => "assumed-day-first",
        Assumed::TwoGames => "assumed-two-games",
        Assumed::NoNames => "assumed-no-names",
        Assumed::Names => "assumed-likely-names",
        Assumed::ListedFirst => "assumed-listed-first",
        Assumed::FirstIsWhite => "assumed-first-is-white",
        Assumed::SenderColour => "assumed-sender-colour",
        Assumed::Starter => "assumed-mentioned-starter",
        Assumed::NoCube => "assumed-no-cube",
        Assumed::Undeclined => "assumed-undeclined",
        Assumed::NoRules => "assumed-rules",
    };
    let message = say!(language, id, text = brief(&assumption.unread, QUOTE_LIMIT));
    Wording::with_help(message, say!(language, &format!("{id}-help")))
}

fn other_variant(variant: &Variant, language: Language) -> Wording {
    let name = match variant {
        Variant::Other(name) | Variant::Doubtful(name) => name,
        Variant::LongNardy => "",
    };
    Wording::new(say!(
        language,
        "other-variant",
        text = brief(name, QUOTE_LIMIT)
    ))
}
