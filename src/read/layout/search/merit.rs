//! How well the rules bear out a reading: its games are replayed, and what is whole and legal is counted.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::mend::has_slips;
use crate::record::{Action, Assumed, Event, Form, Key, Record, Segment, SyntaxError};
use crate::replay::{Code, FindingKind, Judged};
use crate::rules::Side;

/// A layout needs so many moves that fit their dice and the checkers before them.
pub(crate) const MIN_MOVES: usize = 12;
/// At most one in this many of the moves that a layout finds may fail to fit.
const MOVES_A_MISFIT: usize = 4;
/// A game with more illegal moves than one in so many turns has been misread.
const TURNS_A_FAULT: usize = 8;

/// One real foul can cause up to this many faults, because it leaves a checker where later moves do not expect it.
const FAULTS_OF_ONE_FOUL: usize = 3;
const TURNS_THAT_BEAR_OUT: u32 = 24;

/// The points for each game that has its ending, and for each move that fits.
const WHOLE_GAME: i64 = 200;
const MOVE: i64 = 10;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::read) struct Merit {
    pub points: i64,
    /// How many turns with steps were found, and how many of those fit.
    pub moves: usize,
    pub fitting_moves: usize,
    /// Whether every game is played out and legal, with nothing unread.
    pub is_flawless: bool,
    /// Whether every game has its players, with nothing assumed.
    pub is_certain: bool,
    pub has_nameless_game: bool,
    /// How many players it names, and how many errors of any kind it finds.
    names: usize,
    errors: usize,
    /// The part of `points` that was given for warning that the text may have names which were not read. It counts
    /// between two layouts, and is left out when a layout is compared with the known forms.
    points_for_caution: i64,
    /// How many games have text that was not understood. A game that the end of the sample may have cut short is not
    /// counted.
    games_with_unread: usize,
    pub has_unread: bool,
    /// A game's first fault is in its last turn, where a closing `1-0` looks like a step.
    may_have_score_for_step: bool,
    /// Some game is from a table or a log, where a field that is not known is passed over with no finding.
    has_rows: bool,
    /// The reading checks the moves against boards that are logged beside them.
    pub has_boards: bool,
    /// The illegal moves that it finds.
    pub faults: usize,
    /// The turns with steps that come before the first fault of their game.
    pub sound_moves: usize,
    pub is_backgammon: bool,
    /// Equal for readings that have the same turns in the same games.
    pub digest: u64,
}

fn id(record: &Record) -> &str {
    record.tags.get(Key::Id).unwrap_or(&record.key)
}

/// Whether a player goes by an id such as `u17`, or by a whole object, for want of a name.
pub(in crate::read) fn has_id_for_name(record: &Record) -> bool {
    const LONGEST_NICKNAME: usize = 19;
    let is_id = |name: &str| {
        let is_random = name.len() > LONGEST_NICKNAME && name.is_ascii() && !name.contains(' ');
        3 * name.bytes().filter(u8::is_ascii_digit).count() > name.len()
            || is_random
            || name.starts_with('{')
    };
    Side::BOTH
        .into_iter()
        .filter_map(|side| record.tags.player(side))
        .any(is_id)
}

/// Whether a record with a result and no moves is suspiciously long. A result needs few words, so the rest may be moves
/// under names that are not known.
pub(in crate::read) fn may_hide_moves(record: &Record) -> bool {
    const LONGEST_RESULT: usize = 1000;
    record.text.len() > LONGEST_RESULT
}

/// How many parts of a record were not understood. A blot in a turn is understood, and so is a board that disagrees.
pub(in crate::read) fn unread_parts(record: &Record) -> usize {
    let is_unread = |event: &&Event| matches!(event.action, Action::Unreadable(error) if error != SyntaxError::OtherBoard);
    let unreadable = record.events.iter().filter(is_unread).count();
    unreadable.saturating_sub(record.smudges.len())
}

/// Whether a record's last step is written as a score is, such as `1-0`.
fn ends_with_score(record: &Record) -> bool {
    let Some(last) = record.segments.last() else {
        return false;
    };
    let written = record.text.get(last.span().range()).unwrap_or_default();
    matches!(written.as_bytes(), [b'0'..=b'4', .., b'0'..=b'4'])
        && (last.from == 0 || last.to == 0 || last.to == Segment::OFF)
}

