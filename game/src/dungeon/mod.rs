//! The dungeon: keys, boulders, portals and enemies, under goals composed with AND and OR.

pub mod command;
mod contents;
mod controls;
mod goal;
mod hunt;
mod level;
mod links;
mod obstacle;
mod play;
mod rules;
mod solve;
mod terrain;
#[cfg(test)]
mod tests;
mod thing;
mod view;

#[cfg(test)]
pub use play::Options;
pub use rules::Dungeon;
