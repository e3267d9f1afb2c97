//! Each library used as well as it can be, with its buffers kept between calls.

use std::cell::Cell;

use chase_logic::{Grid, Pos, Pursuit, Router};
use grid_search_cardinal::Path;
use grid_search_cardinal::distance_map::{DistanceMap, PopulateContext};
use grid_search_cardinal::point_to_point::{Context, expand};
use pathfinding::prelude::{astar, bfs_bidirectional, bfs_reach};

use crate::crowd::Crowd;
use crate::walls::{Walls, coord, size};

const UNREACHED: u32 = u32::MAX;

/// Moves the enemies one step toward a target.
pub type TurnPlayer = Box<dyn FnMut(Pos, &mut [Pos])>;
/// Builds the whole path, and returns its steps.
pub type PathFinder = Box<dyn FnMut(Pos, Pos) -> usize>;

pub struct Contestant<F> {
    pub name: &'static str,
    pub run: F,
}

/// Ours comes first.
pub fn turn_players(grid: &Grid) -> Vec<Contestant<TurnPlayer>> {
    vec![
        Contestant { name: "chase-logic", run: our_turns(grid) },
        Contestant { name: "grid_search_cardinal", run: cardinal_turns(grid) },
        Contestant { name: "bfs_reach", run: bfs_reach_turns(grid) },
    ]
}

/// Ours comes first.
pub fn path_finders(grid: &Grid) -> Vec<Contestant<PathFinder>> {
    vec![
        Contestant { name: "chase-logic", run: our_paths(grid) },
        Contestant { name: "grid_search_cardinal", run: cardinal_paths(grid) },
        Contestant { name: "astar", run: astar_paths(grid) },
        Contestant { name: "bfs_bidirectional", run: bidirectional_paths(grid) },
    ]
}

pub fn our_turns(grid: &Grid) -> TurnPlayer {
    let mut pursuit = Pursuit::new(grid);
    Box::new(move |target, enemies| {
        pursuit.advance(target, enemies);
    })
}

/// Floods no further than the farthest enemy can be, where the last turn tells that.
fn cardinal_turns(grid: &Grid) -> TurnPlayer {
    let mut crowd = Crowd::new(grid);
    let mut map = DistanceMap::new(size(grid));
    let mut context = PopulateContext::default();
    let mut last_target = Pos::default();
    let mut last_enemies = Vec::new();
    Box::new(move |target, enemies| {
        let follows_last_turn = last_enemies == enemies && target.manhattan(last_target) == 1;
        let limit = match crowd.farthest() {
            Some(steps) if follows_last_turn => steps + 1,
            _ => u32::MAX,
        };
        context.add(coord(target));
        context.populate_approach(&crowd.walls, limit, &mut map);
        crowd.advance(target, enemies, |pos| map.distance(coord(pos)));
        last_target = target;
        last_enemies.clear();
        last_enemies.extend_from_slice(enemies);
    })
}

/// Stops at the farthest enemy.
fn bfs_reach_turns(grid: &Grid) -> TurnPlayer {
    let mut crowd = Crowd::new(grid);
    let walls = Walls::new(grid);
    let mut distances = vec![UNREACHED; walls.cells()];
    Box::new(move |target, enemies| {
        crowd.set_occupied(enemies, true);
        flood_to_last_enemy(&crowd, target, enemies.len(), &mut distances);
        crowd.advance(target, enemies, |pos| {
            let steps = *distances.get(walls.index(pos) as usize)?;
            (steps != UNREACHED && u32::from(pos.x) < walls.stride).then_some(steps)
        });
    })
}

/// `bfs_reach` gives no distances, so each cell's is noted as the search takes it from the successors.
fn flood_to_last_enemy(crowd: &Crowd, target: Pos, enemy_count: usize, distances: &mut [u32]) {
    let start = crowd.walls.index(target);
    distances.fill(UNREACHED);
    distances[start as usize] = 0;
    let known = Cell::from_mut(distances).as_slice_of_cells();
    let successors = |&cell: &u32| {
        let further = known[cell as usize].get() + 1;
        let new = crowd.walls.moves(cell).filter(move |&next| known[next as usize].get() == UNREACHED);
        new.inspect(move |&next| known[next as usize].set(further))
    };
    let mut missing = enemy_count;
    for cell in bfs_reach(start, successors) {
        if crowd.is_occupied(cell) {
            missing -= 1;
            if missing == 0 {
                break;
            }
        }
    }
}

fn our_paths(grid: &Grid) -> PathFinder {
    let mut router = Router::new(grid);
    Box::new(move |from, to| router.shortest_path(from, to).unwrap().len() - 1)
}

fn cardinal_paths(grid: &Grid) -> PathFinder {
    let walls = Walls::new(grid);
    let mut context = Context::new(size(grid));
    let mut path = Path::default();
    Box::new(move |from, to| {
        context.point_to_point_search_path(expand::Sequential, &walls, coord(from), coord(to), &mut path).unwrap();
        path.len()
    })
}

pub fn astar_paths(grid: &Grid) -> PathFinder {
    let walls = Walls::new(grid);
    Box::new(move |from, to| {
        let goal = walls.index(to);
        let successors = |&cell: &u32| walls.moves(cell).map(|next| (next, 1));
        let estimate = |&cell: &u32| walls.pos(cell).manhattan(to);
        let (_, steps) = astar(&walls.index(from), successors, estimate, |&cell| cell == goal).unwrap();
        steps as usize
    })
}

fn bidirectional_paths(grid: &Grid) -> PathFinder {
    let walls = Walls::new(grid);
    Box::new(move |from, to| {
        let successors = |&cell: &u32| walls.moves(cell);
        let path = bfs_bidirectional(&walls.index(from), &walls.index(to), successors, successors).unwrap();
        path.len() - 1
    })
}
