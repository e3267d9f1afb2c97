//! The full-screen driver of the puzzles.

pub mod animation;
mod autosave;
mod coach;
pub mod dressing;
mod ending;
mod manner;
mod thought;
pub use manner::{IDLE_TIME, Manner};

use std::time::Instant;

use animation::Animation;
use autosave::{Autosave, Job};
use coach::{Coach, News, Request};
use ratatui::buffer::Buffer;

use super::draw::{Dressing, Help, Message, Stage, clicked};
use super::{Input, Leave, Screen, Waker};
use crate::engine::{Command, Puzzle, Session, Status};
use crate::profile::Profile;
use crate::scene::{Fact, Key, Reaction, Setting, Touch, View};
use crate::store::{Ending, Save, Saver};

pub struct Play<'a, G: View + Puzzle> {
    pub session: Session<G>,
    pub message: Message,
    profile: &'a Profile,
    waker: Waker,
    controls: G::Controls,
    stage: Stage,
    animation: Animation<G>,
    coach: Coach<G>,
    autosave: Autosave,
    help: Help,
    last_key: Option<Key>,
    manner: Manner<G>,
    /// Set by each move, so that real time starts with the first one and pauses for undo, hints and help.
    idle_due: Option<Instant>,
    /// The ending that this attempt has been scored with.
    scored: Status,
}

impl<'a, G: View + Puzzle> Play<'a, G> {
    pub fn new(session: Session<G>, profile: &'a Profile, manner: Manner<G>, waker: Waker) -> Self {
        Self {
            message: dressing::opening(session.level(), &profile.warnings),
            scored: session.history.status(),
            idle_due: None,

            coach: Coach::new(session.level(), waker.clone()),
            autosave: Autosave::start(manner.saver.clone().keeping(), waker.clone()),
            manner,
            session,
            profile,
            waker,
            controls: G::Controls::default(),
            stage: Stage::default(),
            animation: Animation::default(),
            help: Help::default(),
            last_key: None,
        }
    }

    /// Waits until the game is saved.
    pub fn finish(&mut self) -> Result<Saver, String> {
        self.autosave.finish()
    }

    fn press(&mut self, key: Key) {
        let repeated = self.last_key.replace(key) == Some(key);
        let reaction = self.session.history.position().react(&mut self.controls, key);
        let (true, Key::Char(key)) = (matches!(reaction, Reaction::Ignored), key) else { return self.react(reaction) };
        match key {
            'n' if self.session.offers_sequel() && self.is_under_way() && !repeated => {
                self.message = Message::plain("Press n again to leave this map for a new one.");
            }
            'h' => self.ask(Request::Hint),
            'p' => self.ask(Request::Demonstration),
            'v' if Manner::<G>::has_save_key() => {
                self.message = self
                    .manner
                    .export(&self.session)
                    .map_or_else(Message::bad, |place| Message::plain(format!("Saved to {place}")));
            }
            'z' => self.stage.zoomed_out ^= true,
            '?' => self.help = dressing::help(&self.session, self.profile),
            _ => Command::from_key(key).iter().for_each(|command| self.perform(command)),
        }
    }

    fn react(&mut self, reaction: Reaction<G::Action>) {
        match reaction {
            Reaction::Act(action) => self.perform(&Command::Act(action)),
            Reaction::Handled(text) => self.message = Message::plain(text),
            Reaction::Refused(why) => {
                self.message = Message::bad(why);
                self.manner.ring();
            }
            Reaction::Ignored => {}
        }
    }

    /// Any key or click stops whatever was going on by itself.
    fn interrupt(&mut self) {
        let stopped = self.coach.interrupt();
        self.animation = Animation::default();
        self.message = Message::plain(if stopped { "Stopped." } else { "" });
    }

    fn is_under_way(&self) -> bool {
        self.session.history.status() == Status::Playing && self.session.history.score() > 0
    }

    fn ask(&mut self, request: Request) {
        if self.session.history.status() != Status::Won && !self.session.is_final() {
            (self.session.helped, self.idle_due) = (true, None);
            self.autosave.send(Job::Write(Save::of(&self.session)));
            self.message = self.coach.ask(request, &self.session.history);
        }
    }

    fn perform(&mut self, command: &Command<G::Action>) {
        if *command == Command::NextLevel {
            return self.change_level();
        }
        match self.session.perform(command.clone()) {
            Ok(events) => {
                if self.coach.hinted().is_some() {
                    self.interrupt();
                }
                self.coach.follow(command);
                self.idle_due = matches!(command, Command::Act(_)).then(|| Instant::now() + IDLE_TIME);
                self.score(command);
                if self.session.history.status() == Status::Won {
                    self.manner.ring();
                }
                self.message = G::narrate(&events).map_or_else(|| std::mem::take(&mut self.message), Message::plain);
                if *command == Command::Restart && !self.session.history.moves().is_empty() {
                    self.message = Message::plain("Back at the start. y redoes your moves.");
                }
                self.animation = Animation::new(events);
                self.autosave.send(Job::Write(Save::of(&self.session)));
            }
            Err(refused) => self.message = Message::bad(refused),
        }
    }

