//! What may make the standings wrong, and what to do about it.

use crate::pipeline::MAX_GAMES_COMPARED;
use crate::report::labels::player_name;
use crate::stats::Figures;
use crate::words::plain::{QUOTE_LIMIT, brief, plain};
use crate::words::{Language, say};

const NAMESAKES_SHOWN: usize = 10;

pub(crate) fn cautions(figures: &Figures, language: Language) -> Vec<String> {
    let all = &figures.overview;
    let mut notes = Vec::new();
    if all.repeats > 0 {
        let id = if all.games > MAX_GAMES_COMPARED {
            "caution-repeats-among-first"
        } else {
            "caution-repeats"
        };
        notes.push(say!(
            language,
            id,
            games = all.repeats,
            limit = MAX_GAMES_COMPARED
        ));
    }
    if all.unnamed > 0 {
        notes.push(say!(language, "caution-unnamed", games = all.unnamed));
    }
    if all.unreadable_stakes > 0 {
        let stake = brief(&figures.unreadable_stake, QUOTE_LIMIT);
        notes.push(say!(
            language,
            "players-bad-stakes",
            games = all.unreadable_stakes,
            stake = stake
        ));
    }
    for [name, other] in figures.namesakes.iter().take(NAMESAKES_SHOWN) {
        let line = format!("{} = {}", plain(name), plain(other));
        notes.push(say!(
            language,
            "caution-namesakes",
            name = player_name(name),
            other = player_name(other),
            line = line
        ));
    }
    notes
}
