//! The rules of the dungeon.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use chase_logic::{Direction, Pos, Stance};
use thiserror::Error;

use super::goal::Task;
use super::hunt::Hunt;
use super::terrain::{Id, Item, Terrain};
use crate::engine::{Level, Loss, Rules, Status, Walk};
use crate::text::Flaw;

pub const SWORD_HITS: u8 = 5;
pub const POTION_TURNS: u8 = 15;

#[derive(Clone, Debug)]
pub struct Dungeon {
    pub terrain: Arc<Terrain>,
    pub player: Pos,
    /// Sorted.
    pub boulders: Vec<Pos>,
    /// Sorted.
    pub enemies: Vec<Pos>,
    /// A bit for each of the terrain's items that has been taken or opened.
    pub gone: Vec<u32>,
    pub key: Option<Id>,
    pub sword_hits: u8,
    pub potion_turns: u8,
    pub status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Go(Direction),
    Wait,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Picked up, or for a door, opened.
    Took(Item),
    Left(Item),
    CoveredSwitch,
    Teleported,
    Destroyed,
    SwordBroke,
    PotionWoreOff,
    ExitTooEarly,
}

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Blocked {
    #[error("that is the edge of the dungeon")]
    Edge,
    #[error("a wall is in the way")]
    Wall,
    #[error("the door is locked, and you do not hold its key")]
    Locked,
    #[error("something is in the boulder's way")]
    Boulder,
    #[error("the far end of the portal is blocked")]
    Portal,
}

impl Dungeon {
    /// A refusal leaves the position as it was.
    pub fn play(&mut self, action: Action, hunt: &mut Hunt, events: &mut Vec<Event>) -> Result<(), Blocked> {
        if let Action::Go(direction) = action {
            self.step(direction, events)?;
            self.pick_up(events);
            if let Ok(enemy) = self.enemies.binary_search(&self.player)
                && self.survives_meeting(events)
            {
                self.enemies.remove(enemy);
            }
            let is_on_exit = self.terrain.is_exit(self.player);
            self.check_goal(is_on_exit);
            events.extend((is_on_exit && self.status == Status::Playing).then_some(Event::ExitTooEarly));
        }
        if self.status == Status::Playing && !self.enemies.is_empty() {
            self.move_enemies(hunt, events);
            self.check_goal(false);
        }
        events.extend((self.potion_turns == 1).then_some(Event::PotionWoreOff));
        self.potion_turns = self.potion_turns.saturating_sub(1);
        Ok(())
    }

    fn step(&mut self, direction: Direction, events: &mut Vec<Event>) -> Result<(), Blocked> {
        let entered = self.player.step(direction);
        self.check_walkable(entered)?;
        let pushed = self.boulders.binary_search(&entered).ok();
        let resting_place = pushed.map(|_| self.boulder_landing(entered.step(direction))).transpose()?;
        let landing = self.terrain.landing(entered);
        let is_taken = self.has_boulder(landing) || resting_place == Some(landing);
        if landing != entered && (is_taken || self.check_walkable(landing).is_err()) {
            return Err(Blocked::Portal);
        }
        if let (Some(boulder), Some(cell)) = (pushed, resting_place) {
            self.boulders[boulder] = cell;
            self.boulders.sort_unstable();
            events.extend(self.terrain.is_switch(cell).then_some(Event::CoveredSwitch));
        }
        self.unlock(entered, events);
        self.unlock(landing, events);
        events.extend((landing != entered).then_some(Event::Teleported));
        self.player = landing;
        Ok(())
    }

    fn check_walkable(&self, cell: Pos) -> Result<(), Blocked> {
        if !self.terrain.floor.contains(cell) {
            Err(Blocked::Edge)
        } else if !self.terrain.floor.is_open(cell) {
            Err(Blocked::Wall)
        } else if self.items_at(cell).any(|(_, item)| matches!(item, Item::Door(id) if self.key != Some(id))) {
            Err(Blocked::Locked)
        } else {
            Ok(())
        }
    }

    fn boulder_landing(&self, entered: Pos) -> Result<Pos, Blocked> {
        let is_clear = |cell| {
            self.terrain.floor.is_open(cell)
                && !self.terrain.is_exit(cell)
                && !self.has_boulder(cell)
                && !self.enemies.contains(&cell)
                && self.items_at(cell).next().is_none()
        };
        let landing = self.terrain.landing(entered);
        if is_clear(entered) && is_clear(landing) { Ok(landing) } else { Err(Blocked::Boulder) }
    }

    fn unlock(&mut self, cell: Pos, events: &mut Vec<Event>) {
        let door = self.items_at(cell).find(|&(_, item)| Some(item) == self.key.map(Item::Door));
        if let Some((index, door)) = door {
            self.gone[index / 32] |= 1 << (index % 32);
            self.key = None;
            events.push(Event::Took(door));
        }
    }

