//! Are the dice rigged? All tests are corrected together, so that fair dice are accused in at most 5% of samples.

use schemars::JsonSchema;
use serde::Serialize;
use statrs::distribution::{Binomial, ChiSquared, ContinuousCDF, DiscreteCDF};

use super::figures::ratio;
use super::tally::{Player, Rolls, Tally};
use crate::rules::{Dice, ResultKind};

const LEVEL: f64 = 0.05;
/// With fewer, a double is expected under five times, and the chi-square approximation fails.
pub(crate) const MIN_ROLLS: u64 = 180;
/// The winners of a mars, the luckiest sample that can be picked, roll about 20% doubles. A cheat who wins every game
/// must not hide behind that.
const MOST_DOUBLES_BY_BIAS: f64 = 0.22;
/// One player's results can be all alike by chance in fewer games.
const MIN_ONE_SIDED_GAMES: u64 = 3;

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
    /// The smaller of the two after Holm's correction over all tests in the report.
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

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct DiceFigures {
    /// All rolls together. Its verdict is `suspicious` also when only one player's is.
    #[serde(flatten)]
    pub all: RollFigures,
    pub bias: Option<Bias>,
    /// Turns that the records leave out.
    pub missing_rolls: u64,
    /// The tested rolls.
    pub by_roll: Vec<RollCount>,
    /// The most suspicious first.
    pub players: Vec<PlayerDice>,
}

impl Rolls {
    fn tested(&self) -> impl Iterator<Item = RollCount> {
        let total = self.all.iter().sum::<u64>() - self.first.iter().sum::<u64>();
        Dice::ROLLS
            .into_iter()
            .zip(self.all)
            .zip(self.first)
            .map(move |((dice, all), first)| RollCount {
                dice: dice.faces(),
                count: all - first,
                expected: total as f64 * f64::from(dice.ways()) / 36.0,
            })
    }

    fn figures(&self) -> RollFigures {
        let (mut faces, mut doubles) = ([0; 6], 0);
        for (dice, count) in Dice::ROLLS.into_iter().zip(self.all) {
            dice.faces()
                .into_iter()
                .for_each(|face| faces[usize::from(face) - 1] += count);
            doubles += count * u64::from(dice.is_double());
        }
        let tested_rolls = self.tested().map(|roll| roll.count).sum();
        let tested_doubles = self
            .tested()
            .filter(|roll| roll.dice[0] == roll.dice[1])
            .map(|roll| roll.count)
            .sum();
        let chi_square = || {
            self.tested()
                .map(|roll| (roll.count as f64 - roll.expected).powi(2) / roll.expected)
                .sum()
        };
        let enough = tested_rolls >= MIN_ROLLS;
        RollFigures {
            rolls: self.all.iter().sum(),
            doubles,
            faces,
            tested_rolls,
            tested_doubles,
            p_value: ChiSquared::new(20.0)
                .ok()
                .filter(|_| enough)
                .map(|law| law.sf(chi_square())),
            doubles_p_value: enough
                .then(|| doubles_p_value(tested_doubles, tested_rolls))
                .flatten(),
            corrected_p_value: None,
            verdict: if enough {
                DiceVerdict::Fair
            } else {
                DiceVerdict::TooFewRolls
            },
        }
    }
}

/// Twice the smaller tail.
fn doubles_p_value(doubles: u64, rolls: u64) -> Option<f64> {
    let law = Binomial::new(1.0 / 6.0, rolls).ok()?;
    let at_least = doubles.checked_sub(1).map_or(1.0, |fewer| law.sf(fewer));
    Some((2.0 * law.cdf(doubles).min(at_least)).clamp(0.0, 1.0))
}

/// Holm's step-down correction over both tests of every sample.
fn correct(samples: &mut [&mut RollFigures], biased: bool) {
    let tests = samples.iter().enumerate().flat_map(|(index, sample)| {
        [sample.p_value, sample.doubles_p_value].map(|p| Some((p?, index)))
    });
    let mut tests: Vec<(f64, usize)> = tests.flatten().collect();
    tests.sort_by(|left, right| left.0.total_cmp(&right.0));
    let mut corrected: f64 = 0.0;
    for (rank, &(p_value, index)) in tests.iter().enumerate() {
        corrected = corrected
            .max(p_value * (tests.len() - rank) as f64)
            .min(1.0);
        let sample = &mut *samples[index];
        sample.corrected_p_value.get_or_insert(corrected);
        if biased {
            let by_bias = Binomial::new(MOST_DOUBLES_BY_BIAS, sample.tested_rolls)
                .map_or(1.0, |law| law.sf(sample.tested_doubles.saturating_sub(1)));
            sample.verdict = if by_bias * (tests.len() as f64) < LEVEL {
                DiceVerdict::Suspicious
            } else {
                DiceVerdict::BiasedSample
            };
        } else if corrected < LEVEL {
            sample.verdict = DiceVerdict::Suspicious;
        }
    }
}

