//! How the chase looks and is steered.

use std::sync::Arc;

use chase_logic::{Direction, Grid, Pos, Step};

use super::recipe::Recipe;
use super::{Chase, level, series};
use crate::engine::{Rules, Session, Status, Walk, direction_name};
use crate::scene::{Fact, Key, Reaction, Scene, Setting, View, hint_arrow};
use crate::text::{counted, shell_word};

#[derive(Default)]
pub struct Controls {
    hides_danger: bool,
}

impl Chase {
    fn deadly_moves(&self) -> Vec<Pos> {
        let playing = self.status() == Status::Playing;
        let moves = Direction::ALL.into_iter().filter_map(|direction| self.destination(direction).ok());
        moves.filter(|&cell| playing && self.is_deadly(cell)).collect()
    }
}

impl View for Chase {
    const TITLE: &'static str = "Chase";
    const HELP: &'static [&'static str] = &[
        "Reach the goal. You move one cell with the arrows or w a s d, and you cannot pass. Then every enemy takes \
         one step along a shortest path to you, around walls and around the goal.",
        "You lose when an enemy steps on you, or when you have no move left. The cells where you would be caught at \
         once are marked; x turns the marks off.",
        "Enemies are predictable. The nearest moves first and takes the step that is nearest you in a straight line; \
         ties go up, left, down, right. An enemy that stands next to you can block you but not catch you, until \
         another one makes it miss a step.",
    ];
    const KEYS: &'static [(&'static str, &'static str)] = &[("wasd/↑←↓→", "Move"), ("x", "Marks")];
    const LINE_KEYS: &'static str = "w a s d move";
    const HAS_DEVELOPMENT_MODE: bool = true;
    const VICTORY: &'static str = "reached the goal";

    type Controls = Controls;

    fn scene<'a>(&'a self, setting: &Setting<'a, Self>) -> Scene<'a> {
        let [player, goal, enemy, wall, empty, danger] =
            ["player", "goal", "enemy", "wall", "empty", "danger"].map(|name| setting.profile.tile(name));
        let ground = &self.terrain.ground;
        let mut clear_of_enemies = Grid::new(ground.width(), ground.height());
        self.enemies.iter().for_each(|&pos| clear_of_enemies.set_open(pos, false));

        let mut legend = vec![(player, "You"), (goal, "Goal"), (enemy, "Enemy"), (wall, "Wall")];
        let marks_danger = setting.controls.is_some_and(|controls| !controls.hides_danger);
        let deadly = if marks_danger { self.deadly_moves() } else { Vec::new() };
        legend.extend(marks_danger.then_some((danger, "Danger")));
        let caught = if setting.controls.is_some() { setting.profile.tile("caught") } else { enemy };
        let pointed_at = setting
            .profile
            .tile("hint")
            .with_glyph(enemy.glyph.clone() + if enemy.glyph.len() == 1 { "<" } else { "" });
        let hint =
            setting.hint.map(|&Walk(direction)| (self.player.step(direction), hint_arrow(setting.profile, direction)));
        let upcoming = setting.upcoming.map(|step| step.from());
        let tile = move |pos| {
            let piece = match pos {
                _ if let Some((cell, arrow)) = &hint
                    && *cell == pos =>
                {
                    arrow
                }
                _ if upcoming == Some(pos) => &pointed_at,
                _ if !clear_of_enemies.is_open(pos) && pos == self.player => caught,
                _ if !clear_of_enemies.is_open(pos) => enemy,
                _ if pos == self.player => player,
                _ if pos == self.terrain.goal => goal,
                _ if !ground.is_open(pos) => wall,
                _ if deadly.contains(&pos) => danger,
                _ => empty,
            };
            piece.over(empty)
        };
        let tags = &setting.session.level().tags;
        Scene {
            width: ground.width(),
            height: ground.height(),
            tile: Box::new(tile),
            focus: self.player,
            landmarks: Box::new(move || {
                Box::new(
                    [(self.terrain.goal, goal)].into_iter().chain(self.enemies.iter().map(move |&pos| (pos, enemy))),
                )
            }),
            facts: [("Difficulty", "reached"), ("Seed", "seed")]
                .into_iter()
                .filter_map(|(label, tag)| Some(Fact::value(label, tags.get(tag)?)))
                .collect(),
            legend: legend.into_iter().map(|(tile, label)| (tile.over(empty), label.into())).collect(),
            panel_width: 17,
            picture: None,
        }
    }

    fn react(&self, controls: &mut Controls, key: Key) -> Reaction<Walk> {
        if key == Key::Char('x') {
            controls.hides_danger ^= true;
            return Reaction::Handled(format!(
                "Danger marks are {}.",
                if controls.hides_danger { "off" } else { "on" }
            ));
        }
        key.direction().map_or(Reaction::Ignored, |direction| Reaction::Act(Walk(direction)))
    }

    fn describe(&Walk(direction): &Walk) -> String {
        format!("go {}", direction_name(direction))
    }

    fn rows(&self) -> Vec<String> {
        level::write(self).lines().map(str::to_owned).collect()
    }

    fn before(&self, pending: &[Step]) -> Option<Self> {
        let mut earlier = self.clone();
        let enemies = Arc::make_mut(&mut earlier.enemies);
        for step in pending {
            enemies[step.enemy()] = step.from();
        }
        Some(earlier)
    }

    fn epilogue(session: &Session<Self>) -> Vec<String> {
        let (level, is_lost) = (session.level(), matches!(session.history.status(), Status::Lost(_)));
        let streak = series::streak_stage(level)
            .filter(|_| is_lost)
            .map(|stage| format!("Your streak ended after {}.", counted(stage.saturating_sub(1), "map")));
        let from_file =
            level.source.as_ref().map(|(path, number)| format!("game --level {} --number {number}", shell_word(path)));
        let command = Recipe::of(level).map(Recipe::command).or(from_file);
        streak.into_iter().chain(command.map(|command| format!("This map: {command}"))).collect()
    }

    fn announce(step: &Step) -> Option<String> {
        let distance =
            step.distance().map_or("with no route".into(), |steps| counted(steps as usize, "step") + " away");
        let plan = Direction::between(step.from(), step.to())
            .map_or("must skip its move".into(), |direction| format!("will step {}", direction_name(direction)));
        Some(format!("Enemy at column {}, row {}, {distance}, {plan}.", step.from().x + 1, step.from().y + 1))
    }
}
