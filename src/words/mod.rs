//! Every sentence that a player reads. The catalogues are in Fluent, one file for each language. `finding` and `errors`
//! put sentences together for the library and the command alike.

pub(crate) mod errors;
pub(crate) mod finding;
mod language;
pub(crate) mod plain;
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
