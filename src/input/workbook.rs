//! `.xlsx` and `.ods` workbooks, each sheet as CSV with one line for each row.

use std::io::{self, Cursor, Read, Seek};

use calamine::{
    Data, DataRef, Ods, Range, Reader, SheetType, SheetVisible, Xlsx, XlsxFormulaMetadata,
};
use memchr::memmem;
use zip::ZipArchive;

use super::error::{Foreign, ReadError};
use super::ods_size;
use super::sheet_text::{SheetText, damaged};

const MAX_UNPACKED_BYTES: u64 = 256 << 20;
/// calamine builds an `.ods` sheet whole in memory, with its repeated cells written out.
const MAX_ODS_CELLS: u64 = 4_000_000;
const MAX_MIME_TYPE_BYTES: u64 = 100;

/// Other documents that are zip archives: a part that each has, and its usual extension.
const DOCUMENTS: [(&str, &str); 5] = [
    ("word/document.xml", "docx"),
    ("xl/workbook.bin", "xlsb"),
    ("ppt/presentation.xml", "pptx"),
    ("Index/Document.iwa", "numbers"),
    ("META-INF/manifest.xml", "odt"),
];

type WorkbookZip<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(super) enum WorkbookFormat {
    Xlsx,
    Ods,
}

#[derive(Clone)]
pub(crate) struct Sheet {
    pub name: String,
    pub is_hidden: bool,
}

pub(super) struct LoadedSheet {
    pub sheet: Sheet,
    /// CSV in UTF-8.
    pub text: Vec<u8>,
}

/// The sheets of a workbook in order, except empty ones.
pub(super) fn sheets(
    stream: impl Read,
    format: WorkbookFormat,
) -> Result<Vec<LoadedSheet>, ReadError> {
    let mut bytes = Vec::new();
    stream
        .take(MAX_UNPACKED_BYTES + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_UNPACKED_BYTES {
        return Err(ReadError::LargeWorkbook);
    }
    let mut archive = ZipArchive::new(Cursor::new(&bytes[..])).map_err(damaged)?;
    check_unpacked_size(&mut archive)?;
    let mut sheets = match format {
        WorkbookFormat::Xlsx => xlsx(&bytes)?,
        WorkbookFormat::Ods => ods(&bytes, &mut archive)?,
    };
    sheets.retain(|sheet| !sheet.text.is_empty());
    Ok(sheets)
}

/// The format of a zip file that is a workbook, or `None` for a plain archive. Any other document is an error.
pub(super) fn format_of(
    archive: &mut ZipArchive<impl Read + Seek>,
) -> Result<Option<WorkbookFormat>, ReadError> {
    let mut mime_type = String::new();
    if let Ok(part) = archive.by_name("mimetype") {
        part.take(MAX_MIME_TYPE_BYTES)
            .read_to_string(&mut mime_type)
            .map_err(damaged)?;
    }
    if mime_type.contains("spreadsheet") {
        return Ok(Some(WorkbookFormat::Ods));
    }
    if archive.index_for_name("xl/workbook.xml").is_some() {
        return Ok(Some(WorkbookFormat::Xlsx));
    }
    for (part, extension) in DOCUMENTS {
        if archive.index_for_name(part).is_some() {
            return Err(ReadError::Foreign(Foreign::Document(extension)));
        }
    }
    Ok(None)
}

/// The sizes that an archive states can lie, so its parts are unpacked once to be counted.
fn check_unpacked_size(archive: &mut WorkbookZip) -> Result<(), ReadError> {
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

fn worksheets(all: &[calamine::Sheet]) -> Vec<Sheet> {
    all.iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet)
        .map(|sheet| Sheet {
            name: sheet.name.clone(),
            is_hidden: sheet.visible != SheetVisible::Visible,
        })
        .collect()
}

fn xlsx(bytes: &[u8]) -> Result<Vec<LoadedSheet>, ReadError> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = MAX_UNPACKED_BYTES;
    let mut sheets = Vec::new();
    for sheet in worksheets(book.sheets_metadata()) {
        // The cells are read one by one, because a single far cell would make a grid huge.
        let mut cells = book.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        let mut text = SheetText::new(&mut room);
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            let (row, column) = cell.pos;
            match (cell.value, cell.formula) {
                (DataRef::Empty, Some(formula)) => {
                    text.add_formula(row, column, formula_text(&formula))?
                }
                (value, _) => text.add(row, column, &value.into())?,
            }
        }
        let text = text.finish()?;
        sheets.push(LoadedSheet { sheet, text });
    }
    Ok(sheets)
}

