//! Takes a record through the replay and the search for slips, in the order that every caller needs.

use super::findings::{Offers, explain, find_slips};
use crate::record::Record;
use crate::replay::{Game, Judged, Series};
use crate::rules::RuleBook;

/// Judges a record by its best reading.
///
/// What crosses games is settled next, and only then does [`find_slips`] explain the errors.
pub(crate) fn judge(record: &mut Record, judged: &mut Judged, book: Option<RuleBook>) {
    judged.judge_best_reading(record, book);
    // Where sides are not written, one missing turn makes nonsense of all the rest.
    if judged.fits_no_reading(record) && explain(record, judged).is_err() {
        judged.give_up(record, book);
    }
}

/// Whether a few slips of the pen would explain all of a game's errors.
pub(crate) fn has_slips(record: &Record, judged: &Judged) -> bool {
    explain(record, judged).is_ok()
}

/// Judges all the records of a small file, on this thread.
pub(crate) fn each_game(
    records: &mut [Record],
    file: &str,
    book: Option<RuleBook>,
    mut visit: impl FnMut(&Game),
) {
    let mut judged = Judged::default();
    let mut series = Series::default();
    let games = records.iter_mut().filter(|record| !record.setup.is_bye);
    for (record, number) in games.zip(1..) {
        judge(record, &mut judged, book);
        series.settle(record, &mut judged, book);
        find_slips(record, &mut judged, Offers::Wanted);
        visit(&Game {
            file,
            sheet: None,
            number,
            record,
            judged: &judged,
        });
    }
}
