//! `--help` in Russian. The English is in the comments on each command's arguments, and clap has no other language.

use clap::{Arg, Command};

use crate::words::{Language, say};

const TEMPLATE: &str = "{about}\n\n@heading {usage}\n\n{all-args}{after-help}";

/// Puts the Russian of `help.ru.ftl` in the place of all the English that a command's help shows.
pub(super) fn translate(mut program: Command) -> Command {
    // Building adds `--help`, `--version` and the command `help`, and gives each command the common options.
    program.build();
    let mut program = translate_command(program);
    for command in program.get_subcommands_mut() {
        *command = translate_command(std::mem::take(command));
    }
    program
}

fn russian(id: &str) -> String {
    say!(Language::Russian, &format!("Help-{id}"))
}

fn translate_command(command: Command) -> Command {
    let name = command.get_name().to_owned();
    let english_ending = command.get_after_help().map(ToString::to_string);
    let mut command = command
        .about(russian(&name))
        .help_template(TEMPLATE.replace("@heading", &russian("usage")))
        .subcommand_help_heading(russian("commands"))
        .mut_args(|argument| translate_argument(argument, &name));
    if let Some(english) = english_ending {
        command = command.after_help(ending(&name, &english));
    }
    command
}

/// The examples are the same commands in any language, and need no copy in the catalogue.
fn ending(command: &str, english: &str) -> String {
    let own = format!("{command}-ending");
    if command == "nardy" {
        return russian(&own);
    }
    let mut text = russian("examples");
    for example in english.lines().filter(|line| line.starts_with("  ")) {
        text.push('\n');
        text.push_str(example);
    }
    if Language::Russian.has_message(&format!("Help-{own}")) {
        text.push_str("\n\n");
        text.push_str(&russian(&own));
    }
    text
}

fn translate_argument(argument: Arg, command: &str) -> Arg {
    let name = argument.get_id().as_str().replace('_', "-");
    let own = format!("{command}-{name}");
    let mut help = if Language::Russian.has_message(&format!("Help-{own}")) {
        russian(&own)
    } else {
        russian(&format!("option-{name}"))
    };
    if argument.get_action().takes_values() {
        if let [default] = argument.get_default_values() {
            help += &format!(" [{}: {}]", russian("default"), default.display());
        }
        let possible = argument.get_possible_values();
        let values: Vec<&str> = possible.iter().map(|value| value.get_name()).collect();
        if !values.is_empty() && !argument.is_hide_possible_values_set() {
            help += &format!(" [{}: {}]", russian("values"), values.join(", "));
        }
    }
    let heading = match argument.get_help_heading() {
        Some("Filters") => "filters",
        Some(_) => "common",
        None if argument.is_positional() => "arguments",
        None => "options",
    };
    let takes_values = argument.get_action().takes_values();
    argument
        .help(help)
        .long_help(None)
        .help_heading(russian(heading))
        .hide_default_value(takes_values)
        .hide_possible_values(takes_values)
}
