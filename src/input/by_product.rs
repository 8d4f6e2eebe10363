//! The files that nardy and the desktop leave beside games. They are told by name, wherever they lie.

use std::path::Path;

/// Begins the name of a file while it is being written, which may be in a folder that is being read.
pub(crate) const TEMPORARY_PREFIX: &str = ".nardy-output-";

/// Ends the name under which `fix --in-place` keeps an original, whose games are not to be read twice.
pub(crate) const ORIGINAL_SUFFIX: &str = ".nardy-original";

const OF_THE_DESKTOP: [&str; 3] = ["thumbs.db", "desktop.ini", ".ds_store"];

/// Whether a file is passed over among arguments, in a folder and in an archive.
pub(crate) fn is_by_product(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.to_ascii_lowercase();
    // `gzip *` packs the backups too.
    let name = name.trim_end_matches(".gz");
    name.starts_with(TEMPORARY_PREFIX)
        || name.ends_with(ORIGINAL_SUFFIX)
        || OF_THE_DESKTOP.contains(&name)
}
