//! A sure win on any field, with no search: a clear route, and every enemy too far from the goal to arrive in time.

use super::plan::{Cell, Plan, ends_apart};
use super::{Difficulty, Map};
use crate::chase::parameters::Parameters;
use crate::engine::Random;

pub fn generate(parameters: Parameters, random: &mut Random) -> Map {
    let Parameters { size, enemies, walls } = parameters;
    let easy_steps = usize::from(size.div_ceil(3));
    let mut steps = easy_steps.min(parameters.empty_cells() + 1);
    loop {
        let (player, goal) = ends_apart(size, steps as u32, random);
        let mut plan = Plan::new(size, player, goal);
        plan.reserve_route(random);
        let is_too_late = |pos, cell| cell == Cell::Free && (steps == 1 || goal.manhattan(pos) as usize > steps);
        if plan.scatter(Cell::Enemy, enemies, random, is_too_late) {
            plan.scatter(Cell::Wall, walls, random, |_, cell| cell == Cell::Free);
            let difficulty = if steps == easy_steps { Difficulty::Easy } else { Difficulty::Short };
            return Map { chase: plan.build(), difficulty, par: Some(steps) };
        }
        steps = (steps - 1).min((walls + parameters.empty_cells()).isqrt() * 2 / 3).min(steps * 3 / 4).max(1);
    }
}
