//! The values that some text fields can have, for the schemas to list.

use schemars::JsonSchema;

#[derive(JsonSchema)]
#[schemars(inline, rename_all = "lowercase")]
#[expect(dead_code)]
pub(crate) enum SideName {
    White,
    Black,
}

#[derive(JsonSchema)]
#[schemars(inline, rename_all = "lowercase")]
#[expect(dead_code)]
pub(super) enum SeverityName {
    Error,
    Warning,
}
