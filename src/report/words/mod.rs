//! The catalogues: every sentence that a player reads, in Fluent, one file for each language.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    English,
    Russian,
}

/// `say!(language, "message-id", name = value, …)`. Numbers get the language's plurals and thousands separators.
macro_rules! say {
    ($language:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {{
        #[allow(unused_mut)]
        let mut arguments = fluent_bundle::FluentArgs::new();
        $(arguments.set(stringify!($name), $value);)*
        $language.message($id, &arguments)
    }};
}
pub(crate) use say;

type Catalogue = FluentBundle<FluentResource>;

/// Fluent takes a plain function to format numbers, so each language needs a closure of its own.
static CATALOGUES: LazyLock<[Catalogue; 2]> = LazyLock::new(|| {
    let [mut english, mut russian] = [Language::English, Language::Russian].map(Language::load);
    english.set_formatter(Some(|value, _| Language::English.whole_number(value)));
    russian.set_formatter(Some(|value, _| Language::Russian.whole_number(value)));
    [english, russian]
});

impl Language {
    pub fn code(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::Russian => "ru",
        }
    }

    fn source(self) -> &'static str {
        match self {
            Language::English => include_str!("en.ftl"),
            Language::Russian => include_str!("ru.ftl"),
        }
    }

    /// The thousands separator and the decimal mark.
    fn marks(self) -> (char, &'static str) {
        match self {
            Language::English => (',', "."),
            Language::Russian => ('\u{a0}', ","),
        }
    }

    fn load(self) -> Catalogue {
        let mut catalogue = Catalogue::new_concurrent(self.code().parse().into_iter().collect());
        // Terminals show the marks that isolate right-to-left text as boxes.
        catalogue.set_use_isolating(false);
        catalogue.add_resource_overriding(
            FluentResource::try_new(self.source().into()).unwrap_or_else(|(partial, _)| partial),
        );
        catalogue
    }

    fn whole_number(self, value: &FluentValue) -> Option<String> {
        if let FluentValue::Number(number) = value {
            Some(self.count(number.value as u64))
        } else {
            None
        }
    }

    pub fn message(self, id: &str, arguments: &FluentArgs) -> String {
        let (catalogue, mut errors) = (&CATALOGUES[self as usize], Vec::new());
        let pattern = catalogue
            .get_message(id)
            .and_then(|message| message.value());
        let text =
            pattern.map(|pattern| catalogue.format_pattern(pattern, Some(arguments), &mut errors));
        debug_assert!(text.is_some() && errors.is_empty(), "{id}: {errors:?}");
        text.map_or(id.into(), Into::into)
    }

    pub fn decimal(self, value: f64, places: usize) -> String {
        let ((separator, mark), digits) = (self.marks(), format!("{:.places$}", value.abs()));
        let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
        let mut text = String::from(
            if value < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit)) {
                "-"
            } else {
                ""
            },
        );
        for (index, digit) in whole.chars().enumerate() {
            text.extend(
                (index > 0 && (whole.len() - index).is_multiple_of(3)).then_some(separator),
            );
            text.push(digit);
        }
        if places > 0 {
            text + mark + fraction
        } else {
            text
        }
    }

    pub fn count(self, count: u64) -> String {
        if count < 1000 {
            count.to_string()
        } else {
            self.decimal(count as f64, 0)
        }
    }

    /// A share that may have nothing to be a share of.
    pub fn rate(self, share: Option<f64>) -> String {
        share.map_or("–".into(), |share| self.percent(share, 1))
    }

    pub fn signed(self, value: f64, places: usize) -> String {
        let text = self.decimal(value, places);
        if value > 0.0 && text != self.decimal(0.0, places) {
            format!("+{text}")
        } else {
            text
        }
    }

    pub fn percent(self, share: f64, places: usize) -> String {
        self.decimal(100.0 * share, places) + "%"
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    /// Each message's id, with the variables that it uses itself.
    fn messages(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
        let (mut messages, mut id) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
        for line in language
            .source()
            .lines()
            .filter(|line| !line.starts_with('#'))
        {
            if line.starts_with(|first: char| first.is_ascii_alphabetic()) {
                id = line.split_once(" =").expect(line).0;
                assert!(
                    messages.insert(id, BTreeSet::new()).is_none(),
                    "{id} is there twice"
                );
            }
            for variable in line.split('$').skip(1) {
                messages.get_mut(id).unwrap().extend(
                    variable
                        .split(|sign: char| !sign.is_ascii_alphanumeric() && sign != '_')
                        .next(),
                );
            }
        }
        // Capitalised messages are a language's own building blocks, and `games` may come through the message of that name.
        messages.retain(|id, _| id.starts_with(char::is_lowercase));
        messages
            .values_mut()
            .for_each(|variables| variables.retain(|&variable| variable != "games"));
        messages
    }

    fn sources(folder: &std::path::Path) -> String {
        let read = |path: std::path::PathBuf| match path.extension() {
            None => sources(&path),
            Some(extension) if extension == "rs" => std::fs::read_to_string(path).unwrap(),
            Some(_) => String::new(),
        };
        std::fs::read_dir(folder)
            .unwrap()
            .map(|entry| read(entry.unwrap().path()))
            .collect()
    }

    #[test]
    fn both_catalogues_parse_and_have_the_same_messages_and_variables() {
        for language in [Language::English, Language::Russian] {
            assert_eq!(
                FluentResource::try_new(language.source().into())
                    .err()
                    .map(|(_, errors)| errors),
                None
            );
        }
        let (english, russian) = (messages(Language::English), messages(Language::Russian));
        assert!(
            english.keys().eq(russian.keys()),
            "{:?}",
            english
                .keys()
                .zip(russian.keys())
                .find(|(left, right)| left != right)
        );
        english
            .iter()
            .for_each(|(id, variables)| assert_eq!(variables, &russian[id], "{id}"));
    }

    #[test]
    fn the_code_asks_for_no_message_that_is_missing() {
        let (code, known) = (
            sources(concat!(env!("CARGO_MANIFEST_DIR"), "/src").as_ref()),
            messages(Language::English),
        );
        let calls = code.split(concat!("say", "!(")).skip(1).filter_map(|call| {
            call.split(',')
                .nth(1)?
                .trim()
                .strip_prefix('"')?
                .split('"')
                .next()
        });
        let missing: Vec<&str> = calls
            .filter(|id| !known.contains_key(id) && *id != "message-id")
            .collect();
        assert_eq!(missing, [""; 0]);
        crate::replay::Code::ALL
            .iter()
            .for_each(|code| assert!(known.contains_key(&*format!("rule-{}", code.name()))));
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
}
