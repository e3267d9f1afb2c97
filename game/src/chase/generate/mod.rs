//! Random maps.

mod plan;
#[cfg(test)]
mod tests;
mod uniform;

use super::Chase;
use super::parameters::Parameters;
use crate::engine::random_stream;

pub fn generate(parameters: Parameters, seed: u64) -> Chase {
    uniform::generate(parameters, &mut random_stream(seed, 0))
}
