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
    let questions =
        "{\"id\":[1],\"position\":\"24x15 | 24x15\",\"dice\":[6,5],\"move\":\"24/18\"}\noops\n";
    let schemas = run("schema", "").json();
    let outputs = [
        ("check", "check --format jsonl", &*games),
        ("check-json", "check --format json", &games),
        ("stats", "stats --format json --stake 1", &games),
        ("export", "export", &games),
        ("export-turn", "export --per turn", &games),
        ("moves", "moves --batch --rank", questions),
        ("analyze", "analyze --format jsonl", &games),
    ];
    assert_eq!(schemas.as_object().unwrap().len(), outputs.len());
    for (name, arguments, input) in outputs {
        let output = run(arguments, input);
        let mut schema = schemas[name].clone();
        close(&mut schema);
        let validator = jsonschema::validator_for(&schema).unwrap();
        let documents = if name == "check-json" {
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
