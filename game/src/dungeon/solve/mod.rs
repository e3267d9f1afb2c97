//! The dungeon's solver: A* over pushes where only boulders matter, and else over single actions.

mod actions;
mod distances;
mod frontier;
mod pushes;
#[cfg(test)]
mod tests;

use actions::ActionSpace;
use frontier::{Mode, Space, search};
use pushes::PushSpace;

use super::Dungeon;
use super::goal::{Goal, Task};
use super::rules::Action;
use crate::engine::{Budget, Puzzle, Solution, Spent};

impl Puzzle for Dungeon {
    const DEFAULT_BUDGET: u64 = 20_000_000;

    fn search(&self, budget: &mut Budget) -> Result<Option<Solution<Action>>, Spent> {
        if is_sokoban(self) {
            shortest_or_any(PushSpace::new(self), budget)
        } else {
            shortest_or_any(ActionSpace::new(self), budget)
        }
    }
}

/// Whether nothing matters but pushing boulders over plain floor.
fn is_sokoban(dungeon: &Dungeon) -> bool {
    let terrain = &dungeon.terrain;
    terrain.goal == Goal::Task(Task::Boulders)
        && terrain.portals.is_empty()
        && dungeon.enemies.is_empty()
        && dungeon.items().next().is_none()
        && !dungeon.has_boulder(dungeon.player)
        && terrain.floor.is_open(dungeon.player)
        && dungeon.boulders.iter().all(|&boulder| terrain.floor.is_open(boulder))
}

/// Gives half of the budget to finding a shortest win, and if that runs out, the rest to finding any.
fn shortest_or_any(mut space: impl Space, budget: &mut Budget) -> Result<Option<Solution<Action>>, Spent> {
    let half = budget.units_left() / 2;
    let shortest = budget.within(half, |budget| search(&mut space, Mode::Shortest, budget));
    let optimal = shortest.is_ok();
    let steps = match shortest {
        Ok(steps) => steps,
        Err(Spent) => search(&mut space, Mode::Any, budget)?,
    };
    Ok(steps.map(|steps| Solution { moves: space.actions(&steps), optimal }))
}
