//! A change to a record's turns that undoes a slip of the pen.

use super::{Action, Event, Numbering, Record, Segment, Span, Turn, WrittenTurn};
use crate::rules::{BySide, Dice, Point, Side, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SlipKind {
    /// One end of a segment is wrong.
    Point,
    /// Both ends of a segment are off by one.
    Shift,
    /// A segment has its ends in the wrong order, as `9-13` for `13-9`.
    Backwards,
    /// A segment is left out, or the whole move.
    Part,
    Die,
    /// A turn is left out, or one of each side's.
    Skip,
    /// A turn is written twice, or one of each side's.
    Twice,
    Swap,
    Side,
    Blot,
}

impl SlipKind {
    /// Whether its mend adds, removes or reorders whole turns, or gives one to the other side.
    pub fn moves_turns(self) -> bool {
        matches!(
            self,
            SlipKind::Skip | SlipKind::Twice | SlipKind::Swap | SlipKind::Side
        )
    }
}

/// Puts `meant` in the place of so many written turns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mend {
    pub kind: SlipKind,
    /// The place among [`Record::written_turns`] of the first turn that is replaced, or else of the next.
    pub turn: usize,
    pub replaced: usize,
    pub meant: Vec<MeantTurn>,
}

impl Mend {
    pub fn new(kind: SlipKind, turn: usize, replaced: usize, meant: Vec<MeantTurn>) -> Mend {
        Mend {
            kind,
            turn,
            replaced,
            meant,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MeantTurn {
    pub side: Side,
    pub dice: Dice,
    pub steps: Vec<Step>,
    /// Rolls that make the same move, so that nothing can tell them from `dice`.
    pub other_rolls: Vec<Dice>,
}

impl MeantTurn {
    /// Notes a roll that makes the same move.
    pub fn allow_roll(&mut self, dice: Dice) {
        let is_same = |roll: &Dice| roll.index() == dice.index();
        if !is_same(&self.dice) && !self.other_rolls.iter().any(is_same) {
            self.other_rolls.push(dice);
        }
    }
}

impl Record {
    /// A copy with these mends, which are in the order of their turns. Its text is unchanged, and a new turn has the
    /// span of the written one in whose place it stands.
    pub fn mended(&self, mends: &[&Mend], numbering: BySide<Numbering>) -> Record {
        let turns = self.written_turns();
        let mut mended = self.clone();
        mended.setup.numbering = Some(numbering);
        mended.gaps.clear();
        mended.mends_made += mends.len() as u32;
        // From the last mend back, so that each leaves the places of the earlier events as they were.
        for mend in mends.iter().rev() {
            let replaced = &turns[mend.turn..mend.turn + mend.replaced];
            if replaced.is_empty() {
                mended.insert_turns(&mend.meant, &turns[mend.turn], numbering);
            }
            for (index, written) in replaced.iter().enumerate().rev() {
                mended
                    .smudges
                    .retain(|smudge| smudge.event != written.event);
                match mend.meant.get(index) {
                    Some(meant) => {
                        mended.events[written.event] =
                            mended.event_of(meant, written.span, numbering)
                    }
                    None => mended.remove_event(written.event),
                }
            }
        }
        mended
    }

    fn insert_turns(
        &mut self,
        turns: &[MeantTurn],
        next: &WrittenTurn,
        numbering: BySide<Numbering>,
    ) {
        // A double comes before its side's roll, so a turn of the other side goes above it.
        let mut place = next.event;
        if let [.., double, _answer] = self.events[..place]
            && matches!(double.action, Action::Double(_))
            && double.side.is_some_and(|side| side != turns[0].side)
        {
            place -= 2;
        }
        let span = Span {
            end: next.span.start,
            ..next.span
        };
        for meant in turns.iter().rev() {
            let event = self.event_of(meant, span, numbering);
            self.events.insert(place, event);
        }
        for smudge in self
            .smudges
            .iter_mut()
            .filter(|smudge| smudge.event >= place)
        {
            smudge.event += turns.len();
        }
    }

    fn remove_event(&mut self, place: usize) {
        self.events.remove(place);
        for smudge in self
            .smudges
            .iter_mut()
            .filter(|smudge| smudge.event > place)
        {
            smudge.event -= 1;
        }
    }

    /// Adds the turn's segments to the record.
    fn event_of(&mut self, meant: &MeantTurn, span: Span, numbering: BySide<Numbering>) -> Event {
        let number = |point| {
            if point == Point::OFF {
                Segment::OFF
            } else {
                numbering[meant.side].number(point)
            }
        };
        let first_segment = self.segments.len() as u32;
        for step in &meant.steps {
            self.segments
                .push(Segment::new(number(step.from), number(step.to), span));
        }
        let turn = Turn {
            dice: meant.dice,
            row: 0,
            first_segment,
            end_segment: self.segments.len() as u32,
            move_start: span.start,
        };
        Event {
            action: Action::Turn(turn),
            side: Some(meant.side),
            span,
        }
    }
}
