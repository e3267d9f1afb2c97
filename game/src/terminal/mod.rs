//! The terminal: its modes and signals, and the full-screen and line drivers that draw scenes.

mod console;
pub mod draw;
mod keys;
pub mod line;
pub mod menu;
mod modes;
pub mod pace;
pub mod play;
pub mod replay;
mod signals;

use std::env;
use std::io::{self, IsTerminal};

pub use console::{Console, Input, Screen, Waker};
pub use signals::{before_forced_exit, die_of, stop_requested};

use crate::scene::Key;

/// Whether a person sits at a terminal that can be drawn on.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb()
}

pub fn shows_colors() -> bool {
    io::stdout().is_terminal() && !is_dumb() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

fn is_dumb() -> bool {
    env::var_os("TERM").is_some_and(|term| term == "dumb")
}

/// How the player left a screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leave {
    /// To the menu above.
    Back,
    Quit,
}

/// For a command with no screen that must tidy up: a signal then only sets [`stop_requested`].
pub fn watch_for_stop() -> io::Result<()> {
    signals::watch(|_| ())
}

impl Leave {
    /// The keys that leave a game, whichever it is.
    pub fn by(key: Key) -> Option<Self> {
        match key {
            Key::Char('q') => Some(Self::Quit),
            Key::Char('m') => Some(Self::Back),
            _ => None,
        }
    }
}
