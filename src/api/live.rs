//! A game that is being played, and why it may refuse an action.

use std::fmt;

use super::finding::Finding;
use super::moves::{numbered_steps, own_steps};
use crate::replay::{Code, Severity};
use crate::rules::{
    BySide, Checkers, Cube, Dice, Ending, GameState, OpeningRule, Outcome, ParseError, Phase,
    Position, ResultKind, RuleBook, Side, Step, written,
};
use crate::words::finding::Attempt;
use crate::words::{Language, say};

/// Why a [`Game`] refused an action. The game is as it was before.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameError {
    /// The rules forbid it.
    Illegal(Finding),
    /// The text or the numbers are no move.
    Unreadable(ParseError),
}

impl From<ParseError> for GameError {
    fn from(error: ParseError) -> GameError {
        GameError::Unreadable(error)
    }
}

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            GameError::Illegal(finding) => finding.fmt(f),
            GameError::Unreadable(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for GameError {}

/// A referee for one live game. The caller rolls the dice, and the game keeps the order, the cube and the score.
///
/// An action that the rules forbid is an `Err`, and changes nothing. Points are in the mover's own numbering, from its
/// head on 24 down to 1, with 0 for off.
///
/// ```
/// use nardy::{Game, GameError, Language, RuleBook, Side};
///
/// let mut game = Game::new(Side::White, RuleBook::CLASSIC);
/// game.play("6-5".parse()?, &[(24, 18), (18, 13)])?;
/// assert_eq!(game.turn(), Some(Side::Black));
///
/// let Err(GameError::Illegal(finding)) = game.play_text("3-1".parse()?, "24/21 24/23") else {
///     panic!("only one checker may leave the head");
/// };
/// assert_eq!(finding.code(), "head-limit");
/// assert!(finding.message_in(Language::Russian).contains("с головы"));
///
/// game.double(Side::Black)?;
/// game.drop(Side::White)?;
/// assert_eq!(game.outcome().unwrap().winner, Some(Side::Black));
/// assert!(nardy::check(game.transcript(), None)[0].is_valid());
/// # Ok::<(), GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    state: GameState,
    /// `None` for a game from the usual start.
    set_up_as: Option<Position>,
    first: Side,
    players: BySide<Option<String>>,
    turns: u32,
    /// The transcript of its turns and events.
    lines: String,
}

fn refuse<T>(code: Code, message_id: &str, side: Side) -> Result<T, GameError> {
    Err(GameError::Illegal(Finding::of_side(code, message_id, side)))
}

impl Game {
    /// A game from the usual start. `starter` has won the opening throw.
    pub fn new(starter: Side, book: RuleBook) -> Game {
        Game {
            set_up_as: None,
            ..Game::from_position(Position::START, starter, book)
        }
    }

    /// A game from any position, with the cube in the centre. The side on roll counts as the starter.
    pub fn from_position(position: Position, on_roll: Side, book: RuleBook) -> Game {
        Game::resumed(position, on_roll, on_roll, book)
    }

    pub(crate) fn resumed(
        position: Position,
        on_roll: Side,
        starter: Side,
        book: RuleBook,
    ) -> Game {
        Game {
            state: GameState::resumed(position, on_roll, starter, book),
            set_up_as: Some(position),
            first: on_roll,
            players: BySide::default(),
            turns: 0,
            lines: String::new(),
        }
    }

    /// Names a side's player in the transcript.
    pub fn set_player(&mut self, side: Side, name: &str) {
        self.players[side] = Some(name.into());
    }

    /// Where the checkers stand.
    pub fn position(&self) -> Position {
        self.state.position
    }

    /// The side that is to roll, or to answer a double. `None` once the game is over.
    pub fn turn(&self) -> Option<Side> {
        match self.state.phase {
            Phase::Playing | Phase::LastRoll => Some(self.state.on_roll),
            Phase::Doubled(by) => Some(by.opponent()),
            Phase::Over(_) => None,
        }
    }

