//! `.xlsx` and `.ods` workbooks, each sheet as CSV with one line for each row.

use std::io::{self, Cursor, Read};

use calamine::{Data, Ods, Reader, Xlsx};
use zip::ZipArchive;

use super::Stream;
use crate::read::{Foreign, ReadError};

const MAX_UNPACKED_BYTES: u64 = 256 << 20;
/// calamine builds an `.ods` sheet whole in memory, with its repeated cells written out.
const MAX_ODS_CELLS: u64 = 4_000_000;
const MAX_COLUMNS: u32 = 1024;

fn damaged(error: impl ToString) -> ReadError {
    ReadError::Workbook(error.to_string())
}

/// The name and the text of each sheet, in order.
pub(super) fn sheets(stream: Stream) -> Result<Vec<(String, Vec<u8>)>, ReadError> {
    let mut bytes = Vec::new();
    if stream
        .take(MAX_UNPACKED_BYTES + 1)
        .read_to_end(&mut bytes)? as u64
        > MAX_UNPACKED_BYTES
    {
        return Err(ReadError::LargeWorkbook);
    }
    let mut archive = ZipArchive::new(Cursor::new(&bytes[..])).map_err(damaged)?;
    let mut kind = String::new();
    if let Ok(file) = archive.by_name("mimetype") {
        file.take(100).read_to_string(&mut kind).map_err(damaged)?;
    }
    let has = |name| archive.index_for_name(name).is_some();
    let is_ods = kind.contains("spreadsheet");
    if !is_ods && !has("xl/workbook.xml") {
        let documents = [
            ("word/document.xml", "docx"),
            ("xl/workbook.bin", "xlsb"),
            ("content.xml", "odt"),
        ];
        let document = documents.into_iter().find(|(part, _)| has(part));
        return Err(ReadError::Foreign(
            document.map_or(Foreign::Archive("zip"), |(_, kind)| Foreign::Document(kind)),
        ));
    }
    measure(&mut archive)?;
    if is_ods {
        let mut content = Vec::new();
        archive
            .by_name("content.xml")
            .map_err(damaged)?
            .read_to_end(&mut content)
            .map_err(damaged)?;
        if ods_cells(&content) > MAX_ODS_CELLS {
            return Err(ReadError::LargeWorkbook);
        }
    }
    if is_ods { ods(&bytes) } else { xlsx(&bytes) }
}

/// The sizes that an archive states can lie, so its parts are unpacked once to be counted.
fn measure(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<(), ReadError> {
    let mut room = MAX_UNPACKED_BYTES;
    if archive
        .decompressed_size()
        .is_some_and(|size| size > room.into())
    {
        return Err(ReadError::LargeWorkbook);
    }
    for index in 0..archive.len() {
        let size = io::copy(
            &mut archive.by_index(index).map_err(damaged)?.take(room + 1),
            &mut io::sink(),
        )
        .map_err(damaged)?;
        room = room.checked_sub(size).ok_or(ReadError::LargeWorkbook)?;
    }
    Ok(())
}

/// About how many cells' worth of memory the filled parts of the sheets take, once repeats are written out.
fn ods_cells(content: &[u8]) -> u64 {
    let repeats = |element: &[u8], name: &str| {
        let value = memchr::memmem::find(element, name.as_bytes())
            .map(|at| &element[at + name.len()..])
            .unwrap_or_default();
        let digits = value
            .iter()
            .skip_while(|byte| !byte.is_ascii_digit())
            .take_while(|byte| byte.is_ascii_digit());
        digits
            .take(9)
            .fold(0, |number, digit| number * 10 + u64::from(digit - b'0'))
            .max(1)
    };
    let (mut total, mut area, mut width, mut rows, mut column, mut copies) =
        (0u64, 0u64, 0, 0, 0, 1u64);
    let mut row_copies = 1;
    for element in content.split(|&byte| byte == b'<') {
        if element.starts_with(b"table:table ") {
            (total, area, width, rows) = (total.saturating_add(area), 0, 0, 0);
        } else if element.starts_with(b"table:table-row") {
            row_copies = repeats(element, "rows-repeated");
            (rows, column) = (rows + row_copies, 0);
        } else if element.starts_with(b"table:table-cell")
            || element.starts_with(b"table:covered-table-cell")
        {
            let across = repeats(element, "columns-repeated");
            (column, copies) = (column + across, across * row_copies);
            if memchr::memmem::find(element, b"value").is_some() {
                width = width.max(column);
                area = rows.saturating_mul(width);
            }
        }
        if copies > 1
            && (element.starts_with(b"text:")
                || memchr::memmem::find(element, b"string-value").is_some())
        {
            total = total.saturating_add(
                copies.saturating_mul(element.len() as u64 / size_of::<Data>() as u64),
            );
        }
    }
    total.saturating_add(area)
}

fn xlsx(bytes: &[u8]) -> Result<Vec<(String, Vec<u8>)>, ReadError> {
    let (mut book, mut room) = (
        Xlsx::new(Cursor::new(bytes)).map_err(damaged)?,
        MAX_UNPACKED_BYTES,
    );
    let is_worksheet = |sheet: &&calamine::Sheet| sheet.typ == calamine::SheetType::WorkSheet;
    let names: Vec<String> = book
        .sheets_metadata()
        .iter()
        .filter(is_worksheet)
        .map(|sheet| sheet.name.clone())
        .collect();
    let mut sheet = |name: String| {
        // Cell by cell, since a grid would be as large as the furthest cell is far.
        let (mut cells, mut rows) = (
            book.worksheet_cells_reader(&name).map_err(damaged)?,
            Rows::new(&mut room),
        );
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            rows.add(cell.get_position(), &cell.get_value().clone().into())?;
        }
        Ok((name, rows.finish()?))
    };
    names.into_iter().map(&mut sheet).collect()
}

