//! The plain strategy: follow the current token, and evade for a while after each warning.

use super::world::{Command, Object};

const EVASIONS_PER_WARNING: u32 = 10;

pub struct Pilot {
    pub token: Object,
    evading: (Object, u32),
}

impl Pilot {
    pub const NEW: Self = Self { token: Object::Token(0), evading: (Object::Mine(0), 0) };

    pub fn warn(&mut self, danger: Object) {
        self.evading = (danger, EVASIONS_PER_WARNING);
    }

    pub fn next_command(&mut self) -> Command {
        let (danger, left) = self.evading;
        self.evading.1 = left.saturating_sub(1);
        if left > 0 { Command::Evade(danger) } else { Command::Follow(self.token) }
    }
}
