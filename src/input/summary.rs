//! A workbook's sheet that is only about the games on its other sheets: their results again, or their players.

use std::collections::HashSet;

use super::workbook::LoadedSheet;
use crate::read::{More, Reader, Records, records};
use crate::record::{Record, name_key};
use crate::replay::Judged;
use crate::rules::Side;

/// A longer sheet is not looked at, so that a large workbook is read only once.
const MAX_SUMMARY_BYTES: usize = 16 << 10;

/// The winner's name and the loser's, and the points.
type Win = (String, String, u32);

fn win(record: &Record) -> Option<Win> {
    let mut judged = Judged::default();
    judged.judge_best_reading(&mut record.clone(), None);
    let result = judged.result?;
    let name = |side: Side| record.tags.player(side).map(String::from);
    let winner = result.winner?;
    Some((name(winner)?, name(winner.opponent())?, result.points))
}

fn is_long(sheet: &LoadedSheet) -> bool {
    sheet.text.len() > MAX_SUMMARY_BYTES
}

fn records_of(sheet: &LoadedSheet) -> Records {
    records(&String::from_utf8_lossy(&sheet.text), None)
}

fn has_moves(record: &Record) -> bool {
    record.turns().next().is_some()
}

/// The sheet's results, if it has those and nothing else.
fn listed_wins(sheet: &LoadedSheet) -> Option<Vec<Win>> {
    let listed = |record: &Record| if has_moves(record) { None } else { win(record) };
    let wins: Vec<Win> = records_of(sheet)
        .iter()
        .map(listed)
        .collect::<Option<_>>()?;
    Some(wins).filter(|wins| !wins.is_empty())
}

/// Leaves out a sheet whose results are exactly those of the games with moves, as each would else count twice.
pub(super) fn without_summary(mut sheets: Vec<LoadedSheet>) -> Vec<LoadedSheet> {
    if sheets.len() < 2 {
        return sheets;
    }
    let short = (0..sheets.len()).filter(|&index| !is_long(&sheets[index]));
    let mut lists = short.filter_map(|index| Some((index, listed_wins(&sheets[index])?)));
    let Some((index, mut listed)) = lists.next() else {
        return sheets;
    };
    let mut played = Vec::new();
    for sheet in &sheets {
        played.extend(
            records_of(sheet)
                .iter()
                .filter(|record| has_moves(record))
                .filter_map(win),
        );
    }
    listed.sort();
    played.sort();
    if listed == played {
        sheets.remove(index);
    }
    sheets
}

/// Empties each cross-table that only sums up the other sheets. It is taken to do so if another sheet has a game with
/// moves, or if the other sheets list more than half of its pairs of players.
pub(super) fn without_cross_table(mut sheets: Vec<LoadedSheet>) -> Vec<LoadedSheet> {
    if sheets.len() < 2 {
        return sheets;
    }
    let players = |record: &Record| {
        let mut keys = Side::BOTH.map(|side| record.tags.player(side).map(name_key));
        keys.sort();
        keys
    };
    for index in 0..sheets.len() {
        let Some(crossed) = cross_table(&sheets[index]) else {
            continue;
        };
        let mut listed = HashSet::new();
        let mut has_games = false;
        for other in (0..sheets.len()).filter(|&other| other != index) {
            let records = records_of(&sheets[other]);
            has_games |= records.iter().any(has_moves);
            listed.extend(records.iter().map(players));
        }
        let repeated = crossed
            .iter()
            .filter(|record| listed.contains(&players(record)));
        if has_games || 2 * repeated.count() > crossed.count() {
            sheets[index].text = b";;\n".to_vec();
        }
    }
    sheets
}

/// The results of a sheet that is read as a cross-table.
fn cross_table(sheet: &LoadedSheet) -> Option<Records> {
    if is_long(sheet) {
        return None;
    }
    let mut records = Records::default();
    let mut reader = Reader::new(None, &mut records);
    reader.feed(
        &String::from_utf8_lossy(&sheet.text),
        More::None,
        &mut records,
    );
    reader.has_read_cross_table().then_some(records)
}

/// Puts a short sheet of details below the moves of the workbook's one game, if those name nobody.
pub(super) fn with_details_joined(mut sheets: Vec<LoadedSheet>) -> Vec<LoadedSheet> {
    if sheets.len() != 2 || sheets.iter().any(is_long) {
        return sheets;
    }
    let moves = usize::from(sheets[1].text.len() > sheets[0].text.len());
    let is_named_game = |record: &Record| has_moves(record) && !is_nameless(record);
    if !matches!(&records_of(&sheets[moves])[..], [game] if has_moves(game) && is_nameless(game)) {
        return sheets;
    }
    let text = [&sheets[moves].text[..], &sheets[1 - moves].text].concat();
    if matches!(&records(&String::from_utf8_lossy(&text), None)[..], [game] if is_named_game(game))
    {
        sheets.remove(1 - moves);
        sheets[0].text = text;
    }
    sheets
}

/// Takes the players' names from a sheet of results, where each other sheet has one game that names nobody. The first
/// row goes with the first game, and so on. Nothing is changed unless every game ends as its row says.
pub(super) fn with_listed_players(mut sheets: Vec<LoadedSheet>) -> Vec<LoadedSheet> {
    if sheets.len() < 3 || sheets.iter().any(is_long) {
        return sheets;
    }
    let Some(index) = sheets.iter().position(|sheet| listed_wins(sheet).is_some()) else {
        return sheets;
    };
    let listed = records_of(&sheets[index]);
    if listed.count() + 1 != sheets.len() {
        return sheets;
    }
    let mut texts = Vec::new();
    for (game, row) in (0..sheets.len())
        .filter(|&other| other != index)
        .zip(listed.iter())
    {
        let mut text = String::from_utf8_lossy(&sheets[game].text).into_owned();
        for side in Side::BOTH {
            text += &format!(
                "{}: {};;\n",
                side.title(),
                row.tags.player(side).unwrap_or_default()
            );
        }
        let was_nameless = matches!(&records_of(&sheets[game])[..], [game] if is_nameless(game));
        if !(was_nameless && matches!(&records(&text, None)[..], [game] if win(game) == win(row))) {
            return sheets;
        }
        texts.push((game, text));
    }
    for (game, text) in texts {
        sheets[game].text = text.into_bytes();
    }
    sheets
}

fn is_nameless(record: &Record) -> bool {
    Side::BOTH
        .into_iter()
        .all(|side| record.tags.player(side).is_none())
}
