//! Cuts rows into cells with `csv_core`. The `csv` reader will not do: it copies the cells, where a finding must point
//! into the source, and it lets one quote that was never closed swallow all the rows below.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use crate::read::More;
use crate::read::grammar::cells::DELIMITERS;
use crate::read::grammar::tokens::trim;
use crate::read::grammar::{Input, cells};

/// A quoted cell may hold so many line breaks. Past that, its quote was a slip.
const MAX_LINES_A_ROW: usize = 1000;

/// The cells of one row, as written but for their quotes.
pub(in crate::read) struct SplitRow<'a> {
    pub cells: Vec<Input<'a>>,
    /// The input after the row.
    pub rest: Input<'a>,
    /// A line feed outside any quotes ended it.
    is_closed: bool,
}

/// A reader is costly to build, so each delimiter's is made once, when first needed.
#[derive(Default)]
pub(in crate::read) struct Splitter {
    readers: [Option<Box<Reader>>; DELIMITERS.len()],
}

impl Splitter {
    /// The row that begins the input. `None` if a quoted cell is still open where the input ends, and more is to come.
    pub fn row<'a>(&mut self, input: Input<'a>, delimiter: u8, more: More) -> Option<SplitRow<'a>> {
        let mut line_ends = memchr::memchr_iter(b'\n', input).map(|end| end + 1);
        let one_line = self.split(input, line_ends.next().unwrap_or(input.len()), delimiter);
        // The library passes over an empty line, and so does not call it closed.
        if one_line.is_closed || input.starts_with(b"\n") {
            return Some(one_line);
        }
        // A quote that was never closed would swallow the rows below it, and those have delimiters as this one has.
        let mut limit = None;
        let mut line_start = input.len() - one_line.rest.len();
        for (count, line_end) in line_ends.enumerate() {
            let line = &input[line_start..line_end];
            if count == MAX_LINES_A_ROW || is_row_of_play(line, delimiter) {
                limit = Some(line_start);
                break;
            }
            if line.contains(&b'"') && self.split(input, line_end, delimiter).is_closed {
                return Some(self.split(input, line_end, delimiter));
            }
            line_start = line_end;
        }
        if limit.is_none() && more != More::None {
            return None;
        }
        let closes_at_end_of_file =
            limit.is_none() && bytecount::count(input, b'"').is_multiple_of(2);
        Some(if closes_at_end_of_file {
            self.split(input, input.len(), delimiter)
        } else {
            one_line
        })
    }

    /// The first row within `limit` bytes.
    fn split<'a>(&mut self, input: Input<'a>, limit: usize, delimiter: u8) -> SplitRow<'a> {
        let reader = self.reader(delimiter);
        let mut cells = Vec::with_capacity(8);
        // Spans must point at the source, so only the reader's count of bytes is used, and not its unquoted copy.
        let mut unused_copy = [0; 256];
        let mut start = 0;
        let mut end = 0;
        while end < limit {
            let (result, read, _) = reader.read_field(&input[end..limit], &mut unused_copy);
            end += read;
            if let ReadFieldResult::Field { record_end } = result {
                cells.push(unquoted(&input[start..end - 1]));
                start = end;
                if record_end {
                    return SplitRow {
                        cells,
                        rest: &input[end..],
                        is_closed: true,
                    };
                }
            }
        }
        cells.push(unquoted(&input[start..limit]));
        SplitRow {
            cells,
            rest: &input[limit..],
            is_closed: false,
        }
    }

    fn reader(&mut self, delimiter: u8) -> &mut Reader {
        let slot = DELIMITERS
            .iter()
            .position(|&known| known == delimiter)
            .unwrap_or(0);
        let reader = self.readers[slot].get_or_insert_with(|| {
            Box::new(
                ReaderBuilder::new()
                    .delimiter(delimiter)
                    .terminator(Terminator::Any(b'\n'))
                    .build(),
            )
        });
        reader.reset();
        reader
    }
}

/// `="6-5"` is how some programs keep a spreadsheet from making a date.
fn unquoted(cell: Input) -> Input {
    match trim(cell.strip_suffix(b"\n").unwrap_or(cell)) {
        [b'"', inside @ .., b'"'] | [b'=', b'"', inside @ .., b'"'] => trim(inside),
        cell => cell,
    }
}

/// Whether a line has a cell of dice among others, before any quote.
fn is_row_of_play(line: Input, delimiter: u8) -> bool {
    let unquoted = line.split(|&byte| byte == b'"').next().unwrap_or(line);
    let cells = unquoted.split(|&byte| byte == delimiter).map(trim);
    let is_short = |cell: &Input| !cell.contains(&b' ');
    cells.clone().count() > 2
        && cells.clone().next().is_some_and(|first| is_short(&first))
        && cells.skip(1).any(|cell| cells::dice(cell).is_some())
}
