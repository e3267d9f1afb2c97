//! Sokoban as a search space: a step is a walk to a boulder and one push, and costs every move of it.
//! A position is the player's cell, then the boulders' in order. Cells are numbered with a wall all round.

use chase_logic::{Direction, Pos, shortest_path};

use super::distances::{Distances, Mover, fewest_pushes};
use super::frontier::{Frontier, NEVER, Space};
use crate::dungeon::Dungeon;
use crate::dungeon::rules::Action;

/// In `walk`, where anything less is the player's distance.
const UNREACHED: u32 = u32::MAX - 2;
const BOULDER: u32 = u32::MAX - 1;
const WALL: u32 = u32::MAX;
/// A longer chain of boulders is taken to be free, which is safe.
const LONGEST_FROZEN_CHAIN: usize = 8;

pub struct Pushes<'a> {
    start: &'a Dungeon,
    stride: usize,
    /// A boulder's pushes to the nearest switch.
    to_switch: Vec<u32>,
    takes_boulder: Vec<bool>,
    walk: Vec<u32>,
    queue: Vec<u32>,
    child: Vec<u32>,
    scratch: Vec<u32>,
}

impl<'a> Pushes<'a> {
    pub fn new(start: &'a Dungeon) -> Self {
        let (terrain, floor) = (&start.terrain, &start.terrain.floor);
        let cells =
            || (0..floor.height() + 2).flat_map(|y| (0..=floor.width()).map(move |x| Pos::new(x, y.wrapping_sub(1))));
        let distances = Distances::new(terrain, &terrain.switches, Mover::Boulder);
        let walk: Vec<_> = cells().map(|cell| if floor.is_open(cell) { UNREACHED } else { WALL }).collect();
        Self {
            start,
            stride: usize::from(floor.width()) + 1,
            to_switch: cells().map(|cell| if floor.is_open(cell) { distances.from(cell) } else { NEVER }).collect(),
            takes_boulder: cells().map(|cell| floor.is_open(cell) && !terrain.is_exit(cell)).collect(),
            queue: vec![0; walk.len()],
            walk,
            child: Vec::new(),
            scratch: Vec::new(),
        }
    }

    fn has_spares(&self) -> bool {
        self.start.boulders.len() > self.start.terrain.switches.len()
    }

    fn neighbours(&self, cell: usize) -> [usize; 4] {
        [cell - self.stride, cell - 1, cell + self.stride, cell + 1]
    }

    fn estimate(&mut self) -> u32 {
        self.scratch.clear();
        self.scratch.extend(self.child[1..].iter().map(|&boulder| self.to_switch[boulder as usize]));
        fewest_pushes(&mut self.scratch, self.start.terrain.switches.len())
    }

    /// Fills `walk` and returns how many cells of `queue` were reached.
    fn flood(&mut self, player: u32) -> usize {
        (self.queue[0], self.walk[player as usize]) = (player, 0);
        let (mut done, mut count) = (0, 1);
        while done < count {
            let cell = self.queue[done] as usize;
            let further = self.walk[cell] + 1;
            for next in self.neighbours(cell) {
                let is_new = self.walk[next] == UNREACHED;
                self.walk[next] = std::hint::select_unpredictable(is_new, further, self.walk[next]);
                self.queue[count] = next as u32;
                count += usize::from(is_new);
            }
            done += 1;
        }
        count
    }

    /// `None` if the boulder may move again. Otherwise, whether it or one that holds it is off a switch.
    fn frozen(&mut self, cell: usize, chain: usize) -> Option<bool> {
        self.walk[cell] = WALL;
        let [up, left, down, right] = self.neighbours(cell);
        let held =
            self.held_along([up, down], chain).and_then(|first| Some(self.held_along([left, right], chain)? || first));
        self.walk[cell] = BOULDER;
        held.map(|is_stranded| is_stranded || self.to_switch[cell] != 0)
    }

    fn held_along(&mut self, sides: [usize; 2], chain: usize) -> Option<bool> {
        if sides.iter().any(|&side| self.walk[side] == WALL) || sides.iter().all(|&side| self.to_switch[side] == NEVER)
        {
            return Some(false);
        }
        let mut holder = |side: usize| {
            (self.walk[side] == BOULDER && chain < LONGEST_FROZEN_CHAIN).then(|| self.frozen(side, chain + 1))?
        };
        holder(sides[0]).or_else(|| holder(sides[1]))
    }

    fn is_deadlock(&mut self, from: usize, to: usize) -> bool {
        let walked = std::mem::replace(&mut self.walk[to], BOULDER);
        self.walk[from] = UNREACHED;
        let is_stranded = self.to_switch[to] == NEVER || self.frozen(to, 0) == Some(true);
        (self.walk[from], self.walk[to]) = (BOULDER, walked);
        is_stranded
    }

    fn cell(&self, number: usize) -> Pos {
        Pos::new((number % self.stride) as u16, (number / self.stride - 1) as u16)
    }
}

impl Space for Pushes<'_> {
    fn start(&mut self, _: bool) -> (Vec<u32>, u32) {
        let number = |cell: &Pos| (u32::from(cell.y) + 1) * self.stride as u32 + u32::from(cell.x);
        self.child = [self.start.player].iter().chain(&self.start.boulders).map(number).collect();
        (self.child.clone(), self.estimate())
    }

    fn expand(&mut self, state: &[u32], frontier: &mut Frontier) -> usize {
        state[1..].iter().for_each(|&boulder| self.walk[boulder as usize] = BOULDER);
        let reached = self.flood(state[0]);
        let mut ticks = reached / 4 + state.len();
        for (slot, &boulder) in state.iter().enumerate().skip(1) {
            let sides = self.neighbours(boulder as usize);
            for (way, to) in sides.into_iter().enumerate() {
                let walked = self.walk[sides[way ^ 2]];
                let can_push =
                    !frontier.is_full() && walked < UNREACHED && self.takes_boulder[to] && self.walk[to] != BOULDER;
                if !can_push || (!self.has_spares() && self.is_deadlock(boulder as usize, to)) {
                    continue;
                }
                self.child.copy_from_slice(state);
                (self.child[0], self.child[slot]) = (boulder, to as u32);
                self.child[1..].sort_unstable();
                let estimate = self.estimate();
                frontier.offer(&self.child, boulder * 4 + way as u32, walked + 1, estimate);
                ticks += 2 + state.len() / 4;
            }
        }
        self.queue[..reached].iter().chain(&state[1..]).for_each(|&cell| self.walk[cell as usize] = UNREACHED);
        ticks
    }

    fn actions(&self, steps: &[u32]) -> Vec<Action> {
        let (mut ground, mut player, mut actions) = (self.start.terrain.floor.clone(), self.start.player, Vec::new());
        self.start.boulders.iter().for_each(|&boulder| ground.set_open(boulder, false));
        for &step in steps {
            let (boulder, direction) = (self.cell(step as usize / 4), Direction::ALL[step as usize % 4]);
            let walk =
                shortest_path(&ground, player, boulder.step(direction.opposite())).expect("the search walked there");
            actions.extend(
                walk.windows(2)
                    .filter_map(|pair| Direction::between(pair[0], pair[1]))
                    .chain([direction])
                    .map(Action::Go),
            );
            ground.set_open(boulder, true);
            ground.set_open(boulder.step(direction), false);
            player = boulder;
        }
        actions
    }
}
