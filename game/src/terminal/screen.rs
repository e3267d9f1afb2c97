//! What a screen is to the runner.

use std::time::Instant;

use ratatui::layout::Position;

use super::draw::{Frame, Page};
use super::event::Scroll;
use crate::play::{Command, Key, ScreenKind, Touch};

/// Something that fills the terminal until it has an outcome. Help, zoom, going back and quitting are not its concern.
pub trait Screen {
    type Outcome;

    /// Which of the key table's commands it takes.
    fn kind(&self) -> ScreenKind;

    fn draw(&mut self, frame: &mut Frame);

    fn handle(&mut self, input: Input) -> Flow<Self::Outcome>;

    /// A paste is never taken for keys.
    fn paste(&mut self, _text: &str) {}

    /// What the help says above the list of keys.
    fn help(&self) -> Page;

    /// When it next wants a tick. With `None` it costs nothing while it waits.
    fn deadline(&self) -> Option<Instant> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Command(Command),
    /// A key that is no command on this screen.
    Key(Key),
    /// Only in a text field.
    Text(char),
    Mouse(Touch, Position),
    RightButton(Touch, Position),
    Wheel(Scroll),
    /// A deadline has passed, background work has news, or the size has changed.
    Tick,
    /// A page has been laid over the screen, and takes the keys until it is closed.
    Covered,
    Uncovered,
}

pub enum Flow<T> {
    Stay,
    /// Lay this page over the screen.
    Open(Page),
    Finish(T),
}
