//! The transport controls of whatever plays by itself.

use std::time::{Duration, Instant};

use super::draw::KeyHint;
use crate::scene::{Fact, Key};

/// In steps a second.
const SPEEDS: [u32; 9] = [1, 2, 4, 8, 15, 30, 60, 120, 400];

pub struct Pace {
    speed: usize,
    /// `None` while paused.
    due: Option<Instant>,
}

impl Pace {
    /// Running at the first speed that is at least `steps_a_second`.
    pub fn new(steps_a_second: u32) -> Self {
        let mut pace =
            Self { speed: SPEEDS.partition_point(|&speed| speed < steps_a_second).min(SPEEDS.len() - 1), due: None };
        pace.resume();
        pace
    }

    pub fn resume(&mut self) {
        self.due = Some(Instant::now() + Duration::from_secs(1) / SPEEDS[self.speed]);
    }

    pub fn pause(&mut self) {
        self.due = None;
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.due
    }

    /// Whether it is time for a step, which is then counted as taken.
    pub fn take_step(&mut self) -> bool {
        let is_due = self.due.is_some_and(|due| due <= Instant::now());
        if is_due {
            self.resume();
        }
        is_due
    }

    pub fn handle(&mut self, key: Key) {
        match key {
            Key::Char(' ') if self.due.is_some() => self.pause(),
            Key::Char(' ') => self.resume(),
            Key::Char('+' | '=') => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Key::Char('-' | '_') => self.speed = self.speed.saturating_sub(1),
            _ => {}
        }
    }

    pub fn keys(&self) -> [KeyHint; 3] {
        [("Space", if self.due.is_some() { "Pause" } else { "Play" }), ("-", "Slower"), ("+", "Faster")]
    }

    pub fn fact(&self) -> Fact {
        Fact::value("Speed", format!("{}{}/s", if self.due.is_some() { "" } else { "paused " }, SPEEDS[self.speed]))
    }
}
