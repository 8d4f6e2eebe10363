//! Reads the boards in a log. If the log has no steps, they are worked out from each board and the next. If it has
//! steps, the boards are checked against them.

use super::counting::numbers_of;
use super::description::{Layout, Role};
use super::marks::{Hop, Mark, MarkKind, Target, row_start, rows, span_of};
use super::turns::{FoundTurn, Turns};
use crate::read::grammar::words::{Word, words};
use crate::record::{Numbering, Segment, Span};
use crate::rules::{CHECKERS, Checkers, Dice, Point, RuleBook, Side, Situation, Step};

const POINTS: usize = 24;
/// A list of the points may also have places for the checkers that are off, and for a bar.
const MAX_PLACES: usize = 28;
/// After one turn a side still has so many checkers on its head.
const LEFT_ON_HEAD: u8 = 13;

/// How many checkers each of the two sides has on each written number.
type Stacks = [[u8; MAX_PLACES]; 2];
/// Both sides in their own numbering, in the order of the log.
type BothSides = [Checkers; 2];

/// One entry of a board as it is written: `-3`, `B3`, or `24:15` with its point.
#[derive(Clone, Copy)]
struct BoardEntry {
    point: Option<usize>,
    count: u8,
    is_second_side: bool,
}

fn entry(written: &str) -> BoardEntry {
    let figures = written.split(|sign: char| !sign.is_ascii_digit());
    let mut numbers = figures.filter_map(|figures| figures.parse::<u8>().ok());
    let (point, count) = match (numbers.next(), numbers.next()) {
        (Some(point), Some(count)) => (Some(point.into()), count),
        (count, _) => (None, count.unwrap_or(0)),
    };
    let is_black = |word| matches!(word, Word::Side(Side::Black) | Word::Initial(Side::Black));
    BoardEntry {
        point,
        count,
        is_second_side: written.contains('-') || words(written.as_bytes()).any(is_black),
    }
}

fn entries(written: &str) -> Vec<BoardEntry> {
    let written = written.replace(": ", ":");
    let inside = written.trim_matches(|sign: char| "[]{}()".contains(sign) || sign.is_whitespace());
    let separator = [',', ';', '|', '/']
        .into_iter()
        .find(|&sign| inside.contains(sign));
    match separator {
        Some(separator) => inside.split(separator).map(entry).collect(),
        None => inside.split_whitespace().map(entry).collect(),
    }
}

/// The board in the values of a row: a signed list, a list for each side, a column for each point, or maps of points.
pub(super) fn stacks(values: &[&str]) -> Option<Stacks> {
    let mut parts: Vec<&str> = values.to_vec();
    if let [only] = values
        && let Some(sign) = ['|', '/', ';']
            .into_iter()
            .find(|&sign| only.matches(sign).count() == 1)
    {
        parts = only.split(sign).collect();
    }
    let mut lists: Vec<Vec<BoardEntry>> = parts.iter().map(|part| entries(part)).collect();
    if lists.len() >= POINTS {
        lists = vec![parts.iter().map(|part| entry(part)).collect()];
    }
    if let [both] = &mut lists[..]
        && both.len() >= 2 * POINTS
    {
        let second = both.split_off(both.len() / 2);
        lists.push(second);
    }
    if lists.len() > 2 {
        return None;
    }
    let mut stacks = [[0u8; MAX_PLACES]; 2];
    for (index, list) in lists.iter().enumerate() {
        for (place, entry) in list.iter().enumerate() {
            let side = if lists.len() == 2 {
                index
            } else {
                usize::from(entry.is_second_side)
            };
            let (point, count) = match entry.point {
                Some(point) => (point, entry.count),
                None if list.len() >= POINTS => (place, entry.count),
                None => (entry.count.into(), 1),
            };
            let stack = stacks[side].get_mut(point)?;
            *stack = stack.saturating_add(count);
        }
    }
    Some(stacks)
}

/// How each side's points are numbered, if this board is at the start of a game and so shows the heads.
pub(super) fn numberings(stacks: &Stacks) -> Option<[Numbering; 2]> {
    let head = |side: usize| stacks[side].iter().position(|&count| count >= LEFT_ON_HEAD);
    let heads = [head(0)? as u8, head(1)? as u8];
    super::counting::Counting::ALL
        .into_iter()
        .find_map(|counting| {
            let of_side = |head| {
                let mut both = counting.numberings().into_iter();
                both.find(|numbering| numbering.number(Point::HEAD) == head)
            };
            Some([of_side(heads[0])?, of_side(heads[1])?])
        })
}

