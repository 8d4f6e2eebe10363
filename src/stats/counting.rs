//! Adds one judged game to a tally.

use super::calendar::{CommonEvent, Month, NetByMonth, Period};
use super::counts::{Player, Results};
use super::left_out::{LeftOut, MAX_LISTED};
use super::matches::{Match, MatchKind};
use super::merge::Merge;
use super::money::Money;
use super::runs::{GameStart, Run, WinningRuns};
use super::stated::stated_outcome;
use super::tally::{OpeningKey, Tally};
use crate::record::{Key, Naming, date};
use crate::replay::{Code, Game};
use crate::rules::{BySide, Ending, Outcome, Position, ResultKind, Side};

/// How games are counted.
#[derive(Clone, Copy)]
pub(crate) struct CountingRules<'a> {
    pub naming: &'a Naming,
    /// What the sides that have no name are called.
    pub side_names: BySide<&'a str>,
    pub include_invalid: bool,
    /// Overrides the records' `Stake` tags.
    pub stake: Option<Money>,
}

impl CountingRules<'_> {
    /// The result with which a game counts, or `None` if it is left out.
    pub(super) fn result(self, game: &Game) -> Option<Outcome> {
        if game.judged.is_valid_by_itself() {
            game.judged.result
        } else if self.include_invalid && is_long_nardy(game) {
            game.judged.result.or_else(|| stated_outcome(game))
        } else {
            None
        }
    }

    /// The score with which a record counts as a whole match.
    pub(super) fn match_result(self, game: &Game) -> Option<BySide<u32>> {
        let score = game.judged.match_result?;
        let counts = game.judged.is_valid_by_itself() || self.include_invalid;
        if counts && is_long_nardy(game) && !game.judged.has(Code::Unfinished) {
            Some(score)
        } else {
            None
        }
    }
}

impl Tally {
    pub fn add(&mut self, game: &Game, counting: CountingRules) {
        let names = BySide::from_fn(|side| game.player(side).unwrap_or(counting.side_names[side]));
        let keys = BySide::from_fn(|side| match game.player(side) {
            Some(name) => counting.naming.key(name),
            // No name has a line break in it.
            None => format!("{}\n", side.key()),
        });
        // These hold what this one record adds to each of its players.
        let mut sides = BySide::<Player>::default();
        let entry = if game.record.setup.is_bye {
            Some(Match::new(MatchKind::Bye, game))
        } else {
            self.count_record(game, counting, names, &mut sides)
        };
        let are_two = keys[Side::White] != keys[Side::Black] && has_both_names(game);
        let entry = entry.filter(|_| are_two);
        match entry.as_ref().map(|entry| entry.kind) {
            None if sides[Side::White].has_results() => self.lone_games += 1,
            Some(MatchKind::Games) => self.round_games += 1,
            _ => {}
        }
        for side in Side::BOTH {
            sides[side].is_unnamed = game.player(side).is_none();
            sides[side].name = names[side].split_whitespace().collect::<Vec<_>>().join(" ");
        }
        if is_long_nardy(game) {
            self.add_to_roster(keys, sides, entry);
        }
    }

    /// Counts a game or a match's score, and gives what it adds to the matches.
    fn count_record(
        &mut self,
        game: &Game,
        counting: CountingRules,
        names: BySide<&str>,
        sides: &mut BySide<Player>,
    ) -> Option<Match> {
        self.count_findings(game, sides);
        let result = counting.result(game);
        let entry = match counting.match_result(game) {
            Some(score) => {
                let stake = self.read_stake(game, counting);
                self.count_match_result(score, sides);
                self.count_match_money(score, stake, sides);
                Some(Match::of_score(game, score, stake))
            }
            None => {
                self.count_game(game, counting, sides);
                result.and_then(|result| Match::of_game(game, result))
            }
        };
        if sides[Side::White].has_results() {
            self.count_season(game, result, names, sides);
        }
        entry
    }

    fn count_game(&mut self, game: &Game, counting: CountingRules, sides: &mut BySide<Player>) {
        let result = counting.result(game);
        if result.is_none_or(|result| result.end != Ending::Reported) {
            for side in Side::BOTH {
                sides[side].games_read = 1;
            }
        }
        count_turns(game, result.is_some(), sides);
        self.count_validity(game, result.is_some());
        if let Some(result) = result {
            self.count_result(game, result, sides);
            self.count_reported(result, sides);
            self.count_loser(game, result);
            self.count_opening(game, result);
            self.count_money(game, result, counting, sides);
            self.count_match(game, result, sides);
        }
    }

