//! The commands that describe the others: shell completions and the man page.

use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use super::session::{Done, Session};

/// Print a script that completes nardy's commands in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nardy completions bash > ~/.local/share/bash-completion/completions/nardy
  nardy completions powershell >> $PROFILE")]
pub(super) struct Completions {
    /// Which shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, session: &mut Session) -> Done {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "nardy", &mut script);
        Ok(session.print(script)?)
    }
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nardy man | man -l -
  nardy man -o ~/.local/share/man/man1/nardy.1")]
pub(super) struct Man;

impl Man {
    /// One page, with a section for each command.
    pub fn run(self, session: &mut Session) -> Done {
        let (command, mut page) = (Cli::command(), Vec::new());
        let whole = clap_mangen::Man::new(command.clone());
        whole.render_title(&mut page)?;
        whole.render_name_section(&mut page)?;
        whole.render_synopsis_section(&mut page)?;
        whole.render_options_section(&mut page)?;
        let help = |command: &clap::Command| {
            command
                .clone()
                .disable_help_flag(true)
                .term_width(72)
                .render_help()
                .to_string()
        };
        let mut section = |title: &str, text: &str| {
            let lines = text
                .replace('\\', "\\e")
                .replace('-', "\\-")
                .replace('\n', "\n\\&");
            page.extend(format!(".SH \"{title}\"\n.nf\n\\&{lines}\n.fi\n").into_bytes());
        };
        for each in command.get_subcommands() {
            let name = format!("nardy {}", each.get_name());
            section(&name.to_uppercase(), &help(&each.clone().bin_name(name)));
        }
        section("GETTING STARTED", super::EXAMPLES);
        Ok(session.print(page)?)
    }
}