impl Merit {
    /// Unless the sample `is_whole`, its last games may be cut short.
    pub fn of(records: &[Record], is_whole: bool) -> Merit {
        let mut merit = Merit {
            is_flawless: !records.is_empty(),
            is_certain: true,
            ..Merit::default()
        };
        let mut hasher = DefaultHasher::new();
        let mut judged = Judged::default();
        let with_moves = records
            .iter()
            .filter(|record| record.turns().next().is_some());
        let ids_with_moves: HashSet<&str> = with_moves.map(id).collect();
        for (index, record) in records.iter().enumerate() {
            let mut record = record.clone();
            judged.judge_best_reading(&mut record, None);
            let may_be_cut = !is_whole && (index + 1 == records.len() || !record.key.is_empty());
            // What follows the one game of a file, if that names nobody, is most likely about it.
            let is_footer = index == 1 && records.len() == 2 && merit.has_nameless_game;
            let has_twin =
                || is_footer || (!id(&record).is_empty() && ids_with_moves.contains(id(&record)));
            let has_result = judged.result.is_some() || judged.match_result.is_some();
            merit.has_unread |= unread_parts(&record) > 0;
            if record.turns().next().is_some() {
                merit.add_game(&record, &judged, may_be_cut);
            } else if !judged.is_valid() {
                merit.points -= 2 * MOVE;
                merit.games_with_unread += usize::from(unread_parts(&record) > 0);
                merit.is_flawless = false;
            } else if has_result && !has_twin() {
                // A result with no moves must not be lost to a layout that only reads moves.
                merit.points += MOVE;
            }
            merit.is_flawless &= judged.turns > 0 || (has_result && !may_hide_moves(&record));
            let turns = record
                .turns()
                .map(|turn| (turn.dice.index(), record.segments_of(turn).len()));
            turns.collect::<Vec<_>>().hash(&mut hasher);
        }
        merit.digest = hasher.finish();
        merit
    }

    fn add_game(&mut self, record: &Record, judged: &Judged, may_be_cut: bool) {
        let count = |test: &dyn Fn(&FindingKind) -> bool| {
            judged
                .findings
                .iter()
                .filter(|finding| test(&finding.kind))
                .count()
        };
        let (moves, misfits) = judged.moves_and_misfits(record);
        self.moves += moves;
        let faults = count(&|kind| {
            matches!(
                kind,
                FindingKind::Move { .. } | FindingKind::OutOfTurn | FindingKind::PlayAfterEnd
            ) && kind.code() != Code::SmallerDie
        });
        self.faults += faults;
        self.errors += judged.errors().count();
        let is_backgammon = count(&|kind| *kind == FindingKind::NotLongNardy) > 0;
        self.is_backgammon |= is_backgammon;
        let is_unread = |kind: &FindingKind| matches!(kind, FindingKind::Syntax(error) if *error != SyntaxError::OtherBoard);
        // In a log, a field such as `rules` may mean something else than the tag does.
        let has_odd_field = record.form != Form::Transcript && !record.setup.unreadable.is_empty();
        let has_unread =
            unread_parts(record) > 0 || count(&is_unread) > record.smudges.len() || has_odd_field;
        self.games_with_unread += usize::from(has_unread && !may_be_cut);
        self.has_rows |= record.form != Form::Transcript;
        // A game that breaks off early bears a reading out only if a slip of the pen explains the break.
        let first_fault = judged
            .findings
            .iter()
            .filter(|finding| finding.is_error() && finding.code() != Code::Syntax)
            .find_map(|finding| finding.turn);
        let before_fault = record
            .turns()
            .take(first_fault.map_or(usize::MAX, |turn| turn as usize));
        self.sound_moves += before_fault
            .filter(|turn| !record.segments_of(turn).is_empty())
            .count();
        self.may_have_score_for_step |= ends_with_score(record)
            && first_fault.is_some_and(|turn| turn as usize >= record.turns().count());
        let breaks_early =
            judged.stopped && first_fault.is_some_and(|turn| turn <= TURNS_THAT_BEAR_OUT);
        // Looking for the slip is slow, and needless once other games have borne the reading out.
        let is_borne_out = self.fitting_moves >= MIN_MOVES;
        let is_unexplained =
            || MOVES_A_MISFIT * misfits > moves || !(is_borne_out || has_slips(record, judged));
        let has_many_faults = faults > 2
            && faults * TURNS_A_FAULT > judged.turns as usize
            && (misfits > FAULTS_OF_ONE_FOUL || !has_slips(record, judged));
        if is_backgammon || has_many_faults || (breaks_early && is_unexplained()) {
            self.is_flawless = false;
            return;
        }
        self.fitting_moves += moves - misfits;
        let missing_rolls = count(&|kind| *kind == FindingKind::MissingRoll);
        let is_cut_short = !may_be_cut
            && count(&|kind| matches!(kind, FindingKind::Unfinished | FindingKind::EndedEarly)) > 0;
        let is_whole = judged.result.is_some() && !is_cut_short;
        let fit = MOVE * (moves as i64 - 3 * misfits as i64);
        // A few faults may be one player's foul. More than that, like unread text, suggests a misreading, so the game's
        // moves earn at most half their points.
        self.points += if (has_unread && !may_be_cut) || faults > FAULTS_OF_ONE_FOUL {
            fit.min(fit / 2) - 2 * MOVE
        } else {
            fit
        };
        self.points += WHOLE_GAME * i64::from(is_whole)
            - 3 * MOVE * faults as i64
            - MOVE * missing_rolls as i64;
        self.is_flawless &=
            (is_whole || may_be_cut) && faults + missing_rolls == 0 && (!has_unread || may_be_cut);

        // What the rules cannot confirm only decides between readings with the same moves.
        let doubts = |what| {
            record
                .assumptions
                .iter()
                .any(|assumption| assumption.what == what)
        };
        let names = Side::BOTH
            .into_iter()
            .filter(|&side| record.tags.player(side).is_some())
            .count();
        self.has_nameless_game |= names < 2;
        self.names += names;
        let is_guess =
            doubts(Assumed::Names) || doubts(Assumed::SameNames) || has_id_for_name(record);
        let others = record
            .assumptions
            .iter()
            .filter(|assumption| {
                assumption.what != Assumed::NoNames && !assumption.what.is_of_setting()
            })
            .count();
        let doubles = record
            .events
            .iter()
            .filter(|event| matches!(event.action, Action::Double(_)))
            .count();
        self.points += names as i64 * if is_guess { 2 } else { 3 } - others as i64
            + i64::from(doubts(Assumed::NoNames))
            + MOVE * doubles as i64;
        self.points_for_caution += i64::from(doubts(Assumed::NoNames));
        self.is_certain &= names == 2 && others == 0 && !is_guess;
    }

