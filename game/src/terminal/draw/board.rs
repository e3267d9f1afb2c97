//! The field in a frame: scrolled to its focus, with what lies outside marked on the frame.

use chase_logic::Pos;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::{frame, put};
use crate::scene::{Canvas, Scene};

/// Further out than this, only the most important landmark is marked.
const MARKED_DISTANCE: u16 = 30;

const LARGEST_SCALE: u16 = 6;

/// The cells in view.
#[derive(Clone, Copy, Default)]
pub struct Window {
    pub origin: Pos,
    pub columns: u16,
    pub rows: u16,
    /// The rows that a cell is high. It is twice as many columns wide.
    pub scale: u16,
}

impl Window {
    /// Scrolls no further than it must to keep the focus in the middle third, so that most moves redraw few cells.
    pub fn follow(self, scene: &Scene, width: u16, rows: u16) -> Self {
        let scroll = |origin: u16, focus: u16, shown: u16, whole: u16| {
            let margin = shown / 3;
            let kept = origin.min(focus.saturating_sub(margin)).max((focus + margin + 1).saturating_sub(shown));
            let is_jump = kept.abs_diff(origin) > 1 || self.rows == 0;
            (if is_jump { focus.saturating_sub(shown / 2) } else { kept }).min(whole - shown)
        };
        let scale = scene
            .picture
            .as_ref()
            .map_or(1, |_| (width / 2 / scene.width).min(rows / scene.height).clamp(1, LARGEST_SCALE));
        let (columns, rows) = ((width / 2).min(scene.width), rows.min(scene.height));
        let x = scroll(self.origin.x, scene.focus.x, columns, scene.width);
        let y = scroll(self.origin.y, scene.focus.y, rows, scene.height);
        Self { origin: Pos::new(x, y), columns, rows, scale }
    }

    pub fn framed_size(self) -> Size {
        Size::new(2 * self.columns * self.scale + 2, self.rows * self.scale + 2)
    }

    pub fn shows_all(self, scene: &Scene) -> bool {
        (self.columns, self.rows) == (scene.width, scene.height)
    }
}

/// `area` holds the window and its frame.
pub fn draw(buffer: &mut Buffer, area: Rect, scene: &Scene, window: Window) {
    if window.columns == 0 || window.rows == 0 {
        return;
    }
    frame().render(area, buffer);
    let inside = area.inner(Margin::new(1, 1));
    if let Some(picture) = scene.picture.as_ref().filter(|_| window.scale > 1) {
        return picture(&mut Canvas::new(buffer, inside, window.scale));
    }
    for row in 0..window.rows {
        for column in 0..window.columns {
            let tile = scene.tile(Pos::new(window.origin.x + column, window.origin.y + row));
            buffer.set_stringn(inside.x + 2 * column, inside.y + row, tile.padded(), 2, tile.style());
        }
    }
    if !window.shows_all(scene) {
        open_cut_edges(buffer, area, scene, window);
        mark_landmarks(buffer, area, scene, window);
    }
}

/// Dashes the sides of the frame past which the field goes on.
fn open_cut_edges(buffer: &mut Buffer, area: Rect, scene: &Scene, window: Window) {
    let inside = area.inner(Margin::new(1, 1));
    let Pos { x, y } = window.origin;
    let edges = [
        (y > 0, Rect { y: area.y, height: 1, ..inside }, "╌"),
        (y + window.rows < scene.height, Rect { y: inside.bottom(), height: 1, ..inside }, "╌"),
        (x > 0, Rect { x: area.x, width: 1, ..inside }, "╎"),
        (x + window.columns < scene.width, Rect { x: inside.right(), width: 1, ..inside }, "╎"),
    ];
    for (_, edge, dash) in edges.into_iter().filter(|&(is_cut, ..)| is_cut) {
        for position in edge.positions() {
            buffer[position].set_symbol(dash);
        }
    }
}

/// Above and below the field a mark has room for how many rows further out it is.
fn mark_landmarks(buffer: &mut Buffer, area: Rect, scene: &Scene, window: Window) {
    let last = Pos::new(window.origin.x + window.columns - 1, window.origin.y + window.rows - 1);
    let mut marks = Vec::new();
    for (order, (pos, tile)) in (scene.landmarks)().enumerate() {
        let edge = Pos::new(pos.x.clamp(window.origin.x, last.x), pos.y.clamp(window.origin.y, last.y));
        let beyond = pos.x.abs_diff(edge.x).max(pos.y.abs_diff(edge.y));
        if beyond > 0 && (beyond <= MARKED_DISTANCE || order == 0) {
            marks.push((if order == 0 { 0 } else { beyond }, beyond, pos, edge, tile));
        }
    }
    marks.sort_by_key(|&(rank, ..)| std::cmp::Reverse(rank));
    for (_, beyond, pos, edge, tile) in marks {
        let along = |pos: u16, edge: u16, origin: u16, scale: u16, far_side: u16| match pos.cmp(&edge) {
            std::cmp::Ordering::Less => 0,
            std::cmp::Ordering::Equal => 1 + scale * (pos - origin),
            std::cmp::Ordering::Greater => far_side,
        };
        let x = along(pos.x, edge.x, window.origin.x, 2, area.width - 1);
        let y = along(pos.y, edge.y, window.origin.y, 1, area.height - 1);
        let text = match (pos.x == edge.x, tile.glyph.width()) {
            (true, 1) => format!("{}{}", tile.glyph, char::from_digit(beyond.into(), 10).unwrap_or('+')),
            (true, _) => tile.padded().into(),
            (false, 1) => tile.glyph.to_string(),
            (false, _) => "•".into(),
        };
        put(buffer, Rect { x: area.x + x, width: 2, ..area }, y, &Line::styled(text, tile.style().not_dim()));
    }
}

/// A line for the legend that explains the marks.
pub fn mark_example(scene: &Scene) -> Option<Line<'static>> {
    let (_, tile) = (scene.landmarks)().take(2).last().filter(|(_, tile)| tile.glyph.width() == 1)?;
    Some(Line::from_iter([Span::styled(format!("{}3", tile.glyph), tile.style()), " 3 rows beyond".into()]))
}
