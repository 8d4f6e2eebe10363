//! How much memory an `.ods` workbook would take, worked out before it is loaded.
//!
//! A few bytes of XML can say that a row or a cell is repeated millions of times, so the file's size says nothing.

use calamine::Data;
use memchr::memmem;

/// With no more digits than this, the product of two counts fits in a `u64`.
const MAX_COUNT_DIGITS: usize = 9;

/// The grid of one sheet, as far as it has been read.
#[derive(Default)]
struct SheetExtent {
    rows: u64,
    /// The columns as far as the last one with a value in any row.
    width: u64,
    /// The cells of the smallest grid that holds all the values.
    area: u64,
}

/// About how many cells' worth of memory the sheets of `content.xml` take, once repeats are written out.
pub(super) fn cells(content: &[u8]) -> u64 {
    let mut total: u64 = 0;
    let mut grid = SheetExtent::default();
    let mut column = 0;
    let mut row_copies = 1;
    let mut cell_copies: u64 = 1;
    for element in content.split(|&byte| byte == b'<') {
        if element.starts_with(b"table:table ") {
            total = total.saturating_add(grid.area);
            grid = SheetExtent::default();
        } else if element.starts_with(b"table:table-row") {
            row_copies = repeats(element, "rows-repeated");
            grid.rows += row_copies;
            column = 0;
        } else if is_cell(element) {
            let across = repeats(element, "columns-repeated");
            column += across;
            cell_copies = across * row_copies;
            if has(element, "value") || has(element, "table:formula") {
                grid.width = grid.width.max(column);
                grid.area = grid.rows.saturating_mul(grid.width);
            }
        }
        // Each copy of a cell gets its own copy of the text.
        if cell_copies > 1 && holds_text(element) {
            let text_in_cells = (element.len() / size_of::<Data>()) as u64;
            total = total.saturating_add(cell_copies.saturating_mul(text_in_cells));
        }
    }
    total.saturating_add(grid.area)
}

fn is_cell(element: &[u8]) -> bool {
    element.starts_with(b"table:table-cell") || element.starts_with(b"table:covered-table-cell")
}

fn holds_text(element: &[u8]) -> bool {
    element.starts_with(b"text:") || has(element, "string-value") || has(element, "table:formula")
}

fn has(element: &[u8], attribute: &str) -> bool {
    memmem::find(element, attribute.as_bytes()).is_some()
}

/// The count in an attribute such as `table:number-rows-repeated="12"`, or 1 if the element has none.
fn repeats(element: &[u8], attribute: &str) -> u64 {
    let Some(at) = memmem::find(element, attribute.as_bytes()) else {
        return 1;
    };
    let digits = element[at + attribute.len()..]
        .iter()
        .skip_while(|byte| !byte.is_ascii_digit())
        .take_while(|byte| byte.is_ascii_digit());
    let mut count = 0;
    for digit in digits.take(MAX_COUNT_DIGITS) {
        count = count * 10 + u64::from(digit - b'0');
    }
    count.max(1)
}
