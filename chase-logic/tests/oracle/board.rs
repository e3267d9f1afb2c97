//! Random grids, and random pieces on them.

use chase_logic::{Grid, Portal, Pos};
use proptest::prelude::*;
use proptest::sample::select;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Many lie on or beside the edge of a tile.
pub const SIDES: &[u16] = &[1, 2, 3, 7, 8, 9, 15, 16, 17, 30, 31, 32, 33, 63, 64, 65];
pub const SMALL_SIDES: &[u16] = &[1, 2, 3, 7, 8, 9];

#[derive(Debug)]
pub struct Board {
    pub grid: Grid,
    pub rng: ChaCha8Rng,
}

impl Board {
    /// Now and then a wall, or a cell outside the grid.
    pub fn any_cell(&mut self) -> Pos {
        match self.rng.random_range(0..40) {
            0 => Pos::new(self.grid.width(), 0),
            1 => Pos::new(u16::MAX, u16::MAX),
            _ => Pos::new(self.rng.random_range(0..self.grid.width()), self.rng.random_range(0..self.grid.height())),
        }
    }

    pub fn any_portal(&mut self) -> Portal {
        Portal { entry: self.any_cell(), landing: self.any_cell() }
    }

    /// No two on one cell.
    pub fn enemies(&mut self) -> Vec<Pos> {
        let mut enemies = Vec::new();
        for _ in 0..self.rng.random_range(0..40) {
            let cell = self.any_cell();
            if !enemies.contains(&cell) {
                enemies.push(cell);
            }
        }
        enemies
    }

    /// Every cell, with one more row and column outside the grid.
    pub fn cells_and_margin(&self) -> impl Iterator<Item = Pos> {
        (0..=self.grid.height()).flat_map(|y| (0..=self.grid.width()).map(move |x| Pos::new(x, y)))
    }
}

pub fn boards(sides: &'static [u16]) -> impl Strategy<Value = Board> {
    (select(sides), select(sides), 0..45_u32, any::<u64>()).prop_map(|(width, height, percent_walls, seed)| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let grid = Grid::from_fn(width, height, |_| !rng.random_ratio(percent_walls, 100));
        Board { grid, rng }
    })
}
