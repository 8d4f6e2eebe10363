//! Writes the files that `fix` has been through to one output.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;

use super::draft::{DraftFile, DraftName};
use super::session::Session;
use crate::input::encode;
use crate::pipeline::Plan;
use crate::read::Encoding;
use crate::rewrite::{Census, TextFile};
use crate::words::say;

/// Where the bytes of a file are, for as long as this is kept.
pub(super) enum FileBytes {
    Original(PathBuf),
    Draft(DraftName),
}

impl FileBytes {
    pub fn path(&self) -> &Path {
        match self {
            FileBytes::Original(path) => path,
            FileBytes::Draft(name) => name.path(),
        }
    }
}

#[derive(Default)]
pub(super) struct Joined {
    parts: Vec<FileBytes>,
    /// Of all the parts, each read by itself.
    census: Census,
}

/// What it takes to put a text after another.
struct Seam {
    /// `None` for ASCII, which every encoding but UTF-16 writes alike.
    encoding: Option<Encoding>,
    ends_its_line: bool,
}

impl Seam {
    fn of(file: TextFile) -> io::Result<Seam> {
        let mut is_ascii = true;
        let mut ends_its_line = true;
        let encoding = file.decode(|text| {
            is_ascii &= text.is_ascii();
            if !text.is_empty() {
                ends_its_line = text.ends_with('\n');
            }
            Ok(())
        })?;
        let fits_any = is_ascii && encoding.is_ascii_compatible();
        Ok(Seam {
            encoding: if fits_any { None } else { Some(encoding) },
            ends_its_line,
        })
    }
}

/// The encoding in which all the texts are written, if there is one.
fn common_encoding(seams: &[Seam]) -> Option<Encoding> {
    let first = seams.iter().find_map(|seam| seam.encoding).unwrap_or(UTF_8);
    let fits = |seam: &Seam| match seam.encoding {
        Some(encoding) => encoding == first,
        None => first.is_ascii_compatible(),
    };
    if seams.iter().all(fits) {
        Some(first)
    } else {
        None
    }
}

impl Joined {
    pub fn add(&mut self, part: FileBytes, census: Census) {
        self.parts.push(part);
        self.census += census;
    }

    /// One file is written as it is. Several are read back as one, and it is an error if their games come out otherwise.
    pub fn write(&self, plan: &Plan, session: &mut Session) -> io::Result<()> {
        match &self.parts[..] {
            [] => Ok(()),
            [only] => print_file(only.path(), session),
            _ => {
                let draft = DraftFile::private()?;
                let mut plan = plan.clone();
                if self.join(&draft.file, &plan)?.is_none() {
                    plan.options.encoding = None;
                    session.note(&say!(session.language, "fix-joined-as-utf8"));
                }
                if Census::of_file(draft.path(), &plan, |_, _| Ok(()))? != self.census {
                    session.error(&say!(session.language, "fix-cannot-join"));
                }
                print_file(draft.path(), session)
            }
        }
    }

    /// Gives the encoding that the parts share. If they share none, they are written in UTF-8.
    fn join(&self, out: &File, plan: &Plan) -> io::Result<Option<Encoding>> {
        let files = self.parts.iter().map(|part| TextFile {
            path: part.path(),
            options: &plan.options,
        });
        let seams = files
            .clone()
            .map(Seam::of)
            .collect::<io::Result<Vec<Seam>>>()?;
        let common = common_encoding(&seams);
        let line_feed = encode("\n", common.unwrap_or(UTF_8)).unwrap_or_default();
        let mut out = BufWriter::new(out);
        let mut is_mid_line = false;
        for (file, seam) in files.zip(seams) {
            if is_mid_line {
                out.write_all(&line_feed)?;
            }
            if common.is_some() {
                io::copy(&mut File::open(file.path)?, &mut out)?;
            } else {
                file.decode(|text| out.write_all(text.trim_start_matches('\u{feff}').as_bytes()))?;
            }
            is_mid_line = !seam.ends_its_line;
        }
        out.flush()?;
        Ok(common)
    }
}

fn print_file(path: &Path, session: &mut Session) -> io::Result<()> {
    session.write(|out| io::copy(&mut File::open(path)?, out))?;
    Ok(())
}
