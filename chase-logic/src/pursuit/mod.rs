//! Enemy turns on one grid, each reusing what it can of the last.

mod flood;
mod shift;
mod tiles;

use flood::Flood;
use shift::Shift;
use tiles::{Tiles, phase_of};

use crate::grid::Frame;
use crate::turn::{NO_ROUTE, best_step};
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
    /// `None` until a turn has had a target on an open cell.
    field: Option<Field>,
    /// As the last turn left them.
    enemies: Vec<Pos>,
    distances: Vec<u32>,
}

/// What the tiles' phases stand for: they are those of each distance to `target`, less `shifts`.
#[derive(Clone, Copy, Debug)]
struct Field {
    origin: Pos,
    target: Pos,
    shifts: u32,
}

impl Pursuit {
    /// Prepares for turns on `grid` as it is now.
    #[must_use]
    pub fn new(grid: &Grid) -> Self {
        let tiles = Tiles::new(grid);
        let (flood, shift) = (Flood::new(&tiles), Shift::new(&tiles));
        let (turn, field, enemies, distances) = Default::default();
        Self { frame: grid.frame(), tiles, flood, shift, turn, field, enemies, distances }
    }

    /// Plays one turn as [`Turn::play`] does with [`Stance::Chase`].
    pub fn advance(&mut self, target: Pos, enemies: &mut [Pos]) -> &[Step] {
        let field = self.aim_at(target, enemies);
        self.field = self.tiles.is_open(target).then_some(field);
        self.turn.line_up(Stance::Chase, enemies.iter().copied().zip(self.distances.iter().copied()));
        let (tiles, frame) = (&self.tiles, self.frame);
        let steps = self.turn.resolve(frame, target, Stance::Chase, enemies, |from, wanted, occupied| {
            let nearer = tiles.neighbours_with_phase(from, phase_of(wanted.wrapping_sub(field.shifts)));
            let cells = frame.neighbours(frame.index(from));
            best_step(from, target, false, std::array::from_fn(|way| nearer[way] & !occupied[cells[way]]))
        });
        for step in steps {
            self.distances[step.enemy()] -= u32::from(step.to() != step.from());
        }
        self.enemies.clear();
        self.enemies.extend_from_slice(enemies);
        steps
    }

    /// Brings the phases and the enemies' distances up to date.
    fn aim_at(&mut self, target: Pos, enemies: &[Pos]) -> Field {
        match self.field.filter(|_| self.enemies == enemies && self.tiles.is_open(target)) {
            Some(last) if last.target == target => last,
            Some(last) if last.target.manhattan(target) == 1 => {
                self.shift.run(&mut self.tiles, last.origin, target);
                let shifts = last.shifts.wrapping_add(1);
                for (distance, &enemy) in
                    self.distances.iter_mut().zip(enemies).filter(|(known, _)| **known != NO_ROUTE)
                {
                    let came_nearer = self.tiles.phase(enemy) != phase_of((*distance + 1).wrapping_sub(shifts));
                    *distance = *distance + 1 - 2 * u32::from(came_nearer);
                }
                Field { target, shifts, ..last }
            }
            _ => {
                self.flood.run(&mut self.tiles, target, enemies, &mut self.distances);
                Field { origin: target, target, shifts: 0 }
            }
        }
    }
}
