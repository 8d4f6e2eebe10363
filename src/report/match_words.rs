//! Where a game stands in its match, in words.

use super::labels::player_name;
use crate::analysis::is_crawford_game;
use crate::replay::Game;
use crate::rules::Side;
use crate::words::{Language, say};

fn name(game: &Game, side: Side, language: Language) -> String {
    game.player(side)
        .map_or_else(|| say!(language, "side", side = side.key()), player_name)
}

/// `Match to 5. The score is north 4, south 2. This is the Crawford game.`
pub(crate) fn match_before(game: &Game, language: Language) -> Option<String> {
    let before = game
        .judged
        .match_score
        .filter(|before| before.length > 0 && !game.judged.is_whole_match)?;
    let [white, black] =
        Side::BOTH.map(|side| format!("{} {}", name(game, side, language), before.score[side]));
    let crawford = if is_crawford_game(game) { "yes" } else { "no" };
    Some(say!(
        language,
        "match-before",
        length = before.length,
        white = white,
        black = black,
        crawford = crawford
    ))
}

/// `north wins the match 5-2.`, if the game ends it.
pub(crate) fn match_after(game: &Game, language: Language) -> Option<String> {
    let result = game.judged.result?;
    let score = game.judged.match_score?.won_by(result)?;
    let winner = result.winner?;
    let points = format!("{}-{}", score[winner], score[winner.opponent()]);
    Some(say!(
        language,
        "match-after",
        name = name(game, winner, language),
        score = points
    ))
}
