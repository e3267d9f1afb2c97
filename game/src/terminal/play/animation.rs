//! Showing the events of one move in turn.

use std::time::Instant;

use crate::scene::View;

const MOST_FRAMES: usize = 20;

pub struct Animation<G: View> {
    events: Vec<G::Event>,
    started: Instant,
    shown: usize,
}

impl<G: View> Default for Animation<G> {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}

impl<G: View> Animation<G> {
    pub fn new(events: Vec<G::Event>) -> Self {
        Self { events, started: Instant::now(), shown: 0 }
    }

    fn frames(&self) -> usize {
        self.events.len().min(MOST_FRAMES)
    }

    pub fn is_running(&self) -> bool {
        self.shown < self.frames()
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.is_running().then(|| self.started + G::ANIMATION * (self.shown as u32 + 1) / self.frames() as u32)
    }

    /// Skips whatever frames a slow terminal has missed.
    pub fn tick(&mut self) {
        while self.deadline().is_some_and(|deadline| deadline <= Instant::now()) {
            self.shown += 1;
        }
    }

    /// The position to draw in place of `end`, while the animation runs.
    pub fn frame(&mut self, end: &G) -> Option<G> {
        let done = self.is_running().then(|| self.events.len() * self.shown / self.frames())?;
        let frame = end.before(&self.events[done..]);
        if frame.is_none() {
            self.events.clear();
        }
        frame
    }
}
