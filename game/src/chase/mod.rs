//! The chase: cross the field to the goal while enemies hunt along shortest paths.

pub mod command;
mod controls;
pub mod dials;
mod generate;
mod level;
pub mod menu;
mod palette;
mod parameters;
mod play;
mod reading;
mod recipe;
mod rules;
mod series;
mod solve;
#[cfg(test)]
mod tests;
mod view;

pub use rules::Chase;
#[cfg(test)]
pub use series::Series;
