//! Where one game ends and the next begins, in a run of turns that may have no headings.

use super::cast::{LineKind, Senses, line_kind};
use super::description::Layout;
use super::marks::{Hop, Mark, lines, number_of};
use super::turns::{FoundTurn, Turns};
use crate::rules::CHECKERS;

/// With no heading or result, this many turns must be playable from the starting position to show that a game begins.
const TURNS_THAT_PROVE_A_START: usize = 20;
/// This many such turns are enough where a heading, a result or the turn numbers also show that a game begins.
const TURNS_THAT_CONFIRM_A_START: usize = 6;
/// Spacing alone ends a game only after this many turns, as earlier on many turns could be played from the start.
const MIN_TURNS_BEFORE_A_SILENT_START: usize = 24;

pub(super) struct MarkRun<'a> {
    pub text: &'a str,
    pub marks: &'a [Mark],
    pub layout: &'a Layout,
    pub senses: &'a Senses,
}

/// The games of a run.
pub(super) struct Cuts {
    /// The places among the marks at which the second game and each later one begins.
    pub starts: Vec<usize>,
    /// Whether the last game has come to an end.
    pub is_last_over: bool,
}

impl MarkRun<'_> {
    /// Finds where the games begin. Unless `is_whole`, more turns may follow, so no cut is made among the last turns,
    /// where those to come could change the decision.
    pub fn cuts(&self, is_whole: bool) -> Cuts {
        let turns = Turns::of(self.marks, self.layout);
        let moves: Vec<&FoundTurn> = turns
            .all
            .iter()
            .filter(|turn| !turn.steps.is_empty())
            .collect();
        let settled = if is_whole {
            moves.len()
        } else {
            moves.len().saturating_sub(TURNS_THAT_PROVE_A_START)
        };
        let mut starts = Vec::new();
        let mut progress = GameSoFar::default();
        let mut place = 0;
        for (index, turn) in moves.iter().enumerate() {
            if progress.turns > 0
                && index < settled
                && self.begins_game(
                    &turns,
                    &moves[index - progress.turns..index],
                    &moves[index..],
                    &progress,
                )
            {
                starts.push(self.start_between(moves[index - 1], turn));
                progress = GameSoFar::default();
            }
            // `place` counts the turns with no steps too, so that its parity tells the two sides apart.
            while turns.all[place].roll < turn.roll {
                place += 1;
            }
            for hop in turns.hops_of(turn) {
                progress.halves[place % 2] += self.layout.numbering.halves_completed(hop);
                progress.has_offs |= self.layout.numbering.bears_off(hop);
            }
            progress.turns += 1;
        }
        let after_last = moves
            .last()
            .map_or(&[][..], |last| &self.marks[last.marks.end..]);
        let has_closing = lines(after_last)
            .skip(1)
            .any(|line| self.kind(line) == LineKind::Closing);
        Cuts {
            starts,
            is_last_over: progress.is_played_out() || has_closing,
        }
    }

    fn kind(&self, line: &[Mark]) -> LineKind {
        line_kind(line, self.text, self.senses)
    }

    fn begins_game(
        &self,
        turns: &Turns,
        so_far: &[&FoundTurn],
        next: &[&FoundTurn],
        progress: &GameSoFar,
    ) -> bool {
        let last = so_far[so_far.len() - 1];
        let from_start = |next: &[&FoundTurn], wanted: usize| {
            let hops = next.iter().take(wanted).map(|turn| turns.hops_of(turn));
            !next.is_empty() && can_be_first(hops, self.layout)
        };
        let leaves_head = |hop: Hop| {
            hop.from
                .is_none_or(|from| self.layout.numbering.heads().contains(&from))
        };
        let opens = turns.hops_of(next[0]).any(leaves_head) && from_start(next, 1);
        if !opens && !progress.is_played_out() {
            return false;
        }
        let between = &self.marks[last.marks.end..next[0].marks.start];
        let later_lines = || lines(between).skip(1);
        // The `Result:` before a roll on its own line closes no game.
        let announces = |line: &[Mark]| match self.kind(line) {
            LineKind::Heading => true,
            LineKind::Closing => line.last().is_some_and(Mark::ends_line),
            LineKind::Other => false,
        };
        let is_announced = || lines(between).any(announces);
        if progress.is_played_out() {
            // The new game's first or second move may be a foul, so one of them need not be playable from the start. A
            // single extra move by the loser begins no game, and stays in this one as a foul.
            return (opens && (from_start(&next[1..], 1) || is_announced()))
                || (from_start(&next[1..], 1) && is_announced())
                || (opens && next.len() > 2 && from_start(&next[2..], 1));
        }
        // A checker on 12 may be on the other side's head, so a game's last turns can look like first ones.
        let bears_off = |turn: &&FoundTurn| {
            turns
                .hops_of(turn)
                .any(|hop| self.layout.numbering.bears_off(hop))
        };
        let bears_off_early = || next.iter().take(TURNS_THAT_CONFIRM_A_START).any(bears_off);
        if next.len() < 2 || !from_start(next, TURNS_THAT_CONFIRM_A_START) || bears_off_early() {
            return false;
        }
        // Early in a game, many turns could be played from the start. No game begins here if the next turns need
        // checkers that are out, and all fit as a continuation of the current game.
        let misfits = |mut landings: Landings| {
            let ahead = next.iter().take(TURNS_THAT_PROVE_A_START);
            ahead
                .filter(|turn| !landings.play(turns.hops_of(turn), self.layout))
                .count()
        };
        if misfits(Landings::new(self.layout)) > 1 {
            let mut landings = Landings::new(self.layout);
            for turn in so_far {
                landings.play(turns.hops_of(turn), self.layout);
            }
            if misfits(landings) == 0 {
                return false;
            }
        }
        let starts_again =
            self.number_before(next[0]) == Some(1) && self.number_before(last) > Some(2);
        let is_set_apart = || later_lines().count() > 1 + self.lines_between(next[0], next[1]);
        starts_again
            || is_announced()
            || (progress.has_offs
                && (is_set_apart() || from_start(next, TURNS_THAT_PROVE_A_START))
                && !self.is_next_set_apart(next))
            || (progress.turns >= MIN_TURNS_BEFORE_A_SILENT_START
                && is_set_apart()
                && next.len() >= TURNS_THAT_PROVE_A_START
                && from_start(next, TURNS_THAT_PROVE_A_START))
    }

    fn lines_between(&self, first: &FoundTurn, second: &FoundTurn) -> usize {
        let between = &self.marks[first.marks.end..second.marks.start];
        lines(between).count().saturating_sub(2)
    }

    /// Whether more lines follow the first of these turns than the second. The first may then be the loser's last move,
    /// which only looks like an opening, and the new game begins after it.
    fn is_next_set_apart(&self, next: &[&FoundTurn]) -> bool {
        matches!(next, [first, second, third, ..] if self.lines_between(first, second) > self.lines_between(second, third))
    }

    /// The first number on a turn's line.
    fn number_before(&self, turn: &FoundTurn) -> Option<u32> {
        let before = self.marks[..turn.marks.start].iter().rev();
        let lead = before.take_while(|mark| !mark.ends_line() && !mark.is_play());
        lead.filter_map(number_of).last()
    }

    /// The index of the mark at which the next game begins. The rest of the last turn's line and any lines that tell
    /// the result stay with the old game.
    fn start_between(&self, last: &FoundTurn, next: &FoundTurn) -> usize {
        let between = &self.marks[last.marks.end..next.marks.start];
        let mut start = last.marks.end;
        let mut end = start;
        for (index, line) in lines(between).enumerate() {
            end += line.len();
            let kind = self.kind(line);
            let is_lead_of_next = !line.last().is_some_and(Mark::ends_line);
            if is_lead_of_next || (index > 0 && kind == LineKind::Heading) {
                break;
            }
            if index == 0 || kind == LineKind::Closing {
                start = end;
            }
        }
        start
    }
}

