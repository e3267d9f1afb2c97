//! The walls.

use crate::Pos;

/// A rectangle of open cells and walls. Everything outside it counts as wall.
///
/// ```
/// use chase_logic::{Grid, Pos};
/// let mut grid = Grid::new(3, 2);
/// grid.set_open(Pos::new(1, 0), false);
/// assert_eq!(grid, Grid::from_rows(&["·#·", "..."]));
/// assert_eq!((grid.width(), grid.height()), (3, 2));
/// assert!(grid.contains(Pos::new(1, 0)) && !grid.is_open(Pos::new(1, 0)));
/// assert!(!grid.is_open(Pos::new(3, 0)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    width: u16,
    height: u16,
    open: Vec<bool>,
}

impl Grid {
    /// A grid with no walls.
    #[must_use]
    pub fn new(width: u16, height: u16) -> Self {
        Self { width, height, open: vec![true; usize::from(width) * usize::from(height)] }
    }

    /// A grid whose open cells are those that `is_open` accepts, asked in reading order.
    ///
    /// ```
    /// use chase_logic::Grid;
    /// assert_eq!(Grid::from_fn(2, 2, |pos| pos.x == pos.y), Grid::from_rows(&[".#", "#."]));
    /// ```
    #[must_use]
    pub fn from_fn(width: u16, height: u16, mut is_open: impl FnMut(Pos) -> bool) -> Self {
        let mut open = Vec::with_capacity(usize::from(width) * usize::from(height));
        for y in 0..height {
            open.extend((0..width).map(|x| is_open(Pos::new(x, y))));
        }
        Self { width, height, open }
    }

    /// A grid from a picture with one character for each cell: `#` is a wall, and so is whatever a short row leaves out.
    ///
    /// # Panics
    /// If there are more than 65,535 rows or columns.
    #[must_use]
    pub fn from_rows(rows: &[&str]) -> Self {
        let side = |length| u16::try_from(length).expect("a side is at most 65,535 cells");
        let rows: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        Self::from_fn(side(width), side(rows.len()), |pos| {
            let row = &rows[usize::from(pos.y)];
            row.get(usize::from(pos.x)).is_some_and(|&cell| cell != '#')
        })
    }

    /// The number of columns.
    #[must_use]
    #[inline]
    pub fn width(&self) -> u16 {
        self.width
    }

    /// The number of rows.
    #[must_use]
    #[inline]
    pub fn height(&self) -> u16 {
        self.height
    }

    /// Whether `pos` is inside, be it open or wall.
    #[must_use]
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        pos.x < self.width && pos.y < self.height
    }

    /// Whether `pos` is inside and not a wall.
    #[must_use]
    #[inline]
    pub fn is_open(&self, pos: Pos) -> bool {
        self.contains(pos) && self.open[self.index(pos)]
    }

    /// Opens a cell or walls it up. Outside the grid this does nothing.
    #[inline]
    pub fn set_open(&mut self, pos: Pos, open: bool) {
        if self.contains(pos) {
            let index = self.index(pos);
            self.open[index] = open;
        }
    }

    #[inline]
    fn index(&self, pos: Pos) -> usize {
        usize::from(pos.y) * usize::from(self.width) + usize::from(pos.x)
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[bool]> {
        self.open.chunks(usize::from(self.width).max(1))
    }

    pub(crate) fn frame(&self) -> Frame {
        Frame { width: self.width, height: self.height }
    }

    /// One value for each of the [`Frame`]'s cells.
    pub(crate) fn framed<T: Copy>(&self, open: T, wall: T) -> Vec<T> {
        let frame = self.frame();
        let mut cells = vec![wall; frame.len()];
        let below_top_wall = cells.chunks_mut(frame.stride()).skip(1);
        for (row, framed_row) in self.rows().zip(below_top_wall) {
            for (&is_open, cell) in row.iter().zip(framed_row) {
                *cell = if is_open { open } else { wall };
            }
        }
        cells
    }
}

/// Numbers a grid's cells with a wall all round, so that searches need no edge tests.
/// One spare column serves as both the right wall of a row and the left wall of the next.
/// A grid of 3 by 2 has these indices, with the walls in brackets:
///
/// ```text
/// [ 0] [ 1] [ 2] [ 3]
///   4    5    6  [ 7]
///   8    9   10  [11]
/// [12] [13] [14] [15]
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Frame {
    width: u16,
    height: u16,
}

impl Frame {
    /// The cells in a row, with the spare one.
    #[inline]
    pub fn stride(self) -> usize {
        usize::from(self.width) + 1
    }

    #[inline]
    pub fn len(self) -> usize {
        self.stride() * (usize::from(self.height) + 2)
    }

    /// A position outside the grid gets index 0, which is a wall.
    #[inline]
    pub fn index(self, pos: Pos) -> usize {
        if pos.x < self.width && pos.y < self.height { self.index_inside(pos) } else { 0 }
    }

    /// As [`Frame::index`], for a position that is known to be in the grid.
    #[inline]
    pub fn index_inside(self, pos: Pos) -> usize {
        (usize::from(pos.y) + 1) * self.stride() + usize::from(pos.x)
    }

    /// In the order of [`crate::Direction::ALL`].
    #[inline]
    pub fn neighbours(self, index: usize) -> [usize; 4] {
        [index - self.stride(), index - 1, index + self.stride(), index + 1]
    }
}