fn board(stacks: &Stacks, numberings: [Numbering; 2]) -> Option<BothSides> {
    let mut board = [Checkers::ALL_OFF; 2];
    for side in 0..2 {
        for (number, &count) in (0..).zip(&stacks[side]) {
            let Some(point) = numberings[side]
                .point(number)
                .filter(|&point| point != Point::OFF)
            else {
                continue;
            };
            if count > board[side].off() {
                return None;
            }
            for _ in 0..count {
                board[side] = board[side].placed(point);
            }
        }
    }
    Some(board)
}

struct LoggedBoard {
    /// The index of the first mark of the board's row.
    row: usize,
    board: Option<BothSides>,
    span: Span,
}

fn logged_boards(marks: &[Mark], text: &str) -> Vec<LoggedBoard> {
    let mut boards = Vec::new();
    let mut known = None;
    let mut start = 0;
    for row in rows(marks) {
        let is_board = |mark: &&Mark| matches!(mark.kind, MarkKind::Board(_));
        let parts: Vec<Mark> = row.iter().filter(is_board).copied().collect();
        if !parts.is_empty() {
            let values: Vec<&str> = parts.iter().map(|mark| mark.text(text)).collect();
            let stacks = stacks(&values);
            known = stacks.as_ref().and_then(numberings).or(known);
            boards.push(LoggedBoard {
                row: start,
                board: stacks
                    .zip(known)
                    .and_then(|(stacks, known)| board(&stacks, known)),
                span: span_of(&parts),
            });
        }
        start += row.len();
    }
    boards
}

fn stand_for_moves(layout: &Layout) -> bool {
    let has = |role| layout.has_field(role);
    has(Role::Board) && !has(Role::From) && !has(Role::Move) && !has(Role::Text)
}

/// The marks with the steps that the boards show, or with a mark on each board that the logged steps do not give.
pub(super) fn read_boards(marks: &[Mark], text: &str, layout: &Layout) -> Vec<Mark> {
    let turns = Turns::of(marks, layout);
    let boards = logged_boards(marks, text);
    let row_of =
        |turn: &FoundTurn| row_start(marks, turn.roll) + usize::from(layout.board_before_move);
    let mut out = Vec::with_capacity(marks.len());
    let mut copied = 0;
    let mut before = [Checkers::START; 2];
    let mut next_mover = Checkers::START;
    for (index, turn) in turns.all.iter().enumerate() {
        let own = boards.partition_point(|board| board.row < row_of(turn));
        let next = turns.all.get(index + 1).map_or(usize::MAX, row_of);
        let later = boards[own..].iter().take_while(|board| board.row < next);
        // The last board before the next turn may already be the start of the next game.
        let is_new_game = |after: &BothSides| pips(after) > pips(&before) + u16::from(POINTS as u8);
        let mut logged = later
            .clone()
            .filter(|logged| !logged.board.as_ref().is_some_and(is_new_game))
            .last();
        if logged.is_none() && !layout.board_before_move && later.clone().next().is_some() {
            before = [Checkers::START; 2];
            logged = later.last();
        }
        out.extend_from_slice(&marks[copied..turn.marks.end]);
        copied = turn.marks.end;
        let span = logged.map_or(marks[turn.roll].span, |logged| logged.span);
        let Some(after) = logged.and_then(|logged| logged.board) else {
            let last_play = last_play(before, next_mover, turn.dice).filter(|_| logged.is_none());
            match last_play {
                Some(steps) if stand_for_moves(layout) => push_steps(&steps, span, &mut out),
                None if stand_for_moves(layout) => out.push(Mark::new(MarkKind::OtherBoard, span)),
                _ => {}
            }
            if layout.board_before_move && logged.is_none() {
                before = [Checkers::START; 2];
            }
            continue;
        };
        let change = change(before, after);
        if let Some(change) = &change {
            next_mover = change.theirs;
        }
        match change {
            Some(change) if stand_for_moves(layout) => {
                push_steps(&change.steps(turn.dice), span, &mut out)
            }
            Some(change) if change.is_made_by(turns.hops_of(turn), layout) => {}
            _ => out.push(Mark::new(MarkKind::OtherBoard, span)),
        }
        before = after;
    }
    out.extend_from_slice(&marks[copied..]);
    out
}