    /// An attempt counts once as lost and once as won, however often its end is undone and redone. The first move
    /// from the start begins another, and a win that the solver showed is not the player's.
    fn score(&mut self, command: &Command<G::Action>) {
        let status = self.session.history.status();
        if matches!(command, Command::Act(_) | Command::GiveUp) && self.session.history.cursor() == 1 {
            self.scored = Status::Playing;
        }
        let is_news = status != Status::Playing
            && self.scored != Status::Won
            && (status == Status::Won || self.scored == Status::Playing);
        if is_news {
            self.scored = status;
            if !self.coach.is_showing() {
                self.autosave.send(Job::Score(Ending::of(&self.session, self.coach.par)));
            }
        }
    }

    fn idle_deadline(&self) -> Option<Instant> {
        let is_running =
            self.session.history.status() == Status::Playing && !self.help.is_open() && !self.coach.is_busy();
        self.idle_due.filter(|_| is_running && self.manner.idle_action.is_some())
    }

    fn change_level(&mut self) {
        let left =
            (self.session.offers_sequel() && !self.session.history.moves().is_empty()).then(|| Save::of(&self.session));
        if let Err(refused) = self.session.perform(Command::NextLevel) {
            self.message = Message::bad(refused);
            return;
        }
        if let Some(left) = left {
            self.autosave.send(Job::Write(left.abandoned()));
            self.autosave.send(Job::StartAnother);
        }
        self.autosave.send(Job::Write(Save::of(&self.session)));
        self.coach = Coach::new(self.session.level(), self.waker.clone());
        self.message = dressing::opening(self.session.level(), &[]);
        (self.scored, self.idle_due) = (self.session.history.status(), None);
        self.controls = G::Controls::default();
        self.stage = Stage::default();
    }

    fn tick(&mut self) {
        self.animation.tick();
        if let Some(action) = self.manner.idle_action.clone()
            && self.idle_deadline().is_some_and(|due| due <= Instant::now())
        {
            self.perform(&Command::Act(action));
        }
        for news in self.coach.news() {
            match news {
                News::Say(message) => self.message = message,
                News::GoBackTo(cursor) => self.session.history.seek(cursor),
                News::Play(action) => self.perform(&Command::Act(action)),
            }
        }
        if let Some(trouble) = self.autosave.new_trouble() {
            self.message = Message::bad(trouble);
        }
    }
}

impl<G: View + Puzzle> Screen for Play<'_, G> {
    type Outcome = Leave;

    fn draw(&mut self, buffer: &mut Buffer) {
        let position = self.session.history.position();
        let frame = self.animation.frame(position);
        let setting = Setting {
            controls: Some(&self.controls),
            hint: self.coach.hinted(),
            ..Setting::new(self.profile, &self.session)
        };
        let is_still = !self.animation.is_running() && !self.coach.is_busy();
        let mut dressing = Dressing {
            message: self.message.clone(),
            keys: dressing::keys(&self.session),
            dialog: ending::dialog(&self.session, self.coach.par).filter(|_| is_still),
            ..dressing::plain(&self.session, self.coach.par)
        };
        let (label, clock) =
            if self.idle_deadline().is_some() { ("Time", "running") } else { ("Paused", "until you move") };
        dressing.facts.extend(self.manner.idle_action.as_ref().map(|_| Fact::value(label, clock)));
        self.stage.draw(buffer, &frame.as_ref().unwrap_or(position).scene(&setting), &dressing);
        self.help.draw(buffer);
    }

    fn handle(&mut self, input: Input) -> Option<Leave> {
        match self.help.filter(input)? {
            Input::Tick => self.tick(),
            Input::Mouse(Touch::Press, at) if let Some(key) = clicked(&self.stage.buttons, at) => {
                return self.handle(Input::Key(key));
            }
            Input::Mouse(touch, at) => {
                if touch == Touch::Press && self.coach.hinted().is_none() {
                    self.interrupt();
                }
                let reaction = self.session.history.position().point(&mut self.controls, self.stage.pointer(touch, at));
                self.react(reaction);
            }
            Input::Key(key) if let Some(leave) = Leave::by(key) => return Some(leave),
            Input::Key(key) => {
                self.interrupt();
                self.press(key);
            }
        }
        None
    }

    fn uses_mouse(&self) -> bool {
        G::USES_MOUSE
    }

    fn deadline(&self) -> Option<Instant> {
        [self.animation.deadline(), self.coach.deadline(), self.idle_deadline()].into_iter().flatten().min()
    }
}
