//! Steering in the dungeon, and its danger marks.

use chase_logic::{Direction, Pos};

use super::Dungeon;
use super::rules::Action;
use super::thing::Thing;
use crate::engine::{Rules, Status};
use crate::play::{Command, Controls, Keymap, Reaction, Steer};
use crate::profile::TileKind;
use crate::scene::{Layer, Scene, SceneContext, View, arrow};

#[derive(Default)]
pub struct DungeonControls {
    hides_danger: bool,
}

/// The cells where a step would lose at once. Only those that an enemy could reach in time are tried.
fn deadly_cells(dungeon: &Dungeon) -> Vec<Pos> {
    let mut cells = Vec::new();
    for direction in Direction::ALL {
        let cell = dungeon.player.step(direction);
        let is_portal = dungeon.terrain.portal_at(cell).is_some();
        let is_near = dungeon.enemies.iter().any(|enemy| is_portal || enemy.manhattan(cell) <= 1);
        if is_near && dungeon.apply(&Action::Go(direction)).is_ok_and(|(next, _)| next.status.is_lost()) {
            cells.push(cell);
        }
    }
    cells
}

impl Controls<Dungeon> for DungeonControls {
    fn handle(&mut self, _: &Dungeon, input: Steer, _: &Keymap) -> Reaction<Action> {
        match input {
            Steer::Command(Command::Marks) => {
                self.hides_danger = !self.hides_danger;
                Reaction::Handled(format!("Danger marks are {}.", if self.hides_danger { "off" } else { "on" }))
            }
            Steer::Command(Command::Wait) => Reaction::Act(Action::Wait),
            Steer::Command(command) if let Some(direction) = command.direction() => {
                Reaction::Act(Action::Go(direction))
            }
            _ => Reaction::Ignored,
        }
    }

    fn scene<'a>(&self, dungeon: &'a Dungeon, context: SceneContext<'a, Dungeon>, hint: Option<&Action>) -> Scene<'a> {
        let profile = context.profile;
        let mut scene = dungeon.scene(context);
        if !self.hides_danger && dungeon.status == Status::Playing {
            scene.layers.push(Layer::on_floor(deadly_cells(dungeon), profile.tile(TileKind::Danger)));
        }
        if let Some(&Action::Go(direction)) = hint {
            let cell = dungeon.player.step(direction);
            let glyph =
                if dungeon.topmost(cell) == Thing::Floor { arrow(direction).into() } else { scene.tile(cell).glyph };
            scene.layers.push(Layer::over_pieces([cell], &profile.tile(TileKind::Hint).with_glyph(glyph)));
        }
        scene
    }
}
