//! Sokoban collections, as dungeons whose goal is the boulders.

use super::blueprint::{Blueprint, Entity, Kind, LONGEST_SIDE, too_large};
use crate::dungeon::Dungeon;
use crate::dungeon::goal::{Goal, Task};
use crate::engine::{Level, add_level};
use crate::text::{Flaw, numbered_lines, quoted};

/// Short rows are filled, so a small file could otherwise ask for any amount of memory.
const MOST_CELLS_IN_A_FILE: usize = 64 << 20;
const LONGEST_TITLE: usize = 40;

#[derive(Clone, Copy)]
struct Row<'a> {
    line: usize,
    text: &'a str,
}

impl Row<'_> {
    fn is_bare_floor(self) -> bool {
        self.text.chars().all(|character| matches!(character, ' ' | '-' | '_'))
    }
}

/// What a character stands for.
fn kinds(character: char) -> Option<&'static [Kind]> {
    let kinds: &[Kind] = match character {
        ' ' | '-' | '_' => &[],
        '#' => &[Kind::Wall],
        '@' => &[Kind::Player],
        '$' => &[Kind::Boulder],
        '.' => &[Kind::Switch],
        '*' => &[Kind::Boulder, Kind::Switch],
        '+' => &[Kind::Player, Kind::Switch],
        _ => return None,
    };
    Some(kinds)
}

/// A line that starts with a wall counts even with a stray character, which must be an error and not a comment.
/// Words make it a banner. Bare floor counts only inside a level.
fn is_row(line: &str, is_inside: bool) -> bool {
    let strays = line.chars().filter(|&character| kinds(character).is_none()).count();
    match strays {
        0 => line.contains(['#', '@', '$', '.', '*', '+']) || (is_inside && !line.is_empty()),
        1 => {
            line.trim_start().starts_with('#')
                && line.matches('#').count() > 1
                && (is_inside || line.contains(['@', '$']))
        }
        _ => false,
    }
}

/// Rules and banners, which collections put around their titles.
fn is_decoration(rows: &[Row]) -> bool {
    let has_any = |characters: &[char]| rows.iter().any(|row| row.text.contains(characters));
    let has_player_or_boulder = has_any(&['@', '$']);
    let looks_like_a_room = rows.len() > 1 && has_any(&['#']) && has_any(&['.', '*', '+']);
    !has_player_or_boulder && !looks_like_a_room
}

pub fn read(text: &str) -> Result<Vec<Level<Dungeon>>, Flaw> {
    let mut collection = Collection::default();
    for (line, text) in numbered_lines(text) {
        if is_row(text, !collection.rows.is_empty()) {
            collection.rows.push(Row { line, text });
        } else {
            collection.end_rows()?;
            collection.read_remark(text);
        }
    }
    collection.end_rows()?;
    if collection.levels.is_empty() {
        return Err(Flaw::new(1, "there is no dungeon here: neither JSON in braces nor Sokoban rows such as '#@$.#'"));
    }
    Ok(collection.levels)
}

/// A file, as far as it has been read.
#[derive(Default)]
struct Collection<'a> {
    levels: Vec<Level<Dungeon>>,
    /// Of all of `levels` together.
    cells: usize,
    /// Those of the level being read.
    rows: Vec<Row<'a>>,
    next_title: &'a str,
    /// Whether no blank line has come since the last level, so that a `Title:` line still belongs to it.
    follows_level: bool,
}

impl<'a> Collection<'a> {
    /// Makes a level of the rows gathered so far, unless they are decoration.
    fn end_rows(&mut self) -> Result<(), Flaw> {
        let mut rows = std::mem::take(&mut self.rows);
        while rows.last().is_some_and(|row| row.is_bare_floor()) {
            rows.pop();
        }
        if is_decoration(&rows) {
            return Ok(());
        }
        let mut level = read_level(&rows)?;
        self.next_title.clone_into(&mut level.title);
        self.next_title = "";
        self.follows_level = true;

        let line = rows[0].line;
        self.cells += usize::from(level.start.terrain.floor.width()) * rows.len();
        if self.cells > MOST_CELLS_IN_A_FILE {
            return Err(Flaw::new(
                line,
                format!("the levels pass the limit of {MOST_CELLS_IN_A_FILE} cells in a file"),
            ));
        }
        add_level(&mut self.levels, level, line)
    }

    /// Reads a line that is not a row, for the title that it may give.
    fn read_remark(&mut self, text: &'a str) {
        if text.is_empty() {
            self.follows_level = false;
            return;
        }
        let Some((key, value)) = text.split_once(':') else {
            self.next_title = as_title(text);
            return;
        };
        if !key.eq_ignore_ascii_case("title") {
            return;
        }
        match self.levels.last_mut() {
            Some(level) if self.follows_level => value.trim().clone_into(&mut level.title),
            _ => self.next_title = value.trim(),
        }
    }
}

/// Neither a bare number nor a line of prose makes a title.
fn as_title(line: &str) -> &str {
    let title = line.trim_matches([';', '#', ' ', '\'', '"']);
    if title.len() <= LONGEST_TITLE && title.contains(char::is_alphabetic) { title } else { "" }
}

fn read_level(rows: &[Row]) -> Result<Level<Dungeon>, Flaw> {
    let mut blueprint = Blueprint {
        line: rows[0].line,
        width: rows.iter().map(|row| row.text.len() as i64).max(),
        goal: Some(Goal::Task(Task::Boulders)),
        ..Blueprint::default()
    };
    let mut level_text = String::new();
    for (y, &Row { line, text }) in (0..).zip(rows) {
        if text.len() as i64 > LONGEST_SIDE || y >= LONGEST_SIDE {
            return Err(too_large(line));
        }
        for (x, character) in (0..).zip(text.chars()) {
            let Some(kinds) = kinds(character) else {
                let shown = quoted(&character.escape_debug().to_string());
                return Err(Flaw::new(line, format!("column {}: {shown} is not a Sokoban character", x + 1)));
            };
            for &kind in kinds {
                blueprint.entities.push(Entity { kind, x, y, id: String::new(), line });
            }
        }
        level_text.push_str(text);
        level_text.push('\n');
    }
    blueprint.build(level_text)
}
