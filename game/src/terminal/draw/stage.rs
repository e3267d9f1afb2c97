//! The layout that every game shares: the board, a panel beside it, a message and the keys.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::board::{self, Window};
use super::overview::Overview;
use super::{Dialog, Hud, KeyBar, centered, panel, put, wrapped};
use crate::play::{Command, KeyHint, Pointer, Touch};
use crate::scene::{Message, Scene};
use crate::terminal::Frame;

const WIDEST_PANEL: u16 = 32;
const WIDEST_FOOTER: u16 = 100;
const NARROWEST_BOARD: u16 = 22;
/// The last keys of a list, rules and quit, stay when the others do not fit.
const ESSENTIAL_KEYS: usize = 2;
/// Left free above the board where possible, so that an ending covers nothing.
const DIALOG_ROOM: u16 = 7;
const LONGEST_MESSAGE: usize = 3;

/// Remembers the scrolling between frames.
#[derive(Default)]
pub struct Stage {
    window: Window,
    board: Rect,
}

impl Stage {
    /// The middle of a character of the last frame, in cells of its board.
    pub fn pointer(&self, touch: Touch, at: Position) -> Pointer {
        let cells = |at: u16, frame: u16, scale: u16, origin: u16| {
            (f32::from(at) - f32::from(frame) - 0.5) / f32::from(scale.max(1)) + f32::from(origin)
        };
        let Window { origin, scale, .. } = self.window;
        Pointer {
            touch,
            x: cells(at.x, self.board.x, 2 * scale, origin.x),
            y: cells(at.y, self.board.y, scale, origin.y),
        }
    }

    pub fn draw(&mut self, frame: &mut Frame, scene: &Scene, hud: &Hud) {
        let buffer = &mut *frame.buffer;
        let screen = buffer.area;
        let has_panel = screen.width >= scene.panel_width + 1 + NARROWEST_BOARD;
        let footer_width = screen.width.min(WIDEST_FOOTER);
        let board_room = screen.width - if has_panel { scene.panel_width + 1 } else { 0 };
        let mut keys = key_bar(&hud.keys, footer_width, screen.height);
        let rows_beside_keys = screen.height.saturating_sub(keys.height() + 3 + u16::from(!has_panel));
        if scene.width > board_room.saturating_sub(2) / 2 || scene.height > rows_beside_keys {
            let (own, last) = hud.keys.split_at(hud.keys.len().saturating_sub(ESSENTIAL_KEYS));
            keys = key_bar(&[own, &[frame.keymap.hint(Command::Zoom)], last].concat(), footer_width, screen.height);
        }
        let footer_height = keys.height() + 1 + u16::from(!has_panel);
        let room = Rect { height: screen.height.saturating_sub(footer_height), ..screen };

        self.window = self.window.follow(scene, board_room.saturating_sub(2), room.height.saturating_sub(2));
        let scrolls = !self.window.shows_all(scene);
        let whole = Overview::fitting(scene, board_room, room.height).filter(|_| scrolls && frame.is_zoomed_out);
        let Size { width, height } = whole.map_or(self.window.framed_size(), |w| Size::new(w.width, w.height));

        let widest_panel = if scrolls { WIDEST_PANEL.max(scene.panel_width) } else { scene.panel_width };
        let panel_width = if has_panel { (room.width - width - 1).min(widest_panel) } else { 0 };
        let side = Side::new(scene, hud, panel_width, room.height, scrolls && whole.is_none());
        let panel_height = if has_panel { side.height() } else { 0 };
        let mut content = centered(room, width + panel_width + u16::from(has_panel), height.max(panel_height));
        content.y = content.y.max(DIALOG_ROOM.min(room.height - content.height));
        let board = Rect { width, height, ..content }.intersection(room);
        match whole {
            Some(whole) => whole.draw(buffer, board.x, board.y, scene, None),
            None => board::draw(buffer, board, scene, self.window),
        }
        let mut footer = Rect { y: content.bottom(), height: footer_height, ..centered(screen, footer_width, 0) };
        if has_panel {
            side.draw(buffer, Rect { x: board.right() + 1, width: panel_width, ..content }, scene, self.window);
        } else {
            put(buffer, footer, 0, &panel::fact_summary(hud.facts.iter().chain(&scene.facts)));
            footer.y += 1;
        }
        let extra_lines = wrapped(&hud.message.text, footer.width).len().clamp(1, LONGEST_MESSAGE) as u16 - 1;
        footer.y += extra_lines.min(room.bottom().saturating_sub(content.bottom()));
        draw_message(buffer, footer, &hud.message);
        self.board = board;
        keys.draw(frame, Rect { y: footer.y + 1, ..footer }, hud.has_buttons);
        if let Some(dialog) = &hud.dialog {
            let focus_row = match whole {
                Some(_) => (u32::from(scene.focus.y) * u32::from(height) / u32::from(scene.height)) as u16,
                None => scene.focus.y.saturating_sub(self.window.origin.y) * self.window.scale + 1,
            };
            let place =
                place_dialog(dialog, screen, room, Rect { height: content.height, ..board }, board.y + focus_row);
            dialog.draw(frame, place, hud.has_buttons);
        }
    }
}