    /// Whether this reading, by a changed layout, is better than `other`. It needs more points. Unless it also fits
    /// more moves, it must not have more faults, an earlier fault, or more games with unread text. An earlier fault can
    /// look like a gain only because it stops the replay before the others.
    pub fn improves_on(&self, other: Merit) -> bool {
        let reads_more = self.fitting_moves > other.fitting_moves;
        let accuses_more =
            self.faults > other.faults || (self.faults > 0 && self.sound_moves < other.sound_moves);
        let leaves_more_unread = self.games_with_unread > other.games_with_unread;
        self.points > other.points && (reads_more || !(accuses_more || leaves_more_unread))
    }

    /// Whether a layout's reading is to be taken in the place of that of the known forms.
    pub fn betters(&self, known: Merit, wins_ties: bool) -> bool {
        let points = self.points - self.points_for_caution + i64::from(wins_ties);
        // If the known forms have read all of a transcript, any further moves that a layout finds are in its comments.
        let is_rest_commented = known.moves > 0 && !known.has_rows && !known.has_unread;
        let reads_much_more = 10 * known.moves < 9 * self.moves && !is_rest_commented;
        let has_use = if reads_much_more {
            true
        } else if known.games_with_unread == 0 {
            let assumes_less = wins_ties && self.digest == known.digest;
            self.games_with_unread == 0 && (assumes_less || self.tells_more_than(known))
        } else {
            // Where both stumble in the same games, the fault is the record's, and the known forms explain it better.
            !known.is_evidence() || 2 * self.games_with_unread < known.games_with_unread
        };
        points > known.points && has_use
    }

    /// Whether a layout adds something to a reading by the known forms that has nothing unread: names, endings, boards,
    /// or fewer faults in games that those had misread. The known forms read more kinds of line, such as an opening
    /// throw, so a layout must not win merely by passing over a faulty one.
    fn tells_more_than(&self, known: Merit) -> bool {
        let has_better_names = !known.is_certain && !self.has_nameless_game;
        let makes_sense_of_it = self.is_in_order() && !known.is_in_order();
        let clears_faults =
            makes_sense_of_it || (self.faults < known.faults && self.digest != known.digest);
        if known.has_rows {
            let finds_endings = known.faults == 0 && !known.is_flawless;
            return has_better_names || clears_faults || finds_endings || self.has_boards;
        }
        let is_misread = known.may_have_score_for_step || !known.is_evidence();
        let adds_names = has_better_names || self.names > known.names;
        let keeps_verdicts = self.digest == known.digest && self.errors >= known.errors;
        (adds_names && keeps_verdicts) || (is_misread && clears_faults)
    }

    /// Whether the rules bear the reading out, and each fault that it finds is in what it has understood.
    pub fn has_understood_all(&self) -> bool {
        self.is_evidence() && self.games_with_unread == 0 && !self.may_have_score_for_step
    }

    /// Whether nearly all moves fit, so that the games have been cut and ordered rightly.
    pub fn is_in_order(&self) -> bool {
        self.is_evidence() && 10 * self.fitting_moves >= 9 * self.moves
    }

    pub fn has_only_fouls(&self) -> bool {
        self.is_in_order() && self.has_understood_all()
    }

    pub fn is_evidence(&self) -> bool {
        self.fitting_moves >= MIN_MOVES
            && MOVES_A_MISFIT * (self.moves - self.fitting_moves) <= self.moves
    }
}
