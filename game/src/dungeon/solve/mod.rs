//! The dungeon's solver: A* over pushes where only boulders matter, and else over single actions.

mod actions;
mod distances;
mod frontier;
mod pushes;
#[cfg(test)]
mod tests;

use actions::Actions;
use frontier::{Space, search};
use pushes::Pushes;

use super::Dungeon;
use super::goal::{Goal, Task};
use super::rules::Action;
use crate::engine::{Budget, Puzzle, Solution, Spent};

/// How far the search for any win trusts its estimate over the moves made.
const GREED: u32 = 12;

impl Puzzle for Dungeon {
    const DEFAULT_BUDGET: u64 = 20_000_000;

    fn search(&self, budget: &mut Budget) -> Result<Option<Solution<Action>>, Spent> {
        let terrain = &self.terrain;
        let is_sokoban = terrain.goal == Goal::Task(Task::Boulders)
            && self.enemies.is_empty()
            && !self.has_boulder(self.player)
            && terrain.portals.is_empty()
            && self.items().next().is_none()
            && self.boulders.iter().chain([&self.player]).all(|&cell| terrain.floor.is_open(cell));
        if is_sokoban {
            shortest_or_any(Pushes::new(self), budget)
        } else {
            shortest_or_any(Actions::new(self), budget)
        }
    }
}

fn shortest_or_any(mut space: impl Space, budget: &mut Budget) -> Result<Option<Solution<Action>>, Spent> {
    let (steps, optimal) = match budget.within(budget.units_left() / 2, |budget| search(&mut space, 1, budget)) {
        Ok(steps) => (steps, true),
        Err(Spent) => (search(&mut space, GREED, budget)?, false),
    };
    Ok(steps.map(|steps| Solution { moves: space.actions(&steps), optimal }))
}