    /// Places a counted game or match in the season. A match's score has no `result`.
    fn count_season(
        &mut self,
        game: &Game,
        result: Option<Outcome>,
        names: BySide<&str>,
        sides: &mut BySide<Player>,
    ) {
        let event = game.tag(Key::Event);
        if !matches!(&self.event, CommonEvent::One(known) if Some(known.as_str()) == event) {
            self.event
                .merge(event.map_or(CommonEvent::None, |event| CommonEvent::One(event.into())));
        }
        let day = game.tag(Key::Date).and_then(|text| date(text).ok());
        if let Some(day) = day {
            let month = Month::of(day);
            self.period.merge(Period(Some([day, day])));
            let counts = self.months.entry(month).or_default();
            counts.games += u64::from(result.is_some());
            counts.mars += u64::from(result.is_some_and(|result| result.kind == ResultKind::Mars));
            for player in &mut sides.0 {
                player.net_by_month = NetByMonth(vec![(month, player.results.net_points())]);
            }
        }
        let Some(result) = result else {
            return;
        };
        self.undated += u64::from(day.is_none());
        self.unnamed += u64::from(!has_both_names(game));
        let source = GameStart::of(game, day);
        self.feats.add(game, result, names, &source);
        for player in &mut sides.0 {
            player.runs = WinningRuns::of_game(player.results.wins > 0, &source);
            if player.results.mars_wins > 0 {
                player.marses = Run::of_one(&source);
            }
        }
    }

    fn count_match_result(&mut self, score: BySide<u32>, sides: &mut BySide<Player>) {
        self.matches += 1;
        self.match_results += 1;
        for side in Side::BOTH {
            let player = &mut sides[side];
            player.results = Results::of_match(side, score);
            player.match_results = 1;
            if score[side] > score[side.opponent()] {
                player.matches_won = 1;
            }
        }
    }

    /// Each side pays the stake for each point that it lost.
    fn count_match_money(
        &mut self,
        score: BySide<u32>,
        stake: Option<Money>,
        sides: &mut BySide<Player>,
    ) {
        let Some(stake) = stake else {
            return;
        };
        self.staked_match_results += 1;
        for side in Side::BOTH {
            let won = stake.times(score[side]);
            sides[side].money.merge(won);
            sides[side.opponent()].money.merge(-won);
        }
    }

    fn count_findings(&mut self, game: &Game, sides: &mut BySide<Player>) {
        for finding in &game.judged.findings {
            if finding.is_slip() {
                self.slips += 1;
                continue;
            }
            let code = finding.code();
            let counts = self.findings.entry(code).or_default();
            if finding.is_error() {
                counts.errors += 1;
            } else {
                counts.warnings += 1;
            }
            if let Some(side) = finding.side
                && code != Code::EndedEarly
            {
                let player = &mut sides[side];
                *player.findings.entry(code).or_default() += 1;
                if code == Code::MissingRoll {
                    player.rolls.missing += 1;
                }
            }
        }
    }

    fn count_validity(&mut self, game: &Game, is_counted: bool) {
        let is_valid = game.judged.is_valid_by_itself();
        self.games += 1;
        if !is_valid {
            self.invalid += 1;
        }
        if is_valid && !is_counted {
            self.unfinished += 1;
        }
        if !is_valid && is_counted {
            self.unverified += 1;
        }
        if !is_counted && game.judged.can_be_mended() {
            self.mendable += 1;
        }
        if !is_counted && self.left_out.len() < MAX_LISTED {
            self.left_out.push(LeftOut::of(game));
        }
    }

    fn count_result(&mut self, game: &Game, result: Outcome, sides: &mut BySide<Player>) {
        let judged = game.judged;
        self.counted += 1;
        self.turns += u64::from(judged.turns);
        if judged.turns > 0 {
            self.played += 1;
        }
        if judged.first_mover.is_some() && judged.first_mover == result.winner {
            self.first_mover_wins += 1;
        }
        self.kinds[result.kind as usize] += 1;
        self.endings[result.end as usize] += 1;
        for side in Side::BOTH {
            let player = &mut sides[side];
            player.results = Results::of(side, result);
            player.turns = player.rolls.total();
            player.doubles = player.rolls.doubles();
        }
    }

    fn count_reported(&mut self, result: Outcome, sides: &mut BySide<Player>) {
        if result.end != Ending::Reported {
            return;
        }
        if result.kind == ResultKind::Mars {
            self.reported_mars += 1;
        }
        for side in Side::BOTH {
            sides[side].reported = Results::of(side, result);
        }
    }

