//! What a generated map is made from. Its level keeps this in tags, so that a saved game can make the next one.

use clap::ValueEnum;

use super::generate::{Difficulty, generate};
use super::parameters::Parameters;
use super::{Chase, level};
use crate::engine::Level;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub parameters: Parameters,
    pub difficulty: Difficulty,
    pub seed: u64,
}

impl Recipe {
    pub fn make(self) -> Level<Chase> {
        let Self { parameters: Parameters { size, enemies, walls }, difficulty, seed } = self;
        let map = generate(self.parameters, difficulty, seed);
        let tags: [(&str, &dyn ToString); _] = [
            ("size", &size),
            ("enemies", &enemies),
            ("walls", &walls),
            ("difficulty", &difficulty),
            ("reached", &map.difficulty),
            ("seed", &seed),
            ("series", &format!("{}, size {size}, {enemies} enemies, {walls} walls", map.difficulty)),
        ];
        let mut level = Level { par: map.par, ..level::level(map.chase) };
        level.tags = tags.into_iter().map(|(name, value)| (name.to_owned(), value.to_string())).collect();
        if map.difficulty != difficulty {
            let reached = if map.difficulty == Difficulty::Short {
                "a short sure win".into()
            } else {
                map.difficulty.to_string()
            };
            level
                .warnings
                .push(format!("these parameters leave no room for difficulty {difficulty}, so the map is {reached}"));
        }
        level
    }

    pub fn of(level: &Level<Chase>) -> Option<Self> {
        let tag = |name| level.tags.get(name);
        Some(Self {
            parameters: Parameters::parse(tag("size")?, tag("enemies")?, tag("walls")?).ok()?,
            difficulty: Difficulty::from_str(tag("difficulty")?, false).ok()?,
            seed: tag("seed")?.parse().ok()?,
        })
    }

    /// The command that plays this map.
    pub fn command(self) -> String {
        let Self { parameters: Parameters { size, enemies, walls }, difficulty, seed } = self;
        let counts = if self.parameters == Parameters::DEFAULT {
            String::new()
        } else {
            format!(" --size={size} --enemies={enemies} --walls={walls}")
        };
        let difficulty =
            if difficulty == Difficulty::Normal { String::new() } else { format!(" --difficulty={difficulty}") };
        format!("game --seed={seed}{counts}{difficulty}")
    }
}
