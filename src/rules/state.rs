//! A game in progress: whose turn it is, the cube, and how the game ends.

use super::{
    Checkers, Cube, Dice, Ending, Outcome, Position, ResultKind, RuleBook, Side, Situation,
};

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    /// The side on roll may double or roll.
    Playing,
    /// This side has doubled, and its opponent must answer.
    Doubled(Side),
    /// The starter has finished, and `last-roll=on` gives the other side one more turn.
    LastRoll,
    Over(Outcome),
}

/// All that the rules need to know of a game between two actions. A copy can be played on from there.
///
/// It keeps the order of play and the score. Whether an action is allowed is for the caller to ask first, because at a
/// real board an illegal move or double often stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GameState {
    pub position: Position,
    pub on_roll: Side,
    pub cube: Cube,
    pub phase: Phase,
    pub book: RuleBook,
    /// The side that played the first turn, once there has been one.
    pub starter: Option<Side>,
    /// A mars scores as an oin while the cube has not been turned.
    pub jacoby: bool,
}

impl GameState {
    pub fn new(position: Position, on_roll: Side, book: RuleBook) -> GameState {
        let mut state = GameState {
            position,
            on_roll,
            cube: Cube::CENTRED,
            phase: Phase::Playing,
            book,
            starter: None,
            jacoby: false,
        };
        if let Some(winner) = position.finisher() {
            state.end_by_bearing_off(winner);
        }
        state
    }

    /// A game that is taken up in the middle. If the starter has just finished, `last-roll=on` leaves it open.
    pub fn resumed(position: Position, on_roll: Side, starter: Side, book: RuleBook) -> GameState {
        let mut state = GameState::new(position, on_roll, book);
        state.starter = Some(starter);
        if book.last_roll && on_roll != starter && position.finisher() == Some(starter) {
            state.phase = Phase::LastRoll;
        }
        state
    }

    /// The side on roll with these dice to play.
    #[inline]
    pub fn situation(&self, dice: Dice) -> Situation {
        Situation::new(&self.position, self.on_roll, dice, self.book)
    }

    /// Ends the turn of the side on roll, whose checkers now stand as `after`.
    #[inline]
    pub fn play(&mut self, after: Checkers) {
        let mover = self.on_roll;
        let starter = *self.starter.get_or_insert(mover);
        self.position.0[mover] = after;
        self.on_roll = mover.opponent();
        if self.phase == Phase::LastRoll {
            self.end_by_bearing_off(mover.opponent());
        } else if after.finished() {
            if self.book.last_roll && mover == starter {
                self.phase = Phase::LastRoll;
            } else {
                self.end_by_bearing_off(mover);
            }
        }
    }

    /// Offers the cube. Once a side has finished, this does nothing.
    pub fn double(&mut self, by: Side) {
        if self.is_open() {
            self.phase = Phase::Doubled(by);
        }
    }

    /// Takes back a double that nobody has answered, if there is one.
    pub fn withdraw_double(&mut self) {
        if let Phase::Doubled(_) = self.phase {
            self.phase = Phase::Playing;
        }
    }

    /// Accepts the double on offer, if there is one.
    pub fn take(&mut self) {
        if let Phase::Doubled(by) = self.phase {
            self.cube = self.cube.taken_by(by.opponent());
            self.phase = Phase::Playing;
        }
    }

    /// Takes the double on offer, if there is one, doubles again at once, and keeps the cube.
    pub fn beaver(&mut self) {
        if let Phase::Doubled(by) = self.phase {
            self.take();
            self.cube = self.cube.taken_by(by.opponent());
        }
    }

    /// Refuses the double on offer, if there is one, and so loses an oin at the cube's old value.
    pub fn drop(&mut self) {
        if let Phase::Doubled(by) = self.phase {
            self.resign(by.opponent(), ResultKind::Oin, Ending::Drop);
        }
    }

    /// Gives the game up. A side that has borne off a checker cannot lose a mars, and loses an oin instead.
    pub fn resign(&mut self, loser: Side, kind: ResultKind, end: Ending) {
        if !self.is_open() {
            return;
        }
        let kind = match kind {
            ResultKind::Mars => ResultKind::against(self.position.of(loser)),
            ResultKind::Oin | ResultKind::Draw => ResultKind::Oin,
        };
        self.phase = Phase::Over(self.win(loser.opponent(), kind, end));
    }

