//! Playing a turn-based game: finding its levels and choosing the driver.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::OutputOptions;
use crate::engine::{Level, Puzzle, Session, Status};
use crate::failure::{Failure, warn};
use crate::profile::Profile;
use crate::scene::{View, outcome};
use crate::store::{self, Save, Saver};
use crate::terminal::Console;
use crate::terminal::draw::Message;
use crate::terminal::line::Lines;
use crate::terminal::play::Play;
use crate::text::{counted, printable};

#[derive(Args)]
pub struct PlayOptions {
    /// Play the levels in a file or a folder
    #[arg(long, value_name = "FILE|FOLDER")]
    level: Option<PathBuf>,
    /// Start on this level, counting from 1
    #[arg(long, value_name = "N")]
    number: Option<usize>,
    /// Write the game's record to this file, at the start and after every change
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    output: OutputOptions,
}

impl PlayOptions {
    pub fn has_level_file(&self) -> bool {
        self.level.is_some()
    }

    pub fn run<G: View + Puzzle>(&self, built_in: impl FnOnce() -> Vec<Level<G>>) -> Result<(), Failure> {
        let profile = self.output.profile.load()?;
        let levels = self.level.as_deref().map_or_else(|| Ok(built_in()), store::read_levels)?;
        levels.iter().flat_map(|level| &level.warnings).for_each(warn);
        if self.number.is_some() && self.level.is_none() && levels.len() == 1 {
            return Err(Failure::input("--number picks a level from --level, and would have no effect without it"));
        }
        let current = level_index(self.number.unwrap_or(1), levels.len())?;
        let session = Session::new(levels, current);
        let mut saver = self.save.as_deref().map_or_else(|| Ok(Saver::default()), Saver::to_file)?;
        if saver.is_active() {
            saver.write(Save::of(&session)).map_err(Failure::Input)?;
        }
        drive(session, &profile, &self.output, saver, store::waiting_game().as_deref())
    }
}

/// `earlier` is an unfinished game that this one does not replace.
pub fn drive<G: View + Puzzle>(
    session: Session<G>,
    profile: &Profile,
    output: &OutputOptions,
    saver: Saver,
    earlier: Option<&Path>,
) -> Result<(), Failure> {
    if !output.is_full_screen() || (profile.development && G::HAS_DEVELOPMENT_MODE) {
        return Lines::new(session, profile, output.json, saver)?.run();
    }
    let mut console = Console::full_screen()?;
    let mut play = Play::new(session, profile, saver.keeping(), console.waker());
    if earlier.is_some() && play.message.text.is_empty() {
        play.message = Message::plain("An unfinished game was waiting. It is kept, and q shows how to resume it.");
    }
    console.run(&mut play)?;
    drop(console);
    let mut parting = Vec::new();
    match play.finish() {
        Ok(saver) if saver.kept_path().is_some() && play.session.history.status() == Status::Playing => {
            parting.push("Saved. To go on: game resume".to_owned());
        }
        Ok(_) => {}
        Err(trouble) => warn(trouble),
    }
    parting.extend(earlier.map(|path| format!("An earlier game still waits: game resume {}", shell_word(path))));
    parting.push(outcome(&play.session));
    Ok(parting.iter().try_for_each(|line| writeln!(io::stdout(), "{}", printable(line)))?)
}

pub fn shell_word(path: &Path) -> String {
    let path = path.to_string_lossy();
    shlex::try_quote(&path).map_or_else(|_| path.to_string(), String::from)
}

pub fn level_index(number: usize, count: usize) -> Result<usize, Failure> {
    let missing =
        || Failure::Input(format!("there is no level {number}: --number counts {} from 1", counted(count, "level")));
    number.checked_sub(1).filter(|&index| index < count).ok_or_else(missing)
}
