//! The one place that decides what an intent means, for every driver. It is given the time, and returns effects.

mod advice;
mod levels;

use std::collections::BTreeSet;
use std::time::Instant;

use super::advisor::{Advisor, Request};
use super::solver_task::Pending;
use super::{Command, Controls, Effect, Game, IDLE_TIME, Intent, Keymap, Playable, Pointer, Reaction, Steer, Touch};
use crate::engine::{Help, LevelId, Move, Refused, Session, Status};
use crate::scene::{Message, Playback, Scene, SceneContext};
use crate::store::{Ending, Progress, Save, ScoreEvent};

/// Who is playing. Nobody in line mode waits for work that they did not ask for, and every hint is worked out afresh.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    FullScreen,
    Lines,
    /// Line mode with `--json`.
    Program,
}

pub struct Controller<G: Playable> {
    game: Game<G>,
    audience: Audience,
    keymap: Keymap,
    controls: G::Controls,
    advisor: Advisor<G::Action>,
    par: Option<usize>,
    finding_par: Option<Pending>,
    /// The levels on which the player has had help lately, in any game.
    helped_levels: BTreeSet<LevelId>,
    /// Set by each move, so that real time starts with the first one and pauses for anything else.
    idle_due: Option<Instant>,
    last_command: Option<Command>,
    effects: Vec<Effect<G>>,
}

impl<G: Playable> Controller<G> {
    pub fn new(game: Game<G>, audience: Audience, keymap: Keymap, helped_levels: BTreeSet<LevelId>) -> Self {
        let mut controller = Self {
            game,
            audience,
            keymap,
            controls: G::Controls::default(),
            advisor: Advisor::new(),
            par: None,
            finding_par: None,
            helped_levels,
            idle_due: None,
            last_command: None,
            effects: Vec::new(),
        };
        controller.enter_level();
        controller
    }

    /// The first intent also returns the effects of opening the first level.
    pub fn handle(&mut self, intent: Intent<G>, now: Instant) -> Vec<Effect<G>> {
        match intent {
            Intent::Command(command) => {
                self.interrupt();
                self.command(command, now);
                self.last_command = Some(command);
            }
            Intent::Act(action) => self.play(Move::Act(action), now),
            Intent::Point(pointer) => self.point(pointer, now),
            Intent::Interrupt => self.interrupt(),
            Intent::Pause => {
                self.interrupt();
                self.idle_due = None;
            }
            Intent::OpenLevel(index) => self.open_level(index),
            Intent::Tick => self.tick(now),
            Intent::Solved(answer) => self.take_answer(answer, now),
        }
        std::mem::take(&mut self.effects)
    }

    fn command(&mut self, command: Command, now: Instant) {
        if self.steer(Steer::Command(command), now) {
            return;
        }
        match command {
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::Restart => self.restart(),
            Command::GiveUp => self.play(Move::GiveUp, now),
            Command::Hint => self.ask(Request::Hint, now),
            Command::ShowWin => self.ask(Request::ShowWin, now),
            Command::Next => self.next_level(),
            Command::Save => self.effects.push(Effect::Export),
            _ => {}
        }
    }

    /// A hint stays in view until a piece has been moved.
    fn point(&mut self, pointer: Pointer, now: Instant) {
        if pointer.touch == Touch::Press && self.advisor.hinted().is_none() {
            self.interrupt();
        }
        self.steer(Steer::Point(pointer), now);
    }

    /// Returns whether the game's own controls took the input.
    fn steer(&mut self, input: Steer, now: Instant) -> bool {
        match self.controls.handle(self.game.session.position(), input, &self.keymap) {
            Reaction::Act(action) => self.play(Move::Act(action), now),
            Reaction::Handled(text) => self.say(text),
            Reaction::Refused(why) => {
                self.effects.push(Effect::Refuse(why));
                self.ring();
            }
            Reaction::Ignored => return false,
        }
        true
    }

    /// Any key or click stops whatever was going on by itself.
    fn interrupt(&mut self) {
        self.say(if self.advisor.is_busy() { "Stopped." } else { "" });
        self.advisor.stop();
    }

    fn tick(&mut self, now: Instant) {
        if let Some(action) = self.advisor.due_move(now) {
            self.play(Move::Act(action), now);
        } else if self.idle_deadline().is_some_and(|due| due <= now)
            && let Some(action) = self.game.setup.idle_action.clone()
        {
            self.play(Move::Act(action), now);
        }
    }

