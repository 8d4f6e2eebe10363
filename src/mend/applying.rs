//! Chooses among a game's mends, and makes them in its record.

use super::findings::{Offers, find_slips};
use crate::record::{Mend, Record};
use crate::replay::Judged;
use crate::rules::RuleBook;

/// Which mends are made.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Applying {
    #[default]
    None,
    Proved,
    /// Also a mend of what may have been a foul, unless it ties with another.
    Unproved,
}

impl Applying {
    /// What `--fix` asks of a command that only reads games.
    pub fn proved_if(fix: bool) -> Applying {
        if fix {
            Applying::Proved
        } else {
            Applying::None
        }
    }

    /// The mends to make in a game whose slips have been found, in the order of their turns.
    pub fn mends(self, judged: &Judged) -> Vec<&Mend> {
        let mut mends = Vec::new();
        for slip in judged
            .findings
            .iter()
            .filter_map(|finding| finding.slip.as_ref())
        {
            match (self, &slip.mends[..]) {
                (Applying::Proved, [only]) if slip.is_proved() => mends.push(only),
                (Applying::Unproved, [only]) => mends.push(only),
                _ => {}
            }
        }
        mends.sort_by_key(|mend| (mend.turn, mend.replaced));
        // Unproved mends come from different explanations, and two of them may change one turn.
        mends.dedup_by(|later, earlier| {
            later.turn < earlier.turn + earlier.replaced || later == earlier
        });
        mends
    }

    /// Makes the mends in a judged record, and judges it again.
    pub fn apply(self, record: &mut Record, judged: &mut Judged, book: Option<RuleBook>) {
        if self == Applying::None || judged.is_valid() {
            return;
        }
        let offers = if self == Applying::Unproved {
            Offers::Wanted
        } else {
            Offers::Unwanted
        };
        find_slips(record, judged, offers);
        let mends = self.mends(judged);
        if !mends.is_empty() {
            *record = record.mended(&mends, judged.numbering);
        }
        judged.judge(record, book);
    }
}
