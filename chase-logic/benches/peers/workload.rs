//! Seeded maps, and what happens on them.

use chase_logic::{Direction, DistanceField, Grid, Pos};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub enum Layout {
    /// This many, on random cells.
    Walls(usize),
    /// Walls on a random fifth of the cells.
    FifthWalled,
    Maze,
}

pub struct Workload {
    pub name: &'static str,
    pub side: u16,
    pub layout: Layout,
    pub enemies: usize,
    pub maps: u64,
    pub turns: usize,
    pub queries: usize,
}

pub struct Map {
    pub grid: Grid,
    pub enemies: Vec<Pos>,
    /// A target that moves one cell a turn, as a player does.
    pub walk: Vec<Pos>,
    /// A target that lands anywhere, so that nothing carries over between turns.
    pub jumps: Vec<Pos>,
    pub queries: Vec<(Pos, Pos)>,
}

impl Workload {
    pub fn all_maps(&self) -> Vec<Map> {
        (0..self.maps).map(|seed| self.map(seed)).collect()
    }

    pub fn map(&self, seed: u64) -> Map {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut cells: Vec<_> = (0..self.side).flat_map(|y| (0..self.side).map(move |x| Pos::new(x, y))).collect();
        cells.shuffle(random);
        let grid = match self.layout {
            Layout::Walls(count) => walled(self.side, &cells[..count]),
            Layout::FifthWalled => walled(self.side, &cells[..cells.len() / 5]),
            Layout::Maze => maze(self.side, random),
        };
        let region = large_region(&grid, &cells);
        let enemies = region[..self.enemies].to_vec();
        let walk = random_walk(&grid, region[self.enemies], self.turns, random);
        let mut any_cell = || region[random.random_range(0..region.len())];
        let jumps = (0..self.turns / 4).map(|_| any_cell()).collect();
        let queries = (0..self.queries).map(|_| (any_cell(), any_cell())).collect();
        Map { grid, enemies, walk, jumps, queries }
    }
}

/// Connected cells that make over a third of `cells`, in their order.
pub fn large_region(grid: &Grid, cells: &[Pos]) -> Vec<Pos> {
    for &start in cells.iter().filter(|&&cell| grid.is_open(cell)) {
        let field = DistanceField::new(grid, start);
        let region: Vec<_> = cells.iter().copied().filter(|&cell| field.distance(cell).is_some()).collect();
        if region.len() > cells.len() / 3 {
            return region;
        }
    }
    panic!("the map has no large region");
}

fn random_walk(grid: &Grid, start: Pos, length: usize, random: &mut ChaCha8Rng) -> Vec<Pos> {
    let mut walk = Vec::new();
    let mut cell = start;
    for _ in 0..length {
        walk.push(cell);
        let neighbours = Direction::ALL.map(|direction| cell.step(direction));
        let open: Vec<_> = neighbours.into_iter().filter(|&to| grid.is_open(to)).collect();
        cell = *open.choose(random).expect("a cell of a large region has a neighbour");
    }
    walk
}

fn walled(side: u16, walls: &[Pos]) -> Grid {
    let mut grid = Grid::new(side, side);
    for &wall in walls {
        grid.set_open(wall, false);
    }
    grid
}

/// Carved depth first, with corridors one cell wide.
fn maze(side: u16, random: &mut ChaCha8Rng) -> Grid {
    let start = Pos::new(0, 0);
    let mut grid = Grid::from_fn(side, side, |pos| pos == start);
    let mut trail = vec![start];
    while let Some(&room) = trail.last() {
        let mut directions = Direction::ALL;
        directions.shuffle(random);
        let next_room = |direction| room.step(direction).step(direction);
        let is_uncarved = |cell| grid.contains(cell) && !grid.is_open(cell);
        if let Some(direction) = directions.into_iter().find(|&direction| is_uncarved(next_room(direction))) {
            grid.set_open(room.step(direction), true);
            grid.set_open(next_room(direction), true);
            trail.push(next_room(direction));
        } else {
            trail.pop();
        }
    }
    grid
}
