//! Best-first search over positions packed into words.

use std::collections::BTreeMap;

use crate::dungeon::rules::Action;
use crate::engine::{Budget, Spent, States, trace};

pub const NEVER: u32 = u32::MAX;
/// A stored position also costs a tick for each of its words, so a tick never stands for more than about four bytes.
const TICKS_PER_POSITION: usize = 12;

pub trait Space {
    /// The first position and its estimate, which like every other is 0 only for a win.
    fn start(&mut self, is_exact: bool) -> (Vec<u32>, u32);

    /// Offers each successor, and returns the ticks that it took.
    fn expand(&mut self, state: &[u32], frontier: &mut Frontier) -> usize;

    fn actions(&self, steps: &[u32]) -> Vec<Action>;
}

struct Node {
    parent: u32,
    step: u32,
    moves: u32,
    estimate: u32,
}

pub struct Frontier {
    states: States<u32>,
    nodes: Vec<Node>,
    /// By rank, the latest first within one.
    waiting: BTreeMap<u32, Vec<u32>>,
    greed: u32,
    expanding: usize,
    /// How many positions the budget can pay for.
    room: usize,
}

impl Frontier {
    fn rank(&self, node: &Node) -> u32 {
        node.moves.saturating_add(node.estimate.saturating_mul(self.greed))
    }

    /// The search is about to end as spent, so a space may stop offering.
    pub fn is_full(&self) -> bool {
        self.nodes.len() > self.room
    }

    /// A successor of the position being expanded, `moves` further on.
    #[inline]
    pub fn offer(&mut self, state: &[u32], step: u32, moves: u32, estimate: u32) {
        if estimate == NEVER || self.is_full() {
            return;
        }
        let moves = self.nodes.get(self.expanding).map_or(0, |parent| parent.moves) + moves;
        let node = Node { parent: self.expanding as u32, step, moves, estimate };
        let rank = self.rank(&node);
        match self.states.insert(state) {
            (number, true) => {
                self.waiting.entry(rank).or_default().push(number as u32);
                self.nodes.push(node);
            }
            (number, false) if moves < self.nodes[number].moves && self.greed == 1 => {
                self.waiting.entry(rank).or_default().push(number as u32);
                self.nodes[number] = node;
            }
            _ => {}
        }
    }

    /// Skips entries that a shorter way has outdated.
    fn next(&mut self) -> Option<usize> {
        loop {
            let mut best = self.waiting.first_entry()?;
            let (rank, number) = (*best.key(), best.get_mut().pop());
            match number {
                None => drop(best.remove()),
                Some(number) if self.rank(&self.nodes[number as usize]) == rank => return Some(number as usize),
                Some(_) => {}
            }
        }
    }
}

/// With a `greed` of 1 this is A*, and its win is a shortest one. With any, `None` proves that there is no win.
pub fn search(space: &mut impl Space, greed: u32, budget: &mut Budget) -> Result<Option<Vec<u32>>, Spent> {
    let (mut state, estimate) = space.start(greed == 1);
    let price = TICKS_PER_POSITION + state.len();
    let room = 2 + (budget.units_left() + 1).saturating_mul(Budget::TICKS_PER_UNIT) as usize / price;
    let mut frontier = Frontier {
        states: States::new(state.len()),
        nodes: Vec::new(),
        waiting: BTreeMap::new(),
        greed,
        expanding: 0,
        room,
    };
    frontier.offer(&state, 0, 0, estimate);
    while let Some(number) = frontier.next() {
        let (nodes, known) = (&frontier.nodes, frontier.nodes.len());
        if nodes[number].estimate == 0 {
            return Ok(Some(trace(number, |number| (nodes[number].parent as usize, nodes[number].step))));
        }
        frontier.expanding = number;
        state.copy_from_slice(frontier.states.get(number));
        let ticks = space.expand(&state, &mut frontier);
        budget.spend(ticks + (frontier.nodes.len() - known) * price)?;
    }
    Ok(None)
}
