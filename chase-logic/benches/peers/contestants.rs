//! Each library used as well as it can be, with its buffers kept between calls.

use std::cell::Cell;

use chase_logic::{Direction, Grid, Pos, Pursuit, Router};
use grid_search_cardinal::distance_map::{DistanceMap, PopulateContext};
use grid_search_cardinal::point_to_point::{Context, expand};
use grid_search_cardinal::{CanEnter, ICoord, Path, UCoord};
use pathfinding::prelude::{astar, bfs_bidirectional, bfs_reach};

pub type Mover = Box<dyn FnMut(Pos, &mut [Pos])>;
/// Builds the whole path, and returns its steps.
pub type Finder = Box<dyn FnMut(Pos, Pos) -> usize>;
/// Ours comes first.
pub type Contestants<T> = Vec<(&'static str, T)>;

pub fn movers(grid: &Grid) -> Contestants<Mover> {
    let mut pursuit = Pursuit::new(grid);
    let ours = move |target, enemies: &mut [Pos]| {
        pursuit.advance(target, enemies);
    };
    vec![("chase-logic", Box::new(ours)), ("grid_search_cardinal", distance_map(grid)), ("bfs_reach", reach(grid))]
}

pub fn finders(grid: &Grid) -> Contestants<Finder> {
    let mut router = Router::new(grid);
    let [walls, for_astar, for_both_ends] = [(); 3].map(|()| Walls::new(grid));
    let (mut context, mut path) = (Context::new(size(grid)), Path::default());
    let ours = move |from, to| router.shortest_path(from, to).unwrap().len() - 1;
    let cardinal = move |from, to| {
        context.point_to_point_search_path(expand::Sequential, &walls, coord(from), coord(to), &mut path).unwrap();
        path.len()
    };
    let a_star = move |from, to| {
        let walls = &for_astar;
        let goal = walls.index(to);
        let steps = |&cell: &u32| walls.moves(cell).map(|next| (next, 1));
        let estimate =
            |&cell: &u32| Pos::new((cell % walls.stride) as u16, (cell / walls.stride - 1) as u16).manhattan(to);
        astar(&walls.index(from), steps, estimate, |&cell| cell == goal).unwrap().1 as usize
    };
    let both_ends = move |from, to| {
        let walls = &for_both_ends;
        let steps = |&cell: &u32| walls.moves(cell);
        bfs_bidirectional(&walls.index(from), &walls.index(to), steps, steps).unwrap().len() - 1
    };
    vec![
        ("chase-logic", Box::new(ours)),
        ("grid_search_cardinal", Box::new(cardinal)),
        ("astar", Box::new(a_star)),
        ("bfs_bidirectional", Box::new(both_ends)),
    ]
}

/// Flat and framed by walls, so that a peer's test of a cell is one load.
#[derive(Clone)]
struct Walls {
    open: Vec<bool>,
    stride: u32,
}

impl Walls {
    fn new(grid: &Grid) -> Self {
        let cells =
            (0..grid.height() + 2).flat_map(|y| (0..=grid.width()).map(move |x| Pos::new(x, y.wrapping_sub(1))));
        Self { open: cells.map(|cell| grid.is_open(cell)).collect(), stride: u32::from(grid.width()) + 1 }
    }

    fn index(&self, pos: Pos) -> u32 {
        (u32::from(pos.y) + 1) * self.stride + u32::from(pos.x)
    }

    fn moves(&self, cell: u32) -> impl Iterator<Item = u32> + use<'_> {
        [cell - self.stride, cell - 1, cell + self.stride, cell + 1]
            .into_iter()
            .filter(|&next| self.open[next as usize])
    }
}

impl CanEnter for Walls {
    fn can_enter(&self, coord: ICoord) -> bool {
        self.open.get(((coord.y + 1) * self.stride as i32 + coord.x) as usize) == Some(&true)
    }
}

fn size(grid: &Grid) -> UCoord {
    UCoord::new(grid.width().into(), grid.height().into())
}

fn coord(pos: Pos) -> ICoord {
    ICoord::new(pos.x.into(), pos.y.into())
}

/// The ordering and the collisions, for a peer that supplies only distances.
struct Crowd {
    walls: Walls,
    order: Vec<(u32, Pos, usize)>,
    occupied: Vec<bool>,
}

impl Crowd {
    fn new(grid: &Grid) -> Self {
        let walls = Walls::new(grid);
        Self { occupied: vec![false; walls.open.len()], walls, order: Vec::new() }
    }

    fn occupy(&mut self, enemies: &[Pos], occupied: bool) {
        enemies.iter().for_each(|&enemy| self.occupied[self.walls.index(enemy) as usize] = occupied);
    }

    fn advance(&mut self, target: Pos, enemies: &mut [Pos], distance: impl Fn(Pos) -> Option<u32>) {
        self.order.clear();
        self.order
            .extend(enemies.iter().enumerate().filter_map(|(number, &enemy)| Some((distance(enemy)?, enemy, number))));
        self.order.sort_unstable();
        self.occupy(enemies, true);
        for &(steps, from, number) in &self.order {
            let is_option = |&to: &Pos| {
                distance(to).is_some_and(|left| left + 1 == steps) && !self.occupied[self.walls.index(to) as usize]
            };
            let options = Direction::ALL.map(|way| from.step(way)).into_iter().filter(is_option);
            enemies[number] = options.min_by_key(|to| to.squared_distance(target)).unwrap_or(from);
            self.occupied[self.walls.index(from) as usize] = false;
            self.occupied[self.walls.index(enemies[number]) as usize] = true;
            if enemies[number] == target {
                break;
            }
        }
        self.occupy(enemies, false);
    }
}

/// Floods no further than the farthest enemy can be, where the last turn tells that.
fn distance_map(grid: &Grid) -> Mover {
    let (mut crowd, mut map, mut context) =
        (Crowd::new(grid), DistanceMap::new(size(grid)), PopulateContext::default());
    let (mut last_target, mut last_enemies) = (Pos::default(), Vec::new());
    Box::new(move |target, enemies| {
        let follows = last_enemies == enemies && target.manhattan(last_target) == 1;
        let farthest = crowd.order.last().filter(|_| follows).map_or(u32::MAX, |&(steps, ..)| steps + 1);
        context.add(coord(target));
        context.populate_approach(&crowd.walls, farthest, &mut map);
        crowd.advance(target, enemies, |pos| map.distance(coord(pos)));
        last_target = target;
        last_enemies.clear();
        last_enemies.extend_from_slice(enemies);
    })
}

/// Stops at the farthest enemy.
fn reach(grid: &Grid) -> Mover {
    let (mut crowd, walls) = (Crowd::new(grid), Walls::new(grid));
    let mut distances = vec![u32::MAX; walls.open.len()];
    Box::new(move |target, enemies| {
        distances.fill(u32::MAX);
        distances[walls.index(target) as usize] = 0;
        let known = Cell::from_mut(&mut distances[..]).as_slice_of_cells();
        let discover = |&cell: &u32| {
            let further = known[cell as usize].get() + 1;
            let new = walls.moves(cell).filter(move |&next| known[next as usize].get() == u32::MAX);
            new.inspect(move |&next| known[next as usize].set(further))
        };
        crowd.occupy(enemies, true);
        bfs_reach(walls.index(target), discover).filter(|&cell| crowd.occupied[cell as usize]).nth(enemies.len() - 1);
        let distance = |pos| distances.get(walls.index(pos) as usize).copied();
        crowd.advance(target, enemies, |pos| {
            distance(pos).filter(|&steps| steps != u32::MAX && u32::from(pos.x) < walls.stride)
        });
    })
}
