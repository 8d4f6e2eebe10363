use serde_json::{Value, json};

use crate::{finding_examples, fixture, run};

/// Closes every object, so that a field which the schema does not describe fails too.
fn close(schema: &mut Value) {
    let parts: Vec<&mut Value> = match schema {
        Value::Object(object) => object.values_mut().collect(),
        Value::Array(array) => array.iter_mut().collect(),
        _ => Vec::new(),
    };
    for part in parts {
        close(part);
    }
    if schema["type"] == "object" && schema.get("properties").is_some() {
        schema["unevaluatedProperties"] = json!(false);
        // An object with fields of its own beside a choice of others is closed as a whole.
        let choices = schema.get_mut("anyOf").and_then(Value::as_array_mut);
        for choice in choices.into_iter().flatten() {
            choice
                .as_object_mut()
                .unwrap()
                .remove("unevaluatedProperties");
        }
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
        let mut schema = schemas[name].clone();
        close(&mut schema);
        let validator = jsonschema::validator_for(&schema).unwrap();
        let documents = if arguments.contains("--format json ") || name.ends_with("-json") {
            vec![output.json()]
        } else {
            output.lines()
        };
        assert!(!documents.is_empty());
        assert!(!validator.is_valid(&json!({"schema": "one"})));
        for document in &documents {
            if let Err(error) = validator.validate(document) {
                panic!("{name}: {error}");
            }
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
