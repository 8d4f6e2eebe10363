//! Sheets that are hidden or hold no games.

use crate::files::zip;
use crate::run;

const GAME_ROWS: [[&str; 2]; 3] = [["Dice", "Move"], ["6-5", "24/13"], ["3-1", "24/20"]];

fn sheet(name: &str, style: &str, rows: &[[&str; 2]]) -> String {
    let mut xml = format!(r#"<table:table table:name="{name}" table:style-name="{style}">"#);
    for row in rows {
        xml += "<table:table-row>";
        for text in row {
            xml += &format!(
                r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
            );
        }
        xml += "</table:table-row>";
    }
    xml + "</table:table>"
}

#[test]
fn a_hidden_sheet_is_read_and_one_without_games_is_skipped_each_with_a_note() {
    let content = [
        r#"<style:style style:name="hidden"><style:table-properties table:display="false"/></style:style>"#.into(),
        sheet("March", "shown", &GAME_ROWS),
        sheet("Prizes", "shown", &[["Cup", "silver"]]),
        sheet("Blank", "hidden", &[]),
        sheet("April", "hidden", &GAME_ROWS),
    ];
    let workbook = zip(&[
        (
            "mimetype",
            b"application/vnd.oasis.opendocument.spreadsheet",
        ),
        ("META-INF/manifest.xml", b""),
        ("content.xml", content.concat().as_bytes()),
    ]);
    let checked = run("check -f jsonl", workbook);
    let notes: Vec<&str> = checked.err.lines().collect();
    assert_eq!(
        notes,
        [
            "note: skipped <stdin>[Prizes]: the sheet holds no games",
            "note: <stdin>[April] is a hidden sheet. Its games are read like any others",
        ]
    );
    assert_eq!(checked.lines().len(), 2);
}
