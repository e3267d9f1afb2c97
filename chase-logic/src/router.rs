//! A* without a priority queue.
//!
//! With the Manhattan estimate, a step toward the goal keeps a path's estimated length and any other step adds two.
//! So the search runs in layers: it follows steps toward the goal depth first, and only when those run out
//! does it take the steps away from it that start the next layer.
//!
//! Two cases are cheaper still. On open ground a walk straight at the goal usually arrives. In a maze the layers stay
//! thin and the estimate tells nothing, so a plain breadth-first search takes over.
//!
//! Each cell has a *mark*: wall, unseen, or the direction by which it was entered, which leads back to the start.
//! The marked cells are listed in order, so a layer is a range of that list, and only they need resetting afterward.
//!
//! The searches add to a list without a branch: they always write the cell, and count it only if it is new. So a list
//! is a buffer with spare slots, and its length is kept apart from it.

use std::hint::select_unpredictable;
use std::ops::Range;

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
    /// One for each cell of the frame. Between searches, no cell is marked with a direction.
    marks: Vec<u8>,
    /// Every cell that has been marked, in order.
    seen: Vec<Pos>,
    /// Those of this layer that have not been gone on from, as a stack.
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
        if self.mark_at(from) == WALL || self.mark_at(to) == WALL {
            return None;
        }
        if self.walk_straight(from, to) {
            return Some(&self.path);
        }
        let count = match self.search_in_layers(from, to) {
            Some(count) => count,
            None => self.search_breadth_first(from, to),
        };
        let found = self.mark_at(to) != UNSEEN;
        if found {
            self.trace(from, to);
        }
        self.unmark(count);
        found.then_some(&self.path)
    }

    #[inline]
    fn mark_at(&self, cell: Pos) -> u8 {
        self.marks[self.frame.index(cell)]
    }

    /// Fills the path with steps toward the goal, and returns whether they arrive.
    fn walk_straight(&mut self, from: Pos, to: Pos) -> bool {
        let toward = |from: u16, to: u16| if from < to { from + 1 } else { from.wrapping_sub(1) };
        let is_open = |cell: Pos| self.marks[self.frame.index_inside(cell)] != WALL;
        self.path.clear();
        let mut cell = from;
        loop {
            self.path.push(cell);
            let horizontal = Pos::new(toward(cell.x, to.x), cell.y);
            let vertical = Pos::new(cell.x, toward(cell.y, to.y));
            if cell.x != to.x && is_open(horizontal) {
                cell = horizontal;
            } else if cell.y != to.y && is_open(vertical) {
                cell = vertical;
            } else {
                return cell == to;
            }
        }
    }

    /// Makes `from` the one seen cell. Its direction is never read.
    fn start_at(&mut self, from: Pos) {
        self.marks[self.frame.index(from)] = Direction::Up as u8;
        let seen = make_room(&mut self.seen, 1);
        seen[0] = from;
    }

    /// Marks cells until `to` is among them or none is left, and returns how many. In a maze it gives up unmarked.
    fn search_in_layers(&mut self, from: Pos, to: Pos) -> Option<usize> {
        self.start_at(from);
        let mut layer = 0..1;
        let mut layers = 0;
        while !layer.is_empty() && self.mark_at(to) == UNSEEN {
            layers += 1;
            if layers == MAZE_LAYERS && layer.end < MAZE_CELLS {
                self.unmark(layer.end);
                return None;
            }
            layer = self.complete_layer(layer, to);
            if self.mark_at(to) == UNSEEN {
                layer = self.start_next_layer(layer);
            }
        }
        Some(layer.end)
    }

    /// Extends the last layer by steps toward `to`, depth first, until they run out or arrive.
    fn complete_layer(&mut self, layer: Range<usize>, to: Pos) -> Range<usize> {
        let frame = self.frame;
        let marks = self.marks.as_mut_slice();
        let goal = frame.index(to);
        let mut count = layer.end;
        let mut pending = layer.len();
        let stack = make_room(&mut self.pending, pending);
        stack[..pending].copy_from_slice(&self.seen[layer.clone()]);
        while pending > 0 {
            let seen = make_room(&mut self.seen, count + 2);
            let stack = make_room(&mut self.pending, pending + 1);
            pending -= 1;
            for step in steps_toward(frame, stack[pending], to) {
                let is_new = mark_if_unseen(&mut marks[step.index], step.direction);
                seen[count] = step.cell;
                stack[pending] = step.cell;
                count += usize::from(is_new);
                pending += usize::from(is_new);
            }
            if marks[goal] != UNSEEN {
                break;
            }
        }
        layer.start..count
    }

    /// Marks the cells beside a complete layer, and returns them as the next one.
    fn start_next_layer(&mut self, layer: Range<usize>) -> Range<usize> {
        let frame = self.frame;
        let marks = self.marks.as_mut_slice();
        let start = layer.end;
        let seen = make_room(&mut self.seen, start + 4 * layer.len());
        let mut count = start;
        for number in layer {
            count = mark_neighbours(frame, marks, seen[number], seen, count);
        }
        start..count
    }

    /// Marks cells until `to` is among them or none is left, and returns how many.
    fn search_breadth_first(&mut self, from: Pos, to: Pos) -> usize {
        self.start_at(from);
        let frame = self.frame;
        let marks = self.marks.as_mut_slice();
        let goal = frame.index_inside(to);
        let mut done = 0;
        let mut count = 1;
        while done < count && marks[goal] == UNSEEN {
            let seen = make_room(&mut self.seen, count + 4);
            count = mark_neighbours(frame, marks, seen[done], seen, count);
            done += 1;
        }
        count
    }

    /// Resets the marks of the first `count` seen cells.
    fn unmark(&mut self, count: usize) {
        for &cell in &self.seen[..count] {
            self.marks[self.frame.index_inside(cell)] = UNSEEN;
        }
    }

    /// Fills the path by following the marks back from `to`.
    fn trace(&mut self, from: Pos, to: Pos) {
        self.path.clear();
        let mut cell = to;
        while cell != from {
            self.path.push(cell);
            let entered = Direction::ALL[usize::from(self.mark_at(cell))];
            cell = cell.step(entered.opposite());
        }
        self.path.push(from);
        self.path.reverse();
    }
}

