//! Dungeon files: the course's JSON, or a Sokoban collection, told apart by their content.

mod blueprint;
mod json;
mod portals;
mod sokoban;
#[cfg(test)]
mod tests;
mod warnings;

pub use sokoban::run_lengths::written_out;

use super::Dungeon;
use crate::engine::{LevelFormat, Reading};
use crate::text::Flaw;

impl LevelFormat for Dungeon {
    fn read_each(text: &str) -> Result<Vec<Reading<Self>>, Flaw> {
        if sokoban::xml::is_xml(text) {
            sokoban::xml::read(text)
        } else if json::is_json(text) {
            Ok(vec![json::read(text)])
        } else {
            sokoban::read(text)
        }
    }
}
