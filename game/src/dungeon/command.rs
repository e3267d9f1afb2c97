//! `game dungeon`.

use clap::{Args, Subcommand};

use super::Dungeon;
use super::rules::Action;
use crate::command::{Home, PlayOptions, SolveCommand, built_in};
use crate::engine::Level;
use crate::failure::Failure;

const CAMPAIGN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/dungeon.rs"));
/// A test holds these to the solver.
const PARS: [usize; 16] = [42, 13, 9, 57, 56, 76, 34, 46, 23, 30, 51, 36, 61, 69, 82, 57];

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct DungeonCommand {
    #[command(subcommand)]
    tool: Option<Tool>,
    /// Wait automatically after half a second without a move, so that enemies keep coming
    #[arg(long)]
    realtime: bool,
    #[command(flatten)]
    play: PlayOptions,
}

#[derive(Subcommand)]
enum Tool {
    /// Find the fewest actions that win each dungeon, or prove that none do
    Solve(SolveCommand),
}

pub fn campaign() -> Vec<Level<Dungeon>> {
    built_in(CAMPAIGN, &PARS)
}

impl DungeonCommand {
    pub fn run(self, home: Home) -> Result<(), Failure> {
        match self.tool {
            Some(Tool::Solve(solve)) => solve.run::<Dungeon>(),
            None => self.play.run(campaign, self.realtime.then_some(Action::Wait), home),
        }
    }
}
