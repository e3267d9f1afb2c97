//! Every cell's distance to one target.

use std::cell::Cell;

use pathfinding::prelude::bfs_reach;

use crate::grid::Frame;
use crate::turn::{NO_ROUTE, best_step};
use crate::{Direction, Grid, Pos};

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
        (self.portals.is_empty() && self.distance(target) == Some(1)).then(|| {
            let all_further = self.distances.iter().map(|&distance| distance + u32::from(distance < WALL));
            let mut field = Self { frame: self.frame, target, distances: all_further.collect(), portals: Vec::new() };
            field.flood(|nearer| nearer + 2);
            field
        })
    }

    /// The steps from `pos` to the target, or `None` with no route.
    #[must_use]
    #[inline]
    pub fn distance(&self, pos: Pos) -> Option<u32> {
        Some(self.distances[self.frame.index(pos)]).filter(|&distance| distance < WALL)
    }

    /// Where a lone enemy on `from` goes: `None` if it has no route or is there already.
    #[must_use]
    pub fn next_step(&self, from: Pos) -> Option<Pos> {
        let nearer = self.distance(from)?.checked_sub(1)?;
        Some(self.choose(from, nearer, false, |_| true)).filter(|&to| to != from)
    }

    /// The best step from `from` to a free cell at the wanted distance, or `from` itself.
    #[inline]
    pub(crate) fn choose(&self, from: Pos, wanted: u32, fleeing: bool, is_free: impl Fn(usize) -> bool) -> Pos {
        let is_allowed = |cell: usize| (self.distances[cell] == wanted) & is_free(cell);
        if self.portals.is_empty() {
            return best_step(
                from,
                self.target,
                fleeing,
                self.frame.neighbours(self.frame.index(from)).map(is_allowed),
            );
        }
        let land = |entered| self.portal_at(entered).map_or(entered, |portal| portal.landing);
        let landings = Direction::ALL.into_iter().map(|direction| land(from.step(direction)));
        let cost =
            |to: &Pos| if fleeing { !to.squared_distance(self.target) } else { to.squared_distance(self.target) };
        landings.filter(|&to| is_allowed(self.frame.index(to))).min_by_key(cost).unwrap_or(from)
    }

    #[inline]
    fn portal_at(&self, pos: Pos) -> Option<&Portal> {
        let found = self.portals.binary_search_by_key(&pos, |portal| portal.entry);
        found.ok().map(|index| &self.portals[index])
    }

    fn unreached(grid: &Grid, target: Pos) -> Self {
        let distances = grid.framed(NO_ROUTE, WALL);
        Self { frame: grid.frame(), target, distances, portals: Vec::new() }
    }

    /// Breadth first and branch-free: every neighbour is written to the queue, and only new ones are kept.
    /// `stale` gives, for a distance, what a cell holds while it still waits for that distance.
    fn flood(&mut self, stale: impl Fn(u32) -> u32) {
        let start = self.frame.index(self.target);
        let mut queue = vec![0_u32; self.distances.len()];
        queue[0] = start as u32;
        self.distances[start] = 0;
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let cell = queue[head] as usize;
            head += 1;
            let further = self.distances[cell] + 1;
            for neighbour in self.frame.neighbours(cell) {
                let known = self.distances[neighbour];
                let is_new = known == stale(further);
                self.distances[neighbour] = std::hint::select_unpredictable(is_new, further, known);
                queue[tail] = neighbour as u32;
                tail += usize::from(is_new);
            }
        }
    }

    /// Portals make the graph directed, so the search runs backward: from a cell to those whose step ends on it.
    fn search_through_portals(&mut self) {
        let mut by_landing = self.portals.clone();
        by_landing.sort_by_key(|portal| portal.landing);
        let mut distances = std::mem::take(&mut self.distances);
        let known = Cell::from_mut(&mut distances[..]).as_slice_of_cells();
        let distance = |pos| &known[self.frame.index(pos)];
        distance(self.target).set(0);
        let discover_origins = |&cell: &Pos| {
            let first = by_landing.partition_point(|portal| portal.landing < cell);
            let arriving = by_landing[first..].iter().take_while(move |portal| portal.landing == cell);
            let on_foot = self.portal_at(cell).is_none().then_some(cell);
            on_foot
                .into_iter()
                .chain(arriving.map(|portal| portal.entry))
                .flat_map(|entered| Direction::ALL.map(|direction| entered.step(direction)))
                .filter(move |&origin| distance(origin).get() == NO_ROUTE)
                .inspect(move |&origin| distance(origin).set(distance(cell).get() + 1))
        };
        bfs_reach(self.target, discover_origins).for_each(drop);
        self.distances = distances;
    }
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
