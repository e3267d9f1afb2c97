//! Updating the last field after the target has moved one cell.
//!
//! Every distance then changes by exactly one. The cells that come nearer are those that can be reached from the
//! target's new cell by steps that lead uphill in the old field. Counting turns accounts for all the others, so the
//! update is to flip the phase of that one region. Unlike a flood it has no order to keep, and fills a tile in one visit.

use super::tiles::{ODD_CELLS, Tile, Tiles, all_or_none, moved_across, moved_within, neighbours};
use crate::Pos;

#[derive(Clone, Debug)]
pub struct Shift {
    /// A ring of the tiles with pending cells. Its length is a power of two.
    queue: Vec<u32>,
}

impl Shift {
    pub fn new(tiles: &Tiles) -> Self {
        Self { queue: vec![0; tiles.all.len().next_power_of_two()] }
    }

    /// `origin` is the cell that the field was flooded from, which fixes the colour of the odd distances.
    pub fn run(&mut self, tiles: &mut Tiles, origin: Pos, target: Pos) {
        let odd_distances = ODD_CELLS ^ all_or_none((origin.x ^ origin.y) & 1 == 1);
        let (start, bit) = tiles.locate(target);
        let (all, stride, queue) = (&mut tiles.all[..], tiles.stride, &mut self.queue[..]);
        let wrap = queue.len() - 1;
        all[start].pending = bit;
        queue[0] = start as u32;
        let (mut head, mut tail) = (0, 1);
        while head != tail {
            let index = queue[head] as usize;
            head = (head + 1) & wrap;
            let tile = &mut all[index];
            let uphill_phase = tile.phase ^ odd_distances;
            let reached = fill_uphill(tile, uphill_phase);
            (tile.pending, tile.unseen) = (0, tile.unseen ^ reached);
            let (leaving, wanted) = (moved_across(reached), moved_across(uphill_phase));
            for (way, index) in neighbours(index, stride).into_iter().enumerate() {
                let tile = &mut all[index];
                let new = leaving[way] & !(wanted[way] ^ tile.phase) & tile.unseen;
                queue[tail] = index as u32;
                tail = (tail + usize::from((new != 0) & (tile.pending == 0))) & wrap;
                tile.pending |= new;
            }
        }
        for tile in all {
            tile.phase ^= tile.open ^ tile.unseen;
            tile.unseen = tile.open;
        }
    }
}

/// The pending cells and all that lies uphill of them in the tile. A step leads uphill when it ends on the
/// `uphill_phase` of the cell that it starts from.
#[inline]
fn fill_uphill(tile: &Tile, uphill_phase: u64) -> u64 {
    /// Several steps between tests, because each test is a branch that cannot be predicted.
    const STEPS_PER_TEST: usize = 7;
    let (inside, wanted) = (moved_within(!0), moved_within(uphill_phase));
    let [up, left, down, right] = std::array::from_fn(|way| inside[way] & !(wanted[way] ^ tile.phase) & tile.unseen);
    let step =
        |cells: u64| cells | ((cells >> 8 & up) | (cells >> 1 & left)) | ((cells << 8 & down) | (cells << 1 & right));
    let mut reached = tile.pending;
    loop {
        let before = (1..STEPS_PER_TEST).fold(reached, |cells, _| step(cells));
        reached = step(before);
        if reached == before {
            return reached;
        }
    }
}
