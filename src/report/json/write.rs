//! How values are written as JSON.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// The version of the JSON, which every document and line carries.
pub(crate) const SCHEMA: u8 = 1;

const DELETE: u8 = 0x7f;
/// In UTF-8, each of the C1 control codes begins with this byte.
const C1_FIRST_BYTE: u8 = 0xc2;

/// Appends a value. JSON lets DEL and the C1 controls stand, but a terminal would obey them, so they are escaped too.
pub(crate) fn write(value: &impl Serialize, out: &mut Vec<u8>) {
    let start = out.len();
    serde_json::to_writer(&mut *out, value)
        .expect("these types have only string keys, and memory does not fail");
    if memchr::memchr2(DELETE, C1_FIRST_BYTE, &out[start..]).is_some() {
        let json = out.split_off(start);
        escape_controls(&String::from_utf8_lossy(&json), out);
    }
}

fn escape_controls(json: &str, out: &mut Vec<u8>) {
    for sign in json.chars() {
        if sign.is_control() {
            let _ = write!(out, "\\u{:04x}", u32::from(sign));
        } else {
            let _ = write!(out, "{sign}");
        }
    }
}

pub(crate) fn write_line(value: &impl Serialize, out: &mut Vec<u8>) {
    write(value, out);
    out.push(b'\n');
}

/// [`write_line`] for a value that is too large to hold as text.
pub(crate) fn stream_line(value: &impl Serialize, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    value.serialize(&mut Serializer::with_formatter(&mut out, EscapingControls))?;
    out.write_all(b"\n")?;
    out.flush()
}

struct EscapingControls;

impl Formatter for EscapingControls {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if !text.contains(char::is_control) {
            return out.write_all(text.as_bytes());
        }
        let mut escaped = Vec::new();
        escape_controls(text, &mut escaped);
        out.write_all(&escaped)
    }
}

/// Rounds an estimate to four places, which is more than it deserves.
pub(crate) fn rounded(value: impl Into<f64>) -> f64 {
    const SCALE: f64 = 1e4;
    // Adding zero turns a negative zero into a plain one.
    (value.into() * SCALE).round() / SCALE + 0.0
}
