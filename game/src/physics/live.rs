//! The server on a projector.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use super::event::{Event, Happening};
use super::server::Shared;
use super::view::Theatre;
use super::world::TICK;
use crate::play::{Command, ScreenKind};
use crate::scene::Message;
use crate::terminal::draw::Page;
use crate::terminal::{Flow, Frame, Input, Screen};

pub const RULES: &str = "Reach tokens 1 to 5 in order. A higher token sends you back to the start, a moving mine ends your \
    run, and a repulsor pushes away whatever is inside its ring. There are two commands, follow and evade, and each is \
    one small push.";

pub struct Live<'a> {
    pub theatre: Theatre<'a>,
    pub shared: Arc<Shared>,
    pub events: Receiver<Event>,
    pub message: Message,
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
    type Outcome = Infallible;

    fn kind(&self) -> ScreenKind {
        ScreenKind::Server
    }

    fn draw(&mut self, frame: &mut Frame) {
        let keys = [frame.keymap.hint(Command::Help), frame.keymap.hint(Command::Quit).labelled("Stop the server")];
        self.theatre.draw(frame, &self.message, &keys);
    }

    fn handle(&mut self, _: Input) -> Flow<Infallible> {
        self.tick();
        Flow::Stay
    }

    fn help(&self) -> Page {
        Page::new("Physics", [RULES])
    }

    fn deadline(&self) -> Option<Instant> {
        Some(self.due)
    }
}
