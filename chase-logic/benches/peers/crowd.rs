//! The ordering and the collisions of a turn, for a peer that supplies only distances.

use chase_logic::{Direction, Grid, Pos};

use crate::walls::Walls;

/// Sorts in the order of acting.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Enemy {
    steps: u32,
    from: Pos,
    number: usize,
}

pub struct Crowd {
    pub walls: Walls,
    /// Those that had a route in the last turn.
    order: Vec<Enemy>,
    occupied: Vec<bool>,
}

impl Crowd {
    pub fn new(grid: &Grid) -> Self {
        let walls = Walls::new(grid);
        Self { occupied: vec![false; walls.cells()], walls, order: Vec::new() }
    }

    /// The distance of the farthest enemy that had a route in the last turn.
    pub fn farthest(&self) -> Option<u32> {
        self.order.last().map(|enemy| enemy.steps)
    }

    #[inline]
    pub fn is_occupied(&self, cell: u32) -> bool {
        self.occupied[cell as usize]
    }

    #[inline]
    pub fn set_occupied(&mut self, enemies: &[Pos], occupied: bool) {
        for &enemy in enemies {
            self.occupied[self.walls.index(enemy) as usize] = occupied;
        }
    }

    pub fn advance(&mut self, target: Pos, enemies: &mut [Pos], distance: impl Fn(Pos) -> Option<u32>) {
        self.order.clear();
        for (number, &from) in enemies.iter().enumerate() {
            if let Some(steps) = distance(from) {
                self.order.push(Enemy { steps, from, number });
            }
        }
        self.order.sort_unstable();
        self.set_occupied(enemies, true);
        for &Enemy { steps, from, number } in &self.order {
            let is_nearer = |to: Pos| distance(to).is_some_and(|left| left + 1 == steps);
            let neighbours = Direction::ALL.map(|direction| from.step(direction));
            let options = neighbours.into_iter().filter(|&to| is_nearer(to) && !self.is_occupied(self.walls.index(to)));
            let to = options.min_by_key(|to| to.squared_distance(target)).unwrap_or(from);
            enemies[number] = to;
            self.occupied[self.walls.index(from) as usize] = false;
            self.occupied[self.walls.index(to) as usize] = true;
            if to == target {
                break;
            }
        }
        self.set_occupied(enemies, false);
    }
}
