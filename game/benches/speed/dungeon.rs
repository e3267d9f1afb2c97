//! The dungeon: answering keys on a large level.

use crate::measure::{Spread, key_latency};
use crate::pty::Terminal;
use crate::sandbox::Sandbox;

const WIDTH: usize = 400;
const HEIGHT: usize = 180;

pub fn run() {
    println!("key on {WIDTH}x{HEIGHT} with 100 enemies, without portals: {}", latency(false));
    println!("key on {WIDTH}x{HEIGHT} with 100 enemies, with portals: {}", latency(true));
}

fn latency(has_portals: bool) -> Spread {
    let row = |y| (0..WIDTH).map(|x| symbol_at(x, y, has_portals)).collect();
    let rows: Vec<String> = (0..HEIGHT).map(row).collect();
    let sandbox = Sandbox::with_map(&format!("{{\"picture\": {rows:?}}}"));
    let mut terminal = Terminal::game(&sandbox, "dungeon --level map");
    key_latency(&mut terminal, &"d".repeat(30))
}

/// A tenth of the cells are walls, but for the top row, along which the player walks.
fn symbol_at(x: usize, y: usize, has_portals: bool) -> char {
    let portal = if has_portals { '1' } else { '.' };
    match (x, y) {
        (0, 0) => '@',
        (399, 179) => '>',
        (5, 5) | (390, 170) => portal,
        (200..300, 100) => 'x',
        (_, 1..) if (x * 7 + y * 13).is_multiple_of(10) => '#',
        _ => '.',
    }
}
