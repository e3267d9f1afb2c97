//! How the dungeon looks and is steered.

use chase_logic::Pos;
use serde_json::{Map, Value, json};
use unicode_width::UnicodeWidthStr;

use super::Dungeon;
use super::goal::{Goal, Task};
use super::rules::{Action, Event, POTION_TURNS, SWORD_HITS};
use super::terrain::{Id, Item};
use crate::engine::{Session, Status, direction_name};
use crate::profile::{Profile, Tile};
use crate::scene::{Fact, Key, Reaction, Scene, Setting, View, hint_arrow};
use crate::text::printable;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Thing {
    Player,
    Exit,
    Enemy,
    Item(Item),
    Portal(Id),
    Boulder,
    Switch,
    PlacedBoulder,
    OpenDoor,
    Wall,
    Floor,
}

impl Thing {
    /// Its tile in a profile, its character in `--json` and its word in the legend.
    fn names(self) -> (&'static str, char, &'static str) {
        match self {
            Self::Player => ("dungeon.player", '@', "You"),
            Self::Exit => ("dungeon.exit", '>', "Exit"),
            Self::Enemy => ("dungeon.enemy", 'x', "Enemy"),
            Self::Item(Item::Door(_)) => ("dungeon.door", 'D', "Door"),
            Self::Item(Item::Key(_)) => ("dungeon.key", 'k', "Key"),
            Self::Item(Item::Treasure) => ("dungeon.treasure", '$', "Treasure"),
            Self::Item(Item::Sword) => ("dungeon.sword", '|', "Sword"),
            Self::Item(Item::Potion) => ("dungeon.potion", '!', "Potion"),
            Self::Portal(_) => ("dungeon.portal", 'O', "Portal"),
            Self::Boulder => ("dungeon.boulder", '0', "Boulder"),
            Self::Switch => ("dungeon.switch", '_', "Switch"),
            Self::PlacedBoulder => ("dungeon.placed", '*', "On switch"),
            Self::OpenDoor => ("dungeon.doorway", '/', ""),
            Self::Wall => ("dungeon.wall", '#', ""),
            Self::Floor => ("dungeon.floor", '.', ""),
        }
    }

    /// What belongs together shares a colour and a label: a letter for keys and doors, a digit for portals.
    fn tile(self, profile: &Profile) -> Tile {
        let (name, narrow, _) = self.names();
        let (mut tile, floor) = (profile.tile(name).clone(), profile.tile("dungeon.floor"));
        let (id, labels) = match self {
            Self::Item(Item::Key(id) | Item::Door(id)) => (id as usize, "abcdefghijklmnopqrstuvwxyz123456789"),
            Self::Portal(ring) => (ring as usize, "123456789abcdefghijklmnopqrstuvwxyz"),
            _ => return tile.over(floor),
        };
        if tile.glyph.width() != 1 {
            tile.glyph = narrow.to_string().into();
        }
        tile.glyph.push(labels.as_bytes()[id % labels.len()].into());
        match self {
            Self::Item(Item::Key(_)) => tile.ink = profile.shade(id),
            Self::Item(_) => tile.color = profile.shade(id),
            _ => tile.ink = profile.shade(id + 4),
        }
        tile.over(floor)
    }
}

impl Dungeon {
    fn topmost(&self, cell: Pos) -> Thing {
        let terrain = &self.terrain;
        match cell {
            _ if cell == self.player && !matches!(self.status, Status::Lost(_)) => Thing::Player,
            _ if self.enemies.binary_search(&cell).is_ok() => Thing::Enemy,
            _ if self.has_boulder(cell) && terrain.is_switch(cell) => Thing::PlacedBoulder,
            _ if self.has_boulder(cell) => Thing::Boulder,
            _ if !terrain.floor.is_open(cell) => Thing::Wall,
            _ if let Some((_, item)) = self.items_at(cell).next() => Thing::Item(item),
            _ if terrain.items_at(cell).any(|(_, item)| matches!(item, Item::Door(_))) => Thing::OpenDoor,
            _ if let Some(portal) = terrain.portal_at(cell) => Thing::Portal(terrain.portal_rings[portal]),
            _ if terrain.is_exit(cell) => Thing::Exit,
            _ if terrain.is_switch(cell) => Thing::Switch,
            _ => Thing::Floor,
        }
    }

