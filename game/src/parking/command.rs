//! `game parking`, and its menu.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, Subcommand};

use super::generate::{MOST_MOVES, generate};
use super::{Parking, level, saved};
use crate::command::{CountOption, Home, Host, PlayOptions, SeedOption, SolveCommand, built_in, progress_bar};
use crate::engine::{Level, Session};
use crate::failure::Failure;
use crate::store;
use crate::terminal::Leave;
use crate::terminal::draw::{self, Message};
use crate::terminal::line::Lines;
use crate::terminal::menu::{Choice, Entry, Menu};
use crate::terminal::play::Manner;

const CAMPAIGN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/parking.rs"));

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct ParkingCommand {
    #[command(subcommand)]
    tool: Option<Tool>,
    /// Go on from the saved game in this folder, and save back to it
    #[arg(long, value_name = "FOLDER", conflicts_with = "number")]
    load: Option<PathBuf>,
    /// Ring the terminal's bell on a bump and a win
    #[arg(long, conflicts_with = "json")]
    sound: bool,
    #[command(flatten)]
    play: PlayOptions,
}

#[derive(Subcommand)]
enum Tool {
    /// Find the fewest slides for each lot, or prove that there is no way out
    Solve(SolveCommand),
    /// Print new lots of 6 by 6
    Generate {
        /// Their exact par; past 30 this takes patience
        #[arg(long, value_name = "N", default_value_t = 15, value_parser = clap::value_parser!(u8).range(1..=MOST_MOVES as i64))]
        moves: u8,
        #[command(flatten)]
        seed: SeedOption,
        #[command(flatten)]
        count: CountOption,
    },
}

/// Par starts at 3 and rises by one with each level.
pub fn campaign() -> Vec<Level<Parking>> {
    built_in(CAMPAIGN, &(3..=MOST_MOVES).collect::<Vec<_>>())
}

impl ParkingCommand {
    pub fn run(self, home: Home) -> Result<(), Failure> {
        match &self.tool {
            Some(Tool::Solve(solve)) => solve.run::<Parking>(),
            Some(Tool::Generate { moves, seed, count }) => {
                count.print(seed.or_random(), |seed| make((*moves).into(), seed))
            }
            None => self.play(home),
        }
    }

    fn play(&self, home: Home) -> Result<(), Failure> {
        let profile = self.play.output.profile.load()?;
        let mut session = self.play.session(campaign)?;
        let levels = session.levels().clone();
        if let Some(folder) = &self.load {
            session = load(folder, &levels)?;
        }
        let plain = Manner { sound: self.sound, ..Manner::saving(self.play.saver(&session)?) };
        let manner =
            if self.play.number.is_some() { plain.clone() } else { exporting(plain.clone(), self.load.clone()) };
        if !self.play.output.is_full_screen() {
            return Lines::new(session, &profile, self.play.output.json, manner)?.run();
        }
        Host::run(&profile, true, home, |host| {
            let starts_on_level = self.load.is_some() || self.play.number.is_some() || levels.len() == 1;
            if starts_on_level && host.play(session, manner)?.0 == Leave::Quit {
                Ok(Leave::Quit)
            } else {
                menu(host, &levels, &plain)
            }
        })
    }
}

fn make(moves: usize, seed: u64) -> Result<Level<Parking>, Failure> {
    let bar = progress_bar(moves as u64, "hardest lot so far");
    let lot = generate(moves, seed, |highest| bar.set_position(highest as u64));
    bar.finish_and_clear();
    let lot =
        lot.ok_or_else(|| Failure::System(format!("found no lot with par {moves} from seed {seed}; try fewer moves")))?;
    Ok(level::level(&format!("Par {moves}, seed {seed}"), lot))
}

fn default_folder() -> std::io::Result<PathBuf> {
    Ok(store::data_folder()?.join("parking"))
}

fn load(folder: &Path, levels: &[Level<Parking>]) -> Result<Session<Parking>, Failure> {
    let texts =
        store::read_set(folder, saved::FILES)?.ok_or_else(|| Failure::in_file(folder, "nothing is saved here yet"))?;
    saved::read(&texts, levels.to_vec()).map_err(|(name, flaw)| Failure::in_file(&folder.join(name), flaw))
}

/// Lets `v` save, to `folder` or else to the data folder.
fn exporting(manner: Manner<Parking>, folder: Option<PathBuf>) -> Manner<Parking> {
    let export = move |session: &Session<Parking>| {
        let texts = saved::write(session)?;
        let folder = folder.clone().map_or_else(default_folder, Ok).map_err(|error| format!("cannot save: {error}"))?;
        let files: Vec<_> = saved::FILES.into_iter().zip(texts.iter().map(String::as_str)).collect();
        store::write_set(&folder, &files).map_err(|error| format!("cannot save to {}: {error}", folder.display()))?;
        Ok(folder.display().to_string())
    };
    Manner { export: Some(Arc::new(export)), ..manner }
}

pub fn menu(host: &mut Host, levels: &Arc<[Level<Parking>]>, manner: &Manner<Parking>) -> Result<Leave, Failure> {
    let entries = vec![
        Entry::new("New game", "Start on level 1 with a score of 0."),
        Entry::new("Load last game", "Go on from where you last pressed Save."),
        Entry::new("Select level", "Play any level, and see its par and your best."),
        Entry::new("Quit", ""),
    ];
    let (first, profile) = (Session::new(levels.clone(), 0), host.profile);
    let mut menu =
        Menu::new("Parking", entries, Box::new(|_, buffer, area| draw::preview(buffer, area, &first, profile)));
    loop {
        let leave = match host.console.run(&mut menu)? {
            Choice::Entry(0) => host.play(first.clone(), exporting(manner.clone(), None))?.0,
            Choice::Entry(1) => {
                match default_folder().map_err(Failure::from).and_then(|folder| load(&folder, levels)) {
                    Ok(session) => host.play(session, exporting(manner.clone(), None))?.0,
                    Err(failure) => {
                        menu.message = Some(Message::bad(format!("cannot load {}", failure.cause())));
                        Leave::Back
                    }
                }
            }
            Choice::Entry(2) => host.campaign(levels, manner)?,
            Choice::Entry(_) | Choice::Quit => Leave::Quit,
            Choice::Back => return Ok(Leave::Back),
        };
        if leave == Leave::Quit {
            return Ok(leave);
        }
    }
}
