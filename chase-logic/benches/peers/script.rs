//! What happens on a published map, seeded and written down so that every contestant meets the same.

use chase_logic::{Direction, Grid, Pos, Pursuit, Router};
use pathfinding::prelude::bfs_reach;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::workload::large_region;

const FAR_QUERIES: usize = 40;
const NEAR_QUERIES: usize = 2000;
const CROWD: usize = 100;
const CROWD_TURNS: usize = 40;
const SKIRMISHES: usize = 100;
const SKIRMISHERS: usize = 5;
const SKIRMISH_TURNS: usize = 20;
/// No cell within 20 steps comes later than this in a breadth-first order.
const CELLS_WITHIN_20: usize = 841;

/// The input of one turn.
pub struct Turn {
    /// A cell that is opened or closed first.
    pub wall: Option<(Pos, bool)>,
    pub target: Pos,
    pub enemies: Vec<Pos>,
}

/// In every script the target follows a shortest path to a random cell.
pub struct Scripts {
    pub far: Vec<(Pos, Pos)>,
    pub near: Vec<(Pos, Pos)>,
    pub crowd: Vec<Turn>,
    /// Short chases all over the map, each until the target is caught.
    pub skirmishes: Vec<Turn>,
    /// The crowd, with a death and an arrival by turns.
    pub comings_and_goings: Vec<Turn>,
    /// The crowd, with a random cell that shuts in one turn and opens in the next.
    pub doors: Vec<Turn>,
}

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Nothing,
    Enemies,
    Walls,
}

impl Scripts {
    pub fn new(grid: &Grid) -> Self {
        let region = large_region(grid, &open_cells(grid));
        let mut author = Author { grid, region, router: Router::new(grid), random: ChaCha8Rng::seed_from_u64(1) };
        Self {
            far: (0..FAR_QUERIES).map(|_| (author.any_cell(), author.any_cell())).collect(),
            near: (0..NEAR_QUERIES).map(|_| author.near_pair()).collect(),
            crowd: author.crowd(Change::Nothing),
            skirmishes: author.skirmishes(),
            comings_and_goings: author.crowd(Change::Enemies),
            doors: author.crowd(Change::Walls),
        }
    }
}

pub fn open_cells(grid: &Grid) -> Vec<Pos> {
    let cells = (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Pos::new(x, y)));
    cells.filter(|&cell| grid.is_open(cell)).collect()
}

struct Author<'a> {
    grid: &'a Grid,
    region: Vec<Pos>,
    router: Router,
    random: ChaCha8Rng,
}

impl Author<'_> {
    fn any_cell(&mut self) -> Pos {
        *self.region.choose(&mut self.random).unwrap()
    }

    fn any_cell_but(&mut self, taken: &[Pos]) -> Pos {
        loop {
            let cell = self.any_cell();
            if !taken.contains(&cell) {
                return cell;
            }
        }
    }

    /// Different cells, 5 to 20 steps from `centre`.
    fn cells_near(&mut self, centre: Pos, count: usize) -> Vec<Pos> {
        let grid = self.grid;
        let moves = |&cell: &Pos| Direction::ALL.map(|way| cell.step(way)).into_iter().filter(|&to| grid.is_open(to));
        let candidates: Vec<Pos> = bfs_reach(centre, moves).take(CELLS_WITHIN_20).collect();
        let mut within = |steps| {
            candidates.partition_point(|&cell| self.router.shortest_path(centre, cell).unwrap().len() - 1 <= steps)
        };
        candidates[within(4)..within(20)].choose_multiple(&mut self.random, count).copied().collect()
    }

    fn near_pair(&mut self) -> (Pos, Pos) {
        let from = self.any_cell();
        (from, self.cells_near(from, 1)[0])
    }

    fn walk(&mut self, turns: usize) -> Vec<Pos> {
        loop {
            let from = self.any_cell();
            let to = self.any_cell();
            if let Some(walk) = self.router.shortest_path(from, to).unwrap().get(..turns) {
                return walk.to_vec();
            }
        }
    }

    fn skirmishes(&mut self) -> Vec<Turn> {
        let mut pursuit = Pursuit::new(self.grid);
        let mut script = Vec::new();
        for _ in 0..SKIRMISHES {
            let walk = self.walk(SKIRMISH_TURNS);
            let mut enemies = self.cells_near(walk[0], SKIRMISHERS);
            for target in walk {
                script.push(Turn { wall: None, target, enemies: enemies.clone() });
                pursuit.advance(target, &mut enemies);
                if enemies.contains(&target) {
                    break;
                }
            }
        }
        script
    }

    fn crowd(&mut self, change: Change) -> Vec<Turn> {
        let walk = self.walk(CROWD_TURNS);
        let mut pursuit = Pursuit::new(self.grid);
        let mut enemies: Vec<Pos> = self.region.choose_multiple(&mut self.random, CROWD).copied().collect();
        let mut script = Vec::new();
        let mut door = Pos::default();
        for (number, &target) in walk.iter().enumerate() {
            let is_odd = number % 2 == 1;
            match change {
                Change::Enemies if is_odd => enemies.push(self.any_cell_but(&enemies)),
                Change::Enemies => {
                    enemies.remove(self.random.random_range(0..enemies.len()));
                }
                Change::Walls if !is_odd => door = self.any_cell_but(&[&walk[..], &enemies].concat()),
                Change::Walls | Change::Nothing => {}
            }
            let toggled = (change == Change::Walls).then_some((door, is_odd));
            if let Some((cell, open)) = toggled {
                pursuit.set_open(cell, open);
            }
            script.push(Turn { wall: toggled, target, enemies: enemies.clone() });
            pursuit.advance(target, &mut enemies);
            enemies.retain(|&enemy| enemy != target);
        }
        script
    }
}
