//! Enemy turns on one grid, each reusing what it can of the last.
//!
//! No cell's distance is stored. [`tiles`] keeps one bit of it, the *phase*, which is enough to tell which neighbours
//! are nearer the target. Only the enemies have whole distances, because those give the order in which they act.
//! [`flood`] finds both from nothing, and [`shift`] updates the phases after the target has taken one step.

mod flood;
mod roster;
mod shift;
mod tiles;

use flood::Flood;
use shift::Shift;
use tiles::{Tiles, phase_of};

use crate::best_step::best_step;
use crate::grid::Frame;
use crate::turn::NO_ROUTE;
use crate::{Grid, Pos, Stance, Step, Turn};

/// Moves all enemies toward a target, turn after turn, on one grid.
///
/// A turn is fastest when the target has moved by at most one cell and the enemies are as the last turn left them.
/// Any other input gives the right result too, from a new flood. Once it has seen as many enemies, a turn allocates
/// nothing; the buffers take about 2 bytes a cell on a large grid.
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
    frame: Frame,
    tiles: Tiles,
    flood: Flood,
    shift: Shift,
    turn: Turn,
    /// `None` unless the last turn had a target on an open cell.
    field: Option<Field>,
    /// As the last turn left them.
    enemies: Vec<Pos>,
    /// One for each of `enemies`.
    distances: Vec<u32>,
}

/// What the tiles' phases stand for: they are those of each distance to `target`, less `shifts`.
#[derive(Clone, Copy, Debug)]
struct Field {
    /// The target of the last flood.
    origin: Pos,
    target: Pos,
    /// The steps that the target has taken since.
    shifts: u32,
}

impl Field {
    /// The phase that the tiles hold for a cell at this distance.
    #[inline]
    fn phase_at(self, distance: u32) -> bool {
        phase_of(distance.wrapping_sub(self.shifts))
    }
}

impl Pursuit {
    /// Prepares for turns on `grid` as it is now.
    #[must_use]
    pub fn new(grid: &Grid) -> Self {
        let tiles = Tiles::new(grid);
        Self {
            frame: grid.frame(),
            flood: Flood::new(&tiles),
            shift: Shift::new(&tiles),
            tiles,
            turn: Turn::default(),
            field: None,
            enemies: Vec::new(),
            distances: Vec::new(),
        }
    }

    /// Plays one turn as [`Turn::play`] does with [`Stance::Chase`].
    pub fn advance(&mut self, target: Pos, enemies: &mut [Pos]) -> &[Step] {
        let field = self.update_field(target, enemies);
        self.field = self.tiles.is_open(target).then_some(field);
        self.turn.line_up(Stance::Chase, enemies.iter().copied().zip(self.distances.iter().copied()));
        let tiles = &self.tiles;
        let frame = self.frame;
        let steps = self.turn.resolve(frame, target, Stance::Chase, enemies, |from, wanted, occupied| {
            let is_nearer = tiles.neighbours_with_phase(from, field.phase_at(wanted));
            let cells = frame.neighbours(frame.index(from));
            let allowed = std::array::from_fn(|way| is_nearer[way] & !occupied[cells[way]]);
            best_step(from, target, Stance::Chase, allowed)
        });
        for step in steps {
            let has_moved = step.to() != step.from();
            self.distances[step.enemy()] -= u32::from(has_moved);
        }
        self.enemies.clear();
        self.enemies.extend_from_slice(enemies);
        steps
    }

    /// Brings the phases and the enemies' distances up to date, in the cheapest way that applies.
    fn update_field(&mut self, target: Pos, enemies: &[Pos]) -> Field {
        if let Some(last) = self.field
            && self.enemies == enemies
            && self.tiles.is_open(target)
        {
            if last.target == target {
                return last;
            }
            if last.target.manhattan(target) == 1 {
                return self.shift_field(last, target);
            }
        }
        self.flood.run(&mut self.tiles, target, enemies, &mut self.distances);
        Field { origin: target, target, shifts: 0 }
    }

    /// Follows one step of the target. Each enemy is now one step further or one nearer, and its phase tells which.
    fn shift_field(&mut self, last: Field, target: Pos) -> Field {
        self.shift.run(&mut self.tiles, last.origin, target);
        let field = Field { origin: last.origin, target, shifts: last.shifts.wrapping_add(1) };
        for (distance, &enemy) in self.distances.iter_mut().zip(&self.enemies) {
            if *distance == NO_ROUTE {
                continue;
            }
            let further = *distance + 1;
            let came_nearer = self.tiles.phase(enemy) != field.phase_at(further);
            *distance = further - 2 * u32::from(came_nearer);
        }
        field
    }
}
