//! One stay on the full screen, which may lead through menus and several games.

use std::io::{self, Write};
use std::rc::Rc;

use super::Preferences;
use crate::edit::Editable;
use crate::engine::Status;
use crate::failure::{Failure, warn};
use crate::play::{Answer, Audience, Controller, Game, Handout, Intent, Playable};
use crate::profile::Profile;
use crate::store::{DataFolder, Saver, ScoreEvent, Scores};
use crate::terminal::play::{PlayScreen, ToEditor};
use crate::terminal::{Console, Mailbox, Screen, Waker};
use crate::text::printable;

/// Where a player goes who backs out of a game.
pub type Home = fn(&mut Host) -> Result<(), Failure>;

pub struct Host {
    console: Console,
    pub preferences: Preferences,
    pub data: DataFolder,
    /// Printed once the main screen is back.
    pub exit_messages: Vec<String>,
    /// What the player has asked to take away. It comes before those.
    pub(super) handouts: Vec<Handout>,
    /// For standard error.
    warnings: Vec<String>,
}

impl Host {
    /// When `visit` returns, the player has gone back, and `home` takes over until they go back again.
    pub fn run(
        preferences: Preferences,
        home: Home,
        visit: impl FnOnce(&mut Self) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let console = Console::full_screen()?;
        let data = DataFolder::of_user();
        let mut host =
            Self { console, preferences, data, exit_messages: Vec::new(), handouts: Vec::new(), warnings: Vec::new() };
        let stay = visit(&mut host).and_then(|()| home(&mut host));
        drop(host.console);
        for warning in host.preferences.troubles.iter().chain(&host.warnings) {
            warn(warning);
        }
        if let Ok(()) | Err(Failure::Quit) = stay {
            host.handouts.dedup_by(|one, other| one.text == other.text);
            let handouts = host.handouts.into_iter().flat_map(|handout| [format!("{}:", handout.title), handout.text]);
            for line in handouts.chain(host.exit_messages) {
                writeln!(io::stdout(), "{}", printable(&line))?;
            }
        }
        stay
    }

    pub fn profile(&self) -> Rc<Profile> {
        self.preferences.profile.clone()
    }

    pub fn waker(&self) -> Waker {
        self.console.waker()
    }

    /// Returns the screen's outcome, or `None` if the player went back.
    pub fn show<S: Screen>(&mut self, screen: &mut S) -> Result<Option<S::Outcome>, Failure> {
        self.console.draw_with(self.preferences.settings.characters);
        self.console.run(screen, &self.preferences.keymap)
    }

    /// Until the player goes back. `saver` is then ready for another game.
    pub fn play<G: Editable>(&mut self, game: Game<G>, saver: &mut Saver) -> Result<(), Failure> {
        self.play_level(self.controller(game), None, saver)?;
        saver.start_another();
        Ok(())
    }

    pub(super) fn controller<G: Playable>(&self, game: Game<G>) -> Controller<G> {
        let scores = self.data.scores().unwrap_or_default();
        Controller::new(game, Audience::FullScreen, self.preferences.keymap.clone(), scores)
    }

    /// Plays the level with this index, or else the current one. The game is saved however the screen is left.
    pub(super) fn play_level<G: Editable>(
        &mut self,
        mut controller: Controller<G>,
        mut index: Option<usize>,
        saver: &mut Saver,
    ) -> Result<Controller<G>, Failure> {
        let answers = Mailbox::new(self.waker());
        loop {
            let (left, to_editor) = self.play_until_left(controller, index.take(), saver, answers.clone())?;
            controller = left;
            if to_editor.is_none() {
                return Ok(controller);
            }
            self.edit_level(controller.session().level())?;
        }
    }

    /// For the editor. Nothing is saved or scored.
    pub(super) fn try_out<G: Editable>(&mut self, game: Game<G>) -> Result<(), Failure> {
        let profile = self.profile();
        let controller =
            Controller::new(game, Audience::FullScreen, self.preferences.keymap.clone(), Scores::default());
        let mut screen =
            PlayScreen::new(controller, &profile, Vec::new(), Saver::default(), Mailbox::new(self.waker()));
        screen.is_trial = true;
        let shown = self.show(&mut screen);
        self.handouts.append(&mut screen.handouts);
        shown.map(drop)
    }

    fn play_until_left<G: Editable>(
        &mut self,
        controller: Controller<G>,
        index: Option<usize>,
        saver: &mut Saver,
        answers: Mailbox<Answer<G>>,
    ) -> Result<(Controller<G>, Option<ToEditor>), Failure> {
        saver.keep_games_in(&self.data);
        saver.keep_scores_in(&self.data);
        let profile = self.profile();
        let warnings = self.preferences.warnings();
        let mut screen = PlayScreen::new(controller, &profile, warnings, std::mem::take(saver), answers);
        if let Some(index) = index {
            screen.send(Intent::OpenLevel(index));
        }
        let shown = self.show(&mut screen);
        self.handouts.append(&mut screen.handouts);
        let (controller, result) = screen.finish();
        *saver = result.saver;
        self.exit_messages.clear();
        if result.trouble.is_none() && saver.is_kept() && controller.session().status() == Status::Playing {
            self.exit_messages.push("Saved. To go on: game resume".into());
        }
        self.exit_messages.extend(controller.epilogue());
        self.exit_messages.push(controller.game().outcome());
        self.warnings.extend(result.notices);
        self.warnings.extend(result.trouble);
        Ok((controller, shown?))
    }

    /// For a game that has no levels to score.
    pub fn score(&mut self, game: &'static str, is_won: bool) {
        if let Err(trouble) = self.data.update_scores(ScoreEvent::ending(game, is_won))
            && !self.warnings.contains(&trouble)
        {
            self.warnings.push(trouble);
        }
    }
}
