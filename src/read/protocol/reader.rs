//! Reads a protocol a page at a time, and decides whether a file is better read as a protocol than by the known forms,
//! which are the readers of ordinary game records.

use std::ops::RangeInclusive;

use super::headings::round_named;
use super::page::{Page, PageMemory};
use super::tokens::{TokenKind, each_token};
use crate::read::builder::{BuilderState, GameBuilder, Places};
use crate::read::grammar::BlockText;
use crate::read::grammar::diagnose::find_turn;
use crate::read::grammar::event::score;
use crate::read::grammar::prose::is_sentence;
use crate::read::layout::Merit;
use crate::read::{More, Records};
use crate::record::{Action, Event, Form, Record, SyntaxError, has_unread};
use crate::rules::Side;

/// Pages end after so many lines, so that the records do not depend on how the text was cut into blocks.
const PAGE_LINES: usize = 6000;
/// The known forms may read a score as dice and a date as a step. Up to this many such moves may fit their dice by
/// chance, and so do not show that the text is a game.
const MAX_CHANCE_MOVES: usize = 2;
/// Two dice, and the two points of a step.
const NUMBERS_OF_A_TURN: usize = 4;
/// A text with more sentences than this for each line that has a score is no protocol.
const SENTENCES_A_SCORE: usize = 20;
/// A text with more unreadable results than this for each readable one is no protocol.
const UNREAD_A_RESULT: usize = 4;
/// Enough lines of a list to show whether this reader finds more in them than the known forms do.
const LINES_THAT_SHOW_A_LIST: usize = 500;
const FACES: RangeInclusive<u32> = 1..=6;
/// Among this many scores, a protocol would show a zero, a number above six, or the same winning total in most matches.
const MANY_SCORES: usize = 20;
const FEW_SCORES: usize = 3;

#[derive(Default)]
pub(in crate::read) struct ProtocolReader {
    /// The lines of the page that is not yet full.
    held: String,
    memory: PageMemory,
    builder: BuilderState,
    places: Places,
    has_cross_table: bool,
}

impl ProtocolReader {
    /// Reads whole lines, and adds the results of each page that they complete.
    pub fn feed(&mut self, text: &str, more: More, out: &mut Records) {
        let mut held = std::mem::take(&mut self.held) + text;
        while let Some(end) = memchr::memchr_iter(b'\n', held.as_bytes()).nth(PAGE_LINES - 1) {
            self.read_page(&held[..=end], out);
            held.drain(..=end);
        }
        if more == More::Coming {
            self.held = held;
        } else {
            self.read_page(&held, out);
        }
    }

    fn read_page(&mut self, text: &str, out: &mut Records) {
        let entries = Page::new(text).entries(&mut self.memory);
        let mut builder = GameBuilder::new(&mut self.builder, &mut self.places, text, out);
        for entry in &entries {
            let line = text[entry.start..]
                .split_inclusive('\n')
                .next()
                .unwrap_or_default();
            entry.build(entry.start + line.len(), &mut builder);
            self.has_cross_table |= entry.is_of_cross_table;
        }
        builder.finish(text.len(), More::None);
    }

    pub fn line(&self) -> u64 {
        self.places.reached.line
    }

    /// Whether any result has come from a cross-table.
    pub fn has_cross_table(&self) -> bool {
        self.has_cross_table
    }
}

/// Whether the known forms have found the record of a game, whose moves a protocol would pass over.
fn tells_of_play(record: &Record) -> bool {
    let is_of_play = |event: &Event| {
        matches!(
            event.action,
            Action::Double(_) | Action::Opening(_) | Action::Unreadable(SyntaxError::MisplacedTurn)
        )
    };
    let has_score_before = record.setup.score.is_some()
        && record.setup.match_length.is_some()
        && record.heading.is_some();
    let is_concession = |event: &Event| matches!(event.action, Action::Concede(..));
    record.mat
        || record.form == Form::Json
        || has_score_before
        || (record.turns().count() > 0
            && (!has_unread(record) || record.events.iter().any(is_concession)))
        || record.events.iter().any(is_of_play)
}

/// Whether the sample may hold moves that this reader would skip: a line has a turn in it, or more lines are full of
/// small numbers than the results, a list of entrants and the final places can account for.
fn may_hide_moves(sample: &str, results: &[Record]) -> bool {
    let has_many_numbers = |line: &&str| {
        let numbers = line.split(|sign: char| !sign.is_ascii_digit());
        numbers
            .filter(|number| matches!(number.len(), 1 | 2))
            .count()
            >= NUMBERS_OF_A_TURN
    };
    let read = results
        .iter()
        .filter(|record| has_many_numbers(&record.text.as_str()))
        .count();
    let has_turn = |line: &str| {
        line.contains('/') && find_turn(line.as_bytes()).is_some() && round_named(line).is_none()
    };
    sample.lines().filter(has_many_numbers).count() > read + 4 * results.len()
        || sample.lines().any(has_turn)
}

/// In a long text some words fall into the shape of a result by chance, as in `the fox jumps over the dog`. A report of
/// a tournament may be in sentences too, but it is short, or else many of its lines have a score.
fn is_prose(sample: &str) -> bool {
    let sentences = sample
        .lines()
        .filter(|line| is_sentence(line.as_bytes()))
        .count();
    let has_score = |line: &&str| {
        let line = line.as_bytes();
        (0..line.len()).any(|at| line[at].is_ascii_digit() && score(&line[at..]).is_ok())
    };
    sentences > SENTENCES_A_SCORE * (1 + sample.lines().filter(has_score).count())
}

