//! Marks that lie on a position: danger, a hint, a route.

use chase_logic::{Direction, Pos};
use rustc_hash::FxHashMap;

use crate::profile::Tile;

/// A mark with no background of its own keeps that of the cell under it.
#[derive(Default)]
pub struct Layer(FxHashMap<Pos, Tile>);

impl Layer {
    pub fn of(cells: impl IntoIterator<Item = Pos>, mark: &Tile) -> Self {
        Self(cells.into_iter().map(|cell| (cell, mark.clone())).collect())
    }

    pub fn at(&self, cell: Pos) -> Option<&Tile> {
        self.0.get(&cell)
    }
}

pub fn arrow(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "↑",
        Direction::Left => "←",
        Direction::Down => "↓",
        Direction::Right => "→",
    }
}
