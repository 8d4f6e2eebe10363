//! The ways in which text can fail to be read.

/// Why a part of a record cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SyntaxError {
    /// Text that is nothing the grammar knows.
    Text,
    NoDice,
    BadDie,
    BadMove,
    BadPoint,
    /// A `?` in the place of a number.
    Blot,
    UnknownSide,
    /// A resignation, forfeit or win that does not say whose.
    NoSide,
    /// Two numbers that may be a segment, or the dice of another turn.
    DiceOrSegment,
    /// Question marks for a move, in a game that goes on.
    UnknownMove,
    BadTag,
    BadOpening,
    BadResult,
    /// A line of a protocol has two players and something like a result, which does not say who won.
    BadPairing,
    BadNumbering,
    BadScore,
    UnclosedComment,
    Json,
    JsonMove,
    /// A roll whose move may be in a field of unknown name.
    UnknownField,
    /// A roll and a move stand where neither is read, such as in a tag's value.
    MisplacedTurn,
    /// A player's name stands between two turns of one game.
    TagAmongTurns,
    /// Rows of a game that was closed, as too many others came between.
    UnsortedLog,
    FitsNoReading,
    /// Text that a layout passed over, above a fault that a lost turn would explain.
    PassedOver,
    /// Many lines that look like turns, and that the layout of their file does not read.
    OtherHand,
    /// The first turns of a game are not in the record.
    NoStart,
    /// A logged board that does not follow from the board before and the move.
    OtherBoard,
    /// The file is in no known form, and no layout was found for it.
    NoLayout(NoLayout),
}

/// Why no layout was found for a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoLayout {
    /// No numbers in it predict others, as a roll predicts the steps beside it.
    NoRollsAndSteps,
    TooFewTurns,
    /// Its steps fit their rolls, but make no game.
    DoesNotReplay,
    Backgammon,
    /// Two layouts fit, and give different games.
    TwoReadings,
    Xml,
    Yaml,
    Sql,
}