fn key_bar(keys: &[KeyHint], width: u16, screen_height: u16) -> KeyBar {
    let all = KeyBar::new(keys, width);
    if all.height() <= screen_height / 3 {
        all
    } else {
        KeyBar::new(&keys[keys.len().saturating_sub(ESSENTIAL_KEYS)..], width)
    }
}

/// The message ends on the footer's first row, so with no room a long one covers the board rather than moving it.
fn draw_message(buffer: &mut Buffer, footer: Rect, message: &Message) {
    let lines = wrapped(&message.text, footer.width);
    let shown = &lines[..lines.len().min(LONGEST_MESSAGE)];
    for (y, text) in (0..=footer.y).rev().zip(shown.iter().rev()) {
        let row = Rect { y, height: 1, ..footer };
        put(buffer, row, 0, &Line::styled(" ".repeat(row.width.into()), ratatui::style::Style::reset()));
        let line = Line::styled(text, message.tone.style());
        put(buffer, centered(row, line.width() as u16, 1), 0, &line);
    }
}

/// Clear of the board where there is room, and else on the half that the focus is not in.
fn place_dialog(dialog: &Dialog, screen: Rect, room: Rect, board: Rect, focus_row: u16) -> Rect {
    let Size { width, height } = dialog.size(screen);
    let (width, height) = (width.min(screen.width), height.min(screen.height));
    let over_board = (board.x + board.width / 2).saturating_sub(width / 2).min(board.right().saturating_sub(width));
    let x = if board.y >= height || width > board.width { (screen.width - width) / 2 } else { over_board };
    let y = if board.y >= height {
        board.y - height
    } else if focus_row < room.height / 2 {
        board.bottom().min(room.bottom().saturating_sub(height + 1))
    } else {
        u16::from(board.y == 0)
    };
    Rect::new(x, y, width, height)
}

/// The panel: the title and facts, then the overview if there is one, then the legend.
struct Side {
    head: Vec<Line<'static>>,
    overview: Option<Overview>,
    legend: Vec<Line<'static>>,
    rows: u16,
}

impl Side {
    fn new(scene: &Scene, hud: &Hud, width: u16, rows: u16, with_overview: bool) -> Self {
        let mut head: Vec<Line> =
            wrapped(&hud.title, width).into_iter().take(2).map(|line| line.bold().into()).collect();
        head.extend(hud.facts.iter().chain(&scene.facts).flat_map(|fact| panel::fact_lines(fact, width)));
        let left = usize::from(rows).saturating_sub(head.len());
        let wanted = Overview::fitting(scene, width, left as u16).filter(|_| with_overview);
        let legend_rows = left.saturating_sub(wanted.map_or(1, |overview| overview.height.into()));
        let mut legend = panel::legend_lines(&scene.legend, width, legend_rows);
        if with_overview && legend.len() < legend_rows {
            legend.extend(board::mark_example(scene));
        }
        let spare = left.saturating_sub(legend.len()).max(left / 2) as u16;
        Self { head, overview: wanted.and_then(|_| Overview::fitting(scene, width, spare)), legend, rows }
    }

    fn legend_row(&self) -> u16 {
        self.head.len().min(self.rows.into()) as u16 + self.overview.map_or(1, |overview| overview.height)
    }

    fn height(&self) -> u16 {
        (self.legend_row() + self.legend.len() as u16).min(self.rows)
    }

    fn draw(&self, buffer: &mut Buffer, area: Rect, scene: &Scene, window: Window) {
        let rows = (0..area.height).zip(&self.head).chain((self.legend_row()..).zip(&self.legend));
        for (row, line) in rows {
            put(buffer, area, row, line);
        }
        if let Some(overview) = self.overview {
            overview.draw(buffer, area.x, area.y + self.head.len() as u16, scene, Some(window));
        }
    }
}
