//! The enemies' steps, through `chase-logic`.

use chase_logic::{DistanceField, Pos, Stance, Step, Turn};
use rustc_hash::FxHashMap;

use super::Dungeon;
use super::terrain::Terrain;

/// Once the kept fields are larger than this together, they are all dropped.
const MOST_KEPT_CELLS: usize = 16 << 20;
/// What a field costs beyond its cells, counted in cells.
const FIELD_OVERHEAD: usize = 64;

/// Keeps each field that it floods, because a search meets the same player and obstacles again and again.
#[derive(Default)]
pub struct Hunt {
    /// By the player's cell, then the cells of boulders and closed doors.
    fields: FxHashMap<Vec<Pos>, DistanceField>,
    /// This round's key into `fields`.
    key: Vec<Pos>,
    enemies: Vec<Pos>,
    turn: Turn,
    /// The work done, for a solver to pay for.
    pub cells_flooded: usize,
}

impl Hunt {
    /// The steps that the enemies take in one round, in order.
    pub fn steps(&mut self, dungeon: &Dungeon, stance: Stance) -> &[Step] {
        self.key.clear();
        self.key.push(dungeon.player);
        self.key.extend(&dungeon.boulders);
        self.key.extend(dungeon.closed_doors());
        if !self.fields.contains_key(&self.key) {
            self.add_field(dungeon);
        }
        self.enemies.clone_from(&dungeon.enemies);
        self.turn.play(&self.fields[&self.key], stance, &mut self.enemies)
    }

    /// Floods the field for `self.key` and keeps it.
    fn add_field(&mut self, dungeon: &Dungeon) {
        let terrain = &dungeon.terrain;
        let cells = field_size(terrain);
        if self.fields.len() * cells > MOST_KEPT_CELLS {
            self.fields.clear();
        }
        self.cells_flooded += cells;

        let mut ground = terrain.floor.clone();
        let obstacles = &self.key[1..];
        for &obstacle in obstacles {
            ground.set_open(obstacle, false);
        }
        let field = DistanceField::with_portals(&ground, &terrain.portals, dungeon.player);
        self.fields.insert(self.key.clone(), field);
    }
}

/// The memory and the work that one field takes, in cells.
fn field_size(terrain: &Terrain) -> usize {
    let bordered_width = usize::from(terrain.floor.width() + 2);
    let bordered_height = usize::from(terrain.floor.height() + 2);
    bordered_width * bordered_height + 2 * terrain.portals.len() + FIELD_OVERHEAD
}
