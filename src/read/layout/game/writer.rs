//! Hands the heading, the turns and the ending of one game to the builder.

use crate::read::builder::GameBuilder;
use crate::read::item::{
    Heading, Item, MoveState, Resemblance, TagItem, TagName, TagStyle, TurnItem, TurnNumber,
    Unread, WrittenMove,
};
use crate::read::layout::cast::{Cast, Statement, cube_actions, may_have_cube};
use crate::read::layout::counting::numbers_of;
use crate::read::layout::description::Structure;
use crate::read::layout::doubts::{MarkedGame, Standing, Weighed};
use crate::read::layout::labels::Labels;
use crate::read::layout::marks::{Mark, MarkKind};
use crate::read::layout::turns::FoundTurn;
use crate::record::{Action, Event, Key, Segment, Span, SyntaxError, Tags};
use crate::rules::Side;

/// Hands items to a builder that has only the game's own text.
pub(super) struct Writer<'a> {
    pub builder: GameBuilder<'a>,
    pub start: u32,
    pub segments: Vec<Segment>,
}

impl Writer<'_> {
    pub(super) fn span(&self, span: Span) -> Span {
        span.moved_back(self.start)
    }

    fn write(&mut self, item: Item) {
        self.builder.take(0, item);
    }

    pub(super) fn write_heading(&mut self, cast: &Cast, tags: &Tags, text: &str, first_turn: Span) {
        self.write(Item::Heading(Heading::Whole));
        let span = self.span(first_turn);
        let names = cast.names();
        let players = Side::BOTH
            .into_iter()
            .filter_map(|side| Some((TagName::Known(Key::player(side)), names[side].as_deref()?)));
        let others = tags.iter().map(|tag| {
            (
                tag.key.map_or(TagName::Other(tag.name), TagName::Known),
                tag.value,
            )
        });
        for (name, value) in players.chain(others) {
            let is_number = matches!(name, TagName::Known(Key::Stake | Key::Id))
                && has_json_number(text, value);
            let style = TagStyle::Field { is_number };
            self.write(Item::Tag(TagItem::new(name, value, span, style)));
        }
        for (what, unread) in &cast.doubts {
            self.write(Item::Assumption(*what, span, unread));
        }
    }

    pub(super) fn write_turns(
        &mut self,
        game: &MarkedGame,
        labels: &Labels,
        weighed: &Weighed,
        cast: &Cast,
    ) {
        let mut last_end = None;
        let mut plain_words = Vec::new();
        for (index, turn) in game.turns.all.iter().enumerate() {
            self.write_unread_before(index, weighed);
            let (mover, standing) = weighed.turns[index];
            if standing == Standing::Talk {
                continue;
            }
            if let Some(end) = last_end
                .replace(turn.marks.end)
                .filter(|&end| end < turn.marks.start)
                && may_have_cube(
                    &game.marks[end..turn.marks.start],
                    game.text,
                    &mut plain_words,
                )
            {
                self.write_statements(
                    cube_actions(&game.marks[end..turn.marks.start], game.text, cast),
                    game.text,
                );
            }
            let number = labels
                .numbers
                .get(index)
                .copied()
                .flatten()
                .map(TurnNumber::new);
            if let Standing::Unread(error, span) = standing {
                self.write_unread(Resemblance::Turn(number), error, span);
                continue;
            }
            self.segments.clear();
            for step in game.turns.steps_of(turn) {
                let [from, to] = numbers_of(step.hop, weighed.numberings[mover as usize]);
                let mut span = self.span(game.marks[step.mark].span);
                span.end = span.end.min(span.start + u32::from(u8::MAX));
                self.segments.push(Segment::new(from, to, span));
            }
            let (span, move_start) = turn_span(
                game,
                turn,
                labels.movers[index].is_some() || number.is_some(),
            );
            let is_side_known = index == 0 || labels.movers[index].is_some();
            let item = TurnItem {
                number,
                side: Some(cast.side(mover)).filter(|_| is_side_known),
                dice: turn.dice,
                state: match standing {
                    Standing::Unplayed => MoveState::Unplayed,
                    _ => MoveState::Played,
                },
                span: span.moved_back(self.start),
                move_start: move_start - self.start,
            };
            let written = WrittenMove {
                segments: &self.segments,
                hit: None,
            };
            self.builder.take(0, Item::Turn(item, written));
        }
        self.write_unread_before(game.turns.all.len(), weighed);
    }

    fn write_unread_before(&mut self, turn: usize, weighed: &Weighed) {
        for &(_, error, span) in weighed.unread.iter().filter(|(before, ..)| *before == turn) {
            self.write_unread(Resemblance::Event, error, span);
        }
    }

    fn write_unread(&mut self, resembles: Resemblance, error: SyntaxError, span: Span) {
        let span = self.span(span);
        self.write(Item::Unread(Unread {
            resembles,
            error,
            span,
            detail: "",
        }));
    }

    pub(super) fn write_statements(&mut self, statements: Vec<Statement>, text: &str) {
        for statement in statements {
            match statement {
                Statement::Event(event) => {
                    let event = Event {
                        span: self.span(event.span),
                        ..event
                    };
                    let is_logged = matches!(event.action, Action::LoggedResult(_));
                    self.write(if is_logged {
                        Item::RepeatedResult(event)
                    } else {
                        Item::Event(event)
                    });
                }
                Statement::Doubt(what, span) => {
                    self.write(Item::Assumption(what, self.span(span), &text[span.range()]))
                }
            }
        }
    }
}

