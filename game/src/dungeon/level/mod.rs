//! Dungeon files: the course's JSON, or a Sokoban collection, told apart by their content.

mod blueprint;
mod json;
mod portals;
mod sokoban;
#[cfg(test)]
mod tests;
mod warnings;

use super::Dungeon;
use crate::engine::{Level, LevelFormat};
use crate::text::Flaw;

pub fn read(text: &str) -> Result<Vec<Level<Dungeon>>, Flaw> {
    if json::is_json(text) { Ok(vec![json::read(text)?]) } else { sokoban::read(text) }
}

impl LevelFormat for Dungeon {
    fn read(text: &str) -> Result<Vec<Level<Self>>, Flaw> {
        read(text)
    }
}
