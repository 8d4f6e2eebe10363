//! What a released version wrote must open whole for ever.
//!
//! Each folder of `fixtures/released/` has that version's exports of some generated games, and beside each what its own
//! `check --format jsonl` said. These files are never rewritten.

use serde_json::Value;

use crate::{fixture, run};

/// Later versions may add fields, and may word a finding differently.
fn assert_keeps(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(_), Value::Object(fields)) => {
            for (key, value) in fields {
                if key != "message" && key != "help" {
                    assert_keeps(&now[key], value, &format!("{place}.{key}"));
                }
            }
        }
        (Value::Array(items), Value::Array(old_items)) => {
            assert_eq!(items.len(), old_items.len(), "{place}: {now}");
            for (index, (item, old_item)) in items.iter().zip(old_items).enumerate() {
                assert_keeps(item, old_item, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

#[test]
fn the_exports_of_every_release_check_as_they_did_then() {
    for release in std::fs::read_dir("fixtures/released").unwrap() {
        let version = release.unwrap().file_name().into_string().unwrap();
        for extension in ["txt", "jsonl", "mat"] {
            let name = format!("released/{version}/games.{extension}");
            let then: Value = fixture(&format!("{name}.checked"))
                .lines()
                .map(|line| serde_json::from_str::<Value>(line).unwrap())
                .collect();
            let now = run("check --format jsonl", fixture(&name)).lines();
            assert_keeps(&now.into(), &then, &name);
        }
    }
}
