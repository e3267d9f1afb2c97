//! What the unit tests of several modules share.

use std::path::PathBuf;

use proptest::test_runner::{Config, RngSeed};

use crate::engine::{History, Move, Rules};

/// A path in the folder of other people's files.
pub fn corpus(path: &str) -> PathBuf {
    PathBuf::from(std::env::var("GAME_CORPUS").expect("GAME_CORPUS names a folder")).join(path)
}

/// The rows of a tab-separated file there, without its heading.
pub fn corpus_table(path: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(corpus(path)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

/// Property tests that try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn start<G: Rules>(text: &str) -> G {
    G::read(text).unwrap().remove(0).start
}

/// Plays actions that must all be accepted.
pub fn played<G: Rules>(start: &G, actions: impl IntoIterator<Item = G::Action>) -> G {
    let mut history = History::new(start.clone());
    for action in actions {
        history.play(Move::Act(action)).unwrap();
    }
    history.position().clone()
}

/// One action for each character.
pub fn keys<G: Rules>(keys: &str) -> Vec<G::Action> {
    keys.chars().map(|key| key.to_string().parse().ok().expect("an action's key")).collect()
}
