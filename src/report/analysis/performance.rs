//! Tables of how well sides or players played, and how lucky they were.

use crate::analysis::{Decisions, Performance, PlayerReview, RATING_SCALE, Stage};
use crate::report::document::{ReportBlock, ReportBuilder};
use crate::report::labels::player_name;
use crate::shares::ratio;
use crate::stats::DiceVerdict;
use crate::words::{Language, say};

/// The headings over [`cells`].
pub(super) const COLUMNS: [&str; 4] = ["error-rate", "mistakes", "blunders", "luck"];

pub(super) fn cells(total: &Performance, language: Language) -> [String; 4] {
    [
        language.decimal(total.plays.error_rate(), 4),
        language.count(total.plays.mistakes),
        language.count(total.plays.blunders),
        language.signed(total.luck, 2),
    ]
}

/// The headings over [`cube_cells`].
pub(super) const CUBE_COLUMNS: [&str; 3] = ["cube-decisions", "cube-errors", "cube-loss"];

pub(super) fn cube_cells(cube: &Decisions, language: Language) -> [String; 3] {
    [
        language.count(cube.count),
        language.count(cube.mistakes + cube.blunders),
        language.decimal(cube.loss, 3),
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
    page.list(
        &["player", "opening", "middle", "ending"],
        1,
        players.iter(),
        |player, language| {
            let mut row = vec![player_name(&player.name)];
            row.extend(
                Stage::ALL.map(|stage| rating(&player.total.by_stage[stage as usize], language)),
            );
            row
        },
    );
    if players.iter().any(|player| player.total.cube.count > 0) {
        page.subheading("analysis-cube");
        page.list(
            &[&["player"], &CUBE_COLUMNS[..]].concat(),
            1,
            players.iter(),
            |player, language| {
                [
                    &[player_name(&player.name)],
                    &cube_cells(&player.total.cube, language)[..],
                ]
                .concat()
            },
        );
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
