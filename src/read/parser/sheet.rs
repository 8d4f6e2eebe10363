//! The shape of a spreadsheet: its delimiter, its cells, and what its header row says of each column.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use crate::read::grammar::Input;
use crate::read::grammar::tokens::trim;
use crate::read::grammar::words::{Word, word};
use crate::record::Key;
use crate::rules::Side;

pub(super) const DELIMITERS: [u8; 4] = *b";\t,|";

/// A quoted cell may hold so many line breaks. Past that, its quote was a slip.
const MAX_LINES_A_ROW: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Column {
    /// The turn's number or its move. Ход and Move can mean either, and the cell shows which.
    Move,
    Number,
    Side,
    /// With the side, where each has its own.
    Dice(Option<Side>),
    /// Whole turns of one side.
    Turns(Side),
    Game,
    Tag(Key),
    Result,
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Sheet {
    pub delimiter: u8,
    /// Empty until a header row names them.
    pub columns: Vec<Column>,
}

fn column(cell: Input) -> Column {
    let mut words = Vec::new();
    let mut rest = cell;
    while !rest.is_empty() && words.len() < 4 {
        rest = word(rest).map_or(&rest[1..], |(rest, found)| {
            words.push(found);
            rest
        });
    }
    let side = words.iter().find_map(|word| {
        if let Word::Side(side) = word {
            Some(*side)
        } else {
            None
        }
    });
    let is_numbered = cell.ends_with(b"#") || cell.starts_with("№".as_bytes());
    match words[..] {
        [Word::Dice] | [Word::Dice, Word::Dice | Word::Side(_)] | [Word::Side(_), Word::Dice] => {
            Column::Dice(side)
        }
        [Word::Game] | [Word::Game, Word::No | Word::Tag(Key::Id)] => Column::Game,
        [] | [Word::Move] if is_numbered => Column::Number,
        [Word::No] | [Word::Move, Word::No] => Column::Number,
        [Word::Move] | [Word::Move, Word::Side(_)] | [Word::Side(_), Word::Move] => Column::Move,
        [Word::Side(side)] => Column::Turns(side),
        [Word::Player] => Column::Side,
        [
            Word::Tag(
                key @ (Key::Event | Key::Date | Key::Rules | Key::Stake | Key::Position | Key::Id),
            ),
        ] => Column::Tag(key),
        [Word::Result] => Column::Result,
        _ => Column::Other,
    }
}

/// The columns that a row names, if it is a header.
pub(super) fn header(cells: &[Input]) -> Option<Vec<Column>> {
    if cells
        .iter()
        .any(|cell| cell.first().is_some_and(u8::is_ascii_digit))
    {
        return None;
    }
    let mut columns: Vec<Column> = cells.iter().map(|cell| column(cell)).collect();
    let count =
        |wanted: fn(&Column) -> bool| columns.iter().filter(|column| wanted(column)).count();
    let (dice, known) = (
        count(|column| matches!(column, Column::Dice(_))),
        count(|column| *column != Column::Other),
    );
    let is_paired = count(|column| matches!(column, Column::Turns(_))) == 2 && known > 2;
    if dice > 0 {
        // Beside a column of dice, White and Black give the players' names.
        for column in &mut columns {
            if let Column::Turns(side) = *column {
                *column = Column::Tag(Key::player(side));
            }
        }
    }
    ((dice > 0 && known > 1) || is_paired).then_some(columns)
}

/// Cuts rows into cells. A reader is costly to build, so each delimiter's is made once, when first needed.
#[derive(Default)]
pub(super) struct Splitter {
    readers: [Option<Box<Reader>>; DELIMITERS.len()],
}

impl Splitter {
    /// The cells of the row that begins the input, as written but for their quotes, and the input after the row.
    /// `None` if a quoted cell is still open where the input ends, and `ends_file` is false.
    pub fn row<'a>(
        &mut self,
        input: Input<'a>,
        delimiter: u8,
        ends_file: bool,
    ) -> Option<(Vec<Input<'a>>, Input<'a>)> {
        let mut line_ends = memchr::memchr_iter(b'\n', input).map(|end| end + 1);
        let first_line = line_ends.next().unwrap_or(input.len());
        let (cells, closed) = self.cells(&input[..first_line], delimiter);
        if closed.is_none() {
            let limit = line_ends.nth(MAX_LINES_A_ROW);
            match self.cells(&input[..limit.unwrap_or(input.len())], delimiter) {
                (cells, Some(end)) => return Some((cells, &input[end..])),
                _ if limit.is_none() && !ends_file => return None,
                (cells, None)
                    if limit.is_none()
                        && memchr::memchr_iter(b'"', input).count().is_multiple_of(2) =>
                {
                    return Some((cells, &input[input.len()..]));
                }
                _ => {}
            }
        }
        Some((cells, &input[first_line..]))
    }

    /// The cells, and where the row ends if a line feed ends it.
    fn cells<'a>(&mut self, input: Input<'a>, delimiter: u8) -> (Vec<Input<'a>>, Option<usize>) {
        let slot = DELIMITERS
            .iter()
            .position(|&known| known == delimiter)
            .unwrap_or(0);
        let build = || {
            Box::new(
                ReaderBuilder::new()
                    .delimiter(delimiter)
                    .terminator(Terminator::Any(b'\n'))
                    .build(),
            )
        };
        let reader = self.readers[slot].get_or_insert_with(build);
        reader.reset();
        // Spans must point at the source, so only the reader's count of bytes is used, and not its unquoted copy.
        let (mut cells, mut unquoted, mut start, mut end) = (Vec::with_capacity(8), [0; 256], 0, 0);
        let mut add = |cell: Input<'a>| {
            let cell = trim(cell.strip_suffix(b"\n").unwrap_or(cell));
            let cell = cell
                .strip_prefix(b"=")
                .filter(|cell| cell.starts_with(b"\""))
                .unwrap_or(cell);
            cells.push(
                cell.strip_prefix(b"\"")
                    .and_then(|cell| cell.strip_suffix(b"\""))
                    .map_or(cell, trim),
            );
        };
        while end < input.len() {
            let (result, read, _) = reader.read_field(&input[end..], &mut unquoted);
            end += read;
            if let ReadFieldResult::Field { record_end } = result {
                add(&input[start..end - 1]);
                start = end;
                if record_end {
                    return (cells, Some(end));
                }
            }
        }
        add(&input[start..]);
        (cells, None)
    }
}
