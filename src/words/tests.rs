use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use fluent_bundle::FluentResource;

use super::{Language, say};
use crate::replay::Code;

/// Each message's id, with the variables that it uses itself.
fn messages(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let mut messages = BTreeMap::new();
    let mut id = "";
    for line in language.source().lines() {
        if line.starts_with('#') {
            continue;
        }
        if line.starts_with(|first: char| first.is_ascii_alphabetic()) {
            id = line.split_once(" =").expect(line).0;
            let earlier = messages.insert(id, BTreeSet::new());
            assert!(earlier.is_none(), "{id} is there twice");
        }
        for after_dollar in line.split('$').skip(1) {
            let variable = leading_name(after_dollar);
            // A message may get the number of games through the message called `games`.
            if variable != "games" {
                messages.get_mut(id).unwrap().insert(variable);
            }
        }
    }
    // Capitalised messages are a language's own building blocks.
    messages.retain(|id, _| id.starts_with(char::is_lowercase));
    messages
}

fn leading_name(text: &str) -> &str {
    let end = text.find(|sign: char| !sign.is_ascii_alphanumeric() && sign != '_');
    &text[..end.unwrap_or(text.len())]
}

/// All the Rust code under a folder.
fn sources(folder: &Path) -> String {
    let mut code = String::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            code += &sources(&path);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            code += &fs::read_to_string(path).unwrap();
        }
    }
    code
}

/// The second of the macro's arguments, if that is a string literal.
fn literal_id(arguments: &str) -> Option<&str> {
    let second = arguments.split(',').nth(1)?;
    second.trim().strip_prefix('"')?.split('"').next()
}

#[test]
fn both_catalogues_parse_and_have_the_same_messages_and_variables() {
    for language in [Language::English, Language::Russian] {
        if let Err((_, errors)) = FluentResource::try_new(language.source().into()) {
            panic!("{language:?}: {errors:?}");
        }
    }
    let english = messages(Language::English);
    let russian = messages(Language::Russian);
    for id in russian.keys() {
        assert!(english.contains_key(id), "{id} is only in Russian");
    }
    for (id, variables) in &english {
        assert_eq!(Some(variables), russian.get(id), "{id}");
    }
}

#[test]
fn the_code_asks_for_no_message_that_is_missing() {
    let code = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let known = messages(Language::English);
    // The name of the macro is in two parts, so that this line is not taken for a call.
    let calls = code.split(concat!("say", "!(")).skip(1);
    for id in calls.filter_map(literal_id) {
        let is_doc_example = id == "message-id";
        assert!(is_doc_example || known.contains_key(id), "{id} is missing");
    }
    for code in Code::ALL {
        let id = format!("rule-{}", code.name());
        assert!(known.contains_key(id.as_str()), "{id} is missing");
        let variant = format!("[{}] ", code.name());
        assert!(
            Language::Russian.source().contains(&variant),
            "{variant}has no words"
        );
    }
}

#[test]
fn numbers_take_each_languages_plurals_and_marks() {
    let games = |language: Language, games: u32| say!(language, "games", games = games);
    assert_eq!(
        [1, 2, 1094].map(|count| games(Language::English, count)),
        ["1 game", "2 games", "1,094 games"]
    );
    assert_eq!(
        [21, 3, 12].map(|count| games(Language::Russian, count)),
        ["21 партия", "3 партии", "12 партий"]
    );
    assert_eq!(Language::Russian.signed(1234.5, 1), "+1\u{a0}234,5");
    assert_eq!(Language::English.signed(-0.0001, 2), "0.00");
}
