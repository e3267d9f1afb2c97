//! Rush Hour collections: one puzzle to a line, as 36 characters with any numbers around them.

use super::{Fault, Line, is_number, level, lines, lot};
use crate::engine::{Level, add_level};
use crate::parking::Parking;
use crate::parking::rules::RED_NAME;
use crate::text::Flaw;

/// Without the border.
const SIDE: usize = 6;

/// Whether the first line of a file that is not a comment is a puzzle.
pub fn starts_file(text: &str) -> bool {
    puzzle_lines(text).next().and_then(board_word).is_some()
}

pub fn read(text: &str) -> Result<Vec<Level<Parking>>, Flaw> {
    let mut levels = Vec::new();
    for line in puzzle_lines(text) {
        let start = read_puzzle(line)?;
        add_level(&mut levels, level("", start), line.number)?;
    }
    Ok(levels)
}

fn puzzle_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).filter(|line| !line.is_blank() && !line.text.trim_start().starts_with(['#', ';']))
}

/// The only word that is not a number, if it has a board's length.
fn board_word(line: Line<'_>) -> Option<&str> {
    let mut words = line.text.split_whitespace().filter(|word| !is_number(word));
    let board = words.next()?;
    let is_board = words.next().is_none() && board.chars().count() == SIDE * SIDE;
    is_board.then_some(board)
}

/// Adds the border, with the exit to the right of the red car.
fn read_puzzle(line: Line) -> Result<Parking, Flaw> {
    let board = board_word(line).ok_or_else(|| line.flaw(Fault::NotRushHour))?;
    let cells: Vec<char> = board.chars().map(lot_character).collect();
    let exit_row = cells.iter().position(|&cell| cell == RED_NAME).unwrap_or(0) / SIDE;
    let border = "+".repeat(SIDE + 2);
    let mut rows = vec![border.clone()];
    for (y, row) in cells.chunks(SIDE).enumerate() {
        let right_edge = if y == exit_row { '@' } else { '+' };
        rows.push(format!("+{}{right_edge}", String::from_iter(row)));
    }
    rows.push(border);
    let rows: Vec<_> = rows.iter().map(|text| Line { number: line.number, text }).collect();
    lot::read(&rows, SIDE + 2)
}

/// What a level file has for a character of a puzzle.
fn lot_character(character: char) -> char {
    match character {
        'o' | '.' => ' ',
        'x' => '+',
        'A' | 'a' => RED_NAME,
        _ => character,
    }
}
