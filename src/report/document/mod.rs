//! A report for people as a list of blocks, and one renderer for each format. Renderers escape all text.

mod block;
mod builder;
pub(crate) mod html;
pub(crate) mod markdown;
pub(super) mod plots;
pub(crate) mod text;

pub(crate) use block::{
    Bracket, BracketRound, ChancesGraph, ChartLine, Curve, LineChart, ReportBlock, Seat,
};
pub(crate) use builder::ReportBuilder;
