//! The rules again for bare positions, as fast as a search needs them.

use std::sync::Arc;

use chase_logic::{Direction, DistanceField, Pos, Pursuit, Stance, Turn};

use crate::chase::rules::Terrain;
use crate::engine::{Budget, Spent};

/// On a larger field a search seldom stands on one cell twice, and keeping a flood for each does not pay.
const MOST_CELLS_WITH_KEPT_FIELDS: usize = 160 * 160;
const MOST_KEPT_BYTES: usize = 128 << 20;

const TICKS_PER_ROUND: usize = 6;
const CELLS_FLOODED_PER_TICK: usize = 4;
const CELLS_PURSUED_PER_TICK: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Round {
    /// Refused, or caught.
    Fails,
    GoesOn,
    Wins,
}

enum Enemies {
    /// A field for each cell that the player has stood on.
    Kept {
        fields: Vec<Option<Box<DistanceField>>>,
        count: usize,
        turn: Turn,
    },
    Pursuing(Box<Pursuit>),
}

/// Plays rounds on one terrain. A position is a slice: the player, then the enemies.
pub struct Simulator {
    pub terrain: Arc<Terrain>,
    /// Around walls alone.
    pub to_goal: DistanceField,
    enemies: Enemies,
    cells: usize,
}

impl Simulator {
    pub fn new(terrain: Arc<Terrain>) -> Self {
        let mut floor = terrain.ground.clone();
        floor.set_open(terrain.goal, true);
        let cells = usize::from(floor.width()) * usize::from(floor.height());
        let enemies = if cells <= MOST_CELLS_WITH_KEPT_FIELDS {
            Enemies::Kept { fields: vec![None; cells], count: 0, turn: Turn::default() }
        } else {
            Enemies::Pursuing(Box::new(Pursuit::new(&terrain.ground)))
        };
        Self { to_goal: DistanceField::new(&floor, terrain.goal), terrain, enemies, cells }
    }

    /// Far more than any route where there is none.
    #[inline]
    pub fn steps_to_goal(&self, from: Pos) -> u32 {
        self.to_goal.distance(from).unwrap_or(u32::MAX)
    }

    /// Whether a step onto `cell` is allowed and is not caught at once.
    #[inline]
    pub fn is_safe(&self, cell: Pos, enemies: &[Pos]) -> bool {
        let is_threatened = || enemies.iter().fold(false, |found, enemy| found | (enemy.manhattan(cell) <= 1));
        cell == self.terrain.goal || (self.terrain.ground.is_open(cell) && !is_threatened())
    }

    /// The position changes only if the round goes on.
    pub fn play(&mut self, position: &mut [Pos], direction: Direction, budget: &mut Budget) -> Result<Round, Spent> {
        let (player, enemies) = position.split_first_mut().expect("a position starts with the player");
        let cell = player.step(direction);
        if cell == self.terrain.goal {
            return Ok(Round::Wins);
        }
        if !self.is_safe(cell, enemies) {
            return Ok(Round::Fails);
        }
        budget.spend(TICKS_PER_ROUND + enemies.len())?;
        let left = std::mem::replace(player, cell);
        let ground = &self.terrain.ground;
        match &mut self.enemies {
            Enemies::Pursuing(pursuit) => {
                budget.spend(self.cells / CELLS_PURSUED_PER_TICK)?;
                pursuit.advance(cell, enemies);
            }
            Enemies::Kept { fields, count, turn } => {
                let [index, left] =
                    [cell, left].map(|cell| usize::from(cell.y) * usize::from(ground.width()) + usize::from(cell.x));
                if fields[index].is_none() {
                    budget.spend(self.cells / CELLS_FLOODED_PER_TICK)?;
                    if *count * self.cells * size_of::<u32>() > MOST_KEPT_BYTES {
                        fields.fill(None);
                        *count = 0;
                    }
                    *count += 1;
                    fields[index] = fields[left].as_ref().and_then(|field| field.after_step(cell)).map(Box::new);
                }
                let field = fields[index].get_or_insert_with(|| Box::new(DistanceField::new(ground, cell)));
                turn.play(field, Stance::Chase, enemies);
            }
        }
        Ok(Round::GoesOn)
    }

    pub fn wins(&mut self, start: &[Pos], moves: &[Direction], budget: &mut Budget) -> Result<bool, Spent> {
        let mut position = start.to_vec();
        for &direction in moves {
            match self.play(&mut position, direction, budget)? {
                Round::GoesOn => {}
                round => return Ok(round == Round::Wins),
            }
        }
        Ok(false)
    }
}
