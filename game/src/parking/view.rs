//! How parking looks.

use std::rc::Rc;
use std::time::Duration;

use serde_json::{Map, Value};

use super::picture::{Picture, vehicle_tiles};
use super::rules::{RED, RED_NAME, Slide};
use super::steer::Controls;
use super::{Parking, level};
use crate::engine::{Rules, Session, Status, direction_name};
use crate::scene::{Fact, Key, Pointer, Reaction, Scene, Setting, View, Words};
use crate::text::counted;

impl View for Parking {
    const TITLE: &'static str = "Parking";
    const HELP: &'static [&'static str] = &[
        "Drive the red car (*) out through the exit. A vehicle moves only along its length, and a slide of any distance \
         costs one point. Lower is better.",
        "Drag a vehicle with the mouse. Or choose one with the arrows or Tab, take it with Space, slide it with the \
         arrows and park it with Space. v saves the game for \"Load last game\".",
    ];
    const KEYS: &'static [(&'static str, &'static str)] =
        &[("↑←↓→", "Choose"), ("Space", "Take/park"), ("v", "Save"), ("n", "Next level")];
    const LINE_KEYS: &'static str = "one slide to a line such as 'c 2 L', v save, n next level";
    const VICTORY: &'static str = "drove the red car out";
    const WORDS: Words = Words { score: "Level score", restart: "Reset", win: "Level completed" };
    const READS_LINES: bool = true;
    const USES_MOUSE: bool = true;
    const ANIMATION: Duration = Duration::from_millis(500);
    const REPLAY_SPEED: u32 = 2;

    type Controls = Controls;

    fn scene<'a>(&'a self, setting: &Setting<'a, Self>) -> Scene<'a> {
        let (profile, lot) = (setting.profile, &self.lot);
        let controls = setting.controls.filter(|_| self.status() == Status::Playing);
        let picture = Rc::new(Picture {
            parking: controls.map_or_else(|| self.clone(), |controls| self.as_held(controls)),
            profile,
            tiles: vehicle_tiles(&setting.session.level().start, profile),
            selected: controls.map(|controls| controls.selected),
            is_held: controls.is_some_and(|controls| controls.held.is_some()),
            hint: setting.hint.and_then(|&slide| self.vehicle_named(slide.vehicle).ok().zip(self.slid(slide).ok())),
        });
        let [asphalt, wall, exit, red] =
            ["parking.asphalt", "parking.wall", "parking.exit", "parking.red"].map(|name| profile.tile(name));
        let small = picture.clone();
        let tile = move |cell| match small.parking.vehicle_at(cell) {
            Some(index) if small.selected == Some(index) => small.tiles[index].with_glyph(format!(
                "{}{}",
                lot.vehicles[index].name,
                if small.is_held { '=' } else { '<' }
            )),
            Some(index) => small.tiles[index].clone(),
            None if cell == lot.exit => exit.clone(),
            None if lot.asphalt.is_open(cell) => asphalt.clone(),
            None => wall.clone(),
        };
        let in_hand = picture.parking.cells(picture.selected.unwrap_or(RED)).next().unwrap_or_default();
        Scene {
            width: lot.asphalt.width(),
            height: lot.asphalt.height(),
            tile: Box::new(tile),
            focus: in_hand,
            landmarks: Box::new(move || {
                Box::new([(lot.exit, exit)].into_iter().chain(self.cells(RED).map(move |cell| (cell, red))))
            }),
            facts: vec![Fact::value("Total score", setting.session.total())],
            legend: vec![(red.clone(), "Red car".into())],
            panel_width: 20,
            picture: Some(Box::new(move |canvas| picture.draw(canvas))),
        }
    }

    fn react(&self, controls: &mut Controls, key: Key) -> Reaction<Slide> {
        self.press(controls, key)
    }

    fn point(&self, controls: &mut Controls, pointer: Pointer) -> Reaction<Slide> {
        self.drag(controls, pointer)
    }

    fn describe(slide: &Slide) -> String {
        let vehicle = if slide.vehicle == RED_NAME { "the red car".into() } else { slide.vehicle.to_string() };
        format!("slide {vehicle} {} {}", counted(slide.distance as usize, "cell"), direction_name(slide.direction))
    }

    fn rows(&self) -> Vec<String> {
        level::rows(self)
    }

    fn json_fields(session: &Session<Self>) -> Map<String, Value> {
        let scores = [("level_score", session.history.score()), ("total_score", session.total())];
        scores.into_iter().map(|(name, score)| (name.to_owned(), score.into())).collect()
    }

    fn before(&self, pending: &[()]) -> Option<Self> {
        Some(Self { drive_out_left: pending.len(), ..self.clone() })
    }
}
