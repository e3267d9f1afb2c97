//! From rows of characters to a lot, and back.

use std::collections::BTreeMap;

use chase_logic::{Grid, Pos};

use super::Fault;
use crate::parking::Parking;
use crate::parking::rules::{Lot, RED_NAME, Vehicle};
use crate::text::{Flaw, quoted};

/// `rows` come with their line numbers, and none is longer than `width`.
pub fn read(rows: &[(usize, &str)], width: usize) -> Result<Parking, Flaw> {
    let mut asphalt = Grid::new(width as u16, rows.len() as u16);
    let (mut exits, mut shapes) = (Vec::new(), BTreeMap::<char, Vec<Pos>>::new());
    for (y, &(line, row)) in (0..).zip(rows) {
        for (x, character) in (0..).zip(row.chars()) {
            let cell = Pos::new(x, y);
            asphalt.set_open(cell, !matches!(character, '+' | '@'));
            let is_only_case = || !rows.iter().any(|(_, row)| row.contains(character.to_ascii_lowercase()));
            match character {
                '+' | ' ' | '.' => {}
                '@' => exits.push(cell),
                RED_NAME | 'a'..='z' => shapes.entry(character).or_default().push(cell),
                'A'..='Z' if is_only_case() => shapes.entry(character.to_ascii_lowercase()).or_default().push(cell),
                _ => {
                    return Err(Flaw::new(
                        line,
                        Fault::Character(x + 1, quoted(&character.escape_debug().to_string())),
                    ));
                }
            }
        }
    }
    let at = |cell: Pos, fault| Flaw::new(rows[usize::from(cell.y)].0, fault);
    let exit = match exits[..] {
        [] => return Err(Flaw::new(rows[0].0, Fault::NoExit)),
        [exit] => exit,
        [_, second, ..] => return Err(at(second, Fault::SeveralExits(exits.len()))),
    };
    match shapes.get(&RED_NAME) {
        None => return Err(Flaw::new(rows[0].0, Fault::NoRedCar)),
        Some(cells) if cells.len() != 2 => return Err(at(cells[0], Fault::RedCarSize(cells.len()))),
        Some(_) => {}
    }
    let placed = shapes.iter().map(|(&name, cells)| vehicle(name, cells).map_err(|fault| at(cells[0], fault)));
    let (vehicles, offsets) = placed.collect::<Result<_, _>>()?;
    Ok(Parking::new(Lot { asphalt, exit, vehicles }, offsets))
}

fn vehicle(name: char, cells: &[Pos]) -> Result<(Vehicle, u8), Fault> {
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    let is_horizontal = first.y == last.y;
    let is_straight = is_horizontal || cells.iter().all(|cell| cell.x == first.x);
    let has_stray = cells.iter().any(|cell| cells.iter().all(|other| other.manhattan(*cell) != 1));
    if cells.len() == 1 {
        Err(Fault::OneCell(name))
    } else if has_stray || (is_straight && first.manhattan(last) as usize >= cells.len()) {
        Err(Fault::InPieces(name))
    } else if !is_straight {
        Err(Fault::Bent(name))
    } else {
        let (lane, offset) = if is_horizontal { (first.y, first.x) } else { (first.x, first.y) };
        Ok((Vehicle { name, is_horizontal, lane: lane as u8, length: cells.len() as u8 }, offset as u8))
    }
}

pub fn rows(parking: &Parking) -> Vec<String> {
    let lot = &parking.lot;
    let character = |cell| match parking.vehicle_at(cell) {
        Some(index) => lot.vehicles[index].name,
        None if cell == lot.exit => '@',
        None if lot.asphalt.is_open(cell) => ' ',
        None => '+',
    };
    (0..lot.asphalt.height()).map(|y| (0..lot.asphalt.width()).map(|x| character(Pos::new(x, y))).collect()).collect()
}

/// A lot that lacks its border gets dots, because spaces at the end of a row do not survive every editor.
pub fn write(name: &str, parking: &Parking) -> String {
    let mut text = rows(parking).join("\n") + "\n";
    if text.lines().any(|row| row.trim() != row) {
        text = text.replace(' ', ".");
    }
    format!("{name}\n{} {}\n{text}", parking.lot.asphalt.height(), parking.lot.asphalt.width())
}
