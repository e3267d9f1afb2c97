//! Maps that can be won, at the difficulty asked for or the best below it that can be proven.

mod plan;
mod puzzle;
mod stroll;
#[cfg(test)]
mod tests;
mod uniform;

use std::fmt;

use clap::ValueEnum;

use super::Chase;
use super::parameters::Parameters;
use crate::engine::random_stream;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Difficulty {
    /// Only the goal's reachability is promised
    Random,
    /// What is left when not even an easy map fits.
    #[value(skip)]
    Short,
    /// Walking straight to the goal wins
    Easy,
    /// Can be won, but not without thinking ahead
    Normal,
    /// As normal, and the enemies must be lured away
    Hard,
}

impl fmt::Display for Difficulty {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(["random", "short win", "easy", "normal", "hard"][*self as usize])
    }
}

pub struct Map {
    pub chase: Chase,
    pub difficulty: Difficulty,
    pub par: Option<usize>,
}

pub fn generate(parameters: Parameters, wanted: Difficulty, seed: u64) -> Map {
    let random = &mut random_stream(seed, wanted as u64);
    if wanted == Difficulty::Random {
        return Map { chase: uniform::generate(parameters, random), difficulty: wanted, par: None };
    }
    let mut within_reach =
        [Difficulty::Hard, Difficulty::Normal, Difficulty::Easy].into_iter().filter(|&level| level <= wanted);
    within_reach
        .find_map(|level| puzzle::generate(parameters, level, random))
        .unwrap_or_else(|| stroll::generate(parameters, random))
}
