//! The other *readings* of a whole game, which are tried before a player is accused. A reading is a numbering of the
//! points for each side, and a meaning for the figure in `24/21(3)`. A *misfit* is a move that, in some reading, does
//! not fit its dice or takes a checker that is not there.

use super::code::Code;
use super::finding::Finding;
use super::judged::Judged;
use crate::record::{Action, BadSetting, Numbering, Record, Segment, SegmentForm, Turn};
use crate::rules::{BySide, Dice, Point, Position, RuleBook, Side, Step};

/// A wrong numbering or notation shows within so many turns.
const TURNS_THAT_SHOW_A_READING: u32 = 6;
/// A game that replays to its end with fewer than one finding in this many turns is taken to have the right numbering.
const TURNS_A_FINDING: usize = 8;
/// A single move that fits another numbering is as likely a slip.
const MIN_MOVES_TO_RENUMBER: usize = 2;
/// A reading that still leaves errors is taken only if it has at least this many fewer misfits, which chance would not
/// give.
const MIN_MOVES_CLEARED: usize = 3;
/// In a shorter game, moves that mostly fit no reading are still reported one by one.
const MIN_TURNS_TO_GIVE_UP: usize = 10;
/// This many misfits, if they are over a third of the moves, are too many for slips of the pen. They suggest two games
/// that have run together.
const MISFITS_OF_TWO_GAMES: usize = 20;

#[derive(Clone, Copy, PartialEq)]
struct Reading {
    numbering: BySide<Numbering>,
    /// In `24/21(3)` the 3 is the die, and not a count of checkers.
    has_die_in_brackets: bool,
}

impl Judged {
    /// Judges a record, and changes it to another reading if the rules bear that one out better.
    pub fn judge_best_reading(&mut self, record: &mut Record, book: Option<RuleBook>) {
        self.judge(record, book);
        let Some(first_fault) = self.first_accused_turn() else {
            return;
        };
        let is_mostly_sound =
            !self.stopped && TURNS_A_FINDING * self.findings.len() < self.turns as usize;
        if (first_fault <= TURNS_THAT_SHOW_A_READING && !is_mostly_sound) || has_repeats(record) {
            self.try_other_readings(record, book);
        }
    }

    /// Whether the game is so far from legal that its notation must have been misread.
    pub fn fits_no_reading(&self, record: &Record) -> bool {
        self.first_accused_turn().is_some() && self.mostly_misfits(record)
    }

    /// Puts one finding, that the moves were not understood, in the place of all accusations.
    pub fn give_up(&mut self, record: &mut Record, book: Option<RuleBook>) {
        record.setup.unreadable.push(BadSetting::Moves);
        self.judge(record, book);
    }

    /// How many of a record's turns have steps, and how many of those make no sense on the board. The turns after a
    /// fault count too.
    pub fn moves_and_misfits(&self, record: &Record) -> (usize, usize) {
        let moves = Moves::of(record, self);
        (moves.count(), moves.misfits(self.as_written()))
    }

    fn first_accused_turn(&self) -> Option<u32> {
        self.errors().find_map(|error| error.turn)
    }

    fn as_written(&self) -> Reading {
        Reading {
            numbering: self.numbering,
            has_die_in_brackets: false,
        }
    }

    #[cold]
    fn try_other_readings(&mut self, record: &mut Record, book: Option<RuleBook>) {
        let moves = Moves::of(record, self);
        let before = moves.misfits(self.as_written());
        let mut readings = moves.other_readings(self.numbering);
        readings.retain(|&reading| reading != self.as_written());
        readings.sort_by_cached_key(|&reading| moves.misfits(reading));
        let Some(&best) = readings.first() else {
            return;
        };
        let after = moves.misfits(best);
        let is_tied = readings
            .get(1)
            .is_some_and(|&next| moves.misfits(next) == after);
        if after >= before || is_tied {
            return;
        }
        let reread = reread(record, best);
        let mut again = Judged::default();
        again.judge(&reread, book);
        let is_far_better = 2 * after < before && before - after >= MIN_MOVES_CLEARED;
        if again.first_accused_turn().is_none() || is_far_better {
            *record = reread;
            *self = again;
        }
    }

    /// Whether most moves make no sense on the board, or most turns are passes although there was a move.
    fn mostly_misfits(&self, record: &Record) -> bool {
        let turns = record.turns().count();
        if turns < MIN_TURNS_TO_GIVE_UP || (!self.stopped && 2 * self.errors().count() <= turns) {
            return false;
        }
        let moves = Moves::of(record, self);
        let is_incomplete = |error: &&Finding| error.code() == Code::IncompleteMove;
        let false_passes = self.errors().filter(is_incomplete).count();
        let misfits = moves.misfits(self.as_written());
        let is_two_games = misfits >= MISFITS_OF_TWO_GAMES && 3 * misfits > moves.count();
        2 * misfits > moves.count() || is_two_games || 2 * false_passes > turns
    }
}

