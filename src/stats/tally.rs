//! Counts over games. They hold nothing for each game, and merge in any grouping to the same sums.

use std::collections::{BTreeMap, HashMap};

use super::merge::{Merge, tally};
use super::{LeftOut, Money, Reason};
use crate::record::{Action, Claim, Key, name_key};
use crate::replay::{Code, Game};
use crate::rules::{BySide, Checkers, Dice, Ending, Outcome, Position, ResultKind, Side};

/// Past this, games that were left out are counted but not listed.
const MAX_LISTED: usize = 1000;

/// How games are counted.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counting {
    pub include_invalid: bool,
    /// Overrides the records' `Stake` tags.
    pub stake: Option<Money>,
}

impl Merge for Vec<LeftOut> {
    fn merge(&mut self, other: Self) {
        let room = MAX_LISTED - self.len();
        self.extend(other.into_iter().take(room));
    }
}

tally! {
    /// How often each of [`Dice::ROLLS`] came.
    Rolls {
        all: [u64; 21],
        /// Those that began a game.
        first: [u64; 21],
        /// Turns that the record leaves out.
        missing: u64,
    }
}

tally! {
    /// One side's results.
    Results {
        games: u64,
        wins: u64,
        losses: u64,
        mars_wins: u64,
        mars_losses: u64,
        points_won: u64,
        points_lost: u64,
    }
}

tally! {
    Player {
        name: String,
        results: Results,
        matches_won: u64,
        walkover_wins: u64,
        money: Money,
        turns: u64,
        doubles: u64,
        passes: u64,
        pips_lost: u64,
        games_read: u64,
        rolls: Rolls,
        findings: BTreeMap<Code, u64>,
    }
}

tally! {
    Tally {
        games: u64,
        counted: u64,
        invalid: u64,
        unfinished: u64,
        unverified: u64,
        turns: u64,
        /// Counted games with at least one turn.
        played: u64,
        first_mover_wins: u64,
        /// By [`ResultKind`].
        kinds: [u64; 3],
        /// By [`Ending`].
        endings: [u64; 4],
        walkovers: u64,
        matches: u64,
        staked: u64,
        unreadable_stakes: u64,
        money: Money,
        mars_money: Money,
        /// By how many checkers the loser had off.
        loser_off: [u64; 15],
        /// By how many checkers the marsed side had not brought home.
        marsed_away: [u64; 16],
        rolls: Rolls,
        players: HashMap<String, Player>,
        /// The results of the first of each pair, whose keys are in order.
        pairs: HashMap<(String, String), Results>,
        /// The starter's results, by its roll's index and its checkers after the play.
        openings: BTreeMap<(usize, Checkers), Results>,
        /// Errors, then warnings.
        findings: BTreeMap<Code, [u64; 2]>,
        left_out: Vec<LeftOut>,
    }
}

impl Results {
    fn of(side: Side, result: Outcome) -> Results {
        let (won, lost) = (
            u64::from(result.winner == Some(side)),
            u64::from(result.winner == Some(side.opponent())),
        );
        let (mars, points) = (
            u64::from(result.kind == ResultKind::Mars),
            u64::from(result.points),
        );
        Results {
            games: 1,
            wins: won,
            losses: lost,
            mars_wins: won * mars,
            mars_losses: lost * mars,
            points_won: won * points,
            points_lost: lost * points,
        }
    }
}

/// The result of a game that could not be replayed to its end, from what its record says.
fn stated_outcome(game: &Game) -> Option<Outcome> {
    let conceded = game
        .record
        .events
        .iter()
        .find_map(|event| match event.action {
            Action::Concede(end, claim) => Some(Claim {
                end: Some(end),
                ..claim
            }),
            _ => None,
        });
    let claim = game
        .judged
        .claim
        .into_iter()
        .chain(conceded)
        .reduce(Claim::or)?;
    let doubled = game
        .record
        .events
        .iter()
        .filter(|event| event.action == Action::Take)
        .count();
    let cube = 2u32.saturating_pow(doubled as u32);
    let kind = claim
        .kind
        .unwrap_or(if claim.points == Some(cube.saturating_mul(2)) {
            ResultKind::Mars
        } else {
            ResultKind::Oin
        });
    let points = claim.points.unwrap_or(cube.saturating_mul(kind.points()));
    match (claim.winner, kind) {
        (_, ResultKind::Draw) => Some(Outcome::DRAW),
        (winner, _) => Some(Outcome {
            winner: Some(winner?),
            kind,
            points,
            end: claim.end.unwrap_or(Ending::BearOff),
        }),
    }
}

impl Tally {
    pub fn absorb(&mut self, other: Tally) {
        self.merge(other);
    }

