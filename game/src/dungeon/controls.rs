//! Steering in the dungeon.

use super::Dungeon;
use super::rules::Action;
use super::thing::Thing;
use crate::play::{Command, Controls, Keymap, Reaction, Steer};
use crate::profile::TileKind;
use crate::scene::{Layer, Scene, SceneContext, View, arrow};

#[derive(Default)]
pub struct DungeonControls;

impl Controls<Dungeon> for DungeonControls {
    fn handle(&mut self, _: &Dungeon, input: Steer, _: &Keymap) -> Reaction<Action> {
        match input {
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
        if let Some(&Action::Go(direction)) = hint {
            let cell = dungeon.player.step(direction);
            let glyph =
                if dungeon.topmost(cell) == Thing::Floor { arrow(direction).into() } else { scene.tile(cell).glyph };
            scene.layers.push(Layer::of([cell], &profile.tile(TileKind::Hint).with_glyph(glyph)));
        }
        scene
    }
}
