use serde_json::{Value, json};

use crate::{finding_examples, fixture, run};

/// Checks a value against a part of a schema, and says where it does not fit. It knows only the keywords that nardy's
/// schemas use, and it also refuses a field that the schema does not describe. The `jsonschema` crate would add a tenth
/// to the time that the tests take to build.
fn fit(value: &Value, schema: &Value, root: &Value) -> Result<(), String> {
    let described = described_fields(value, schema, root)?;
    let mut fields = value
        .as_object()
        .into_iter()
        .flat_map(|object| object.keys());
    match fields.find(|name| !described.contains(name)) {
        Some(name) => Err(format!("`{name}` is not described")),
        None => Ok(()),
    }
}

/// If the value obeys each of the schema's keywords, those of its fields that they describe.
fn described_fields<'v>(
    value: &'v Value,
    schema: &Value,
    root: &Value,
) -> Result<Vec<&'v String>, String> {
    let fields = || value.as_object().into_iter().flatten();
    let keywords = schema.as_object().into_iter().flatten();
    // A schema that is `true`, or only a description, allows anything.
    if keywords
        .clone()
        .all(|(keyword, _)| keyword == "description")
    {
        return Ok(fields().map(|(name, _)| name).collect());
    }
    let mut described = Vec::new();
    for (keyword, rule) in keywords {
        match keyword.as_str() {
            "$ref" => {
                let target = root.pointer(&rule.as_str().unwrap()[1..]).unwrap();
                described.extend(described_fields(value, target, root)?);
            }
            "anyOf" | "oneOf" => {
                let choices = rule.as_array().unwrap().iter();
                let fitting: Vec<_> = choices
                    .flat_map(|choice| described_fields(value, choice, root))
                    .collect();
                if fitting.is_empty() || (keyword == "oneOf" && fitting.len() > 1) {
                    return Err(format!("{value} fits {} of the choices", fitting.len()));
                }
                described.extend(fitting.concat());
            }
            "properties" | "additionalProperties" => {
                for (name, field) in fields() {
                    if let Some(part) = schema["properties"]
                        .get(name)
                        .or(schema.get("additionalProperties"))
                    {
                        fit(field, part, root).map_err(|error| format!("{name}: {error}"))?;
                        described.push(name);
                    }
                }
            }
            "items" => {
                for item in value.as_array().into_iter().flatten() {
                    fit(item, rule, root)?;
                }
            }
            _ if obeys(value, keyword, rule) => {}
            _ => return Err(format!("{value} breaks `{keyword}: {rule}`")),
        }
    }
    Ok(described)
}

/// Whether a value obeys a keyword that has no schema inside it.
fn obeys(value: &Value, keyword: &str, rule: &Value) -> bool {
    let listed = rule
        .as_array()
        .map_or(std::slice::from_ref(rule), Vec::as_slice);
    let length = value.as_array().map(|items| items.len() as u64);
    match keyword {
        "type" => listed
            .iter()
            .any(|name| has_type(value, name.as_str().unwrap())),
        "enum" | "const" => listed.contains(value),
        "required" => {
            !value.is_object()
                || listed
                    .iter()
                    .all(|name| value.get(name.as_str().unwrap()).is_some())
        }
        "minimum" => !value.is_number() || value.as_f64() >= rule.as_f64(),
        "maximum" => !value.is_number() || value.as_f64() <= rule.as_f64(),
        "minItems" => length.is_none() || length >= rule.as_u64(),
        "maxItems" => length <= rule.as_u64(),
        "$schema" | "$defs" | "title" | "description" | "format" => true,
        _ => panic!("the keyword `{keyword}` is not checked yet"),
    }
}

fn has_type(value: &Value, name: &str) -> bool {
    match value {
        Value::Null => name == "null",
        Value::Bool(_) => name == "boolean",
        Value::Number(number) => name == "number" || (name == "integer" && !number.is_f64()),
        Value::String(_) => name == "string",
        Value::Array(_) => name == "array",
        Value::Object(_) => name == "object",
    }
}

#[test]
fn real_output_fits_its_schema() {
    let mut games = String::new();
    for example in finding_examples() {
        games += &format!("[Id \"{}\"]\n{}", example.code, example.text);
    }
    games += &fixture("club.txt");
    games += &fixture("slip.txt");
    games +=
        "[White \"a\"]\n[Black \"c\"]\nResult: 5-3\n\n[White \"a\"]\n[Black \"c\"]\nResult: 2-0\n";
    let questions = "{\"id\":[1],\"position\":\"24x15 | 24x15\",\"dice\":[6,5],\"move\":\"24/18\"}\n{\"position\":\"1 | 1\",\"dice\":[6,5],\"steps\":[[1,0]],\"partial\":true,\"x\":1}\noops\n";
    let schemas = run("schema", "").json();
    let outputs = [
        ("check", "check --format jsonl", &*games),
        ("check-json", "check --format json", &games),
        ("stats", "stats --format json --stake 1", &games),
        ("export", "export", &games),
        ("export-turn", "export --per turn", &games),
        ("moves", "moves --batch --rank", questions),
        ("analyze", "analyze --format jsonl --depth 1", &games),
        ("analyze-json", "analyze --format json --depth 1", &games),
        (
            "analyze-turn",
            "analyze --format jsonl --turn 1 --rollout 10",
            "65: 24/13",
        ),
        (
            "mistakes",
            "analyze --mistakes 3 --format json --depth 1",
            &games,
        ),
        ("cube", "moves --cube --format json", ""),
        ("inspect", "inspect --format json fixtures/server.jsonl", ""),
    ];
    assert_eq!(schemas.as_object().unwrap().len(), outputs.len());
    for (name, arguments, input) in outputs {
        let output = run(arguments, input);
        let schema = &schemas[name];
        let documents = if arguments.contains("--format json ") || name.ends_with("-json") {
            vec![output.json()]
        } else {
            output.lines()
        };
        assert!(!documents.is_empty());
        for document in &documents {
            assert_eq!(fit(document, schema, schema), Ok(()), "{name}");
        }
        for (field, value) in [("schema", json!("one")), ("stranger", json!(1))] {
            let mut spoilt = documents[0].clone();
            spoilt[field] = value;
            assert!(fit(&spoilt, schema, schema).is_err(), "{name}: {field}");
        }
    }
}

#[test]
fn a_schema_lists_the_codes_the_sides_and_the_severities() {
    let finding = &run("schema check", "").json()["$defs"]["FindingJson"]["properties"];
    assert_eq!(finding["severity"]["enum"], json!(["error", "warning"]));
    assert_eq!(finding["side"]["enum"], json!(["white", "black", null]));
    for example in finding_examples() {
        assert!(
            finding["code"]["enum"]
                .as_array()
                .unwrap()
                .contains(&json!(example.code))
        );
    }
}
