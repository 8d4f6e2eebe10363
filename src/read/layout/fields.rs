//! Turns a row of named values into marks, according to the role that a layout gives each field.

use rustc_hash::FxHashMap;

use super::description::{Layout, Role, Structure};
use super::marks::{FieldId, Fingerprint, Hop, Mark, MarkKind, Meaning, Target, lines, tokenize};
use super::spelling::Speller;
use super::walker::{FieldNames, Leaf, LeafRow};
use crate::read::forms::{RowAction, name_words, row_action};
use crate::read::grammar::cells;
use crate::read::grammar::words::{Verb, Word, whole_word, words};
use crate::record::Span;
use crate::rules::{Dice, Side};

const MAX_EVENT_NAMES: usize = 1000;

/// What a layout says of one field.
#[derive(Clone, Default)]
struct Assignment {
    /// The field's role, and its index among the fields that have that role.
    role: Option<(Role, usize)>,
    is_order: bool,
    /// The values that give its row a meaning.
    conditions: Vec<(Fingerprint, Meaning)>,
    /// The side that the field's name mentions, as `white_dice` does.
    colour: Option<Side>,
}

/// The fields of one step, as far as they have come.
#[derive(Clone, Copy)]
struct StepFields {
    /// Which step the fields belong to: the list element that holds them, and their index among a row's numbered
    /// columns such as `from1` and `from2`.
    identity: (u16, usize),
    from: Option<Leaf>,
    to: Option<Leaf>,
    die: Option<Leaf>,
}

#[derive(Clone)]
pub(super) struct RowMarker {
    layout: Layout,
    speller: Speller,
    /// One for each field that has been seen so far, indexed by its `FieldId`.
    assignments: Vec<Assignment>,
    meanings_by_name: FxHashMap<Fingerprint, Option<Meaning>>,
    steps: Vec<StepFields>,
    tokens: Vec<Mark>,
}

pub(super) fn is_blank(value: &str) -> bool {
    matches!(
        value,
        "" | "null" | "NULL" | "None" | "nil" | "\\N" | "undefined" | "NaN" | "<nil>"
    )
}

/// A whole number, also as `6.0` or `-1`.
#[inline]
pub(super) fn integer(value: &str) -> Option<i64> {
    value.strip_suffix(".0").unwrap_or(value).parse().ok()
}

/// The faces of the dice in a value, and whether there are one or two. A double written as four faces counts as two.
/// `None` if the value is neither a die nor a roll.
pub(super) fn faces(value: &str) -> Option<([u8; 2], usize)> {
    /// A value with letters is not searched for faces if it is longer than this, which is ample for `["White",[6,5]]`.
    const MAX_BYTES_WITH_WORDS: usize = 24;
    let has_words = value.contains(char::is_alphabetic);
    if has_words && let Some(roll) = spreadsheet_roll(value) {
        return Some(roll);
    }
    if has_words && value.len() > MAX_BYTES_WITH_WORDS {
        return None;
    }
    let mut faces = [0; 4];
    let mut count = 0;
    for sign in value.chars() {
        let face = match sign {
            '1'..='6' => u32::from(sign) - u32::from('0'),
            '⚀'..='⚅' => u32::from(sign) - u32::from('⚀') + 1,
            '7'..='9' => return spreadsheet_roll(value),
            _ => continue,
        };
        if count == faces.len() {
            return spreadsheet_roll(value);
        }
        faces[count] = face as u8;
        count += 1;
    }
    match count {
        1 if !has_words && integer(value).is_none_or(|number| (1..=6).contains(&number)) => {
            Some(([faces[0], 0], 1))
        }
        2 if integer(value).is_none_or(|number| number < 100) => Some(([faces[0], faces[1]], 2)),
        4 if faces == [faces[0]; 4] => Some(([faces[0]; 2], 2)),
        _ => spreadsheet_roll(value),
    }
}

fn spreadsheet_roll(value: &str) -> Option<([u8; 2], usize)> {
    Some((cells::dice(value.as_bytes())?.dice()?.faces(), 2))
}

/// What an event does, if its whole name says so.
pub(super) fn meaning_of_name(name: &str) -> Option<Meaning> {
    match row_action(name) {
        RowAction::Undo => Some(Meaning::Undo),
        RowAction::Refused => Some(Meaning::Skip),
        RowAction::Verb(Verb::Doubles) => Some(Meaning::Double),
        RowAction::Verb(Verb::Takes) => Some(Meaning::Take),
        RowAction::Verb(Verb::Beavers) => Some(Meaning::Beaver),
        RowAction::Verb(Verb::Drops) => Some(Meaning::Drop),
        RowAction::Verb(Verb::Resigns) => Some(Meaning::Resign),
        RowAction::Verb(Verb::Forfeits) => Some(Meaning::Forfeit),
        _ => None,
    }
}

