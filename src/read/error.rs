//! Why a file cannot be read. The words are in `report`.

#[derive(Debug)]
pub(crate) enum ReadError {
    Io(std::io::Error),
    /// The gzip stream is cut short or damaged.
    Gzip,
    LongLine,
    Empty,
    NoGames,
    /// A folder such as `.git`, which is not searched.
    Hidden,
    Foreign(Foreign),
    /// With the library's own words.
    Workbook(String),
    LargeWorkbook,
}

/// A form of file that holds no text to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Foreign {
    /// With its usual extension.
    Document(&'static str),
    Archive(&'static str),
    Picture(&'static str),
    /// An older Word or Excel file, or a workbook with a password.
    OldOffice,
    ExtremeGammon,
    Binary,
}

impl From<std::io::Error> for ReadError {
    fn from(error: std::io::Error) -> Self {
        ReadError::Io(error)
    }
}
