//! What the terminal has to say.

use ratatui::layout::Position;

use crate::play::{Command, Key, Touch};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Key(Key),
    /// A character as it was typed, before it is folded into a key.
    Typed(char),
    Mouse(Touch, Position),
    RightButton(Touch, Position),
    /// It is [`Command::PageUp`] or [`Command::PageDown`], and never a key.
    Wheel(Command),
    Paste(String),
    /// A deadline has passed, background work has news, or the size has changed.
    Tick,
}
