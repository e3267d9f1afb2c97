//! `resume` and `replay`, for a record of any game.

use std::path::{Path, PathBuf};

use clap::Args;

use super::Host;
use super::OutputOptions;
use crate::engine::{Puzzle, Record, Session};
use crate::failure::Failure;
use crate::scene::{View, outcome};
use crate::store::{self, Saver};
use crate::terminal::Console;
use crate::terminal::line::{Lines, Printer};
use crate::terminal::play::Manner;
use crate::terminal::replay::Replay;

#[derive(Args)]
pub struct RecordOptions {
    /// A record [default: the game played last]
    file: Option<PathBuf>,
    #[command(flatten)]
    output: OutputOptions,
}

/// A record that has been read, for its game to open.
pub struct Stored<'a> {
    path: &'a Path,
    record: Record<'a>,
    output: &'a OutputOptions,
}

impl RecordOptions {
    /// `open` gets the game's name, and returns `None` if it knows no such game.
    pub fn open(&self, open: impl FnOnce(&str, &Stored) -> Option<Result<(), Failure>>) -> Result<(), Failure> {
        let path = self.file.clone().or_else(store::last_game);
        let path = &path.ok_or_else(|| Failure::input("no game has been saved yet; play one, or name a record"))?;
        let text = store::read_text(path)?;
        let record = Record::read(&text).map_err(|flaw| Failure::in_file(path, flaw))?;
        let (game, line) = record.game().map_err(|flaw| Failure::in_file(path, flaw))?;
        let unknown =
            || Failure::in_file(path, format!("line {line}: there is no game {}", crate::text::quoted(&game)));
        open(&game, &Stored { path, record, output: &self.output }).unwrap_or_else(|| Err(unknown()))
    }
}

impl Stored<'_> {
    fn session<G: View>(&self) -> Result<Session<G>, Failure> {
        self.record.session().map_err(|flaw| Failure::in_file(self.path, flaw))
    }

    pub fn resume<G: View + Puzzle>(&self) -> Result<(), Failure> {
        let (session, profile) = (self.session::<G>()?, &self.output.profile.load()?);
        let manner = Manner::saving(Saver::back_to(self.path));
        if self.output.is_line_mode::<G>(profile) {
            return Lines::new(session, profile, self.output.json, manner)?.run();
        }
        Host::run(profile, false, |host| Ok(host.play(session, manner)?.0))
    }

    pub fn replay<G: View>(&self) -> Result<(), Failure> {
        let (mut session, profile) = (self.session::<G>()?, &self.output.profile.load()?);
        if self.output.is_full_screen() {
            return Console::full_screen()?.run(&mut Replay::new(session, profile));
        }
        let (printer, end) = (Printer { profile, json: self.output.json, newline: "\n" }, session.history.cursor());
        session.history.seek(0);
        printer.state(&session)?;
        while session.history.cursor() < end && session.history.redo().is_ok() {
            printer.state(&session)?;
        }
        Ok(printer.say(&outcome(&session))?)
    }
}
