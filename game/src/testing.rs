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

/// Gives a reader seeded mutations of a valid text. It returns whether it accepted one, and must not panic.
pub fn assert_survives_mutation(valid: &str, mut accepts: impl FnMut(&str) -> bool) {
    use rand::Rng;
    use rand::seq::IndexedRandom;

    const PIECES: &[&str] = &[
        "",
        "\n",
        " ",
        "0",
        "-1",
        "99999999999999999999",
        "\"",
        "{",
        "]",
        "é",
        "🧱",
        "\0",
        "\x1b",
        "#",
        "*",
        "@",
        "\\u",
        "=",
        ".",
    ];
    assert!(accepts(valid));
    let random = &mut crate::engine::random_stream(1, 0);
    let refused = (0..3000).filter(|_| {
        let mut text: Vec<char> = valid.chars().collect();
        for _ in 0..random.random_range(1..4) {
            let [at, from] = [(); 2].map(|()| random.random_range(0..=text.len()));
            let copied: Vec<_> = text[from..].iter().take(random.random_range(0..12)).copied().collect();
            let inserted = if random.random() { copied } else { PIECES.choose(random).unwrap().chars().collect() };
            text.splice(at..(at + random.random_range(0..4)).min(text.len()), inserted);
        }
        !accepts(&String::from_iter(text))
    });
    assert!(refused.count() > 0);
}
