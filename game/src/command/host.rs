//! One stay on the full screen, which may lead through menus and several games.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use crate::engine::{Budget, Level, Puzzle, Session, Status, solve};
use crate::failure::{Failure, warn};
use crate::profile::Profile;
use crate::scene::{View, outcome};
use crate::store::{self, Best, Ending, Saver, Scores};
use crate::terminal::draw::{self, Message};
use crate::terminal::menu::{Choice, Entry, Menu};
use crate::terminal::play::{Manner, Play};
use crate::terminal::{Console, Leave};
use crate::text::{printable, shell_word};

/// Where a player goes who backs out of a game.
pub type Home = fn(&mut Host) -> Result<Leave, Failure>;

pub struct Host<'a> {
    pub console: Console,
    pub profile: &'a Profile,
    /// An unfinished game from before, until the player has been told of it.
    unmentioned: bool,
    earlier: Option<PathBuf>,
    /// Printed once the main screen is back.
    pub parting: Vec<String>,
    trouble: Option<String>,
}

impl<'a> Host<'a> {
    /// `is_new_game` is false when a waiting game is being resumed.
    pub fn run(
        profile: &'a Profile,
        is_new_game: bool,
        home: Home,
        visit: impl FnOnce(&mut Self) -> Result<Leave, Failure>,
    ) -> Result<(), Failure> {
        let earlier = store::waiting_game().filter(|_| is_new_game);
        let console = Console::full_screen()?;
        let mut host =
            Self { console, profile, unmentioned: earlier.is_some(), earlier, parting: Vec::new(), trouble: None };
        if visit(&mut host)? == Leave::Back {
            home(&mut host)?;
        }
        drop(host.console);
        host.trouble.iter().for_each(warn);
        let earlier = host.earlier.filter(|path| path.exists() && store::last_game().as_ref() != Some(path));
        let earlier = earlier.map(|path| format!("An earlier game still waits: game resume {}", shell_word(&path)));
        Ok(earlier.iter().chain(&host.parting).try_for_each(|line| writeln!(io::stdout(), "{}", printable(line)))?)
    }

    /// Returns how the player left, and the number of the level that they were on.
    pub fn play<G: View + Puzzle>(
        &mut self,
        session: Session<G>,
        manner: Manner<G>,
    ) -> Result<(Leave, usize), Failure> {
        let mut play = Play::new(session, self.profile, manner, self.console.waker());
        if play.message.text.is_empty() && std::mem::take(&mut self.unmentioned) {
            play.message = Message::plain("An unfinished game was waiting. It is kept, and q shows how to resume it.");
        }
        let leave = self.console.run(&mut play)?;
        let saver = play.finish().map_err(|trouble| self.trouble = Some(trouble));
        let is_kept = saver.as_ref().ok().and_then(Saver::kept_path).is_some()
            && play.session.history.status() == Status::Playing;
        self.parting = is_kept.then(|| "Saved. To go on: game resume".to_owned()).into_iter().collect();
        self.parting.extend(G::epilogue(&play.session).into_iter().chain([outcome(&play.session)]));
        Ok((leave, play.session.number()))
    }

    /// For a game that has no levels to score.
    pub fn score(&mut self, game: &'static str, is_won: bool) {
        self.trouble = Ending::bare(game, is_won).record().err().or(self.trouble.take());
    }

    /// The level list, and the levels chosen from it, until the player leaves the list.
    pub fn campaign<G: View + Puzzle>(
        &mut self,
        levels: &Arc<[Level<G>]>,
        manner: &Manner<G>,
    ) -> Result<Leave, Failure> {
        let (mut last_played, levels) = (None, &with_pars(levels));
        loop {
            let (scores, message) = Scores::load()
                .map_or_else(|trouble| (Scores::default(), Some(Message::bad(trouble))), |scores| (scores, None));
            let bests: Vec<_> = levels.iter().map(|level| scores.best(level)).collect();
            let title = format!("{}: {} of {} completed", G::TITLE, bests.iter().flatten().count(), levels.len());
            let entries = (1..)
                .zip(levels.iter().zip(&bests))
                .map(|(number, (level, best))| entry(number, level, *best))
                .collect();
            let profile = self.profile;
            let mut menu = Menu::new(
                title,
                entries,
                Box::new(|index, buffer, area| {
                    draw::preview(buffer, area, &Session::new(levels.clone(), index), profile);
                }),
            );
            menu.selected = last_played.or(bests.iter().position(Option::is_none)).unwrap_or(0);
            menu.message = message;
            match self.console.run(&mut menu)? {
                Choice::Entry(index) => match self.play(Session::new(levels.clone(), index), manner.clone())? {
                    (Leave::Back, number) => last_played = Some(number - 1),
                    (Leave::Quit, _) => return Ok(Leave::Quit),
                },
                Choice::Back => return Ok(Leave::Back),
                Choice::Quit => return Ok(Leave::Quit),
            }
        }
    }
}

/// Finds as many missing pars as it can without a wait.
fn with_pars<G: Puzzle>(levels: &[Level<G>]) -> Arc<[Level<G>]> {
    const MOST_LEVELS: usize = 200;
    const FOR_ALL: u64 = 1_000_000;
    let is_small = |level: &Level<G>| levels.len() <= MOST_LEVELS && level.text.len() < 10_000;
    let par = |level: &Level<G>| {
        is_small(level).then(|| solve(&level.start, Budget::new(FOR_ALL / levels.len() as u64)).par())?
    };
    levels.iter().map(|level| Level { par: level.par.or_else(|| par(level)), ..level.clone() }).collect()
}

fn entry<G>(number: usize, level: &Level<G>, best: Option<&Best>) -> Entry {
    let par = level.par.or(best.and_then(|best| best.par));
    let mark = best.map_or(' ', |best| {
        if best.helped {
            '+'
        } else if Some(best.moves) == par {
            '★'
        } else {
            '✓'
        }
    });
    let column = |label, value: Option<usize>| {
        value.map_or(" ".repeat(4 + str::len(label)), |value| format!("{label} {value:<3}"))
    };
    let label = if level.title == format!("Level {number}") {
        level.title.clone()
    } else {
        format!("{number:>2} {}", level.title)
    };
    Entry {
        label,
        detail: format!("{} {} {mark}", column("par", par), column("best", best.map(|best| best.moves))),
        is_setting: false,
        about: match mark {
            '+' => "Your best had help from a hint or an undo.".into(),
            '★' => "Completed in par.".into(),
            _ => level.intro.clone(),
        },
    }
}
