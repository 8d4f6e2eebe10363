//! The figures for people.

use super::{Section, dice};
use crate::report::document::{Block, Builder};
use crate::report::labels::file_name;
use crate::report::plain::brief;
use crate::report::words::{Language, say};
use crate::stats::{Figures, Mars, Overview, PlayerFigures, ratio};

pub(super) fn name(name: &str) -> String {
    brief(name, 40).into()
}

fn money(language: Language, amount: f64, signed: bool) -> String {
    let places = if amount.fract() == 0.0 { 0 } else { 2 };
    if signed {
        language.signed(amount, places)
    } else {
        language.decimal(amount, places)
    }
}

fn pair(language: Language, won: u64, lost: u64) -> String {
    format!("{}–{}", language.count(won), language.count(lost))
}

pub(crate) fn blocks(
    figures: &Figures,
    sections: &[Section],
    top: Option<usize>,
    language: Language,
) -> Vec<Block> {
    let mut page = Builder::new(language, top);
    let Overview {
        games,
        counted,
        unverified,
        ..
    } = figures.overview;
    page.text(say!(
        language,
        "stats-counted",
        games = games,
        counted = counted,
        unverified = unverified
    ));
    for section in sections {
        let (heading, write): (_, fn(&mut Builder, &Figures)) = match section {
            Section::Overview => ("heading-overview", overview),
            Section::Mars => ("heading-mars", mars),
            Section::Players => ("heading-players", players),
            Section::HeadToHead => ("heading-head-to-head", head_to_head),
            Section::Dice => ("heading-dice", dice::section),
            Section::Openings => ("heading-openings", openings),
            Section::Violations => ("heading-violations", violations),
        };
        page.heading(heading);
        let before = page.blocks.len();
        write(&mut page, figures);
        if page.blocks.len() == before {
            page.text(say!(language, "stats-nothing"));
        }
    }
    if games > counted {
        left_out(&mut page, figures);
    }
    page.blocks
}

fn overview(page: &mut Builder, figures: &Figures) {
    let (language, all) = (page.language, &figures.overview);
    let row = |id: &str, count: u64, share: Option<f64>| {
        vec![
            say!(language, id),
            language.count(count),
            share.map_or(String::new(), |share| language.percent(share, 1)),
        ]
    };
    let of_counted = |id, count| row(id, count, ratio(count, all.counted));
    let mut rows = vec![
        row("overview-games", all.games, None),
        row(
            "overview-counted",
            all.counted,
            ratio(all.counted, all.games),
        ),
        row("overview-turns", all.turns, None),
        vec![
            say!(language, "overview-turns-a-game"),
            all.turns_per_game
                .map_or("–".into(), |turns| language.decimal(turns, 1)),
            String::new(),
        ],
        row(
            "overview-starter",
            all.first_mover_wins,
            all.first_mover_win_rate,
        ),
        of_counted("overview-oin", all.oin),
        of_counted("overview-mars", all.mars),
    ];
    let rare = [
        ("overview-draws", all.draws),
        ("overview-resignations", all.resignations),
        ("overview-drops", all.drops),
        ("overview-forfeits", all.forfeits - all.walkovers),
        ("overview-walkovers", all.walkovers),
    ];
    rows.extend(
        rare.into_iter()
            .filter(|(_, count)| *count > 0)
            .map(|(id, count)| of_counted(id, count)),
    );
    rows.extend((all.matches > 0).then(|| row("overview-matches", all.matches, None)));
    page.table(&["figure", "count", "share"], 1, rows);
}

fn mars(page: &mut Builder, figures: &Figures) {
    let (language, Mars { games, mars, .. }) = (page.language, &figures.mars);
    let all = &figures.mars;
    let Some([low, high]) = all
        .interval
        .map(|bounds| bounds.map(|bound| language.percent(bound, 1)))
    else {
        return;
    };
    page.lead(say!(
        language,
        "mars-rate",
        mars = *mars,
        games = *games,
        rate = language.rate(all.rate),
        low = low,
        high = high
    ));
    if let Some((total, part)) = all.money.zip(all.mars_money) {
        page.text(say!(
            language,
            "mars-money",
            total = money(language, total, false),
            part = money(language, part, false)
        ));
    }
    page.list(
        &["player", "given", "of-wins", "suffered", "of-losses"],
        1,
        &all.players,
        |player| {
            let (given, suffered) = (
                language.count(player.given),
                language.count(player.suffered),
            );
            vec![
                name(&player.name),
                given,
                language.rate(player.given_rate),
                suffered,
                language.rate(player.suffered_rate),
            ]
        },
    );
    for (heading, column, counts) in [
        ("mars-closeness", "checkers-off", &all.loser_off[..]),
        ("mars-stood", "not-home", &all.not_home[..]),
    ] {
        if counts.iter().any(|&count| count > 0) {
            page.subheading(heading);
            page.text(say!(language, &format!("{heading}-note")));
            page.chart(
                [column, "games"],
                counts
                    .iter()
                    .enumerate()
                    .map(|(checkers, &count)| (checkers.to_string(), count, None)),
            );
        }
    }
}

