//! `nardy schema`.

use clap::ValueEnum;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value};

use super::error::Done;
use super::session::Session;
use crate::report::analysis::{AnalysisDocument, AnalysisLine, MistakesDocument};
use crate::report::export::{ExportLine, TurnRow};
use crate::report::inspection::InspectedFile;
use crate::report::json::{CheckDocument, CubeAnswer, GameLine, MovesAnswer, TurnAnswer};
use crate::report::stats::StatsDocument;

/// Print the JSON Schema of an output
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nardy schema check
  nardy schema stats -o stats.schema.json
  nardy schema | jq keys")]
pub(super) struct Args {
    /// Which output [default: an object with the schema of each]
    #[arg(id = "kind", value_name = "OUTPUT")]
    kind: Option<Kind>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// A line of `check --format jsonl`
    Check,
    /// `check --format json`
    CheckJson,
    /// `stats --format json`
    Stats,
    /// A line of `export` or of `simulate --format jsonl`
    Export,
    /// A line of `export --per turn`
    ExportTurn,
    /// `moves --format json`, or a line of `moves --batch`
    Moves,
    /// A line of `analyze --format jsonl`
    Analyze,
    /// `analyze --format json`
    AnalyzeJson,
    /// A line of `analyze --turn N --format jsonl`
    AnalyzeTurn,
    /// `analyze --mistakes N --format json`
    Mistakes,
    /// `moves --cube --format json`
    Cube,
    /// A line of `inspect --format json`
    Inspect,
}

impl Kind {
    fn schema(self) -> Value {
        let generator = SchemaSettings::draft2020_12()
            .for_serialize()
            .into_generator();
        let schema = match self {
            Kind::Check => generator.into_root_schema_for::<GameLine>(),
            Kind::CheckJson => generator.into_root_schema_for::<CheckDocument>(),
            Kind::Stats => generator.into_root_schema_for::<StatsDocument>(),
            Kind::Export => generator.into_root_schema_for::<ExportLine>(),
            Kind::ExportTurn => generator.into_root_schema_for::<TurnRow>(),
            Kind::Moves => generator.into_root_schema_for::<MovesAnswer>(),
            Kind::Analyze => generator.into_root_schema_for::<AnalysisLine>(),
            Kind::AnalyzeJson => generator.into_root_schema_for::<AnalysisDocument>(),
            Kind::AnalyzeTurn => generator.into_root_schema_for::<TurnAnswer>(),
            Kind::Mistakes => generator.into_root_schema_for::<MistakesDocument>(),
            Kind::Inspect => generator.into_root_schema_for::<InspectedFile>(),
            Kind::Cube => generator.into_root_schema_for::<CubeAnswer>(),
        };
        schema.to_value()
    }
}

/// An object with the schema of each output, under its name on the command line.
fn all_schemas() -> Value {
    let mut schemas = Map::new();
    for kind in Kind::value_variants() {
        if let Some(value) = kind.to_possible_value() {
            schemas.insert(value.get_name().to_owned(), kind.schema());
        }
    }
    schemas.into()
}

impl Args {
    pub fn run(self, session: &mut Session) -> Done {
        let schema = match self.kind {
            Some(kind) => kind.schema(),
            None => all_schemas(),
        };
        session.print(format!("{schema:#}\n"))?;
        Ok(())
    }
}
