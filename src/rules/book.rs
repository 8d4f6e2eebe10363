//! Rule books: the points on which clubs and sites differ.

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
    UnplayableDouble,
    ThreeDoubles,
    OpposingHead,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BlockCheck {
    EndOfTurn,
    EveryStep,
}

/// What the opponent must have done before a run of six is allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BlockRelease {
    Ahead,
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
    pub(crate) larger_die: bool,
    pub(crate) block_check: BlockCheck,
    pub(crate) block_release: BlockRelease,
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
