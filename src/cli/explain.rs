//! `nardy explain`.

use std::fmt::Write as _;

use clap::builder::PossibleValuesParser;

use super::session::{Done, Session};
use crate::replay::Code;
use crate::report::check::explanation;

/// Print the rule behind a finding, with an example
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nardy explain
  nardy explain six-block
  nardy explain head-limit --rules sport --lang ru")]
pub(super) struct Args {
    /// A finding's code [default: list them all]
    #[arg(value_parser = PossibleValuesParser::new(Code::ALL.iter().map(|code| code.name())), hide_possible_values = true)]
    code: Option<String>,
}

fn example(code: &str) -> Option<&'static str> {
    macro_rules! fixture {
        ($($name:literal)*) => {
            match code {
                $($name => Some(include_str!(concat!("../../fixtures/findings/", $name, ".txt"))),)*
                _ => None,
            }
        };
    }
    fixture! {
        "empty-point" "wrong-distance" "blocked-point" "early-bear-off" "bear-off-overshoot" "head-limit" "six-block"
        "incomplete-move" "smaller-die" "syntax" "opening-tie" "wrong-starter" "opening-dice" "out-of-turn" "play-after-end"
        "wrong-result" "cube-misuse" "wrong-score" "not-long-nardy" "unfinished" "ended-early" "missing-roll"
    }
}

impl Args {
    pub fn run(self, session: &mut Session) -> Done {
        let (book, look) = (session.book.unwrap_or_default(), session.look());
        let mut text = String::new();
        for &code in Code::ALL.iter().filter(|code| {
            self.code
                .as_ref()
                .is_none_or(|wanted| wanted == code.name())
        }) {
            let example = self.code.as_deref().and_then(example);
            let _ = write!(
                text,
                "{}{}",
                if text.is_empty() { "" } else { "\n" },
                String::from_utf8_lossy(&explanation(code, example, book, look))
            );
        }
        Ok(session.print(text)?)
    }
}
