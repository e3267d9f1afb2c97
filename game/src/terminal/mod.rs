//! The terminal: its modes and signals, and the full-screen, line and replay drivers.

mod animator;
mod console;
mod display;
pub mod draw;
pub mod edit;
mod event;
mod exit_hook;
mod keys;
pub mod line;
mod mailbox;
pub mod menu;
mod modes;
pub mod pace;
mod page_screen;
pub mod play;
pub mod replay;
mod runner;
mod screen;
mod sequences;
mod signals;

use std::env;
use std::io::{self, IsTerminal, Write};

pub use console::{Console, Waker};
pub use display::{Characters, fit_profile};
pub use draw::Frame;
pub use event::Event;
#[cfg(unix)]
pub use exit_hook::before_forced_exit;
pub use mailbox::Mailbox;
pub use page_screen::PageScreen;
#[cfg(test)]
pub use runner::Runner;
pub use screen::{Flow, Input, Screen};
pub use signals::{die_of, stop_requested, survive_size_limit};

/// Whether a person sits at a terminal that can be drawn on.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb()
}

pub fn shows_colors() -> bool {
    display::Depth::of_stdout() != display::Depth::None
}

fn is_dumb() -> bool {
    env::var_os("TERM").is_some_and(|term| term == "dumb")
}

/// Terminals that do not allow it pass the request over, and none says which it did.
fn copy_to_clipboard(text: &str) {
    let _ = crossterm::execute!(io::stdout(), crossterm::clipboard::CopyToClipboard::to_clipboard_from(text));
}

fn ring_bell() {
    let _ = io::stdout().write_all(b"\x07");
}

/// For a command with no screen that must tidy up: a signal then only sets [`stop_requested`].
pub fn watch_for_stop() -> io::Result<()> {
    signals::watch(|_| ())
}
