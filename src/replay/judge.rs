//! Takes a record's events in order, and has the referee hold each against the rules.

use super::backgammon;
use super::code::Severity;
use super::finding::{Finding, FindingKind};
use super::judged::{Act, Judged};
use super::match_score::MatchScore;
use super::referee::Referee;
use crate::record::{Action, BadSetting, Event, Key, Record, SyntaxError, Variant};
use crate::rules::{BySide, GameState, RuleBook, Side};

/// A game of another variant, such as backgammon, breaks a rule of long nardy within this many turns.
const TURNS_THAT_SHOW_THE_GAME: u32 = 6;
/// Up to so many unreadable parts are reported however short the game is.
const FEW_UNREADABLE: usize = 10;

impl Judged {
    /// Judges a record by itself, reusing this game's buffers. `book` overrides its `Rules` tag.
    pub fn judge(&mut self, record: &Record, book: Option<RuleBook>) {
        self.judge_in_match(record, book, MatchScore::of(record));
    }

    pub fn judge_in_match(
        &mut self,
        record: &Record,
        book: Option<RuleBook>,
        match_score: Option<MatchScore>,
    ) {
        let setup = &record.setup;
        self.clear();
        self.match_score = match_score;
        self.book = book.or(setup.book).unwrap_or_default();
        self.start = setup.position.unwrap_or_default();
        self.numbering = setup.numbering.unwrap_or_default();
        // A game from a given position need not begin with a move from the head, which is what shows a numbering.
        let knows_numbering = setup.numbering.is_some() || record.tags.get(Key::Position).is_some();
        let mut state = GameState::new(self.start, setup.starter.unwrap_or(Side::White), self.book);
        state.jacoby = setup.jacoby && setup.match_length.unwrap_or(0) == 0;
        let mut referee = Referee {
            record,
            state,
            judged: self,
            offer: None,
            is_cube_misused: false,
            beavered: None,
            opening: None,
            unplayed: None,
            statements: Vec::new(),
            knows_numbering: BySide([knows_numbering; 2]),
            steps: Vec::new(),
        };
        referee.judge_setup(book.is_some());
        judge_events(&mut referee);
        referee.report_later_unreadable();
        referee.settle_opening();
        referee.judged.end = referee.state.position;
        referee.settle_result();
        referee.set_aside_if_foreign();
        self.findings.sort_by_key(Finding::place_in_list);
    }
}

/// Compiles the replay a second time for newer processors, and picks the version at run time. Nearly all of a replay is
/// shifts and counts of bits, which those do in fewer steps.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn judge_events(referee: &mut Referee) {
    referee.judge_events();
}

impl<'a> Referee<'a> {
    /// Reports the reader's assumptions, and each setting that cannot be read. Such a setting stops the replay, because
    /// a game is not judged by a guess at what a tag meant.
    fn judge_setup(&mut self, is_book_overridden: bool) {
        let record = self.record;
        for (index, assumption) in record.assumptions.iter().enumerate() {
            self.report(FindingKind::Assumed(index), assumption.span);
        }
        for setting in &record.setup.unreadable {
            let (key, kind) = match setting {
                BadSetting::Rules(_) if is_book_overridden => continue,
                BadSetting::Rules(error) => (Key::Rules, FindingKind::TagValue(error.clone())),
                BadSetting::Position(error) => {
                    (Key::Position, FindingKind::TagValue(error.clone()))
                }
                BadSetting::Moves => {
                    let first_turn = record
                        .events
                        .iter()
                        .find(|event| matches!(event.action, Action::Turn(_)));
                    let span = first_turn.map_or(record.first_line(), |event| event.span);
                    self.report(FindingKind::Syntax(SyntaxError::FitsNoReading), span);
                    self.stop();
                    continue;
                }
                BadSetting::Numbering => (
                    Key::Numbering,
                    FindingKind::Syntax(SyntaxError::BadNumbering),
                ),
                BadSetting::Score => (Key::Score, FindingKind::Syntax(SyntaxError::BadScore)),
            };
            self.report(kind, record.tags.span(key).unwrap_or(record.first_line()));
            self.stop();
        }
    }

