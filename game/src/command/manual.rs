//! One manual page for a command and all that lie under it.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;

pub fn write_manual(command: Command, output: &mut impl Write) -> io::Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let page = Man::new(command.clone());
    for section in
        [Man::render_title, Man::render_name_section, Man::render_synopsis_section, Man::render_options_section]
    {
        section(&page, output)?;
    }
    command.get_subcommands().try_for_each(|subcommand| write_section(subcommand, output))?;
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let examples: Vec<_> = examples.lines().skip(1).map(|line| line.trim().replace('-', "\\-")).collect();
    writeln!(output, ".SH EXAMPLES\n.nf\n{}\n.fi", examples.join("\n"))
}

fn write_section(command: &Command, output: &mut impl Write) -> io::Result<()> {
    let (page, mut text) = (Man::new(command.clone()), Vec::new());
    for section in [Man::render_description_section, Man::render_synopsis_section, Man::render_options_section] {
        section(&page, &mut text)?;
    }
    writeln!(output, ".SH \"{}\"", command.get_bin_name().unwrap_or_default().to_uppercase())?;
    for line in String::from_utf8_lossy(&text).lines() {
        writeln!(output, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
    }
    command.get_subcommands().try_for_each(|subcommand| write_section(subcommand, output))
}
