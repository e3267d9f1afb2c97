//! The grid as tiles of 8 by 8 cells, a bit for each, so that one operation moves 64 cells.
//!
//! Neighbouring cells are always one step apart in distance, so a cell needs no more than its distance modulo 4 to
//! know which of them are nearer. The low bit of that is the cell's colour on a chessboard. Only the other bit, its
//! *phase*, is stored.

use crate::{Grid, Pos};

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;
/// The cells whose `x + y` is odd.
pub const ODD_CELLS: u64 = 0x55aa_55aa_55aa_55aa;

#[derive(Clone, Copy, Debug, Default)]
pub struct Tile {
    pub open: u64,
    pub phase: u64,
    /// Open cells that the running kernel has not reached. Between turns, all of them.
    pub unseen: u64,
    /// Cells that the running kernel has reached and not yet gone on from. Between turns, none.
    pub pending: u64,
}

/// Each cell moved up, left, down and right, where it stays in its tile.
#[inline]
pub fn moved_within(cells: u64) -> [u64; 4] {
    [cells >> 8, (cells >> 1) & !RIGHT_COLUMN, cells << 8, (cells << 1) & !LEFT_COLUMN]
}

/// The same moves where they leave the tile, as cells of the tile that they enter.
#[inline]
pub fn moved_across(cells: u64) -> [u64; 4] {
    [cells << 56, (cells & LEFT_COLUMN) << 7, cells >> 56, (cells & RIGHT_COLUMN) >> 7]
}

/// Tiles in reading order, with closed ones all round.
#[derive(Clone, Debug)]
pub struct Tiles {
    pub all: Vec<Tile>,
    pub stride: usize,
    width: u16,
    height: u16,
}

impl Tiles {
    pub fn new(grid: &Grid) -> Self {
        let stride = usize::from(grid.width()).div_ceil(8) + 1;
        let mut all = vec![Tile::default(); stride * (usize::from(grid.height()).div_ceil(8) + 2)];
        for (y, row) in grid.rows().enumerate() {
            for (tile, cells) in all[(y / 8 + 1) * stride..].iter_mut().zip(row.chunks(8)) {
                tile.open |= cells.iter().rfold(0, |bits, &open| bits << 1 | u64::from(open)) << (y % 8 * 8);
                tile.unseen = tile.open;
            }
        }
        Self { all, stride, width: grid.width(), height: grid.height() }
    }

    /// The cell's tile and its bit there. Outside the grid it is a closed tile.
    #[inline]
    pub fn locate(&self, pos: Pos) -> (usize, u64) {
        let tile = (usize::from(pos.y) / 8 + 1) * self.stride + usize::from(pos.x) / 8;
        (if pos.x < self.width && pos.y < self.height { tile } else { 0 }, 1 << (pos.y % 8 * 8 + pos.x % 8))
    }

    #[inline]
    pub fn is_open(&self, pos: Pos) -> bool {
        let (tile, bit) = self.locate(pos);
        self.all[tile].open & bit != 0
    }

    #[inline]
    pub fn phase(&self, pos: Pos) -> bool {
        let (tile, bit) = self.locate(pos);
        self.all[tile].phase & bit != 0
    }

    /// Which neighbours of an open cell are open and have this phase.
    #[inline]
    pub fn neighbours_with_phase(&self, pos: Pos, phase: bool) -> [bool; 4] {
        let (tile, bit) = self.locate(pos);
        let matching = |tile: usize| self.all[tile].open & (self.all[tile].phase ^ all_or_none(!phase));
        let (within, across, beside) = (moved_within(bit), moved_across(bit), neighbours(tile, self.stride));
        std::array::from_fn(|way| (within[way] & matching(tile)) | (across[way] & matching(beside[way])) != 0)
    }
}

/// Up, left, down and right.
#[inline]
pub fn neighbours(tile: usize, stride: usize) -> [usize; 4] {
    [tile - stride, tile - 1, tile + stride, tile + 1]
}

#[inline]
pub fn all_or_none(all: bool) -> u64 {
    u64::from(all).wrapping_neg()
}

/// The phase of a distance.
#[inline]
pub fn phase_of(distance: u32) -> bool {
    distance & 2 != 0
}
