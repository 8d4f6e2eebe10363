//! The commands that describe the others: shell completions and the man page.

use std::io::{self, Write as _};

use clap::Command;
use clap_complete::Shell;

use super::error::Done;
use super::session::Session;

/// The width of a command's help in the man page, which indents it.
const HELP_WIDTH: usize = 72;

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
    pub fn run(self, mut program: Command, session: &mut Session) -> Done {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "nardy", &mut script);
        session.print(script)?;
        Ok(())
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
    /// Prints one page, with a section for each command and a last one for the `examples`.
    pub fn run(self, program: &Command, examples: &str, session: &mut Session) -> Done {
        let mut page = Vec::new();
        let whole = clap_mangen::Man::new(program.clone());
        whole.render_title(&mut page)?;
        whole.render_name_section(&mut page)?;
        whole.render_synopsis_section(&mut page)?;
        whole.render_options_section(&mut page)?;
        for command in program.get_subcommands() {
            let name = format!("nardy {}", command.get_name());
            write_section(&name.to_uppercase(), &help(command, &name), &mut page)?;
        }
        write_section("GETTING STARTED", examples, &mut page)?;
        session.print(page)?;
        Ok(())
    }
}

fn help(command: &Command, name: &str) -> String {
    command
        .clone()
        .bin_name(name)
        .disable_help_flag(true)
        .term_width(HELP_WIDTH)
        .render_help()
        .to_string()
}

/// Writes a section in roff that shows the text just as it is. `\&` keeps a line from being taken for a request.
fn write_section(title: &str, text: &str, page: &mut Vec<u8>) -> io::Result<()> {
    let lines = text
        .replace('\\', "\\e")
        .replace('-', "\\-")
        .replace('\n', "\n\\&");
    writeln!(page, ".SH \"{title}\"\n.nf\n\\&{lines}\n.fi")
}
