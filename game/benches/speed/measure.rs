//! Timing and weighing the game from outside.

use std::fmt;
use std::time::{Duration, Instant};

use crate::pty::Terminal;

/// Long enough for the last move's animation to end.
const BETWEEN_KEYS: Duration = Duration::from_millis(200);

/// Times in milliseconds.
pub struct Spread(Vec<f64>);

impl FromIterator<Duration> for Spread {
    fn from_iter<I: IntoIterator<Item = Duration>>(times: I) -> Self {
        let mut times: Vec<_> = times.into_iter().map(|time| time.as_secs_f64() * 1000.0).collect();
        times.sort_by(f64::total_cmp);
        Self(times)
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [median, high, most] = [50, 99, 100].map(|percent| self.0[(self.0.len() - 1) * percent / 100]);
        write!(formatter, "median {median:.1} ms, 99th percentile {high:.1} ms, most {most:.1} ms of {}", self.0.len())
    }
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed(), result)
}

pub fn peak_mib(pid: impl fmt::Display) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    let kib =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok());
    kib.unwrap() / 1024.0
}

/// From each key to the frame that counts it as a move. Every key must be accepted.
pub fn key_latency(terminal: &mut Terminal, keys: &str) -> Spread {
    terminal.see("Moves 0");
    let press = |(moves, key): (usize, char)| {
        std::thread::sleep(BETWEEN_KEYS);
        while terminal.read(Duration::ZERO) > 0 {}
        timed(|| terminal.send(&key.to_string()).see(&format!("Moves {moves}")).pid()).0
    };
    (1..).zip(keys.chars()).map(press).collect()
}
