//! A* without a priority queue.
//!
//! With the Manhattan estimate, a step toward the goal keeps a path's estimated length and any other step adds two.
//! So the search runs in layers: it follows steps toward the goal depth first, and only when those run out
//! does it take the steps away from it that start the next layer.

use crate::grid::Frame;
use crate::{Direction, Grid, Pos};

/// Marks below this one are the direction by which a cell was entered.
const UNSEEN: u8 = 4;
const WALL: u8 = 5;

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
    pending: Vec<Pos>,
    expanded: Vec<Pos>,
    path: Vec<Pos>,
}

impl Router {
    /// Prepares for searches on `grid` as it is now.
    #[must_use]
    pub fn new(grid: &Grid) -> Self {
        let marks = grid.framed(UNSEEN, WALL);
        Self { frame: grid.frame(), marks, pending: Vec::new(), expanded: Vec::new(), path: Vec::new() }
    }

    /// As [`shortest_path`].
    pub fn shortest_path(&mut self, from: Pos, to: Pos) -> Option<&[Pos]> {
        if [from, to].iter().any(|&end| self.marks[self.frame.index(end)] == WALL) {
            return None;
        }
        let found = self.search(from, to);
        if found {
            self.trace(from, to);
        }
        for cell in self.expanded.drain(..).chain(self.pending.drain(..)) {
            self.marks[self.frame.index(cell)] = UNSEEN;
        }
        found.then_some(&self.path)
    }

    fn search(&mut self, from: Pos, to: Pos) -> bool {
        self.marks[self.frame.index(from)] = 0;
        self.pending.push(from);
        while !self.pending.is_empty() {
            let layer = self.expanded.len();
            while let Some(cell) = self.pending.pop() {
                self.expanded.push(cell);
                if cell == to {
                    return true;
                }
                for direction in Direction::ALL {
                    if cell.step(direction).manhattan(to) < cell.manhattan(to) {
                        self.enter(cell, direction);
                    }
                }
            }
            for index in layer..self.expanded.len() {
                for direction in Direction::ALL {
                    self.enter(self.expanded[index], direction);
                }
            }
        }
        false
    }

    fn enter(&mut self, from: Pos, direction: Direction) {
        let cell = from.step(direction);
        let mark = &mut self.marks[self.frame.index(cell)];
        if *mark == UNSEEN {
            *mark = direction as u8;
            self.pending.push(cell);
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
