//! What is said between and after a game's turns: the cube, a resignation and the result.

use super::players::{Cast, Likeness};
use super::senses::{Senses, Topic, facts};
use super::talk::{Talk, Term, colour_of, has_known_word};
use crate::read::grammar::event::{is_no_result, result, yes_or_no};
use crate::read::grammar::heading::game_heading;
use crate::read::grammar::names::Names;
use crate::read::grammar::words::{Verb, Word, whole_word};
use crate::read::layout::fields::meaning_of_name;
use crate::read::layout::labels::Mover;
use crate::read::layout::marks::{
    Fingerprint, Mark, MarkKind, Meaning, lines, text_under, unescaped,
};
use crate::record::{Action, Assumed, Claim, Event, Key, Span};
use crate::rules::{Ending, ResultKind, Side};

/// What a line between two turns is about.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::read::layout) enum LineKind {
    /// How a game ended.
    Closing,
    /// Which game begins, or who plays it.
    Heading,
    Other,
}

pub(in crate::read::layout) fn line_kind(line: &[Mark], text: &str, senses: &Senses) -> LineKind {
    let is_ending = |mark: &Mark| {
        matches!(
            mark.kind,
            MarkKind::Event(_, Some(Meaning::Resign | Meaning::Forfeit | Meaning::Drop))
        )
    };
    let names_winner = facts(line, text, senses).any(|fact| fact.sense.topic == Topic::Winner);
    let has_play = line.iter().any(Mark::is_play);
    if line.iter().any(is_ending)
        || (names_winner
            && !has_play
            && line
                .iter()
                .any(|mark| matches!(mark.kind, MarkKind::Event(..))))
    {
        return LineKind::Closing;
    }
    let mut is_heading = false;
    let mut colours = [false; 2];
    for (at, mark) in line.iter().enumerate().filter(|(_, mark)| mark.is_word()) {
        let has_colon = line
            .get(at + 1)
            .is_some_and(|next| matches!(next.kind, MarkKind::Sign(':' | '"' | '-')));
        let is_in_tag = line[0].kind == MarkKind::Sign('[') && at == 1;
        match whole_word(mark.text(text).as_bytes()) {
            Word::Tag(_) | Word::Result if is_in_tag => return LineKind::Heading,
            Word::Opening | Word::Starts => is_heading |= at < 3 && line.len() > 3 && has_colon,
            Word::Result
            | Word::Kind(ResultKind::Mars)
            | Word::Verb(Verb::Wins | Verb::Loses | Verb::Resigns | Verb::Forfeits) => {
                return LineKind::Closing;
            }
            Word::Tag(Key::Score) if !is_heading => return LineKind::Closing,
            Word::Game => {
                is_heading |= game_heading(&text.as_bytes()[mark.span.start as usize..]).is_ok()
                    || (at > 0
                        && at < 5
                        && line[..at]
                            .iter()
                            .any(|mark| matches!(mark.kind, MarkKind::Number(1..=30))))
            }
            Word::Side(side) => colours[side as usize] = true,
            Word::Versus => is_heading = true,
            _ => {}
        }
    }
    let written = text_under(line, text);
    if is_heading || colours == [true; 2] {
        LineKind::Heading
    } else if crate::read::grammar::event::is_bare_result(written.as_bytes()) {
        LineKind::Closing
    } else {
        LineKind::Other
    }
}

/// What a passage says happened, or a doubt that it leaves.
pub(in crate::read::layout) enum Statement {
    Event(Event),
    Doubt(Assumed, Span),
}

fn side_of_term(term: &Term, cast: &Cast) -> Option<Side> {
    match term {
        Term::Colour(side) => Some(*side),
        Term::Name(name) | Term::Plain(name) => {
            Some(cast.side(cast.mentioned(name, Likeness::Same)?))
        }
        _ => None,
    }
}

fn side_of_value(value: &str, cast: &Cast) -> Option<Side> {
    let value = unescaped(value);
    let mut called = Mover::BOTH
        .into_iter()
        .filter(|&mover| cast.players[mover as usize].is_called(&value));
    let mover = called.next().filter(|_| called.next().is_none());
    mover
        .map(|mover| cast.side(mover))
        .or(colour_of(&value).filter(|_| cast.colour_of_first.is_some()))
}

