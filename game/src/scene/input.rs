//! Keys, after layout and letter case have been folded away.

use chase_logic::Direction;

use crate::engine::Walk;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Arrow(Direction),
    Enter,
    Escape,
    Tab,
    BackTab,
    Home,
    End,
    PageUp,
    PageDown,
}

impl Key {
    /// The key in lower case, and as it is labelled on a Latin keyboard when the layout is Russian.
    pub fn typed(character: char) -> Self {
        const RUSSIAN: &str = "йцукенгшщзфывапролдячсмитьбю";
        const LATIN: &[u8] = b"qwertyuiopasdfghjklzxcvbnm,.";
        let lower = character.to_lowercase().next().unwrap_or(character);
        Self::Char(RUSSIAN.chars().position(|letter| letter == lower).map_or(lower, |index| LATIN[index].into()))
    }

    /// An arrow, or `w`, `a`, `s` or `d`.
    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Arrow(direction) => Some(direction),
            Self::Char(letter) => letter.to_string().parse().ok().map(|Walk(direction)| direction),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    Press,
    Drag,
    Release,
}

/// The mouse, in cells from the board's top left corner. It may be off the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    pub touch: Touch,
    pub x: f32,
    pub y: f32,
}
