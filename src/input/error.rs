//! Why a file cannot be read. The sentences are in `report::file_errors`.

use std::{fmt, io};

#[derive(Debug)]
pub(crate) enum ReadError {
    Io(io::Error),
    /// The gzip stream is cut short or damaged.
    Gzip,
    LongLine,
    Empty,
    NoGames,
    /// A folder such as `.git`, which is not searched.
    Hidden,
    /// A backup or a file of the desktop that was named beside other files.
    ByProduct,
    /// The run's own output goes to it, so it would never end.
    IsOutput,
    /// A link to nothing.
    BrokenLink,
    /// A link to something that is read under another name.
    SecondName,
    Foreign(Foreign),
    /// With the library's own words.
    Workbook(String),
    LargeWorkbook,
    Archive(ArchiveError),
}

/// Why a `.zip` or `.7z` archive, or one of its members, cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ArchiveError {
    Damaged,
    Encrypted,
    /// It is packed by a method such as PPMd.
    UnknownMethod,
    /// Of several members with one name, only the last can be reached.
    RepeatedNames,
    HiddenFolder,
    /// The list of members is past its limit.
    LongList,
    LargeDictionary,
    /// The temporary copy that it needs is past its limit.
    LargeCopy,
    /// The temporary copy cannot be written.
    NoRoom,
    /// It lies inside too many other archives.
    TooDeep,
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

/// Why a file that may hold games was not read, in a few kinds that a program can rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnreadReason {
    /// The system would not give its bytes.
    Inaccessible,
    Damaged,
    Encrypted,
    UnsupportedFormat,
    PastLimit,
}

impl ReadError {
    /// `None` if the file is known to hold no games, or is not meant to be read.
    pub fn unread_reason(&self) -> Option<UnreadReason> {
        match self {
            ReadError::Empty | ReadError::NoGames | ReadError::Hidden | ReadError::ByProduct => {
                None
            }
            ReadError::IsOutput | ReadError::BrokenLink | ReadError::SecondName => None,
            ReadError::Foreign(Foreign::Picture(_) | Foreign::Binary) => None,
            ReadError::Foreign(_) => Some(UnreadReason::UnsupportedFormat),
            ReadError::Io(_) => Some(UnreadReason::Inaccessible),
            ReadError::Gzip | ReadError::Workbook(_) => Some(UnreadReason::Damaged),
            ReadError::LongLine | ReadError::LargeWorkbook => Some(UnreadReason::PastLimit),
            ReadError::Archive(error) => error.unread_reason(),
        }
    }
}

impl ArchiveError {
    fn unread_reason(self) -> Option<UnreadReason> {
        match self {
            ArchiveError::HiddenFolder => None,
            ArchiveError::Damaged | ArchiveError::RepeatedNames => Some(UnreadReason::Damaged),
            ArchiveError::Encrypted => Some(UnreadReason::Encrypted),
            ArchiveError::UnknownMethod => Some(UnreadReason::UnsupportedFormat),
            ArchiveError::NoRoom => Some(UnreadReason::Inaccessible),
            ArchiveError::LongList
            | ArchiveError::LargeDictionary
            | ArchiveError::LargeCopy
            | ArchiveError::TooDeep => Some(UnreadReason::PastLimit),
        }
    }
}

impl From<ArchiveError> for ReadError {
    fn from(error: ArchiveError) -> Self {
        ReadError::Archive(error)
    }
}

/// An archive's error passes through readers and writers inside an `io::Error`, and is taken out again here.
impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.downcast() {
            Ok(error) => ReadError::Archive(error),
            Err(error) => ReadError::Io(error),
        }
    }
}

impl fmt::Display for ArchiveError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for ArchiveError {}
