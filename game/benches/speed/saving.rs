//! What `--save` costs as a game grows longer and a collection larger.

use std::time::Duration;

use crate::measure::timed;
use crate::sandbox::Sandbox;

const ROUNDS: usize = 5;
const MAP: &str = "o.\n#O\n\n";

pub fn run() {
    let sandbox = Sandbox::with_map(MAP);
    let short = best_time(&sandbox, 16_000, "--save game");
    let long = best_time(&sandbox, 160_000, "--save game");
    let unsaved = best_time(&sandbox, 16_000, "");
    println!("16,000 moves: {short:.2?} with --save, {unsaved:.2?} without");
    println!("ten times the moves: {:.1} times the time", long.div_duration_f64(short));

    let collection = Sandbox::with_map(&MAP.repeat(100_000));
    let start = best_time(&collection, 0, "--save game");
    let played = best_time(&collection, 160_000, "--save game").saturating_sub(start);
    println!("a move among 100,000 levels: {:.2} times one among 1", played.div_duration_f64(long));
}

fn best_time(sandbox: &Sandbox, moves: usize, flags: &str) -> Duration {
    let play = || {
        let _ = std::fs::remove_file(sandbox.path("game"));
        let (time, run) = timed(|| sandbox.run(&format!("--level map --json {flags}"), "da".repeat(moves / 2)));
        assert_eq!(run.stdout.lines().count(), moves + 1);
        time
    };
    (0..ROUNDS).map(|_| play()).min().unwrap()
}
