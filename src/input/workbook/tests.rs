use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::sheets;
use crate::input::workbook::WorkbookFormat;

/// The text of the first sheet of a workbook with these parts.
fn first_sheet(format: WorkbookFormat, parts: &[(&str, &str)]) -> String {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive
            .start_file(*name, SimpleFileOptions::default())
            .unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    let bytes = archive.finish().unwrap().into_inner();
    String::from_utf8(sheets(&bytes[..], format).unwrap().remove(0).text).unwrap()
}

fn xlsx_row(cells: &[&str]) -> String {
    let root = r#"<Relationships><Relationship Id="w" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>"#;
    let book = r#"<workbook><sheets><sheet name="A" sheetId="1" r:id="a"/></sheets></workbook>"#;
    let links = r#"<Relationships><Relationship Id="a" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/a.xml"/></Relationships>"#;
    let sheet = format!(
        "<worksheet><sheetData><row>{}</row></sheetData></worksheet>",
        cells.concat()
    );
    let parts = [
        ("_rels/.rels", root),
        ("xl/workbook.xml", book),
        ("xl/_rels/workbook.xml.rels", links),
        ("xl/worksheets/a.xml", &sheet),
    ];
    first_sheet(WorkbookFormat::Xlsx, &parts)
}

fn ods_row(cells: &[&str]) -> String {
    let content = format!(
        r#"<table:table table:name="A"><table:table-row>{}</table:table-row></table:table>"#,
        cells.concat()
    );
    let parts = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", ""),
        ("content.xml", &content),
    ];
    first_sheet(WorkbookFormat::Ods, &parts)
}

#[test]
fn a_line_break_in_a_cell_is_a_vertical_tab() {
    let cell = r#"<c t="inlineStr"><is><t>a&#13;&#10;b&#10;c</t></is></c>"#;
    assert_eq!(xlsx_row(&[cell]), "a\u{b}b\u{b}c;;\n");
    let cell = r#"<table:table-cell office:value-type="string"><text:p>a</text:p><text:p>b</text:p></table:table-cell>"#;
    assert_eq!(ods_row(&[cell]), "a\u{b}b;;\n");
}

#[test]
fn an_xlsx_formula_shows_its_value_or_else_itself() {
    let cells = [
        "<c><f>B2</f><v/></c>",
        r#"<c t="str"><f>B3</f><v></v></c>"#,
        "<c><f>B4</f><v>7</v></c>",
        r#"<c t="e"><f>B5</f><v>#REF!</v></c>"#,
        "<c><f>B6</f></c>",
    ];
    assert_eq!(xlsx_row(&cells), "=B2;;7;#REF!;=B6\n");
}

#[test]
fn an_ods_formula_shows_its_value_or_else_itself() {
    let bare = r#"<table:table-cell table:formula="of:=[.B2]"/>"#;
    let empty = r#"<table:table-cell table:formula="of:=[.B3]"><text:p/></table:table-cell>"#;
    let seven = r#"<table:table-cell table:formula="of:=[.B4]" office:value-type="float" office:value="7"/>"#;
    assert_eq!(ods_row(&[bare, seven, bare]), "=[.B2];7;=[.B2]\n");
    assert_eq!(ods_row(&[empty, seven]), ";7;\n");
}
