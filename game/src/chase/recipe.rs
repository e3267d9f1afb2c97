//! What a generated map is made from.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::generate::{Difficulty, generate};
use super::parameters::Parameters;
use super::{Chase, level};
use crate::engine::{Generated, Level, Origin};

/// With a seed, it gives one map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Recipe {
    pub parameters: Parameters,
    pub difficulty: Difficulty,
}

/// A recipe in a record, which is checked before it is used.
#[derive(Serialize, Deserialize)]
struct Stored {
    size: u16,
    enemies: usize,
    walls: usize,
    difficulty: String,
}

impl From<Recipe> for Stored {
    fn from(Recipe { parameters, difficulty }: Recipe) -> Self {
        let Parameters { size, enemies, walls } = parameters;
        Self { size, enemies, walls, difficulty: difficulty.to_string() }
    }
}

impl TryFrom<Stored> for Recipe {
    type Error = String;

    fn try_from(Stored { size, enemies, walls, difficulty }: Stored) -> Result<Self, String> {
        let parameters = Parameters::parse(&size.to_string(), &enemies.to_string(), &walls.to_string());
        Ok(Self {
            parameters: parameters.map_err(|illegal| illegal.to_string())?,
            difficulty: Difficulty::from_str(&difficulty, true)?,
        })
    }
}

impl Recipe {
    pub const STANDARD: Self = Self { parameters: Parameters::DEFAULT, difficulty: Difficulty::Normal };

    pub fn make(self, seed: u64) -> Level<Chase> {
        let Parameters { size, enemies, walls } = self.parameters;
        let map = generate(self.parameters, self.difficulty, seed);
        let group = format!("{}, size {size}, {enemies} enemies, {walls} walls", map.difficulty);
        let mut level = level::level(map.chase);
        level.par = map.par;
        level.origin = Origin::Generated(Generated { seed, difficulty: map.difficulty.to_string(), group });
        if map.difficulty != self.difficulty {
            level.warnings.push(stepped_down(self.difficulty, map.difficulty));
        }
        level
    }

    /// The command that plays the map of this seed.
    pub fn command(self, seed: u64) -> String {
        let mut words = vec![format!("game --seed={seed}")];
        if self.parameters != Self::STANDARD.parameters {
            let Parameters { size, enemies, walls } = self.parameters;
            words.push(format!("--size={size} --enemies={enemies} --walls={walls}"));
        }
        if self.difficulty != Self::STANDARD.difficulty {
            words.push(format!("--difficulty={}", self.difficulty));
        }
        words.join(" ")
    }
}

fn stepped_down(wanted: Difficulty, reached: Difficulty) -> String {
    let reached = if reached == Difficulty::Short { "a short sure win".into() } else { reached.to_string() };
    format!("these parameters leave no room for difficulty {wanted}, so the map is {reached}")
}
