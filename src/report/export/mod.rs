//! Games in the forms that other tools read, and that nardy reads back.

mod batch;
mod form;
mod jsonl;
mod mat;
mod match_order;
mod read_back;
mod rows;
mod spelling;
mod tags;
mod transcript;

pub(crate) use batch::{ExportBatch, Exporter};
pub(crate) use form::ExportForm;
pub(crate) use jsonl::ExportLine;
pub(crate) use rows::TurnRow;
