//! The command line, and the one list of games.

use clap::{Parser, Subcommand};

use crate::chase::command::ChaseCommand;
use crate::failure::Failure;

/// Cross the field to the goal before the enemies catch you.
#[derive(Parser)]
#[command(name = "game", version, args_conflicts_with_subcommands = true, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    chase: ChaseCommand,
}

#[derive(Subcommand)]
enum Command {
    /// Play the chase, as with no command
    Chase(ChaseCommand),
}

impl Cli {
    pub fn run(self) -> Result<(), Failure> {
        match self.command.unwrap_or(Command::Chase(self.chase)) {
            Command::Chase(chase) => chase.run(),
        }
    }
}