    pub fn add(&mut self, game: &Game, counting: Counting) {
        let (judged, valid) = (game.judged, game.judged.is_valid());
        let mut sides = BySide::from_fn(|_| Player {
            games_read: 1,
            ..Player::default()
        });
        let mut rolls = game.rolls().peekable();
        if let Some((turn, act)) = rolls.peek() {
            sides[act.side].rolls.first[turn.dice.index()] += 1;
        }
        let (mut passes, mut pips_lost) = (BySide([0; 2]), BySide([0; 2]));
        for (turn, act) in rolls {
            sides[act.side].rolls.all[turn.dice.index()] += 1;
            passes[act.side] += u64::from(turn.first_segment == turn.end_segment);
            pips_lost[act.side] += u64::from(act.lost_pips);
        }
        for finding in &judged.findings {
            self.findings.entry(finding.code()).or_default()[usize::from(!finding.is_error())] += 1;
            if let Some(side) = finding.side.filter(|_| finding.code() != Code::EndedEarly) {
                *sides[side].findings.entry(finding.code()).or_default() += 1;
                sides[side].rolls.missing += u64::from(finding.code() == Code::MissingRoll);
            }
        }

        let is_foreign = judged
            .findings
            .iter()
            .any(|finding| finding.code() == Code::NotLongNardy);
        let believed = || {
            (counting.include_invalid && !is_foreign)
                .then(|| judged.result.or_else(|| stated_outcome(game)))?
        };
        let result = if valid { judged.result } else { believed() };
        let names = BySide::from_fn(|side| game.player(side).unwrap_or(side.title()));
        let keys = BySide(names.0.map(name_key));
        self.games += 1;
        self.invalid += u64::from(!valid);
        self.unfinished += u64::from(valid && result.is_none());
        match result {
            Some(result) => {
                self.unverified += u64::from(!valid);
                self.count(game, result, &keys);
                self.pay(game, result, counting, &mut sides);
                for side in Side::BOTH {
                    let player = &mut sides[side];
                    let doubles = Dice::ROLLS
                        .iter()
                        .zip(player.rolls.all)
                        .filter(|(dice, _)| dice.is_double());
                    (player.turns, player.doubles) = (
                        player.rolls.all.iter().sum(),
                        doubles.map(|(_, count)| count).sum(),
                    );
                    (player.results, player.passes, player.pips_lost) =
                        (Results::of(side, result), passes[side], pips_lost[side]);
                }
            }
            None if self.left_out.len() < MAX_LISTED => self.left_out.push(left_out(game)),
            None => {}
        }
        for ((key, name), player) in keys
            .0
            .into_iter()
            .zip(names.0)
            .zip(sides.0)
            .filter(|_| !is_foreign)
        {
            self.rolls.merge(player.rolls.clone());
            let name = || name.split_whitespace().collect::<Vec<_>>().join(" ");
            self.players
                .entry(key)
                .or_insert_with(|| Player {
                    name: name(),
                    ..Player::default()
                })
                .merge(player);
        }
    }

    fn count(&mut self, game: &Game, result: Outcome, keys: &BySide<String>) {
        let judged = game.judged;
        self.counted += 1;
        self.turns += u64::from(judged.turns);
        self.played += u64::from(judged.turns > 0);
        self.first_mover_wins +=
            u64::from(judged.first_mover.is_some() && judged.first_mover == result.winner);
        self.kinds[result.kind as usize] += 1;
        self.endings[result.end as usize] += 1;
        if let Some(winner) = result
            .winner
            .filter(|_| judged.result.is_some() && result.end == Ending::BearOff)
        {
            let loser = judged.end.of(winner.opponent());
            self.loser_off[usize::from(loser.off())] += 1;
            self.marsed_away[usize::from(loser.away())] +=
                u64::from(result.kind == ResultKind::Mars);
        }
        let first = if keys[Side::White] <= keys[Side::Black] {
            Side::White
        } else {
            Side::Black
        };
        if keys[first] != keys[first.opponent()] {
            self.pairs
                .entry((keys[first].clone(), keys[first.opponent()].clone()))
                .or_default()
                .merge(Results::of(first, result));
        }
        let opening = game
            .turns()
            .next()
            .filter(|turn| turn.before == Position::START && turn.finding.is_none());
        if let Some((turn, after)) = opening.and_then(|turn| turn.after.map(|after| (turn, after)))
        {
            self.openings
                .entry((turn.dice.index(), after.of(turn.side)))
                .or_default()
                .merge(Results::of(turn.side, result));
        }
    }

    /// Credits the winner with the money, and with the match or the walkover if it was one.
    fn pay(
        &mut self,
        game: &Game,
        result: Outcome,
        counting: Counting,
        sides: &mut BySide<Player>,
    ) {
        let stake = counting
            .stake
            .or_else(|| game.tag(Key::Stake).and_then(Money::parse));
        self.staked += u64::from(stake.is_some());
        self.unreadable_stakes += u64::from(stake.is_none() && game.tag(Key::Stake).is_some());
        let Some(winner) = result.winner else { return };
        let won = stake.unwrap_or_default().0 * i128::from(result.points);
        (sides[winner].money, sides[winner.opponent()].money) = (Money(won), Money(-won));
        self.money.merge(Money(won));
        self.mars_money
            .merge(Money(if result.kind == ResultKind::Mars {
                won
            } else {
                0
            }));
        let needed = game
            .judged
            .match_score
            .and_then(|match_score| match_score.needed_by(winner));
        sides[winner].matches_won = u64::from(needed.is_some_and(|needed| result.points >= needed));
        sides[winner].walkover_wins =
            u64::from(result.end == Ending::Forfeit && game.judged.turns == 0);
        self.matches += sides[winner].matches_won;
        self.walkovers += sides[winner].walkover_wins;
    }
}

fn left_out(game: &Game) -> LeftOut {
    let error = game
        .judged
        .findings
        .iter()
        .find(|finding| finding.is_error());
    LeftOut {
        file: game.file.into(),
        sheet: game.sheet.map(Into::into),
        line: game.record.start.line,
        game: game.number,
        reason: if error.is_some() {
            Reason::Invalid
        } else {
            Reason::Unfinished
        },
        code: error.map_or(Code::Unfinished, |error| error.code()).name(),
    }
}