    fn play(&mut self, played: Move<G::Action>, now: Instant) {
        let events = match self.game.session.play(played.clone()) {
            Ok(events) => events,
            Err(refused) => return self.refuse(&refused),
        };
        match played {
            Move::Act(action) => {
                self.position_changed(Some(&action), events);
                self.idle_due = Some(now + IDLE_TIME);
            }
            Move::GiveUp => self.position_changed(None, events),
        }
    }

    fn undo(&mut self) {
        if self.game.is_lost_for_good() {
            return self.refuse(&Refused::Final);
        }
        if let Err(refused) = self.game.session.undo() {
            return self.refuse(&refused);
        }
        self.note_help(Help::Undo);
        self.position_changed(None, Vec::new());
    }

    fn redo(&mut self) {
        match self.game.session.redo() {
            Ok(events) => {
                self.note_help(Help::Undo);
                self.position_changed(None, events);
            }
            Err(refused) => self.refuse(&refused),
        }
    }

    fn restart(&mut self) {
        if self.game.is_lost_for_good() {
            return self.refuse(&Refused::Final);
        }
        self.game.session.seek(0);
        self.position_changed(None, Vec::new());
        if !self.session().history().moves().is_empty() {
            self.say(format!("Back at the start. {} redoes your moves.", self.keymap.key(Command::Redo)));
        }
    }

    /// `action` is the one that was played, unless the history was walked instead.
    fn position_changed(&mut self, action: Option<&G::Action>, events: Vec<G::Event>) {
        let is_won = self.session().status() == Status::Won;
        if self.advisor.hinted().is_some() || is_won {
            self.say("");
        }
        self.score();
        self.advisor.follow(action);
        self.idle_due = None;
        if is_won {
            self.ring();
        }
        self.save();
        self.effects.push(Effect::Show(Playback::of(self.session().position(), events)));
    }

    /// A win that the solver showed is not the player's: it is marked as counted, and never is.
    fn score(&mut self) {
        let Some(scored) = self.session().attempt().unscored_ending() else { return };
        self.game.session.mark_scored(scored);
        if !self.advisor.is_showing() {
            self.effects.push(Effect::Score(ScoreEvent::Ended(Ending::of(self.session(), self.par))));
        }
    }

    fn note_help(&mut self, help: Help) {
        if self.game.session.note_help(help) {
            let level = self.session().level().id();
            self.helped_levels.insert(level.clone());
            self.effects.push(Effect::Score(ScoreEvent::Helped { game: G::NAME, level }));
        }
    }

    fn save(&mut self) {
        let progress = if self.session().is_untouched() {
            Progress::Untouched
        } else if self.game.is_over() {
            Progress::Finished
        } else {
            Progress::Waiting
        };
        self.save_as(progress);
    }

    fn save_as(&mut self, progress: Progress) {
        self.effects.push(Effect::Save(Save { changes: self.game.take_changes(), progress }));
    }

    fn say(&mut self, text: impl Into<String>) {
        self.effects.push(Effect::Say(Message::plain(text)));
    }

    fn refuse(&mut self, refused: &Refused) {
        if matches!(refused, Refused::ByTheRules(_)) {
            self.ring();
        }
        self.effects.push(Effect::Refuse(refused.to_string()));
    }

    fn ring(&mut self) {
        if self.game.setup.sound {
            self.effects.push(Effect::Bell);
        }
    }

    /// When it next wants [`Intent::Tick`].
    pub fn deadline(&self) -> Option<Instant> {
        self.advisor.deadline().or(self.idle_deadline())
    }

    /// `None` unless real time is running.
    pub fn idle_deadline(&self) -> Option<Instant> {
        let is_running = self.session().status() == Status::Playing && !self.advisor.is_busy();
        self.idle_due.filter(|_| is_running && self.game.setup.idle_action.is_some())
    }

    pub fn game(&self) -> &Game<G> {
        &self.game
    }

    pub fn session(&self) -> &Session<G> {
        &self.game.session
    }

    pub fn keymap(&self) -> &Keymap {
        &self.keymap
    }

    pub fn par(&self) -> Option<usize> {
        self.par
    }

    /// Whether the solver is thinking, or showing a win.
    pub fn is_busy(&self) -> bool {
        self.advisor.is_busy()
    }

    /// The scene of the current position, or of a frame that leads up to it.
    pub fn scene<'a>(&self, position: &'a G, context: SceneContext<'a, G>) -> Scene<'a> {
        self.controls.scene(position, context, self.advisor.hinted())
    }
}
