//! Drawing into a buffer of any size. Nothing here reads input or changes a game.

mod board;
mod dialog;
mod key_bar;
mod overview;
mod panel;
mod preview;
mod stage;

pub use dialog::{Dialog, Help};
pub use key_bar::{KeyBar, KeyHint, clicked};
pub use preview::preview;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::Line;
pub use stage::{Dressing, Stage};

use crate::text::printable;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
}

impl Tone {
    pub fn style(self) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Good => Style::new().fg(Color::Green).bold(),
            Self::Bad => Style::new().fg(Color::Red).bold(),
        }
    }
}

/// A line for the player, under the board.
#[derive(Clone, Debug, Default)]
pub struct Message {
    pub text: String,
    pub tone: Tone,
}

impl Message {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), tone: Tone::Plain }
    }

    /// Makes a sentence of an error's words.
    pub fn bad(cause: impl std::fmt::Display) -> Self {
        let cause = cause.to_string();
        let mut letters = cause.chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        Self { text: first.chain(letters).chain(['.']).collect(), tone: Tone::Bad }
    }
}

/// Writes one line of `area`, cut off at its edges and the buffer's.
pub fn put(buffer: &mut Buffer, area: Rect, row: u16, line: &Line) {
    let area = area.intersection(buffer.area);
    if row < area.height && area.width > 0 {
        buffer.set_line(area.x, area.y + row, line, area.width);
    }
}

pub fn wrapped(text: &str, width: u16) -> Vec<String> {
    textwrap::wrap(&printable(text), usize::from(width).max(1)).into_iter().map(String::from).collect()
}

/// A rectangle of at most the given size, in the middle of `area`.
pub fn centered(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

pub fn frame() -> ratatui::widgets::Block<'static> {
    ratatui::widgets::Block::bordered()
        .border_type(ratatui::widgets::BorderType::Rounded)
        .border_style(Style::new().dim())
}
