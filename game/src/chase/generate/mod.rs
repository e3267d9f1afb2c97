//! Maps that can be won, at the difficulty asked for or the best below it that can be proven.

mod effort;
mod fallback;
mod interest;
mod plan;
mod puzzle;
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
        formatter.write_str(match self {
            Self::Random => "random",
            Self::Short => "short win",
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        })
    }
}

pub struct Map {
    pub chase: Chase,
    /// The one that was reached.
    pub difficulty: Difficulty,
    /// The moves of a shortest win, if known.
    pub par: Option<usize>,
}

/// A seed must keep its map, which depends on the order of the [`Difficulty`] variants, the order of the random draws
/// and what each search is charged.
pub fn generate(parameters: Parameters, wanted: Difficulty, seed: u64) -> Map {
    let random = &mut random_stream(seed, wanted as u64);
    if wanted == Difficulty::Random {
        return Map { chase: uniform::generate(parameters, random), difficulty: wanted, par: None };
    }
    for difficulty in [Difficulty::Hard, Difficulty::Normal, Difficulty::Easy] {
        if difficulty > wanted {
            continue;
        }
        if let Some(map) = puzzle::generate(parameters, difficulty, random) {
            return map;
        }
    }
    fallback::generate(parameters, random)
}
