//! The keys, along the bottom of every screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::put;
use crate::scene::Key;

/// A key's label and what it does.
pub type KeyHint = (&'static str, &'static str);

const GAP: u16 = 2;

/// Hints laid out in centred rows.
#[derive(Default)]
pub struct KeyBar {
    rows: Vec<Vec<KeyHint>>,
}

impl KeyBar {
    /// Takes as few rows as fit, and fills them evenly.
    pub fn new(hints: &[KeyHint], width: u16) -> Self {
        let widest = Self::filled(hints, width);
        let mut narrower = (width / 2..width).map(|width| Self::filled(hints, width));
        narrower.find(|bar| bar.height() == widest.height()).unwrap_or(widest)
    }

    fn filled(hints: &[KeyHint], width: u16) -> Self {
        let mut rows: Vec<Vec<KeyHint>> = Vec::new();
        for &hint in hints {
            match rows.last_mut() {
                Some(row) if row_width(row) + GAP + row_width(&[hint]) <= width => row.push(hint),
                _ => rows.push(vec![hint]),
            }
        }
        Self { rows }
    }

    pub fn height(&self) -> u16 {
        self.rows.len() as u16
    }

    pub fn width(&self) -> u16 {
        self.rows.iter().map(|row| row_width(row)).max().unwrap_or(0)
    }

    /// Returns where each single key stands, for a click to press it.
    pub fn draw(&self, buffer: &mut Buffer, area: Rect, as_buttons: bool) -> Vec<(Rect, Key)> {
        let draw_one = |(place, (label, meaning)): (Rect, KeyHint)| {
            let line = Line::from_iter([label.bold().cyan(), " ".into(), meaning.into()]);
            let key = key_labelled(label);
            if as_buttons && key.is_some() {
                let around = Rect { x: place.x.saturating_sub(1), width: place.width + 2, ..place };
                put(buffer, around, 0, &format!("[{:1$}]", "", place.width.into()).dim().into());
            }
            put(buffer, place.intersection(area), 0, &line.not_dim());
            Some((place, key?))
        };
        self.places(area).filter_map(draw_one).collect()
    }

    fn places(&self, area: Rect) -> impl Iterator<Item = (Rect, KeyHint)> {
        (area.y..).zip(&self.rows).flat_map(move |(y, row)| {
            row.iter().scan(area.x + area.width.saturating_sub(row_width(row)) / 2, move |x, &hint| {
                let place = Rect::new(*x, y, row_width(&[hint]), 1);
                *x = place.right().saturating_add(GAP);
                Some((place, hint))
            })
        })
    }
}

fn row_width(row: &[KeyHint]) -> u16 {
    row.iter().map(|(key, meaning)| (key.width() + 1 + meaning.width()) as u16 + GAP).sum::<u16>() - GAP
}

fn key_labelled(label: &str) -> Option<Key> {
    match label {
        "Space" => Some(Key::Char(' ')),
        "Enter" => Some(Key::Enter),
        "Esc" => Some(Key::Escape),
        _ => label.parse().ok().map(Key::Char),
    }
}

/// The key of the button under a click.
pub fn clicked(buttons: &[(Rect, Key)], at: ratatui::layout::Position) -> Option<Key> {
    buttons.iter().rfind(|(place, _)| place.contains(at)).map(|&(_, key)| key)
}
