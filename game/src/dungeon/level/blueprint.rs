//! A dungeon as a file lists it, and the checks that turn it into a level.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use chase_logic::{Grid, Portal, Pos};

use crate::dungeon::Dungeon;
use crate::dungeon::contents::none_gone;
use crate::dungeon::goal::{Goal, Task};
use crate::dungeon::terrain::{Id, Item, Terrain};
use crate::engine::{Level, Status};
use crate::text::{Flaw, quoted};

pub const LONGEST_SIDE: i64 = 1024;
const MOST_NAMED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Player,
    Wall,
    Exit,
    Treasure,
    Key,
    Door,
    Boulder,
    Switch,
    Portal,
    Enemy,
    Sword,
    Potion,
}

#[derive(Clone, Debug)]
pub struct Entity {
    pub kind: Kind,
    pub x: i64,
    pub y: i64,
    /// Empty if it has none.
    pub id: String,
    pub line: usize,
}

#[derive(Default)]
pub struct Blueprint {
    /// Where the dungeon starts in its file.
    pub line: usize,
    pub width: Option<i64>,
    pub height: Option<i64>,
    pub entities: Vec<Entity>,
    pub goal: Option<Goal>,
    pub warnings: Vec<String>,
}

impl Entity {
    fn cell(&self) -> Pos {
        Pos::new(self.x as u16, self.y as u16)
    }
}

/// "2 'bomb', 1 'dragon'"
pub fn tally(names: impl Iterator<Item = String>) -> Option<String> {
    let mut counts = BTreeMap::<_, usize>::new();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    let mut parts: Vec<_> =
        counts.iter().take(MOST_NAMED).map(|(name, count)| format!("{count} {}", quoted(name))).collect();
    parts.extend((counts.len() > MOST_NAMED).then(|| "and more".to_owned()));
    (!parts.is_empty()).then(|| parts.join(", "))
}

impl Blueprint {
    pub fn build(mut self, text: String) -> Result<Level<Dungeon>, Flaw> {
        let mut floor =
            Grid::new(self.side(self.width, |entity| entity.x)?, self.side(self.height, |entity| entity.y)?);
        self.drop_outsiders(&floor);
        self.of(Kind::Wall).for_each(|wall| floor.set_open(wall.cell(), false));
        let player = self.player()?;
        let (items, ids) = self.items();
        let (portals, portal_rings) = self.portals();
        let goal = self.goal.take().unwrap_or_else(|| self.implied_goal());
        self.warn_of_idle_tasks(&goal);
        let [exits, switches, boulders, enemies] =
            [Kind::Exit, Kind::Switch, Kind::Boulder, Kind::Enemy].map(|kind| self.cells(kind));
        let gone = none_gone(items.len());
        let terrain = Terrain {
            floor,
            exits,
            switches,
            portals,
            portal_rings,
            items,
            ids,
            goal,
            start: player,
            indoors: OnceLock::new(),
        };
        let terrain = Arc::new(terrain);
        let mut start = Dungeon {
            terrain,
            player,
            boulders,
            enemies,
            gone,
            key: None,
            sword_hits: 0,
            potion_turns: 0,
            status: Status::Playing,
        };
        start.check_goal(false);
        Ok(Level { warnings: self.warnings, ..Level::new(start, text) })
    }

    /// Warns of a [`tally`], if it has anything.
    pub fn warn(&mut self, cause: &str, tally: Option<String>) {
        self.warnings.extend(tally.map(|list| format!("{cause}: {list}")));
    }

    fn side(&self, stated: Option<i64>, along: fn(&Entity) -> i64) -> Result<u16, Flaw> {
        let furthest = self.entities.iter().max_by_key(|entity| along(entity));
        let (side, line) = match (stated, furthest) {
            (None, Some(entity)) => (along(entity).saturating_add(1).max(1), entity.line),
            _ => (stated.unwrap_or(1), self.line),
        };
        if side > LONGEST_SIDE { Err(too_large(line)) } else { Ok(side as u16) }
    }

    fn drop_outsiders(&mut self, grid: &Grid) {
        let is_inside = |entity: &Entity| {
            (0..grid.width().into()).contains(&entity.x) && (0..grid.height().into()).contains(&entity.y)
        };
        let outside = self.entities.extract_if(.., |entity| !is_inside(entity));
        let outside = tally(outside.map(|entity| format!("{:?}", entity.kind).to_lowercase()));
        self.warn("left out what lies outside the grid", outside);
    }

    fn of(&self, kind: Kind) -> impl Iterator<Item = &Entity> {
        self.entities.iter().filter(move |entity| entity.kind == kind)
    }