fn players(page: &mut Builder, figures: &Figures) {
    let (language, all, players) = (page.language, &figures.overview, &figures.players);
    page.list(
        &[
            "player", "games", "won-lost", "mars", "points", "net", "per-game",
        ],
        1,
        players,
        |player| {
            vec![
                name(&player.name),
                language.count(player.games),
                pair(language, player.wins, player.losses),
                pair(language, player.mars_wins, player.mars_losses),
                pair(language, player.points_won, player.points_lost),
                language.signed(player.net_points as f64, 0),
                language.signed(player.points_per_game.unwrap_or(0.0), 2),
            ]
        },
    );
    type Extra = (&'static str, bool, fn(Language, &PlayerFigures) -> String);
    let extras: [Extra; 3] = [
        ("matches", all.matches > 0, |language, player| {
            language.count(player.matches_won)
        }),
        ("walkovers", all.walkovers > 0, |language, player| {
            language.count(player.walkover_wins)
        }),
        ("money", all.staked > 0, |language, player| {
            money(language, player.money.unwrap_or(0.0), true)
        }),
    ];
    let extras: Vec<Extra> = extras
        .into_iter()
        .filter(|(_, wanted, _)| *wanted)
        .collect();
    if !extras.is_empty() {
        let columns: Vec<&str> = std::iter::once("player")
            .chain(extras.iter().map(|(column, ..)| *column))
            .collect();
        page.list(&columns, 1, players, |player| {
            std::iter::once(name(&player.name))
                .chain(extras.iter().map(|(.., cell)| cell(language, player)))
                .collect()
        });
    }
    if all.staked > 0 && all.staked < all.counted {
        page.text(say!(
            language,
            "players-unstaked",
            games = all.counted - all.staked
        ));
    }
    if all.unreadable_stakes > 0 {
        page.text(say!(
            language,
            "players-bad-stakes",
            games = all.unreadable_stakes
        ));
    }
    page.list(
        &["player", "turns", "doubles", "passes", "pips-lost"],
        1,
        players,
        |player| {
            std::iter::once(name(&player.name))
                .chain(
                    [
                        player.turns,
                        player.doubles,
                        player.passes,
                        player.pips_lost,
                    ]
                    .map(|count| language.count(count)),
                )
                .collect()
        },
    );
}

fn head_to_head(page: &mut Builder, figures: &Figures) {
    let language = page.language;
    page.list(
        &["player", "opponent", "games", "won-lost", "mars", "points"],
        2,
        &figures.head_to_head,
        |met| {
            let scores = [
                (met.wins, met.losses),
                (met.mars_wins, met.mars_losses),
                (met.points_won, met.points_lost),
            ];
            [
                name(&met.player),
                name(&met.opponent),
                language.count(met.games),
            ]
            .into_iter()
            .chain(scores.map(|(won, lost)| pair(language, won, lost)))
            .collect()
        },
    );
}

fn openings(page: &mut Builder, figures: &Figures) {
    let language = page.language;
    let rows = figures.openings.iter().map(|opening| {
        vec![
            format!("{}-{}", opening.dice[0], opening.dice[1]),
            opening.play.clone(),
            language.count(opening.games),
            language.rate(ratio(opening.wins, opening.games)),
            pair(language, opening.mars_wins, opening.mars_losses),
            language.signed(opening.points_per_game.unwrap_or(0.0), 2),
        ]
    });
    page.table(
        &["roll", "play", "games", "starter-won", "mars", "per-game"],
        2,
        rows.collect(),
    );
}

fn violations(page: &mut Builder, figures: &Figures) {
    let (language, all) = (page.language, &figures.violations);
    if all.codes.is_empty() {
        return page.text(say!(language, "violations-none"));
    }
    let rows = all.codes.iter().map(|code| {
        vec![
            code.code.into(),
            language.count(code.errors),
            language.count(code.warnings),
        ]
    });
    page.table(&["code", "errors", "warnings"], 1, rows.collect());
    page.list(&["player", "code", "findings"], 2, &all.players, |player| {
        let codes: Vec<String> = player
            .codes
            .iter()
            .map(|(code, count)| format!("{code}\u{a0}×{count}"))
            .collect();
        vec![
            name(&player.name),
            codes.join(", "),
            language.count(player.findings),
        ]
    });
}

fn left_out(page: &mut Builder, figures: &Figures) {
    let (language, all) = (page.language, &figures.overview);
    page.heading("heading-left-out");
    page.text(say!(
        language,
        "left-out",
        invalid = all.invalid - all.unverified,
        unfinished = all.unfinished
    ));
    page.list(&["where", "why", "game"], 2, &figures.left_out, |game| {
        vec![
            format!(
                "{}:{}",
                file_name(&game.file, game.sheet.as_deref()),
                game.line
            ),
            game.code.into(),
            game.game.to_string(),
        ]
    });
    if let unlisted @ 1.. = all.games - all.counted - figures.left_out.len() as u64 {
        page.text(say!(language, "left-out-more", games = unlisted));
    }
}
