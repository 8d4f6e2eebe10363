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
    kind: Option<SchemaName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum SchemaName {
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

impl SchemaName {
    fn schema(self) -> Value {
        let generator = SchemaSettings::draft2020_12()
            .for_serialize()
            .into_generator();
        let schema = match self {
            SchemaName::Check => generator.into_root_schema_for::<GameLine>(),
            SchemaName::CheckJson => generator.into_root_schema_for::<CheckDocument>(),
            SchemaName::Stats => generator.into_root_schema_for::<StatsDocument>(),
            SchemaName::Export => generator.into_root_schema_for::<ExportLine>(),
            SchemaName::ExportTurn => generator.into_root_schema_for::<TurnRow>(),
            SchemaName::Moves => generator.into_root_schema_for::<MovesAnswer>(),
            SchemaName::Analyze => generator.into_root_schema_for::<AnalysisLine>(),
            SchemaName::AnalyzeJson => generator.into_root_schema_for::<AnalysisDocument>(),
            SchemaName::AnalyzeTurn => generator.into_root_schema_for::<TurnAnswer>(),
            SchemaName::Mistakes => generator.into_root_schema_for::<MistakesDocument>(),
            SchemaName::Inspect => generator.into_root_schema_for::<InspectedFile>(),
            SchemaName::Cube => generator.into_root_schema_for::<CubeAnswer>(),
        };
        schema.to_value()
    }
}

/// An object with the schema of each output, under its name on the command line.
fn all_schemas() -> Value {
    let mut schemas = Map::new();
    for kind in SchemaName::value_variants() {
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
