//! Any dungeon as a search space: one action at a time, through the game's own rules.

use chase_logic::{Direction, Pos};

use super::distances::{Distances, Mover, fewest_pushes};
use super::frontier::{Frontier, NEVER, Space};
use crate::dungeon::Dungeon;
use crate::dungeon::goal::Task;
use crate::dungeon::hunt::Hunt;
use crate::dungeon::rules::{Action, Event};
use crate::dungeon::terrain::Item;
use crate::engine::Status;

const ACTIONS: [Action; 5] = [
    Action::Wait,
    Action::Go(Direction::Up),
    Action::Go(Direction::Left),
    Action::Go(Direction::Down),
    Action::Go(Direction::Right),
];
const NOTHING: u32 = u32::MAX;
/// Treasures get a field each until these have this many cells together.
const MOST_TREASURE_CELLS: usize = 8 << 20;
/// In the search for any win, what one more thing done is worth in steps.
const STEPS_PER_DEED: u32 = 8;

pub struct Actions<'a> {
    start: &'a Dungeon,
    scratch: Dungeon,
    packed: Vec<u32>,
    hunt: Hunt,
    events: Vec<Event>,
    to_exit: Distances,
    to_switch: Distances,
    /// With each treasure's index among the items.
    to_treasures: Vec<(usize, Distances)>,
    is_exact: bool,
}

fn pack_cell(cell: Pos) -> u32 {
    u32::from(cell.y) << 16 | u32::from(cell.x)
}

fn unpack_cell(word: u32) -> Pos {
    Pos::new(word as u16, (word >> 16) as u16)
}

impl<'a> Actions<'a> {
    pub fn new(start: &'a Dungeon) -> Self {
        let terrain = &start.terrain;
        let cells = usize::from(terrain.floor.width()) * usize::from(terrain.floor.height());
        let treasures = terrain.items.iter().enumerate().filter(|(_, item)| item.1 == Item::Treasure);
        let treasures = treasures.take((MOST_TREASURE_CELLS / cells).min(32));
        Self {
            start,
            scratch: start.clone(),
            packed: Vec::new(),
            hunt: Hunt::default(),
            events: Vec::new(),
            to_exit: Distances::new(terrain, &terrain.exits, Mover::Player),
            to_switch: Distances::new(terrain, &terrain.switches, Mover::Boulder),
            to_treasures: treasures
                .map(|(index, item)| (index, Distances::new(terrain, &[item.0], Mover::Player)))
                .collect(),
            is_exact: true,
        }
    }

    fn pack(&mut self) {
        let dungeon = &self.scratch;
        let gear =
            u32::from_le_bytes([dungeon.sword_hits, dungeon.potion_turns, u8::from(dungeon.status == Status::Won), 0]);
        self.packed.clear();
        self.packed.extend([pack_cell(dungeon.player), dungeon.key.unwrap_or(NOTHING), gear]);
        self.packed.extend(&dungeon.gone);
        self.packed.extend(dungeon.boulders.iter().chain(&dungeon.enemies).map(|&cell| pack_cell(cell)));
        self.packed.extend(std::iter::repeat_n(NOTHING, self.start.enemies.len() - dungeon.enemies.len()));
    }

    fn unpack(&mut self, state: &[u32]) {
        let dungeon = &mut self.scratch;
        let (gone, cells) = state[3..].split_at(dungeon.gone.len());
        let (boulders, enemies) = cells.split_at(dungeon.boulders.len());
        (dungeon.player, dungeon.key) = (unpack_cell(state[0]), Some(state[1]).filter(|&key| key != NOTHING));
        [dungeon.sword_hits, dungeon.potion_turns, ..] = state[2].to_le_bytes();
        dungeon.status = Status::Playing;
        dungeon.gone.copy_from_slice(gone);
        for (list, words) in [(&mut dungeon.boulders, boulders), (&mut dungeon.enemies, enemies)] {
            list.clear();
            list.extend(words.iter().filter(|&&word| word != NOTHING).map(|&word| unpack_cell(word)));
        }
    }

    fn estimate(&self) -> u32 {
        let dungeon = &self.scratch;
        if dungeon.status != Status::Playing {
            return if dungeon.status == Status::Won { 0 } else { NEVER };
        }
        let goal = &dungeon.terrain.goal;
        let bound = goal.cost(&|task| self.bound(task)).max(1);
        if self.is_exact || bound == NEVER {
            return bound;
        }
        let tasks = [Task::Enemies, Task::Boulders, Task::Treasure].into_iter().filter(|&task| goal.mentions(task));
        let deeds = tasks.map(|task| dungeon.left_of(task)).sum::<usize>() + dungeon.closed_doors().count();
        bound / 2 + 1 + STEPS_PER_DEED * deeds as u32
    }

    /// The fewest actions that a task could still take.
    fn bound(&self, task: Task) -> u32 {
        let dungeon = &self.scratch;
        match task {
            Task::Exit => self.to_exit.from(dungeon.player),
            Task::Enemies => {
                let is_armed = dungeon.sword_hits > 0 || dungeon.potion_turns > 0;
                let can_fight = is_armed || dungeon.items().any(|(_, item)| matches!(item, Item::Sword | Item::Potion));
                if dungeon.enemies.is_empty() || can_fight { 0 } else { NEVER }
            }
            Task::Boulders => {
                let mut pushes: Vec<_> = dungeon.boulders.iter().map(|&boulder| self.to_switch.from(boulder)).collect();
                fewest_pushes(&mut pushes, dungeon.terrain.switches.len())
            }
            Task::Treasure => {
                let left = self.to_treasures.iter().filter(|(index, _)| !dungeon.is_gone(*index));
                left.map(|(_, distances)| distances.from(dungeon.player)).max().unwrap_or(0)
            }
        }
    }
}

impl Space for Actions<'_> {
    fn start(&mut self, is_exact: bool) -> (Vec<u32>, u32) {
        (self.scratch, self.is_exact) = (self.start.clone(), is_exact);
        self.pack();
        (self.packed.clone(), self.estimate())
    }

    fn expand(&mut self, state: &[u32], frontier: &mut Frontier) -> usize {
        for (step, action) in (0..).zip(ACTIONS) {
            self.unpack(state);
            self.events.clear();
            if self.scratch.play(action, &mut self.hunt, &mut self.events).is_ok() {
                self.pack();
                frontier.offer(&self.packed, step, 1, self.estimate());
            }
        }
        let things = state.len()
            + self.start.terrain.items.len() / 2
            + self.start.terrain.switches.len()
            + self.start.enemies.len();
        ACTIONS.len() * (8 + things) + std::mem::take(&mut self.hunt.cells_flooded) / 2
    }

    fn actions(&self, steps: &[u32]) -> Vec<Action> {
        steps.iter().map(|&step| ACTIONS[step as usize]).collect()
    }
}
