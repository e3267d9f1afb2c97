//! Enemy turns on one grid.

use crate::{DistanceField, Grid, Pos, Stance, Step, Turn};

/// Moves all enemies toward a target, turn after turn, on one grid.
///
/// ```
/// use chase_logic::{Grid, Pos, Pursuit};
/// let mut pursuit = Pursuit::new(&Grid::new(4, 1));
/// let mut enemies = [Pos::new(3, 0), Pos::new(2, 0)];
/// pursuit.advance(Pos::new(0, 0), &mut enemies);
/// assert_eq!(enemies, [Pos::new(2, 0), Pos::new(1, 0)]);
/// ```
#[derive(Clone, Debug)]
pub struct Pursuit {
    grid: Grid,
    turn: Turn,
}

impl Pursuit {
    /// Prepares for turns on `grid` as it is now.
    #[must_use]
    pub fn new(grid: &Grid) -> Self {
        Self { grid: grid.clone(), turn: Turn::default() }
    }

    /// Plays one turn as [`Turn::play`] does with [`Stance::Chase`].
    pub fn advance(&mut self, target: Pos, enemies: &mut [Pos]) -> &[Step] {
        self.turn.play(&DistanceField::new(&self.grid, target), Stance::Chase, enemies)
    }
}