    fn pick_up(&mut self, events: &mut Vec<Event>) {
        for (index, item) in self.terrain.items_at(self.player) {
            match item {
                _ if self.is_gone(index) => continue,
                Item::Key(id) if self.key.is_none() => self.key = Some(id),
                Item::Sword if self.sword_hits == 0 => self.sword_hits = SWORD_HITS,
                Item::Potion => self.potion_turns = POTION_TURNS,
                Item::Treasure => {}
                Item::Key(_) | Item::Sword | Item::Door(_) => {
                    events.push(Event::Left(item));
                    continue;
                }
            }
            self.gone[index / 32] |= 1 << (index % 32);
            events.push(Event::Took(item));
        }
    }

    fn move_enemies(&mut self, hunt: &mut Hunt, events: &mut Vec<Event>) {
        let stance = if self.potion_turns > 0 { Stance::Flee } else { Stance::Swarm };
        for step in hunt.steps(self, stance) {
            self.enemies[step.enemy()] = step.to();
            if step.to() == self.player && !self.survives_meeting(events) {
                break;
            }
        }
        let player = self.player;
        self.enemies.retain(|&enemy| enemy != player);
        self.enemies.extend((self.status != Status::Playing).then_some(player));
        self.enemies.sort_unstable();
    }

    fn survives_meeting(&mut self, events: &mut Vec<Event>) -> bool {
        if self.potion_turns == 0 && self.sword_hits == 0 {
            self.status = Status::Lost(Loss::Caught);
            return false;
        }
        events.push(Event::Destroyed);
        if self.potion_turns == 0 {
            self.sword_hits -= 1;
            events.extend((self.sword_hits == 0).then_some(Event::SwordBroke));
        }
        true
    }

    pub fn check_goal(&mut self, has_just_exited: bool) {
        let is_done = |task| if task == Task::Exit { has_just_exited } else { self.left_of(task) == 0 };
        if self.status == Status::Playing && self.terrain.goal.is_met(&is_done) {
            self.status = Status::Won;
        }
    }

    /// How many things a task still needs done.
    pub fn left_of(&self, task: Task) -> usize {
        match task {
            Task::Exit => usize::from(self.status != Status::Won || !self.terrain.is_exit(self.player)),
            Task::Enemies => self.enemies.len(),
            Task::Boulders => self.terrain.switches.iter().filter(|&&switch| !self.has_boulder(switch)).count(),
            Task::Treasure => self.items().filter(|&(_, item)| item == Item::Treasure).count(),
        }
    }

    pub fn has_boulder(&self, cell: Pos) -> bool {
        self.boulders.binary_search(&cell).is_ok()
    }

    pub fn is_gone(&self, item: usize) -> bool {
        self.gone[item / 32] >> (item % 32) & 1 == 1
    }

    /// Those that are still there, as are the next two.
    pub fn items(&self) -> impl Iterator<Item = (Pos, Item)> {
        self.terrain.items.iter().enumerate().filter(|&(index, _)| !self.is_gone(index)).map(|(_, &item)| item)
    }

    pub fn items_at(&self, cell: Pos) -> impl Iterator<Item = (usize, Item)> {
        self.terrain.items_at(cell).filter(|&(index, _)| !self.is_gone(index))
    }

    pub fn closed_doors(&self) -> impl Iterator<Item = Pos> {
        self.items().filter(|(_, item)| matches!(item, Item::Door(_))).map(|(cell, _)| cell)
    }
}

impl Rules for Dungeon {
    const NAME: &'static str = "dungeon";
    type Action = Action;
    type Event = Event;
    type Refusal = Blocked;

    fn read(text: &str) -> Result<Vec<Level<Self>>, Flaw> {
        super::level::read(text)
    }

    fn apply(&self, action: &Action) -> Result<(Self, Vec<Event>), Blocked> {
        let (mut next, mut events) = (self.clone(), Vec::new());
        next.play(*action, &mut Hunt::default(), &mut events)?;
        Ok((next, events))
    }

    fn status(&self) -> Status {
        self.status
    }

    fn weight(&self) -> usize {
        4 * (self.boulders.len() + self.enemies.len() + self.gone.len())
    }
}

#[derive(Debug, Error)]
#[error("moves are w, a, s and d, and . waits")]
pub struct NotAnAction;

impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Go(direction) => Walk(direction).fmt(formatter),
            Self::Wait => formatter.write_str("."),
        }
    }
}

impl FromStr for Action {
    type Err = NotAnAction;

    fn from_str(word: &str) -> Result<Self, NotAnAction> {
        if word == "." {
            Ok(Self::Wait)
        } else {
            word.parse().map(|Walk(direction)| Self::Go(direction)).map_err(|_| NotAnAction)
        }
    }
}
