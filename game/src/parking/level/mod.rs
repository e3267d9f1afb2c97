//! Level files, and the one-line form of Rush Hour collections.

mod lot;

use std::iter::Peekable;

pub use lot::{read as read_rows, rows, write};
use thiserror::Error;

use super::Parking;
use crate::engine::{Level, add_level};
use crate::text::{Flaw, counted, quoted};

const LONGEST_SIDE: usize = 64;
const RUSH_SIDE: usize = 6;

#[derive(Debug, Error)]
enum Fault {
    #[error("the file is empty")]
    Empty,
    #[error("the dimensions are missing: after the name come the numbers of rows and columns, such as '8 8'")]
    NoDimensions,
    #[error("bad dimensions {0}: give the numbers of rows and columns, such as '8 8'")]
    Dimensions(String),
    #[error("the lot is larger than the limit of {LONGEST_SIDE} by {LONGEST_SIDE}")]
    TooLarge,
    #[error("the lot has {}, but the dimensions say {stated}", counted(*.found, "row"))]
    RowCount { found: usize, stated: usize },
    #[error("this row has {}, but the dimensions say {stated}", counted(*.found, "column"))]
    RowLength { found: usize, stated: usize },
    #[error("column {0}: unknown character {1}; use + for a wall, a to z, * for the red car and @ for the exit")]
    Character(u16, String),
    #[error("the lot has no exit '@'")]
    NoExit,
    #[error("the lot has {0} exits, and must have one")]
    SeveralExits(usize),
    #[error("the lot has no red car '*'")]
    NoRedCar,
    #[error("the red car has {}, and must have 2", counted(*.0, "cell"))]
    RedCarSize(usize),
    #[error("vehicle {0} is one cell, and must be at least two")]
    OneCell(char),
    #[error("vehicle {0} is bent, and must be a straight line")]
    Bent(char),
    #[error("vehicle {0} is in two pieces, and must be one straight line")]
    InPieces(char),
    #[error("a Rush Hour puzzle is 36 characters, alone or between numbers")]
    NotRushHour,
}

pub fn level(name: &str, start: Parking) -> Level<Parking> {
    let text = write(name, &start);
    Level { title: name.to_owned(), ..Level::new(start, text) }
}

pub fn read(text: &str) -> Result<Vec<Level<Parking>>, Flaw> {
    let filled = || (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let puzzles = || filled().filter(|(_, line)| !line.trim_start().starts_with(['#', ';']));
    let has_dimensions = filled().take(2).any(|(_, line)| dimensions(line).is_some());
    let mut levels = Vec::new();
    if !has_dimensions && puzzles().next().is_some_and(|(_, line)| rush_hour_board(line).is_some()) {
        for (number, line) in puzzles() {
            add_level(&mut levels, level("", read_rush_hour(number, line)?), number)?;
        }
        return Ok(levels);
    }
    let mut lines = (1..).zip(text.lines()).peekable();
    while let Some(first) = next_filled(&mut lines) {
        add_level(&mut levels, read_block(first, &mut lines)?, first.0)?;
    }
    if levels.is_empty() { Err(Flaw::new(1, Fault::Empty)) } else { Ok(levels) }
}

fn next_filled<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>) -> Option<(usize, &'a str)> {
    lines.find(|(_, line)| !line.trim().is_empty())
}

fn dimensions(line: &str) -> Option<[usize; 2]> {
    let number =
        |word: &str| word.bytes().all(|digit| digit.is_ascii_digit()).then(|| word.parse().unwrap_or(usize::MAX));
    line.split_whitespace().take(3).map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn read_block<'a>(
    first: (usize, &'a str),
    lines: &mut Peekable<impl Iterator<Item = (usize, &'a str)>>,
) -> Result<Level<Parking>, Flaw> {
    let is_nameless = dimensions(first.1).is_some() && lines.peek().is_none_or(|(_, line)| dimensions(line).is_none());
    let (name, (number, header)) = if is_nameless {
        ("", first)
    } else {
        (first.1.trim(), next_filled(lines).ok_or_else(|| Flaw::new(first.0, Fault::NoDimensions))?)
    };
    let [height, width] = match dimensions(header) {
        Some(sides) if sides.iter().any(|&side| side > LONGEST_SIDE) => return Err(Flaw::new(number, Fault::TooLarge)),
        Some(sides @ [1..=LONGEST_SIDE, 1..=LONGEST_SIDE]) => sides,
        _ => return Err(Flaw::new(number, Fault::Dimensions(quoted(header.trim())))),
    };
    while lines.next_if(|(_, line)| line.is_empty()).is_some() {}
    let mut rows = Vec::new();
    while let Some(row) =
        lines.next_if(|(_, line)| !line.trim().is_empty() || (rows.len() < height && line.len() >= width))
    {
        rows.push(row);
    }
    if rows.len() != height {
        return Err(Flaw::new(number, Fault::RowCount { found: rows.len(), stated: height }));
    }
    Ok(level(name, read_rows(&unindented(&rows, header, width)?, width)?))
}

/// Rows may be short only where there is no border to hold their trailing spaces.
fn unindented<'a>(rows: &[(usize, &'a str)], header: &str, width: usize) -> Result<Vec<(usize, &'a str)>, Flaw> {
    let indent_of = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let excess = rows.iter().map(|(_, row)| row.trim_end().chars().count().saturating_sub(width)).max().unwrap_or(0);
    let indent = rows.iter().map(|(_, row)| indent_of(row)).min().unwrap_or(0).min(indent_of(header).max(excess));
    let has_border =
        rows[0].1.trim().chars().all(|character| matches!(character, '+' | '@')) && rows[0].1.contains('+');
    let checked = rows.iter().map(|&(line, row)| {
        let (raw, row) = (&row[indent..], row[indent..].trim_end());
        let found = row.chars().count();
        let is_short = has_border && raw.chars().count() < width;
        if found > width || is_short {
            Err(Flaw::new(line, Fault::RowLength { found, stated: width }))
        } else {
            Ok((line, row))
        }
    });
    checked.collect()
}

fn rush_hour_board(line: &str) -> Option<&str> {
    let mut words = line.split_whitespace().filter(|word| !word.bytes().all(|digit| digit.is_ascii_digit()));
    words.next().filter(|board| board.chars().count() == RUSH_SIDE * RUSH_SIDE && words.next().is_none())
}

fn read_rush_hour(number: usize, line: &str) -> Result<Parking, Flaw> {
    let cells: Vec<char> =
        rush_hour_board(line).ok_or_else(|| Flaw::new(number, Fault::NotRushHour))?.chars().collect();
    let translate = |&cell: &char| match cell {
        'o' | '.' => ' ',
        'x' => '+',
        'A' | 'a' => '*',
        _ => cell,
    };
    let exit_row = cells.iter().position(|cell| translate(cell) == '*').unwrap_or(0) / RUSH_SIDE;
    let inner = cells.chunks(RUSH_SIDE).enumerate().map(|(y, row)| {
        format!("+{}{}", row.iter().map(translate).collect::<String>(), if y == exit_row { '@' } else { '+' })
    });
    let border = || ["+".repeat(RUSH_SIDE + 2)];
    let rows: Vec<_> = border().into_iter().chain(inner).chain(border()).collect();
    read_rows(&rows.iter().map(|row| (number, row.as_str())).collect::<Vec<_>>(), RUSH_SIDE + 2)
}
