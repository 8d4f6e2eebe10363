//! Rule books: the points on which clubs and sites differ.

/// What becomes of the two dice that decide who starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum OpeningRule {
    /// The starter rolls both dice afresh.
    Reroll,
    /// The first turn uses the two opening dice.
    Play,
}

/// Which first-turn doubles let a second checker leave the head.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum HeadRule {
    /// Any double that one checker cannot play in full.
    UnplayableDouble,
    /// 3-3, 4-4 and 6-6.
    ThreeDoubles,
    /// A double on which the first checker is stopped by the opponent's head.
    OpposingHead,
}

/// When a forbidden run of six points may not stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BlockCheck {
    EndOfTurn,
    EveryStep,
}

/// What the opponent must have done before a run of six is allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BlockRelease {
    /// It has a checker past the run.
    Ahead,
    /// It has a checker in its home, or none behind the run.
    Home,
}

/// A choice for each rule on which clubs differ.
///
/// It is written as `classic` or `sport`, with overrides after commas.
///
/// ```
/// use nardy::RuleBook;
///
/// let book: RuleBook = "classic, block-release=home".parse()?;
/// assert_ne!(book, RuleBook::CLASSIC);
/// assert_eq!(book.to_string(), "classic,block-release=home");
/// # Ok::<(), nardy::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuleBook {
    pub(crate) opening: OpeningRule,
    pub(crate) head: HeadRule,
    /// A side that can play either die, but not both, must play the larger.
    pub(crate) larger_die: bool,
    pub(crate) block_check: BlockCheck,
    pub(crate) block_release: BlockRelease,
    /// If the starter finishes first, the other side has one more turn in which to draw.
    pub(crate) last_roll: bool,
}

impl RuleBook {
    /// The rules of most home and online play, and the default.
    pub const CLASSIC: RuleBook = RuleBook {
        opening: OpeningRule::Reroll,
        head: HeadRule::UnplayableDouble,
        larger_die: false,
        block_check: BlockCheck::EndOfTurn,
        block_release: BlockRelease::Ahead,
        last_roll: false,
    };

    /// The rules of Russian federation play.
    pub const SPORT: RuleBook = RuleBook {
        opening: OpeningRule::Play,
        head: HeadRule::ThreeDoubles,
        larger_die: true,
        block_check: BlockCheck::EveryStep,
        ..RuleBook::CLASSIC
    };
}

impl Default for RuleBook {
    fn default() -> Self {
        RuleBook::CLASSIC
    }
}
