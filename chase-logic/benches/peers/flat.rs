//! The turn that a game would write for itself.

use chase_logic::{Grid, Pos};

use crate::crowd::Crowd;
use crate::script::Turn;
use crate::walls::Walls;

const UNREACHED: u32 = u32::MAX;

/// A breadth-first search over flat arrays that stops at the last enemy, and resets only the cells that it reached.
pub struct FlatBfs {
    crowd: Crowd,
    walls: Walls,
    distances: Vec<u32>,
    queue: Vec<u32>,
}

impl FlatBfs {
    pub fn new(grid: &Grid) -> Self {
        let walls = Walls::new(grid);
        Self { crowd: Crowd::new(grid), distances: vec![UNREACHED; walls.cells()], walls, queue: Vec::new() }
    }

    pub fn play(&mut self, turn: &Turn, enemies: &mut [Pos]) {
        if let Some((cell, open)) = turn.wall {
            self.walls.set_open(cell, open);
        }
        self.crowd.set_occupied(enemies, true);
        self.flood(turn.target, enemies.len());
        self.crowd.advance(turn.target, enemies, |pos| {
            let steps = *self.distances.get(self.walls.index(pos) as usize)?;
            (steps != UNREACHED && u32::from(pos.x) < self.walls.stride).then_some(steps)
        });
        for cell in self.queue.drain(..) {
            self.distances[cell as usize] = UNREACHED;
        }
    }

    fn flood(&mut self, target: Pos, mut missing: usize) {
        let start = self.walls.index(target);
        self.distances[start as usize] = 0;
        self.queue.push(start);
        missing -= usize::from(self.crowd.is_occupied(start));
        let mut head = 0;
        while missing > 0 && head < self.queue.len() {
            let cell = self.queue[head];
            head += 1;
            let further = self.distances[cell as usize] + 1;
            for next in self.walls.moves(cell) {
                if self.distances[next as usize] == UNREACHED {
                    self.distances[next as usize] = further;
                    self.queue.push(next);
                    missing -= usize::from(self.crowd.is_occupied(next));
                }
            }
        }
    }
}
