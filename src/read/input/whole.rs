//! Reads a file into memory as it is, for a command that writes it back.

use std::fs::File;
use std::io::{self, Read};

use super::entry::Entry;
use super::sniff::{self, Form};
use crate::read::{Encoding, ReadError};

pub(crate) enum WholeFile {
    /// With its byte order, if it is in UTF-16.
    Text {
        bytes: Vec<u8>,
        utf16: Option<Encoding>,
    },
    /// A workbook, an archive or anything else. Its bytes are kept only if they came from a pipe.
    Other(Option<Vec<u8>>),
}

/// `named` is the encoding that the user named.
pub(crate) fn read_whole(
    entry: &mut Entry,
    named: Option<Encoding>,
) -> Result<WholeFile, ReadError> {
    if let Some(refusal) = entry.refusal.take() {
        return Err(refusal);
    }
    let mut stream: Box<dyn Read> = match entry.path() {
        Some(path) => Box::new(File::open(path)?),
        None => Box::new(io::stdin()),
    };
    let mut bytes = sniff::first_bytes(&mut stream)?;
    let utf16 = match sniff::form(&bytes, named) {
        Form::Text => None,
        Form::Utf16(order) => Some(order),
        Form::Empty => return Err(ReadError::Empty),
        _ if entry.size.is_some() => return Ok(WholeFile::Other(None)),
        _ => {
            stream.read_to_end(&mut bytes)?;
            return Ok(WholeFile::Other(Some(bytes)));
        }
    };
    stream.read_to_end(&mut bytes)?;
    Ok(WholeFile::Text { bytes, utf16 })
}
