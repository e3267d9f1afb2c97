//! `resume` and `replay`, for a record of any game.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{Home, Host, OutputOptions};
use crate::engine::{Puzzle, Record, Session};
use crate::failure::Failure;
use crate::scene::{View, outcome};
use crate::store::{self, Saver};
use crate::terminal::line::{Lines, Printer};
use crate::terminal::play::Manner;
use crate::terminal::replay::Replay;
use crate::terminal::{Console, Leave};
use crate::text::{Flaw, quoted};

#[derive(Args)]
pub struct RecordOptions {
    /// A record [default: the game played last]
    file: Option<PathBuf>,
    #[command(flatten)]
    pub output: OutputOptions,
}

impl RecordOptions {
    pub fn open(&self, open: impl FnOnce(&Stored) -> Result<(), Failure>) -> Result<(), Failure> {
        let path = self.file.clone().or_else(store::last_game);
        Stored::open(
            &path.ok_or_else(|| Failure::input("no game has been saved yet; play one, or name a record"))?,
            open,
        )
    }
}

/// What can be done with the records of one game.
#[derive(Clone, Copy)]
pub struct Openers {
    pub resume: fn(&Stored, &OutputOptions, Home) -> Result<(), Failure>,
    /// Resumes on a screen that is open already.
    pub go_on: fn(&Stored, &mut Host) -> Result<Leave, Failure>,
    pub replay: fn(&Stored, &OutputOptions) -> Result<(), Failure>,
}

impl Openers {
    pub const fn puzzle<G: View + Puzzle>() -> Self {
        Self {
            resume: resume::<G>,
            go_on: |stored, host| Ok(host.play(stored.session::<G>()?, stored.manner())?.0),
            replay: replay::<G>,
        }
    }

    /// For a game whose players are not in its record.
    pub const fn spectacle<G: View>() -> Self {
        const CANNOT: &str = "a match cannot go on without its bots; game replay shows it";
        Self {
            resume: |_, _, _| Err(Failure::input(CANNOT)),
            go_on: |_, _| Err(Failure::input(CANNOT)),
            replay: replay::<G>,
        }
    }
}

/// A record that has been read, for its game to open.
pub struct Stored<'a> {
    path: &'a Path,
    record: Record<'a>,
}

impl Stored<'_> {
    pub fn open<T>(path: &Path, open: impl FnOnce(&Stored) -> Result<T, Failure>) -> Result<T, Failure> {
        let text = store::read_text(path)?;
        open(&Stored { path, record: Record::read(&text).map_err(|flaw| Failure::in_file(path, flaw))? })
    }

    /// Picks the record's game among some named ones.
    pub fn find<T>(&self, mut games: impl Iterator<Item = (&'static str, T)>) -> Result<T, Failure> {
        let found = self.record.game().and_then(|(game, line)| {
            games
                .find(|(name, _)| *name == game)
                .ok_or_else(|| Flaw::new(line, format!("there is no game {}", quoted(&game))))
        });
        Ok(found.map_err(|flaw| Failure::in_file(self.path, flaw))?.1)
    }

    fn session<G: View>(&self) -> Result<Session<G>, Failure> {
        self.record.session().map_err(|flaw| Failure::in_file(self.path, flaw))
    }

    fn manner<G: View>(&self) -> Manner<G> {
        Manner::saving(Saver::back_to(self.path))
    }
}

fn resume<G: View + Puzzle>(stored: &Stored, output: &OutputOptions, home: Home) -> Result<(), Failure> {
    let (session, profile) = (stored.session::<G>()?, &output.profile.load()?);
    if output.is_line_mode::<G>(profile) {
        return Lines::new(session, profile, output.json, stored.manner())?.run();
    }
    Host::run(profile, false, home, |host| Ok(host.play(session, stored.manner())?.0))
}

fn replay<G: View>(stored: &Stored, output: &OutputOptions) -> Result<(), Failure> {
    let (mut session, profile) = (stored.session::<G>()?, &output.profile.load()?);
    if output.is_full_screen() {
        return Console::full_screen()?.run(&mut Replay::new(session, profile));
    }
    let (printer, end) = (Printer { profile, json: output.json, newline: "\n" }, session.history.cursor());
    session.history.seek(0);
    printer.state(&session)?;
    while session.history.cursor() < end && session.history.redo().is_ok() {
        printer.state(&session)?;
    }
    Ok(printer.say(&outcome(&session))?)
}
