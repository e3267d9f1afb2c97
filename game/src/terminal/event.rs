//! What the terminal has to say.

use ratatui::layout::Position;

use crate::play::{Key, Touch};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Key(Key),
    /// A character as it was typed, before it is folded into a key.
    Typed(char),
    Mouse(Touch, Position),
    RightButton(Touch, Position),
    Wheel(Scroll),
    Paste(String),
    /// A deadline has passed, background work has news, or the size has changed.
    Tick,
}
/// One notch of the wheel, which is never taken for a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scroll {
    Up,
    Down,
}
