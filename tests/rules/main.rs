//! The rules engine, through the library.

mod cases;
mod properties;
mod reference;
