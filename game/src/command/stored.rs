//! `resume` and `replay`, for a record of any game.

use std::path::PathBuf;

use clap::Args;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{Home, Host, Interface, OutputOptions};
use crate::edit::Editable;
use crate::engine::{Campaign, Record, Session};
use crate::failure::Failure;
use crate::play::{Game, LevelOrder};
use crate::profile::Profile;
use crate::scene::{SceneContext, View};
use crate::store::{DataFolder, RecordSource, Saver};
use crate::terminal::draw;
use crate::terminal::line::{LineDriver, Printer};
use crate::terminal::replay::{Remark, Replay};
use crate::text::{Flaw, quoted};

#[derive(Args)]
pub struct RecordOptions {
    /// A record [default: the game played last]
    file: Option<PathBuf>,
    #[command(flatten)]
    pub output: OutputOptions,
}

impl RecordOptions {
    pub fn read(&self) -> Result<RecordSource, Failure> {
        match self.file.clone().or_else(|| DataFolder::of_user().last_game()) {
            Some(path) => RecordSource::read(&path),
            None => Err(Failure::input("no game has been saved yet; play one, or name a record")),
        }
    }
}

/// Draws a saved game's position.
pub type Picture = Box<dyn Fn(&mut Buffer, Rect, &Profile)>;

/// What can be done with the records of one game.
#[derive(Clone, Copy)]
pub struct Openers {
    /// The game's name in its records.
    name: &'static str,
    pub title: &'static str,
    pub resume: fn(&Stored, &OutputOptions, Home) -> Result<(), Failure>,
    /// Resumes on a screen that is open already.
    pub go_on: fn(&Stored, &mut Host) -> Result<(), Failure>,
    pub replay: fn(&Stored, &OutputOptions) -> Result<(), Failure>,
    pub picture: fn(&Stored) -> Result<Picture, Failure>,
}

impl Openers {
    pub const fn puzzle<G: Editable>() -> Self {
        Self {
            resume: resume::<G>,
            go_on: |stored, host| go_on(stored.game::<G>()?, stored, host),
            ..Self::replay_only::<G>(replay_puzzle::<G>)
        }
    }

    /// For a game whose players are not in its record.
    pub const fn replay_only<G: View>(replay: fn(&Stored, &OutputOptions) -> Result<(), Failure>) -> Self {
        const CANNOT: &str = "a match cannot go on without its bots; game replay shows it";
        Self {
            name: G::NAME,
            title: G::ABOUT.title,
            resume: |_, _, _| Err(Failure::input(CANNOT)),
            go_on: |_, _| Err(Failure::input(CANNOT)),
            replay,
            picture: picture::<G>,
        }
    }
}

/// A record that has been read, and the game that can open it.
pub struct Stored<'a> {
    source: &'a RecordSource,
    record: Record<'a>,
    pub openers: Openers,
}

impl<'a> Stored<'a> {
    pub fn new(source: &'a RecordSource, games: &[Openers]) -> Result<Self, Failure> {
        let in_file = |flaw| Failure::in_file(&source.path, flaw);
        let record = source.record()?;
        let (name, line) = record.game().map_err(in_file)?;
        match games.iter().find(|game| game.name == name) {
            Some(&openers) => Ok(Self { source, record, openers }),
            None => Err(in_file(Flaw::new(line, format!("there is no game {}", quoted(&name))))),
        }
    }

    fn in_file(&self, flaw: Flaw) -> Failure {
        Failure::in_file(&self.source.path, flaw)
    }

    pub fn level_name(&self) -> Result<String, Failure> {
        self.record.level_name().map_err(|flaw| self.in_file(flaw))
    }

    pub fn session<G: View>(&self) -> Result<Session<G>, Failure> {
        self.record.session().map_err(|flaw| self.in_file(flaw))
    }

    pub fn options<T: serde::de::DeserializeOwned>(&self) -> Result<T, Failure> {
        self.record.options().map_err(|flaw| self.in_file(flaw))
    }

    fn game<G: Editable>(&self) -> Result<Game<G>, Failure> {
        Game::read(&self.record).map_err(|flaw| self.in_file(flaw))
    }

    fn saver(&self) -> Saver {
        Saver::resuming(self.source, &DataFolder::of_user())
    }

    /// `outcome` is said at the end.
    pub fn replay<G: View>(
        mut session: Session<G>,
        outcome: String,
        remarks: Vec<Remark>,
        output: &OutputOptions,
    ) -> Result<(), Failure> {
        let profile = match output.interface()? {
            Interface::Lines(profile) => profile,
            Interface::Screen(preferences) => {
                let profile = preferences.profile.clone();
                let mut replay = Replay::new(session, outcome, remarks, &profile);
                return Host::run(preferences, |_| Ok(()), |host| host.show(&mut replay).map(drop));
            }
        };
        let mut printer = Printer::to_stdout(&profile, output.json);
        let end = session.history().cursor();
        session.seek(0);
        let mut remarks = remarks.into_iter().peekable();
        loop {
            let cursor = session.history().cursor();
            let is_due = |remark: &Remark| remark.after_move <= cursor || cursor == end;
            let due: Vec<_> = std::iter::from_fn(|| remarks.next_if(is_due)).map(|remark| remark.text).collect();
            printer.state_with_notes(&session, &due)?;
            if cursor == end || session.redo().is_err() {
                break;
            }
        }
        Ok(printer.say(&outcome)?)
    }
}

fn resume<G: Editable>(stored: &Stored, output: &OutputOptions, home: Home) -> Result<(), Failure> {
    let game = stored.game::<G>()?;
    let mut interface = output.interface()?;
    if game.setup.announce.is_some() {
        interface = interface.or_development_mode();
    }
    match interface {
        Interface::Lines(profile) => {
            LineDriver::on_standard_streams(game, &profile, output.json, stored.saver())?.run()
        }
        Interface::Screen(preferences) => Host::run(preferences, home, |host| go_on(game, stored, host)),
    }
}

fn go_on<G: Editable>(game: Game<G>, stored: &Stored, host: &mut Host) -> Result<(), Failure> {
    let is_list = matches!(game.setup.campaign, Campaign::List(_)) && game.session.levels().len() > 1;
    if is_list && game.setup.level_order == LevelOrder::Any {
        host.play_then_list(game, &mut stored.saver())
    } else {
        host.play(game, &mut stored.saver())
    }
}

fn replay_puzzle<G: Editable>(stored: &Stored, output: &OutputOptions) -> Result<(), Failure> {
    let game = stored.game::<G>()?;
    let outcome = game.outcome();
    Stored::replay(game.session, outcome, Vec::new(), output)
}

fn picture<G: View>(stored: &Stored) -> Result<Picture, Failure> {
    let session = stored.session::<G>()?;
    Ok(Box::new(move |buffer, area, profile| {
        draw::preview(buffer, area, &session.position().scene(SceneContext::of(profile, &session)));
    }))
}
