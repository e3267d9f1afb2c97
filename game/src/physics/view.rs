//! The world in braille dots, with a table beside it.

use std::collections::{BTreeMap, VecDeque};

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas, Circle, Context, Points};

use super::event::seconds;
use super::vector::Vector;
use super::world::{Player, REPULSOR_REACH, SIZE, TOKENS, TOUCH_SQUARED, Touch, World};
use crate::profile::{Profile, Tile};
use crate::terminal::draw::{KeyBar, KeyHint, Message, centered, frame, put};

const TABLE_WIDTH: u16 = 28;
const TRAIL_FRAMES: usize = 60;
const FLASH_FRAMES: u32 = 20;
const MOST_FLASHES: usize = 64;
const BEST_TIMES_SHOWN: usize = 5;

#[derive(Clone)]
pub struct Racer {
    pub number: u64,
    pub label: String,
    pub player: Player,
    pub ticks: u64,
}

/// The world at one tick.
#[derive(Clone)]
pub struct Frame {
    pub world: World,
    pub racers: Vec<Racer>,
}

/// A frame, and what is remembered of earlier ones.
pub struct Theatre<'a> {
    pub frame: Frame,
    pub title: String,
    /// Each label's fewest ticks to a win.
    pub best: BTreeMap<String, u64>,
    profile: &'a Profile,
    trails: BTreeMap<u64, VecDeque<(f64, f64)>>,
    /// With the frames since each began.
    flashes: VecDeque<(Vector, Touch, u32)>,
}

/// A canvas has its origin at the bottom.
fn plotted(point: Vector) -> (f64, f64) {
    (point.x, SIZE.y - point.y)
}

fn ring(context: &mut Context, centre: Vector, radius: f64, color: Option<Color>) {
    let (x, y) = plotted(centre);
    context.draw(&Circle { x, y, radius, color: color.unwrap_or(Color::Reset) });
}

impl<'a> Theatre<'a> {
    pub fn new(world: World, title: String, profile: &'a Profile) -> Self {
        let (best, trails, flashes) = Default::default();
        Self { frame: Frame { world, racers: Vec::new() }, title, best, profile, trails, flashes }
    }

    pub fn show(&mut self, frame: Frame) {
        let mut trails = std::mem::take(&mut self.trails);
        for racer in &frame.racers {
            let mut trail = trails.remove(&racer.number).unwrap_or_default();
            trail.push_front(plotted(racer.player.body.position));
            trail.truncate(TRAIL_FRAMES);
            self.trails.insert(racer.number, trail);
        }
        self.flashes.iter_mut().for_each(|flash| flash.2 += 1);
        self.flashes.retain(|flash| flash.2 < FLASH_FRAMES);
        self.frame = frame;
    }

    pub fn is_flashing(&self) -> bool {
        !self.flashes.is_empty()
    }

    /// Starts a flash, notes a best time, and returns what happened in words.
    pub fn celebrate(&mut self, number: u64, label: &str, touch: Touch, ticks: u64) -> String {
        let (tokens, racer) = (&self.frame.world.tokens, self.frame.racers.iter().find(|racer| racer.number == number));
        let (place, words) = match touch {
            Touch::Token(token) => (Some(tokens[token]), format!("took token {}", token + 1)),
            Touch::WrongToken(token) => {
                (Some(tokens[token]), format!("touched token {} too early, and went back to the start", token + 1))
            }
            Touch::Mine => (racer.map(|racer| racer.player.body.position), "hit a mine".into()),
            Touch::Won => (Some(tokens[TOKENS - 1]), format!("won in {:.1} s", seconds(ticks))),
        };
        if touch == Touch::Won {
            self.best.entry(label.to_owned()).and_modify(|best| *best = ticks.min(*best)).or_insert(ticks);
        }
        place.into_iter().for_each(|place| self.flashes.push_front((place, touch, 0)));
        self.flashes.truncate(MOST_FLASHES);
        words
    }

    fn badge(&self, racer: &Racer) -> Tile {
        let index = racer.number as usize - 1;
        Tile {
            glyph: char::from(b'A' + (index % 26) as u8).to_string().into(),
            color: self.profile.shade(index),
            ink: None,
        }
    }

    fn paint(&self, context: &mut Context) {
        let (world, touch_radius) = (&self.frame.world, TOUCH_SQUARED.sqrt());
        let [repulsor, token, mine] =
            ["physics.repulsor", "physics.token", "physics.mine"].map(|name| self.profile.tile(name));
        for &place in &world.repulsors {
            ring(context, place, REPULSOR_REACH, repulsor.tint());
        }
        for racer in &self.frame.racers {
            let coords: Vec<_> = self.trails.get(&racer.number).into_iter().flatten().copied().collect();
            context.draw(&Points { coords: &coords, color: self.badge(racer).color.unwrap_or(Color::Reset) });
        }
        for &place in &world.tokens {
            ring(context, place, touch_radius, token.tint());
        }
        for body in &world.mines {
            (1..=4).for_each(|layer| ring(context, body.position, touch_radius * f64::from(layer) / 4.0, mine.tint()));
        }
        for &(place, touch, age) in &self.flashes {
            let (tile, speeds): (_, &[f64]) = match touch {
                Touch::Token(_) => (token, &[3.0]),
                Touch::WrongToken(_) | Touch::Mine => (mine, &[2.0, 4.0]),
                Touch::Won => (token, &[4.0, 8.0, 12.0]),
            };
            speeds.iter().for_each(|speed| ring(context, place, touch_radius + speed * f64::from(age), tile.tint()));
        }
    }

