//! The parking solver: breadth first, and if that is too wide, straight at whatever blocks the red car.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::Parking;
use super::moves::{Mover, Packed};
use super::rules::{RED, Slide};
use crate::engine::{Budget, Puzzle, Solution, Spent, trace};

/// Enough for 27 vehicles on a lot of 64 by 64.
const MOST_WORDS: usize = 3;
const TICKS_PER_SLIDE: usize = 1;
const TICKS_PER_WORD_STORED: usize = 12;
const NOBODY: u8 = u8::MAX;

impl Puzzle for Parking {
    const DEFAULT_BUDGET: u64 = 16_000_000;

    fn search(&self, budget: &mut Budget) -> Result<Option<Solution<Slide>>, Spent> {
        if self.is_shut_in() {
            Ok(None)
        } else if Mover::new(self).fits_one_word() {
            shortest_or_any::<1>(self, budget)
        } else {
            shortest_or_any::<MOST_WORDS>(self, budget)
        }
    }
}

impl Parking {
    /// Whether the exit is off the red car's lane, or behind something that can never leave that lane.
    fn is_shut_in(&self) -> bool {
        let red = self.lot.vehicles[RED];
        let Some(exit) = self.lot.exit_offset() else { return true };
        let mut between = (exit.min(self.offsets[RED]) + 1..exit.max(self.offsets[RED])).map(|along| red.cell(along));
        let shares_lane = |index: usize| index != RED && self.lot.vehicles[index].is_horizontal == red.is_horizontal;
        between.any(|cell| !self.lot.asphalt.is_open(cell) || self.vehicle_at(cell).is_some_and(shares_lane))
    }
}

fn shortest_or_any<const WORDS: usize>(start: &Parking, budget: &mut Budget) -> Result<Option<Solution<Slide>>, Spent> {
    match budget.within(budget.units_left() / 2, |budget| Search::<WORDS>::new(start).shortest(budget)) {
        Ok(moves) => Ok(moves.map(|moves| Solution { moves, optimal: true })),
        Err(Spent) => Search::<WORDS>::new(start).any(budget),
    }
}

struct Search<'a, const WORDS: usize> {
    start: &'a Parking,
    mover: Mover,
    seen: FxHashSet<Packed<WORDS>>,
    /// Each position, its parent and the vehicle that moved.
    nodes: Vec<(Packed<WORDS>, u32, u8)>,
}

impl<'a, const WORDS: usize> Search<'a, WORDS> {
    fn new(start: &'a Parking) -> Self {
        let mover = Mover::new(start);
        let packed = mover.pack(&start.offsets);
        Self { start, mover, seen: [packed].into_iter().collect(), nodes: vec![(packed, 0, NOBODY)] }
    }

    /// Returns whether the red car can leave at once, and otherwise adds the node's new successors.
    #[inline]
    fn expand(&mut self, node: usize, budget: &mut Budget) -> Result<bool, Spent> {
        let (packed, _, moved) = self.nodes[node];
        self.mover.lay_out(&packed);
        if self.mover.can_leave(&packed) {
            return Ok(true);
        }
        let mut ticks = self.start.offsets.len() / 2;
        self.mover.slides(&packed, moved.into(), |next, vehicle| {
            ticks += TICKS_PER_SLIDE;
            if self.seen.insert(next) {
                self.nodes.push((next, node as u32, vehicle as u8));
                ticks += TICKS_PER_WORD_STORED * WORDS;
            }
        });
        budget.spend(ticks).map(|()| false)
    }

    fn shortest(&mut self, budget: &mut Budget) -> Result<Option<Vec<Slide>>, Spent> {
        let mut node = 0;
        while node < self.nodes.len() {
            if self.expand(node, budget)? {
                return Ok(Some(self.slides_to(node)));
            }
            node += 1;
        }
        Ok(None)
    }

    fn blockers(&mut self, node: usize) -> u32 {
        self.mover.lay_out(&self.nodes[node].0);
        self.mover.way_out(&self.nodes[node].0).map_or(0, |(blocked, _)| blocked.count_ones())
    }

    /// Each blocker needs a slide of its own, so a win with no others is still a shortest one.
    fn any(&mut self, budget: &mut Budget) -> Result<Option<Solution<Slide>>, Spent> {
        let fewest = self.blockers(0) as usize + 1;
        let mut waiting = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((_, node))) = waiting.pop() {
            let known = self.nodes.len();
            if self.expand(node as usize, budget)? {
                let moves = self.slides_to(node as usize);
                return Ok(Some(Solution { optimal: moves.len() == fewest, moves }));
            }
            budget.spend((self.nodes.len() - known) * self.start.offsets.len())?;
            for child in known..self.nodes.len() {
                waiting.push(Reverse((self.blockers(child), child as u32)));
            }
        }
        Ok(None)
    }

    fn slides_to(&self, last: usize) -> Vec<Slide> {
        let vehicles = &self.start.lot.vehicles;
        let mut slides = trace(last, |node| {
            let (packed, parent, vehicle) = self.nodes[node];
            let [to, from] = [packed, self.nodes[parent as usize].0]
                .map(|packed| i32::from(self.mover.offset(&packed, vehicle.into())));
            (parent as usize, vehicles[usize::from(vehicle)].slide(to - from))
        });
        slides.extend(self.mover.way_out(&self.nodes[last].0).map(|(_, shift)| vehicles[RED].slide(shift)));
        slides
    }
}
