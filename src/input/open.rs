//! Opens a file, and unwraps it as far as its first bytes call for.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{UTF_8, UTF_16BE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;

use super::archive::{Archive, Slice, Spool, seven_zip, zip};
use super::entry::{FileEntry, FileOrigin};
use super::error::{Foreign, ReadError};
use super::lines::Lines;
use super::sniff::{self, FileKind};
use super::source::OpenFile;
use super::stream::{Meter, Stream};
use super::summary::{
    with_details_joined, with_listed_players, without_cross_table, without_summary,
};
use super::workbook::{self, LoadedSheet};
use crate::read::{Encoding, Layout, SAMPLE_BYTES, Sample, decode_whole, joined_sheets};

/// A file may have been packed twice by mistake, but a gzip file can also be made to unpack to itself for ever.
const MAX_GZIP_LAYERS: u32 = 3;
const GZIP_BUFFER_BYTES: usize = 32 << 10;

/// How files are read.
#[derive(Clone)]
pub(crate) struct Options {
    /// The encoding that the user named. Without one, it is guessed.
    pub encoding: Option<Encoding>,
    /// The layout that the user gave. Without one, each file's form is found.
    pub layout: Option<Arc<Layout>>,
    pub block_bytes: usize,
    pub meter: Meter,
}

pub(crate) enum Opened {
    File(OpenFile),
    Archive(Archive),
}

/// A file without its layers of gzip.
struct Unwrapped {
    stream: Stream,
    form: FileKind,
    gzipped: bool,
}

pub(crate) fn open(mut entry: FileEntry, options: &Options) -> Result<Opened, ReadError> {
    if let Some(refusal) = entry.refusal.take() {
        return Err(refusal);
    }
    let raw: Stream = match &entry.origin {
        FileOrigin::StandardInput => options.meter.stream(io::stdin()),
        FileOrigin::Path(path) | FileOrigin::Copy { path, .. } => {
            options.meter.stream(File::open(path)?)
        }
        FileOrigin::Member { member, .. } => member.open()?,
    };
    let Unwrapped {
        mut stream,
        form,
        gzipped,
    } = unwrap(raw, entry.path().and(entry.size), options.encoding)?;
    let text = |stream, encoding, original| {
        let lines = Lines::new(stream, entry.size, encoding, options.block_bytes, gzipped);
        Ok(Opened::File(OpenFile::text(lines, original)))
    };
    let plain_file = entry.path().filter(|_| entry.size.is_some() && !gzipped);
    match form {
        FileKind::Text => text(stream, options.encoding, UTF_8),
        FileKind::Utf16(byte_order) => {
            text(utf16_to_utf8(stream, byte_order), Some(UTF_8), byte_order)
        }
        FileKind::Zip => open_zip(seekable(stream, plain_file, options)?, &entry, options),
        FileKind::SevenZip => {
            let bytes = seekable(stream, plain_file, options)?;
            Archive::list(&entry, &|| Ok(seven_zip::members(&bytes)?)).map(Opened::Archive)
        }
        FileKind::Gzip => Err(ReadError::Gzip),
        FileKind::Report => Err(ReadError::NoGames),
        FileKind::Empty => Err(ReadError::Empty),
        FileKind::Foreign(page @ Foreign::Document("html")) => {
            let mut bytes = Vec::new();
            stream
                .by_ref()
                .take(SAMPLE_BYTES as u64)
                .read_to_end(&mut bytes)?;
            if options.layout.is_none() && !has_layout(&decode_whole(&bytes)) {
                return Err(ReadError::Foreign(page));
            }
            text(
                Box::new(Cursor::new(bytes).chain(stream)),
                options.encoding,
                UTF_8,
            )
        }
        FileKind::Foreign(foreign) => {
            // A damaged text can look binary. The checksum at the end of a member tells which it is.
            if foreign == Foreign::Binary && entry.depth() > 0 {
                io::copy(&mut stream, &mut io::sink())?;
            }
            Err(ReadError::Foreign(foreign))
        }
    }
}

