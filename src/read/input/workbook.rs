//! `.xlsx` and `.ods` workbooks, each sheet as CSV with one line for each row.

use std::io::{self, Cursor, Read};

use calamine::{Ods, Reader, SheetType, Xlsx};
use zip::ZipArchive;

use super::ods_size;
use super::sheet_text::{SheetText, damaged};
use super::stream::Stream;
use crate::read::{Foreign, ReadError};

const MAX_UNPACKED_BYTES: u64 = 256 << 20;
/// calamine builds an `.ods` sheet whole in memory, with its repeated cells written out.
const MAX_ODS_CELLS: u64 = 4_000_000;
const MAX_MIME_TYPE_BYTES: u64 = 100;

/// Other documents that are zip archives: a part that each has, and its usual extension.
const DOCUMENTS: [(&str, &str); 3] = [
    ("word/document.xml", "docx"),
    ("xl/workbook.bin", "xlsb"),
    ("content.xml", "odt"),
];

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

enum Format {
    Xlsx,
    Ods,
}

pub(super) struct Sheet {
    pub name: String,
    /// CSV in UTF-8.
    pub text: Vec<u8>,
}

/// The sheets of a zip archive in order, if it is a workbook.
pub(super) fn sheets(stream: Stream) -> Result<Vec<Sheet>, ReadError> {
    let mut bytes = Vec::new();
    stream
        .take(MAX_UNPACKED_BYTES + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_UNPACKED_BYTES {
        return Err(ReadError::LargeWorkbook);
    }
    let mut archive = ZipArchive::new(Cursor::new(&bytes[..])).map_err(damaged)?;
    let format = format_of(&mut archive)?;
    check_unpacked_size(&mut archive)?;
    match format {
        Format::Xlsx => xlsx(&bytes),
        Format::Ods => {
            check_ods_cells(&mut archive)?;
            ods(&bytes)
        }
    }
}

fn format_of(archive: &mut Archive) -> Result<Format, ReadError> {
    let mut mime_type = String::new();
    if let Ok(part) = archive.by_name("mimetype") {
        part.take(MAX_MIME_TYPE_BYTES)
            .read_to_string(&mut mime_type)
            .map_err(damaged)?;
    }
    if mime_type.contains("spreadsheet") {
        return Ok(Format::Ods);
    }
    if archive.index_for_name("xl/workbook.xml").is_some() {
        return Ok(Format::Xlsx);
    }
    for (part, extension) in DOCUMENTS {
        if archive.index_for_name(part).is_some() {
            return Err(ReadError::Foreign(Foreign::Document(extension)));
        }
    }
    Err(ReadError::Foreign(Foreign::Archive("zip")))
}

/// The sizes that an archive states can lie, so its parts are unpacked once to be counted.
fn check_unpacked_size(archive: &mut Archive) -> Result<(), ReadError> {
    if let Some(stated) = archive.decompressed_size()
        && stated > u128::from(MAX_UNPACKED_BYTES)
    {
        return Err(ReadError::LargeWorkbook);
    }
    let mut room = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or(ReadError::LargeWorkbook)?;
    }
    Ok(())
}

fn check_ods_cells(archive: &mut Archive) -> Result<(), ReadError> {
    let mut content = Vec::new();
    let mut part = archive.by_name("content.xml").map_err(damaged)?;
    part.read_to_end(&mut content).map_err(damaged)?;
    if ods_size::cells(&content) > MAX_ODS_CELLS {
        return Err(ReadError::LargeWorkbook);
    }
    Ok(())
}

fn xlsx(bytes: &[u8]) -> Result<Vec<Sheet>, ReadError> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let names: Vec<String> = book
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet)
        .map(|sheet| sheet.name.clone())
        .collect();
    let mut room = MAX_UNPACKED_BYTES;
    let mut sheets = Vec::new();
    for name in names {
        // The cells are read one by one, because a single far cell would make a grid huge.
        let mut cells = book.worksheet_cells_reader(&name).map_err(damaged)?;
        let mut text = SheetText::new(&mut room);
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (row, column) = cell.get_position();
            text.add(row, column, &cell.get_value().clone().into())?;
        }
        let text = text.finish()?;
        sheets.push(Sheet { name, text });
    }
    Ok(sheets)
}

fn ods(bytes: &[u8]) -> Result<Vec<Sheet>, ReadError> {
    let mut book = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = MAX_UNPACKED_BYTES;
    let mut sheets = Vec::new();
    for name in book.sheet_names() {
        let range = book.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let mut text = SheetText::new(&mut room);
        for (row, column, data) in range.used_cells() {
            text.add(top + row as u32, left + column as u32, data)?;
        }
        let text = text.finish()?;
        sheets.push(Sheet { name, text });
    }
    Ok(sheets)
}
