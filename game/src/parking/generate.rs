//! Lots of 6 by 6 with an exact par.
//!
//! The positions that slides connect form a cluster. A search backward from all of a cluster's wins gives each
//! position's par. The generator changes the cluster's hardest position a little at a time, mostly keeping changes that
//! make it harder, until some position has the par asked for.

use chase_logic::{Grid, Pos};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rustc_hash::FxHashSet;

use super::moves::{Mover, Packed};
use super::rules::{Lot, RED, RED_NAME, Vehicle};
use super::{Parking, level};
use crate::engine::{Random, random_stream};

/// The hardest such lot that is known takes 60.
pub const MOST_MOVES: usize = 60;
/// With the border.
const SIDE: u8 = 8;
const VEHICLES: std::ops::RangeInclusive<usize> = 8..=14;
const MOST_WALLS: usize = 2;
/// A larger cluster is a loose lot, slow to judge and seldom hard.
const LARGEST_CLUSTER: usize = 12_000;
const CHANGES_PER_CLIMB: usize = 2500;
const MOST_CLIMBS: usize = 2000;
/// How readily an easier lot is kept, in moves.
const TEMPERATURE: f64 = 1.6;

/// With its exit on the right.
#[derive(Clone)]
struct Draft {
    vehicles: Vec<(Vehicle, u8)>,
    walls: Vec<Pos>,
}

/// `progress` hears the highest par so far after each change. `None` if the search gives up.
pub fn generate(slides: usize, seed: u64, mut progress: impl FnMut(usize)) -> Option<Parking> {
    let random = &mut random_stream(seed, slides as u64);
    let mut highest = 0;
    for _ in 0..MOST_CLIMBS {
        let most_walls = if slides > 30 || random.random_ratio(1, 3) { MOST_WALLS } else { 0 };
        let (mut draft, mut par) = (Draft::new(random), 0);
        for _ in 0..CHANGES_PER_CLIMB {
            let mut changed = draft.changed(most_walls, random);
            let Some(reached) = changed.move_to_par(slides, random) else { continue };
            if reached == slides {
                return Some(changed.turned(random));
            }
            if random.random::<f64>() < ((reached as f64 - par as f64) / TEMPERATURE).exp() {
                (draft, par) = (changed, reached);
            }
            highest = highest.max(reached);
            progress(highest);
        }
    }
    None
}

impl Draft {
    fn new(random: &mut Random) -> Self {
        let red = Vehicle { name: RED_NAME, is_horizontal: true, lane: random.random_range(3..=4), length: 2 };
        Self { vehicles: vec![(red, 1)], walls: Vec::new() }
    }

    fn parking(&self) -> Parking {
        let inside = 1..u16::from(SIDE) - 1;
        let is_open = |cell: Pos| inside.contains(&cell.x) && inside.contains(&cell.y) && !self.walls.contains(&cell);
        let (vehicles, offsets): (Vec<_>, Vec<_>) = self.vehicles.iter().copied().unzip();
        Parking::new(
            Lot {
                asphalt: Grid::from_fn(SIDE.into(), SIDE.into(), is_open),
                exit: vehicles[RED].cell(SIDE - 1),
                vehicles,
            },
            offsets,
        )
    }

    fn is_free(&self, cell: Pos) -> bool {
        let covers = |&(vehicle, offset): &(Vehicle, u8)| {
            (offset..offset + vehicle.length).any(|along| vehicle.cell(along) == cell)
        };
        !self.walls.contains(&cell) && !self.vehicles.iter().any(covers)
    }

    fn changed(&self, most_walls: usize, random: &mut Random) -> Self {
        let mut draft = self.clone();
        for _ in 0..random.random_range(0..=2).min(draft.vehicles.len() - 1) {
            draft.vehicles.swap_remove(random.random_range(1..draft.vehicles.len()));
        }
        if most_walls > 0 && random.random_ratio(1, 6) {
            let cell = Pos::new(random.random_range(1..7), random.random_range(1..7));
            draft.walls.shuffle(random);
            draft.walls.truncate(random.random_range(0..most_walls));
            draft
                .walls
                .extend((draft.is_free(cell) && cell.y != u16::from(draft.vehicles[RED].0.lane)).then_some(cell));
        }
        let wanted = (draft.vehicles.len() + random.random_range(1..=2)).clamp(*VEHICLES.start(), *VEHICLES.end());
        for _ in 0..100 {
            if draft.vehicles.len() < wanted {
                draft.try_to_add(random);
            }
        }
        draft
    }

