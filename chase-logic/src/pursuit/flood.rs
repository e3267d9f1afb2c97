//! A breadth-first flood from nothing, a whole tile at a time.
//!
//! Each level visits only the tiles that hold part of the frontier. Frontiers of successive levels lie on opposite
//! colours of the chessboard, so one word per tile holds both the level being read and the one being written.

use super::tiles::{ODD_CELLS, Tiles, all_or_none, moved_across, moved_within, neighbours, phase_of};
use crate::Pos;
use crate::turn::NO_ROUTE;

const NOBODY: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub struct Flood {
    /// The tiles of this level and the next. A slot past the last entry takes the writes that are not kept.
    levels: [Vec<u32>; 2],
    /// For each tile, the cells with enemies and the first of those enemies.
    residents: Vec<(u64, u32)>,
    /// For each enemy, its cell and the next enemy in its tile.
    roster: Vec<(u64, u32)>,
}

impl Flood {
    pub fn new(tiles: &Tiles) -> Self {
        let count = tiles.all.len();
        Self { levels: [vec![0; count], vec![0; count]], residents: vec![(0, NOBODY); count], roster: Vec::new() }
    }

    /// Sets the phase of every cell that has a route to `target`, and finds the enemies' distances.
    pub fn run(&mut self, tiles: &mut Tiles, target: Pos, enemies: &[Pos], distances: &mut Vec<u32>) {
        distances.clear();
        distances.resize(enemies.len(), NO_ROUTE);
        if !tiles.is_open(target) {
            return;
        }
        self.roster.clear();
        for (number, &enemy) in (0..).zip(enemies) {
            let (tile, bit) = tiles.locate(enemy);
            let (cells, first) = self.residents[tile];
            self.residents[tile] = (cells | bit, number);
            self.roster.push((bit, first));
        }
        self.spread(tiles, target, distances);
        for &enemy in enemies {
            self.residents[tiles.locate(enemy).0] = (0, NOBODY);
        }
        for tile in &mut tiles.all {
            tile.unseen = tile.open;
        }
    }

    fn spread(&mut self, tiles: &mut Tiles, target: Pos, distances: &mut [u32]) {
        let (start, bit) = tiles.locate(target);
        let (all, stride, residents) = (&mut tiles.all[..], tiles.stride, &self.residents[..]);
        let [mut current, mut next] = self.levels.each_mut().map(|level| &mut level[..]);
        all[start].pending = bit;
        current[0] = start as u32;
        let mut colour = ODD_CELLS ^ all_or_none(bit & ODD_CELLS == 0);
        let (mut count, mut distance) = (1, 0);
        while count > 0 {
            let (phase, mut found) = (all_or_none(phase_of(distance)), 0);
            for &index in &current[..count] {
                let index = index as usize;
                let tile = &mut all[index];
                let frontier = tile.pending & colour;
                tile.pending ^= frontier;
                tile.unseen ^= frontier;
                tile.phase = (tile.phase & !frontier) | (frontier & phase);
                if frontier & residents[index].0 != 0 {
                    note_distance(&self.roster, residents[index].1, frontier, distance, distances);
                }
                let mut offer = |index: usize, cells: u64| {
                    let tile = &mut all[index];
                    let new = cells & tile.unseen;
                    next[found] = index as u32;
                    found += usize::from((new != 0) & (tile.pending & !colour == 0));
                    tile.pending |= new;
                };
                offer(index, moved_within(frontier).into_iter().fold(0, |all, cells| all | cells));
                for (index, cells) in neighbours(index, stride).into_iter().zip(moved_across(frontier)) {
                    offer(index, cells);
                }
            }
            (current, next, count) = (next, current, found);
            (colour, distance) = (!colour, distance + 1);
        }
    }
}

#[cold]
fn note_distance(roster: &[(u64, u32)], first: u32, reached: u64, distance: u32, distances: &mut [u32]) {
    let mut enemy = first as usize;
    while let Some(&(bit, next)) = roster.get(enemy) {
        if bit & reached != 0 {
            distances[enemy] = distance;
        }
        enemy = next as usize;
    }
}
