//! From a key to its meaning, and from there to what must happen. No terminal, files or clock.

mod advisor;
mod controller;
mod game;
mod intent;
mod keys;
mod outcome;
mod solver_task;

pub use controller::{Audience, Controller};
pub use game::{Announcement, Controls, Game, Generator, LineInput, Playable, Reaction, Setup, Steer, Words};
pub use intent::{Effect, IDLE_TIME, Intent, Pointer, Touch};
pub use keys::{Binding, Command, Key, KeyHint, Keymap, Layout, ScreenKind};
pub use outcome::outcome;
pub use solver_task::{Answer, SolverTask};
