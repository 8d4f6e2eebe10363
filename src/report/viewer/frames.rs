//! What the viewer shows and says at each turn. Points are numbered as White numbers them, whoever moves.

use serde::Serialize;

use super::mended::Shown;
use crate::record::{Action, Event, Span};
use crate::replay::{Finding, Game, HouseRules};
use crate::report::board::Board;
use crate::report::diagnostic;
use crate::report::document::ChancesGraph;
use crate::report::labels::{capital, match_after, result_sentence, who};
use crate::rules::{BySide, Cube, Dice, Ending, GameState, Point, Position, Side, Step};
use crate::words::finding::{Notation, wording};
use crate::words::plain::brief;
use crate::words::{Language, say};

const NOTE_LIMIT: usize = 500;

pub(crate) struct Viewer {
    /// The last position from either side. The one from `side` is what a page without scripts shows.
    pub(super) boards: BySide<Board>,
    pub(super) side: Side,
    /// The turn to begin at.
    pub start: u32,
    /// One for each turn, with the board before its move, one for each other action, and one for the end.
    pub frames: Vec<Frame>,
    /// The headings of the list of turns, and of each turn's candidates.
    pub header: Vec<String>,
    pub candidate_header: Vec<String>,
    pub graph: Option<ChancesGraph>,
}

/// What a frame shows.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Happening {
    Turn,
    /// A turn that could not be played, such as one out of order.
    Unjudged,
    Double,
    /// A take, a beaver or a drop.
    Answer,
    Concession,
    #[default]
    End,
}

/// The script gets these fields, and takes the others from the list of turns.
#[derive(Default, Serialize)]
pub(crate) struct Frame {
    pub happening: Happening,
    /// Its turn's number, or else that of the next.
    pub turn: u32,
    /// For the points 1 to 24, White's checkers, or Black's as a negative number.
    board: Vec<i8>,
    off: [u8; 2],
    pips: [u16; 2],
    /// 0 for White and 1 for Black.
    pub(super) side: Option<usize>,
    dice: Option<[u8; 2]>,
    /// Its value and its owner, in a game that has a double.
    #[serde(skip_serializing_if = "Option::is_none")]
    cube: Option<(u32, Option<usize>)>,
    caption: String,
    made: Vec<[u8; 2]>,
    pub best: Vec<[u8; 2]>,
    pub candidates: Vec<Vec<String>>,
    #[serde(rename = "chosen")]
    pub made_candidate: Option<usize>,
    /// The grade and the loss in words.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub verdict: String,
    /// What its side gave up here, in thousandths.
    pub loss: u32,
    #[serde(skip)]
    pub(super) span: Span,
    #[serde(skip)]
    pub row: Vec<String>,
    #[serde(skip)]
    pub notes: Vec<Note>,
    #[serde(skip)]
    pub is_mistake: bool,
}

/// The `[from, to]` of a side's steps, with 0 for off. No legal play has more than four.
pub(crate) fn on_whites_board(steps: &[Step], side: Side) -> Vec<[u8; 2]> {
    let number = |point: Point| {
        if side == Side::White {
            point.number()
        } else {
            point.opposite().number()
        }
    };
    steps
        .iter()
        .take(4)
        .map(|step| [number(step.from), number(step.to)])
        .collect()
}

impl Frame {
    fn at(position: &Position, cube: Option<Cube>) -> Frame {
        let count = |point: Point| {
            position.of(Side::White).on(point) as i8
                - position.of(Side::Black).on(point.opposite()) as i8
        };
        Frame {
            board: Point::all().map(count).collect(),
            off: Side::BOTH.map(|side| position.borne_off(side)),
            pips: Side::BOTH.map(|side| position.pips(side)),
            cube: cube.map(|cube| (cube.value, cube.owner.map(|owner| owner as usize))),
            ..Frame::default()
        }
    }
}

impl Viewer {
    /// The game as it was played, with no analysis.
    pub fn of(shown: &Shown, side: Side, language: Language) -> Viewer {
        let game = &shown.game();
        let mut frames = Framer::new(game, language).frames();
        add_notes(&mut frames, shown, language);
        Viewer {
            boards: BySide::from_fn(|side| Board::new(game, game.judged.end, side, language)),
            side,
            start: 0,
            frames,
            header: vec![say!(language, "column-turn"), say!(language, "column-play")],
            candidate_header: Vec::new(),
            graph: None,
        }
    }
}

/// Goes through a game's events.
struct Framer<'a> {
    game: &'a Game<'a>,
    language: Language,
    state: GameState,
    has_cube: bool,
    /// The turn that comes next.
    turn: u32,
}

impl<'a> Framer<'a> {
    fn new(game: &'a Game<'a>, language: Language) -> Self {
        Framer {
            game,
            language,
            state: GameState::new(game.judged.start, Side::White, game.judged.book),
            has_cube: game.record.has_double(),
            turn: 1,
        }
    }

