//! Boxes that lie over a screen: an ending, and the rules.

use chase_logic::Direction;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use super::{KeyBar, KeyHint, Tone, centered, frame, put, wrapped};
use crate::scene::{Key, Touch};
use crate::terminal::Input;

const DIALOG_TEXT_WIDTH: u16 = 56;
const HELP_TEXT_WIDTH: u16 = 74;

pub struct Dialog {
    pub heading: String,
    pub tone: Tone,
    pub lines: Vec<String>,
    pub keys: Vec<KeyHint>,
}

impl Dialog {
    fn contents(&self, screen: Rect) -> (Vec<String>, KeyBar) {
        let width = DIALOG_TEXT_WIDTH.min(screen.width.saturating_sub(4));
        (self.lines.iter().flat_map(|line| wrapped(line, width)).collect(), KeyBar::new(&self.keys, width))
    }

    /// Its width and height on this screen.
    pub fn size(&self, screen: Rect) -> (u16, u16) {
        let (lines, keys) = self.contents(screen);
        let widest = lines.iter().chain([&self.heading]).map(|line| Line::raw(line).width() as u16).max().unwrap_or(0);
        (widest.max(keys.width()) + 4, lines.len() as u16 + keys.height() + 2)
    }

    pub fn draw(&self, buffer: &mut Buffer, area: Rect, has_buttons: bool) -> Vec<(Rect, Key)> {
        let (lines, keys) = self.contents(buffer.area);
        let inside = open_box(buffer, area, &self.heading, self.tone);
        for (row, line) in (0..).zip(&lines) {
            let line = Line::raw(line);
            put(buffer, centered(inside, line.width() as u16, inside.height), row, &line);
        }
        keys.draw(buffer, Rect { y: inside.y + lines.len() as u16, ..inside }.intersection(inside), has_buttons)
    }
}

fn open_box(buffer: &mut Buffer, area: Rect, heading: &str, tone: Tone) -> Rect {
    let area = area.intersection(buffer.area);
    split_wide_glyphs_beside(buffer, area);
    Clear.render(area, buffer);
    let title = Line::from(format!(" {heading} ")).style(tone.style().bold()).centered();
    frame()
        .border_style(tone.style().remove_modifier(ratatui::style::Modifier::BOLD))
        .title(title)
        .render(area, buffer);
    area.inner(Margin::new(2, 1))
}

/// A wide glyph that starts left of a box would cover its border.
fn split_wide_glyphs_beside(buffer: &mut Buffer, area: Rect) {
    let Some(left) = area.x.checked_sub(1) else { return };
    for y in area.top()..area.bottom() {
        if let Some(cell) = buffer.cell_mut((left, y)).filter(|cell| Line::raw(cell.symbol()).width() > 1) {
            cell.set_symbol(" ");
        }
    }
}

/// Paragraphs that scroll where they do not fit. The default one is closed.
#[derive(Default)]
pub struct Help {
    title: &'static str,
    paragraphs: Vec<String>,
    scroll: usize,
    is_open: bool,
}

impl Help {
    pub fn new(title: &'static str, paragraphs: impl IntoIterator<Item = impl ToString>) -> Self {
        Self {
            title,
            paragraphs: paragraphs.into_iter().map(|text| text.to_string()).collect(),
            scroll: 0,
            is_open: true,
        }
    }

    /// While open it takes every key and click, to scroll or to close. Returns the input that is left for the screen.
    pub fn filter(&mut self, input: Input) -> Option<Input> {
        match input {
            _ if !self.is_open => return Some(input),
            Input::Key(Key::Arrow(Direction::Down) | Key::PageDown) => self.scroll += 1,
            Input::Key(Key::Arrow(Direction::Up) | Key::PageUp) => self.scroll = self.scroll.saturating_sub(1),
            Input::Key(_) | Input::Mouse(Touch::Press, _) => self.is_open = false,
            Input::Mouse(..) | Input::Tick => return Some(input),
        }
        None
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn draw(&mut self, buffer: &mut Buffer) {
        if !self.is_open {
            return;
        }
        let width = HELP_TEXT_WIDTH.min(buffer.area.width.saturating_sub(4));
        let lines: Vec<String> = self
            .paragraphs
            .iter()
            .flat_map(|text| text.lines().flat_map(move |line| wrapped(line, width)).chain([String::new()]))
            .collect();
        let area = centered(buffer.area, width + 4, lines.len() as u16 + 3);
        let inside = open_box(buffer, area, self.title, Tone::Plain);
        let rows = inside.height.saturating_sub(1);
        let hidden = lines.len().saturating_sub(rows.into());
        self.scroll = self.scroll.min(hidden);
        for (row, line) in (0..rows).zip(&lines[self.scroll..]) {
            put(buffer, inside, row, &Line::styled(line, Style::new()));
        }
        let footer = if hidden > 0 { "↑↓ scroll, any other key closes" } else { "Any key closes" };
        put(buffer, inside, rows, &Line::from(footer.dim()));
    }
}
