//! Standard output, or a file that is replaced in one step when the run has succeeded.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};

use super::draft::DraftFile;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Where a command writes its report.
pub(super) struct Output {
    path: Option<PathBuf>,
    target: Destination,
}

enum Destination {
    Standard(AutoStream<io::Stdout>),
    /// A new file beside the one that it is to replace.
    Temporary {
        draft: DraftFile,
        replaces: PathBuf,
    },
    /// Such as `/dev/null` or a named pipe, which must not be replaced.
    Device(File),
}

impl Destination {
    fn standard() -> Destination {
        // Whether to use colour is settled before anything is rendered, so the stream has nothing to strip.
        Destination::Standard(AutoStream::always(io::stdout()))
    }
}

/// Where a path leads through any links, even to a file that does not exist yet. A link such as `/proc/self/fd/1` is not
/// followed: it stands for a stream that is open, and not for the file's name.
fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            break;
        };
        let folder = fs::canonicalize(folder)?;
        let real = folder.join(name);
        if is_open_stream(&real) || !real.is_symlink() {
            return Ok(real);
        }
        path = folder.join(fs::read_link(&real)?);
    }
    fs::canonicalize(path)
}

/// `NUL` and `CON` lie in no folder. Their full paths are `\\.\NUL` and `\\.\CON`.
fn is_windows_device(path: &Path) -> bool {
    cfg!(windows)
        && std::path::absolute(path).is_ok_and(|full| {
            full.file_name().is_none() && full.to_string_lossy().starts_with(r"\\.\")
        })
}

fn is_open_stream(path: &Path) -> bool {
    path.starts_with("/dev/fd")
        || (path.starts_with("/proc") && path.parent().is_some_and(|folder| folder.ends_with("fd")))
}

impl Output {
    /// No path, or `-`, means standard output. A file is not touched until [`Output::open`].
    pub fn new(path: Option<PathBuf>) -> Output {
        Output {
            path: path.filter(|path| path.as_os_str() != "-"),
            target: Destination::standard(),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn shows_colour(&self) -> bool {
        self.path.is_none() && AutoStream::choice(&io::stdout()) != ColorChoice::Never
    }

    pub fn open(&mut self) -> io::Result<()> {
        let Some(path) = &self.path else {
            return Ok(());
        };
        if is_windows_device(path) {
            self.target = Destination::Device(OpenOptions::new().write(true).open(path)?);
            return Ok(());
        }
        let real = destination(path)?;
        self.target = match fs::metadata(path).ok() {
            Some(_) if is_open_stream(&real) && real.ends_with("1") => Destination::standard(),
            Some(existing) if is_open_stream(&real) || !existing.is_file() => Destination::Device(
                OpenOptions::new()
                    .write(true)
                    .append(existing.is_file())
                    .open(path)?,
            ),
            existing => Destination::Temporary {
                draft: DraftFile::beside(&real, existing.as_ref())?,
                replaces: real,
            },
        };
        Ok(())
    }

    /// Leaves the file that was named as it is.
    pub fn discard(&mut self) {
        self.target = Destination::standard();
    }

    /// Puts the new file in place if the run succeeded, and otherwise deletes it.
    pub fn close(&mut self, succeeded: bool) -> io::Result<()> {
        self.flush()?;
        let target = std::mem::replace(&mut self.target, Destination::standard());
        if succeeded && let Destination::Temporary { draft, replaces } = target {
            draft.replace(&replaces)?;
        }
        Ok(())
    }

    fn stream(&mut self) -> &mut dyn Write {
        match &mut self.target {
            Destination::Standard(stream) => stream,
            Destination::Temporary { draft, .. } => &mut draft.file,
            Destination::Device(file) => file,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream().flush()
    }
}
