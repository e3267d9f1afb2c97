//! Parking: slide vehicles until the red car can leave the lot.

pub mod command;
mod generate;
mod level;
mod moves;
mod picture;
mod rules;
mod saved;
mod solve;
mod steer;
#[cfg(test)]
mod tests;
mod view;

pub use rules::Parking;