    /// What is written over the dots, the last on top.
    fn labels(&self) -> Vec<(Vector, Tile)> {
        let [repulsor, token, mine] =
            ["physics.repulsor", "physics.token", "physics.mine"].map(|name| self.profile.tile(name));
        let Frame { world, racers } = &self.frame;
        let mut labels: Vec<_> = world.repulsors.iter().map(|&place| (place, repulsor.clone())).collect();
        labels.extend((1..).zip(world.tokens).map(|(number, place)| (place, token.with_glyph(format!("{number}")))));
        labels.extend(world.mines.iter().map(|body| (body.position, mine.clone())));
        labels.extend(self.flashes.iter().filter_map(|&(place, touch, _)| match touch {
            Touch::Token(_) => None,
            Touch::WrongToken(_) | Touch::Mine => Some((place, mine.with_glyph("✗"))),
            Touch::Won => Some((place, token.with_glyph("★"))),
        }));
        labels.extend(racers.iter().map(|racer| (racer.player.body.position, self.badge(racer))));
        labels
    }

    pub fn best_times(&self) -> Vec<String> {
        let mut times: Vec<_> = self.best.iter().collect();
        times.sort_by_key(|&(_, ticks)| ticks);
        times.into_iter().map(|(label, &ticks)| format!("{label:20} {:>4.1} s", seconds(ticks))).collect()
    }

    fn table(&self, rows: usize) -> Vec<Line<'static>> {
        let legend = ["physics.token", "physics.mine", "physics.repulsor"].map(|name| self.profile.tile(name));
        let legend = legend
            .into_iter()
            .zip([" token, ", " mine, ", " repel"])
            .flat_map(|(tile, name)| [Span::styled(tile.glyph.to_string(), tile.style()), name.into()]);
        let mut lines = vec![self.title.clone().bold().into(), legend.collect(), Line::default()];
        let best = self.best_times().into_iter().take(BEST_TIMES_SHOWN.max(rows / 3));
        let mut tail: Vec<Line> =
            [Line::default(), "Best times".bold().into()].into_iter().chain(best.map(Line::from)).collect();
        let mut racers: Vec<_> = self.frame.racers.iter().collect();
        racers.sort_by_key(|racer| std::cmp::Reverse(racer.player.token));
        lines.push(format!("Flying: {}", racers.len()).bold().into());
        for racer in racers.into_iter().take(rows.saturating_sub(lines.len() + tail.len())) {
            let (badge, progress) =
                (self.badge(racer), "●".repeat(racer.player.token) + &"·".repeat(TOKENS - racer.player.token));
            let text = format!(" {:15.15} {progress}{:>3}s", racer.label, seconds(racer.ticks) as u64);
            lines.push(Line::from_iter([Span::styled(badge.glyph.to_string(), badge.style()), text.into()]));
        }
        lines.append(&mut tail);
        lines
    }

    /// The world keeps its shape, in as much of `area` as that allows. Returns where it went.
    pub fn draw_world(&self, buffer: &mut Buffer, area: Rect, margin: u16) -> Rect {
        let columns_per_row = 2.0 * SIZE.x / SIZE.y;
        let rows = f64::from(area.height.saturating_sub(2))
            .min((f64::from(area.width.saturating_sub(margin + 2)) / columns_per_row).round());
        let whole = centered(area, (rows * columns_per_row) as u16 + 2 + margin, rows as u16 + 2);
        let place = Rect { width: whole.width.saturating_sub(margin), ..whole };
        if place.width > 3 && place.height > 3 {
            Canvas::default()
                .block(frame())
                .x_bounds([0.0, SIZE.x])
                .y_bounds([0.0, SIZE.y])
                .paint(|context| self.paint(context))
                .render(place, buffer);
            let inside = place.inner(Margin::new(1, 1));
            for (at, tile) in self.labels() {
                let cell =
                    |along: f64, whole: f64, cells: u16| ((along / whole * f64::from(cells)) as u16).min(cells - 1);
                let spot = Rect { x: inside.x + cell(at.x, SIZE.x, inside.width), width: 2, ..inside };
                put(
                    buffer,
                    spot.intersection(inside),
                    cell(at.y, SIZE.y, inside.height),
                    &Line::styled(tile.glyph.as_str(), tile.style()),
                );
            }
        }
        place
    }

    pub fn draw(&self, buffer: &mut Buffer, message: &Message, keys: &[KeyHint]) {
        let (screen, keys) = (buffer.area, KeyBar::new(keys, buffer.area.width));
        let room = Rect { height: screen.height.saturating_sub(keys.height() + 1), ..screen };
        let world = self.draw_world(buffer, room, if screen.width >= 2 * TABLE_WIDTH { TABLE_WIDTH + 1 } else { 0 });
        let table = Rect { x: world.right() + 1, width: TABLE_WIDTH, ..world };
        (0..table.height).zip(self.table(table.height.into())).for_each(|(row, line)| put(buffer, table, row, &line));
        let line = Line::styled(&message.text, message.tone.style());
        put(buffer, centered(screen, line.width() as u16, screen.height), world.bottom(), &line);
        keys.draw(buffer, Rect { y: world.bottom() + 1, ..screen }, false);
    }
}