fn side_of_sender(talk: &Talk, cast: &Cast) -> Option<Side> {
    side_of_value(talk.sender.as_ref()?, cast)
}

/// The side that a row or a line is by.
fn side_of_line(line: &[Mark], text: &str, cast: &Cast) -> Option<Side> {
    let mut labels = line.iter().filter(|mark| mark.is_label());
    labels
        .find_map(|label| side_of_value(label.text(text), cast))
        .or_else(|| {
            let talk = Talk::of(line, text, &cast.aliases());
            talk.terms
                .iter()
                .find_map(|term| side_of_term(term, cast))
                .or(side_of_sender(&talk, cast))
        })
}

/// Whether [`cube_actions`] is worth a call. The same few words stand between most turns, so `plain_words` keeps those
/// that have been looked up.
pub(in crate::read::layout) fn may_have_cube(
    marks: &[Mark],
    text: &str,
    plain_words: &mut Vec<Fingerprint>,
) -> bool {
    const WORDS_KEPT: usize = 16;
    marks.iter().any(|mark| match mark.kind {
        MarkKind::Event(_, meaning) => meaning.is_some(),
        MarkKind::Word(word) if !plain_words.contains(&word) => {
            let is_offer = whole_word(mark.text(text).as_bytes()) == Word::Verb(Verb::Doubles);
            if !is_offer && plain_words.len() < WORDS_KEPT {
                plain_words.push(word);
            }
            is_offer
        }
        _ => false,
    })
}

/// The doubles and their answers in what stands between two turns. In talk, a word such as `double` or `take` is as
/// likely about the dice or a checker, so it counts only where an answer follows an offer.
pub(in crate::read::layout) fn cube_actions(
    marks: &[Mark],
    text: &str,
    cast: &Cast,
) -> Vec<Statement> {
    let mut events = Vec::new();
    let mut is_in_words = false;
    // The word of `threw double 6s` is a part of the roll.
    let marks = match marks {
        [talk @ .., last]
            if last.is_word()
                && whole_word(last.text(text).as_bytes()) == Word::Verb(Verb::Doubles) =>
        {
            talk
        }
        _ => marks,
    };
    for (index, line) in lines(marks).enumerate() {
        let is_row_of_turn = index == 0 || !line.last().is_some_and(Mark::ends_line);
        for mark in line {
            let action = match mark.kind {
                // On the row of a move, a status such as `accepted` is the server's answer to that move.
                MarkKind::Event(_, Some(Meaning::Take | Meaning::Drop))
                    if is_row_of_turn && events.is_empty() =>
                {
                    continue;
                }
                MarkKind::Event(_, Some(Meaning::Double)) => Action::Double(None),
                MarkKind::Event(_, Some(Meaning::Take)) => Action::Take,
                MarkKind::Event(_, Some(Meaning::Beaver)) => Action::Beaver(None),
                MarkKind::Event(_, Some(Meaning::Drop)) => Action::Drop,
                MarkKind::Word(_) => match (whole_word(mark.text(text).as_bytes()), events.len()) {
                    (Word::Verb(Verb::Doubles), 0) => Action::Double(None),
                    (Word::Verb(Verb::Takes), 1) => Action::Take,
                    (Word::Verb(Verb::Beavers), 1) => Action::Beaver(None),
                    (Word::Verb(Verb::Drops) | Word::Pass, 1) => Action::Drop,
                    _ => continue,
                },
                _ => continue,
            };
            is_in_words |= mark.is_word();
            // A line may have both the offer and its answer, so in words only the offer's side is looked for.
            let side = if is_in_words && !events.is_empty() {
                None
            } else {
                side_of_line(line, text, cast)
            };
            events.push((
                Event {
                    action,
                    side,
                    span: mark.span,
                },
                line,
            ));
        }
    }
    match events[..] {
        [(_, line)] if is_in_words => {
            let talk = Talk::of(line, text, &cast.aliases());
            let is_plain = talk
                .terms
                .iter()
                .all(|term| !matches!(term, Term::Plain(_) | Term::Sign('!')));
            let has_side = talk
                .terms
                .iter()
                .any(|term| side_of_term(term, cast).is_some());
            Vec::from_iter(
                Some(Statement::Doubt(Assumed::NoCube, talk.span)).filter(|_| is_plain && has_side),
            )
        }
        _ => events
            .into_iter()
            .map(|(event, _)| Statement::Event(event))
            .collect(),
    }
}