fn pips(board: &BothSides) -> u16 {
    board[0].pips() + board[1].pips()
}

fn push_steps(steps: &[Step], span: Span, out: &mut Vec<Mark>) {
    for step in steps {
        let [from, to] = step.numbers();
        let hop = Hop {
            from: Some(from),
            to: Target::Number(to),
        };
        out.push(Mark::new(MarkKind::Step(hop), span));
    }
}

/// A play of these dice that ends the game, if there is one. It supplies the last move of a
/// log whose boards stand before their moves, as no board follows that move.
fn last_play(board: BothSides, next_mover: Checkers, dice: Dice) -> Option<Vec<Step>> {
    let [one, other] = board;
    let mut sides = [(one, other), (other, one)];
    // Both sides may be able to finish. After a pass the boards do not show whose turn it is, so the other is tried too.
    if other == next_mover {
        sides.reverse();
    }
    sides.into_iter().find_map(|(mine, theirs)| {
        let situation = Situation {
            mine,
            theirs,
            dice,
            book: RuleBook::default(),
        };
        let plays = situation.plays();
        let last = plays.iter().find(|play| play.after.finished())?;
        Some(last.steps.to_vec())
    })
}

/// What one side did between two boards.
struct BoardChange {
    before: Checkers,
    after: Checkers,
    theirs: Checkers,
}

/// `None` if both sides have changed. A log may show each board from the mover's side, so the two may change places.
fn change(before: BothSides, after: BothSides) -> Option<BoardChange> {
    let pairings = [(0, 0), (1, 1), (0, 1), (1, 0)];
    let (old, new) = pairings
        .into_iter()
        .find(|&(old, new)| before[old] == after[new])?;
    Some(BoardChange {
        before: before[1 - old],
        after: after[1 - new],
        theirs: before[old],
    })
}

impl BoardChange {
    fn is_made_by(&self, hops: impl Iterator<Item = Hop> + Clone, layout: &Layout) -> bool {
        layout.numbering.numberings().into_iter().any(|numbering| {
            let step = |hop| {
                let [from, to] = numbers_of(hop, numbering);
                numbering.step(Segment::new(from, to, Span::default()))
            };
            let steps: Option<Vec<Step>> = hops.clone().map(step).collect();
            steps.is_some_and(|steps| self.before.after_segments(&steps) == Ok(self.after))
        })
    }

    /// A legal play that joins the boards, or else the steps that come nearest to one.
    fn steps(&self, dice: Dice) -> Vec<Step> {
        let situation = Situation {
            mine: self.before,
            theirs: self.theirs,
            dice,
            book: RuleBook::default(),
        };
        if let Some(play) = situation
            .plays()
            .iter()
            .find(|play| play.after == self.after)
        {
            return play.steps.to_vec();
        }
        let surplus = |more: Checkers, fewer: Checkers| -> Vec<Point> {
            let mut points: Vec<Point> = Point::all()
                .flat_map(|point| {
                    std::iter::repeat_n(
                        point,
                        more.on(point).saturating_sub(fewer.on(point)).into(),
                    )
                })
                .collect();
            points.sort_by(|left, right| right.cmp(left));
            points
        };
        let left = surplus(self.before, self.after);
        let mut reached = surplus(self.after, self.before);
        reached.resize(left.len().min(CHECKERS.into()), Point::OFF);
        let joined = |reached: &[Point]| -> Vec<Step> {
            let pairs = left.iter().zip(reached);
            pairs.map(|(&from, &to)| Step { from, to }).collect()
        };
        // Two checkers may have passed each other, so the reverse pairing is used if only it fits the dice.
        let in_order = joined(&reached);
        reached.reverse();
        let is_off_the_dice = |steps: &[Step]| {
            let illegal = situation.judge(steps).illegal;
            matches!(
                illegal,
                Some(crate::rules::IllegalMove::WrongDistance { .. })
            )
        };
        if is_off_the_dice(&in_order) && !is_off_the_dice(&joined(&reached)) {
            joined(&reached)
        } else {
            in_order
        }
    }
}
