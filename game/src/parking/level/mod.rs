//! Level files, and the one-line form of Rush Hour collections.

mod block;
mod fault;
mod lot;
mod rush_hour;

pub use lot::{ground_character, read as read_rows, rows, write};

use super::Parking;
use crate::engine::{Level, LevelFormat, add_level};
use crate::text::Flaw;
use fault::Fault;

const LONGEST_SIDE: usize = 64;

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

pub fn read(text: &str) -> Result<Vec<Level<Parking>>, Flaw> {
    if !block::starts_file(text) && rush_hour::starts_file(text) {
        return rush_hour::read(text);
    }
    let mut levels = Vec::new();
    let mut lines = lines(text).peekable();
    while let Some(first) = lines.find(|line| !line.is_blank()) {
        let level = block::read(first, &mut lines)?;
        add_level(&mut levels, level, first.number)?;
    }
    if levels.is_empty() { Err(Flaw::new(1, Fault::Empty)) } else { Ok(levels) }
}

impl LevelFormat for Parking {
    fn read(text: &str) -> Result<Vec<Level<Self>>, Flaw> {
        read(text)
    }
}
