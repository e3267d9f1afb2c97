//! The searches and the rules of a turn, written for clarity on the `pathfinding` crate.

use std::collections::HashMap;

use chase_logic::{Direction, Grid, Portal, Pos, Stance, Step};
use pathfinding::prelude::{bfs, dijkstra_all};

/// What a [`Step`] tells, in a form that a test can build.
#[derive(Debug, PartialEq)]
pub struct TakenStep {
    enemy: usize,
    from: Pos,
    to: Pos,
    distance: Option<u32>,
}

pub fn taken(steps: &[Step]) -> Vec<TakenStep> {
    let convert =
        |step: &Step| TakenStep { enemy: step.enemy(), from: step.from(), to: step.to(), distance: step.distance() };
    steps.iter().map(convert).collect()
}

/// The cells that one step from `from` can end on.
pub fn moves(grid: &Grid, portals: &[Portal], from: Pos) -> Vec<Pos> {
    let mut landings = Vec::new();
    for direction in Direction::ALL {
        let entered = from.step(direction);
        let portal = portals.iter().find(|portal| portal.entry == entered);
        let landing = portal.map_or(entered, |portal| portal.landing);
        if grid.is_open(entered) && grid.is_open(landing) {
            landings.push(landing);
        }
    }
    landings
}

pub fn steps_between(grid: &Grid, portals: &[Portal], from: Pos, to: Pos) -> Option<u32> {
    if !grid.is_open(from) {
        return None;
    }
    let path = bfs(&from, |&cell| moves(grid, portals, cell), |&cell| cell == to)?;
    Some(path.len() as u32 - 1)
}

/// Holds only the cells with a route.
pub fn distances(grid: &Grid, target: Pos) -> HashMap<Pos, u32> {
    let mut distances = HashMap::new();
    if !grid.is_open(target) {
        return distances;
    }
    distances.insert(target, 0);
    let successors = |&cell: &Pos| moves(grid, &[], cell).into_iter().map(|next| (next, 1));
    for (cell, (_, steps)) in dijkstra_all(&target, successors) {
        distances.insert(cell, steps);
    }
    distances
}

/// The steps to the nearest of `targets`, for the cells within `radius`.
pub fn distances_to_any(grid: &Grid, targets: &[Pos], radius: Option<u32>) -> HashMap<Pos, u32> {
    let mut nearest = HashMap::new();
    for &target in targets {
        for (cell, steps) in distances(grid, target) {
            let known = nearest.entry(cell).or_insert(steps);
            *known = steps.min(*known);
        }
    }
    nearest.retain(|_, &mut steps| radius.is_none_or(|radius| steps <= radius));
    nearest
}

/// Three for each step between the best hiding place and the target, less two for each step to that place.
pub fn safety(grid: &Grid, target: Pos, cell: Pos) -> Option<i64> {
    let from_target = distances(grid, target);
    let mut without_target = grid.clone();
    without_target.set_open(target, false);
    let bargain = |(place, steps)| Some(3 * i64::from(*from_target.get(&place)?) - 2 * i64::from(steps));
    distances(&without_target, cell).into_iter().filter_map(bargain).max()
}

pub fn turn(grid: &Grid, target: Pos, stance: Stance, enemies: &mut [Pos]) -> Vec<TakenStep> {
    turn_within(grid, &[target], None, stance, enemies)
}

pub fn turn_within(
    grid: &Grid,
    targets: &[Pos],
    radius: Option<u32>,
    stance: Stance,
    enemies: &mut [Pos],
) -> Vec<TakenStep> {
    let distances = distances_to_any(grid, targets, radius);
    let open_targets = || targets.iter().filter(|&&target| grid.is_open(target));
    let straight_line = |cell: Pos| open_targets().map(|&target| cell.squared_distance(target)).min().unwrap() as i64;
    let sign = if stance == Stance::Flee { -1 } else { 1 };
    let rank = |cell: Pos| distances.get(&cell).map(|&distance| sign * i64::from(distance));
    let mut order: Vec<usize> = (0..enemies.len()).collect();
    order.sort_by_key(|&enemy| {
        let cell = enemies[enemy];
        (rank(cell).unwrap_or(i64::MAX), cell)
    });
    let mut steps = Vec::new();
    for enemy in order {
        let from = enemies[enemy];
        let is_progress = |to: Pos| rank(from).is_some_and(|now| rank(to) == Some(now - 1));
        let is_free = |to: Pos| if targets.contains(&to) { stance != Stance::Surround } else { !enemies.contains(&to) };
        let options = moves(grid, &[], from).into_iter().filter(|&to| is_progress(to) && is_free(to));
        let to = options.min_by_key(|&to| sign * straight_line(to)).unwrap_or(from);
        enemies[enemy] = to;
        steps.push(TakenStep { enemy, from, to, distance: distances.get(&from).copied() });
        if stance == Stance::Chase && distances.get(&to) == Some(&0) {
            break;
        }
    }
    steps
}
