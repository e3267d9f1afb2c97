//! The table beside the world: a legend, who is flying, and the best times.

use std::cmp::Reverse;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::{Racer, Theatre};
use crate::physics::event::seconds;
use crate::physics::world::TOKENS;
use crate::profile::{Tile, TileKind};
use crate::terminal::draw::put;

/// A tall table shows more, in up to a third of its rows.
const BEST_TIMES_SHOWN: usize = 5;

impl Theatre<'_> {
    /// A line for each label, the fastest first.
    pub fn best_times(&self) -> Vec<String> {
        let mut times: Vec<_> = self.best_ticks.iter().collect();
        times.sort_by_key(|&(_, ticks)| ticks);
        times.into_iter().map(|(label, &ticks)| format!("{label:20} {:>4.1} s", seconds(ticks))).collect()
    }

    pub(super) fn draw_table(&self, buffer: &mut Buffer, area: Rect) {
        let lines = self.table_lines(area.height.into());
        for (row, line) in (0..area.height).zip(&lines) {
            put(buffer, area, row, line);
        }
    }

    /// The racers with the most tokens get the rows that the rest leaves free.
    fn table_lines(&self, rows: usize) -> Vec<Line<'static>> {
        let mut racers: Vec<_> = self.frame.racers.iter().collect();
        racers.sort_by_key(|racer| Reverse(racer.player.token));
        let mut lines = vec![
            Line::from(self.title.clone().bold()),
            self.legend(),
            Line::default(),
            Line::from(format!("Flying: {}", racers.len()).bold()),
        ];
        let footer = self.best_time_lines(BEST_TIMES_SHOWN.max(rows / 3));
        let free_rows = rows.saturating_sub(lines.len() + footer.len());
        for racer in racers.into_iter().take(free_rows) {
            lines.push(self.racer_line(racer));
        }
        lines.extend(footer);
        lines
    }

    fn legend(&self) -> Line<'static> {
        Line::from(vec![
            glyph_span(self.profile.tile(TileKind::PhysicsToken)),
            Span::raw(" token, "),
            glyph_span(self.profile.tile(TileKind::PhysicsMine)),
            Span::raw(" mine, "),
            glyph_span(self.profile.tile(TileKind::PhysicsRepulsor)),
            Span::raw(" repel"),
        ])
    }

    fn racer_line(&self, racer: &Racer) -> Line<'static> {
        let taken = "●".repeat(racer.player.token);
        let missing = "·".repeat(TOKENS - racer.player.token);
        let whole_seconds = seconds(racer.ticks) as u64;
        let text = format!(" {:15.15} {taken}{missing}{whole_seconds:>3}s", racer.label);
        Line::from(vec![glyph_span(&self.badge(racer)), Span::raw(text)])
    }

    fn best_time_lines(&self, most: usize) -> Vec<Line<'static>> {
        let mut lines = vec![Line::default(), Line::from("Best times".bold())];
        lines.extend(self.best_times().into_iter().take(most).map(Line::from));
        lines
    }
}

fn glyph_span(tile: &Tile) -> Span<'static> {
    Span::styled(tile.glyph.to_string(), tile.style())
}
