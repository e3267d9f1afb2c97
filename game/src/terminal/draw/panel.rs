//! The facts and the legend beside the board, as lines of a given width.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::wrapped;
use crate::profile::Tile;
use crate::scene::Fact;

pub fn fact_lines(fact: &Fact, width: u16) -> Vec<Line<'static>> {
    match fact {
        Fact::Check { depth, text, is_done } => {
            let line = Line::from(format!("{}{} {text}", " ".repeat(*depth), if *is_done { "[✓]" } else { "[ ]" }));
            vec![if *is_done { line.green() } else { line }]
        }
        Fact::Value(label, value) => match usize::from(width).checked_sub(label.width() + value.width() + 1) {
            Some(gap) => vec![Line::from_iter([label.dim(), " ".repeat(gap + 1).into(), value.clone().bold()])],
            None => {
                [Line::from(label.dim())].into_iter().chain(wrapped(value, width).into_iter().map(Line::from)).collect()
            }
        },
    }
}

/// For a terminal too narrow for a panel.
pub fn fact_summary<'a>(facts: impl Iterator<Item = &'a Fact>) -> Line<'static> {
    let spans = facts.flat_map(|fact| match fact {
        Fact::Check { text, .. } => [text.clone().into(), "  ".into()],
        Fact::Value(label, value) => [format!("{label} ").dim(), format!("{value}  ").bold()],
    });
    spans.collect()
}

/// In two columns, where one would be longer than `rows` and two fit.
pub fn legend_lines(legend: &[(Tile, String)], width: u16, rows: usize) -> Vec<Line<'static>> {
    let column = legend.iter().map(|(_, label)| label.width() + 4).max().unwrap_or(0);
    let per_line = if legend.len() > rows && 2 * column <= usize::from(width) + 1 { 2 } else { 1 };
    let entry = |(tile, label): &(Tile, String)| {
        [Span::styled(tile.padded().to_string(), tile.style()), format!(" {label:0$}", column - 3).into()]
    };
    legend.chunks(per_line).map(|entries| entries.iter().flat_map(entry).collect()).collect()
}
