//! What the viewer shows at each turn. Points are numbered as White numbers them, whoever moves.

use serde::Serialize;

use super::remarks::remarks;
use crate::record::Action;
use crate::replay::Game;
use crate::report::board::Board;
use crate::report::document::Graph;
use crate::report::finding::{Notation, wording};
use crate::report::labels::{capital, result_sentence, who};
use crate::report::plain::brief;
use crate::report::words::{Language, say};
use crate::rules::{BySide, Cube, Point, Position, Side, Step};

const NOTE_LIMIT: usize = 500;

pub(crate) struct Viewer {
    /// The last position from either side. The one from `side` is what a page without scripts shows.
    pub(super) boards: BySide<Board>,
    pub(super) side: Side,
    /// The frame to begin at.
    pub start: usize,
    /// One for each turn, with the board before its move, and one for the end.
    pub frames: Vec<Frame>,
    /// The headings of the list of turns, and of each turn's candidates.
    pub header: Vec<String>,
    pub candidate_header: Vec<String>,
    pub graph: Option<Graph>,
}

/// The script gets these fields, and takes the others from the list of turns.
#[derive(Default, Serialize)]
pub(crate) struct Frame {
    /// For the points 1 to 24, White's checkers, or Black's as a negative number.
    board: Vec<i8>,
    off: [u8; 2],
    pips: [u16; 2],
    /// 0 for White and 1 for Black.
    side: Option<usize>,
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
    #[serde(skip)]
    pub row: Vec<String>,
    #[serde(skip)]
    pub notes: Vec<String>,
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
    pub fn of(game: &Game, side: Side, language: Language) -> Viewer {
        let mut viewer = Viewer {
            boards: BySide::from_fn(|side| Board::new(game, game.judged.end, side, language)),
            side,
            start: 0,
            frames: frames(game, language),
            header: vec![say!(language, "column-turn"), say!(language, "column-play")],
            candidate_header: Vec::new(),
            graph: None,
        };
        viewer.add_notes(game, language);
        viewer
    }

    /// Gives each finding and remark to the turn that it stands in or follows.
    fn add_notes(&mut self, game: &Game, language: Language) {
        let turns = game
            .record
            .events
            .iter()
            .filter(|event| matches!(event.action, Action::Turn(_)));
        let starts: Vec<u32> = turns.map(|event| event.span.start).collect();
        let last = self.frames.len() - 1;
        let frame_at = |offset: u32| {
            starts
                .partition_point(|&start| start <= offset)
                .saturating_sub(1)
                .min(last)
        };
        for finding in game.judged.listed_findings() {
            let words = wording(finding, game, language, game.judged.numbering);
            let mut note = format!(
                "{}[{}]: {}",
                say!(language, finding.severity.key()),
                finding.code().name(),
                words.message
            );
            if let Some(help) = words.help {
                note += &format!(". {}", capital(&help));
            }
            let frame =
                &mut self.frames[finding.turn.map_or(last, |_| frame_at(finding.span.start))];
            frame.is_mistake |= finding.is_error();
            frame.notes.push(brief(&note, NOTE_LIMIT).into());
        }
        for (offset, remark) in remarks(game.record) {
            self.frames[frame_at(offset)].notes.push(say!(
                language,
                "viewer-remark",
                text = brief(remark, NOTE_LIMIT)
            ));
        }
    }
}

fn frames(game: &Game, language: Language) -> Vec<Frame> {
    let has_double = game
        .record
        .events
        .iter()
        .any(|event| matches!(event.action, Action::Double(_)));
    let mut cube = None;
    let mut frames = Vec::new();
    for (turn, (state, _)) in game.turns().zip(game.states()) {
        if has_double {
            cube = Some(state.cube);
        }
        let written = Notation::of(game, turn.side, language).steps(&turn.steps);
        let [first, second] = turn.dice.faces();
        let initial = say!(language, "initial", side = turn.side.key());
        frames.push(Frame {
            side: Some(turn.side as usize),
            dice: Some(turn.dice.faces()),
            caption: format!(
                "{}. {} {}: {written}",
                turn.number,
                who(turn.side, None, language),
                turn.dice
            ),
            made: on_whites_board(&turn.steps, turn.side),
            row: vec![
                format!("{}. {initial} {first}:{second}", turn.number),
                written,
            ],
            ..Frame::at(&turn.before, cube)
        });
    }
    let ending = match game.judged.result {
        Some(result) => result_sentence(result, language),
        None => say!(language, "analysis-no-result"),
    };
    frames.push(Frame {
        caption: ending.clone(),
        row: vec![ending],
        ..Frame::at(&game.judged.end, cube)
    });
    frames
}