    fn cells(&self, kind: Kind) -> Vec<Pos> {
        let mut cells: Vec<_> = self.of(kind).map(Entity::cell).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    fn player(&self) -> Result<Pos, Flaw> {
        let first = self
            .of(Kind::Player)
            .next()
            .ok_or_else(|| Flaw::new(self.line, "the dungeon that starts here has no player on its grid"))?;
        match self.of(Kind::Player).find(|other| other.cell() != first.cell()) {
            Some(second) => {
                Err(Flaw::new(second.line, format!("a second player; the first is on line {}", first.line)))
            }
            None => Ok(first.cell()),
        }
    }

    fn items(&mut self) -> (Vec<(Pos, Item)>, Vec<String>) {
        let mut ids: Vec<_> = self.of(Kind::Key).chain(self.of(Kind::Door)).map(|entity| entity.id.clone()).collect();
        ids.sort_unstable();
        ids.dedup();
        let id = |entity: &Entity| ids.partition_point(|known| *known < entity.id) as Id;
        let item = |entity: &Entity| match entity.kind {
            Kind::Key => Some(Item::Key(id(entity))),
            Kind::Door => Some(Item::Door(id(entity))),
            Kind::Treasure => Some(Item::Treasure),
            Kind::Sword => Some(Item::Sword),
            Kind::Potion => Some(Item::Potion),
            _ => None,
        };
        let mut items: Vec<_> =
            self.entities.iter().filter_map(|entity| Some((entity.cell(), item(entity)?))).collect();
        items.sort_unstable();
        items.dedup();
        let mut has_key = vec![false; ids.len()];
        self.of(Kind::Key).for_each(|key| has_key[id(key) as usize] = true);
        let keyless =
            tally(self.of(Kind::Door).filter(|door| !has_key[id(door) as usize]).map(|door| format!("id {}", door.id)));
        self.warn("doors that no key opens", keyless);
        (items, ids)
    }

    fn portals(&mut self) -> (Vec<Portal>, Vec<Id>) {
        let (mut rings, mut taken) = (BTreeMap::<&str, Vec<Pos>>::new(), BTreeMap::new());
        for portal in self.of(Kind::Portal) {
            taken.entry(portal.cell()).or_insert_with(|| {
                rings.entry(&portal.id).or_default().push(portal.cell());
                &portal.id
            });
        }
        let covered = self.of(Kind::Portal).filter(|portal| *taken[&portal.cell()] != portal.id);
        let covered = tally(covered.map(|portal| format!("id {}", portal.id)));
        let ids = |fits: fn(usize) -> bool| {
            tally(
                rings
                    .iter()
                    .filter(|ring| fits(ring.1.len()))
                    .flat_map(|(id, ring)| ring.iter().map(move |_| format!("id {id}"))),
            )
        };
        let lone = ids(|count| count == 1);
        let crowded = ids(|count| count > 2);
        let mut portals = Vec::new();
        for (number, ring) in (0..).zip(rings.values().filter(|ring| ring.len() > 1)) {
            let next = ring.iter().cycle().skip(1);
            portals.extend(ring.iter().zip(next).map(|(&entry, &landing)| (Portal { entry, landing }, number)));
        }
        portals.sort_unstable_by_key(|(portal, _)| portal.entry);
        self.warn("left out a second portal on one cell", covered);
        self.warn("a portal with no partner is floor", lone);
        self.warn("more than two portals lead each to the next", crowded);
        portals.into_iter().unzip()
    }

    fn has_things_for(&self, task: Task) -> bool {
        let kind = match task {
            Task::Exit => Kind::Exit,
            Task::Enemies => Kind::Enemy,
            Task::Boulders => Kind::Switch,
            Task::Treasure => Kind::Treasure,
        };
        self.of(kind).next().is_some()
    }

    fn implied_goal(&mut self) -> Goal {
        if self.has_things_for(Task::Exit) {
            return Goal::Task(Task::Exit);
        }
        let tasks =
            [Task::Enemies, Task::Boulders, Task::Treasure].into_iter().filter(|&task| self.has_things_for(task));
        let mut parts: Vec<_> = tasks.map(Goal::Task).collect();
        match parts.len() {
            0 => {
                self.warnings.push("there is no goal and nothing to do, so you roam freely".into());
                Goal::Any(parts)
            }
            1 => parts.remove(0),
            _ => Goal::All(parts),
        }
    }

    fn warn_of_idle_tasks(&mut self, goal: &Goal) {
        for (task, warning) in [
            (Task::Exit, "the goal names the exit, but there is none"),
            (Task::Enemies, "there is no enemy, so that goal counts as met"),
            (Task::Boulders, "there is no switch, so the boulders' goal counts as met"),
            (Task::Treasure, "there is no treasure, so that goal counts as met"),
        ] {
            if goal.mentions(task) && !self.has_things_for(task) {
                self.warnings.push(warning.into());
            }
        }
    }
}

pub fn too_large(line: usize) -> Flaw {
    Flaw::new(line, format!("the dungeon is larger than the limit of {LONGEST_SIDE} by {LONGEST_SIDE}"))
}
