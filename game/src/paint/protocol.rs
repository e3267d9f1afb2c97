//! The lines that pass between the referee and a bot.

use super::Paint;
use super::rules::{COLOURS, Step};

const VERSION: u32 = 1;
pub const LONGEST_LINE: usize = 64 << 10;

pub fn start(paint: &Paint, seat: usize, seed: u64) -> String {
    format!("start {VERSION} {} {} {} {seed}\n", paint.size, paint.rounds, COLOURS[seat])
}

/// The whole board as one word.
pub fn board(paint: &Paint) -> String {
    let mut letters: Vec<u8> =
        paint.cells.iter().map(|cell| cell.map_or(b'.', |seat| b"rgby"[usize::from(seat)])).collect();
    for pawn in paint.pawns {
        letters[usize::from(pawn.y) * usize::from(paint.size) + usize::from(pawn.x)].make_ascii_uppercase();
    }
    letters.into_iter().map(char::from).collect()
}

pub fn turn(paint: &Paint) -> String {
    let pawn = paint.pawns[paint.seat()];
    format!("turn {} {} {} {}\n", paint.round(), pawn.x, pawn.y, board(paint))
}

pub fn end(paint: &Paint) -> String {
    format!("end {}\n", paint.scores.map(|score| score.to_string()).join(" "))
}

#[derive(Debug, PartialEq, Eq)]
pub enum Heard {
    Ready,
    Answer(Step),
    /// Numbers for this round that are no step.
    Malformed,
    /// An answer to an earlier round.
    Late,
    Chatter,
}

pub fn hear(line: &str, round: u32) -> Heard {
    let line = line.trim_matches(|character: char| character.is_whitespace() || character == '\u{feff}');
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    match (first.parse::<u32>(), rest.parse()) {
        _ if line.eq_ignore_ascii_case("ready") => Heard::Ready,
        (Ok(echoed), Ok(step)) if echoed == round => Heard::Answer(step),
        (Ok(echoed), Ok(_)) if echoed < round => Heard::Late,
        (Ok(echoed), _) if echoed == round && rest.split_whitespace().any(|word| word.parse::<f64>().is_ok()) => {
            Heard::Malformed
        }
        _ => Heard::Chatter,
    }
}
