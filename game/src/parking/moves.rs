//! A lot's positions packed into words, and their slides, as fast as a search needs them.
//!
//! Every row and column is a word with a bit for each blocked cell, so a vehicle's free run is one bit scan each way.

use super::Parking;
use super::rules::{RED, Vehicle};

/// The offsets of all vehicles.
pub type Packed<const WORDS: usize> = [u64; WORDS];

#[derive(Clone, Copy)]
struct Field {
    word: usize,
    shift: u32,
    /// Its lane, and the first of the lanes that cross it, in `lanes`.
    lane: usize,
    crossing: usize,
    vehicle: Vehicle,
}

pub struct Mover {
    fields: Vec<Field>,
    mask: u64,
    /// The rows, then the columns. The exit counts as a wall.
    walls: Vec<u64>,
    lanes: Vec<u64>,
    /// How far along the red car's lane the exit lies, if it does.
    exit: Option<u8>,
}

impl Mover {
    pub fn new(parking: &Parking) -> Self {
        let (lot, asphalt) = (&parking.lot, &parking.lot.asphalt);
        let (width, height) = (asphalt.width() as u8, asphalt.height() as u8);
        let bits = u32::from(width.max(height) - 1).max(1).ilog2() + 1;
        let lane = |is_horizontal, lane| {
            let probe = Vehicle { name: ' ', is_horizontal, lane, length: 0 };
            (0..64)
                .filter(|&along| !asphalt.is_open(probe.cell(along)))
                .fold(0, |blocked, along| blocked | 1_u64 << along)
        };
        let walls: Vec<_> = (0..height).map(|y| lane(true, y)).chain((0..width).map(|x| lane(false, x))).collect();
        let field = |(index, &vehicle): (u32, &Vehicle)| {
            let (own, crossing) = if vehicle.is_horizontal { (0, height.into()) } else { (height.into(), 0) };
            Field {
                word: (index / (64 / bits)) as usize,
                shift: index % (64 / bits) * bits,
                lane: own + usize::from(vehicle.lane),
                crossing,
                vehicle,
            }
        };
        let exit = (0..64).find(|&along| lot.vehicles[RED].cell(along) == lot.exit);
        Self {
            fields: (0..).zip(&lot.vehicles).map(field).collect(),
            mask: (1 << bits) - 1,
            lanes: walls.clone(),
            walls,
            exit,
        }
    }

    pub fn fits_one_word(&self) -> bool {
        self.fields.iter().all(|field| field.word == 0)
    }

    pub fn pack<const WORDS: usize>(&self, offsets: &[u8]) -> Packed<WORDS> {
        let mut packed = [0; WORDS];
        self.fields
            .iter()
            .zip(offsets)
            .for_each(|(field, &offset)| packed[field.word] |= u64::from(offset) << field.shift);
        packed
    }

    #[inline]
    pub fn offset<const WORDS: usize>(&self, packed: &Packed<WORDS>, vehicle: usize) -> u8 {
        let field = &self.fields[vehicle];
        (packed[field.word % WORDS] >> field.shift & self.mask) as u8
    }

    /// Makes `packed` the position that the next three methods speak of.
    #[inline]
    pub fn lay_out<const WORDS: usize>(&mut self, packed: &Packed<WORDS>) {
        self.lanes.copy_from_slice(&self.walls);
        for index in 0..self.fields.len() {
            let (offset, field) = (usize::from(self.offset(packed, index)), &self.fields[index]);
            self.lanes[field.lane] |= u64::MAX >> (64 - field.vehicle.length) << offset;
            for lane in &mut self.lanes[field.crossing + offset..][..field.vehicle.length.into()] {
                *lane |= 1 << field.vehicle.lane;
            }
        }
    }

    /// The cells between the red car and the exit that are blocked, and the slide that would take it there.
    #[inline]
    pub fn way_out<const WORDS: usize>(&self, packed: &Packed<WORDS>) -> Option<(u64, i32)> {
        let (exit, offset) = (i32::from(self.exit?), i32::from(self.offset(packed, RED)));
        let (between, shift) =
            if exit > offset { (offset + 2..exit, exit - offset - 1) } else { (exit + 1..offset, exit - offset) };
        Some((self.lanes[self.fields[RED].lane] >> between.start & ((1 << between.len()) - 1), shift))
    }

    #[inline]
    pub fn can_leave<const WORDS: usize>(&self, packed: &Packed<WORDS>) -> bool {
        self.way_out(packed).is_some_and(|(blocked, _)| blocked == 0)
    }

    /// Visits each position one slide away, with the vehicle that moved, leaving out those of `rested`.
    #[inline]
    pub fn slides<const WORDS: usize>(
        &self,
        packed: &Packed<WORDS>,
        rested: usize,
        mut visit: impl FnMut(Packed<WORDS>, usize),
    ) {
        for (index, field) in self.fields.iter().enumerate().filter(|&(index, _)| index != rested) {
            let (lane, offset) = (self.lanes[field.lane], u32::from(self.offset(packed, index)));
            let end = offset + u32::from(field.vehicle.length);
            let behind = lane.unbounded_shl(64 - offset).leading_zeros().min(offset);
            let ahead = lane.unbounded_shr(end).trailing_zeros().min(64 - end);
            for to in (offset - behind..offset + ahead).map(|to| to + u32::from(to >= offset)) {
                let mut next = *packed;
                next[field.word % WORDS] ^= u64::from(offset ^ to) << field.shift;
                visit(next, index);
            }
        }
    }
}
