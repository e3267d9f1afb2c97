//! From a key to its meaning, and from there to what must happen. No terminal, files or clock.

mod advisor;
mod controller;
mod dead_ends;
mod game;
mod intent;
mod keys;
mod marks;
mod outcome;
mod review;
mod solver_task;
mod walking;

pub use controller::{Audience, Controller};
pub use game::{Announcement, Controls, Game, Generator, LineInput, Notation, Playable, Reaction, Setup, Steer, Words};
pub use intent::{Effect, Handout, IDLE_TIME, Intent, Pointer, Touch};
pub use keys::{Binding, Command, Key, KeyHint, Keymap, Layout, ScreenKind};
pub use marks::{mark_cursor, trail_layer};
pub use outcome::outcome;
pub use review::{Finding, Review};
pub use solver_task::{Answer, SolverTask};
pub use walking::{Forecast, WalkEnd, Walking};
