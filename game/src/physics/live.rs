//! The server on a projector.

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use ratatui::buffer::Buffer;

use super::event::{Event, Happening};
use super::server::Shared;
use super::view::Theatre;
use super::world::TICK;
use crate::scene::Key;
use crate::terminal::draw::{Help, Message};
use crate::terminal::{Input, Screen};

pub const RULES: &str = "Reach tokens 1 to 5 in order. A higher token sends you back to the start, a moving mine ends your \
    run, and a repulsor pushes away whatever is inside its ring. There are two commands, follow and evade, and each is \
    one small push.";

pub struct Live<'a> {
    pub theatre: Theatre<'a>,
    pub shared: Arc<Shared>,
    pub events: Receiver<Event>,
    pub message: Message,
    pub help: Help,
    pub due: Instant,
}

impl Live<'_> {
    pub fn tick(&mut self) {
        self.due = Instant::now() + 2 * TICK;
        for Event { happening, player, peer, ticks_played, .. } in self.events.try_iter() {
            let words = match happening {
                Happening::Joined => "joined".into(),
                Happening::Touched(touch) => {
                    self.theatre.celebrate(player, &peer.ip().to_string(), touch, ticks_played)
                }
                Happening::Left(reason) => format!("left: {reason}"),
                Happening::TurnedAway(reason) => format!("was turned away: {reason}"),
            };
            self.message = Message::plain(format!("{peer} {words}"));
        }
        if let Some(frame) = self.shared.frame.lock().ok().and_then(|mut frame| frame.take()) {
            self.theatre.show(frame);
        }
    }
}

impl Screen for Live<'_> {
    type Outcome = ();

    fn draw(&mut self, buffer: &mut Buffer) {
        self.theatre.draw(buffer, &self.message, &[("?", "Rules"), ("q", "Stop the server")]);
        self.help.draw(buffer);
    }

    fn handle(&mut self, input: Input) -> Option<()> {
        match self.help.filter(input)? {
            Input::Key(Key::Char('q')) => return Some(()),
            Input::Key(Key::Char('?')) => self.help = Help::new("Physics", [RULES]),
            _ => self.tick(),
        }
        None
    }

    fn deadline(&self) -> Option<Instant> {
        Some(self.due)
    }
}
