//! A* without a priority queue.
//!
//! With the Manhattan estimate, a step toward the goal keeps a path's estimated length and any other step adds two.
//! So the search runs in layers: it follows steps toward the goal depth first, and only when those run out
//! does it take the steps away from it that start the next layer.
//!
//! Two cases are cheaper still. On open ground a walk straight at the goal usually arrives. In a maze the layers stay
//! thin and the estimate tells nothing, so a plain breadth-first search takes over.

use std::hint::select_unpredictable;

use crate::grid::Frame;
use crate::{Direction, Grid, Pos};

/// Marks below this one are the direction by which a cell was entered.
const UNSEEN: u8 = 4;
const WALL: u8 = 5;
/// A search that has marked fewer than `MAZE_CELLS` in its first `MAZE_LAYERS` is in a maze.
const MAZE_LAYERS: usize = 32;
const MAZE_CELLS: usize = 1500;

/// Finds shortest paths on one grid, and keeps its buffers between them.
///
/// ```
/// use chase_logic::{Grid, Pos, Router};
/// let mut router = Router::new(&Grid::from_rows(&["..#."]));
/// let start = Pos::new(0, 0);
/// assert_eq!(router.shortest_path(start, Pos::new(1, 0)), Some(&[start, Pos::new(1, 0)][..]));
/// assert_eq!(router.shortest_path(start, Pos::new(3, 0)), None);
/// ```
#[derive(Clone, Debug)]
pub struct Router {
    frame: Frame,
    marks: Vec<u8>,
    /// Every cell that has been marked, in order. Slots past the last entry take the writes that are not kept.
    seen: Vec<Pos>,
    /// Those of this layer that have not been gone on from, likewise.
    pending: Vec<Pos>,
    path: Vec<Pos>,
}

impl Router {
    /// Prepares for searches on `grid` as it is now.
    #[must_use]
    pub fn new(grid: &Grid) -> Self {
        let marks = grid.framed(UNSEEN, WALL);
        Self { frame: grid.frame(), marks, seen: Vec::new(), pending: Vec::new(), path: Vec::new() }
    }

    /// As [`shortest_path`].
    pub fn shortest_path(&mut self, from: Pos, to: Pos) -> Option<&[Pos]> {
        if [from, to].iter().any(|&end| self.marks[self.frame.index(end)] == WALL) {
            return None;
        }
        if self.walk_straight(from, to) {
            return Some(&self.path);
        }
        let seen = self.search_in_layers(from, to).unwrap_or_else(|| self.search_breadth_first(from, to));
        let found = self.marks[self.frame.index(to)] != UNSEEN;
        if found {
            self.trace(from, to);
        }
        self.forget(seen);
        found.then_some(&self.path)
    }

    /// Fills the path with steps toward the goal, and returns whether they arrive.
    fn walk_straight(&mut self, from: Pos, to: Pos) -> bool {
        let toward = |from: u16, to: u16| if from < to { from + 1 } else { from.wrapping_sub(1) };
        let is_open = |cell: Pos| self.marks[self.frame.index_inside(cell)] != WALL;
        self.path.clear();
        let mut cell = from;
        loop {
            self.path.push(cell);
            let (across, along) = (Pos::new(toward(cell.x, to.x), cell.y), Pos::new(cell.x, toward(cell.y, to.y)));
            if cell.x != to.x && is_open(across) {
                cell = across;
            } else if cell.y != to.y && is_open(along) {
                cell = along;
            } else {
                return cell == to;
            }
        }
    }

    fn start_at(&mut self, from: Pos) {
        self.marks[self.frame.index(from)] = 0;
        make_room(&mut self.seen, 1)[0] = from;
    }

    /// Marks cells until `to` is among them or none is left, and returns how many. In a maze it gives up unmarked.
    fn search_in_layers(&mut self, from: Pos, to: Pos) -> Option<usize> {
        self.start_at(from);
        let (frame, marks) = (self.frame, &mut self.marks[..]);
        let goal = frame.index(to);
        let (mut layer, mut count, mut layers) = (0, 1, 0);
        while layer < count && marks[goal] == UNSEEN {
            layers += 1;
            if layers == MAZE_LAYERS && count < MAZE_CELLS {
                self.forget(count);
                return None;
            }
            let mut pending = count - layer;
            make_room(&mut self.pending, pending)[..pending].copy_from_slice(&self.seen[layer..count]);
            while pending > 0 {
                let (seen, stack) = (make_room(&mut self.seen, count + 2), make_room(&mut self.pending, pending + 1));
                pending -= 1;
                let cell = stack[pending];
                for (next, index, direction) in steps_toward(frame, cell, to) {
                    let is_new = mark(&mut marks[index], direction);
                    (seen[count], stack[pending]) = (next, next);
                    (count, pending) = (count + is_new, pending + is_new);
                }
                if marks[goal] != UNSEEN {
                    return Some(count);
                }
            }
            let finished = layer..count;
            let seen = make_room(&mut self.seen, count + 4 * finished.len());
            layer = count;
            for number in finished {
                count = mark_neighbours(frame, marks, seen[number], seen, count);
            }
        }
        Some(count)
    }

