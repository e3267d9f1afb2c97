//! The full-screen driver of the turn-based games.

mod animation;
mod ending;

use std::time::Instant;

use animation::Animation;
use ratatui::buffer::Buffer;

use super::draw::{Dressing, Help, KeyHint, Message, Stage, Tone};
use super::{Input, Screen};
use crate::engine::{Command, Session, Status};
use crate::profile::Profile;
use crate::scene::{Fact, Key, Reaction, Setting, View};

const SHARED_HELP: &str = "Undo (u) and redo (y) go back and forth through your moves, and restart (r) goes to the \
    first one. On a field larger than the screen, marks on the frame show what lies beyond it and how many rows \
    out, and z shows the whole field.";

pub struct Play<'a, G: View> {
    pub session: Session<G>,
    profile: &'a Profile,
    controls: G::Controls,
    stage: Stage,
    animation: Animation<G>,
    message: Message,
    help: Option<Help>,
    last_key: Option<Key>,
}

impl<'a, G: View> Play<'a, G> {
    pub fn new(session: Session<G>, profile: &'a Profile) -> Self {
        let mut play = Self {
            session,
            profile,
            controls: G::Controls::default(),
            stage: Stage::default(),
            animation: Animation::default(),
            message: Message::default(),
            help: None,
            last_key: None,
        };
        play.open_level(&profile.warnings);
        play
    }

    fn open_level(&mut self, other_warnings: &[String]) {
        self.stage = Stage::default();
        let warnings: Vec<_> = other_warnings.iter().chain(&self.session.level().warnings).collect();
        if let Some(first) = warnings.first() {
            let more =
                if warnings.len() > 1 { format!(" (? shows {} more)", warnings.len() - 1) } else { String::new() };
            self.message = Message { text: format!("Warning: {first}{more}"), tone: Tone::Bad };
        }
    }

    fn press(&mut self, key: Key) {
        let repeated = self.last_key.replace(key) == Some(key);
        match self.session.history.position().react(&mut self.controls, key) {
            Reaction::Act(action) => self.perform(Command::Act(action)),
            Reaction::Handled(text) => self.message = Message::plain(text),
            Reaction::Ignored => match key {
                Key::Char('n') if self.session.offers_sequel() && self.is_under_way() && !repeated => {
                    self.message = Message::plain("Press n again to leave this map for a new one.");
                }
                Key::Char('z') => self.stage.zoomed_out ^= true,
                Key::Char('?') => self.help = Some(self.help_text()),
                Key::Char(key) if let Some(command) = Command::from_key(key) => self.perform(command),
                _ => {}
            },
        }
    }

    fn is_under_way(&self) -> bool {
        self.session.history.status() == Status::Playing && self.session.history.score() > 0
    }

    fn perform(&mut self, command: Command<G::Action>) {
        let changes_level = command == Command::NextLevel;
        match self.session.perform(command) {
            Ok(_) if changes_level => self.open_level(&[]),
            Ok(events) => {
                self.message = Message::plain(G::narrate(&events).unwrap_or_default());
                self.animation = Animation::new(events);
            }
            Err(refused) => self.message = Message::bad(refused),
        }
    }

    fn help_text(&self) -> Help {
        let warnings = self.profile.warnings.iter().chain(&self.session.level().warnings);
        let rules = G::HELP.iter().chain([&SHARED_HELP]).map(ToString::to_string);
        Help::new(G::TITLE, warnings.map(|warning| format!("Warning: {warning}")).chain(rules))
    }

    fn keys(&self) -> Vec<KeyHint> {
        let mut keys = G::KEYS.to_vec();
        keys.extend([("u", "Undo"), ("y", "Redo"), ("r", "Restart"), ("9", "Give up")]);
        if self.session.offers_sequel() {
            keys.push(("n", "New map"));
        }
        if self.stage.scrolls() {
            keys.push(("z", "Zoom"));
        }
        keys.extend([("?", "Rules"), ("q", "Quit")]);
        keys
    }

    fn dressing(&self) -> Dressing {
        let level = self.session.level();
        let mut facts = Vec::new();
        if self.session.levels().len() > 1 {
            facts.push(Fact::value("Level", format!("{} of {}", self.session.number(), self.session.levels().len())));
        }
        facts.push(Fact::value("Moves", self.session.history.score()));
        facts.extend(level.par.map(|par| Fact::value("Par", par)));
        Dressing {
            title: if level.title.is_empty() { G::TITLE.into() } else { level.title.clone() },
            facts,
            message: self.message.clone(),
            keys: self.keys(),
            dialog: ending::dialog(&self.session).filter(|_| !self.animation.is_running()),
        }
    }
}

impl<G: View> Screen for Play<'_, G> {
    type Outcome = ();

    fn draw(&mut self, buffer: &mut Buffer) {
        let position = self.session.history.position();
        let frame = self.animation.frame(position);
        let setting = Setting { controls: Some(&self.controls), ..Setting::new(self.profile, &self.session) };
        let scene = frame.as_ref().unwrap_or(position).scene(&setting);
        let (scrolled, dressing) = (self.stage.scrolls(), self.dressing());
        self.stage.draw(buffer, &scene, &dressing);
        if self.stage.scrolls() != scrolled {
            buffer.reset();
            let dressing = self.dressing();
            self.stage.draw(buffer, &scene, &dressing);
        }
        if let Some(help) = &mut self.help {
            help.draw(buffer);
        }
    }

    fn handle(&mut self, input: Input) -> Option<()> {
        match input {
            Input::Tick => self.animation.tick(),
            Input::Key(key) if self.help.is_some() => {
                self.help = self.help.take().and_then(|mut help| help.handle(key).then_some(help));
            }
            Input::Key(Key::Char('q')) => return Some(()),
            Input::Key(key) => {
                (self.animation, self.message) = Default::default();
                self.press(key);
            }
        }
        None
    }

    fn deadline(&self) -> Option<Instant> {
        self.animation.deadline()
    }
}