/// How a game's text or fields say that it ended.
///
/// `closing` follows its last turn, and `all` is the whole game. `may_be_running` says that the same two have played
/// the game before, so that figures may be the score of their match.
pub(in crate::read::layout) fn outcome(
    closing: &[Mark],
    all: &[Mark],
    text: &str,
    senses: &Senses,
    cast: &Cast,
    is_played_out: bool,
    may_be_running: bool,
) -> Vec<Statement> {
    let mut statements = logged_outcome(all, text, senses, cast, is_played_out);
    for line in lines(closing).filter(|_| !is_played_out) {
        let end = line.iter().find_map(|mark| match mark.kind {
            MarkKind::Event(_, Some(Meaning::Resign)) => Some((Ending::Resignation, mark.span)),
            MarkKind::Event(_, Some(Meaning::Forfeit)) => Some((Ending::Forfeit, mark.span)),
            _ => None,
        });
        if let (Some((end, span)), Some(loser)) = (end, side_of_line(line, text, cast)) {
            let claim = Claim {
                winner: Some(loser.opponent()),
                ..Claim::default()
            };
            statements.insert(
                0,
                Statement::Event(Event {
                    action: Action::Concede(end, claim),
                    side: Some(loser),
                    span,
                }),
            );
        }
    }
    let mut unread = None;
    let mut has_winner = false;
    for talk in Talk::of_lines(closing, text, &cast.aliases())
        .iter()
        .take(20)
    {
        let sentences = talk
            .terms
            .split(|term| matches!(term, Term::Sign('.' | '!')));
        let events: Vec<Event> = sentences
            .filter_map(|terms| stated_event(terms, talk, cast, may_be_running))
            .collect();
        if events.is_empty()
            && (talk.has_unknown_words()
                || talk.has(|word| matches!(word, Word::Result | Word::Verb(_))))
        {
            unread.get_or_insert(talk.span);
        }
        for event in events
            .into_iter()
            .filter(|event| !is_played_out || !matches!(event.action, Action::Concede(..)))
        {
            has_winner |= match event.action {
                Action::Concede(..) => true,
                Action::Result(claim) | Action::LoggedResult(claim) => claim.winner.is_some(),
                _ => false,
            };
            statements.push(Statement::Event(event));
        }
    }
    if let Some(span) = unread.filter(|_| !is_played_out && !has_winner) {
        statements.push(Statement::Doubt(Assumed::NoResult, span));
    }
    statements
}

