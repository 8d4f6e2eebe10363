//! Reads the values of the tags that a replay depends on.

use super::grammar::event::{Phrase, yes_or_no};
use super::grammar::names::Names;
use super::grammar::words::{Word, whole_word, words};
use super::protocol::{is_bye, is_round_tag, round_named};
use super::start::start_position;
use crate::record::{
    Assumed, Assumption, BadSetting, Event, Key, Numbering, Record, Setup, Span, Variant, folded,
    has_unread,
};
use crate::rules::{BySide, Side};

/// Fills in a record's setup. A value that is left out as unreadable becomes an assumption.
pub(super) fn read_setup(record: &mut Record) {
    let tags = &record.tags;
    let mut ignored = Vec::new();
    let mut setup = Setup::default();
    if let Some(text) = tags.get(Key::Rules) {
        match text.parse() {
            Ok(book) => setup.book = Some(book),
            Err(error) => setup.unreadable.push(BadSetting::Rules(error.0)),
        }
    }
    if let Some(text) = tags.get(Key::Numbering) {
        setup.numbering = Numbering::named(text);
        if setup.numbering.is_none() {
            setup.unreadable.push(BadSetting::Numbering);
        }
    }
    if let Some(text) = tags.get(Key::Position) {
        match start_position(text, setup.numbering, record) {
            Ok(position) => setup.position = Some(position),
            Err(error) => setup.unreadable.push(BadSetting::Position(error.0)),
        }
    }
    if let Some(text) = tags.get(Key::Match) {
        setup.match_length = match_length(text);
        if setup.match_length.is_none() {
            ignored.push((Assumed::NoMatch, tags.span(Key::Match), text));
        }
    }
    if let Some(text) = tags.get(Key::Score) {
        setup.score = score(text);
        if setup.score.is_none() && setup.match_length.is_some() {
            setup.unreadable.push(BadSetting::Score);
        }
    }
    if let Some(text) = tags.get(Key::Crawford) {
        setup.crawford = yes_or_no(text.as_bytes());
        if setup.crawford.is_none() {
            ignored.push((Assumed::NoCrawford, tags.span(Key::Crawford), text));
        }
    }
    let names = Names(BySide::from_fn(|side| tags.player(side)));
    for tag in tags
        .iter()
        .filter(|tag| tag.key.is_none() && !matches!(tag.value.trim(), "" | "?"))
    {
        if let Some(what) = read_rarer_tag(tag.name, tag.value.trim(), &names, &mut setup) {
            ignored.push((what, None, tag.value));
        }
    }
    for (what, span, text) in ignored {
        let span: Span = span.unwrap_or(record.first_line());
        record.assumptions.push(Assumption {
            what,
            span,
            unread: text.into(),
        });
    }
    setup.keeps_length = record.setup.keeps_length;
    setup.is_bye = record.turns().next().is_none()
        && !record.events.is_empty()
        && !has_unread(record)
        && record.tags.player(Side::Black).is_some_and(is_bye);
    record.setup = setup;
    take_score_for_result(record);
}

/// Outside a match, a `Score` with no moves under it is the result.
fn take_score_for_result(record: &mut Record) {
    if record.events.is_empty()
        && !record.tags.has(Key::Match)
        && let (Some(BySide([white, black])), Some(span)) =
            (record.setup.score, record.tags.span(Key::Score))
        && let Ok(action) = Phrase::of_score(white, black).action()
    {
        record.events.push(Event {
            action,
            side: None,
            span,
        });
    }
}

/// Reads a tag that has no [`Key`] but bears on the setup: the Jacoby rule, the variant, the round or who starts.
/// Returns what is assumed if its value cannot be read.
fn read_rarer_tag(name: &str, value: &str, names: &Names, setup: &mut Setup) -> Option<Assumed> {
    // `Jacobi rule` is the same as `Jacoby`.
    let is_jacoby = words(name.as_bytes()).any(|word| word == Word::Jacoby);
    match whole_word(name.as_bytes()) {
        _ if is_jacoby => match yes_or_no(value.as_bytes()) {
            Some(is_on) => setup.jacoby = is_on,
            None => return Some(Assumed::NoJacoby),
        },
        Word::Variant => {
            let is_label_of_program = name.eq_ignore_ascii_case("variation");
            setup.variant = variant(value, is_label_of_program);
            if matches!(setup.variant, Variant::Doubtful(_)) && !is_label_of_program {
                return Some(Assumed::LongNardy);
            }
        }
        _ if is_round_tag(name) => setup.round = round_named(value),
        _ if is_starter_tag(name) => setup.starter = names.whole_side(value.as_bytes()),
        _ => {}
    }
    None
}

/// `First`, `First move` or `Первый ход`.
pub(super) fn is_starter_tag(name: &str) -> bool {
    let is_part = |word| matches!(word, Word::Starts | Word::Move | Word::Player | Word::To);
    words(name.as_bytes()).any(|word| word == Word::Starts) && words(name.as_bytes()).all(is_part)
}

/// The game that a tag's value names. `is_label_of_program` says that the tag is `Variation`, in which programs for
/// backgammon write `Backgammon` above long nardy too. There that value is only doubtful.
fn variant(name: &str, is_label_of_program: bool) -> Variant {
    const BACKGAMMON: &str = "backgammon бэкгэммон бэкгаммон";
    const OTHERS: &str = "short коротк crazy бешен хачапури khachapuri гюльбар gulbar hyper гипер nackgammon fevga февга \
                          plakoto плакото portes tavla тавла tapa тапа acey moultezim ";
    const LONG: &str =
        "long длин nard нард classic классич классик standard стандарт sport спорт обычн";
    let spelling: String = name.chars().map(folded).collect();
    let is_among = |stems: &str| stems.split_whitespace().any(|stem| spelling.contains(stem));
    if is_among(OTHERS) {
        Variant::Other(name.into())
    } else if is_among(LONG) {
        Variant::LongNardy
    } else if is_among(BACKGAMMON) && !is_label_of_program {
        Variant::Other(name.into())
    } else {
        Variant::Doubtful(name.into())
    }
}

/// `7`, `7 points`, `to 7` or `до 7`.
fn match_length(text: &str) -> Option<u32> {
    text.split_whitespace()
        .find(|&word| word != "до" && word != "to")?
        .parse()
        .ok()
}

/// `2-1` or `2:1`.
fn score(text: &str) -> Option<BySide<u32>> {
    let (white, black) = text.split_once(['-', ':', '–', '—'])?;
    Some(BySide([
        white.trim().parse().ok()?,
        black.trim().parse().ok()?,
    ]))
}