#[derive(Default)]
struct GameSoFar {
    turns: usize,
    /// For each side, how many halves of the board its checkers are known to have completed. A checker that is borne
    /// off has completed two. The sides are told apart by odd and even turns.
    halves: [usize; 2],
    has_offs: bool,
}

impl GameSoFar {
    fn is_played_out(&self) -> bool {
        self.halves
            .iter()
            .any(|&halves| halves >= 2 * usize::from(CHECKERS))
    }
}

/// The checkers that have left a head, by the number that they stand on. It does not tell the sides apart.
#[derive(Clone, Copy)]
pub(super) struct Landings {
    counts: [u16; 32],
    heads: [u8; 2],
}

impl Landings {
    pub fn new(layout: &Layout) -> Landings {
        Landings {
            counts: [0; 32],
            heads: layout.numbering.heads(),
        }
    }

    /// Makes a turn's steps, in any order, and says whether each had a checker to move.
    pub fn play(&mut self, hops: impl Iterator<Item = Hop> + Clone, layout: &Layout) -> bool {
        for landing in hops.clone().filter_map(|hop| layout.numbering.landing(hop)) {
            let count = &mut self.counts[usize::from(landing) % 32];
            *count = count.saturating_add(1);
        }
        let mut had_checkers = true;
        for from in hops.filter_map(|hop| hop.from) {
            let count = &mut self.counts[usize::from(from) % 32];
            had_checkers &= *count > 0 || self.heads.contains(&from);
            *count = count.saturating_sub(1);
        }
        had_checkers
    }
}

/// Whether these turns need no checker but those of the starting position.
pub(super) fn can_be_first(
    mut turns: impl Iterator<Item = impl Iterator<Item = Hop> + Clone>,
    layout: &Layout,
) -> bool {
    let mut landings = Landings::new(layout);
    turns.all(|hops| landings.play(hops, layout))
}
