//! Which rules were broken, and by whom.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::counts::Player;
use super::roster::PlayerId;
use super::rows::Rows;
use super::tally::Tally;

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct CodeCount {
    #[schemars(with = "crate::replay::Code")]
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

#[derive(Serialize, JsonSchema)]
pub(crate) struct Violations<'a> {
    pub codes: Vec<CodeCount>,
    /// Only findings about a side's own turn or double have a player.
    pub players: Rows<'a, PlayerFindings>,
    /// Slips of the pen. They are in neither list, as no player broke a rule there.
    pub slips: u64,
}

impl PlayerFindings {
    fn of(player: &Player) -> PlayerFindings {
        let mut codes = BTreeMap::new();
        for (code, &count) in &player.findings {
            codes.insert(code.name(), count);
        }
        PlayerFindings {
            name: player.name.clone(),
            findings: player.findings.values().sum(),
            codes,
        }
    }
}

impl<'a> Violations<'a> {
    /// Players with equally many findings stay in the order of `ranked`.
    pub(super) fn of(tally: &'a Tally, ranked: &[PlayerId]) -> Self {
        let mut codes = Vec::new();
        for (code, counts) in &tally.findings {
            codes.push(CodeCount {
                code: code.name(),
                errors: counts.errors,
                warnings: counts.warnings,
            });
        }
        codes.sort_by_key(|code| (Reverse(code.errors), Reverse(code.warnings)));
        let mut order = ranked.to_vec();
        order.retain(|&id| tally.roster.outline(id).has_findings);
        let mut players = Rows::new(order, |id| PlayerFindings::of(&tally.roster.player(id)));
        players.sort_by_key(|player| Reverse(player.findings));
        Violations {
            codes,
            players,
            slips: tally.slips,
        }
    }
}
