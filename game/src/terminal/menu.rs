//! A list to choose from, with a picture of the entry in hand beside it.

use chase_logic::Direction;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::draw::{Help, KeyBar, Message, centered, clicked, put, wrapped};
use super::{Input, Leave, Screen};
use crate::scene::{Key, Touch};
use crate::text::printable;

const LARGEST: (u16, u16) = (110, 36);
const WIDEST_LABEL: usize = 26;

#[derive(Clone, Default)]
pub struct Entry {
    pub label: String,
    /// Stands at the right of the label.
    pub detail: String,
    /// Stands under the list while the entry is in hand.
    pub about: String,
    /// Whether left and right choose it too.
    pub is_setting: bool,
}

impl Entry {
    pub fn new(label: &str, about: &str) -> Self {
        Self { label: label.into(), detail: String::new(), about: about.into(), is_setting: false }
    }

    pub fn setting(label: &str, value: impl std::fmt::Display) -> Self {
        Self {
            detail: format!("{:>10}", format!("◂ {value} ▸")),
            is_setting: true,
            ..Self::new(label, "Left and right change it.")
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    Entry(usize),
    Back,
    Quit,
}

pub type Preview<'a> = Box<dyn Fn(usize, &mut Buffer, Rect) + 'a>;

pub struct Menu<'a> {
    pub selected: usize,
    /// Shown in place of the entry's words until the next key.
    pub message: Option<Message>,
    /// Whether a setting was chosen with the left key.
    pub turns_back: bool,
    title: String,
    entries: Vec<Entry>,
    preview: Preview<'a>,
    /// The first entry in view, and where the list was drawn.
    first: usize,
    list: Rect,
    buttons: Vec<(Rect, Key)>,
}

impl<'a> Menu<'a> {
    /// There must be an entry.
    pub fn new(title: impl Into<String>, entries: Vec<Entry>, preview: Preview<'a>) -> Self {
        Self {
            selected: 0,
            message: None,
            turns_back: false,
            title: title.into(),
            entries,
            preview,
            first: 0,
            list: Rect::ZERO,
            buttons: Vec::new(),
        }
    }

    fn row(&self, index: usize, label_width: usize) -> Line<'static> {
        let Entry { label, detail, .. } = &self.entries[index];
        let lines = wrapped(label, label_width as u16);
        let label = if lines.len() > 1 {
            wrapped(label, label_width as u16 - 1).swap_remove(0) + "…"
        } else {
            lines.concat()
        };
        let gap = usize::from(self.list.width).saturating_sub(label.width() + detail.width() + 3);
        let (pointer, style) =
            if index == self.selected { ('▸', Style::new().reversed().bold()) } else { (' ', Style::new()) };
        Line::styled(format!("{pointer} {label}{}{detail} ", " ".repeat(gap)), style)
    }
}

impl Screen for Menu<'_> {
    type Outcome = Choice;

    fn draw(&mut self, buffer: &mut Buffer) {
        let page = centered(buffer.area, buffer.area.width.saturating_sub(2).min(LARGEST.0), LARGEST.1);
        let keys = KeyBar::new(&[("↑↓", "Choose"), ("Enter", "Open"), ("Esc", "Back"), ("q", "Quit")], page.width);
        let body = Rect { y: page.y + 2, height: page.height.saturating_sub(5 + keys.height()), ..page };
        let widest =
            |text: fn(&Entry) -> &String| self.entries.iter().map(|entry| text(entry).width()).max().unwrap_or(0);
        let label_width = widest(|entry| &entry.label).clamp(1, WIDEST_LABEL);
        self.list = Rect { width: ((label_width + widest(|entry| &entry.detail) + 5) as u16).min(body.width), ..body };
        let rows = usize::from(body.height);
        self.first = self.first.min(self.selected).max((self.selected + 1).saturating_sub(rows));

        let place = (self.entries.len() > rows).then(|| format!("  {} of {}", self.selected + 1, self.entries.len()));
        put(
            buffer,
            page,
            0,
            &Line::from_iter([format!("  {}", printable(&self.title)).bold(), place.unwrap_or_default().dim()]),
        );
        for (row, index) in (0..body.height).zip(self.first..self.entries.len()) {
            put(buffer, self.list, row, &self.row(index, label_width));
        }
        let beside = Rect { x: self.list.right() + 1, width: body.width.saturating_sub(self.list.width + 1), ..body };
        (self.preview)(self.selected, buffer, beside.intersection(buffer.area));
        let message = self.message.clone().unwrap_or_else(|| Message::plain(&self.entries[self.selected].about));
        for (row, text) in (1..3).zip(wrapped(&message.text, page.width)) {
            put(
                buffer,
                centered(page, text.width() as u16, page.height),
                body.height + 2 + row,
                &Line::styled(text, message.tone.style()),
            );
        }
        self.buttons = keys.draw(buffer, Rect { y: body.bottom() + 3, height: keys.height(), ..page }, false);
    }

    fn uses_mouse(&self) -> bool {
        true
    }

    fn handle(&mut self, input: Input) -> Option<Choice> {
        let key = match input {
            Input::Key(key) => key,
            Input::Mouse(Touch::Press, at) if self.list.contains(at) => {
                self.selected =
                    Some(self.first + usize::from(at.y - self.list.y)).filter(|&index| index < self.entries.len())?;
                Key::Enter
            }
            Input::Mouse(Touch::Press, at) => clicked(&self.buttons, at)?,
            _ => return None,
        };
        let (count, page) = (self.entries.len(), usize::from(self.list.height));
        self.message = None;
        self.selected = match (key, key.direction()) {
            (Key::Enter | Key::Char(' '), _) => return Some(Choice::Entry(self.selected)),
            (_, Some(side @ (Direction::Left | Direction::Right))) if self.entries[self.selected].is_setting => {
                self.turns_back = side == Direction::Left;
                return Some(Choice::Entry(self.selected));
            }
            (Key::Escape | Key::Char('m'), _) => return Some(Choice::Back),
            (Key::Char('q'), _) => return Some(Choice::Quit),
            (Key::BackTab, _) | (_, Some(Direction::Up)) => (self.selected + count - 1) % count,
            (Key::Tab, _) | (_, Some(Direction::Down)) => (self.selected + 1) % count,
            (Key::PageUp, _) => self.selected.saturating_sub(page),
            (Key::PageDown, _) => (self.selected + page).min(count - 1),
            (Key::Home, _) => 0,
            (Key::End, _) => count - 1,
            _ => self.selected,
        };
        None
    }
}

/// Lines to read, which a menu entry can open.
pub struct Page(Help);

impl Page {
    pub fn new(title: &'static str, lines: &[String]) -> Self {
        Self(Help::new(title, [lines.join("\n")]))
    }
}

impl Screen for Page {
    type Outcome = Leave;

    fn draw(&mut self, buffer: &mut Buffer) {
        self.0.draw(buffer);
    }

    fn handle(&mut self, input: Input) -> Option<Leave> {
        self.0.filter(input);
        (!self.0.is_open()).then_some(Leave::Back)
    }
}
