//! A map while it is being laid out.

use chase_logic::{Direction, Grid, Pos};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::chase::parameters::Parameters;
use crate::chase::rules::{Chase, Terrain};
use crate::engine::Random;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cell {
    Free,
    /// Kept clear of walls.
    Route,
    /// The player's cell or the goal.
    End,
    Wall,
    Enemy,
}

pub struct Plan {
    size: u16,
    cells: Vec<Cell>,
    player: Pos,
    goal: Pos,
}

impl Plan {
    pub fn new(size: u16, player: Pos, goal: Pos) -> Self {
        let mut plan = Self { size, cells: vec![Cell::Free; usize::from(size).pow(2)], player, goal };
        plan.set(player, Cell::End);
        plan.set(goal, Cell::End);
        plan
    }

    fn index(&self, pos: Pos) -> usize {
        usize::from(pos.y) * usize::from(self.size) + usize::from(pos.x)
    }

    fn set(&mut self, pos: Pos, cell: Cell) {
        let index = self.index(pos);
        self.cells[index] = cell;
    }

    /// Keeps a random shortest route from the player to the goal clear of walls.
    pub fn reserve_route(&mut self, random: &mut Random) {
        let mut cell = self.player;
        while cell.manhattan(self.goal) > 1 {
            let mut nearer = Direction::ALL.map(|direction| cell.step(direction)).to_vec();
            nearer.retain(|next| next.manhattan(self.goal) < cell.manhattan(self.goal));
            cell = *nearer.choose(random).expect("a step toward the goal");
            self.set(cell, Cell::Route);
        }
    }

    /// Puts `count` pieces on cells drawn evenly from those that `allows` accepts, in two passes and with no list of
    /// them. Places nothing and returns false if there are too few.
    pub fn scatter(
        &mut self,
        piece: Cell,
        count: usize,
        random: &mut Random,
        allows: impl Fn(Pos, Cell) -> bool,
    ) -> bool {
        let mut candidates =
            positions(self.size).zip(&self.cells).filter(|&(pos, &cell)| allows(pos, cell)).count() as u32;
        let mut left = count as u32;
        if candidates < left {
            return false;
        }
        for (pos, cell) in positions(self.size).zip(&mut self.cells) {
            if left > 0 && allows(pos, *cell) {
                if random.random_range(0..candidates) < left {
                    *cell = piece;
                    left -= 1;
                }
                candidates -= 1;
            }
        }
        true
    }

    pub fn floor(&self) -> Grid {
        Grid::from_fn(self.size, self.size, |pos| self.cells[self.index(pos)] != Cell::Wall)
    }

    pub fn build(&self) -> Chase {
        let mut enemies = Vec::with_capacity(self.cells.iter().filter(|&&cell| cell == Cell::Enemy).count());
        enemies.extend(
            positions(self.size).zip(&self.cells).filter(|&(_, &cell)| cell == Cell::Enemy).map(|(pos, _)| pos),
        );
        Chase { terrain: Terrain::new(self.floor(), self.goal), player: self.player, enemies: enemies.into() }
    }
}

impl Cell {
    pub fn is_vacant(self) -> bool {
        matches!(self, Self::Free | Self::Route)
    }
}

pub fn positions(size: u16) -> impl Iterator<Item = Pos> {
    (0..size).flat_map(move |y| (0..size).map(move |x| Pos::new(x, y)))
}

pub fn any_cell(size: u16, random: &mut Random) -> Pos {
    Pos::new(random.random_range(0..size), random.random_range(0..size))
}

/// A player's cell and a goal that are `steps` apart on an empty field, which must have room for that.
pub fn ends_apart(size: u16, steps: u32, random: &mut Random) -> (Pos, Pos) {
    let longest = u32::from(size) - 1;
    let across = random.random_range(steps.saturating_sub(longest)..=steps.min(longest));
    let mut span = |length: u32| {
        let low = random.random_range(0..=longest - length);
        let ends = (low as u16, (low + length) as u16);
        if random.random() { ends } else { (ends.1, ends.0) }
    };
    let (x, y) = (span(across), span(steps - across));
    (Pos::new(x.0, y.0), Pos::new(x.1, y.1))
}

/// Walls everywhere but on one route of `steps` to the goal, for which there must be room.
pub fn walled(parameters: Parameters, steps: u32, random: &mut Random) -> Plan {
    let (player, goal) = ends_apart(parameters.size, steps, random);
    let mut plan = Plan::new(parameters.size, player, goal);
    plan.reserve_route(random);
    plan.scatter(Cell::Wall, parameters.walls, random, |_, cell| cell == Cell::Free);
    plan
}
