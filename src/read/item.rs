//! Items: what every form of record is read into, and all that the builder is told.
//!
//! An item says what stands in the text and nothing of which game it belongs to. Its spans are offsets into the block
//! of text that is being read.

use crate::record::{Assumed, Event, Form, Key, PassedOver, Round, Segment, Span, SyntaxError};
use crate::rules::{BySide, Dice, Side};

#[derive(Clone, Copy)]
pub(super) enum Item<'a> {
    Turn(TurnItem, WrittenMove<'a>),
    /// More segments of the last turn, where each checker has a row. With none, it says that the turn is a pass.
    MoreSteps(&'a [Segment], Span),
    /// The last step is taken back.
    Undo,
    /// An event of unknown name, after the last turn or in it.
    PassedOver(PassedOver),
    /// An opening throw, a cube action, a resignation or a result.
    Event(Event),
    /// A result in a column, where every row of its game may repeat it.
    RepeatedResult(Event),
    Tag(TagItem<'a>),
    Heading(Heading<'a>),
    /// Text that its writer has marked as no part of the game, or that has no words.
    Remark,
    /// The start of a remark that is too long to hold. A [`Item::Remark`] follows if it is ever closed.
    OpenRemark(Span),
    /// A default that the form has had to use, with the text that left it in doubt.
    Assumption(Assumed, Span, &'a str),
    /// An empty line or row.
    Gap,
    Unread(Unread<'a>),
    /// The legible parts of a turn that has a `?` for a number, or an impossible die. It follows the [`Item::Unread`]
    /// that reports that turn, and is kept for mending.
    Smudge(SmudgeItem<'a>),
    /// The end of the game that [`Heading::Whole`] began.
    End,
}

/// The number in front of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct TurnNumber {
    pub value: u32,
    /// It has no full stop, as in `12 6-5 24/13`.
    pub is_bare: bool,
}

impl TurnNumber {
    pub fn new(value: u32) -> TurnNumber {
        TurnNumber {
            value,
            is_bare: false,
        }
    }
}

/// A turn, in whatever form it was written. Its segments are passed separately, in a [`WrittenMove`] that borrows them,
/// so that they need not be copied.
#[derive(Clone, Copy)]
pub(super) struct TurnItem {
    pub number: Option<TurnNumber>,
    pub side: Option<Side>,
    pub dice: Dice,
    pub span: Span,
    /// Where the move follows the dice.
    pub move_start: u32,
    pub state: MoveState,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum MoveState {
    Played,
    /// Question marks, for a roll that was never played.
    Unplayed,
    /// A log has the roll by itself. Its steps, if it has any, come in later rows.
    Awaited,
}

#[derive(Clone, Copy)]
pub(super) struct SmudgeItem<'a> {
    pub side: Option<Side>,
    pub faces: [u8; 2],
    pub segments: &'a [Segment],
    pub span: Span,
    pub move_start: u32,
}

#[derive(Clone, Copy)]
pub(super) struct WrittenMove<'a> {
    /// A pass has none.
    pub segments: &'a [Segment],
    /// The first `bar` or `*` among them.
    pub hit: Option<Span>,
}

#[derive(Clone, Copy)]
pub(super) struct TagItem<'a> {
    pub name: TagName<'a>,
    pub value: &'a str,
    pub span: Span,
    pub style: TagStyle,
    /// It follows a `;`, as the headers of a `.mat` match do.
    pub is_commented: bool,
}

impl<'a> TagItem<'a> {
    /// A tag that does not follow a `;`.
    pub fn new(name: TagName<'a>, value: &'a str, span: Span, style: TagStyle) -> Self {
        TagItem {
            name,
            value,
            span,
            style,
            is_commented: false,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum TagName<'a> {
    Known(Key),
    /// A tag such as `Player 1`, with its name as written. Its value names the side's player, unless a `White` or
    /// `Black` tag does.
    Player(Side, &'a str),
    Other(&'a str),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TagStyle {
    /// `[White "north"]`.
    Bracketed,
    /// `White: north`, which a note or a title can resemble.
    Plain,
    /// A row of two cells, `White;north`.
    Cells,
    /// A field of a row or of a JSON object, which every row of a game may repeat.
    Field { is_number: bool },
}

/// Something that says how the items after it are laid out or grouped.
#[derive(Clone, Copy)]
pub(super) enum Heading<'a> {
    /// `Game 2`.
    Game(u32),
    /// `7 point match`, with its length.
    Match(u32),
    /// `north : 1    south : 0` under a `.mat` game's heading.
    Scores(BySide<(&'a str, u32)>, Span),
    /// `north v south`. A result follows it if it is a line of a list.
    Players {
        names: BySide<&'a str>,
        span: Span,
        is_listed: bool,
    },
    /// A date by itself, which holds for the games below it.
    Day(&'a str),
    /// A round, or the length of all the matches below it.
    Section(SectionHeading),
    /// The word `Result`, before the events that its value holds.
    Result {
        is_bracketed: bool,
        /// The next line begins with a tag in brackets.
        is_above_tags: bool,
    },
    /// What a row of play says of the game that it belongs to.
    Row(RowHeading<'a>),
    /// All the items from here to [`Item::End`] are one game, as in a JSON object.
    Whole,
    /// The form of the file changes, so nothing above holds for the games below.
    NewForm,
}

#[derive(Clone, Copy, Default)]
pub(super) struct RowHeading<'a> {
    /// What tells its game from the others of the file.
    pub key: Option<&'a str>,
    pub names: BySide<Option<&'a str>>,
    /// The players' ids, where the rows name the mover by those.
    pub ids: BySide<Option<&'a str>>,
    pub number: Option<TurnNumber>,
    pub kind: RowKind,
    pub form: Form,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum RowKind {
    /// It has dice.
    Turn,
    /// A log says that the game begins, or that it is over.
    Start,
    Finish,
    #[default]
    Other,
}

/// Text that was not understood.
#[derive(Clone, Copy)]
pub(super) struct Unread<'a> {
    pub resembles: Resemblance,
    /// The likeliest cause, and the part that shows it.
    pub error: SyntaxError,
    pub span: Span,
    /// Words that explain the cause and do not stand in the span, or for [`Resemblance::Words`] and
    /// [`Resemblance::Field`] the text itself.
    pub detail: &'a str,
}

/// What unread text may have been meant as. That decides whether it is a fault, and of which game.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Resemblance {
    /// It has something like dice or a segment.
    Turn(Option<TurnNumber>),
    /// Segments on a line of their own: a turn with no dice, or more of the move above.
    Segments,
    /// It follows a move on its line, so that move may be only half read.
    RestOfMove,
    /// A remark that was never closed, and may have swallowed turns.
    Remark,
    Tag,
    Opening,
    /// An event or a result.
    Event,
    /// A line of a list of results.
    ListedResult,
    /// A field of unknown name or a chat's sender, which may have said who starts. It is never a fault.
    Field,
    /// A title or a footer if no turn follows, and otherwise a fault.
    Words,
}

/// What a line says of the results below it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::read) struct SectionHeading {
    pub round: Option<Round>,
    pub length: Option<u32>,
}