fn bias(tally: &Tally, mars_only: bool) -> Option<Bias> {
    let is_one_sided = |player: &Player| {
        let results = &player.results;
        player.games_read >= tally.games
            && results.games >= MIN_ONE_SIDED_GAMES
            && results.wins.max(results.losses) == results.games
    };
    // A forgotten pass or two cannot move the tests. One turn in 200 can.
    let leaves_passes_out = ratio(200 * tally.rolls.missing, tally.rolls.all.iter().sum())
        .is_some_and(|share| share >= 1.0);
    let only_mars = tally.counted >= 20 && tally.kinds[ResultKind::Mars as usize] == tally.games;
    if mars_only || only_mars {
        Some(Bias::MarsOnly)
    } else if tally.players.values().any(is_one_sided) {
        Some(Bias::OneSided)
    } else {
        leaves_passes_out.then_some(Bias::PassesLeftOut)
    }
}

impl DiceFigures {
    pub(super) fn of(tally: &Tally, mars_only: bool) -> DiceFigures {
        let rolled = tally.players.values().map(|player| PlayerDice {
            name: player.name.clone(),
            figures: player.rolls.figures(),
        });
        let mut players: Vec<PlayerDice> =
            rolled.filter(|player| player.figures.rolls > 0).collect();
        players.sort_by(|left, right| left.name.cmp(&right.name));
        let (mut all, bias) = (tally.rolls.figures(), bias(tally, mars_only));
        let mut samples: Vec<_> = players
            .iter_mut()
            .map(|player| &mut player.figures)
            .chain([&mut all])
            .collect();
        correct(&mut samples, bias.is_some());
        let oddness = |player: &PlayerDice| {
            player
                .figures
                .p_value
                .zip(player.figures.doubles_p_value)
                .map_or(2.0, |(all, doubles)| all.min(doubles))
        };
        players.sort_by(|left, right| oddness(left).total_cmp(&oddness(right)));
        if players
            .iter()
            .any(|player| player.figures.verdict == DiceVerdict::Suspicious)
        {
            all.verdict = DiceVerdict::Suspicious;
        }
        DiceFigures {
            all,
            bias,
            missing_rolls: tally.rolls.missing,
            by_roll: tally.rolls.tested().collect(),
            players,
        }
    }
}

impl RollFigures {
    /// Whether its own tests fail. The verdict on all rolls together also follows any one player's.
    pub fn is_uneven(&self) -> bool {
        self.verdict == DiceVerdict::Suspicious
            && self
                .corrected_p_value
                .is_some_and(|p_value| p_value < LEVEL)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::super::merge::Merge;
    use super::*;

    /// Eight players' rolls. The first gets a double with the chance given.
    fn sample(seed: u64, rolls: usize, first_players_doubles: f64) -> DiceFigures {
        DiceFigures::of(&tally(seed, rolls, first_players_doubles), false)
    }

    fn tally(seed: u64, rolls: usize, first_players_doubles: f64) -> Tally {
        let (mut rng, mut tally) = (
            ChaCha8Rng::seed_from_u64(seed),
            Tally {
                games: 100,
                ..Tally::default()
            },
        );
        for index in 0..8 {
            let mut player = Player {
                name: format!("player {index}"),
                ..Player::default()
            };
            for _ in 0..rolls {
                let first = rng.random_range(1..=6);
                let is_double = rng.random_bool(if index == 0 {
                    first_players_doubles
                } else {
                    1.0 / 6.0
                });
                let second = if is_double {
                    first
                } else {
                    (first + rng.random_range(0..5)) % 6 + 1
                };
                player.rolls.all[Dice::new(first, second).unwrap().index()] += 1;
            }
            tally.rolls.merge(player.rolls.clone());
            tally.players.insert(player.name.clone(), player);
        }
        tally
    }

    #[test]
    fn fair_dice_are_accused_in_about_one_sample_of_twenty_or_fewer() {
        let accused = (0..1000)
            .filter(|&seed| sample(seed, 400, 1.0 / 6.0).all.verdict == DiceVerdict::Suspicious)
            .count();
        assert!((10..=60).contains(&accused), "{accused} of 1000");
    }

    #[test]
    fn a_player_with_a_quarter_of_doubles_is_caught_and_named() {
        for seed in 0..50 {
            let figures = sample(seed, 2000, 0.25);
            assert_eq!(figures.all.verdict, DiceVerdict::Suspicious);
            assert_eq!(
                (
                    &*figures.players[0].name,
                    figures.players[0].figures.verdict
                ),
                ("player 0", DiceVerdict::Suspicious)
            );
        }
    }

    #[test]
    fn a_biased_sample_excuses_only_what_bias_can_explain() {
        let verdict = |doubles| {
            DiceFigures::of(&tally(1, 20_000, doubles), true).players[0]
                .figures
                .verdict
        };
        assert_eq!(
            [verdict(0.205), verdict(0.25)],
            [DiceVerdict::BiasedSample, DiceVerdict::Suspicious]
        );
    }

    #[test]
    fn a_few_rolls_prove_nothing() {
        let figures = sample(1, 20, 0.9);
        assert_eq!(
            (figures.all.verdict, figures.all.p_value),
            (DiceVerdict::TooFewRolls, None)
        );
    }

    #[test]
    fn the_binomial_test_is_exact() {
        // No double in 18 rolls has the chance (5/6)^18.
        assert!((doubles_p_value(0, 18).unwrap() - 2.0 * (5f64 / 6.0).powi(18)).abs() < 1e-12);
    }
}