fn formula_text(formula: &XlsxFormulaMetadata) -> &str {
    match formula {
        XlsxFormulaMetadata::Normal { formula } | XlsxFormulaMetadata::Shared { formula, .. } => {
            formula
        }
        // A formula that was filled down a column is spelt out only in its first cell.
        _ => "…",
    }
}

fn ods(bytes: &[u8], archive: &mut WorkbookZip) -> Result<Vec<LoadedSheet>, ReadError> {
    let content = ods_content(archive)?;
    if ods_size::cells(&content) > MAX_ODS_CELLS {
        return Err(ReadError::LargeWorkbook);
    }
    let lacks_values = has_formula_without_value(&content);
    drop(content);

    let mut book = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = MAX_UNPACKED_BYTES;
    let mut sheets = Vec::new();
    for sheet in worksheets(book.sheets_metadata()) {
        let values = book.worksheet_range(&sheet.name).map_err(damaged)?;
        let formulas = if lacks_values {
            book.worksheet_formula(&sheet.name).map_err(damaged)?
        } else {
            Range::empty()
        };
        let text = ods_text(&values, &formulas, SheetText::new(&mut room))?;
        sheets.push(LoadedSheet { sheet, text });
    }
    Ok(sheets)
}

fn ods_content(archive: &mut WorkbookZip) -> Result<Vec<u8>, ReadError> {
    let mut content = Vec::new();
    let mut part = archive.by_name("content.xml").map_err(damaged)?;
    part.read_to_end(&mut content).map_err(damaged)?;
    Ok(content)
}

/// A formula whose value is an empty string may be stored with only an empty paragraph, which calamine does not tell
/// from no value at all. So this looks for a formula that has no paragraph either.
fn has_formula_without_value(content: &[u8]) -> bool {
    let elements = content.split(|&byte| byte == b'<');
    elements
        .clone()
        .zip(elements.skip(1))
        .any(|(element, next)| {
            !next.starts_with(b"text:p")
                && memmem::find(element, b"table:formula").is_some()
                && memmem::find(element, b"value-type").is_none()
        })
}

/// Writes the values, and among them in reading order the formulas that have none.
fn ods_text(
    values: &Range<Data>,
    formulas: &Range<String>,
    mut text: SheetText,
) -> Result<Vec<u8>, ReadError> {
    let mut bare_formulas = placed_cells(formulas)
        .filter(|&(place, _)| matches!(values.get_value(place), None | Some(Data::Empty)))
        .peekable();
    for (place, value) in placed_cells(values) {
        while let Some(((row, column), formula)) =
            bare_formulas.next_if(|&(its_place, _)| its_place < place)
        {
            text.add_formula(row, column, without_prefix(formula))?;
        }
        let (row, column) = place;
        text.add(row, column, value)?;
    }
    for ((row, column), formula) in bare_formulas {
        text.add_formula(row, column, without_prefix(formula))?;
    }
    text.finish()
}

/// The cells that are not empty, each with its row and column in the sheet.
fn placed_cells<T: calamine::CellType>(range: &Range<T>) -> impl Iterator<Item = ((u32, u32), &T)> {
    let (top, left) = range.start().unwrap_or_default();
    range
        .used_cells()
        .map(move |(row, column, cell)| ((top + row as u32, left + column as u32), cell))
}

/// An `.ods` formula is stored as `of:=[.A1]+1`.
fn without_prefix(formula: &str) -> &str {
    match formula.split_once('=') {
        Some((_, rest)) => rest,
        None => formula,
    }
}