fn has_repeats(record: &Record) -> bool {
    record
        .segments
        .iter()
        .any(|segment| segment.form == SegmentForm::Repeat)
}

fn reread(record: &Record, reading: Reading) -> Record {
    let mut reread = record.clone();
    reread.setup.numbering = Some(reading.numbering);
    reread.segments.clear();
    for event in &mut reread.events {
        if let Action::Turn(turn) = &mut event.action {
            let first_segment = reread.segments.len() as u32;
            reread
                .segments
                .extend(segments(record, turn, reading.has_die_in_brackets));
            turn.first_segment = first_segment;
            turn.end_segment = reread.segments.len() as u32;
        }
    }
    reread
}

fn segments<'a>(
    record: &'a Record,
    turn: &Turn,
    has_die_in_brackets: bool,
) -> impl Iterator<Item = Segment> + use<'a> {
    let all = record.segments_of(turn).iter().copied();
    all.filter(move |segment| !has_die_in_brackets || segment.form != SegmentForm::Repeat)
}

/// Each side's turns that are not passes, also those after the replay stopped.
struct Moves<'a> {
    record: &'a Record,
    start: Position,
    turns: BySide<Vec<&'a Turn>>,
}

impl<'a> Moves<'a> {
    fn of(record: &'a Record, judged: &Judged) -> Moves<'a> {
        let mut turns = BySide::<Vec<&Turn>>::default();
        for (event, act) in record.events.iter().zip(&judged.acts) {
            if let Action::Turn(turn) = &event.action
                && turn.first_segment < turn.end_segment
            {
                turns[act.side].push(turn);
            }
        }
        Moves {
            record,
            start: judged.start,
            turns,
        }
    }

    fn count(&self) -> usize {
        self.turns[Side::White].len() + self.turns[Side::Black].len()
    }

    /// For each notation, and for points counted from 1 and from 0, the numbering that fits each side best.
    fn other_readings(&self, detected: BySide<Numbering>) -> Vec<Reading> {
        let setup = &self.record.setup;
        let is_stated = setup.numbering.is_some() || setup.position.is_some();
        let notations: &[bool] = if has_repeats(self.record) {
            &[false, true]
        } else {
            &[false]
        };
        let mut readings = Vec::new();
        for &has_die_in_brackets in notations {
            if is_stated || self.count() < MIN_MOVES_TO_RENUMBER {
                readings.push(Reading {
                    numbering: detected,
                    has_die_in_brackets,
                });
                continue;
            }
            for family in [Numbering::FROM_ONE, Numbering::FROM_ZERO] {
                let numbering = BySide::from_fn(|side| {
                    let misfits = |numbering: &Numbering| {
                        self.misfits_of(side, *numbering, has_die_in_brackets)
                    };
                    family.into_iter().min_by_key(misfits).unwrap_or_default()
                });
                readings.push(Reading {
                    numbering,
                    has_die_in_brackets,
                });
            }
        }
        readings
    }

    fn misfits(&self, reading: Reading) -> usize {
        let of_side =
            |side| self.misfits_of(side, reading.numbering[side], reading.has_die_in_brackets);
        Side::BOTH.into_iter().map(of_side).sum()
    }

    /// How many of a side's moves do not fit their dice, or take a checker that is not there.
    fn misfits_of(&self, side: Side, numbering: Numbering, has_die_in_brackets: bool) -> usize {
        let mut checkers = self.start.of(side);
        let mut misfits = 0;
        let mut steps = Vec::new();
        for turn in &self.turns[side] {
            let mut fits = true;
            steps.clear();
            for segment in segments(self.record, turn, has_die_in_brackets) {
                match numbering.step(segment) {
                    Some(step) if step.from > step.to => steps.push(step),
                    _ => fits = false,
                }
            }
            fits &= fits_dice(&steps, turn.dice);
            steps.sort_by_key(|step| std::cmp::Reverse(step.from));
            for &step in &steps {
                // A missing checker is taken from the nearest point behind, so that one slip spoils few later moves.
                let at_or_behind = checkers.occupied() & !(step.from.bit() - 1);
                let nearest = Point::each(at_or_behind).last();
                fits &= nearest == Some(step.from);
                if let Some(from) = nearest {
                    checkers = checkers.moved(Step { from, ..step });
                }
            }
            misfits += usize::from(!fits);
        }
        misfits
    }
}

/// A loose test, for telling readings apart: each distance is one that the dice make, and all together are not too far.
fn fits_dice(steps: &[Step], dice: Dice) -> bool {
    let distance = |step: &Step| step.from.number() - step.to.number();
    let total: u32 = steps.iter().map(|step| u32::from(distance(step))).sum();
    let is_rolled = |step: &Step| step.to == Point::OFF || dice.can_move(distance(step));
    steps.len() <= dice.steps() && total <= dice.pips().into() && steps.iter().all(is_rolled)
}
