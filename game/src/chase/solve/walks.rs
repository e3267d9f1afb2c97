//! Two ways to play without thinking, which define the difficulties.

use chase_logic::{Direction, Pos};

use super::{Round, Simulator};
use crate::engine::{Budget, Spent};

const CAUTIOUS_MOVES_PER_SIZE: u16 = 4;

impl Simulator {
    /// The route that a lone enemy would take to the goal. It is empty if there is none.
    pub fn straight_walk(&self, from: Pos) -> Vec<Direction> {
        let cells: Vec<_> = std::iter::successors(Some(from), |&cell| self.to_goal.next_step(cell)).collect();
        cells.windows(2).filter_map(|pair| Direction::between(pair[0], pair[1])).collect()
    }

    /// Of the moves that are not caught at once, the one that ends nearest the goal.
    pub fn cautious_move(&self, position: &[Pos]) -> Option<Direction> {
        let safe =
            Direction::ALL.into_iter().filter(|&direction| self.is_safe(position[0].step(direction), &position[1..]));
        safe.min_by_key(|&direction| {
            let cell = position[0].step(direction);
            (self.steps_to_goal(cell), cell.squared_distance(self.terrain.goal))
        })
    }

    pub fn cautious_walk_wins(&mut self, start: &[Pos], budget: &mut Budget) -> Result<bool, Spent> {
        let mut position = start.to_vec();
        for _ in 0..CAUTIOUS_MOVES_PER_SIZE * self.terrain.ground.width() {
            let Some(direction) = self.cautious_move(&position) else { break };
            if self.play(&mut position, direction, budget)? == Round::Wins {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
