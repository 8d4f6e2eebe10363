//! Where a line that is past the limit may be cut. A server writes a JSON array of any size as one line.

use memchr::memmem;

/// The limit for a line, or for the stretch between two cuts in a line of JSON.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;

/// Whether a line begins with a bracket and has a key, or begins with an empty object.
pub(super) fn is_json(line: &[u8]) -> bool {
    // How much more than this is at hand depends on how the bytes arrived, and so must not matter.
    let start = &line[..line.len().min(MAX_LINE_BYTES)];
    let start = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start);
    match start.trim_ascii_start() {
        [b'{', b'}', ..] | [b'[', b'{', b'}', ..] => true,
        [b'[' | b'{', ..] => memmem::find(start, b"\":").is_some(),
        _ => false,
    }
}

/// The offset just past the last `},`, or inside the last `}{`, that can be reached with no stretch past the limit, or
/// else 0.
pub(super) fn last_cut(line: &[u8]) -> usize {
    let mut last = 0;
    for brace in memchr::memchr_iter(b'}', line) {
        let ([b',', rest @ ..] | rest @ [b'{', ..]) = line[brace + 1..].trim_ascii_start() else {
            continue;
        };
        let cut = line.len() - rest.len();
        if cut - last > MAX_LINE_BYTES {
            break;
        }
        last = cut;
    }
    last
}
