//! Are the dice rigged? All tests are corrected together, so that fair dice are accused in at most 5% of samples.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;
use statrs::distribution::{Binomial, ChiSquared, ContinuousCDF, DiscreteCDF};

use super::counts::{MIN_ROLLS, Player, Rolls};
use super::roster::PlayerId;
use super::rows::{Figure, Rows};
use super::tally::Tally;
use crate::rules::{Dice, Ending, ResultKind};
use crate::shares::holm;

/// A corrected p-value below this is an accusation.
const LEVEL: f64 = 0.05;
/// The tests of repeats count this many times less than the others, so together they accuse fair dice once in a thousand
/// reports. Dice that stick fail them by far more.
const REPEATS_WEIGHT: f64 = 50.0;
const FAIR_DOUBLES: f64 = 1.0 / 6.0;
/// The chance that a roll is the same as the one before: one way in 36 for each of 6 doubles, and two for 15 other rolls.
const FAIR_REPEATS: f64 = (6.0 + 15.0 * 2.0 * 2.0) / (36.0 * 36.0);
/// The chi-square test has one degree of freedom fewer than there are distinct rolls.
const DEGREES_OF_FREEDOM: f64 = 20.0;
/// The winners of a mars, the luckiest sample that can be picked, roll about 20% doubles. A cheat who wins every game
/// must not hide behind that.
const MOST_DOUBLES_BY_BIAS: f64 = 0.22;
/// One player's results can be all alike by chance in fewer games.
const MIN_ONE_SIDED_GAMES: u64 = 3;
/// If there are this many games and all are a mars, someone picked them.
const MIN_MARS_ONLY_GAMES: u64 = 20;
/// A forgotten pass or two cannot move the tests, but one in this many turns can.
const TURNS_A_MISSING_ROLL: u64 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum DiceVerdict {
    Fair,
    Suspicious,
    TooFewRolls,
    /// The way the sample was picked would skew fair dice too, and could explain all that is seen.
    BiasedSample,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Bias {
    /// Only games that ended in a mars were kept.
    MarsOnly,
    /// One player is in every game, and won them all or lost them all.
    OneSided,
    /// The records leave passes out.
    PassesLeftOut,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct RollFigures {
    pub rolls: u64,
    pub doubles: u64,
    /// How often each face came, counting both dice of each roll.
    pub faces: [u64; 6],
    /// The rolls that the tests use: all but each game's first.
    pub tested_rolls: u64,
    pub tested_doubles: u64,
    /// Of the chi-square test over the 21 rolls.
    pub p_value: Option<f64>,
    /// Of the exact two-sided binomial test of doubles.
    pub doubles_p_value: Option<f64>,
    /// The tested rolls that follow another, and those of them that are the same as that one, whoever threw it.
    pub following_rolls: u64,
    pub repeats: u64,
    /// Of the exact two-sided binomial test of repeats.
    pub repeats_p_value: Option<f64>,
    /// The lesser of the first two after Holm's correction over all such tests in the report, or the corrected one of
    /// repeats if that test fails and is lower.
    pub corrected_p_value: Option<f64>,
    pub verdict: DiceVerdict,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct RollCount {
    pub dice: [u8; 2],
    pub count: u64,
    pub expected: f64,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct PlayerDice {
    pub name: String,
    #[serde(flatten)]
    pub figures: RollFigures,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct DiceFigures<'a> {
    /// All rolls together. Its verdict is `suspicious` also when only one player's is.
    #[serde(flatten)]
    pub all: RollFigures,
    pub bias: Option<Bias>,
    /// Turns that the records leave out.
    pub missing_rolls: u64,
    /// The tested rolls.
    pub by_roll: Vec<RollCount>,
    /// The most suspicious first.
    pub players: Rows<'a, PlayerDice>,
}

impl<'a> DiceFigures<'a> {
    pub(super) fn of(tally: &'a Tally, by_name: &[PlayerId], mars_only: bool) -> Self {
        let roster = &tally.roster;
        let with_rolls = by_name.iter().filter(|&&id| roster.outline(id).has_rolls);
        let (mut tested, untested): (Vec<PlayerId>, Vec<PlayerId>) = with_rolls.partition(|&&id| {
            roster.outline(id).may_have_dice_tested
                && RollFigures::of(&roster.player(id).rolls).p_value.is_some()
        });
        let figures_of = |id| RollFigures::of(&roster.player(id).rolls);
        let mut tests = Vec::new();
        for &id in &tested {
            tests.extend(figures_of(id).tests(Some(id)));
        }
        let mut all = RollFigures::of(&tally.rolls);
        tests.extend(all.tests(None));
        let bias = bias(tally, mars_only);
        let correction = Correction::of(tests, bias.is_some());
        correction.judge(&mut all, None);

        tested.sort_by_cached_key(|&id| {
            let figures = figures_of(id);
            let does_not_stick = correction.of_repeats(&figures).is_none();
            let least = figures.p_values().fold(f64::INFINITY, f64::min);
            (does_not_stick, Figure(least))
        });
        let tested_count = tested.len();
        let players = Rows::new([tested, untested].concat(), move |id| {
            let mut figures = figures_of(id);
            correction.judge(&mut figures, Some(id));
            PlayerDice {
                name: roster.name(id).into(),
                figures,
            }
        });
        let is_suspicious = |player: PlayerDice| player.figures.verdict == DiceVerdict::Suspicious;
        if players.iter().take(tested_count).any(is_suspicious) {
            all.verdict = DiceVerdict::Suspicious;
        }
        DiceFigures {
            all,
            bias,
            missing_rolls: tally.rolls.missing,
            by_roll: tested_counts(&tally.rolls),
            players,
        }
    }
}

impl RollFigures {
    /// The counts and p-values of one sample. The dice count as fair until a [`Correction`] has judged them.
    fn of(rolls: &Rolls) -> RollFigures {
        let tested = tested_counts(rolls);
        let tested_rolls = tested.iter().map(|roll| roll.count).sum();
        let tested_doubles = tested
            .iter()
            .filter(|roll| roll.dice[0] == roll.dice[1])
            .map(|roll| roll.count)
            .sum();
        let mut figures = RollFigures {
            rolls: rolls.total(),
            doubles: rolls.doubles(),
            faces: face_counts(rolls),
            tested_rolls,
            tested_doubles,
            p_value: None,
            doubles_p_value: None,
            following_rolls: rolls.followers,
            repeats: rolls.repeats,
            repeats_p_value: None,
            corrected_p_value: None,
            verdict: DiceVerdict::TooFewRolls,
        };
        if tested_rolls >= MIN_ROLLS {
            figures.p_value = chi_square_p_value(&tested);
            figures.doubles_p_value = two_sided_p_value(tested_doubles, tested_rolls, FAIR_DOUBLES);
            figures.repeats_p_value =
                two_sided_p_value(rolls.repeats, rolls.followers, FAIR_REPEATS);
            figures.verdict = DiceVerdict::Fair;
        }
        figures
    }

    fn tests(&self, sample: WhoseRolls) -> impl Iterator<Item = (WhoseRolls, f64)> + use<> {
        self.p_values().map(move |p_value| (sample, p_value))
    }

    /// Those of the tests of how often each roll came.
    fn p_values(&self) -> impl Iterator<Item = f64> + use<> {
        [self.p_value, self.doubles_p_value].into_iter().flatten()
    }

    /// Whether its own tests fail. The verdict on all rolls together also follows any one player's.
    pub fn is_uneven(&self) -> bool {
        self.verdict == DiceVerdict::Suspicious
            && self
                .corrected_p_value
                .is_some_and(|p_value| p_value < LEVEL)
    }

    /// Infinite for a sample that was not tested.
    pub fn least_p_value(&self) -> f64 {
        let all = self.p_values().chain(self.repeats_p_value);
        all.fold(f64::INFINITY, f64::min)
    }

    /// The chance of so many doubles or more, from fair dice in the most biased sample that can be picked.
    fn p_value_under_bias(&self) -> f64 {
        match Binomial::new(MOST_DOUBLES_BY_BIAS, self.tested_rolls) {
            Ok(law) => law.sf(self.tested_doubles.saturating_sub(1)),
            Err(_) => 1.0,
        }
    }
}

/// How often each roll came. A game's first is left out, because under some rules it cannot be a double.
fn tested_counts(rolls: &Rolls) -> Vec<RollCount> {
    let total = rolls.total() - rolls.first.iter().sum::<u64>();
    let mut counts = Vec::new();
    for (index, dice) in Dice::ROLLS.into_iter().enumerate() {
        counts.push(RollCount {
            dice: dice.faces(),
            count: rolls.all[index] - rolls.first[index],
            expected: total as f64 * f64::from(dice.ways()) / f64::from(Dice::THROWS),
        });
    }
    counts
}

fn face_counts(rolls: &Rolls) -> [u64; 6] {
    let mut faces = [0; 6];
    for (dice, count) in Dice::ROLLS.into_iter().zip(rolls.all) {
        for face in dice.faces() {
            faces[usize::from(face) - 1] += count;
        }
    }
    faces
}

fn chi_square_p_value(counts: &[RollCount]) -> Option<f64> {
    let law = ChiSquared::new(DEGREES_OF_FREEDOM).ok()?;
    let statistic = counts
        .iter()
        .map(|roll| (roll.count as f64 - roll.expected).powi(2) / roll.expected)
        .sum();
    Some(law.sf(statistic))
}

/// The p-value of a count of rolls that each have this chance, which is twice the smaller tail.
fn two_sided_p_value(count: u64, rolls: u64, chance: f64) -> Option<f64> {
    let law = Binomial::new(chance, rolls).ok()?;
    let at_most = law.cdf(count);
    let at_least = if count == 0 { 1.0 } else { law.sf(count - 1) };
    Some((2.0 * at_most.min(at_least)).clamp(0.0, 1.0))
}

/// One player's rolls, or with `None` all rolls together.
type WhoseRolls = Option<PlayerId>;

/// Allows for the number of tests: by Holm's correction for those of how often each roll came, and by Bonferroni's for
/// those of repeats.
struct Correction {
    /// The least of each tested sample's.
    p_values: HashMap<WhoseRolls, f64>,
    tests: usize,
    is_biased: bool,
}

impl Correction {
    fn of(tests: Vec<(WhoseRolls, f64)>, is_biased: bool) -> Correction {
        let count = tests.len();
        let mut p_values = HashMap::new();
        for (sample, corrected) in holm(tests) {
            p_values.entry(sample).or_insert(corrected);
        }
        Correction {
            p_values,
            tests: count,
            is_biased,
        }
    }

    /// The corrected p-value of a sample's test of repeats, if it fails that test.
    fn of_repeats(&self, figures: &RollFigures) -> Option<f64> {
        let samples = self.p_values.len() as f64;
        let corrected = figures.repeats_p_value? * samples * REPEATS_WEIGHT;
        (corrected < LEVEL).then_some(corrected)
    }

    fn judge(&self, figures: &mut RollFigures, sample: WhoseRolls) {
        let Some(&corrected) = self.p_values.get(&sample) else {
            return;
        };
        figures.corrected_p_value = Some(corrected);
        // No choice of games by their results makes a roll repeat, so bias is no excuse for that.
        if let Some(of_repeats) = self.of_repeats(figures) {
            figures.corrected_p_value = Some(corrected.min(of_repeats));
            figures.verdict = DiceVerdict::Suspicious;
        } else if self.is_biased {
            let is_beyond_bias = figures.p_value_under_bias() * (self.tests as f64) < LEVEL;
            figures.verdict = if is_beyond_bias {
                DiceVerdict::Suspicious
            } else {
                DiceVerdict::BiasedSample
            };
        } else if corrected < LEVEL {
            figures.verdict = DiceVerdict::Suspicious;
        }
    }
}

/// What there is in the choice of games that would skew fair dice, if anything.
pub(crate) fn bias(tally: &Tally, mars_only: bool) -> Option<Bias> {
    // Reported games have no rolls, so they are no part of the sample.
    let reported = tally.ended_by(Ending::Reported);
    let games = tally.games - reported;
    let mars = tally.of_kind(ResultKind::Mars) - tally.reported_mars;
    let all_are_mars = tally.counted - reported >= MIN_MARS_ONLY_GAMES && mars == games;
    let rolls = tally.rolls.total();
    if mars_only || all_are_mars {
        Some(Bias::MarsOnly)
    } else if tally
        .roster
        .ids()
        .filter(|&id| u64::from(tally.roster.outline(id).games_read) >= games.max(1))
        .any(|id| is_one_sided(&tally.roster.player(id)))
    {
        Some(Bias::OneSided)
    } else if rolls > 0 && TURNS_A_MISSING_ROLL * tally.rolls.missing >= rolls {
        Some(Bias::PassesLeftOut)
    } else {
        None
    }
}

/// Whether a player who is in every game has won all or lost all.
fn is_one_sided(player: &Player) -> bool {
    let games = player.results.games - player.reported.games;
    let wins = player.results.wins - player.reported.wins;
    let losses = player.results.losses - player.reported.losses;
    games >= MIN_ONE_SIDED_GAMES && wins.max(losses) == games
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::super::merge::Merge;
    use super::*;

    /// The figures of all rolls together, and of the most suspicious player.
    fn judged(tally: &Tally, mars_only: bool) -> (RollFigures, PlayerDice) {
        let players: Vec<PlayerId> = tally.roster.ids().collect();
        let figures = DiceFigures::of(tally, &players, mars_only);
        let suspect = figures.players.iter().next().unwrap();
        (figures.all, suspect)
    }

    /// Eight players' rolls. The first gets a double with the chance given.
    fn tally(seed: u64, rolls: usize, first_players_doubles: f64) -> Tally {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut tally = Tally {
            games: 100,
            ..Tally::default()
        };
        for index in 0..8 {
            let mut player = Player {
                name: format!("player {index}"),
                ..Player::default()
            };
            let doubles = if index == 0 {
                first_players_doubles
            } else {
                FAIR_DOUBLES
            };
            let mut roll_before = None;
            for _ in 0..rolls {
                let first = rng.random_range(1..=6);
                let is_double = rng.random_bool(doubles);
                let second = if is_double {
                    first
                } else {
                    (first + rng.random_range(0..5)) % 6 + 1
                };
                let roll = Dice::new(first, second).unwrap().index();
                player.rolls.all[roll] += 1;
                player.rolls.followers += u64::from(roll_before.is_some());
                player.rolls.repeats += u64::from(roll_before == Some(roll));
                roll_before = Some(roll);
            }
            tally.rolls.merge(player.rolls.clone());
            tally.roster.add(player.name.as_str().into(), player);
        }
        tally
    }

    #[test]
    fn fair_dice_are_accused_in_about_one_sample_of_twenty_or_fewer() {
        let accused = (0..1000)
            .map(|seed| judged(&tally(seed, 400, FAIR_DOUBLES), false).0)
            .filter(|all| all.verdict == DiceVerdict::Suspicious)
            .count();
        assert!((10..=60).contains(&accused), "{accused} of 1000");
    }

    #[test]
    fn a_player_with_a_quarter_of_doubles_is_caught_and_named() {
        for seed in 0..50 {
            let (all, suspect) = judged(&tally(seed, 2000, 0.25), false);
            assert_eq!(all.verdict, DiceVerdict::Suspicious);
            assert_eq!(suspect.name, "player 0");
            assert_eq!(suspect.figures.verdict, DiceVerdict::Suspicious);
        }
    }

    #[test]
    fn a_biased_sample_excuses_only_what_bias_can_explain() {
        let verdict = |doubles| {
            let (_, suspect) = judged(&tally(1, 20_000, doubles), true);
            suspect.figures.verdict
        };
        assert_eq!(verdict(0.205), DiceVerdict::BiasedSample);
        assert_eq!(verdict(0.25), DiceVerdict::Suspicious);
    }

    #[test]
    fn a_few_rolls_prove_nothing() {
        let (all, _) = judged(&tally(1, 20, 0.9), false);
        assert_eq!(all.verdict, DiceVerdict::TooFewRolls);
        assert_eq!(all.p_value, None);
    }

    #[test]
    fn the_binomial_test_is_exact() {
        // No double in 18 rolls has the chance (5/6)^18.
        assert!(
            (two_sided_p_value(0, 18, FAIR_DOUBLES).unwrap() - 2.0 * (5f64 / 6.0).powi(18)).abs()
                < 1e-12
        );
    }
}
