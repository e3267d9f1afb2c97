//! Sokoban as a search space: a step is a walk to a boulder and one push, and costs every move of it.
//!
//! Cells are numbered row by row, with a row of wall above and below and a column of wall between the rows, so every
//! floor cell has four neighbours. A state is the player's cell, then the boulders' in order. A step is four times the
//! boulder's cell, plus the push's index in [`Direction::ALL`].
//!
//! To expand a state, its boulders are put on a board of walls, a flood from the player finds the sides that they can
//! be pushed from, and the board is wiped again. A push that strands a boulder off the switches is left out.

use chase_logic::{Direction, Grid, Pos, shortest_path};

use super::distances::{Distances, Piece, fewest_pushes};
use super::frontier::{Frontier, Mode, NEVER, Space};
use crate::dungeon::Dungeon;
use crate::dungeon::rules::Action;

/// Marks on the board, where anything less is the player's distance.
const UNREACHED: u32 = u32::MAX - 2;
const BOULDER: u32 = u32::MAX - 1;
const WALL: u32 = u32::MAX;
/// Marks the player's cell in the first state, which is no win even if a push that leads back to it is one.
const UNPUSHED: u32 = 1 << 31;
/// A longer chain of boulders is taken to be free, which is safe.
const LONGEST_FROZEN_CHAIN: usize = 8;

/// Whether a boulder can ever move again, at all or along one axis.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mobility {
    Free,
    /// It cannot, but that loses nothing.
    Frozen,
    /// It cannot, and it or a boulder that holds it is off the switches.
    Stranded,
}

/// The first three lists are by cell number.
pub struct PushSpace<'a> {
    /// A boulder's pushes to the nearest switch.
    to_switch: Vec<u32>,
    takes_boulder: Vec<bool>,
    /// Between expansions it holds only [`WALL`] and [`UNREACHED`].
    board: Vec<u32>,
    start: &'a Dungeon,
    /// From a cell's number to that of the cell below.
    stride: usize,
    /// The cells that the last flood reached, in order, and then rubbish.
    queue: Vec<u32>,
    /// The state being offered.
    child: Vec<u32>,
    /// A buffer for `to_switch` of each of the child's boulders.
    child_pushes: Vec<u32>,
}

/// Every cell in the order of its number. Those of the added walls lie outside `floor`.
fn numbered_cells(floor: &Grid) -> impl Iterator<Item = Pos> {
    let rows = (0..floor.height() + 2).map(|row| row.wrapping_sub(1));
    rows.flat_map(|y| (0..=floor.width()).map(move |x| Pos::new(x, y)))
}

impl<'a> PushSpace<'a> {
    pub fn new(start: &'a Dungeon) -> Self {
        let terrain = &start.terrain;
        let distances = Distances::new(terrain, &terrain.switches, Piece::Boulder);
        let mut to_switch = Vec::new();
        let mut takes_boulder = Vec::new();
        let mut board = Vec::new();
        for cell in numbered_cells(&terrain.floor) {
            let is_floor = terrain.floor.is_open(cell);
            to_switch.push(if is_floor { distances.get(cell) } else { NEVER });
            takes_boulder.push(is_floor && !terrain.is_exit(cell));
            board.push(if is_floor { UNREACHED } else { WALL });
        }
        let queue = vec![0; board.len()];
        Self {
            to_switch,
            takes_boulder,
            board,
            start,
            stride: usize::from(terrain.floor.width()) + 1,
            queue,
            child: Vec::new(),
            child_pushes: Vec::new(),
        }
    }

    fn number_of(&self, cell: Pos) -> u32 {
        (u32::from(cell.y) + 1) * self.stride as u32 + u32::from(cell.x)
    }

    fn cell_numbered(&self, number: usize) -> Pos {
        let x = number % self.stride;
        let y = number / self.stride - 1;
        Pos::new(x as u16, y as u16)
    }

    /// In the order of [`Direction::ALL`].
    fn neighbours(&self, cell: usize) -> [usize; 4] {
        [cell - self.stride, cell - 1, cell + self.stride, cell + 1]
    }

    fn estimate_child(&mut self) -> u32 {
        self.child_pushes.clear();
        self.child_pushes.extend(self.child[1..].iter().map(|&boulder| self.to_switch[boulder as usize]));
        fewest_pushes(&mut self.child_pushes, self.start.terrain.switches.len())
    }

    /// Makes `child` the state after the boulder in `state[slot]` is pushed to `target`.
    fn make_child(&mut self, state: &[u32], slot: usize, target: usize) {
        self.child.copy_from_slice(state);
        self.child[0] = state[slot];
        self.child[slot] = target as u32;
        self.child[1..].sort_unstable();
    }

    /// Writes the player's distances on the board, and returns how many cells of `queue` were reached.
    ///
    /// Whether a neighbour is new cannot be predicted, so there is no branch on it: each is written to the end of the
    /// queue, which grows only past those that are new.
    fn flood(&mut self, player: u32) -> usize {
        self.queue[0] = player;
        self.board[player as usize] = 0;
        let mut done = 0;
        let mut reached = 1;
        while done < reached {
            let cell = self.queue[done] as usize;
            let further = self.board[cell] + 1;
            for next in self.neighbours(cell) {
                let is_new = self.board[next] == UNREACHED;
                self.board[next] = std::hint::select_unpredictable(is_new, further, self.board[next]);
                self.queue[reached] = next as u32;
                reached += usize::from(is_new);
            }
            done += 1;
        }
        reached
    }

