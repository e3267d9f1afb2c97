//! What a screen is to the shell that runs it.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::draw::{Button, Page};
use crate::play::{Command, Key, Keymap, ScreenKind, Touch};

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
    OtherButton(Touch, Position),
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

pub struct Frame<'a> {
    pub buffer: &'a mut Buffer,
    pub keymap: &'a Keymap,
    /// Whether the player asked for the whole board in place of a part.
    pub is_zoomed_out: bool,
    /// A character cannot be split into two pixels.
    pub is_ascii: bool,
    /// Where a click is a command.
    pub buttons: Vec<Button>,
    /// On the player or the selection, where a screen reader looks.
    pub cursor: Option<Position>,
}

impl<'a> Frame<'a> {
    pub fn new(buffer: &'a mut Buffer, keymap: &'a Keymap) -> Self {
        Self { buffer, keymap, is_zoomed_out: false, is_ascii: false, buttons: Vec::new(), cursor: None }
    }
}
