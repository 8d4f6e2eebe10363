//! Bytes to records. `input` makes UTF-8 lines of a file, `grammar` knows how things are spelt, and `parser`
//! puts them together into games. None of it knows the rules.

mod decode;
mod error;
mod grammar;
mod guess;
#[cfg(feature = "cli")]
pub(crate) mod input;
mod parser;

pub(crate) use decode::{Decoder, Encoding, decode_whole};
pub(crate) use error::{Foreign, ReadError};
pub(crate) use parser::{Checkpoint, Context, More, Parser, Records, written_move};

/// The records of a whole text.
pub(crate) fn records(text: &str) -> Records {
    let mut records = Records::default();
    Parser::default().feed(text, More::None, &mut records);
    records
}
