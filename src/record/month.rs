//! Month names, for dates and for the moves that spreadsheets turn into dates.

/// With fewer letters, `ju` or `ма` could be either of two months.
const MIN_LETTERS: usize = 3;

const MONTHS: [[&str; 3]; 12] = [
    ["january", "января", "январь"],
    ["february", "февраля", "февраль"],
    ["march", "марта", "март"],
    ["april", "апреля", "апрель"],
    ["may", "мая", "май"],
    ["june", "июня", "июнь"],
    ["july", "июля", "июль"],
    ["august", "августа", "август"],
    ["september", "сентября", "сентябрь"],
    ["october", "октября", "октябрь"],
    ["november", "ноября", "ноябрь"],
    ["december", "декабря", "декабрь"],
];

/// The month, 1 to 12, that a lower-case English or Russian word names in full or by three letters or more.
pub(crate) fn month(word: &str) -> Option<u8> {
    if word.chars().count() < MIN_LETTERS {
        return None;
    }
    for (number, names) in (1..).zip(MONTHS) {
        if names.iter().any(|name| name.starts_with(word)) {
            return Some(number);
        }
    }
    None
}
