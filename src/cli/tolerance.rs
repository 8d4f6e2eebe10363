//! The options that say which findings make `check` fail.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::replay::{Code, Finding, Game};

#[derive(clap::Args)]
pub(super) struct Tolerance {
    /// Make warnings fail too, and unreadable files in folders that may hold games
    #[arg(long)]
    pub strict: bool,
    /// Make findings with this code fail, even if they are warnings
    #[arg(
        long,
        value_name = "CODE",
        value_delimiter = ',',
        hide_possible_values = true
    )]
    #[arg(value_parser = code_parser(|_| true))]
    deny: Vec<Code>,
    /// Let findings with this code pass. They are still shown
    #[arg(
        long,
        value_name = "CODE",
        value_delimiter = ',',
        hide_possible_values = true
    )]
    // A game that could not be read has not been checked, so it can never pass.
    #[arg(value_parser = code_parser(|code| code != Code::Syntax))]
    allow: Vec<Code>,
}

fn code_parser(is_offered: fn(Code) -> bool) -> impl TypedValueParser<Value = Code> {
    let offered = Code::ALL.iter().filter(|&&code| is_offered(code));
    PossibleValuesParser::new(offered.map(|code| code.name())).try_map(|name| {
        let code = Code::ALL.iter().find(|code| code.name() == name);
        code.copied().ok_or("no such code")
    })
}

impl Tolerance {
    pub fn passes(&self, game: &Game) -> bool {
        let findings = &game.judged.findings;
        !findings.iter().any(|finding| self.fails(finding))
    }

    fn fails(&self, finding: &Finding) -> bool {
        let code = finding.code();
        if self.deny.contains(&code) {
            true
        } else if self.allow.contains(&code) {
            false
        } else {
            self.strict || finding.is_error()
        }
    }
}
