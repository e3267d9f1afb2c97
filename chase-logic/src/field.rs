//! Every cell's distance to one target.
//!
//! A field holds a number for each cell of a [`Frame`]: its distance, [`NO_ROUTE`] or [`WALL`]. A breadth-first search
//! from the target fills them in.

use std::cell::Cell;
use std::hint::select_unpredictable;

use pathfinding::prelude::bfs_reach;

use crate::best_step::best_step;
use crate::grid::Frame;
use crate::turn::NO_ROUTE;
use crate::{Direction, Grid, Pos, Stance};

/// Every real distance is below this.
const WALL: u32 = NO_ROUTE - 1;

/// A one-way link: whatever steps onto `entry` lands on `landing` in that same step.
/// So a target that stands on an entry can be reached only through a portal that lands there.
///
/// ```
/// use chase_logic::{Portal, Pos};
/// let there = Portal { entry: Pos::new(0, 0), landing: Pos::new(5, 5) };
/// let back = Portal { entry: there.landing, landing: there.entry };
/// assert_ne!(there, back);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Portal {
    /// The cell that is stepped onto.
    pub entry: Pos,
    /// Where that step ends. A wall here blocks the step.
    pub landing: Pos,
}

/// The number of steps from every cell to one target.
///
/// ```
/// use chase_logic::{DistanceField, Grid, Pos};
/// let field = DistanceField::new(&Grid::from_rows(&[".#.#.", "...#."]), Pos::new(0, 0));
/// assert_eq!(field.distance(Pos::new(2, 0)), Some(4));
/// assert_eq!(field.next_step(Pos::new(2, 0)), Some(Pos::new(2, 1)));
/// assert_eq!(field.distance(Pos::new(4, 0)), None);
/// ```
#[derive(Clone, Debug)]
pub struct DistanceField {
    pub(crate) frame: Frame,
    pub(crate) target: Pos,
    distances: Vec<u32>,
    /// Sorted by entry, one for each.
    portals: Vec<Portal>,
}

impl DistanceField {
    /// Floods `grid` from `target`. If the target is a wall, no cell has a route.
    #[must_use]
    pub fn new(grid: &Grid, target: Pos) -> Self {
        let mut field = Self::unreached(grid, target);
        if grid.is_open(target) {
            field.flood(|_| NO_ROUTE);
        }
        field
    }

    /// As [`DistanceField::new`], with routes through `portals`. Of several with one entry, the first counts.
    ///
    /// ```
    /// use chase_logic::{DistanceField, Grid, Portal, Pos};
    /// let grid = Grid::from_rows(&["..#.."]);
    /// let portal = Portal { entry: Pos::new(3, 0), landing: Pos::new(1, 0) };
    /// let field = DistanceField::with_portals(&grid, &[portal], Pos::new(0, 0));
    /// assert_eq!(field.distance(Pos::new(4, 0)), Some(2));
    /// assert_eq!(field.next_step(Pos::new(4, 0)), Some(portal.landing));
    /// ```
    #[must_use]
    pub fn with_portals(grid: &Grid, portals: &[Portal], target: Pos) -> Self {
        if portals.is_empty() || !grid.is_open(target) {
            return Self::new(grid, target);
        }
        let mut field = Self::unreached(grid, target);
        field.portals.extend(portals.iter().filter(|portal| grid.is_open(portal.entry)));
        field.portals.sort_by_key(|portal| portal.entry);
        field.portals.dedup_by_key(|portal| portal.entry);
        field.search_through_portals();
        field
    }

    /// The field for a target one step from this one's, in less time than a new flood.
    /// `None` if `target` is not one step away, or the field has portals.
    ///
    /// ```
    /// use chase_logic::{DistanceField, Grid, Pos};
    /// let field = DistanceField::new(&Grid::from_rows(&["...."]), Pos::new(0, 0));
    /// assert_eq!(field.after_step(Pos::new(1, 0)).unwrap().distance(Pos::new(3, 0)), Some(2));
    /// assert!(field.after_step(Pos::new(2, 0)).is_none());
    /// ```
    #[must_use]
    pub fn after_step(&self, target: Pos) -> Option<Self> {
        if !self.portals.is_empty() || self.distance(target) != Some(1) {
            return None;
        }
        let mut field = Self { frame: self.frame, target, distances: self.all_one_further(), portals: Vec::new() };
        field.correct_nearer_cells();
        Some(field)
    }

    /// The steps from `pos` to the target, or `None` with no route.
    #[must_use]
    #[inline]
    pub fn distance(&self, pos: Pos) -> Option<u32> {
        let distance = self.distances[self.frame.index(pos)];
        (distance < WALL).then_some(distance)
    }

    /// Where a lone enemy on `from` goes: `None` if it has no route or is there already.
    #[must_use]
    pub fn next_step(&self, from: Pos) -> Option<Pos> {
        let nearer = self.distance(from)?.checked_sub(1)?;
        let to = self.choose(from, nearer, Stance::Chase, |_| true);
        (to != from).then_some(to)
    }

