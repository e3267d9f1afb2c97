//! Two searches over whole positions: an exact one, and a beam for when that is too wide.

use chase_logic::{Direction, Pos};

use super::{Round, Simulator};
use crate::engine::{Budget, Spent, States, trace};

const NARROWEST_BEAM: usize = 16;
const MOST_PER_CELL_DIVISOR: usize = 8;

/// The positions found so far, and how each was reached.
struct Tree<'a> {
    simulator: &'a mut Simulator,
    budget: &'a mut Budget,
    states: States<Pos>,
    links: Vec<(u32, Direction)>,
    scratch: Vec<Pos>,
}

enum Child {
    None,
    New(usize),
    Win(Vec<Direction>),
}

impl<'a> Tree<'a> {
    fn new(simulator: &'a mut Simulator, start: &[Pos], budget: &'a mut Budget) -> Self {
        let mut states = States::new(start.len());
        states.insert(start);
        Self { simulator, budget, states, links: vec![(0, Direction::Up)], scratch: start.to_vec() }
    }

    fn player(&self, state: usize) -> Pos {
        self.states.get(state)[0]
    }

    fn leads_nearer(&self, state: usize, direction: Direction) -> bool {
        let player = self.player(state);
        self.simulator.steps_to_goal(player.step(direction)) < self.simulator.steps_to_goal(player)
    }

    fn grow(&mut self, parent: usize, direction: Direction) -> Result<Child, Spent> {
        self.scratch.copy_from_slice(self.states.get(parent));
        Ok(match self.simulator.play(&mut self.scratch, direction, self.budget)? {
            Round::Fails => Child::None,
            Round::Wins => {
                let mut moves = trace(parent, |state| (self.links[state].0 as usize, self.links[state].1));
                moves.push(direction);
                Child::Win(moves)
            }
            Round::GoesOn => {
                self.scratch[1..].sort_unstable();
                let (state, true) = self.states.insert(&self.scratch) else { return Ok(Child::None) };
                self.links.push((parent as u32, direction));
                Child::New(state)
            }
        })
    }
}

/// A* in layers. Every move ends one step nearer the goal or one further, so layer `k` holds the positions reached with
/// `k` steps away, and the first win found is a shortest one. `None` proves that there is no win.
pub fn shortest(
    simulator: &mut Simulator,
    start: &[Pos],
    budget: &mut Budget,
) -> Result<Option<Vec<Direction>>, Spent> {
    let mut tree = Tree::new(simulator, start, budget);
    let (mut pending, mut layer_start) = (vec![0], 0);
    while !pending.is_empty() {
        while let Some(state) = pending.pop() {
            for direction in Direction::ALL {
                if tree.leads_nearer(state, direction) {
                    match tree.grow(state, direction)? {
                        Child::None => {}
                        Child::New(child) => pending.push(child),
                        Child::Win(moves) => return Ok(Some(moves)),
                    }
                }
            }
        }
        let layer = layer_start..tree.states.len();
        layer_start = layer.end;
        for (state, direction) in layer.flat_map(|state| Direction::ALL.map(|direction| (state, direction))) {
            if !tree.leads_nearer(state, direction)
                && let Child::New(child) = tree.grow(state, direction)?
            {
                pending.push(child);
            }
        }
    }
    Ok(None)
}

/// Beams of growing width, each keeping the most promising positions of a move, spread over the player's cells.
/// One that never had to drop a position was exhaustive, so `None` is a proof here too.
pub fn any(simulator: &mut Simulator, start: &[Pos], budget: &mut Budget) -> Result<Option<Vec<Direction>>, Spent> {
    let mut width = NARROWEST_BEAM;
    loop {
        let mut tree = Tree::new(simulator, start, budget);
        let (mut beam, mut exhaustive) = (vec![0], true);
        while !beam.is_empty() {
            let mut next = Vec::new();
            for (state, direction) in
                beam.into_iter().flat_map(|state| Direction::ALL.map(|direction| (state, direction)))
            {
                match tree.grow(state, direction)? {
                    Child::None => {}
                    Child::New(child) => next.push(child),
                    Child::Win(moves) => return Ok(Some(moves)),
                }
            }
            exhaustive &= next.len() <= width;
            beam = most_promising(&tree, next, width);
        }
        if exhaustive {
            return Ok(None);
        }
        width *= 4;
    }
}

fn most_promising(tree: &Tree, states: Vec<usize>, width: usize) -> Vec<usize> {
    if states.len() <= width {
        return states;
    }
    let cost = |state| {
        let steps = tree.simulator.steps_to_goal(tree.player(state));
        let is_ahead = |&&enemy: &&Pos| tree.simulator.steps_to_goal(enemy) < steps;
        steps as usize + 2 * tree.states.get(state).iter().filter(is_ahead).count()
    };
    let mut ranked: Vec<_> = states.into_iter().map(|state| (tree.player(state), cost(state), state)).collect();
    ranked.sort_unstable();
    let per_cell = width / MOST_PER_CELL_DIVISOR;
    let cells = ranked.chunk_by(|a, b| a.0 == b.0);
    let mut spread: Vec<_> = cells
        .flat_map(|cell| cell.iter().enumerate().map(|(rank, &(_, cost, state))| (rank / per_cell, cost, state)))
        .collect();
    spread.sort_unstable();
    spread.into_iter().take(width).map(|(.., state)| state).collect()
}
