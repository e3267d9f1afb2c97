//! The lot drawn large, as a car park seen from above.

use chase_logic::Pos;

use super::Parking;
use super::rules::{DRIVE_OUT_STAGES, RED};
use crate::engine::{Rules, Status};
use crate::profile::{Profile, SHADES, Tile};
use crate::scene::{Canvas, Pixels};

/// A position with what the screen adds to it.
pub struct Picture<'a> {
    pub parking: Parking,
    pub profile: &'a Profile,
    pub tiles: Vec<Tile>,
    pub selected: Option<usize>,
    pub is_held: bool,
    /// A vehicle, and the position after the slide that a hint suggests for it.
    pub hint: Option<(usize, Parking)>,
}

/// Each vehicle's tile. Those that touch at the start get different colours, and red is the red car's alone.
pub fn vehicle_tiles(start: &Parking, profile: &Profile) -> Vec<Tile> {
    let touch = |a, b| start.cells(a).any(|cell| start.cells(b).any(|other| cell.squared_distance(other) <= 2));
    let mut shades = vec![SHADES];
    for index in 1..start.offsets.len() {
        let clashes = |shade| {
            (1..index)
                .filter(|&other| shades[other] == shade)
                .map(|other| if touch(index, other) { 100 } else { 1 })
                .sum::<u32>()
        };
        shades.push((0..SHADES).min_by_key(|&shade| clashes(shade)).unwrap_or(0));
    }
    let tile = |(vehicle, shade): (&super::rules::Vehicle, usize)| Tile {
        glyph: vehicle.name.to_string().into(),
        color: profile.shade(shade),
        ink: None,
    };
    let mut tiles: Vec<_> = start.lot.vehicles.iter().zip(shades).map(tile).collect();
    tiles[RED] = profile.tile("parking.red").clone();
    tiles
}

impl Picture<'_> {
    pub fn arrow_out(&self) -> &'static str {
        let (exit, red) = (self.parking.lot.exit, self.parking.lot.vehicles[RED]);
        let is_forward = if red.is_horizontal { exit.x } else { exit.y } > self.parking.offsets[RED].into();
        ["▲", "◀", "▼", "▶"][red.directions()[usize::from(is_forward)] as usize]
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.draw_ground(canvas);
        if let Some((index, there)) = &self.hint {
            let body = Self::body(canvas, there, *index);
            canvas.fill(self.trimmed(body), self.profile.tile("parking.asphalt").ink);
            canvas.hatch(self.trimmed(body), "·");
        }
        (0..self.tiles.len()).for_each(|index| self.draw_vehicle(canvas, index));
    }

    fn draw_ground(&self, canvas: &mut Canvas) {
        let lot = &self.parking.lot;
        let [asphalt, wall, exit] =
            ["parking.asphalt", "parking.wall", "parking.exit"].map(|name| self.profile.tile(name));
        for cell in (0..lot.asphalt.height()).flat_map(|y| (0..lot.asphalt.width()).map(move |x| Pos::new(x, y))) {
            let pixels @ [x, y, side, _] = canvas.pixels_of(cell);
            if cell == lot.exit {
                canvas.fill(pixels, exit.color);
                canvas.write(x + side / 2 - 2, y + side / 2 - 2, "EXIT");
                canvas.write(x + side / 2 - 1, y + side / 2, &self.arrow_out().repeat(2));
            } else if lot.asphalt.is_open(cell) {
                canvas.fill(pixels, asphalt.color);
                canvas.fill([x + side - 1, y + side - 1, 1, 1], asphalt.ink);
            } else if wall.color.is_some() {
                canvas.fill(pixels, wall.color);
            } else {
                canvas.hatch(pixels, "▒");
            }
        }
    }

    fn body(canvas: &Canvas, parking: &Parking, index: usize) -> Pixels {
        let vehicle = parking.lot.vehicles[index];
        let [x, y, side, _] = canvas.pixels_of(vehicle.cell(parking.offsets[index]));
        let length = side * i32::from(vehicle.length);
        if vehicle.is_horizontal { [x, y, length, side] } else { [x, y, side, length] }
    }

    /// Leaves a gap to the next vehicle, where colour can show one.
    fn trimmed(&self, [x, y, width, height]: Pixels) -> Pixels {
        let gap = i32::from(!self.profile.monochrome);
        [x, y, width - gap, height - gap]
    }

    fn draw_vehicle(&self, canvas: &mut Canvas, index: usize) {
        let (vehicle, tile) = (self.parking.lot.vehicles[index], &self.tiles[index]);
        let mut body = self.trimmed(Self::body(canvas, &self.parking, index));
        let axis = usize::from(!vehicle.is_horizontal);
        if index == RED && self.parking.status() == Status::Won {
            let driven =
                2 * canvas.cell * (DRIVE_OUT_STAGES - self.parking.drive_out_left) as i32 / DRIVE_OUT_STAGES as i32;
            body[axis] +=
                if self.parking.cells(RED).next() == Some(self.parking.lot.exit) { -driven } else { driven } / 2 * 2;
        }
        let is_selected = self.selected == Some(index);
        if tile.color.is_none() {
            canvas.outline(
                body,
                if is_selected {
                    "╔╗╚╝═║"
                } else if index == RED {
                    "┏┓┗┛━┃"
                } else {
                    "╭╮╰╯─│"
                },
            );
        }
        canvas.fill(body, tile.color);
        let inset = (canvas.cell + 2) / 8;
        let windows = [canvas.cell / 4 + inset / 2, body[2 + axis] - canvas.cell / 4 - inset / 2 - 1];
        for along in windows.into_iter().take(if inset > 0 { 2 } else { 1 }) {
            let mut window = [body[0] + inset, body[1] + inset, body[2] - 2 * inset, body[3] - 2 * inset];
            (window[axis], window[2 + axis]) = (body[axis] + along, 1);
            canvas.fill(window, tile.color.and(self.profile.tile("parking.glass").color));
        }
        let name = vehicle.name;
        let label = match (self.hint.as_ref().is_some_and(|hint| hint.0 == index), is_selected) {
            (_, true) if self.is_held => format!("{}{name}{}", ['◀', '▲'][axis], ['▶', '▼'][axis]),
            (true, _) => format!("!{name}!"),
            (_, true) => format!("[{name}]"),
            _ => name.to_string(),
        };
        canvas.write(body[0] + (body[2] - label.chars().count() as i32) / 2, body[1] + (body[3] - 1) / 2, &label);
    }
}
