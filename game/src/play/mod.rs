//! From a key to its meaning, and from there to what must happen. No terminal, files or clock.

mod advisor;
mod controller;
mod dead_ends;
mod game;
mod intent;
mod keys;
mod look;
mod marks;
mod outcome;
mod pointer;
mod review;
mod review_state;
mod runs;
mod solver_task;
mod walking;

pub use controller::{Audience, Controller};
pub use game::{
    Announcement, Controls, Exported, Game, Generator, LevelOrder, LineInput, Notation, Pasted, Playable, Reaction,
    Setup, Steer, Words,
};
pub use intent::{Effect, Handout, IDLE_TIME, Intent};
pub use keys::{Binding, Command, Key, KeyHint, Keymap, Layout, ScreenKind};
pub use marks::{mark_cursor, trail_layer};
pub use outcome::outcome;
pub use pointer::{CURSOR_JUMP, Pointer, Touch};
pub use review::{Finding, Review};
pub use solver_task::{Answer, SolverTask};
pub use walking::{Forecast, WalkEnd, Walking};
