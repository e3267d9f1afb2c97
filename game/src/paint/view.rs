//! How paint looks, and how a person steers a pawn.

use chase_logic::Pos;
use serde_json::{Map, Value};

use super::rules::{COLOURS, Step};
use super::{Paint, protocol};
use crate::engine::{Rules, Session, Status};
use crate::profile::{Profile, Tile};
use crate::scene::{Canvas, Fact, Key, Reaction, Scene, Setting, View};
use crate::text::{counted, printable};

const PANEL_WIDTH: usize = 32;

/// An object with a value for each colour.
pub fn by_colour(values: [u32; 4]) -> Value {
    COLOURS.into_iter().zip(values).collect()
}

impl Paint {
    fn tile(&self, cell: Pos, profile: &Profile) -> Tile {
        let Some(seat) = self.owner(cell) else { return profile.tile("paint.blank").clone() };
        let paint = profile.tile(["paint.red", "paint.green", "paint.blue", "paint.yellow"][seat]);
        match (self.pawns[seat] == cell, profile.monochrome || paint.color.is_none()) {
            (true, _) => {
                paint.with_glyph(format!("{}{}", ["R", "G", "B", "Y"][seat], if profile.monochrome { "" } else { "●" }))
            }
            (false, true) => paint.clone(),
            (false, false) => paint.with_glyph(""),
        }
    }

    fn draw(&self, canvas: &mut Canvas, profile: &Profile) {
        let side = canvas.cell * i32::from(self.size);
        canvas.fill([0, 0, side, side], profile.tile("paint.blank").color.and(profile.tile("paint.grout").color));
        for cell in (0..self.size).flat_map(|y| (0..self.size).map(move |x| Pos::new(x, y))) {
            let (pixels @ [x, y, side, _], tile) = (canvas.pixels_of(cell), self.tile(cell, profile));
            let Some(seat) = self.pawns.iter().position(|&pawn| pawn == cell) else {
                canvas.fill([x, y, side - 1, side - 1], tile.color);
                if tile.color.is_none() {
                    canvas.hatch([x, y, side - 1, side], &tile.glyph);
                }
                continue;
            };
            canvas.fill([x, y, side, side], tile.color.and(profile.tile("paint.pawn").color));
            canvas.fill([x + 1, y + 1, side - 2, side - 2], tile.color);
            if tile.color.is_none() {
                canvas.outline(pixels, "╔╗╚╝═║");
                canvas.write(x + side / 2 - 1, y + side / 2 - 1, ["RR", "GG", "BB", "YY"][seat]);
            }
        }
    }

    /// Two lines for each team: its name and score, and a bar.
    fn scoreboard(&self, profile: &Profile) -> Vec<(Tile, String)> {
        let width = PANEL_WIDTH - 3;
        let team = |seat: usize| {
            let (name, score) = (printable(&format!("{}: {}", COLOURS[seat], self.names[seat])), self.scores[seat]);
            let bar = "▰".repeat((2 * score as usize * width).div_ceil(self.cells.len()).min(width));
            [
                (self.tile(self.pawns[seat], profile), format!("{name:0$.0$}{score:>5}", width - 5)),
                (Tile::default(), bar),
            ]
        };
        (0..4).flat_map(team).collect()
    }
}

impl View for Paint {
    const TITLE: &'static str = "Paint";
    const HELP: &'static [&'static str] = &[
        "Red, green, blue and yellow move in turn, one cell in any of eight directions. The cell that a pawn enters takes \
         its colour. Whoever has the most cells after the last round wins.",
        "To steer your own pawn, use the arrows or w a s d, the square i o k l for the diagonals, and a full stop to stay. \
         The number pad works too.",
        "To enter a bot of your own, start with: game paint starter python mybot",
    ];
    const KEYS: &'static [(&'static str, &'static str)] = &[];
    const LINE_KEYS: &'static str = "";
    const VICTORY: &'static str = "";
    const REPLAY_SPEED: u32 = 15;

    type Controls = ();

    fn scene<'a>(&'a self, setting: &Setting<'a, Self>) -> Scene<'a> {
        let profile = setting.profile;
        Scene {
            width: self.size,
            height: self.size,
            tile: Box::new(move |cell| self.tile(cell, profile)),
            focus: self.pawns[setting.controls.map_or(0, |()| self.seat())],
            landmarks: Box::new(move || {
                Box::new(self.pawns.into_iter().map(move |pawn| (pawn, profile.tile("paint.pawn"))))
            }),
            facts: vec![Fact::value("Round", format!("{} of {}", self.round(), self.rounds))],
            legend: self.scoreboard(profile),
            panel_width: PANEL_WIDTH as u16,
            picture: Some(Box::new(move |canvas| self.draw(canvas, profile))),
        }
    }

    fn react(&self, (): &mut (), key: Key) -> Reaction<Step> {
        let (dx, dy) = match key {
            _ if let Some(direction) = key.direction() => direction.offset(),
            Key::Char('i') | Key::Home => (-1, -1),
            Key::Char('o') | Key::PageUp => (1, -1),
            Key::Char('k') | Key::End => (-1, 1),
            Key::Char('l') | Key::PageDown => (1, 1),
            Key::Char('.') => (0, 0),
            Key::Char(digit @ '1'..='9') => ((digit as i16 - '1' as i16) % 3 - 1, 1 - (digit as i16 - '1' as i16) / 3),
            _ => return Reaction::Ignored,
        };
        let step = Step { dx, dy };
        if step == Step::STAY || self.destination(step).is_some() {
            Reaction::Act(step)
        } else {
            Reaction::Refused("the edge or a pawn is in the way".into())
        }
    }

    fn describe(step: &Step) -> String {
        step.to_string()
    }

    fn rows(&self) -> Vec<String> {
        protocol::board(self)
            .as_bytes()
            .chunks(self.size.into())
            .map(|row| String::from_utf8_lossy(row).into())
            .collect()
    }

    fn json_fields(session: &Session<Self>) -> Map<String, Value> {
        [("scores".to_owned(), by_colour(session.history.position().scores))].into_iter().collect()
    }

    fn result(&self) -> Option<String> {
        let winners: Vec<_> =
            self.leaders().into_iter().map(|seat| format!("{} ({})", COLOURS[seat], self.names[seat])).collect();
        let cells = counted(self.scores[self.leaders()[0]] as usize, "cell");
        Some(match self.status() {
            Status::Playing => format!("Unfinished in round {}: {} in the lead.", self.round(), winners.join(" and ")),
            _ => format!("Won by {} with {cells}.", winners.join(" and ")),
        })
    }
}
