//! Paint: matches, the referee and the champion.

use std::process::Command;

use serde_json::Value;

use crate::measure::timed;
use crate::sandbox::GAME;

/// This benchmark's own binary, started with this argument, is a bot that answers at once.
pub const AS_BOT: &str = "--as-bot";
const RANDOM_GAMES: u32 = 10_000;

pub fn be_a_bot() {
    println!("ready");
    for line in std::io::stdin().lines().map_while(Result::ok).filter(|line| line.starts_with("turn")) {
        println!("{} 0 0", line.split(' ').nth(1).unwrap());
    }
}

/// Seconds taken, and the first bot's win rate.
fn tournament(threads: u32, bots: [&str; 4], options: &str) -> (f64, f64) {
    let mut command = Command::new(GAME);
    command
        .args(["paint", "tournament", "--json", "--seed=1"])
        .args(options.split(' '))
        .args(bots.map(|bot| format!("--bot={bot}")));
    let (time, output) = timed(|| command.env("RAYON_NUM_THREADS", threads.to_string()).output().unwrap());
    (
        time.as_secs_f64(),
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["bots"][0]["win_rate"].as_f64().unwrap(),
    )
}

/// Short rounds, interleaved, so that a busy spell on the machine cannot fall on one side alone.
fn best_times_on_one_and_two_cores() -> [f64; 2] {
    let time = |threads| tournament(threads, ["random"; 4], &format!("--games={RANDOM_GAMES}")).0;
    (0..30).fold([f64::MAX; 2], |[one, two], _| [one.min(time(1)), two.min(time(2))])
}

pub fn run() {
    let [one, two] = best_times_on_one_and_two_cores();
    println!(
        "random matches a second on one core: {:.0}; two cores are {:.2} times as fast",
        f64::from(RANDOM_GAMES) / one,
        one / two
    );
    let outside = format!("'{}' {AS_BOT}", std::env::current_exe().unwrap().display());
    let seconds = tournament(1, [&outside, "random", "random", "random"], "--games=4 --rounds=10000").0;
    println!("an outside bot's move, its own time included: {:.1} microseconds", seconds * 1e6 / 40_000.0);
    println!(
        "greedy against three random: {:.1}%",
        100.0 * tournament(2, ["greedy", "random", "random", "random"], "--games=1000").1
    );
    let (seconds, rate) = tournament(2, ["champion", "greedy", "greedy", "greedy"], "--games=1000");
    println!(
        "champion against three greedy: {:.1}%, at {:.2} ms a move",
        100.0 * rate,
        2.0 * seconds * 1e3 / 100_000.0
    );
}
