//! How the chase looks.

use std::sync::Arc;
use std::time::Duration;

use chase_logic::{Grid, Pos, Step};
use serde_json::{Map, Value};

use super::{Chase, level};
use crate::profile::TileKind;
use crate::scene::{About, Animation, Fact, Playback, Scene, SceneContext, Tally, View};

/// For the steps of all enemies together.
const ENEMY_TURN: Duration = Duration::from_millis(100);

impl Chase {
    pub fn rows(&self) -> Vec<String> {
        level::write(self).lines().map(str::to_owned).collect()
    }

    /// This position as it was while the last steps of its round were still to come.
    fn before(&self, pending: &[Step]) -> Self {
        let mut earlier = self.clone();
        let enemies = Arc::make_mut(&mut earlier.enemies);
        for step in pending {
            enemies[step.enemy()] = step.from();
        }
        earlier
    }

    /// Closed where an enemy stands.
    fn enemy_grid(&self) -> Grid {
        let mut grid = Grid::new(self.terrain.ground.width(), self.terrain.ground.height());
        for &enemy in self.enemies.iter() {
            grid.set_open(enemy, false);
        }
        grid
    }

    fn kind_at(&self, cell: Pos, enemy_grid: &Grid) -> TileKind {
        if !enemy_grid.is_open(cell) {
            TileKind::Enemy
        } else if cell == self.player {
            TileKind::Player
        } else if cell == self.terrain.goal {
            TileKind::Goal
        } else if self.terrain.ground.is_open(cell) {
            TileKind::Empty
        } else {
            TileKind::Wall
        }
    }
}

impl View for Chase {
    const ABOUT: About = About {
        title: "Chase",
        rules: &[
            "Reach the goal. You move one cell at a time, and you cannot pass. Then every enemy takes one step along a \
             shortest path to you, around walls and around the goal.",
            "You lose when an enemy steps on you, or when you have no move left. The cells where you would be caught at \
             once are marked.",
            "Enemies are predictable. The nearest moves first and takes the step that is nearest you in a straight \
             line; ties go up, left, down, right. An enemy that stands next to you can block you but not catch you, \
             until another one makes it miss a step.",
        ],
        score_label: "Moves",
        replay_speed: 4,
    };

    fn scene<'a>(&'a self, context: SceneContext<'a, Self>) -> Scene<'a> {
        let profile = context.profile;
        let tile = move |kind| profile.tile(kind).over(profile.tile(TileKind::Empty));
        let enemy_grid = self.enemy_grid();
        let mut facts = Vec::new();
        if let Some(generated) = context.level.generated() {
            facts.push(Fact::value("Difficulty", &generated.difficulty));
            facts.push(Fact::value("Seed", generated.seed));
        }
        let legend =
            [(TileKind::Player, "You"), (TileKind::Goal, "Goal"), (TileKind::Enemy, "Enemy"), (TileKind::Wall, "Wall")];
        Scene {
            width: self.terrain.ground.width(),
            height: self.terrain.ground.height(),
            base: Box::new(move |cell| tile(self.kind_at(cell, &enemy_grid))),
            layers: Vec::new(),
            focus: self.player,
            landmarks: Box::new(move || {
                let goal = (self.terrain.goal, profile.tile(TileKind::Goal));
                let enemies = self.enemies.iter().map(move |&enemy| (enemy, profile.tile(TileKind::Enemy)));
                Box::new([goal].into_iter().chain(enemies))
            }),
            facts,
            legend: legend.into_iter().map(|(kind, label)| (tile(kind), label.into())).collect(),
            panel_width: 17,
            picture: None,
        }
    }

    fn json(&self, _: Tally) -> Map<String, Value> {
        Map::from_iter([("board".into(), self.rows().into())])
    }

    fn playback(&self, steps: Vec<Step>) -> Playback<Self> {
        let end = self.clone();
        let frames = steps.len();
        let frame = Box::new(move |done: usize| end.before(&steps[done..]));
        Playback::Animation(Animation { duration: ENEMY_TURN, frames, frame })
    }
}