    /// Counts how far the loser had got, in a game that was replayed until the winner's last checker was off.
    fn count_loser(&mut self, game: &Game, result: Outcome) {
        let Some(winner) = result.winner else { return };
        if game.judged.result.is_none() || result.end != Ending::BearOff {
            return;
        }
        let loser = game.judged.end.of(winner.opponent());
        self.loser_off[usize::from(loser.off())] += 1;
        if result.kind == ResultKind::Mars {
            self.marsed_away[usize::from(loser.away())] += 1;
        }
    }

    /// Counts the first play, if it was a faultless one from the starting position.
    fn count_opening(&mut self, game: &Game, result: Outcome) {
        if let Some(turn) = game.turns().next()
            && turn.before == Position::START
            && turn.finding.is_none()
            && let Some(after) = turn.after
        {
            let opening = OpeningKey {
                roll: turn.dice.index(),
                after: after.of(turn.side),
            };
            self.openings
                .entry(opening)
                .or_default()
                .merge(Results::of(turn.side, result));
        }
    }

    /// The money for a point. A `Stake` tag that is no number is counted as such.
    fn read_stake(&mut self, game: &Game, counting: CountingRules) -> Option<Money> {
        let written = game.tag(Key::Stake);
        let stake = counting.stake.or_else(|| Money::parse(written?));
        if stake.is_none()
            && let Some(written) = written
        {
            self.unreadable_stake.merge(written.into());
            self.unreadable_stakes += 1;
        }
        stake
    }

    /// The loser pays the winner the stake for each point.
    fn count_money(
        &mut self,
        game: &Game,
        result: Outcome,
        counting: CountingRules,
        sides: &mut BySide<Player>,
    ) {
        let Some(stake) = self.read_stake(game, counting) else {
            return;
        };
        self.staked += 1;
        let Some(winner) = result.winner else { return };
        let won = stake.times(result.points);
        sides[winner].money = won;
        sides[winner.opponent()].money = -won;
        self.money.merge(won);
        if result.kind == ResultKind::Mars {
            self.mars_money.merge(won);
        }
    }

    /// Credits the winner with the match if this game decided one, and with a walkover if the loser never came.
    fn count_match(&mut self, game: &Game, result: Outcome, sides: &mut BySide<Player>) {
        let Some(winner) = result.winner else { return };
        let wins_match = game
            .judged
            .match_score
            .is_some_and(|score| score.won_by(result).is_some());
        if wins_match || game.judged.is_whole_match {
            sides[winner].matches_won = 1;
            self.matches += 1;
        }
        if result.end == Ending::Forfeit && game.judged.turns == 0 {
            sides[winner].results.walkover_wins = 1;
            sides[winner.opponent()].results.walkover_losses = 1;
            self.walkovers += 1;
        }
    }

    fn add_to_roster(&mut self, keys: BySide<String>, sides: BySide<Player>, entry: Option<Match>) {
        let BySide([white_key, black_key]) = keys;
        let BySide([white, black]) = sides;
        self.rolls.merge(white.rolls.clone());
        self.rolls.merge(black.rolls.clone());
        let has_results = white.has_results();
        let results = white.results.clone();
        let white = self.roster.add(white_key.as_str().into(), white);
        let black = match &entry {
            Some(entry) if entry.kind == MatchKind::Bye => white,
            _ => self.roster.add(black_key.as_str().into(), black),
        };
        if let Some(entry) = entry {
            self.roster.add_match(BySide([white, black]), entry);
        }
        if has_results {
            self.roster.add_meeting(white, black, results);
        }
    }
}

/// The dice of every game are tested, but passes and lost pips go only with the results of a counted one.
fn count_turns(game: &Game, is_counted: bool, sides: &mut BySide<Player>) {
    if let Some((turn, act)) = game.rolls().next() {
        sides[act.side].rolls.first[turn.dice.index()] += 1;
    }
    let mut roll_before = 0;
    for (count, (turn, act)) in game.rolls().enumerate() {
        let player = &mut sides[act.side];
        let roll = turn.dice.index();
        player.rolls.all[roll] += 1;
        // A game's first roll is not tested, so neither is the second against it.
        player.rolls.followers += u64::from(count > 1);
        player.rolls.repeats += u64::from(count > 1 && roll == roll_before);
        roll_before = roll;
        if is_counted {
            // This runs for every turn, and a branch on a pass would be mispredicted.
            player.passes += u64::from(turn.first_segment == turn.end_segment);
            player.pips_lost += u64::from(act.lost_pips);
        }
    }
}

fn has_both_names(game: &Game) -> bool {
    game.player(Side::White).is_some() && game.player(Side::Black).is_some()
}

fn is_long_nardy(game: &Game) -> bool {
    !game.judged.has(Code::NotLongNardy)
}
