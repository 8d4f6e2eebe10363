//! The members of an archive, in the order and with the names that they would have in a folder.

use std::path::Path;

use super::member::Member;
use crate::input::by_product::is_by_product;
use crate::input::entry::{FileEntry, FileOrigin};
use crate::input::error::{ArchiveError, ReadError};

/// An archive can be made to hold itself, so only this many are opened one inside another.
const MAX_DEPTH: u32 = 3;

/// macOS adds this folder to the archives that it makes, for icons and the like.
const MAC_FOLDER: &str = "__MACOSX";

/// The members that are left to read. A new archive has at least one.
pub(crate) struct Archive {
    name: String,
    found: bool,
    /// How many archives its members lie in.
    depth: u32,
    members: std::vec::IntoIter<Member>,
}

impl Archive {
    /// Opens the archive that `entry` is. `members` reads its list.
    pub(in crate::input) fn list(
        entry: &FileEntry,
        members: &dyn Fn() -> Result<Vec<Member>, ReadError>,
    ) -> Result<Archive, ReadError> {
        if entry.depth() >= MAX_DEPTH {
            return Err(ArchiveError::TooDeep.into());
        }
        let mut members = members()?;
        if members.is_empty() {
            return Err(ReadError::Empty);
        }
        for member in &mut members {
            member.path = tidy(&member.path);
            if let Some(folder) = hidden_folder(&member.path) {
                *member = Member::refused(folder.into(), ArchiveError::HiddenFolder);
            }
        }
        members.retain(|member| !is_by_product(Path::new(&member.path)));
        if members.is_empty() {
            return Err(ReadError::NoGames);
        }
        members.sort_by(|left, right| left.path.split('/').cmp(right.path.split('/')));
        members.dedup_by(|member, before| {
            member.refusal() == Some(ArchiveError::HiddenFolder) && member.path == before.path
        });
        Ok(Archive {
            name: entry.name(),
            found: entry.found,
            depth: entry.depth() + 1,
            members: members.into_iter(),
        })
    }

    pub fn is_done(&self) -> bool {
        self.members.len() == 0
    }
}

impl Iterator for Archive {
    type Item = FileEntry;

    fn next(&mut self) -> Option<FileEntry> {
        let member = self.members.next()?;
        // What was packed from a pipe has no name of its own.
        let name = match member.path.as_str() {
            "" => self.name.clone(),
            path => format!("{}/{path}", self.name),
        };
        // A member that cannot be unpacked is the archive's fault, which is an error if the archive was named.
        let found = match member.refusal() {
            Some(ArchiveError::Encrypted | ArchiveError::UnknownMethod) => self.found,
            _ => true,
        };
        Some(FileEntry {
            size: Some(member.size()),
            found,
            refusal: None,
            origin: FileOrigin::Member {
                name,
                depth: self.depth,
                member,
            },
        })
    }
}

/// `./march\1.txt` is `march/1.txt`.
fn tidy(path: &str) -> String {
    let parts: Vec<&str> = path
        .split(['/', '\\'])
        .filter(|part| !matches!(*part, "" | "."))
        .collect();
    parts.join("/")
}

/// The path of the outermost hidden folder that a member lies in.
fn hidden_folder(path: &str) -> Option<&str> {
    let mut start = 0;
    for (end, _) in path.match_indices('/') {
        let name = &path[start..end];
        if name == MAC_FOLDER || (name.starts_with('.') && name != "..") {
            return Some(&path[..end]);
        }
        start = end + 1;
    }
    None
}
