//! A graph of a few lines, with its caption above it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::put;
use crate::scene::{Canvas, Chart};

pub const MOST_ROWS: u16 = 12;
const FEWEST_ROWS: u16 = 4;
/// For the values at the top and the bottom.
const AXIS_WIDTH: u16 = 3;

/// It is left out where there is no room.
pub fn draw(buffer: &mut Buffer, area: Rect, chart: &Chart) {
    let area = area.intersection(buffer.area);
    let highest =
        chart.lines.iter().flat_map(|(_, values)| values).copied().max().unwrap_or(0).max(10).next_multiple_of(10);
    let axis_width = AXIS_WIDTH.max(highest.to_string().len() as u16 + 1);
    if area.height < FEWEST_ROWS || area.width < axis_width + 2 {
        return;
    }
    put(buffer, area, 0, &chart.caption.dim().into());
    for row in 1..area.height {
        let value = if row == 1 {
            highest.to_string()
        } else if row == area.height - 1 {
            "0".into()
        } else {
            String::new()
        };
        put(buffer, area, row, &format!("{value:>0$}│", usize::from(axis_width - 1)).dim().into());
    }
    let plot = Rect::new(area.x + axis_width, area.y + 1, area.width - axis_width, area.height - 1);
    draw_lines(&mut Canvas::new(buffer, plot, 1), plot, chart, highest);
}

/// Without colours a line is made of its glyph.
fn draw_lines(canvas: &mut Canvas, plot: Rect, chart: &Chart, highest: u32) {
    let bottom = 2 * u32::from(plot.height) - 1;
    for (tile, values) in &chart.lines {
        for column in 0..plot.width {
            let Some(value) = values.get(usize::from(column) * chart.length / usize::from(plot.width - 1)) else {
                break;
            };
            let y = (bottom - (value * bottom + highest / 2) / highest) as i32;
            match tile.tint() {
                Some(color) => canvas.fill([column.into(), y, 1, 1], Some(color)),
                None => canvas.write(column.into(), y, &tile.glyph),
            }
        }
    }
}