impl Assignment {
    fn of(path: &str, layout: &Layout) -> Assignment {
        let role = layout.role_of(path);
        let mut conditions = Vec::new();
        for (&meaning, names) in &layout.events {
            for name in &names.0 {
                let value = match name
                    .strip_prefix(path)
                    .and_then(|rest| rest.strip_prefix('='))
                {
                    Some(value) => value,
                    None if matches!(role, Some((Role::Event, _))) => name,
                    None => continue,
                };
                conditions.push((Fingerprint::of(value), meaning));
            }
        }
        Assignment {
            role,
            is_order: layout.order.as_deref() == Some(path),
            conditions,
            colour: name_words(path).iter().find_map(|word| {
                Word::side(whole_word(word.as_bytes())).or(layout.sides.side_called(word))
            }),
        }
    }
}

impl RowMarker {
    pub fn new(layout: &Layout) -> RowMarker {
        let mut spelt = layout.clone();
        // In a row an event is a field's value, and no word of its text.
        if layout.form != Structure::Text && !layout.has_field(Role::Text) {
            spelt.events.clear();
        }
        RowMarker {
            layout: layout.clone(),
            speller: Speller::new(&spelt),
            assignments: Vec::new(),
            meanings_by_name: FxHashMap::default(),
            steps: Vec::new(),
            tokens: Vec::new(),
        }
    }

    /// Adds a row's marks to `out`, and returns the span of the value that identifies its game, if it has one.
    pub fn mark(
        &mut self,
        row: &LeafRow,
        names: &FieldNames,
        text: &str,
        out: &mut Vec<Mark>,
    ) -> Option<Span> {
        while self.assignments.len() < names.len() {
            let path = names.path(FieldId(self.assignments.len() as u16));
            self.assignments.push(Assignment::of(path, &self.layout));
        }
        let (key, meaning) = self.mark_heading(row, text, out);
        let is_played = !matches!(
            meaning,
            Some(Meaning::Skip | Meaning::Undo | Meaning::UndoMove)
        );
        self.mark_values(row, text, is_played, out);
        out.push(Mark::empty(MarkKind::RowEnd, row.span.end));
        key
    }

    /// Adds the marks that apply to the whole row (order, event, player and turn number), which must come before its
    /// rolls and steps. Returns the span of the game's key and the meaning of the row's event.
    fn mark_heading(
        &mut self,
        row: &LeafRow,
        text: &str,
        out: &mut Vec<Mark>,
    ) -> (Option<Span>, Option<Meaning>) {
        let mut key = None;
        let mut row_meaning = None;
        for leaf in row.leaves {
            let assignment = &self.assignments[usize::from(leaf.field.0)];
            let value = &text[leaf.span.range()];
            let mut push = |kind| out.push(Mark::new(kind, leaf.span));
            if assignment.is_order {
                push(MarkKind::Order);
            }
            let is_event = matches!(assignment.role, Some((Role::Event, _)));
            if is_event || !assignment.conditions.is_empty() {
                let name = Fingerprint::of(value);
                let stated = assignment.conditions.iter().find(|(own, _)| *own == name);
                let mut meaning = stated.map(|&(_, meaning)| meaning);
                if meaning.is_none() && is_event {
                    if self.meanings_by_name.len() > MAX_EVENT_NAMES {
                        self.meanings_by_name.clear();
                    }
                    let known = self.meanings_by_name.entry(name);
                    meaning = *known.or_insert_with(|| meaning_of_name(value));
                }
                if is_event || meaning.is_some() {
                    push(MarkKind::Event(
                        name,
                        meaning.filter(|_| row_meaning.is_none()),
                    ));
                }
                row_meaning = row_meaning.or(meaning);
            }
            match assignment.role {
                Some((Role::Game, _)) if !is_blank(value) => key = Some(leaf.span),
                Some((Role::Player, _)) if !is_blank(value) => {
                    push(MarkKind::Label(Fingerprint::of(value)))
                }
                Some((Role::Turn, _)) => {
                    if let Some(number) = cells::integer(value.as_bytes()) {
                        push(MarkKind::TurnNumber(number));
                    }
                }
                _ => {}
            }
        }
        (key, row_meaning)
    }