    fn search_breadth_first(&mut self, from: Pos, to: Pos) -> usize {
        self.start_at(from);
        let (frame, marks) = (self.frame, &mut self.marks[..]);
        let (mut done, mut count) = (0, 1);
        while done < count && marks[frame.index_inside(to)] == UNSEEN {
            let seen = make_room(&mut self.seen, count + 4);
            count = mark_neighbours(frame, marks, seen[done], seen, count);
            done += 1;
        }
        count
    }

    fn forget(&mut self, seen: usize) {
        for &cell in &self.seen[..seen] {
            self.marks[self.frame.index_inside(cell)] = UNSEEN;
        }
    }

    fn trace(&mut self, from: Pos, to: Pos) {
        self.path.clear();
        let mut cell = to;
        while cell != from {
            self.path.push(cell);
            let entered = Direction::ALL[usize::from(self.marks[self.frame.index(cell)])];
            cell = cell.step(entered.opposite());
        }
        self.path.push(from);
        self.path.reverse();
    }
}

#[inline]
fn make_room(buffer: &mut Vec<Pos>, length: usize) -> &mut [Pos] {
    if buffer.len() < length {
        buffer.resize(2 * length, Pos::default());
    }
    buffer
}

/// Adds the unseen neighbours of `cell` to the first `count` of `seen`, and returns the new count.
#[inline]
fn mark_neighbours(frame: Frame, marks: &mut [u8], cell: Pos, seen: &mut [Pos], mut count: usize) -> usize {
    for (direction, index) in Direction::ALL.into_iter().zip(frame.neighbours(frame.index_inside(cell))) {
        seen[count] = cell.step(direction);
        count += mark(&mut marks[index], direction as u8);
    }
    count
}

/// Returns 1 if the cell was unseen, and else 0.
#[inline]
fn mark(mark: &mut u8, direction: u8) -> usize {
    let is_new = *mark == UNSEEN;
    *mark = select_unpredictable(is_new, direction, *mark);
    usize::from(is_new)
}

/// The two steps toward the goal, each as cell, index and direction. The one along the longer way comes last, so that
/// it is followed first. Where there is no way to go, the step stays on the cell.
#[inline]
fn steps_toward(frame: Frame, cell: Pos, goal: Pos) -> [(Pos, usize, u8); 2] {
    let (dx, dy) = (i32::from(goal.x) - i32::from(cell.x), i32::from(goal.y) - i32::from(cell.y));
    let across = Pos::new(cell.x.wrapping_add_signed(dx.signum() as i16), cell.y);
    let along = Pos::new(cell.x, cell.y.wrapping_add_signed(dy.signum() as i16));
    let across = (across, frame.index_inside(across), if dx > 0 { Direction::Right } else { Direction::Left } as u8);
    let along = (along, frame.index_inside(along), if dy > 0 { Direction::Down } else { Direction::Up } as u8);
    select_unpredictable(dx.abs() > dy.abs(), [along, across], [across, along])
}

/// A shortest path, with both its ends, or `None` if there is none or an end is a wall.
/// Which of several equally short paths it is may change between releases.
///
/// ```
/// use chase_logic::{Grid, Pos, shortest_path};
/// let grid = Grid::from_rows(&[".#.", "..."]);
/// let start = Pos::new(0, 0);
/// assert_eq!(shortest_path(&grid, start, Pos::new(2, 0)).map(|path| path.len()), Some(5));
/// assert_eq!(shortest_path(&grid, start, start), Some(vec![start]));
/// ```
#[must_use]
pub fn shortest_path(grid: &Grid, from: Pos, to: Pos) -> Option<Vec<Pos>> {
    Router::new(grid).shortest_path(from, to).map(<[Pos]>::to_vec)
}