    /// One of each kind of thing that the level starts with.
    fn kinds(&self) -> Vec<Thing> {
        let terrain = &self.terrain;
        let present = [
            (Thing::Player, true),
            (Thing::Exit, !terrain.exits.is_empty()),
            (Thing::Enemy, !self.enemies.is_empty()),
            (Thing::Portal(0), !terrain.portals.is_empty()),
            (Thing::Boulder, !self.boulders.is_empty()),
            (Thing::Switch, !terrain.switches.is_empty()),
            (Thing::PlacedBoulder, !terrain.switches.is_empty()),
        ];
        let mut kinds: Vec<_> = present.into_iter().filter_map(|(thing, is_there)| is_there.then_some(thing)).collect();
        kinds.extend(self.items().map(|(_, item)| Thing::Item(item)));
        kinds.sort_unstable();
        kinds.dedup_by_key(|thing| thing.names());
        kinds
    }

    fn list_goal(&self, goal: &Goal, depth: usize, facts: &mut Vec<Fact>) {
        let left = |task| self.left_of(task);
        let (text, parts) = match goal {
            Goal::Task(Task::Exit) => {
                (if depth > 0 { "Reach the exit, last" } else { "Reach the exit" }.into(), &[][..])
            }
            Goal::Task(Task::Enemies) => (format!("Enemies: {} left", left(Task::Enemies)), &[][..]),
            Goal::Task(Task::Boulders) => (format!("Switches: {} left", left(Task::Boulders)), &[][..]),
            Goal::Task(Task::Treasure) => (format!("Treasure: {} left", left(Task::Treasure)), &[][..]),
            Goal::All(parts) => ("All of".into(), &parts[..]),
            Goal::Any(parts) => (if parts.is_empty() { "No goal: roam freely" } else { "One of" }.into(), &parts[..]),
        };
        facts.push(Fact::Check { depth, text, is_done: goal.is_met(&|task| left(task) == 0) });
        let (exits, others): (Vec<_>, Vec<_>) = parts.iter().partition(|part| **part == Goal::Task(Task::Exit));
        others.into_iter().chain(exits).for_each(|part| self.list_goal(part, depth + 1, facts));
    }

    fn facts(&self, kinds: &[Thing], profile: &Profile) -> Vec<Fact> {
        let gauge =
            |left: u8, unit: &str| if left == 0 { "none".into() } else { crate::text::counted(left.into(), unit) };
        let held = |thing: &Thing| match thing {
            Thing::Item(Item::Key(_)) => Some(Fact::value(
                "Key",
                self.key.map_or("none".into(), |id| Thing::Item(Item::Key(id)).tile(profile).glyph),
            )),
            Thing::Item(Item::Sword) => Some(Fact::value("Sword", gauge(self.sword_hits, "hit"))),
            Thing::Item(Item::Potion) => Some(Fact::value("Invincible", gauge(self.potion_turns, "turn"))),
            _ => None,
        };
        let mut facts = kinds.iter().filter_map(held).collect();
        self.list_goal(&self.terrain.goal, 0, &mut facts);
        facts
    }
}