/// A sentence counts only if the grammar reads all of it, once its names have been put as colours.
fn stated_event(terms: &[Term], talk: &Talk, cast: &Cast, may_be_running: bool) -> Option<Event> {
    let mut sentence = String::new();
    let mut is_subject = true;
    let mut sides = 0;
    for (at, term) in terms.iter().enumerate() {
        match term {
            Term::Known(Word::Result, _) => {}
            Term::Known(_, word) | Term::Figures(word) => sentence += word,
            Term::Sign(sign @ ('-' | ':' | ',')) => sentence.push(*sign),
            Term::Sign('?') => return None,
            Term::Sign(_) | Term::Break => {}
            _ => {
                let side = side_of_term(term, cast)?;
                // `north (white)` says one thing twice.
                if !sentence.trim_end().ends_with(side.title()) {
                    sentence += side.title();
                    sides += 1;
                }
                let is_object = |word| {
                    matches!(
                        word,
                        Word::Filler | Word::To | Word::From | Word::Verb(Verb::Loses)
                    )
                };
                is_subject &=
                    at == 0 || !matches!(terms[at - 1], Term::Known(word, _) if is_object(word));
            }
        }
        sentence.push(' ');
    }
    let ([], mut phrase) = result(sentence.trim().as_bytes(), &Names::default()).ok()? else {
        return None;
    };
    let has = |wanted: Word| has_known_word(terms, |word| word == wanted);
    let has_figures = terms.iter().any(|term| matches!(term, Term::Figures(_)));
    if matches!(phrase.verb, Some(Verb::Resigns | Verb::Forfeits)) && sides == 0 {
        phrase.side = side_of_sender(talk, cast);
    }
    // A name by itself may be a signature, and figures by themselves are White's first only if someone is White.
    let is_only_name = phrase.verb.is_none()
        && sides > 0
        && !has(Word::Result)
        && !has_known_word(terms, |word| matches!(word, Word::Kind(_)));
    let is_running_score =
        has_figures && may_be_running && (has(Word::Tag(Key::Score)) || has(Word::Tag(Key::Match)));
    if is_only_name
        || (sides == 0 && has_figures && (cast.colour_of_first.is_none() || is_running_score))
    {
        return None;
    }
    // Figures alone may be for the players in another order than that of the colours.
    let is_sure = cast.is_order_stated
        && is_subject
        && sides == 1
        && talk.sender.is_none()
        && cast.doubts.is_empty();
    let action = match phrase.without_running_score().action().ok()? {
        Action::Result(claim) if claim.kind == Some(ResultKind::Draw) && has_figures => {
            return None;
        }
        // Some write `1-0` for any win, and figures may count the stake, so they never make an error here.
        Action::Result(mut claim) => {
            claim.points = None;
            if is_sure {
                Action::Result(claim)
            } else {
                Action::LoggedResult(claim)
            }
        }
        action @ Action::Concede(..) => action,
        _ => return None,
    };
    Some(Event {
        action,
        side: phrase.side,
        span: talk.span,
    })
}

/// The last winner that the fields of a game name, with how they say that it won.
fn logged_outcome(
    marks: &[Mark],
    text: &str,
    senses: &Senses,
    cast: &Cast,
    is_played_out: bool,
) -> Vec<Statement> {
    let mut claim = Claim::default();
    let mut span = None;
    let mut unread = None;
    let mut has_mars = false;
    for fact in facts(marks, text, senses).rev() {
        let value = fact.value;
        match fact.sense.topic {
            topic @ (Topic::Winner | Topic::Loser)
                if claim.winner.is_none() && !is_no_result(value) =>
            {
                match side_of_value(value, cast) {
                    Some(side) => {
                        claim.winner = Some(if topic == Topic::Winner {
                            side
                        } else {
                            side.opponent()
                        });
                        span = Some(fact.mark.span);
                    }
                    None if yes_or_no(value.as_bytes()).is_some() && value.len() > 1 => {}
                    None => unread = unread.or(Some(fact.mark.span)),
                }
            }
            Topic::Mars if !std::mem::replace(&mut has_mars, true) => {
                claim.kind = claim.kind.or(yes_or_no(value.as_bytes())
                    .filter(|&is_mars| is_mars)
                    .map(|_| ResultKind::Mars));
            }
            Topic::Ending => match (whole_word(value.as_bytes()), meaning_of_name(value)) {
                (_, Some(Meaning::Resign)) => claim.end = claim.end.or(Some(Ending::Resignation)),
                (_, Some(Meaning::Forfeit)) | (Word::Time, _) => {
                    claim.end = claim.end.or(Some(Ending::Forfeit))
                }
                // A `normal` end may be a mars too.
                (Word::Kind(ResultKind::Mars), _) => claim.kind = Some(ResultKind::Mars),
                _ => {}
            },
            _ => {}
        }
    }
    if is_played_out {
        claim.end = None;
    }
    match (span, unread) {
        (Some(span), _) => vec![Statement::Event(Event {
            action: Action::LoggedResult(claim),
            side: None,
            span,
        })],
        (None, Some(span)) => vec![Statement::Doubt(Assumed::NoResult, span)],
        (None, None) => Vec::new(),
    }
}
