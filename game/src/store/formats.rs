//! Telling what a file is when it is not a level of the game that was asked to read it.

use crate::engine::SIGNATURE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Format {
    /// Completes "this is".
    pub name: &'static str,
    /// The game that reads it as levels.
    pub game: Option<&'static str>,
}

/// By features that the format must have, and that others lack.
pub fn recognise(text: &str) -> Option<Format> {
    let of_game = |name, game| Some(Format { name, game: Some(game) });
    let of_no_game = |name| Some(Format { name, game: None });
    let start = text.trim_start();
    let lines = || start.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(';'));
    if start.starts_with('{') && (text.contains("\"entities\"") || text.contains("\"picture\"")) {
        of_game("a dungeon in JSON", "dungeon")
    } else if start.starts_with('<') && text.contains("<L>") {
        of_game("a Sokoban collection in XML", "dungeon")
    } else if lines().any(|line| line.starts_with("+++")) && text.contains('*') && text.contains('@') {
        of_game("a parking lot", "parking")
    } else if lines().any(is_sokoban_row) && text.contains(['@', '+']) && !text.contains("o.") {
        of_game("a Sokoban collection", "dungeon")
    } else if text.contains('o') && text.contains('O') && lines().all(|line| consists_of(line, "oOxX#. ")) {
        of_game("a chase map", "chase")
    } else if lines().any(is_rush_hour_line) || is_rush_hour_grid(lines()) {
        of_game("a Rush Hour puzzle", "parking")
    } else if lines().any(|line| line == "[wall]" || line.starts_with("wall.char")) {
        of_no_game("a profile, which --profile takes")
    } else {
        None
    }
}

/// The name of a format that says at its start what it is. No game reads these as levels.
pub fn by_signature(text: &str) -> Option<&'static str> {
    let start = text.trim_start();
    let signatures = [
        ("type octile", "a Moving AI benchmark map"),
        (SIGNATURE, "a game's record, which game resume opens"),
        ("PK\u{3}\u{4}", "a zip archive or an office document"),
        ("%PDF", "a PDF document"),
        ("{\\rtf", "rich text, and must be saved as plain text"),
        ("‰PNG", "a PNG image"),
        ("ÿØÿ", "a JPEG image"),
    ];
    signatures.into_iter().find(|(signature, _)| start.starts_with(signature)).map(|(_, name)| name)
}

fn consists_of(line: &str, characters: &str) -> bool {
    line.chars().all(|character| characters.contains(character))
}

fn is_sokoban_row(line: &str) -> bool {
    line.starts_with('#') && line.contains('$') && consists_of(line, "#@$.*+ -_")
}

fn is_rush_hour_cells(word: &str, length: usize) -> bool {
    word.len() == length && word.chars().all(|cell| cell.is_ascii_alphabetic() || cell == '.')
}

fn is_rush_hour_line(line: &str) -> bool {
    line.split_whitespace().any(|word| is_rush_hour_cells(word, 36) && (word.contains("AA") || word.contains("XX")))
}

fn is_rush_hour_grid<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    lines.take(6).filter(|line| is_rush_hour_cells(line, 6)).count() == 6
}
