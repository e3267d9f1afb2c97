//! Seeded maps, and what happens on them.

use chase_logic::{Direction, DistanceField, Grid, Pos};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub struct Workload {
    pub name: &'static str,
    pub side: u16,
    /// `None` makes a maze.
    pub walls: Option<usize>,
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
    pub fn map(&self, seed: u64) -> Map {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut cells: Vec<_> = (0..self.side).flat_map(|y| (0..self.side).map(move |x| Pos::new(x, y))).collect();
        cells.shuffle(random);
        let grid = self.walls.map_or_else(|| maze(self.side, random), |walls| walled(self.side, &cells[..walls]));
        let connected = cells.iter().filter(|&&cell| grid.is_open(cell)).find_map(|&cell| {
            let field = DistanceField::new(&grid, cell);
            let reached: Vec<_> = cells.iter().copied().filter(|&cell| field.distance(cell).is_some()).collect();
            (reached.len() > cells.len() / 3).then_some(reached)
        });
        let connected = connected.expect("one large region");
        let step = |&cell: &Pos| {
            let open: Vec<_> =
                Direction::ALL.map(|way| cell.step(way)).into_iter().filter(|&to| grid.is_open(to)).collect();
            open.choose(random).copied()
        };
        let walk = std::iter::successors(Some(connected[self.enemies]), step).take(self.turns).collect();
        let mut any = || connected[random.random_range(0..connected.len())];
        Map {
            enemies: connected[..self.enemies].to_vec(),
            walk,
            jumps: (0..self.turns / 4).map(|_| any()).collect(),
            queries: (0..self.queries).map(|_| (any(), any())).collect(),
            grid,
        }
    }
}

fn walled(side: u16, walls: &[Pos]) -> Grid {
    let mut grid = Grid::new(side, side);
    walls.iter().for_each(|&wall| grid.set_open(wall, false));
    grid
}

/// Carved depth first, with corridors one cell wide.
fn maze(side: u16, random: &mut ChaCha8Rng) -> Grid {
    let mut grid = Grid::from_fn(side, side, |pos| pos == Pos::new(0, 0));
    let mut trail = vec![Pos::new(0, 0)];
    while let Some(&room) = trail.last() {
        let mut ways = Direction::ALL.map(|way| (room.step(way), room.step(way).step(way)));
        ways.shuffle(random);
        if let Some((door, next)) = ways.into_iter().find(|&(_, next)| grid.contains(next) && !grid.is_open(next)) {
            grid.set_open(door, true);
            grid.set_open(next, true);
            trail.push(next);
        } else {
            trail.pop();
        }
    }
    grid
}
