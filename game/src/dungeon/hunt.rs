//! The enemies' steps, through `chase-logic`.

use chase_logic::{DistanceField, Pos, Stance, Step, Turn};
use rustc_hash::FxHashMap;

use super::Dungeon;

const MOST_KEPT_CELLS: usize = 16 << 20;

/// Keeps each field that it floods, because a search meets the same player and obstacles again and again.
#[derive(Default)]
pub struct Hunt {
    /// By the player's cell, then the cells of boulders and closed doors.
    fields: FxHashMap<Vec<Pos>, DistanceField>,
    key: Vec<Pos>,
    enemies: Vec<Pos>,
    turn: Turn,
    /// The work done, for a solver to pay for.
    pub cells_flooded: usize,
}

impl Hunt {
    pub fn steps(&mut self, dungeon: &Dungeon, stance: Stance) -> &[Step] {
        self.key.clear();
        self.key
            .extend([dungeon.player].into_iter().chain(dungeon.boulders.iter().copied()).chain(dungeon.closed_doors()));
        if !self.fields.contains_key(&self.key) {
            let mut ground = dungeon.terrain.floor.clone();
            self.key[1..].iter().for_each(|&obstacle| ground.set_open(obstacle, false));
            let cells = usize::from(ground.width() + 2) * usize::from(ground.height() + 2)
                + 2 * dungeon.terrain.portals.len()
                + 64;
            if self.fields.len() * cells > MOST_KEPT_CELLS {
                self.fields.clear();
            }
            self.cells_flooded += cells;
            self.fields.insert(
                self.key.clone(),
                DistanceField::with_portals(&ground, &dungeon.terrain.portals, dungeon.player),
            );
        }
        self.enemies.clone_from(&dungeon.enemies);
        self.turn.play(&self.fields[&self.key], stance, &mut self.enemies)
    }
}
