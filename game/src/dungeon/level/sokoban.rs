//! Sokoban collections, as dungeons whose goal is the boulders.

use super::blueprint::{Blueprint, Entity, Kind, LONGEST_SIDE, too_large};
use crate::dungeon::Dungeon;
use crate::dungeon::goal::{Goal, Task};
use crate::engine::{Level, add_level};
use crate::text::{Flaw, numbered_lines, quoted};

/// Short rows are filled, so a small file could otherwise ask for any amount of memory.
const MOST_CELLS_IN_A_FILE: usize = 64 << 20;

fn kinds(character: char) -> Option<&'static [Kind]> {
    Some(match character {
        ' ' | '-' | '_' => &[],
        '#' => &[Kind::Wall],
        '@' => &[Kind::Player],
        '$' => &[Kind::Boulder],
        '.' => &[Kind::Switch],
        '*' => &[Kind::Boulder, Kind::Switch],
        '+' => &[Kind::Player, Kind::Switch],
        _ => return None,
    })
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
fn is_decoration(rows: &[(usize, &str)]) -> bool {
    let any_row_has = |pieces: &[char]| rows.iter().any(|(_, row)| row.contains(pieces));
    !any_row_has(&['@', '$']) && (!any_row_has(&['#']) || !any_row_has(&['.', '*', '+']) || rows.len() == 1)
}

pub fn read(text: &str) -> Result<Vec<Level<Dungeon>>, Flaw> {
    let (mut levels, mut rows, mut title, mut cells) = (Vec::new(), Vec::new(), "", 0);
    let mut follows_level = false;
    for (number, line) in numbered_lines(text).chain([(0, "")]) {
        if is_row(line, !rows.is_empty()) {
            rows.push((number, line));
            continue;
        }
        while rows.last().is_some_and(|(_, row)| row.trim_matches([' ', '-', '_']).is_empty()) {
            rows.pop();
        }
        if !is_decoration(&rows) {
            follows_level = true;
            let level = Level { title: std::mem::take(&mut title).to_owned(), ..read_level(&rows)? };
            cells += usize::from(level.start.terrain.floor.width()) * rows.len();
            if cells > MOST_CELLS_IN_A_FILE {
                return Err(Flaw::new(
                    rows[0].0,
                    format!("the levels pass the limit of {MOST_CELLS_IN_A_FILE} cells in a file"),
                ));
            }
            add_level(&mut levels, level, rows[0].0)?;
        }
        rows.clear();
        follows_level &= !line.is_empty();
        match (line.split_once(':'), levels.last_mut()) {
            (Some((key, named)), Some(level)) if follows_level && key.eq_ignore_ascii_case("title") => {
                named.trim().clone_into(&mut level.title);
            }
            (Some((key, named)), _) if key.eq_ignore_ascii_case("title") => title = named.trim(),
            (None, _) if !line.is_empty() => title = as_title(line),
            _ => {}
        }
    }
    let nothing = "there is no dungeon here: neither JSON in braces nor Sokoban rows such as '#@$.#'";
    if levels.is_empty() { Err(Flaw::new(1, nothing)) } else { Ok(levels) }
}

/// Neither a bare number nor a line of prose makes a title.
fn as_title(line: &str) -> &str {
    const LONGEST: usize = 40;
    let title = line.trim_matches([';', '#', ' ', '\'', '"']);
    if title.len() <= LONGEST && title.contains(char::is_alphabetic) { title } else { "" }
}

fn read_level(rows: &[(usize, &str)]) -> Result<Level<Dungeon>, Flaw> {
    let mut blueprint = Blueprint { line: rows[0].0, goal: Some(Goal::Task(Task::Boulders)), ..Blueprint::default() };
    for (y, &(line, row)) in (0..).zip(rows) {
        if (row.len() as i64).max(y + 1) > LONGEST_SIDE {
            return Err(too_large(line));
        }
        for (x, character) in (0..).zip(row.chars()) {
            let unknown = || {
                Flaw::new(
                    line,
                    format!(
                        "column {}: {} is not a Sokoban character",
                        x + 1,
                        quoted(&character.escape_debug().to_string())
                    ),
                )
            };
            blueprint.entities.extend(kinds(character).ok_or_else(unknown)?.iter().map(|&kind| Entity {
                kind,
                x,
                y,
                id: String::new(),
                line,
            }));
        }
    }
    blueprint.width = rows.iter().map(|(_, row)| row.len() as i64).max();
    blueprint.build(rows.iter().flat_map(|&(_, row)| [row, "\n"]).collect())
}