/// Whether the start of a file is better read as a protocol than as the known forms have read it into `known`.
pub(in crate::read) fn reads_better(sample: &str, known: &[Record]) -> bool {
    if known.iter().any(tells_of_play) || Merit::of(known, false).fitting_moves > MAX_CHANCE_MOVES {
        return false;
    }
    if is_prose(sample) {
        return false;
    }
    let mut own = Records::default();
    ProtocolReader::default().feed(sample, More::None, &mut own);
    let count = |records: &[Record], test: fn(&Record) -> bool| {
        records.iter().filter(|record| test(record)).count()
    };
    let gain = |test| count(&own, test).cmp(&count(known, test));
    if count(&own, has_result) == 0 {
        return !known.is_empty()
            && known.iter().all(has_unread)
            && Page::new(sample).is_list_of_players();
    }
    // A log's times and counts look like scores, and a few of its lines like results.
    if known.is_empty() && count(&own, has_unread) > UNREAD_A_RESULT * count(&own, has_result) {
        return false;
    }
    let tells_more = [
        |record: &Record| record.setup.round.is_some(),
        |record: &Record| record.setup.match_length.is_some(),
        |record: &Record| record.setup.is_bye,
        has_match_score,
    ];
    let is_richer = tells_more.into_iter().any(|test| gain(test).is_gt())
        || gain(has_unread).is_lt()
        || own.count() > known.len();
    // The known forms read such lines through `lone_line`, which has no roster, so this reader can do better.
    let has_borrowed = known.iter().any(|record| record.is_of_protocol);
    let is_better =
        has_borrowed || gain(has_result).is_gt() || (gain(has_result).is_eq() && is_richer);
    is_better && !may_hide_moves(sample, &own) && !scores_are_rolls(sample)
}

/// Whether a file begins with a long list in which the known forms have read all there is: a result in each line. It
/// spares reading a whole sample of thousands of results in several ways.
pub(in crate::read) fn is_plain_list(known: &[Record]) -> bool {
    let Some(start) = known.get(..LINES_THAT_SHOW_A_LIST) else {
        return false;
    };
    let is_own_line =
        |(record, line): (&Record, u64)| record.start.line == line && has_result(record);
    if !start.iter().zip(1..).all(is_own_line) || start.iter().any(tells_of_play) {
        return false;
    }
    let text: String = start.iter().map(|record| record.text.as_str()).collect();
    !reads_better(&text, start)
}

/// Whether the record was read in full, names both players and gives a result.
fn has_result(record: &Record) -> bool {
    let says_who_won = |action| match action {
        Action::Result(claim) | Action::Concede(_, claim) => {
            claim.winner.is_some() || claim.kind.is_some()
        }
        Action::MatchResult(_) => true,
        _ => false,
    };
    let has_players = Side::BOTH
        .into_iter()
        .all(|side| record.tags.player(side).is_some());
    has_players
        && !has_unread(record)
        && record.events.iter().any(|event| says_who_won(event.action))
}

/// Whether the record has a match result, or a result whose points are not a power of two and so are not one game's.
fn has_match_score(record: &Record) -> bool {
    record.events.iter().any(|event| match event.action {
        Action::Result(claim) => claim.points.is_some_and(|points| !points.is_power_of_two()),
        action => matches!(action, Action::MatchResult(_)),
    })
}

/// The first score of a line.
struct Score {
    low: u32,
    high: u32,
    /// Whether no word stands before it on its line. That is usual for a roll and rare for a score.
    opens_line: bool,
}

/// Whether the scores of a text are more like the rolls of a game than like results. In a game whose moves cannot
/// be read, `4-1: a-b, b-f` has the shape of a result.
fn scores_are_rolls(text: &str) -> bool {
    let scores: Vec<Score> = text.lines().filter_map(first_score).collect();
    let most_scores = |test: &dyn Fn(&Score) -> bool| {
        2 * scores.iter().filter(|score| test(score)).count() > scores.len()
    };
    let is_no_roll = |score: &&Score| !FACES.contains(&score.low) || !FACES.contains(&score.high);
    // A game's record may have a score in its title and in its last line.
    let are_all_rolls = scores.iter().filter(is_no_roll).count() <= scores.len() / 10;
    // The winner of each match has as many points as the match is long.
    let have_one_length = FACES
        .into_iter()
        .any(|length| most_scores(&|score| score.high == length));
    let has_double = scores.iter().any(|score| score.low == score.high);
    let are_enough = (scores.len() >= MANY_SCORES && has_double)
        || (scores.len() >= FEW_SCORES && most_scores(&|score| score.opens_line));
    are_all_rolls && are_enough && !have_one_length
}

fn first_score(line: &str) -> Option<Score> {
    let mut opens_line = true;
    for token in each_token(line, BlockText(line)) {
        match token.kind {
            TokenKind::Score(points) => {
                let [first, second] = points.0;
                return Some(Score {
                    low: first.min(second),
                    high: first.max(second),
                    opens_line,
                });
            }
            TokenKind::Word => opens_line = false,
            _ => {}
        }
    }
    None
}
