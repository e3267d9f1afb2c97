//! The whole field in miniature, two pixels to a character.

use chase_logic::Pos;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::board::Window;
use super::frame;
use crate::profile::Tile;
use crate::scene::Scene;

#[derive(Clone, Copy)]
pub struct Overview {
    cells_per_pixel: u16,
    pub width: u16,
    pub height: u16,
}

impl Overview {
    /// The largest that fits, frame included.
    pub fn fitting(scene: &Scene, width: u16, height: u16) -> Option<Self> {
        if width < 5 || height < 4 {
            return None;
        }
        let scale = scene.width.div_ceil(width - 2).max(scene.height.div_ceil((height - 2).saturating_mul(2)));
        let (width, height) = (scene.width.div_ceil(scale) + 2, scene.height.div_ceil(2 * scale) + 2);
        Some(Self { cells_per_pixel: scale, width, height })
    }

    pub fn draw(self, buffer: &mut Buffer, x: u16, y: u16, scene: &Scene, window: Option<Window>) {
        let area = Rect::new(x, y, self.width, self.height);
        frame().render(area, buffer);
        let inside = area.inner(Margin::new(1, 1));
        let pixels = self.pixels(scene);
        let columns = usize::from(inside.width);
        for (index, position) in inside.positions().enumerate() {
            let upper = index / columns * 2 * columns + index % columns;
            let (symbol, style) = character(&pixels[upper], &pixels[upper + columns]);
            buffer[position].set_symbol(symbol).set_style(style);
        }
        if let Some(window) = window {
            self.mark_window(buffer, inside, window);
        }
    }

    /// Each pixel's tile and its importance: the terrain under its corner, unless a landmark lies in it.
    /// Where landmarks would cover the picture, only the first is drawn.
    fn pixels(self, scene: &Scene) -> Vec<(usize, Tile)> {
        let (scale, columns) = (self.cells_per_pixel, self.width - 2);
        let corners =
            (0..2 * (self.height - 2)).flat_map(|y| (0..columns).map(move |x| Pos::new(x * scale, y * scale)));
        let terrain = |corner: Pos| if corner.y < scene.height { scene.tile(corner) } else { Tile::default() };
        let mut pixels: Vec<_> = corners.map(|corner| (0, terrain(corner))).collect();
        let would_crowd = (scene.landmarks)().nth(pixels.len() / 3).is_some() && scale > 1;
        let shown = (scene.landmarks)().take(if would_crowd { 1 } else { usize::MAX });
        let (focus, landmarks) = (scene.tile(scene.focus), shown.map(|(pos, tile)| (pos, tile.clone())));
        for (order, (pos, tile)) in [(scene.focus, focus)].into_iter().chain(landmarks).enumerate() {
            let pixel = &mut pixels[usize::from(pos.y / scale) * usize::from(columns) + usize::from(pos.x / scale)];
            if pixel.0 == 0 {
                *pixel = (usize::MAX - order, tile);
            }
        }
        pixels
    }

    /// Thickens the frame beside the rows and columns that are in view.
    fn mark_window(self, buffer: &mut Buffer, inside: Rect, window: Window) {
        let scale = self.cells_per_pixel;
        let span = |first: u16, count: u16, scale: u16| first / scale..=(first + count.max(1) - 1) / scale;
        let mut thicken = |x, y, symbol| {
            buffer[(x, y)].set_symbol(symbol).set_style(Style::new().not_dim());
        };
        for row in span(window.origin.y, window.rows, 2 * scale) {
            thicken(inside.x - 1, inside.y + row, "┃");
            thicken(inside.right(), inside.y + row, "┃");
        }
        for column in span(window.origin.x, window.columns, scale) {
            thicken(inside.x + column, inside.y - 1, "━");
            thicken(inside.x + column, inside.bottom(), "━");
        }
    }
}

/// Half blocks where the tiles have colours, and otherwise the more important glyph.
fn character<'a>(upper: &'a (usize, Tile), lower: &'a (usize, Tile)) -> (&'a str, Style) {
    let tint = |(importance, tile): &(usize, Tile)| if *importance > 0 { tile.tint() } else { tile.color };
    let (_, tile) = std::cmp::max_by_key(lower, upper, |(importance, tile)| (*importance, !tile.glyph.is_empty()));
    match (tint(upper), tint(lower)) {
        (Some(upper), lower) => ("▀", Style::new().fg(upper).bg(lower.unwrap_or(Color::Reset))),
        (None, Some(lower)) => ("▄", Style::new().fg(lower)),
        (None, None) => ([" ", &tile.glyph, "•"][tile.glyph.width().min(2)], tile.style()),
    }
}
