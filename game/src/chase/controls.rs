//! Steering the chase, and the marks that the player has turned on.

use chase_logic::{Direction, Pos};

use super::Chase;
use crate::engine::{Loss, Rules, Status, Walk};
use crate::play::{Command, Controls, Keymap, Reaction, Steer};
use crate::profile::TileKind;
use crate::scene::{Layer, Scene, SceneContext, View, arrow};

#[derive(Default)]
pub struct ChaseControls {
    hides_danger: bool,
}

fn deadly_moves(chase: &Chase) -> Vec<Pos> {
    if chase.status() != Status::Playing {
        return Vec::new();
    }
    let moves = Direction::ALL.into_iter().filter_map(|direction| chase.destination(direction).ok());
    moves.filter(|&cell| chase.is_deadly(cell)).collect()
}

impl Controls<Chase> for ChaseControls {
    fn handle(&mut self, _: &Chase, input: Steer, _: &Keymap) -> Reaction<Walk> {
        match input {
            Steer::Command(Command::Marks) => {
                self.hides_danger = !self.hides_danger;
                Reaction::Handled(format!("Danger marks are {}.", if self.hides_danger { "off" } else { "on" }))
            }
            Steer::Command(command) if let Some(direction) = command.direction() => Reaction::Act(Walk(direction)),
            _ => Reaction::Ignored,
        }
    }

    fn scene<'a>(&self, chase: &'a Chase, context: SceneContext<'a, Chase>, hint: Option<&Walk>) -> Scene<'a> {
        let profile = context.profile;
        let mut scene = chase.scene(context);
        if !self.hides_danger {
            let danger = profile.tile(TileKind::Danger);
            scene.layers.push(Layer::of(deadly_moves(chase), danger));
            scene.legend.push((danger.over(profile.tile(TileKind::Empty)), "Danger".into()));
        }
        if chase.status() == Status::Lost(Loss::Caught) {
            scene.layers.push(Layer::of([chase.player], profile.tile(TileKind::Caught)));
        }
        if let Some(&Walk(direction)) = hint {
            let mark = profile.tile(TileKind::Hint).with_glyph(arrow(direction));
            scene.layers.push(Layer::of([chase.player.step(direction)], &mark));
        }
        scene
    }
}