    /// The best step from `from` to a free cell at the wanted distance, or `from` itself.
    /// `is_free` takes an index of the frame.
    #[inline]
    pub(crate) fn choose(&self, from: Pos, wanted: u32, stance: Stance, is_free: impl Fn(usize) -> bool) -> Pos {
        let is_allowed = |cell: usize| (self.distances[cell] == wanted) & is_free(cell);
        if self.portals.is_empty() {
            let neighbours = self.frame.neighbours(self.frame.index(from));
            return best_step(from, self.target, stance, neighbours.map(is_allowed));
        }
        let landings = Direction::ALL.into_iter().map(|direction| self.landing(from.step(direction)));
        let allowed = landings.filter(|&to| is_allowed(self.frame.index(to)));
        allowed.min_by_key(|&to| self.straight_line_cost(to, stance)).unwrap_or(from)
    }

    /// Lower for a cell that an enemy likes better.
    #[inline]
    fn straight_line_cost(&self, cell: Pos, stance: Stance) -> u64 {
        let squared = cell.squared_distance(self.target);
        if stance == Stance::Flee { u64::MAX - squared } else { squared }
    }

    /// Where a step onto `entered` ends.
    #[inline]
    fn landing(&self, entered: Pos) -> Pos {
        portal_at(entered, &self.portals).map_or(entered, |portal| portal.landing)
    }

    fn unreached(grid: &Grid, target: Pos) -> Self {
        let distances = grid.framed(NO_ROUTE, WALL);
        Self { frame: grid.frame(), target, distances, portals: Vec::new() }
    }

    /// A first guess at the distances after the target's step, which changes each of them by exactly one.
    fn all_one_further(&self) -> Vec<u32> {
        self.distances.iter().map(|&distance| distance + u32::from(distance < WALL)).collect()
    }

    /// Visits only the cells that [`Self::all_one_further`] guessed wrong, which hold two more than they should.
    fn correct_nearer_cells(&mut self) {
        self.flood(|distance| distance + 2);
    }

    /// Breadth first and branch-free: every neighbour is written to the queue, and only new ones are kept.
    /// `stale` gives, for a distance, what a cell holds while it still waits for that distance.
    fn flood(&mut self, stale: impl Fn(u32) -> u32) {
        let start = self.frame.index(self.target);
        let mut queue = vec![0_u32; self.distances.len()];
        queue[0] = start as u32;
        self.distances[start] = 0;
        let mut head = 0;
        let mut tail = 1;
        while head < tail {
            let cell = queue[head] as usize;
            head += 1;
            let further = self.distances[cell] + 1;
            for neighbour in self.frame.neighbours(cell) {
                let known = self.distances[neighbour];
                let is_new = known == stale(further);
                self.distances[neighbour] = select_unpredictable(is_new, further, known);
                queue[tail] = neighbour as u32;
                tail += usize::from(is_new);
            }
        }
    }

    /// Portals make the graph directed, so the search runs backward: from a cell to those whose step ends on it.
    /// `bfs_reach` gives only the order, so each distance is noted as the search takes its cell from the successors.
    fn search_through_portals(&mut self) {
        let mut by_landing = self.portals.clone();
        by_landing.sort_by_key(|portal| portal.landing);
        let frame = self.frame;
        let distances = Cell::from_mut(self.distances.as_mut_slice()).as_slice_of_cells();
        let distance = |cell| &distances[frame.index(cell)];
        distance(self.target).set(0);
        let successors = |&cell: &Pos| {
            let further = distance(cell).get() + 1;
            origins(cell, &self.portals, &by_landing).filter(move |&origin| set_if_unreached(distance(origin), further))
        };
        for _ in bfs_reach(self.target, successors) {}
    }
}

/// `by_entry` must be sorted by entry.
#[inline]
fn portal_at(cell: Pos, by_entry: &[Portal]) -> Option<&Portal> {
    let index = by_entry.binary_search_by_key(&cell, |portal| portal.entry).ok()?;
    Some(&by_entry[index])
}

/// The cells, walls among them, from which one step ends on `cell`. It takes the same portals in two orders.
fn origins(cell: Pos, by_entry: &[Portal], by_landing: &[Portal]) -> impl Iterator<Item = Pos> {
    let first = by_landing.partition_point(|portal| portal.landing < cell);
    let arriving = by_landing[first..].iter().take_while(move |portal| portal.landing == cell);
    let on_foot = portal_at(cell, by_entry).is_none().then_some(cell);
    let entered = on_foot.into_iter().chain(arriving.map(|portal| portal.entry));
    entered.flat_map(|entered| Direction::ALL.map(|direction| entered.step(direction)))
}

/// Returns whether the cell was open and had no distance yet.
fn set_if_unreached(known: &Cell<u32>, distance: u32) -> bool {
    let is_unreached = known.get() == NO_ROUTE;
    if is_unreached {
        known.set(distance);
    }
    is_unreached
}

/// The step that a lone enemy on `from` takes toward `target`: `None` if it has no route or is there already.
///
/// ```
/// use chase_logic::{Grid, Pos, next_step};
/// let grid = Grid::from_rows(&[".#.", "..."]);
/// assert_eq!(next_step(&grid, Pos::new(2, 0), Pos::new(0, 0)), Some(Pos::new(2, 1)));
/// assert_eq!(next_step(&grid, Pos::new(2, 0), Pos::new(1, 0)), None);
/// ```
#[must_use]
pub fn next_step(grid: &Grid, from: Pos, target: Pos) -> Option<Pos> {
    DistanceField::new(grid, target).next_step(from)
}
