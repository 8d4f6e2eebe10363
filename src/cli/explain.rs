//! `nardy explain`.

use clap::builder::PossibleValuesParser;

use super::error::Done;
use super::session::Session;
use crate::replay::Code;
use crate::report::explanation::{write_example, write_rule};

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

/// A record that has the finding with this code. The tests check these same files.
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
        "wrong-result" "cube-misuse" "wrong-score" "not-long-nardy" "unfinished" "ended-early" "missing-roll" "assumed"
        "step-order"
    }
}

impl Args {
    pub fn run(self, session: &mut Session) -> Done {
        let book = session.book.unwrap_or_default();
        let style = session.style();
        let wanted = self.code.as_deref();
        let mut out = Vec::new();
        for &code in Code::ALL {
            if wanted.is_some_and(|wanted| wanted != code.name()) {
                continue;
            }
            if !out.is_empty() {
                out.push(b'\n');
            }
            write_rule(code, book, style, &mut out);
        }
        if let Some(example) = wanted.and_then(example) {
            write_example(example, style, &mut out);
        }
        session.print(out)?;
        Ok(())
    }
}
