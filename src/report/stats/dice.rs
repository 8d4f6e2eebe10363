//! The answer to "are the dice rigged?", in plain words first.

use super::tables::name;
use crate::report::document::Builder;
use crate::report::words::{Language, say};
use crate::stats::{Bias, DiceFigures, DiceVerdict, Figures, MIN_ROLLS, RollFigures, ratio};

/// The most suspects that the verdict names. The table has them all.
const NAMED: usize = 5;

fn p_value(language: Language, p_value: Option<f64>) -> String {
    match p_value {
        None => "–".into(),
        Some(..0.001) => format!("<{}", language.decimal(0.001, 3)),
        Some(p_value) => language.decimal(p_value, 3),
    }
}

fn doubles(language: Language, figures: &RollFigures) -> String {
    language.rate(ratio(figures.tested_doubles, figures.tested_rolls))
}

fn verdict(page: &mut Builder, dice: &DiceFigures) {
    let (language, rolls) = (page.language, dice.all.tested_rolls);
    page.lead(match dice.all.verdict {
        DiceVerdict::Fair => say!(language, "dice-fair", rolls = rolls),
        DiceVerdict::Suspicious => say!(language, "dice-suspicious"),
        DiceVerdict::TooFewRolls => {
            say!(language, "dice-too-few", rolls = rolls, needed = MIN_ROLLS)
        }
        DiceVerdict::BiasedSample => say!(language, "dice-biased"),
    });
    match dice.bias {
        Some(Bias::MarsOnly) => page.text(say!(language, "dice-bias-mars")),
        Some(Bias::OneSided) => page.text(say!(language, "dice-bias-one-sided")),
        _ if dice.missing_rolls > 0 => page.text(say!(
            language,
            "dice-bias-passes",
            turns = dice.missing_rolls
        )),
        _ => {}
    }
    if dice.all.verdict == DiceVerdict::Suspicious {
        for player in dice
            .players
            .iter()
            .filter(|player| player.figures.is_uneven())
            .take(NAMED)
        {
            let figures = &player.figures;
            let id = if figures.doubles_p_value <= figures.p_value {
                "dice-player-doubles"
            } else {
                "dice-player-uneven"
            };
            page.text(say!(
                language,
                id,
                name = name(&player.name),
                rolls = figures.tested_rolls,
                share = doubles(language, figures)
            ));
        }
        page.text(say!(language, "dice-caution"));
    }
}

pub(super) fn section(page: &mut Builder, figures: &Figures) {
    let (language, dice) = (page.language, &figures.dice);
    verdict(page, dice);
    if dice.all.tested_rolls == 0 {
        return;
    }
    let everyone = say!(language, "dice-everyone");
    let rows: Vec<(&str, &RollFigures)> = std::iter::once((&*everyone, &dice.all))
        .chain(
            dice.players
                .iter()
                .map(|player| (&*player.name, &player.figures)),
        )
        .collect();
    page.list(
        &[
            "player",
            "rolls",
            "doubles",
            "p-doubles",
            "p-rolls",
            "verdict",
        ],
        1,
        &rows,
        |(player, figures)| {
            let verdict = match figures.verdict {
                DiceVerdict::TooFewRolls => "few",
                DiceVerdict::BiasedSample => "biased",
                _ if figures.is_uneven() => "odd",
                _ => "fair",
            };
            let [by_doubles, by_rolls] =
                [figures.doubles_p_value, figures.p_value].map(|value| p_value(language, value));
            vec![
                name(player),
                language.count(figures.tested_rolls),
                doubles(language, figures),
                by_doubles,
                by_rolls,
                say!(language, "dice-verdict", verdict = verdict),
            ]
        },
    );
    page.text(say!(language, "dice-method"));
    page.subheading("dice-faces");
    let each_face = dice.all.rolls as f64 / 3.0;
    page.text(say!(
        language,
        "dice-faces-note",
        expected = language.decimal(each_face, 1)
    ));
    page.chart(
        ["face", "count"],
        (1..)
            .zip(dice.all.faces)
            .map(|(face, count): (u8, _)| (face.to_string(), count, Some(each_face))),
    );
    page.subheading("dice-rolls");
    let [double, other] =
        [1.0, 2.0].map(|ways| language.decimal(dice.all.tested_rolls as f64 * ways / 36.0, 1));
    page.text(say!(
        language,
        "dice-rolls-note",
        double = double,
        other = other
    ));
    let mut rolls: Vec<_> = dice.by_roll.iter().collect();
    rolls.sort_by_key(|roll| roll.dice[0] != roll.dice[1]);
    page.chart(
        ["roll", "count"],
        rolls.into_iter().map(|roll| {
            (
                format!("{}-{}", roll.dice[0], roll.dice[1]),
                roll.count,
                Some(roll.expected),
            )
        }),
    );
}