/// The buffer's slots, of which there are now at least `length`.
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
    let neighbours = frame.neighbours(frame.index_inside(cell));
    for (direction, index) in Direction::ALL.into_iter().zip(neighbours) {
        seen[count] = cell.step(direction);
        let is_new = mark_if_unseen(&mut marks[index], direction);
        count += usize::from(is_new);
    }
    count
}

/// Returns whether the cell was unseen.
#[inline]
fn mark_if_unseen(mark: &mut u8, entered: Direction) -> bool {
    let is_new = *mark == UNSEEN;
    *mark = select_unpredictable(is_new, entered as u8, *mark);
    is_new
}

/// A step that the search may take.
#[derive(Clone, Copy)]
struct Candidate {
    cell: Pos,
    /// That of `cell` in the frame.
    index: usize,
    direction: Direction,
}

/// The two steps toward the goal. The one along the longer way comes last, so that it is followed first.
/// Where there is no way to go, the step stays on the cell.
#[inline]
fn steps_toward(frame: Frame, from: Pos, goal: Pos) -> [Candidate; 2] {
    let candidate = |cell, direction| Candidate { cell, index: frame.index_inside(cell), direction };
    let dx = i32::from(goal.x) - i32::from(from.x);
    let dy = i32::from(goal.y) - i32::from(from.y);
    let x = from.x.wrapping_add_signed(dx.signum() as i16);
    let y = from.y.wrapping_add_signed(dy.signum() as i16);
    let horizontal = candidate(Pos::new(x, from.y), if dx > 0 { Direction::Right } else { Direction::Left });
    let vertical = candidate(Pos::new(from.x, y), if dy > 0 { Direction::Down } else { Direction::Up });
    select_unpredictable(dx.abs() > dy.abs(), [vertical, horizontal], [horizontal, vertical])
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
