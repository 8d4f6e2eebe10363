//! The best and the longest of a season, each with the place of its game.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;

use super::counts::Player;
use super::feats::{Best, MAX_HOLDERS};
use super::roster::{Outline, PlayerId};
use super::runs::{GameStart, Run};
use super::tally::Tally;

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct SeasonRecord {
    /// `winning-run`, `most-marses`, `quickest-mars`, `shortest-game`, `longest-game` or `biggest-win`.
    pub record: &'static str,
    /// In games, marses, turns or points.
    pub value: u64,
    /// The holder, or the game's winner.
    pub name: String,
    pub opponent: Option<String>,
    /// Where the game begins, or the first of the games.
    pub file: String,
    pub sheet: Option<String>,
    pub line: u64,
    /// The holder above, and all who equal it.
    #[serde(skip)]
    pub holders: Vec<RecordHolder>,
}

#[derive(Debug)]
pub(crate) struct RecordHolder {
    pub name: String,
    pub opponent: Option<String>,
    /// Of the game, or of the first of the games.
    pub day: Option<Date>,
}

impl SeasonRecord {
    /// `source` is where the first holder's game begins.
    fn new(
        record: &'static str,
        value: u64,
        holders: Vec<RecordHolder>,
        source: &GameStart,
    ) -> SeasonRecord {
        SeasonRecord {
            record,
            value,
            name: holders[0].name.clone(),
            opponent: holders[0].opponent.clone(),
            file: source.file.path.clone(),
            sheet: source.file.sheet.clone(),
            line: source.line,
            holders,
        }
    }

    /// Of players with equal figures, the first in `ranked` comes first.
    pub(super) fn all(tally: &Tally, ranked: &[PlayerId]) -> Vec<SeasonRecord> {
        let of_player = |record, length: fn(Outline) -> u32, run: fn(&Player) -> &Run| {
            let roster = &tally.roster;
            let named = roster
                .ids()
                .map(|id| roster.outline(id))
                .filter(|player| !player.is_unnamed);
            let longest = named.map(length).max()?;
            let is_best = |&&id: &&PlayerId| {
                let player = roster.outline(id);
                !player.is_unnamed && length(player) == longest
            };
            let best = ranked.iter().filter(is_best).take(MAX_HOLDERS);
            let best: Vec<_> = best.map(|&id| roster.player(id)).collect();
            let source = run(&best[0]).start.as_ref()?;
            let holders = best.iter().map(|player| RecordHolder {
                name: player.name.clone(),
                opponent: None,
                day: run(player).start.as_ref().and_then(|start| start.day),
            });
            let value = longest.into();
            Some(SeasonRecord::new(record, value, holders.collect(), source))
        };
        let of_game = |record, best: &Best| {
            let source = &best.feats.first()?.source;
            let holders = best.feats.iter().map(|feat| RecordHolder {
                name: feat.winner.clone(),
                opponent: Some(feat.loser.clone()),
                day: feat.source.day,
            });
            let value = best.rank.unsigned_abs();
            Some(SeasonRecord::new(record, value, holders.collect(), source))
        };
        let feats = &tally.feats;
        let records = [
            of_player(
                "winning-run",
                |player| player.longest_run,
                |player| &player.runs.longest,
            ),
            of_player(
                "most-marses",
                |player| player.mars_wins,
                |player| &player.marses,
            ),
            of_game("quickest-mars", &feats.quickest_mars),
            of_game("shortest-game", &feats.shortest_game),
            of_game("longest-game", &feats.longest_game),
            of_game("biggest-win", &feats.biggest_win),
        ];
        records.into_iter().flatten().collect()
    }
}