    /// The result, once the game is over.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        match self.phase {
            Phase::Over(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// Whether nobody has finished or given up.
    #[inline]
    pub fn is_open(&self) -> bool {
        matches!(self.phase, Phase::Playing | Phase::Doubled(_))
    }

    /// What a win of this kind is worth as the cube stands.
    pub fn win(&self, winner: Side, kind: ResultKind, end: Ending) -> Outcome {
        let mut outcome = Outcome::win(winner, kind, self.cube, end);
        if self.jacoby && self.cube == Cube::CENTRED {
            outcome.points = ResultKind::Oin.points();
        }
        outcome
    }

    #[cold]
    fn end_by_bearing_off(&mut self, first_off: Side) {
        let other = self.position.of(first_off.opponent());
        let outcome = if other.finished() {
            Outcome::DRAW
        } else {
            self.win(first_off, ResultKind::against(other), Ending::BearOff)
        };
        self.phase = Phase::Over(outcome);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAST_ROLL: RuleBook = RuleBook {
        last_roll: true,
        ..RuleBook::CLASSIC
    };

    fn white_on_roll(position: &str, book: RuleBook) -> GameState {
        GameState::new(position.parse().unwrap(), Side::White, book)
    }

    fn play_roll(state: &mut GameState, dice: &str) {
        let plays = state.situation(dice.parse().unwrap()).plays();
        state.play(plays[0].after);
    }

    fn win(winner: Side, kind: ResultKind, points: u32, end: Ending) -> Option<Outcome> {
        Some(Outcome {
            winner: Some(winner),
            kind,
            points,
            end,
        })
    }

    #[test]
    fn the_sides_take_turns() {
        let mut state = GameState::new(Position::START, Side::Black, RuleBook::CLASSIC);
        play_roll(&mut state, "6-5");
        assert_eq!(state.position.to_string(), "24x15 | 24x14 13");
        assert_eq!(state.on_roll, Side::White);
        play_roll(&mut state, "2-1");
        assert_eq!(state.on_roll, Side::Black);
        assert_eq!(state.starter, Some(Side::Black));
        assert_eq!(state.outcome(), None);
    }

    #[test]
    fn a_taken_cube_doubles_a_mars() {
        let mut state = white_on_roll("1 | 6x15", RuleBook::CLASSIC);
        state.double(Side::White);
        state.take();
        assert_eq!(state.cube.owner, Some(Side::Black));
        play_roll(&mut state, "2-1");
        assert_eq!(
            state.outcome(),
            win(Side::White, ResultKind::Mars, 4, Ending::BearOff)
        );
    }

    #[test]
    fn a_drop_loses_an_oin_at_the_old_value() {
        let mut state = white_on_roll("1 | 6x15", RuleBook::CLASSIC);
        state.double(Side::White);
        state.take();
        state.double(Side::Black);
        state.drop();
        assert_eq!(
            state.outcome(),
            win(Side::Black, ResultKind::Oin, 2, Ending::Drop)
        );
    }

    #[test]
    fn a_side_with_a_checker_off_cannot_resign_a_mars() {
        let mut state = white_on_roll("1 | 6x14", RuleBook::CLASSIC);
        state.resign(Side::Black, ResultKind::Mars, Ending::Resignation);
        assert_eq!(
            state.outcome(),
            win(Side::White, ResultKind::Oin, 1, Ending::Resignation)
        );
    }

    #[test]
    fn the_last_roll_can_draw() {
        let mut state = white_on_roll("1 | 1", LAST_ROLL);
        play_roll(&mut state, "2-1");
        assert_eq!(state.outcome(), None);
        play_roll(&mut state, "2-1");
        assert_eq!(state.outcome(), Some(Outcome::DRAW));
    }

    #[test]
    fn the_last_roll_can_save_a_mars() {
        let mut state = white_on_roll("1 | 6x15", LAST_ROLL);
        play_roll(&mut state, "2-1");
        play_roll(&mut state, "6-6");
        assert_eq!(
            state.outcome(),
            win(Side::White, ResultKind::Oin, 1, Ending::BearOff)
        );
    }

    #[test]
    fn the_starter_gets_no_last_roll() {
        let mut state = white_on_roll("1x3 | 1", LAST_ROLL);
        play_roll(&mut state, "2-1");
        play_roll(&mut state, "2-1");
        assert_eq!(
            state.outcome(),
            win(Side::Black, ResultKind::Oin, 1, Ending::BearOff)
        );
    }
}
