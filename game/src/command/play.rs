//! Playing a turn-based game: finding its levels and choosing the driver.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::OutputOptions;
use crate::engine::{Level, Session};
use crate::failure::{Failure, warn};
use crate::scene::{View, outcome};
use crate::store;
use crate::terminal::Console;
use crate::terminal::line::Lines;
use crate::terminal::play::Play;
use crate::text::counted;

#[derive(Args)]
pub struct PlayOptions {
    /// Play the levels in a file or a folder
    #[arg(long, value_name = "FILE|FOLDER")]
    level: Option<PathBuf>,
    /// Start on this level, counting from 1
    #[arg(long, value_name = "N")]
    number: Option<usize>,
    #[command(flatten)]
    output: OutputOptions,
}

impl PlayOptions {
    pub fn has_level_file(&self) -> bool {
        self.level.is_some()
    }

    pub fn run<G: View>(&self, built_in: impl FnOnce() -> Vec<Level<G>>) -> Result<(), Failure> {
        let profile = self.output.profile.load()?;
        let levels = self.level.as_deref().map_or_else(|| Ok(built_in()), store::read_levels)?;
        levels.iter().flat_map(|level| &level.warnings).for_each(warn);
        if self.number.is_some() && self.level.is_none() && levels.len() == 1 {
            return Err(Failure::input("--number picks a level from --level, and would have no effect without it"));
        }
        let current = level_index(self.number.unwrap_or(1), levels.len())?;
        let session = Session::new(levels, current);
        if !self.output.is_full_screen() || (profile.development && G::HAS_DEVELOPMENT_MODE) {
            return Lines::new(session, &profile, self.output.json)?.run();
        }
        let mut play = Play::new(session, &profile);
        Console::full_screen()?.run(&mut play)?;
        Ok(writeln!(io::stdout(), "{}", outcome(&play.session))?)
    }
}

pub fn level_index(number: usize, count: usize) -> Result<usize, Failure> {
    let missing =
        || Failure::Input(format!("there is no level {number}: --number counts {} from 1", counted(count, "level")));
    number.checked_sub(1).filter(|&index| index < count).ok_or_else(missing)
}
