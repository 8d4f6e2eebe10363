//! A language: its catalogue of messages, and its way of writing numbers.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use super::recent::remembered;

/// How many digits stand between two thousands separators.
const DIGITS_A_GROUP: usize = 3;
/// The first number that has a thousands separator.
const FIRST_GROUPED: u64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    English,
    Russian,
}

type Catalogue = FluentBundle<FluentResource>;

// Fluent takes a plain function to format numbers, so each language needs a closure of its own.
static ENGLISH: LazyLock<Catalogue> = LazyLock::new(|| {
    let mut catalogue = Language::English.load();
    catalogue.set_formatter(Some(|value, _| Language::English.whole_number(value)));
    catalogue
});

static RUSSIAN: LazyLock<Catalogue> = LazyLock::new(|| {
    let mut catalogue = Language::Russian.load();
    catalogue.add_resource_overriding(resource(include_str!("help.ru.ftl")));
    catalogue.set_formatter(Some(|value, _| Language::Russian.whole_number(value)));
    catalogue
});

fn resource(source: &str) -> FluentResource {
    FluentResource::try_new(source.into()).unwrap_or_else(|(readable_part, _errors)| readable_part)
}

impl Language {
    /// The two letters of ISO 639.
    pub fn code(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::Russian => "ru",
        }
    }

    /// The text of the catalogue.
    pub(super) fn source(self) -> &'static str {
        match self {
            Language::English => include_str!("en.ftl"),
            Language::Russian => include_str!("ru.ftl"),
        }
    }

    fn catalogue(self) -> &'static Catalogue {
        match self {
            Language::English => &ENGLISH,
            Language::Russian => &RUSSIAN,
        }
    }

    fn thousands_separator(self) -> char {
        match self {
            Language::English => ',',
            Language::Russian => '\u{a0}',
        }
    }

    fn decimal_mark(self) -> char {
        match self {
            Language::English => '.',
            Language::Russian => ',',
        }
    }

    fn load(self) -> Catalogue {
        let locales = self.code().parse().into_iter().collect();
        let mut catalogue = Catalogue::new_concurrent(locales);
        // Terminals show the marks that isolate right-to-left text as boxes.
        catalogue.set_use_isolating(false);
        catalogue.add_resource_overriding(resource(self.source()));
        catalogue
    }

    /// How Fluent writes a value. `None` leaves whatever is not a number to Fluent itself.
    fn whole_number(self, value: &FluentValue) -> Option<String> {
        match value {
            FluentValue::Number(number) => Some(self.count(number.value as u64)),
            _ => None,
        }
    }

    pub fn has_message(self, id: &str) -> bool {
        self.catalogue().has_message(id)
    }

    /// The message with this id, or `{$id}` if the catalogue lacks it. `say!` is the short way to call this.
    pub fn message(self, id: &str, arguments: &FluentArgs) -> String {
        remembered(self.code(), id, arguments, || self.word(id, arguments))
    }

    fn word(self, id: &str, arguments: &FluentArgs) -> String {
        let catalogue = self.catalogue();
        let pattern = catalogue
            .get_message(id)
            .and_then(|message| message.value());
        let Some(pattern) = pattern else {
            return format!("{{${id}}}");
        };
        // An argument that is missing shows in the text as `{$name}`. The tests look for that sign.
        let text = catalogue.format_pattern(pattern, Some(arguments), &mut Vec::new());
        text.into()
    }

    /// Such as `-1,234.5`. A number that rounds to zero has no sign.
    pub fn decimal(self, value: f64, places: usize) -> String {
        let digits = format!("{:.places$}", value.abs());
        let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
        let rounds_to_zero = !digits.contains(|digit| matches!(digit, '1'..='9'));
        let mut text = String::new();
        if value < 0.0 && !rounds_to_zero {
            text.push('-');
        }
        for (index, digit) in whole.chars().enumerate() {
            if index > 0 && (whole.len() - index).is_multiple_of(DIGITS_A_GROUP) {
                text.push(self.thousands_separator());
            }
            text.push(digit);
        }
        if places > 0 {
            text.push(self.decimal_mark());
            text.push_str(fraction);
        }
        text
    }

    /// Such as `1,234`.
    pub fn count(self, count: u64) -> String {
        if count < FIRST_GROUPED {
            count.to_string()
        } else {
            self.decimal(count as f64, 0)
        }
    }

    /// A share as a percentage, or a dash if there was nothing for it to be a share of.
    pub fn rate(self, share: Option<f64>) -> String {
        match share {
            Some(share) => self.percent(share, 1),
            None => "–".into(),
        }
    }

    /// A decimal that shows a plus sign too.
    pub fn signed(self, value: f64, places: usize) -> String {
        let text = self.decimal(value, places);
        if value > 0.0 && text != self.decimal(0.0, places) {
            format!("+{text}")
        } else {
            text
        }
    }

    /// A share from 0 to 1 as a percentage.
    pub fn percent(self, share: f64, places: usize) -> String {
        self.decimal(100.0 * share, places) + "%"
    }
}