/// `size` is that of a plain file.
fn unwrap(
    mut stream: Stream,
    size: Option<u64>,
    encoding: Option<Encoding>,
) -> Result<Unwrapped, ReadError> {
    let mut gzip_layers = 0;
    loop {
        let gzipped = gzip_layers > 0;
        let start = match sniff::first_bytes(&mut stream) {
            Ok(start) => start,
            Err(_) if gzipped => return Err(ReadError::Gzip),
            Err(error) => return Err(error.into()),
        };
        let form = sniff::form(&start, encoding);
        // A file of one game has come whole already. Not asking for more saves 3% on a folder of such files.
        if !gzipped && size == Some(start.len() as u64) && start.len() < sniff::MAX_SNIFFED_BYTES {
            stream = Box::new(Cursor::new(start));
        } else {
            stream = Box::new(Cursor::new(start).chain(stream));
        }
        if !matches!(form, FileKind::Gzip) || gzip_layers == MAX_GZIP_LAYERS {
            return Ok(Unwrapped {
                stream,
                form,
                gzipped,
            });
        }
        gzip_layers += 1;
        let packed = BufReader::with_capacity(GZIP_BUFFER_BYTES, stream);
        stream = Box::new(GzipMembers(Some(GzDecoder::new(packed))));
    }
}

/// Unpacks all the members of a gzip file. It holds the member that is being read, until the file has ended.
struct GzipMembers(Option<GzDecoder<BufReader<Stream>>>);

impl Read for GzipMembers {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let has_more = skip_zeros(member.get_mut())?;
            let ended = self.0.take();
            if has_more {
                self.0 = ended.map(|member| GzDecoder::new(member.into_inner()));
            }
        }
        Ok(0)
    }
}

/// Tapes and some backup programs pad a file with zeros, which `gzip` passes over. Says whether anything follows them.
fn skip_zeros(stream: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = stream.fill_buf()?;
        let zeros = bytes.iter().take_while(|&&byte| byte == 0).count();
        if zeros == 0 {
            return Ok(!bytes.is_empty());
        }
        stream.consume(zeros);
    }
}

/// An archive lists its members at its end. Unless it is a plain file, it has to be copied to be read out of order.
fn seekable(stream: Stream, plain_file: Option<&Path>, options: &Options) -> io::Result<Slice> {
    match plain_file {
        Some(path) => Slice::whole(options.meter.counting(File::open(path)?)),
        None => Spool::default().add(stream),
    }
}

/// A zip file is a workbook, another document or an archive.
fn open_zip(bytes: Slice, entry: &FileEntry, options: &Options) -> Result<Opened, ReadError> {
    let mut directory = zip::directory(&bytes)?;
    match workbook::format_of(&mut directory)? {
        Some(format) => {
            let sheets = joined(workbook::sheets(bytes, format)?, options);
            let sheets = without_cross_table(sheets);
            let sheets = without_summary(with_listed_players(with_details_joined(sheets)));
            Ok(Opened::File(OpenFile::workbook(
                sheets,
                options.block_bytes,
            )))
        }
        None => Archive::list(entry, &|| zip::members(&directory, &bytes)).map(Opened::Archive),
    }
}

/// A web page is read only if it has a game in it, as most pages in a folder have none.
fn has_layout(text: &str) -> bool {
    Sample {
        text,
        is_whole: false,
    }
    .has_layout()
}

/// Sheets of moves, games and users that refer to each other are read as one text, under the name of the first.
fn joined(mut sheets: Vec<LoadedSheet>, options: &Options) -> Vec<LoadedSheet> {
    let texts: Vec<&str> = sheets
        .iter()
        .filter_map(|sheet| str::from_utf8(&sheet.text).ok())
        .collect();
    let Some((moves, text)) = joined_sheets(&texts, options.layout.as_deref()) else {
        return sheets;
    };
    let sheet = sheets.swap_remove(moves).sheet;
    vec![LoadedSheet {
        sheet,
        text: text.into_bytes(),
    }]
}

/// UTF-16 is converted before anything else, so that it can be cut at line ends like any other text.
fn utf16_to_utf8(stream: Stream, byte_order: Encoding) -> Stream {
    // The converter drops one byte order mark. It is given a spare one, so that the file's own stays, as in UTF-8.
    let spare_mark = if byte_order == UTF_16BE {
        [0xfe, 0xff]
    } else {
        [0xff, 0xfe]
    };
    let converted = DecodeReaderBytesBuilder::new()
        .encoding(Some(byte_order))
        .build(Cursor::new(spare_mark).chain(stream));
    Box::new(converted)
}