/// Whether a field of the text has this value with no quotes around it.
fn has_json_number(text: &str, value: &str) -> bool {
    let is_bare = |(at, _): (usize, &str)| text[..at].trim_end().ends_with("\":");
    value.parse::<f64>().is_ok() && text.match_indices(value).any(is_bare)
}

/// A turn's text, with what stands before it on its line if that has its side or its number, and where its move begins.
fn turn_span(game: &MarkedGame, turn: &FoundTurn, has_lead: bool) -> (Span, u32) {
    let steps = game
        .turns
        .steps_of(turn)
        .iter()
        .map(|step| game.marks[step.mark].span);
    let roll = game.marks[turn.roll].span;
    let mut span = steps.clone().fold(roll, Span::joined);
    let last = &game.marks[turn.marks.end - 1];
    if matches!(last.kind, MarkKind::Count(..)) {
        span = span.joined(last.span);
    }
    let mut move_start = steps.map(|step| step.start).min().unwrap_or(span.end);
    if game.layout.form != Structure::Text {
        return (span, move_start);
    }
    let is_own = |mark: &&Mark| !mark.ends_line() && !mark.is_play();
    if turn.steps.is_empty() && !game.layout.dice_after_move {
        // The word for a pass.
        let tail = game.marks[turn.marks.end..].iter().take_while(is_own);
        let mut words = tail
            .skip_while(|mark| !mark.is_word())
            .take_while(|mark| mark.is_word());
        let ends_line = game.marks[turn.marks.end..]
            .iter()
            .find(|mark| !is_own(mark))
            .is_none_or(Mark::ends_line);
        if let Some(first) = words.next().filter(|_| ends_line) {
            move_start = first.span.start;
            span.end = words.last().unwrap_or(first).span.end;
        }
    }
    if has_lead && !game.layout.dice_after_move && game.layout.delimiter.is_none() {
        let lead = game.marks[..turn.marks.start]
            .iter()
            .rev()
            .take_while(is_own);
        let first = lead
            .filter(|mark| {
                matches!(
                    mark.kind,
                    MarkKind::Word(_)
                        | MarkKind::Number(_)
                        | MarkKind::Figures
                        | MarkKind::Sign('(' | '[')
                )
            })
            .last();
        span.start = first.map_or(span.start, |mark| mark.span.start);
    }
    (span, move_start)
}
