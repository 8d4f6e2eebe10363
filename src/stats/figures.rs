//! The figures of a report, worked out from a tally. Every format shows these, and JSON shows them as they are.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::DiceFigures;
use super::tally::{Player, Results, Tally};
use crate::replay::Code;
use crate::rules::{Dice, Position, RuleBook, Side, Situation, written};

/// `None` rather than a division by zero.
pub(crate) fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

/// Wilson's 95% interval, which stays inside 0 to 1 for few games.
fn interval(part: u64, whole: u64) -> Option<[f64; 2]> {
    const Z: f64 = 1.959_963_984_540_054;
    let (rate, n) = (ratio(part, whole)?, whole as f64);
    let (centre, spread) = (
        rate + Z * Z / (2.0 * n),
        Z * (rate * (1.0 - rate) / n + Z * Z / (4.0 * n * n)).sqrt(),
    );
    Some(
        [centre - spread, centre + spread].map(|bound| (bound / (1.0 + Z * Z / n)).clamp(0.0, 1.0)),
    )
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Reason {
    Invalid,
    Unfinished,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct LeftOut {
    pub file: String,
    pub sheet: Option<String>,
    pub line: u64,
    pub game: u64,
    pub reason: Reason,
    /// The game's first error, or `unfinished`.
    pub code: &'static str,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Overview {
    /// All games read.
    pub games: u64,
    pub counted: u64,
    pub invalid: u64,
    /// Valid games with no result.
    pub unfinished: u64,
    /// Invalid games that `--include-invalid` counted.
    pub unverified: u64,
    /// In counted games, as is everything below.
    pub turns: u64,
    /// Over games with at least one turn.
    pub turns_per_game: Option<f64>,
    pub oin: u64,
    pub mars: u64,
    pub draws: u64,
    pub first_mover_wins: u64,
    /// Over games with at least one turn.
    pub first_mover_win_rate: Option<f64>,
    pub resignations: u64,
    pub drops: u64,
    pub forfeits: u64,
    /// The forfeits with no turns.
    pub walkovers: u64,
    /// Matches that were played to their end.
    pub matches: u64,
    /// Games that had a stake, and games whose `Stake` tag is no number.
    pub staked: u64,
    pub unreadable_stakes: u64,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct MarsPlayer {
    pub name: String,
    pub given: u64,
    pub suffered: u64,
    /// The share of its wins that were a mars.
    pub given_rate: Option<f64>,
    /// The share of its losses that were a mars.
    pub suffered_rate: Option<f64>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Mars {
    pub games: u64,
    pub mars: u64,
    pub rate: Option<f64>,
    /// Wilson's 95% interval of the rate.
    pub interval: Option<[f64; 2]>,
    /// Games that were played out, by how many checkers the loser had off: 0 to 14.
    pub loser_off: [u64; 15],
    /// Marses that were played out, by how many checkers the loser had not brought home: 0 to 15.
    pub not_home: [u64; 16],
    /// All the money that changed hands, and the part that did so in a mars.
    pub money: Option<f64>,
    pub mars_money: Option<f64>,
    /// Those who gave or suffered any, the most given first.
    pub players: Vec<MarsPlayer>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct PlayerFigures {
    pub name: String,
    pub games: u64,
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    pub mars_wins: u64,
    pub mars_losses: u64,
    pub points_won: u64,
    pub points_lost: u64,
    /// Points won less points lost.
    pub net_points: i64,
    /// Net points a game.
    pub points_per_game: Option<f64>,
    pub matches_won: u64,
    pub walkover_wins: u64,
    /// Net points times the stake, game by game.
    pub money: Option<f64>,
    pub turns: u64,
    pub doubles: u64,
    pub passes: u64,
    /// The pips of the dice that could not be played.
    pub pips_lost: u64,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Pair {
    /// The one with more points.
    pub player: String,
    pub opponent: String,
    pub games: u64,
    pub wins: u64,
    pub losses: u64,
    pub mars_wins: u64,
    pub mars_losses: u64,
    pub points_won: u64,
    pub points_lost: u64,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Opening {
    pub dice: [u8; 2],
    #[serde(rename = "move")]
    pub play: String,
    pub games: u64,
    /// The starter's.
    pub wins: u64,
    pub mars_wins: u64,
    pub mars_losses: u64,
    pub points_per_game: Option<f64>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct CodeCount {
    pub code: &'static str,
    pub errors: u64,
    pub warnings: u64,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct PlayerFindings {
    pub name: String,
    pub findings: u64,
    pub codes: BTreeMap<&'static str, u64>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Violations {
    pub codes: Vec<CodeCount>,
    /// Only findings about a side's own turn or double have a player.
    pub players: Vec<PlayerFindings>,
}

pub(crate) struct Figures {
    pub overview: Overview,
    pub mars: Mars,
    /// The most net points first.
    pub players: Vec<PlayerFigures>,
    pub head_to_head: Vec<Pair>,
    pub dice: DiceFigures,
    pub openings: Vec<Opening>,
    pub violations: Violations,
    pub left_out: Vec<LeftOut>,
}

impl Results {
    fn net_points(&self) -> i64 {
        self.points_won.wrapping_sub(self.points_lost) as i64
    }

    fn points_per_game(&self) -> Option<f64> {
        (self.games > 0).then(|| self.net_points() as f64 / self.games as f64)
    }
}

impl Tally {
    /// `mars_only` says that a filter picked the games by their result.
    pub fn figures(self, mars_only: bool) -> Figures {
        let mut players: Vec<&Player> = self.players.values().collect();
        players.sort_by_key(|player| {
            (
                Reverse((player.results.net_points(), player.results.wins)),
                &player.name,
            )
        });
        Figures {
            overview: self.overview(),
            mars: self.mars(&players),
            players: players
                .iter()
                .filter(|player| player.results.games > 0)
                .map(|player| self.player(player))
                .collect(),
            head_to_head: self.pairs(),
            dice: DiceFigures::of(&self, mars_only),
            openings: self.openings(),
            violations: self.violations(&players),
            left_out: self.left_out,
        }
    }

    fn overview(&self) -> Overview {
        let ([oin, mars, draws], [_, resignations, drops, forfeits]) = (self.kinds, self.endings);
        let Tally {
            games,
            counted,
            invalid,
            unfinished,
            unverified,
            turns,
            first_mover_wins,
            ..
        } = *self;
        let Tally {
            walkovers,
            matches,
            staked,
            unreadable_stakes,
            played,
            ..
        } = *self;
        let (turns_per_game, first_mover_win_rate) =
            (ratio(turns, played), ratio(first_mover_wins, played));
        Overview {
            games,
            counted,
            invalid,
            unfinished,
            unverified,
            turns,
            turns_per_game,
            oin,
            mars,
            draws,
            first_mover_wins,
            first_mover_win_rate,
            resignations,
            drops,
            forfeits,
            walkovers,
            matches,
            staked,
            unreadable_stakes,
        }
    }

    fn mars(&self, players: &[&Player]) -> Mars {
        let row = |Player { name, results, .. }: &&Player| MarsPlayer {
            name: name.clone(),
            given: results.mars_wins,
            suffered: results.mars_losses,
            given_rate: ratio(results.mars_wins, results.wins),
            suffered_rate: ratio(results.mars_losses, results.losses),
        };
        let mut players: Vec<MarsPlayer> = players
            .iter()
            .map(row)
            .filter(|player| player.given + player.suffered > 0)
            .collect();
        players.sort_by_key(|player| (Reverse(player.given), player.suffered));
        let [_, mars, _] = self.kinds;
        Mars {
            games: self.counted,
            mars,
            rate: ratio(mars, self.counted),
            interval: interval(mars, self.counted),
            loser_off: self.loser_off,
            not_home: self.marsed_away,
            money: (self.staked > 0).then(|| self.money.amount()),
            mars_money: (self.staked > 0).then(|| self.mars_money.amount()),
            players,
        }
    }

    fn player(&self, player: &Player) -> PlayerFigures {
        let Results {
            games,
            wins,
            losses,
            mars_wins,
            mars_losses,
            points_won,
            points_lost,
        } = player.results;
        let Player {
            matches_won,
            walkover_wins,
            turns,
            doubles,
            passes,
            pips_lost,
            ..
        } = *player;
        let (name, draws) = (player.name.clone(), games - wins - losses);
        let (net_points, points_per_game) = (
            player.results.net_points(),
            player.results.points_per_game(),
        );
        let money = (self.staked > 0).then(|| player.money.amount());
        PlayerFigures {
            name,
            games,
            wins,
            losses,
            draws,
            mars_wins,
            mars_losses,
            points_won,
            points_lost,
            net_points,
            points_per_game,
            matches_won,
            walkover_wins,
            money,
            turns,
            doubles,
            passes,
            pips_lost,
        }
    }

    fn pairs(&self) -> Vec<Pair> {
        let name = |key: &String| {
            self.players
                .get(key)
                .map_or(key, |player| &player.name)
                .clone()
        };
        let pair = |((first, second), results): (&(String, String), &Results)| {
            let ordered = |left, right| {
                if results.net_points() < 0 {
                    (right, left)
                } else {
                    (left, right)
                }
            };
            let (player, opponent) = if results.net_points() < 0 {
                (name(second), name(first))
            } else {
                (name(first), name(second))
            };
            let ((wins, losses), games) = (ordered(results.wins, results.losses), results.games);
            let (mars_wins, mars_losses) = ordered(results.mars_wins, results.mars_losses);
            let (points_won, points_lost) = ordered(results.points_won, results.points_lost);
            Pair {
                player,
                opponent,
                games,
                wins,
                losses,
                mars_wins,
                mars_losses,
                points_won,
                points_lost,
            }
        };
        let mut pairs: Vec<Pair> = self.pairs.iter().map(pair).collect();
        pairs.sort_by(|left, right| {
            (right.games, &left.player, &left.opponent).cmp(&(
                left.games,
                &right.player,
                &right.opponent,
            ))
        });
        pairs
    }

    fn openings(&self) -> Vec<Opening> {
        let opening = |(&(roll, after), results): (&(usize, _), &Results)| {
            let dice = Dice::ROLLS[roll];
            // All books allow the starter the same plays.
            let plays =
                Situation::new(&Position::START, Side::White, dice, RuleBook::CLASSIC).plays();
            let play = written(&plays.into_iter().find(|play| play.after == after)?.steps);
            let Results {
                games,
                wins,
                mars_wins,
                mars_losses,
                ..
            } = *results;
            Some(Opening {
                dice: dice.faces(),
                play,
                games,
                wins,
                mars_wins,
                mars_losses,
                points_per_game: results.points_per_game(),
            })
        };
        self.openings.iter().filter_map(opening).collect()
    }

    fn violations(&self, players: &[&Player]) -> Violations {
        let code = |(code, &[errors, warnings]): (&Code, &[u64; 2])| CodeCount {
            code: code.name(),
            errors,
            warnings,
        };
        let mut codes: Vec<CodeCount> = self.findings.iter().map(code).collect();
        codes.sort_by_key(|code| Reverse((code.errors, code.warnings)));
        let player = |player: &&Player| PlayerFindings {
            name: player.name.clone(),
            findings: player.findings.values().sum(),
            codes: player
                .findings
                .iter()
                .map(|(code, &count)| (code.name(), count))
                .collect(),
        };
        let mut players: Vec<PlayerFindings> = players
            .iter()
            .map(player)
            .filter(|player| player.findings > 0)
            .collect();
        players.sort_by_key(|player| Reverse(player.findings));
        Violations { codes, players }
    }
}