fn ods(bytes: &[u8]) -> Result<Vec<(String, Vec<u8>)>, ReadError> {
    let (mut book, mut room) = (
        Ods::new(Cursor::new(bytes)).map_err(damaged)?,
        MAX_UNPACKED_BYTES,
    );
    let names = book.sheet_names();
    let sheet = |name: String| {
        let (range, mut rows) = (
            book.worksheet_range(&name).map_err(damaged)?,
            Rows::new(&mut room),
        );
        let (top, left) = range.start().unwrap_or_default();
        range.used_cells().try_for_each(|(row, column, data)| {
            rows.add((top + row as u32, left + column as u32), data)
        })?;
        Ok((name, rows.finish()?))
    };
    names.into_iter().map(sheet).collect()
}

/// A sheet's text so far.
struct Rows<'a> {
    text: csv::Writer<Vec<u8>>,
    row: u32,
    column: u32,
    room: &'a mut u64,
}

impl<'a> Rows<'a> {
    fn new(room: &'a mut u64) -> Self {
        let text = csv::WriterBuilder::new()
            .delimiter(b';')
            .flexible(true)
            .from_writer(Vec::new());
        Rows {
            text,
            row: 0,
            column: 0,
            room,
        }
    }

    fn field(&mut self, field: &str) -> Result<(), ReadError> {
        *self.room = self
            .room
            .checked_sub(field.len() as u64 + 1)
            .ok_or(ReadError::LargeWorkbook)?;
        self.column += 1;
        self.text.write_field(field).map_err(damaged)
    }

    /// Every row gets three fields or more, so that none looks like a line of text or a `;` comment.
    fn end_row(&mut self) -> Result<(), ReadError> {
        while self.column < 3 {
            self.field("")?;
        }
        (self.row, self.column) = (self.row + 1, 0);
        self.text.write_record(None::<&[u8]>).map_err(damaged)
    }

    fn add(&mut self, (row, column): (u32, u32), data: &Data) -> Result<(), ReadError> {
        if *data == Data::Empty {
            return Ok(());
        }
        while self.row < row {
            self.end_row()?;
        }
        while self.column < column.min(MAX_COLUMNS) {
            self.field("")?;
        }
        self.field(&shown(data))
    }

    fn finish(mut self) -> Result<Vec<u8>, ReadError> {
        self.end_row()?;
        self.text.into_inner().map_err(damaged)
    }
}

/// A cell as CSV would have it: a date as `2026-05-06`, and a time as `6:05`.
fn shown(data: &Data) -> String {
    let time = |minutes: i64| format!("{}:{:02}", minutes / 60, minutes % 60);
    match data {
        Data::DateTime(moment) if moment.is_duration() || moment.as_f64() < 2.0 => {
            time((moment.as_f64() * 1440.0).round() as i64)
        }
        Data::DateTime(moment) if moment.as_f64() < 1e6 => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        Data::DurationIso(text) => text
            .parse::<jiff::SignedDuration>()
            .map_or(text.clone(), |length| time(length.as_mins())),
        other => other.to_string().replace(['\n', '\r'], " "),
    }
}