    fn frames(mut self) -> Vec<Frame> {
        let judged = self.game.judged;
        let mut turns = self.game.turns();
        let mut frames = Vec::new();
        for (event, act) in self.game.events() {
            let is_past_stop = judged
                .stopped_at
                .is_some_and(|stop| event.span.start > stop.end);
            if is_past_stop && self.turn > judged.turns {
                break;
            }
            let frame = match event.action {
                Action::Turn(written) => match turns.next() {
                    Some(turn) => {
                        let frame = self.turn_frame(turn.side, turn.dice, &turn.steps);
                        self.state.position = turn.after.unwrap_or(turn.before);
                        self.state.withdraw_double();
                        self.turn += 1;
                        frame
                    }
                    None if judged.stopped => Frame {
                        happening: Happening::Unjudged,
                        ..self.turn_frame(
                            act.side,
                            written.dice,
                            &self.game.steps(&written, act.side),
                        )
                    },
                    None => continue,
                },
                _ => match self.action_frame(event, act.side) {
                    Some(frame) => frame,
                    None => continue,
                },
            };
            frames.push(Frame {
                span: event.span,
                ..frame
            });
        }
        frames.push(self.last_frame());
        frames
    }

    fn frame(&self, happening: Happening, caption: String) -> Frame {
        Frame {
            happening,
            turn: self.turn,
            row: vec![caption.clone()],
            caption,
            ..Frame::at(
                &self.state.position,
                self.has_cube.then_some(self.state.cube),
            )
        }
    }

    fn turn_frame(&self, side: Side, dice: Dice, steps: &[Step]) -> Frame {
        let written = Notation::of(self.game, side, self.language).steps(steps);
        let [first, second] = dice.faces();
        let initial = say!(self.language, "initial", side = side.key());
        let caption = format!(
            "{}. {} {dice}: {written}",
            self.turn,
            who(side, None, self.language)
        );
        Frame {
            side: Some(side as usize),
            dice: Some(dice.faces()),
            made: on_whites_board(steps, side),
            row: vec![
                format!("{}. {initial} {first}:{second}", self.turn),
                written,
            ],
            ..self.frame(Happening::Turn, caption)
        }
    }

    /// `None` for an event that is no player's action.
    fn action_frame(&mut self, event: &Event, side: Side) -> Option<Frame> {
        let (happening, action) = match event.action {
            Action::Double(_) => (Happening::Double, "double"),
            Action::Take => (Happening::Answer, "take"),
            Action::Beaver(_) => (Happening::Answer, "beaver"),
            Action::Drop => (Happening::Answer, "drop"),
            Action::Concede(Ending::Forfeit, _) => (Happening::Concession, "forfeit"),
            Action::Concede(..) => (Happening::Concession, "resign"),
            _ => return None,
        };
        let offered = self.state.cube.taken_by(side).value;
        match event.action {
            Action::Double(_) => self.state.double(side),
            Action::Take => self.state.take(),
            Action::Beaver(_) => self.state.beaver(),
            _ => {}
        }
        let caption = say!(
            self.language,
            "viewer-action",
            side = side.key(),
            action = action,
            value = offered
        );
        Some(Frame {
            side: Some(side as usize),
            ..self.frame(happening, caption)
        })
    }

    fn last_frame(&self) -> Frame {
        let language = self.language;
        let mut ending = match self.game.judged.result {
            Some(result) => result_sentence(result, language),
            None if self.game.judged.stopped => say!(language, "viewer-stopped"),
            None => say!(language, "analysis-no-result"),
        };
        if let Some(result) = match_after(self.game, language) {
            ending = format!("{ending} {result}");
        }
        self.frame(Happening::End, ending)
    }
}

/// Text in backquotes is shown as code, except in a remark.
pub(crate) enum Note {
    /// What is wrong, and then the advice, the rule and the legal plays.
    Finding {
        headline: String,
        details: Vec<String>,
    },
    Text(String),
    Remark(String),
}

/// Gives each note to the row that it stands in or follows.
pub(super) fn add_notes(frames: &mut [Frame], shown: &Shown, language: Language) {
    let game = &shown.game();
    let last = frames.len() - 1;
    let starts: Vec<u32> = frames[..last]
        .iter()
        .map(|frame| frame.span.start)
        .collect();
    let frame_at = |offset: u32| {
        starts
            .partition_point(|&start| start <= offset)
            .saturating_sub(1)
    };
    for (offset, sentence) in &shown.mends {
        // An added turn has the place of the turn after it, and comes before that one.
        let first_there = starts.iter().position(|start| start == offset);
        frames[first_there.unwrap_or(frame_at(*offset))]
            .notes
            .push(Note::Text(sentence.clone()));
    }
    let house_rules = HouseRules::of(game);
    for finding in game.judged.listed_findings() {
        let place = frame_at(finding.span.start);
        let is_in_row = finding.span.start <= frames[place].span.end && finding.turn.is_some();
        let frame = &mut frames[if is_in_row { place } else { last }];
        frame.is_mistake |= finding.is_error();
        frame
            .notes
            .push(finding_note(finding, game, &house_rules, language));
    }
    for remark in game.record.remarks() {
        let offset = remark
            .event
            .map_or(0, |event| game.record.events[event].span.start);
        let text = say!(
            language,
            "viewer-remark",
            text = brief(&remark.text, NOTE_LIMIT)
        );
        frames[frame_at(offset)].notes.push(Note::Remark(text));
    }
}

fn finding_note(
    finding: &Finding,
    game: &Game,
    house_rules: &HouseRules,
    language: Language,
) -> Note {
    let words = wording(finding, game, language, game.judged.numbering);
    let severity = capital(&say!(language, finding.severity.key()));
    let notes = diagnostic::notes(finding, game, &house_rules.clearing(finding), language);
    let details = words.help.into_iter().chain(notes);
    Note::Finding {
        headline: format!("{severity}: {}.", brief(&words.message, NOTE_LIMIT)),
        details: details
            .map(|detail| capital(&brief(&detail, NOTE_LIMIT)))
            .collect(),
    }
}
