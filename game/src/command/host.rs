//! One stay on the full screen, which may lead through menus and several games.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::engine::{Puzzle, Session, Status};
use crate::failure::{Failure, warn};
use crate::profile::Profile;
use crate::scene::{View, outcome};
use crate::store::{self, Ending, Saver};
use crate::terminal::draw::Message;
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
        let earlier = host.earlier.filter(|path| path.exists());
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
}
