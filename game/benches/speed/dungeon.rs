//! The dungeon: answering keys on a large level.

use crate::measure::key_latency;
use crate::pty::Terminal;
use crate::sandbox::Sandbox;

pub fn run() {
    for portal in ['.', '1'] {
        let cell = |x: usize, y: usize| match (x, y) {
            (0, 0) => '@',
            (399, 179) => '>',
            (5, 5) | (390, 170) => portal,
            (200..300, 100) => 'x',
            (_, 1..) if (x * 7 + y * 13).is_multiple_of(10) => '#',
            _ => '.',
        };
        let rows: Vec<String> = (0..180).map(|y| (0..400).map(|x| cell(x, y)).collect()).collect();
        let sandbox = Sandbox::with_map(&format!("{{\"picture\": {rows:?}}}"));
        let latency = key_latency(&mut Terminal::game(&sandbox, "dungeon --level map"), &"d".repeat(30));
        println!(
            "key on 400x180 with 100 enemies, {} portals: {latency}",
            if portal == '1' { "with" } else { "without" }
        );
    }
}
