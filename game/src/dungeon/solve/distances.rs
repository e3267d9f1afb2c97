//! Distances with nothing in the way but walls, which no play can beat.

use std::collections::VecDeque;

use chase_logic::{Direction, Pos};
use rustc_hash::FxHashMap;

use super::frontier::NEVER;
use crate::dungeon::terrain::Terrain;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mover {
    Player,
    /// Needs room behind it for the player, and cannot enter an exit.
    Boulder,
}

/// From every cell to the nearest of some targets.
pub struct Distances {
    width: usize,
    steps: Vec<u32>,
}

impl Distances {
    pub fn new(terrain: &Terrain, targets: &[Pos], mover: Mover) -> Self {
        let (floor, width) = (&terrain.floor, usize::from(terrain.floor.width()));
        let mut distances = Self { width, steps: vec![NEVER; width * usize::from(floor.height())] };
        let entry_to: FxHashMap<_, _> = terrain.portals.iter().map(|portal| (portal.landing, portal.entry)).collect();
        let mut queue: VecDeque<_> = targets.iter().map(|&target| (target, 0)).collect();
        while let Some((cell, steps)) = queue.pop_front() {
            let known = &mut distances.steps[usize::from(cell.y) * width + usize::from(cell.x)];
            if *known != NEVER {
                continue;
            }
            *known = steps;
            let entered = entry_to.get(&cell).copied().unwrap_or(cell);
            if !floor.is_open(cell) || (mover == Mover::Boulder && terrain.is_exit(cell)) {
                continue;
            }
            for back in Direction::ALL {
                let (from, behind) = (entered.step(back), entered.step(back).step(back));
                let has_room = mover == Mover::Player || floor.is_open(behind) || behind == terrain.start;
                if floor.contains(from) && has_room {
                    queue.push_back((from, steps + 1));
                }
            }
        }
        distances
    }

    pub fn from(&self, cell: Pos) -> u32 {
        self.steps[usize::from(cell.y) * self.width + usize::from(cell.x)]
    }
}

/// The fewest pushes that could cover `switches`, given each boulder's pushes to its nearest one.
pub fn fewest_pushes(pushes: &mut [u32], switches: usize) -> u32 {
    match pushes.len().checked_sub(switches) {
        None => return NEVER,
        Some(0) => {}
        Some(_) => drop(pushes.select_nth_unstable(switches)),
    }
    pushes[..switches].iter().fold(0, |sum, &pushes| sum.saturating_add(pushes))
}
