//! One manual page for a command and all that lie under it.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;

pub fn write_manual(command: Command, output: &mut impl Write) -> io::Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let page = Man::new(command.clone());
    page.render_title(output)?;
    page.render_name_section(output)?;
    page.render_synopsis_section(output)?;
    page.render_options_section(output)?;
    write_subcommands(&command, output)?;
    write_examples(&command, output)
}

/// A section for each command under this one, at any depth.
fn write_subcommands(command: &Command, output: &mut impl Write) -> io::Result<()> {
    for subcommand in command.get_subcommands() {
        write_section(subcommand, output)?;
        write_subcommands(subcommand, output)?;
    }
    Ok(())
}

/// The command's own page as one section, in which its headings become paragraph breaks.
fn write_section(command: &Command, output: &mut impl Write) -> io::Result<()> {
    let page = Man::new(command.clone());
    let mut text = Vec::new();
    page.render_description_section(&mut text)?;
    page.render_synopsis_section(&mut text)?;
    page.render_options_section(&mut text)?;
    let heading = command.get_bin_name().unwrap_or_default().to_uppercase();
    writeln!(output, ".SH \"{heading}\"")?;
    for line in String::from_utf8_lossy(&text).lines() {
        if line.starts_with(".SH") {
            writeln!(output, ".PP")?;
        } else {
            writeln!(output, "{line}")?;
        }
    }
    Ok(())
}

/// The examples that end the command's help, without their heading.
fn write_examples(command: &Command, output: &mut impl Write) -> io::Result<()> {
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let examples: Vec<_> = help.lines().skip(1).map(|line| line.trim().replace('-', "\\-")).collect();
    writeln!(output, ".SH EXAMPLES\n.nf\n{}\n.fi", examples.join("\n"))
}
