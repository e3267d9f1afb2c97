//! Uniform placement, with only the goal's reachability promised.

use chase_logic::shortest_path;
use rand::Rng;

use super::plan::{Cell, Plan, any_cell, walled};
use crate::chase::Chase;
use crate::chase::parameters::Parameters;
use crate::engine::Random;

/// Draws that cut the goal off are repeated until they have covered about this many cells.
const CELLS_TO_DRAW: usize = 1 << 21;
const MOST_DRAWS: usize = 200;

pub fn generate(parameters: Parameters, random: &mut Random) -> Chase {
    let draws = (CELLS_TO_DRAW / parameters.cells()).clamp(1, MOST_DRAWS);
    let mut plan =
        (0..draws).find_map(|_| by_chance(parameters, random)).unwrap_or_else(|| around_a_route(parameters, random));
    plan.scatter(Cell::Enemy, parameters.enemies, random, |_, cell| cell.is_vacant());
    plan.build()
}

fn by_chance(parameters: Parameters, random: &mut Random) -> Option<Plan> {
    let player = any_cell(parameters.size, random);
    let goal = std::iter::repeat_with(|| any_cell(parameters.size, random)).find(|&goal| goal != player)?;
    let mut plan = Plan::new(parameters.size, player, goal);
    plan.scatter(Cell::Wall, parameters.walls, random, |_, cell| cell == Cell::Free);
    shortest_path(&plan.floor(), player, goal).map(|_| plan)
}

fn around_a_route(parameters: Parameters, random: &mut Random) -> Plan {
    let longest = (parameters.empty_cells() + parameters.enemies + 1).min(parameters.size.into()) as u32;
    walled(parameters, random.random_range(longest.div_ceil(2)..=longest), random)
}
