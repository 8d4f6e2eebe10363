//! Jellyfish `.mat`. Games in a row with the same headers and players make one match or money session.

use std::io::Write as _;

use super::transcript::write_tag;
use super::{size, tags};
use crate::record::{Action, Claim, Key, date};
use crate::replay::{Code, Finding, Game, MatchScore};
use crate::report::plain::plain;
use crate::rules::{BySide, Ending, Side, write_move};

const LEFT_COLUMN: usize = 28;

pub(super) struct MatGame {
    headers: Vec<u8>,
    names: BySide<String>,
    /// Its place in its file: a game that a filter dropped must not leave a gap in the score.
    number: u64,
    match_score: Option<MatchScore>,
    won: BySide<u32>,
    rows: Vec<u8>,
}

/// Lays cells out in the two columns.
#[derive(Default)]
struct Rows {
    text: Vec<u8>,
    count: u32,
    /// Where the left cell of the last row begins, while its right one is free.
    open: Option<usize>,
}

impl Rows {
    fn cell(&mut self, side: Side, numbered: bool) -> &mut Vec<u8> {
        if side == Side::White || self.open.is_none() {
            self.count += 1;
            let _ = if numbered {
                write!(self.text, "\n{:>3}) ", self.count)
            } else {
                write!(self.text, "\n     ")
            };
            self.open = Some(self.text.len());
        }
        if let Some(start) = self.open.take_if(|_| side == Side::Black) {
            self.text
                .resize((start + LEFT_COLUMN).max(self.text.len() + 1), b' ');
        }
        &mut self.text
    }
}

impl MatGame {
    pub fn of(game: &Game) -> MatGame {
        let (judged, mut rows, mut cube) = (game.judged, Rows::default(), 1u32);
        // The form has no place for an opening throw or a forfeit. Where they matter, they go in lines that others take for comments.
        let is_about_opening = |finding: &Finding| {
            matches!(
                finding.code(),
                Code::OpeningTie | Code::WrongStarter | Code::OpeningDice
            )
        };
        let has_bad_opening = judged.findings.iter().any(is_about_opening);
        for (event, act) in game.events() {
            let _ = match event.action {
                Action::Turn(turn) => {
                    let ([first, second], cell) = (turn.dice.faces(), rows.cell(act.side, true));
                    cell.extend_from_slice(&[b'0' + first, b'0' + second, b':']);
                    if turn.first_segment < turn.end_segment {
                        cell.push(b' ');
                        write_move(game.segments(&turn, act.side), cell);
                    }
                    Ok(())
                }
                Action::Double(value) => write!(
                    rows.cell(act.side, true),
                    " Doubles => {}",
                    value.unwrap_or(cube.saturating_mul(2))
                ),
                Action::Take => {
                    cube = cube.saturating_mul(2);
                    write!(rows.cell(act.side, true), " Takes")
                }
                Action::Drop => write!(rows.cell(act.side, true), " Drops"),
                Action::Opening(dice) if has_bad_opening => {
                    write!(rows.text, "\n; Opening: {dice}")
                }
                _ => Ok(()),
            };
        }
        let (claim, mut won) = (judged.claim.unwrap_or_default(), BySide([0; 2]));
        if let Some(winner) = claim
            .winner
            .or(judged.result.and_then(|result| result.winner))
        {
            let by_kind = claim.kind.map(|kind| cube.saturating_mul(kind.points()));
            won[winner] = claim
                .points
                .or(by_kind)
                .or(judged.result.map(|result| result.points))
                .unwrap_or(cube);
            let ends_match = judged
                .match_score
                .and_then(|match_score| match_score.needed_by(winner))
                .is_some_and(|needed| won[winner] >= needed);
            let points = size(Claim {
                points: Some(won[winner]),
                ..Claim::default()
            });
            rows.open = None;
            let _ = write!(
                rows.cell(winner, false),
                " Wins{points}{}",
                if ends_match { " and the match" } else { "" }
            );
            if judged.turns > 0
                && judged
                    .result
                    .is_some_and(|result| result.end == Ending::Forfeit)
            {
                let _ = write!(rows.text, "\n; Result: {} wins by forfeit", winner.title());
            }
        }
        let name = |side: Side| {
            game.player(side).map_or(side.title().into(), |name| {
                plain(name).replace([':', '#', '{', '[', ';'], " ")
            })
        };
        MatGame {
            headers: headers(game),
            names: BySide::from_fn(name),
            number: game.number,
            match_score: judged.match_score,
            won,
            rows: rows.text,
        }
    }
}

fn headers(game: &Game) -> Vec<u8> {
    let (book, mut headers) = (game.judged.book.to_string(), Vec::new());
    for (key, name, value) in tags(game, &book)
        .filter(|(key, ..)| !matches!(key, Some(Key::White | Key::Black | Key::Match | Key::Score)))
    {
        headers.extend_from_slice(b"; ");
        match key {
            Some(Key::Date) => write_tag(
                "EventDate",
                &date(value).map_or(value.into(), |day| day.to_string().replace('-', ".")),
                &mut headers,
            ),
            _ => write_tag(name, value, &mut headers),
        }
    }
    let _ = writeln!(
        headers,
        "\n {} point match",
        game.judged
            .match_score
            .map_or(0, |match_score| match_score.length)
    );
    headers
}

/// The match that is being written.
#[derive(Default)]
pub(super) struct Match {
    headers: Vec<u8>,
    names: BySide<String>,
    last_number: u64,
    games: u64,
    score: BySide<u32>,
}

impl Match {
    pub fn write(&mut self, game: &MatGame, out: &mut Vec<u8>) {
        let follows = game
            .match_score
            .is_none_or(|match_score| match_score.continues && game.number == self.last_number + 1);
        let same_players = self.names == game.names
            || (game.match_score.is_some() && self.names.0.iter().eq(game.names.0.iter().rev()));
        if !(follows && same_players && self.headers == game.headers) {
            out.extend_from_slice(&game.headers);
            *self = Match {
                headers: game.headers.clone(),
                names: game.names.clone(),
                ..Match::default()
            };
        }
        let score = game
            .match_score
            .map_or(self.score, |match_score| match_score.score);
        (self.games, self.last_number) = (self.games + 1, game.number);
        self.score = BySide::from_fn(|side| score[side].saturating_add(game.won[side]));
        let [white, black] =
            Side::BOTH.map(|side| format!("{} : {}", game.names[side], score[side]));
        let _ = write!(out, "\n Game {}\n {white:<31} {black}", self.games);
        out.extend_from_slice(&game.rows);
        out.extend_from_slice(b"\n\n");
    }
}
