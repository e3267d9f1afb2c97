//! Playing a turn-based game: finding its levels and choosing the driver.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{Home, Host, OutputOptions};
use crate::engine::{Level, Puzzle, Session};
use crate::failure::{Failure, warn};
use crate::scene::View;
use crate::store::{self, Save, Saver};
use crate::terminal::Leave;
use crate::terminal::line::Lines;
use crate::terminal::play::Manner;
use crate::text::{counted, decode};

#[derive(Args)]
pub struct PlayOptions {
    /// Play the levels in a file or a folder
    #[arg(long, value_name = "FILE|FOLDER")]
    level: Option<PathBuf>,
    /// Start on this level, counting from 1
    #[arg(long, value_name = "N")]
    pub number: Option<usize>,
    /// Write the game's record to this file, at the start and after every change
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    pub output: OutputOptions,
}

impl PlayOptions {
    pub fn has_level_file(&self) -> bool {
        self.level.is_some()
    }

    /// On a full screen, several levels start with their list.
    pub fn run<G: View + Puzzle>(
        &self,
        built_in: impl FnOnce() -> Vec<Level<G>>,
        idle_action: Option<G::Action>,
        home: Home,
    ) -> Result<(), Failure> {
        let profile = self.output.profile.load()?;
        let session = self.session(built_in)?;
        let manner = Manner { idle_action, ..Manner::saving(self.saver(&session)?) };
        if self.output.is_line_mode::<G>(&profile) {
            return Lines::new(session, &profile, self.output.json, manner)?.run();
        }
        Host::run(&profile, true, home, |host| {
            let levels = session.levels().clone();
            let starts_on_level = levels.len() == 1 || self.number.is_some();
            let leave = if starts_on_level { host.play(session, manner.clone())?.0 } else { Leave::Back };
            if leave == Leave::Back && levels.len() > 1 { host.campaign(&levels, &manner) } else { Ok(leave) }
        })
    }

    pub fn session<G: View>(&self, built_in: impl FnOnce() -> Vec<Level<G>>) -> Result<Session<G>, Failure> {
        let levels = self.level.as_deref().map_or_else(|| Ok(built_in()), store::read_levels)?;
        levels.iter().flat_map(|level| &level.warnings).for_each(warn);
        if self.number.is_some() && self.level.is_none() && levels.len() == 1 {
            return Err(Failure::input("--number picks a level from --level, and would have no effect without it"));
        }
        let current = level_index(self.number.unwrap_or(1), levels.len())?;
        Ok(Session::new(levels, current))
    }

    pub fn saver<G: View>(&self, session: &Session<G>) -> Result<Saver, Failure> {
        saver_to(self.save.as_deref(), session)
    }
}

/// Writes the start at once, so that a bad `--save` is refused before any play.
pub fn saver_to<G: View>(path: Option<&Path>, session: &Session<G>) -> Result<Saver, Failure> {
    let Some(path) = path else { return Ok(Saver::default()) };
    let mut saver = Saver::to_file(path)?;
    saver.write(Save::of(session)).map_err(Failure::Input)?;
    Ok(saver)
}

/// The levels of embedded files, with the pars that a test has proven for them.
pub fn built_in<G: View>(files: &[(&str, &[u8])], pars: &[usize]) -> Vec<Level<G>> {
    let levels =
        files.iter().flat_map(|(_, bytes)| G::read(&decode(bytes.to_vec())).expect("built-in levels are valid"));
    levels.enumerate().map(|(index, level)| Level { par: pars.get(index).copied(), ..level }).collect()
}

pub fn level_index(number: usize, count: usize) -> Result<usize, Failure> {
    let missing =
        || Failure::Input(format!("there is no level {number}: --number counts {} from 1", counted(count, "level")));
    number.checked_sub(1).filter(|&index| index < count).ok_or_else(missing)
}