    fn mark_values(&mut self, row: &LeafRow, text: &str, is_played: bool, out: &mut Vec<Mark>) {
        let first = out.len();
        let mut lone_die: Option<(u8, Span)> = None;
        let mut rolls = 0;
        let mut last_roll = 0;
        for leaf in row.leaves {
            let assignment = &self.assignments[usize::from(leaf.field.0)];
            let value = &text[leaf.span.range()];
            let colour = assignment.colour;
            match assignment.role {
                Some((
                    Role::Dice | Role::From | Role::To | Role::Die | Role::Move | Role::Text,
                    _,
                )) if !is_played => {}
                Some((Role::Dice, _)) => {
                    let (faces, span) = match (faces(value), lone_die.take()) {
                        (Some(([second, _], 1)), Some((first, span))) => {
                            ([first, second], span.joined(leaf.span))
                        }
                        (Some(([face, _], 1)), None) => {
                            lone_die = Some((face, leaf.span));
                            continue;
                        }
                        (Some((both, _)), _) => (both, leaf.span),
                        (None, _) => {
                            push_fact(leaf, value, out);
                            continue;
                        }
                    };
                    let Some(dice) = Dice::new(faces[0], faces[1]) else {
                        continue;
                    };
                    if rolls > 0 {
                        // A double may be listed as four dice.
                        if out[last_roll].kind == MarkKind::Roll(dice)
                            && dice.is_double()
                            && colour.is_none()
                        {
                            continue;
                        }
                        self.push_steps(text, out);
                    }
                    let in_value = || words(value.as_bytes()).find_map(Word::side);
                    let colour = if value.len() > 8 {
                        colour.or_else(in_value)
                    } else {
                        colour
                    };
                    out.extend(colour.map(|side| Mark::new(MarkKind::Colour(side), span)));
                    rolls += 1;
                    last_roll = out.len();
                    out.push(Mark::new(MarkKind::Roll(dice), span));
                }
                Some((role @ (Role::From | Role::To | Role::Die), place)) => {
                    self.note_step_field(role, place, leaf)
                }
                Some((Role::Move | Role::Text, _)) if !is_blank(value) => {
                    self.mark_text(leaf, text, out)
                }
                Some((Role::Board, _)) => {
                    out.push(Mark::new(MarkKind::Board(leaf.field), leaf.span))
                }
                Some((Role::Game | Role::Turn | Role::Event | Role::Ignore, _)) => {}
                _ => push_fact(leaf, value, out),
            }
        }
        self.push_steps(text, out);
        // The keys of an object have no order, and a roll must come before its steps.
        if rolls == 1 && out[first..last_roll].iter().any(Mark::is_play) {
            out[first..=last_roll].rotate_right(1);
        }
    }

    fn mark_text(&mut self, leaf: &Leaf, text: &str, out: &mut Vec<Mark>) {
        self.tokens.clear();
        tokenize(text, leaf.span, &mut self.tokens);
        for line in lines(&self.tokens) {
            self.speller.mark_line(line, out);
        }
        out.push(Mark::empty(MarkKind::Break, leaf.span.end));
    }

    fn note_step_field(&mut self, role: Role, place: usize, leaf: &Leaf) {
        // Fields are paired by their index only if there are several `to` or `die` fields. A single one may serve
        // several kinds of row, each with its own name for `from`.
        let is_numbered = self.layout.field_names(Role::To).len() > 1
            || self.layout.field_names(Role::Die).len() > 1;
        let identity = (leaf.element, if is_numbered { place } else { 0 });
        let index = self
            .steps
            .iter_mut()
            .position(|step| step.identity == identity && step.slot(role).is_none());
        let index = index.unwrap_or_else(|| {
            self.steps.push(StepFields {
                identity,
                from: None,
                to: None,
                die: None,
            });
            self.steps.len() - 1
        });
        *self.steps[index].slot(role) = Some(*leaf);
    }

    fn push_steps(&mut self, text: &str, out: &mut Vec<Mark>) {
        for step in self.steps.drain(..) {
            let leaves = [step.from, step.to, step.die].into_iter().flatten();
            let span = leaves.clone().map(|leaf| leaf.span).reduce(Span::joined);
            match (step.hop(text, &self.layout), span) {
                (Some(hop), Some(span)) => out.push(Mark::new(MarkKind::Step(hop), span)),
                _ if step.is_placeholder(text) => {}
                _ => leaves.for_each(|leaf| push_fact(&leaf, &text[leaf.span.range()], out)),
            }
        }
    }
}

fn push_fact(leaf: &Leaf, value: &str, out: &mut Vec<Mark>) {
    if !is_blank(value) {
        out.push(Mark {
            kind: MarkKind::Fact {
                field: leaf.field,
                element: leaf.element,
            },
            span: leaf.span,
        });
    }
}

impl StepFields {
    fn slot(&mut self, role: Role) -> &mut Option<Leaf> {
        match role {
            Role::From => &mut self.from,
            Role::To => &mut self.to,
            _ => &mut self.die,
        }
    }

    fn number(leaf: Option<Leaf>, text: &str) -> Option<i64> {
        integer(&text[leaf?.span.range()])
    }

    /// A row with no step may have `0, 0` or `-1, -1` in its place.
    fn is_placeholder(&self, text: &str) -> bool {
        let from = StepFields::number(self.from, text);
        from == StepFields::number(self.to, text) || from.is_some_and(|from| from < 0)
    }

    fn hop(&self, text: &str, layout: &Layout) -> Option<Hop> {
        if self.is_placeholder(text) {
            return None;
        }
        let from = match StepFields::number(self.from, text) {
            Some(number) => Some(u8::try_from(number).ok()?),
            None if self.from.is_some() => None,
            None => return None,
        };
        let to = match (
            StepFields::number(self.to, text),
            StepFields::number(self.die, text),
        ) {
            (Some(..0), _) => Target::Off,
            (Some(to), _) => Target::Number(to.min(99) as u8),
            (None, Some(die @ 1..=24)) if self.to.is_none() => Target::By(die as u8),
            (None, _) if !layout.has_field(Role::To) && !layout.has_field(Role::Move) => {
                return None;
            }
            (None, _) => Target::Off,
        };
        Some(Hop { from, to })
    }
}
