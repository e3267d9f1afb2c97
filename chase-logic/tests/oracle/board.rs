//! Random grids, and random pieces on them.

use chase_logic::{Direction, Grid, Portal, Pos};
use proptest::prelude::*;
use proptest::sample::select;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Many lie on or beside the edge of a tile.
pub const SIDES: &[u16] = &[1, 2, 3, 7, 8, 9, 15, 16, 17, 30, 31, 32, 33, 63, 64, 65];
/// Large enough for long searches, and for floods that stop early.
pub const LARGE_SIDES: &[u16] = &[24, 40, 64, 71, 130];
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

    /// At most `reach` columns and rows from `centre`. It may be outside the grid.
    pub fn cell_near(&mut self, centre: Pos, reach: i16) -> Pos {
        let mut near = |coordinate: u16| coordinate.wrapping_add_signed(self.rng.random_range(-reach..=reach));
        Pos::new(near(centre.x), near(centre.y))
    }

    /// An open one, unless they are rare.
    pub fn open_cell(&mut self) -> Pos {
        let cells: Vec<Pos> = (0..20).map(|_| self.any_cell()).collect();
        cells.iter().copied().find(|&cell| self.grid.is_open(cell)).unwrap_or(cells[0])
    }

    /// Opens a wall or shuts an open cell, and returns whether it is meant to be open now.
    pub fn toggle(&mut self, cell: Pos) -> bool {
        let open = !self.grid.is_open(cell);
        self.grid.set_open(cell, open);
        open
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
        let grid = match seed % 4 {
            0 => blocks(width, height, percent_walls, &mut rng),
            1 => maze(width, height, &mut rng),
            _ => Grid::from_fn(width, height, |_| !rng.random_ratio(percent_walls, 100)),
        };
        Board { grid, rng }
    })
}

/// Walls of 4 by 3 cells, which leave large rooms.
fn blocks(width: u16, height: u16, percent_walls: u32, rng: &mut ChaCha8Rng) -> Grid {
    let coarse = Grid::from_fn(width, height, |_| !rng.random_ratio(percent_walls, 100));
    Grid::from_fn(width, height, |pos| coarse.is_open(Pos::new(pos.x / 4, pos.y / 3)))
}

/// One without loops, so that every corridor is a dead end.
fn maze(width: u16, height: u16, rng: &mut ChaCha8Rng) -> Grid {
    let mut grid = Grid::from_fn(width, height, |pos| pos == Pos::default());
    let mut trail = vec![Pos::default()];
    while let Some(cell) = trail.pop() {
        let mut directions = Direction::ALL;
        directions.shuffle(rng);
        for direction in directions {
            let next = cell.step(direction).step(direction);
            if grid.contains(next) && !grid.is_open(next) {
                grid.set_open(cell.step(direction), true);
                grid.set_open(next, true);
                trail.push(next);
            }
        }
    }
    grid
}