    #[inline(always)]
    fn judge_events(&mut self) {
        let mut events = &self.record.events[..];
        while let [event, rest @ ..] = self.routine_turns(events) {
            events = rest;
            let side = event.side.unwrap_or(self.state.on_roll);
            let act = match &event.action {
                Action::Turn(turn) => self.turn_or_last_roll(event, turn, side, rest),
                Action::Take | Action::Beaver(_) | Action::Drop => Act::by(self.answer(event)),
                _ => {
                    self.other_event(event, side);
                    Act::by(side)
                }
            };
            self.judged.acts.push(act);
        }
    }

    #[inline(never)]
    fn other_event(&mut self, event: &'a Event, side: Side) {
        match event.action {
            Action::Opening(dice) => self.throw_for_start(dice, event.span),
            Action::Unreadable(error) => {
                // Unreadable text was most likely a turn, so the events after it get their sides as if it had been one.
                self.state.on_roll = self.state.on_roll.opponent();
                self.report(FindingKind::Syntax(error), event.span);
                self.stop();
            }
            Action::Unplayed => self.unplayed = Some(event.span),
            Action::Double(value) => self.double(side, value, event.span),
            Action::Concede(end, _) => {
                self.statements.push(event);
                self.concede(side, end);
            }
            Action::Result(_) | Action::LoggedResult(_) | Action::MatchResult(_) => {
                self.statements.push(event)
            }
            _ => {}
        }
    }

    /// The replay stops at the first unreadable part, and the others are reported with it to be put right in one go.
    fn report_later_unreadable(&mut self) {
        let record = self.record;
        if !self.judged.stopped || record.setup.unreadable.contains(&BadSetting::Moves) {
            return;
        }
        let mut later = Vec::new();
        for (event, act) in record.events.iter().zip(&self.judged.acts) {
            match &event.action {
                Action::Unreadable(error) => later.push((*error, event.span)),
                Action::Turn(turn) if record.setup.unreadable.is_empty() => {
                    let numbering = self.judged.numbering[act.side];
                    let mut segments = record.segments_of(turn).iter();
                    if let Some(segment) =
                        segments.find(|&&segment| numbering.step(segment).is_none())
                    {
                        later.push((SyntaxError::BadPoint, segment.span()));
                    }
                }
                _ => {}
            }
        }
        // If over a quarter of a long record is unreadable, its whole form is not understood. The first finding has
        // said why, and the others would add nothing.
        if later.len() > FEW_UNREADABLE && 4 * later.len() > record.events.len() {
            return;
        }
        let last_reported = self.judged.errors().map(|error| error.span.start).max();
        for (error, span) in later {
            if Some(span.start) > last_reported {
                let finding = Finding::of_game(FindingKind::Syntax(error), Severity::Error, span);
                self.judged.findings.push(finding);
            }
        }
    }

    fn is_of_other_variant(&self) -> bool {
        match self.record.setup.variant {
            Variant::LongNardy => false,
            Variant::Other(_) => true,
            // One illegal move late in a game does not make it another game.
            Variant::Doubtful(_) => {
                let mut accused_turns = self.judged.errors().filter_map(|error| error.turn);
                accused_turns.any(|turn| turn <= TURNS_THAT_SHOW_THE_GAME)
            }
        }
    }

    /// A game that is too large, or of another kind, gets that one finding and no other.
    fn set_aside_if_foreign(&mut self) {
        let record = self.record;
        let (kind, span) = if record.too_large {
            (FindingKind::TooLarge, record.first_line())
        } else if let Some(span) = backgammon::evidence(record, self.judged) {
            (FindingKind::NotLongNardy, span)
        } else if self.is_of_other_variant() {
            (FindingKind::OtherVariant, record.first_line())
        } else {
            return;
        };
        let judged = &mut *self.judged;
        judged.findings.clear();
        judged.turns = 0;
        judged.result = None;
        judged.first_mover = None;
        judged.end = judged.start;
        judged.stopped = false;
        self.report(kind, span);
        self.stop();
    }
}
