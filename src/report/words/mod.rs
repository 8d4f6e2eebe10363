//! The catalogues: every sentence that a player reads, in Fluent, one file for each language.

mod language;
mod recent;
#[cfg(test)]
mod tests;

pub(crate) use language::Language;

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