impl View for Dungeon {
    const TITLE: &'static str = "Dungeon";
    const HELP: &'static [&'static str] = &[
        "Complete the checklist. Move with the arrows or w a s d, or wait with a full stop; then each enemy steps toward \
         you. Meeting one is fatal, unless you have a sword (5 hits) or a potion (15 turns, and enemies flee).",
        "You carry one key at a time, and it opens the door with its letter. You push one boulder at a time, and cannot \
         pull. Whatever enters a portal lands on the one with the same number. The exit counts only when everything \
         else that it goes with is done.",
    ];
    const KEYS: &'static [(&'static str, &'static str)] = &[("wasd/↑←↓→", "Move"), (".", "Wait")];
    const LINE_KEYS: &'static str = "w a s d move, . wait";
    const VICTORY: &'static str = "completed the goal";

    type Controls = ();

    fn scene<'a>(&'a self, setting: &Setting<'a, Self>) -> Scene<'a> {
        let (profile, terrain) = (setting.profile, &self.terrain);
        let kinds = setting.session.level().start.kinds();
        let hint =
            setting.hint.and_then(|&action| if let Action::Go(direction) = action { Some(direction) } else { None });
        let tile = move |cell| match self.topmost(cell) {
            thing if let Some(direction) = hint.filter(|&direction| self.player.step(direction) == cell) => {
                let arrow = hint_arrow(profile, direction);
                if thing == Thing::Floor { arrow } else { arrow.with_glyph(thing.tile(profile).glyph) }
            }
            Thing::Enemy if cell == self.player => profile.tile("caught").clone(),
            Thing::Enemy if self.potion_turns > 0 => {
                profile.tile("dungeon.fleeing").over(profile.tile("dungeon.floor"))
            }
            Thing::Player if terrain.is_switch(cell) && profile.tile("dungeon.player").glyph.width() == 1 => {
                let player = Thing::Player.tile(profile);
                player.with_glyph(player.glyph.clone() + "_")
            }
            Thing::Floor if !terrain.is_indoors(cell) => Tile::default(),
            thing => thing.tile(profile),
        };
        let [exit, enemy, treasure, switch] =
            ["dungeon.exit", "dungeon.enemy", "dungeon.treasure", "dungeon.switch"].map(|name| profile.tile(name));
        Scene {
            width: terrain.floor.width(),
            height: terrain.floor.height(),
            tile: Box::new(tile),
            focus: self.player,
            landmarks: Box::new(move || {
                let switches =
                    terrain.switches.iter().filter(|&&cell| !self.has_boulder(cell)).map(move |&cell| (cell, switch));
                let treasures =
                    self.items().filter(|item| item.1 == Item::Treasure).map(move |item| (item.0, treasure));
                Box::new(
                    terrain
                        .exits
                        .iter()
                        .map(move |&cell| (cell, exit))
                        .chain(self.enemies.iter().map(move |&cell| (cell, enemy)))
                        .chain(treasures)
                        .chain(switches),
                )
            }),
            facts: self.facts(&kinds, profile),
            legend: kinds.iter().map(|thing| (thing.tile(profile), thing.names().2.into())).collect(),
            panel_width: 26,
            picture: None,
        }
    }

    fn react(&self, (): &mut (), key: Key) -> Reaction<Action> {
        let wait = matches!(key, Key::Char('.' | ' ')).then_some(Action::Wait);
        key.direction().map(Action::Go).or(wait).map_or(Reaction::Ignored, Reaction::Act)
    }

    fn describe(action: &Action) -> String {
        match *action {
            Action::Go(direction) => format!("go {}", direction_name(direction)),
            Action::Wait => "wait, with a full stop".into(),
        }
    }

    fn rows(&self) -> Vec<String> {
        let floor = &self.terrain.floor;
        (0..floor.height())
            .map(|y| (0..floor.width()).map(|x| self.topmost(Pos::new(x, y)).names().1).collect())
            .collect()
    }

    fn json_fields(session: &Session<Self>) -> Map<String, Value> {
        let dungeon = session.history.position();
        let key = dungeon.key.map(|id| printable(&dungeon.terrain.ids[id as usize]));
        let fields =
            [("key", json!(key)), ("sword", json!(dungeon.sword_hits)), ("invincible", json!(dungeon.potion_turns))];
        fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }

    fn narrate(events: &[Event]) -> Option<String> {
        let sentence = |same: &[Event]| match same[0] {
            Event::Took(Item::Door(_)) => "The key turns, and the door stays open.".into(),
            Event::Took(Item::Key(_)) => "You pick up a key.".into(),
            Event::Took(Item::Treasure) => "Treasure!".into(),
            Event::Took(Item::Sword) => format!("You take a sword, good for {SWORD_HITS} hits."),
            Event::Took(Item::Potion) => format!("You are invincible for {POTION_TURNS} turns, and enemies flee."),
            Event::Left(Item::Sword) => "You have a sword already.".into(),
            Event::Left(_) => "You can carry only one key.".into(),
            Event::CoveredSwitch => "Click: the boulder holds a switch down.".into(),
            Event::Teleported => "The portal carries you across.".into(),
            Event::Destroyed => format!("You destroy {}.", crate::text::counted(same.len(), "enemy")),
            Event::SwordBroke => "Your sword breaks!".into(),
            Event::PotionWoreOff => "The potion has worn off!".into(),
            Event::ExitTooEarly => "The exit does not count yet: finish the checklist first.".into(),
        };
        let sentences: Vec<String> = events.chunk_by(PartialEq::eq).map(sentence).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}
