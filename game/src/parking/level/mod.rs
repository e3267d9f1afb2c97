//! Level files, and the forms of Rush Hour collections.

mod block;
mod fault;
mod lot;
mod rush_hour;

pub use lot::{ground_character, read as read_rows, rows, write, write_rows};

use super::Parking;
use crate::engine::{Level, LevelFormat, Reading, Readings};
use crate::text::Flaw;
use fault::Fault;

pub const LONGEST_SIDE: usize = 64;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// In its file, from 1.
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    fn is_blank(self) -> bool {
        self.text.trim().is_empty()
    }

    fn flaw(self, fault: Fault) -> Flaw {
        Flaw::new(self.number, fault)
    }
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    (1..).zip(text.lines()).map(|(number, text)| Line { number, text })
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|digit| digit.is_ascii_digit())
}

pub fn level(name: &str, start: Parking) -> Level<Parking> {
    let text = write(name, &start);
    Level { title: name.to_owned(), ..Level::new(start, text) }
}

/// A broken block reaches to the next blank line.
fn read_blocks(text: &str) -> Result<Readings<Parking>, Flaw> {
    let mut levels = Readings::default();
    let mut lines = lines(text).peekable();
    while let Some(first) = lines.find(|line| !line.is_blank()) {
        let reading = block::read(first, &mut lines);
        if reading.is_err() {
            while lines.next_if(|line| !line.is_blank()).is_some() {}
        }
        levels.add(reading, first.number)?;
    }
    Ok(levels)
}

pub fn is_rush_hour(text: &str) -> bool {
    !block::starts_file(text) && rush_hour::is_in_file(text)
}

impl LevelFormat for Parking {
    fn read_each(text: &str) -> Result<Vec<Reading<Self>>, Flaw> {
        let levels = if is_rush_hour(text) { rush_hour::read(text)? } else { read_blocks(text)? };
        levels.finish(Fault::Empty)
    }
}
