//! Watching a record.

use std::time::Instant;

use chase_logic::Direction;
use ratatui::buffer::Buffer;

use super::draw::{Help, Message, Stage};
use super::pace::Pace;
use super::play::animation::Animation;
use super::play::dressing;
use super::{Input, Screen};
use crate::engine::Session;
use crate::profile::Profile;
use crate::scene::{Key, Setting, View, outcome};

pub struct Replay<'a, G: View> {
    session: Session<G>,
    /// The record's cursor: moves that were undone are not shown.
    end: usize,
    profile: &'a Profile,
    stage: Stage,
    pace: Pace,
    animation: Animation<G>,
    narration: String,
    help: Help,
}

impl<'a, G: View> Replay<'a, G> {
    pub fn new(mut session: Session<G>, profile: &'a Profile) -> Self {
        let end = session.history.cursor();
        session.history.seek(0);
        let (stage, animation, narration, help) = Default::default();
        Self { session, end, profile, stage, pace: Pace::new(G::REPLAY_SPEED), animation, narration, help }
    }

    fn is_at_end(&self) -> bool {
        self.session.history.cursor() == self.end
    }

    fn step(&mut self) {
        if !self.is_at_end()
            && let Ok(events) = self.session.history.redo()
        {
            self.narration = G::narrate(&events).unwrap_or_default();
            self.animation = Animation::new(events);
        }
        if self.is_at_end() {
            self.pace.pause();
        }
    }

    fn pause_at(&mut self, cursor: usize) {
        self.session.history.seek(cursor);
        self.narration.clear();
        self.pace.pause();
    }

    fn press(&mut self, key: Key) {
        self.animation = Animation::default();
        let cursor = self.session.history.cursor();
        match (key, key.direction()) {
            (Key::Char('y' | '.'), _) | (_, Some(Direction::Right)) => {
                self.pace.pause();
                self.step();
            }
            (Key::Char('u' | ','), _) | (_, Some(Direction::Left)) => self.pause_at(cursor.saturating_sub(1)),
            (Key::Home | Key::Char('r'), _) => self.pause_at(0),
            (Key::End, _) => self.pause_at(self.end),
            (Key::Char(' '), _) if self.is_at_end() => {
                self.pause_at(0);
                self.pace.resume();
            }
            (Key::Char('z'), _) => self.stage.zoomed_out ^= true,
            (Key::Char('?'), _) => self.help = Help::new(G::TITLE, G::HELP),
            _ => self.pace.handle(key),
        }
    }
}

impl<G: View> Screen for Replay<'_, G> {
    type Outcome = ();

    fn draw(&mut self, buffer: &mut Buffer) {
        let mut dressing = dressing::plain(&self.session, self.session.level().par);
        dressing.has_buttons = false;
        dressing.title = format!("Replay: {}", dressing.title);
        dressing.facts.push(self.pace.fact());
        dressing.keys.extend(self.pace.keys());
        dressing.keys.extend([
            ("←", "Back"),
            ("→", "Step"),
            ("Home", "Start"),
            ("End", "End"),
            ("?", "Rules"),
            ("q", "Quit"),
        ]);
        let place = || format!("Step {} of {}. {}", self.session.history.cursor(), self.end, self.narration);
        dressing.message = Message::plain(if self.is_at_end() { outcome(&self.session) } else { place() });
        let position = self.session.history.position();
        let frame = self.animation.frame(position);
        self.stage.draw(
            buffer,
            &frame.as_ref().unwrap_or(position).scene(&Setting::new(self.profile, &self.session)),
            &dressing,
        );
        self.help.draw(buffer);
    }

    fn handle(&mut self, input: Input) -> Option<()> {
        match self.help.filter(input)? {
            Input::Tick if self.pace.take_step() => self.step(),
            Input::Tick | Input::Mouse(..) => self.animation.tick(),
            Input::Key(Key::Char('q')) => return Some(()),
            Input::Key(key) => self.press(key),
        }
        None
    }

    fn deadline(&self) -> Option<Instant> {
        [self.animation.deadline(), self.pace.deadline()].into_iter().flatten().min()
    }
}