    /// Whether a push loses the level for certain. With boulders to spare, a stranded one does not.
    fn is_deadlock(&mut self, from: usize, to: usize) -> bool {
        if self.start.boulders.len() > self.start.terrain.switches.len() {
            return false;
        }
        if self.to_switch[to] == NEVER {
            return true;
        }
        let covered = self.board[to];
        self.board[to] = BOULDER;
        self.board[from] = UNREACHED;
        let mobility = self.mobility(to, 0);
        self.board[from] = BOULDER;
        self.board[to] = covered;
        mobility == Mobility::Stranded
    }

    /// Of the boulder on `cell`, which `chain` others lean on. It counts as a wall for those that it leans on in turn.
    fn mobility(&mut self, cell: usize, chain: usize) -> Mobility {
        let [up, left, down, right] = self.neighbours(cell);
        self.board[cell] = WALL;
        let mut mobility = Mobility::Frozen;
        for sides in [[up, down], [left, right]] {
            match self.mobility_between(sides, chain) {
                Mobility::Free => {
                    self.board[cell] = BOULDER;
                    return Mobility::Free;
                }
                Mobility::Frozen => {}
                Mobility::Stranded => mobility = Mobility::Stranded,
            }
        }
        self.board[cell] = BOULDER;
        if self.to_switch[cell] == 0 { mobility } else { Mobility::Stranded }
    }

    /// Along one axis. A boulder is held by a wall, by a dead end on both sides, or by a boulder that is not free.
    fn mobility_between(&mut self, sides: [usize; 2], chain: usize) -> Mobility {
        let touches_wall = sides.iter().any(|&side| self.board[side] == WALL);
        if touches_wall || sides.iter().all(|&side| self.to_switch[side] == NEVER) {
            return Mobility::Frozen;
        }
        for side in sides {
            if self.board[side] == BOULDER && chain < LONGEST_FROZEN_CHAIN {
                let neighbour = self.mobility(side, chain + 1);
                if neighbour != Mobility::Free {
                    return neighbour;
                }
            }
        }
        Mobility::Free
    }

    /// Offers each push that the flooded board allows, and returns how many there were.
    fn offer_pushes(&mut self, state: &[u32], frontier: &mut Frontier) -> usize {
        let mut offered = 0;
        for (slot, &boulder) in state.iter().enumerate().skip(1) {
            let sides = self.neighbours(boulder as usize);
            for (direction, target) in sides.into_iter().enumerate() {
                let behind = sides[(direction + 2) % 4];
                let walk = self.board[behind];
                let can_push = walk < UNREACHED && self.takes_boulder[target] && self.board[target] != BOULDER;
                if !can_push || frontier.is_full() || self.is_deadlock(boulder as usize, target) {
                    continue;
                }
                self.make_child(state, slot, target);
                let estimate = self.estimate_child();
                let step = boulder * 4 + direction as u32;
                frontier.offer(&self.child, step, walk + 1, estimate);
                offered += 1;
            }
        }
        offered
    }
}

impl Space for PushSpace<'_> {
    fn start(&mut self, _: Mode) -> (Vec<u32>, u32) {
        let mut state = vec![self.number_of(self.start.player) | UNPUSHED];
        state.extend(self.start.boulders.iter().map(|&boulder| self.number_of(boulder)));
        self.child.clone_from(&state);
        (state, self.estimate_child().max(1))
    }

    fn expand(&mut self, state: &[u32], frontier: &mut Frontier) -> usize {
        let player = state[0] & !UNPUSHED;
        let boulders = &state[1..];
        for &boulder in boulders {
            self.board[boulder as usize] = BOULDER;
        }
        let reached = self.flood(player);
        let offered = self.offer_pushes(state, frontier);
        for &cell in &self.queue[..reached] {
            self.board[cell as usize] = UNREACHED;
        }
        for &boulder in boulders {
            self.board[boulder as usize] = UNREACHED;
        }
        let ticks_per_push = 2 + state.len() / 4;
        reached / 4 + state.len() + offered * ticks_per_push
    }

    fn actions(&self, steps: &[u32]) -> Vec<Action> {
        let mut ground = self.start.terrain.floor.clone();
        for &boulder in &self.start.boulders {
            ground.set_open(boulder, false);
        }
        let mut player = self.start.player;
        let mut actions = Vec::new();
        for &step in steps {
            let boulder = self.cell_numbered(step as usize / 4);
            let direction = Direction::ALL[step as usize % 4];
            let behind = boulder.step(direction.opposite());
            let path = shortest_path(&ground, player, behind).expect("the search walked there");
            let walk = path.windows(2).filter_map(|pair| Direction::between(pair[0], pair[1]));
            actions.extend(walk.map(Action::Go));
            actions.push(Action::Go(direction));
            ground.set_open(boulder, true);
            ground.set_open(boulder.step(direction), false);
            player = boulder;
        }
        actions
    }
}
