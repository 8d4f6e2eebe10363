//! One turn: its legal plays, and the verdict on a move.

use std::fmt;

use super::finding::Finding;
use crate::read::lone_move;
use crate::record::Numbering;
use crate::replay::{Code, Severity};
use crate::rules::{
    Dice, NotationError, ParseError, Position, RuleBook, Side, Situation, Step, Steps, write_move,
    written,
};
use crate::words::finding::Attempt;

/// A legal way to play a roll. It prints as a move, such as `24/18 18/13`, `3/off` or `pass`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Play {
    steps: Steps,
    position: Position,
}

impl Play {
    /// The `(from, to)` of each die, in an order that can be played, in the mover's own numbering with 0 for off.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = (u8, u8)> + '_ {
        self.steps.iter().map(|step| step.numbers().into())
    }

    /// The position after it.
    pub fn position(&self) -> Position {
        self.position
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&written(&self.steps))
    }
}

/// The legal plays of a roll, one for each position that they can end in. A forced pass is one play with no steps.
///
/// ```
/// use nardy::{Position, RuleBook, Side, legal_plays};
///
/// // The opponent's head stops a single checker, so a second may leave.
/// let plays = legal_plays(&Position::START, Side::White, "6-6".parse()?, RuleBook::CLASSIC);
/// assert_eq!(plays.len(), 1);
/// assert_eq!(plays[0].to_string(), "24/18 24/18");
/// assert_eq!(plays[0].position().to_string(), "24x13 18x2 | 24x15");
/// # Ok::<(), nardy::ParseError>(())
/// ```
pub fn legal_plays(position: &Position, side: Side, dice: Dice, book: RuleBook) -> Vec<Play> {
    let mut plays = Vec::new();
    Situation::new(position, side, dice, book).each_play(|play| {
        plays.push(Play {
            steps: play.steps,
            position: position.with(side, play.after),
        })
    });
    plays
}

/// What the rules say of a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    finding: Option<Finding>,
    position: Option<Position>,
}

impl Verdict {
    /// Whether the move may be played.
    pub fn is_legal(&self) -> bool {
        self.finding
            .as_ref()
            .is_none_or(|finding| finding.severity != Severity::Error)
    }

    /// Why it may not be played, or a warning about a legal move.
    pub fn finding(&self) -> Option<&Finding> {
        self.finding.as_ref()
    }

    /// The position after the move as written, legal or not, if such a position can exist.
    pub fn position(&self) -> Option<Position> {
        self.position
    }
}

/// A move that is written by itself, in the mover's own numbering.
pub(crate) fn own_steps(text: &str) -> Result<Vec<Step>, ParseError> {
    lone_move(text)
        .and_then(|segments| Numbering::default().steps(&segments))
        .ok_or_else(|| ParseError(NotationError::Move(text.into())))
}

/// A move that is given as numbers, with 0 for off.
pub(crate) fn numbered_steps(pairs: &[(u8, u8)]) -> Result<Vec<Step>, ParseError> {
    // It is put into notation, so that both kinds of move are checked by one parser and get the same errors.
    let mut text = Vec::new();
    write_move(pairs.iter().map(|&pair| pair.into()), &mut text);
    own_steps(&String::from_utf8_lossy(&text))
}

/// Judges a move, written in the mover's own numbering in any spelling that a transcript may use.
///
/// # Errors
///
/// If the text is not a move. An illegal move is no error: its verdict has a finding.
///
/// ```
/// use nardy::{Position, RuleBook, Side, judge_move};
///
/// let judge = |text| judge_move(&Position::START, Side::White, "6-5".parse()?, RuleBook::CLASSIC, text);
/// assert!(judge("24/13")?.is_legal());
/// assert_eq!(judge("24/18 24/19")?.finding().map(|finding| finding.code()), Some("head-limit"));
/// assert!(judge("24 to somewhere").is_err());
/// # Ok::<(), nardy::ParseError>(())
/// ```
pub fn judge_move(
    position: &Position,
    side: Side,
    dice: Dice,
    book: RuleBook,
    text: &str,
) -> Result<Verdict, ParseError> {
    let attempt = Attempt {
        situation: Situation::new(position, side, dice, book),
        side,
        steps: own_steps(text)?,
    };
    let may_be_last_roll = book.last_roll && !position.of(side).finished();
    if position.finisher().is_some() && !may_be_last_roll {
        let finding = Finding::of_side(Code::PlayAfterEnd, "play-after-end", side);
        return Ok(Verdict {
            finding: Some(finding),
            position: None,
        });
    }
    let verdict = attempt.situation.judge(&attempt.steps);
    let finding = verdict
        .illegal
        .map(|illegal| Finding::of_move(illegal, &attempt));
    Ok(Verdict {
        finding,
        position: verdict.after.map(|after| position.with(side, after)),
    })
}