    fn try_to_add(&mut self, random: &mut Random) {
        let length = if random.random_ratio(1, 4) { 3 } else { 2 };
        let vehicle =
            Vehicle { name: 'a', is_horizontal: random.random(), lane: random.random_range(1..SIDE - 1), length };
        let offset = random.random_range(1..SIDE - length);
        let shares_red_lane = vehicle.is_horizontal && vehicle.lane == self.vehicles[RED].0.lane;
        if !shares_red_lane && (offset..offset + length).all(|along| self.is_free(vehicle.cell(along))) {
            self.vehicles.push((vehicle, offset));
        }
    }

    /// Moves to a position of the cluster whose par is `slides`, or as near as it gets, and returns that par.
    fn move_to_par(&mut self, slides: usize, random: &mut Random) -> Option<usize> {
        let parking = self.parking();
        let mut mover = Mover::new(&parking);
        let (mut unvisited, mut level) = cluster(&mut mover, &parking)?;
        let mut par = 1;
        while par < slides {
            let mut next = Vec::new();
            for packed in &level {
                mover.lay_out(packed);
                mover.slides(packed, usize::MAX, |packed, _| next.extend(unvisited.remove(&packed).then_some(packed)));
            }
            if next.is_empty() {
                break;
            }
            (level, par) = (next, par + 1);
        }
        let chosen = level.choose(random)?;
        (0..).zip(&mut self.vehicles).for_each(|(index, (_, offset))| *offset = mover.offset(chosen, index));
        Some(par)
    }

    /// With the exit on any side, and the vehicles named in reading order.
    fn turned(&self, random: &mut Random) -> Parking {
        let (parking, [mirrors, transposes]) = (self.parking(), random.random::<[bool; 2]>());
        let mut names = vec![RED];
        let mut character = |x: u16, y: u16| {
            let (x, y) = if transposes { (y, x) } else { (x, y) };
            let cell = Pos::new(if mirrors { u16::from(SIDE) - 1 - x } else { x }, y);
            match parking.vehicle_at(cell) {
                Some(RED) => RED_NAME,
                Some(index) => {
                    names.extend((!names.contains(&index)).then_some(index));
                    char::from(b'a' - 1 + names.iter().position(|&named| named == index).unwrap_or(1) as u8)
                }
                None if cell == parking.lot.exit => '@',
                None if parking.lot.asphalt.is_open(cell) => ' ',
                None => '+',
            }
        };
        let rows: Vec<String> = (0..SIDE.into()).map(|y| (0..SIDE.into()).map(|x| character(x, y)).collect()).collect();
        level::read_rows(&rows.iter().map(|row| (1, row.as_str())).collect::<Vec<_>>(), SIDE.into())
            .expect("a valid lot")
    }
}

/// The positions from which the red car cannot leave at once, and those from which it can.
fn cluster(mover: &mut Mover, parking: &Parking) -> Option<(FxHashSet<Packed<1>>, Vec<Packed<1>>)> {
    let start = mover.pack(&parking.offsets);
    let (mut seen, mut pending, mut wins) = (FxHashSet::from_iter([start]), vec![(start, usize::MAX)], Vec::new());
    while let Some((packed, moved)) = pending.pop() {
        mover.lay_out(&packed);
        wins.extend(mover.can_leave(&packed).then_some(packed));
        mover.slides(&packed, moved, |next, vehicle| pending.extend(seen.insert(next).then_some((next, vehicle))));
        if seen.len() > LARGEST_CLUSTER {
            return None;
        }
    }
    for win in &wins {
        seen.remove(win);
    }
    Some((seen, wins))
}
