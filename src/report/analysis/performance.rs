//! Tables of how well sides or players played, and how lucky they were.

use crate::analysis::{Decisions, Performance, PlayerReview, RATING_SCALE};
use crate::report::document::{ReportBlock, ReportBuilder};
use crate::report::labels::player_name;
use crate::shares::ratio;
use crate::stats::DiceVerdict;
use crate::words::{Language, say};

/// The headings over [`side_row`].
pub(super) const SIDE_COLUMNS: [&str; 5] = ["side", "error-rate", "mistakes", "blunders", "luck"];

pub(super) fn side_row(who: String, total: &Performance, language: Language) -> Vec<String> {
    vec![
        who,
        language.decimal(total.plays.error_rate(), 4),
        language.count(total.plays.mistakes),
        language.count(total.plays.blunders),
        language.signed(total.luck, 2),
    ]
}

/// The headings over [`cube_row`]. `who` is that of the column of sides or of players.
pub(super) fn cube_columns(who: &str) -> [&str; 4] {
    [who, "cube-decisions", "cube-errors", "cube-loss"]
}

pub(super) fn cube_row(who: String, total: &Performance, language: Language) -> Vec<String> {
    vec![
        who,
        language.count(total.cube.count),
        language.count(total.cube.mistakes + total.cube.blunders),
        language.decimal(total.cube.loss, 3),
    ]
}

fn rating(decisions: &Decisions, language: Language) -> String {
    if decisions.count == 0 {
        return "–".into();
    }
    language.decimal(RATING_SCALE * decisions.error_rate(), 1)
}

/// The tables by player, over many games.
pub(crate) fn players(players: &[PlayerReview], language: Language) -> Vec<ReportBlock> {
    let mut page = ReportBuilder::new(language, None);
    page.heading("heading-by-player");
    let columns = [
        "player",
        "games",
        "decisions",
        "best-plays",
        "error-rating",
        "mistakes",
        "blunders",
    ];
    page.list(&columns, 1, players.iter(), |player, language| {
        play_row(player, language)
    });
    page.text(say!(language, "analysis-rating-note"));

    page.subheading("analysis-by-stage");
    let columns = ["player", "opening", "middle", "ending"];
    page.list(&columns, 1, players.iter(), |player, language| {
        let mut row = vec![player_name(&player.name)];
        for stage in &player.total.by_stage {
            row.push(rating(stage, language));
        }
        row
    });
    if players.iter().any(|player| player.total.cube.count > 0) {
        page.subheading("analysis-cube");
        let columns = cube_columns("player");
        page.list(&columns, 1, players.iter(), |player, language| {
            cube_row(player_name(&player.name), &player.total, language)
        });
    }
    luck(&mut page, players);
    page.blocks
}

fn play_row(player: &PlayerReview, language: Language) -> Vec<String> {
    let plays = &player.total.plays;
    let mut with_interval = rating(plays, language);
    if let Some(margin) = plays.margin() {
        with_interval += &format!(" ±{}", language.decimal(RATING_SCALE * margin, 1));
    }
    vec![
        player_name(&player.name),
        language.count(player.total.games),
        language.count(plays.count),
        language.rate(ratio(plays.best, plays.count)),
        with_interval,
        language.count(plays.mistakes),
        language.count(plays.blunders),
    ]
}

fn luck(page: &mut ReportBuilder, players: &[PlayerReview]) {
    let language = page.language;
    page.subheading("column-luck");
    let columns = ["player", "rolls", "luck-a-game", "luck-score", "verdict"];
    page.list(&columns, 1, players.iter(), |player, language| {
        let verdict = match player.luck_verdict {
            DiceVerdict::Fair => "fair",
            DiceVerdict::Suspicious => "odd",
            DiceVerdict::TooFewRolls => "few",
            DiceVerdict::BiasedSample => "biased",
        };
        vec![
            player_name(&player.name),
            language.count(player.total.rolls),
            language.signed(player.total.luck / player.total.games as f64, 2),
            player
                .luck_score()
                .map_or("–".into(), |score| language.signed(score, 1)),
            say!(language, "dice-verdict", verdict = verdict),
        ]
    });
    let suspects: Vec<_> = players
        .iter()
        .filter(|player| player.luck_verdict == DiceVerdict::Suspicious)
        .collect();
    for player in &suspects {
        let score = player.luck_score().unwrap_or(0.0);
        let way = if score > 0.0 { "good" } else { "bad" };
        page.lead(say!(
            language,
            "analysis-odd-luck",
            name = player_name(&player.name),
            way = way,
            score = language.decimal(score.abs(), 1)
        ));
    }
    if !suspects.is_empty() {
        page.text(say!(language, "dice-caution"));
    }
}
