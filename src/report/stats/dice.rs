//! The answer to "are the dice rigged?", in plain words first.

use super::cells::{Detail, roll};
use crate::report::document::ReportBuilder;
use crate::report::labels::player_name;
use crate::rules::Dice;
use crate::shares::ratio;
use crate::stats::{Bias, DiceFigures, DiceVerdict, Figures, MIN_ROLLS, PlayerDice, RollFigures};
use crate::words::{Language, say};

/// The most suspects that the verdict names. The table has them all.
const SUSPECTS_NAMED: usize = 5;
/// A p-value is shown to three places, so one below this is shown only as being below it.
const SMALLEST_P_VALUE: f64 = 0.001;
const P_VALUE_PLACES: usize = 3;
/// A roll shows two of the six faces, so each face comes once in this many rolls.
const ROLLS_A_FACE: f64 = 3.0;

pub(super) fn section(page: &mut ReportBuilder, figures: &Figures, detail: Detail) {
    let dice = &figures.dice;
    verdict(page, dice, detail == Detail::Full);
    if detail == Detail::Full && dice.all.verdict != DiceVerdict::TooFewRolls {
        tests_table(page, dice);
        faces_chart(page, &dice.all);
        rolls_chart(page, dice);
    }
}

/// The verdict alone.
pub(super) fn line(dice: &DiceFigures, language: Language) -> String {
    let rolls = dice.all.tested_rolls;
    match dice.all.verdict {
        DiceVerdict::Fair => say!(language, "dice-fair", rolls = rolls),
        DiceVerdict::Suspicious => say!(language, "dice-suspicious"),
        DiceVerdict::TooFewRolls => {
            say!(language, "dice-too-few", rolls = rolls, needed = MIN_ROLLS)
        }
        DiceVerdict::BiasedSample => say!(language, "dice-biased"),
    }
}

fn verdict(page: &mut ReportBuilder, dice: &DiceFigures, names_players: bool) {
    let language = page.language;
    page.lead(line(dice, language));
    match dice.bias {
        Some(Bias::MarsOnly) => page.text(say!(language, "dice-bias-mars")),
        Some(Bias::OneSided) => page.text(say!(language, "dice-bias-one-sided")),
        _ if dice.missing_rolls > 0 => {
            let turns = dice.missing_rolls;
            page.text(say!(language, "dice-bias-passes", turns = turns));
        }
        _ => {}
    }
    if dice.all.verdict == DiceVerdict::Suspicious {
        let suspects = dice
            .players
            .iter()
            .filter(|player| names_players && player.figures.is_uneven());
        for player in suspects.take(SUSPECTS_NAMED) {
            page.text(suspicion(&player.name, &player.figures, language));
        }
        page.text(say!(language, "dice-caution"));
    }
}

/// Says what is odd about a player's rolls, by the test that they fail worst.
fn suspicion(name: &str, figures: &RollFigures, language: Language) -> String {
    let least = Some(figures.least_p_value());
    let repeats = (figures.repeats, figures.following_rolls);
    let doubles = (figures.tested_doubles, figures.tested_rolls);
    let (id, (count, rolls)) = if figures.repeats_p_value == least {
        ("dice-player-repeats", repeats)
    } else if figures.doubles_p_value == least {
        ("dice-player-doubles", doubles)
    } else {
        ("dice-player-uneven", doubles)
    };
    let name = player_name(name);
    let share = language.rate(ratio(count, rolls));
    say!(language, id, name = name, rolls = rolls, share = share)
}

fn tests_table(page: &mut ReportBuilder, dice: &DiceFigures) {
    let everyone = PlayerDice {
        name: say!(page.language, "dice-everyone"),
        figures: dice.all.clone(),
    };
    let mut samples = std::iter::once(everyone).chain(dice.players.iter());
    // A chain does not know its length, and a range does.
    let rows = (0..dice.players.len() + 1)
        .map(|_| samples.next().expect("there is a sample for each row"));
    let columns = [
        "player",
        "rolls",
        "doubles",
        "p-doubles",
        "p-rolls",
        "p-repeats",
        "verdict",
    ];
    page.list(&columns, 1, rows, tests_row);
    page.text(say!(page.language, "dice-method"));
}

fn tests_row(sample: &PlayerDice, language: Language) -> Vec<String> {
    let figures = &sample.figures;
    let verdict = match figures.verdict {
        DiceVerdict::TooFewRolls => "few",
        DiceVerdict::BiasedSample => "biased",
        _ if figures.is_uneven() => "odd",
        _ => "fair",
    };
    vec![
        player_name(&sample.name),
        language.count(figures.tested_rolls),
        language.rate(ratio(figures.tested_doubles, figures.tested_rolls)),
        p_value(figures.doubles_p_value, language),
        p_value(figures.p_value, language),
        p_value(figures.repeats_p_value, language),
        say!(language, "dice-verdict", verdict = verdict),
    ]
}

fn p_value(value: Option<f64>, language: Language) -> String {
    match value {
        None => "–".into(),
        Some(value) if value < SMALLEST_P_VALUE => {
            format!("<{}", language.decimal(SMALLEST_P_VALUE, P_VALUE_PLACES))
        }
        Some(value) => language.decimal(value, P_VALUE_PLACES),
    }
}

fn faces_chart(page: &mut ReportBuilder, all: &RollFigures) {
    let language = page.language;
    let expected = all.rolls as f64 / ROLLS_A_FACE;
    page.subheading("dice-faces");
    page.text(say!(
        language,
        "dice-faces-note",
        expected = expected.round() as u64
    ));
    let mut bars = Vec::new();
    for (face, count) in (1_u8..).zip(all.faces) {
        bars.push(page.bar(face.to_string(), count, Some(expected)));
    }
    page.chart("face", "count", bars);
}

fn rolls_chart(page: &mut ReportBuilder, dice: &DiceFigures) {
    let language = page.language;
    // A double falls in one way, and any other roll in two.
    let each_double = dice.all.tested_rolls as f64 / f64::from(Dice::THROWS);
    page.subheading("dice-rolls");
    page.text(say!(
        language,
        "dice-rolls-note",
        double = each_double.round() as u64,
        other = (2.0 * each_double).round() as u64
    ));
    // The doubles come first, so that bars of the same expected height stand together.
    let mut counts: Vec<_> = dice.by_roll.iter().collect();
    counts.sort_by_key(|counted| counted.dice[0] != counted.dice[1]);
    let mut bars = Vec::new();
    for counted in counts {
        bars.push(page.bar(roll(counted.dice), counted.count, Some(counted.expected)));
    }
    page.chart("roll", "count", bars);
}
