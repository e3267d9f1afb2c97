//! Best-first search over positions packed into words.
//!
//! A [`Space`] decides what the words of a state mean and what a step is. The search numbers the states as it meets
//! them, and always expands one of the lowest rank: the moves made, plus a weighted estimate of those left.

use std::collections::BTreeMap;

use crate::dungeon::rules::Action;
use crate::engine::{Budget, Spent, States, trace};

/// The estimate of a position that cannot be won, and the distance to a cell that cannot be reached.
pub const NEVER: u32 = u32::MAX;
/// A stored position also costs a tick for each of its words, so a tick never stands for more than about four bytes.
const TICKS_PER_POSITION: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// A*, whose estimates must never be too high.
    Shortest,
    /// Greedy, for any win at all.
    Any,
}

impl Mode {
    /// How far the search trusts its estimate over the moves made.
    fn estimate_weight(self) -> u32 {
        match self {
            Self::Shortest => 1,
            Self::Any => 12,
        }
    }
}

pub trait Space {
    /// The first position and its estimate, which like every other is 0 only for a win.
    fn start(&mut self, mode: Mode) -> (Vec<u32>, u32);

    /// Offers each successor, and returns the ticks that it took.
    fn expand(&mut self, state: &[u32], frontier: &mut Frontier) -> usize;

    /// What the player does to take `steps` from the start.
    fn actions(&self, steps: &[u32]) -> Vec<Action>;
}

/// The best known way to a state.
struct Node {
    parent: u32,
    /// From the parent, in the space's own code.
    step: u32,
    /// From the start.
    moves: u32,
    estimate: u32,
}

pub struct Frontier {
    states: States<u32>,
    /// By the state's number.
    nodes: Vec<Node>,
    /// The numbers of the states to expand, by rank. Within one rank the latest goes first.
    waiting: BTreeMap<u32, Vec<u32>>,
    mode: Mode,
    /// The parent of whatever is offered.
    expanding: usize,
    /// How many positions the budget can pay for.
    capacity: usize,
}

impl Frontier {
    fn new(state_length: usize, mode: Mode, capacity: usize) -> Self {
        Self {
            states: States::new(state_length),
            nodes: Vec::new(),
            waiting: BTreeMap::new(),
            mode,
            expanding: 0,
            capacity,
        }
    }

    fn rank(&self, node: &Node) -> u32 {
        node.moves.saturating_add(node.estimate.saturating_mul(self.mode.estimate_weight()))
    }

    /// The search is about to end as spent, so a space may stop offering.
    pub fn is_full(&self) -> bool {
        self.nodes.len() > self.capacity
    }

    /// A successor of the position being expanded, `moves` further on.
    #[inline]
    pub fn offer(&mut self, state: &[u32], step: u32, moves: u32, estimate: u32) {
        if estimate == NEVER || self.is_full() {
            return;
        }
        let moves_to_parent = self.nodes.get(self.expanding).map_or(0, |parent| parent.moves);
        let node = Node { parent: self.expanding as u32, step, moves: moves_to_parent + moves, estimate };
        let rank = self.rank(&node);
        let (number, is_new) = self.states.insert(state);
        if is_new {
            self.nodes.push(node);
        } else if self.mode == Mode::Shortest && node.moves < self.nodes[number].moves {
            self.nodes[number] = node;
        } else {
            return;
        }
        self.waiting.entry(rank).or_default().push(number as u32);
    }

    /// The next state to expand. Skips entries that a shorter way has outdated.
    fn pop(&mut self) -> Option<usize> {
        loop {
            let mut lowest = self.waiting.first_entry()?;
            let rank = *lowest.key();
            let Some(number) = lowest.get_mut().pop() else {
                lowest.remove();
                continue;
            };
            if self.rank(&self.nodes[number as usize]) == rank {
                return Some(number as usize);
            }
        }
    }

    fn steps_to(&self, last: usize) -> Vec<u32> {
        trace(last, |number| {
            let node = &self.nodes[number];
            (node.parent as usize, node.step)
        })
    }
}

/// The steps to a win. In either mode, `None` proves that there is none.
pub fn search(space: &mut impl Space, mode: Mode, budget: &mut Budget) -> Result<Option<Vec<u32>>, Spent> {
    let (mut state, estimate) = space.start(mode);
    let ticks_per_state = TICKS_PER_POSITION + state.len();
    let mut frontier = Frontier::new(state.len(), mode, affordable_states(budget, ticks_per_state));
    frontier.offer(&state, 0, 0, estimate);
    while let Some(number) = frontier.pop() {
        if frontier.nodes[number].estimate == 0 {
            return Ok(Some(frontier.steps_to(number)));
        }
        let known = frontier.nodes.len();
        frontier.expanding = number;
        state.copy_from_slice(frontier.states.get(number));
        let ticks = space.expand(&state, &mut frontier);
        let added = frontier.nodes.len() - known;
        budget.spend(ticks + added * ticks_per_state)?;
    }
    Ok(None)
}

/// Errs high, so that a full frontier has always overspent and is never taken for a proof.
fn affordable_states(budget: &Budget, ticks_per_state: usize) -> usize {
    let ticks = (budget.units_left() + 1).saturating_mul(Budget::TICKS_PER_UNIT);
    2 + ticks as usize / ticks_per_state
}