    /// The result, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.outcome()
    }

    /// The cube's value, which is 1 until a double is taken.
    pub fn cube_value(&self) -> u32 {
        self.state.cube.value
    }

    /// The only side that may double. `None` while the cube is in the centre.
    pub fn cube_owner(&self) -> Option<Side> {
        self.state.cube.owner
    }

    /// Whether a double waits for its answer.
    pub fn is_doubled(&self) -> bool {
        matches!(self.state.phase, Phase::Doubled(_))
    }

    /// Plays a roll for the side whose turn it is. Each pair is a checker's `(from, to)`, by one die or several, and no
    /// pairs are a pass. A legal move may come with a warning.
    ///
    /// # Errors
    ///
    /// If the move is illegal or names no points, a double waits for its answer, or the game is over.
    pub fn play(&mut self, dice: Dice, steps: &[(u8, u8)]) -> Result<Option<Finding>, GameError> {
        self.play_steps(dice, numbered_steps(steps)?)
    }

    /// [`Game::play`] for a move in any spelling that a transcript may use, such as `24/18 18/13` or `пас`.
    ///
    /// # Errors
    ///
    /// As for [`Game::play`].
    pub fn play_text(&mut self, dice: Dice, text: &str) -> Result<Option<Finding>, GameError> {
        self.play_steps(dice, own_steps(text)?)
    }

    pub(crate) fn play_steps(
        &mut self,
        dice: Dice,
        steps: Vec<Step>,
    ) -> Result<Option<Finding>, GameError> {
        let attempt = self.attempt(dice, steps)?;
        let (after, warning) = judge(&attempt)?;
        self.state.play(after);
        self.turns += 1;
        self.lines += &format!(
            "{}. {} {dice}: {}\n",
            self.turns,
            attempt.side.title(),
            written(&attempt.steps)
        );
        Ok(warning)
    }

    /// The steps of one die that can follow those already `made`, on the way to a legal play. There are none when the
    /// move is complete, or has to be a pass. Nothing is played until the whole move is given to [`Game::play`].
    ///
    /// # Errors
    ///
    /// If `made` is the start of no legal play, or no roll can be played now.
    ///
    /// ```
    /// use nardy::{Game, RuleBook, Side};
    ///
    /// let game = Game::new(Side::White, RuleBook::CLASSIC);
    /// let dice = "6-5".parse()?;
    /// assert_eq!(game.next_steps(dice, &[])?, [(24, 19), (24, 18)]);
    /// assert_eq!(game.next_steps(dice, &[(24, 18)])?, [(18, 13)]);
    /// assert_eq!(game.next_steps(dice, &[(24, 13)])?, []);
    /// # Ok::<(), nardy::GameError>(())
    /// ```
    pub fn next_steps(&self, dice: Dice, made: &[(u8, u8)]) -> Result<Vec<(u8, u8)>, GameError> {
        let steps = self.steps_after(dice, numbered_steps(made)?)?;
        Ok(steps.iter().map(|step| step.numbers().into()).collect())
    }

    pub(crate) fn steps_after(&self, dice: Dice, made: Vec<Step>) -> Result<Vec<Step>, GameError> {
        let attempt = self.attempt(dice, made)?;
        match attempt.situation.next_steps(&attempt.steps) {
            Some(steps) => Ok(steps),
            // A whole move may be written in any order. Anything else has a fault to name.
            None => judge(&attempt).map(|_| Vec::new()),
        }
    }

    /// A move of the side on roll, if that side may play these dice now.
    fn attempt(&self, dice: Dice, steps: Vec<Step>) -> Result<Attempt, GameError> {
        let side = self.state.on_roll;
        match self.state.phase {
            Phase::Over(_) => return refuse(Code::PlayAfterEnd, "play-after-end", side),
            Phase::Doubled(by) => return refuse(Code::CubeMisuse, "cube-unanswered", by),
            Phase::Playing | Phase::LastRoll => {}
        }
        let is_opening = self.turns == 0 && self.set_up_as.is_none();
        if is_opening && self.state.book.opening == OpeningRule::Play && dice.is_double() {
            let word = |language: Language| {
                say!(
                    language,
                    "opening-double",
                    side = side.key(),
                    dice = dice.to_string()
                )
            };
            return Err(GameError::Illegal(Finding::new(
                Code::OpeningDice,
                Severity::Error,
                word,
            )));
        }
        Ok(Attempt {
            situation: self.state.situation(dice),
            side,
            steps,
        })
    }

    /// Offers the cube, before the side rolls.
    ///
    /// # Errors
    ///
    /// If it is not that side's turn to roll, the opponent owns the cube, or its value is 2³⁰ already.
    pub fn double(&mut self, side: Side) -> Result<(), GameError> {
        match self.state.phase {
            Phase::Over(_) | Phase::LastRoll => {
                return refuse(Code::CubeMisuse, "cube-after-end", side);
            }
            Phase::Doubled(by) => return refuse(Code::CubeMisuse, "cube-unanswered", by),
            Phase::Playing => {}
        }
        if !self.state.cube.open_to(side) {
            return refuse(Code::CubeMisuse, "cube-not-owner", side);
        }
        if side != self.state.on_roll {
            return refuse(Code::CubeMisuse, "cube-not-on-roll", side);
        }
        if self.cube_value() >= Cube::MAX_VALUE {
            let word =
                |language: Language| say!(language, "cube-too-high", limit = Cube::MAX_VALUE);
            return Err(GameError::Illegal(Finding::new(
                Code::CubeMisuse,
                Severity::Error,
                word,
            )));
        }
        self.state.double(side);
        self.note_event(side, "doubles");
        Ok(())
    }

    /// Accepts the opponent's double.
    ///
    /// # Errors
    ///
    /// If the opponent has not doubled.
    pub fn take(&mut self, side: Side) -> Result<(), GameError> {
        self.expect_offer_to(side)?;
        self.state.take();
        self.note_event(side, "takes");
        Ok(())
    }

    /// Refuses the opponent's double, and so loses an oin at the cube's old value.
    ///
    /// # Errors
    ///
    /// If the opponent has not doubled.
    pub fn drop(&mut self, side: Side) -> Result<(), GameError> {
        self.expect_offer_to(side)?;
        self.state.drop();
        self.note_event(side, "drops");
        Ok(())
    }

    fn expect_offer_to(&self, side: Side) -> Result<(), GameError> {
        match self.state.phase {
            Phase::Doubled(by) if by == side => refuse(Code::CubeMisuse, "cube-own-offer", side),
            Phase::Doubled(_) => Ok(()),
            _ => refuse(Code::CubeMisuse, "cube-no-offer", side),
        }
    }

    /// Gives the game up, at either side's turn. It is a mars only if that is asked for and the side has no checker off.
    ///
    /// # Errors
    ///
    /// If a double waits for its answer, or a side has finished.
    pub fn resign(&mut self, side: Side, kind: ResultKind) -> Result<(), GameError> {
        match self.state.phase {
            Phase::Over(_) | Phase::LastRoll => {
                return refuse(Code::PlayAfterEnd, "play-after-end", side);
            }
            Phase::Doubled(by) => return refuse(Code::CubeMisuse, "cube-unanswered", by),
            Phase::Playing => {}
        }
        self.state.resign(side, kind, Ending::Resignation);
        let is_mars = self
            .outcome()
            .is_some_and(|outcome| outcome.kind == ResultKind::Mars);
        self.note_event(side, if is_mars { "resigns mars" } else { "resigns" });
        Ok(())
    }

    fn note_event(&mut self, side: Side, event: &str) {
        self.lines += &format!("{} {event}\n", side.title());
    }

    /// The game so far, as text that [`check`](crate::check) and the `nardy` command read.
    pub fn transcript(&self) -> String {
        let mut text = String::new();
        for side in Side::BOTH {
            if let Some(name) = &self.players[side] {
                let quoted = name
                    .replace(char::is_control, " ")
                    .replace('\\', "\\\\")
                    .replace('"', "\\\"");
                text += &format!("[{} \"{quoted}\"]\n", side.title());
            }
        }
        text += &format!(
            "[Rules \"{}\"]\n[First \"{}\"]\n",
            self.state.book,
            self.first.title()
        );
        if let Some(position) = self.set_up_as {
            text += &format!("[Position \"{position}\"]\n");
        }
        text += "\n";
        text += &self.lines;
        match self.outcome() {
            Some(Outcome {
                winner: Some(winner),
                kind,
                ..
            }) => text += &format!("Result: {} wins {}\n", winner.title(), kind.key()),
            Some(_) => text += "Result: draw\n",
            None => {}
        }
        text
    }
}

/// The mover's checkers after a legal move, and any warning about it.
fn judge(attempt: &Attempt) -> Result<(Checkers, Option<Finding>), GameError> {
    let verdict = attempt.situation.judge(&attempt.steps);
    match verdict
        .illegal
        .map(|illegal| Finding::of_move(illegal, attempt))
    {
        Some(finding) if finding.severity() == Severity::Error => Err(GameError::Illegal(finding)),
        warning => Ok((
            verdict
                .after
                .expect("a legal move leaves a possible position"),
            warning,
        )),
    }
}
