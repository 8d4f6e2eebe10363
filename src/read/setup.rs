//! Reads the values of the tags that a replay depends on.

use crate::record::{BadSetting, Key, Numbering, Setup, Tags};
use crate::rules::BySide;

pub(super) fn setup(tags: &Tags) -> Setup {
    let mut setup = Setup::default();
    if let Some(text) = tags.get(Key::Rules) {
        match text.parse() {
            Ok(book) => setup.book = Some(book),
            Err(error) => setup.unreadable.push(BadSetting::Rules(error.0)),
        }
    }
    if let Some(text) = tags.get(Key::Position) {
        match text.parse() {
            Ok(position) => setup.position = Some(position),
            Err(error) => setup.unreadable.push(BadSetting::Position(error.0)),
        }
    }
    if let Some(text) = tags.get(Key::Numbering) {
        setup.numbering = numbering(text);
        if setup.numbering.is_none() {
            setup.unreadable.push(BadSetting::Numbering);
        }
    }
    setup.match_length = tags.get(Key::Match).and_then(match_length);
    if let Some(text) = tags.get(Key::Score) {
        setup.score = score(text);
        if setup.score.is_none() && setup.match_length.is_some() {
            setup.unreadable.push(BadSetting::Score);
        }
    }
    setup.crawford = tags.get(Key::Crawford).map(is_on);
    setup
}

fn numbering(name: &str) -> Option<BySide<Numbering>> {
    use Numbering::{Down12, Down24, Up1, Up13};
    let name = name.trim().to_lowercase().replace([' ', '_'], "-");
    let by_side = match name.as_str() {
        "own" => [Down24, Down24],
        "white-24" => [Down24, Down12],
        "black-24" => [Down12, Down24],
        "rising" => [Up1, Up1],
        "white-1" => [Up1, Up13],
        "black-1" => [Up13, Up1],
        _ => return None,
    };
    Some(BySide(by_side))
}

/// `7`, `7 points` or `до 7`.
fn match_length(text: &str) -> Option<u32> {
    text.split_whitespace()
        .find(|&word| word != "до")?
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

fn is_on(text: &str) -> bool {
    ["on", "yes", "true", "1", "да"].contains(&text.trim().to_lowercase().as_str())
}
