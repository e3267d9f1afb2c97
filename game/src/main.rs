//! A terminal chase game, and four more. `docs/architecture.md` says how the parts fit.

mod chase;
mod cli;
mod command;
#[cfg(test)]
mod contract;
#[cfg(test)]
mod drivers;
mod dungeon;
mod edit;
#[cfg(test)]
mod editing;
mod engine;
mod failure;
mod games;
mod paint;
mod parking;
mod physics;
mod play;
mod profile;
#[cfg(test)]
mod readers;
mod scene;
mod settings_menu;
mod shell;
#[cfg(test)]
mod spoiled_rows;
mod spreadsheet;
mod store;
mod terminal;
#[cfg(test)]
mod testing;
mod text;

use std::process::ExitCode;

use failure::Failure;

fn main() -> ExitCode {
    terminal::survive_size_limit();
    match cli::Cli::from_arguments().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Signal(signal)) => terminal::die_of(signal),
        Err(failure) => {
            if failure.exit_code() != 0 {
                failure::tell(&failure);
            }
            ExitCode::from(failure.exit_code())
        }
    }
}
