//! What a generated map is made from. Its level keeps this in tags, so that a saved game can make the next one.

use super::parameters::Parameters;
use super::{Chase, generate, level};
use crate::engine::{Level, Sequel};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub parameters: Parameters,
    pub seed: u64,
}

impl Recipe {
    pub fn make(self) -> Level<Chase> {
        let mut level = level::level(generate::generate(self.parameters, self.seed));
        let Parameters { size, enemies, walls } = self.parameters;
        let tags: [(&str, &dyn ToString); _] =
            [("size", &size), ("enemies", &enemies), ("walls", &walls), ("seed", &self.seed)];
        level.tags = tags.into_iter().map(|(name, value)| (name.to_owned(), value.to_string())).collect();
        level
    }

    pub fn of(level: &Level<Chase>) -> Option<Self> {
        let tag = |name| level.tags.get(name);
        let parameters = Parameters::parse(tag("size")?, tag("enemies")?, tag("walls")?).ok()?;
        Some(Self { parameters, seed: tag("seed")?.parse().ok()? })
    }

    /// The recipe of the map `count` places further on.
    pub fn later(self, count: u64) -> Self {
        Self { seed: self.seed.wrapping_add(count), ..self }
    }
}

pub fn sequel(level: &Level<Chase>) -> Option<Sequel<Chase>> {
    let next = Recipe::of(level)?.later(1);
    Some(Sequel { make: Box::new(move || next.make()) })
}
