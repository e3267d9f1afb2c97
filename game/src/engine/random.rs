//! The one source of randomness: a named generator, so that a seed means the same on every machine.

use rand::SeedableRng;

pub type Random = rand_chacha::ChaCha8Rng;

/// Streams of one seed are unrelated to each other.
pub fn random_stream(seed: u64, stream: u64) -> Random {
    let mut random = Random::seed_from_u64(seed);
    random.set_stream(stream);
    random
}
