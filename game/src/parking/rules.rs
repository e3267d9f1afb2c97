//! The rules of parking.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use chase_logic::{Direction, Grid, Pos};
use thiserror::Error;

use crate::engine::{Level, Rules, Status};
use crate::text::Flaw;

pub const RED: usize = 0;
pub const RED_NAME: char = '*';
/// The events of a win: the red car drives out in this many stages.
pub const DRIVE_OUT_STAGES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vehicle {
    pub name: char,
    pub is_horizontal: bool,
    /// Its row if it is horizontal, and else its column.
    pub lane: u8,
    pub length: u8,
}

impl Vehicle {
    pub fn cell(self, along: u8) -> Pos {
        let (along, lane) = (along.into(), self.lane.into());
        if self.is_horizontal { Pos::new(along, lane) } else { Pos::new(lane, along) }
    }

    /// Toward lower offsets, then toward higher ones.
    pub fn directions(self) -> [Direction; 2] {
        if self.is_horizontal { [Direction::Left, Direction::Right] } else { [Direction::Up, Direction::Down] }
    }

    /// The slide that changes its offset by `shift`.
    pub fn slide(self, shift: i32) -> Slide {
        Slide {
            vehicle: self.name,
            distance: shift.unsigned_abs(),
            direction: self.directions()[usize::from(shift > 0)],
        }
    }
}

/// What never changes in a level. The red car comes first among the vehicles.
#[derive(Debug, PartialEq, Eq)]
pub struct Lot {
    /// Closed for walls and for the exit.
    pub asphalt: Grid,
    pub exit: Pos,
    pub vehicles: Vec<Vehicle>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parking {
    pub lot: Arc<Lot>,
    /// How far along its lane each vehicle starts.
    pub offsets: Vec<u8>,
    /// Only a frame of the winning animation has any left.
    pub drive_out_left: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    pub vehicle: char,
    pub distance: u32,
    pub direction: Direction,
}

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Refusal {
    #[error("there is no vehicle '{0}'")]
    Unknown(char),
    #[error("a vehicle moves only along its length")]
    Sideways,
    #[error("a slide must be at least one cell")]
    Zero,
    #[error("a wall is in the way")]
    Wall,
    #[error("only the red car may use the exit")]
    Exit,
    #[error("the red car is in the way")]
    RedCar,
    #[error("vehicle {0} is in the way")]
    Vehicle(char),
}

impl Parking {
    pub fn new(lot: Lot, offsets: Vec<u8>) -> Self {
        Self { lot: Arc::new(lot), offsets, drive_out_left: 0 }
    }

    pub fn cells(&self, index: usize) -> impl Iterator<Item = Pos> + use<> {
        let (vehicle, offset) = (self.lot.vehicles[index], self.offsets[index]);
        (offset..offset + vehicle.length).map(move |along| vehicle.cell(along))
    }

    pub fn vehicle_at(&self, cell: Pos) -> Option<usize> {
        (0..self.offsets.len()).find(|&index| self.cells(index).any(|own| own == cell))
    }

    pub fn vehicle_named(&self, name: char) -> Result<usize, Refusal> {
        self.lot.vehicles.iter().position(|vehicle| vehicle.name == name).ok_or(Refusal::Unknown(name))
    }

    /// A slide of the red car stops in the exit, however long it was meant to be.
    pub fn slid(&self, slide: Slide) -> Result<Self, Refusal> {
        let index = self.vehicle_named(slide.vehicle)?;
        let vehicle = self.lot.vehicles[index];
        let is_forward =
            vehicle.directions().iter().position(|&way| way == slide.direction).ok_or(Refusal::Sideways)? == 1;
        if slide.distance == 0 {
            return Err(Refusal::Zero);
        }
        let mut next = self.clone();
        for _ in 0..slide.distance {
            let offset = next.offsets[index];
            let entered =
                vehicle.cell(if is_forward { offset + vehicle.length - 1 } else { offset }).step(slide.direction);
            self.check_free(entered, index)?;
            next.offsets[index] = if is_forward { offset + 1 } else { offset - 1 };
            if entered == self.lot.exit {
                break;
            }
        }
        Ok(next)
    }

    fn check_free(&self, cell: Pos, mover: usize) -> Result<(), Refusal> {
        match self.vehicle_at(cell) {
            Some(RED) => Err(Refusal::RedCar),
            Some(other) => Err(Refusal::Vehicle(self.lot.vehicles[other].name)),
            None if cell == self.lot.exit && mover != RED => Err(Refusal::Exit),
            None if cell == self.lot.exit || self.lot.asphalt.is_open(cell) => Ok(()),
            None => Err(Refusal::Wall),
        }
    }
}

impl Rules for Parking {
    const NAME: &'static str = "parking";
    const MUST_WIN_TO_GO_ON: bool = true;
    type Action = Slide;
    type Event = ();
    type Refusal = Refusal;

    fn read(text: &str) -> Result<Vec<Level<Self>>, Flaw> {
        super::level::read(text)
    }

    fn is_campaign_file(name: &str) -> bool {
        let number = name.strip_prefix("level").and_then(|rest| rest.strip_suffix(".txt"));
        number.is_some_and(|number| number.trim_start_matches('_').parse::<u32>().is_ok())
    }

    fn apply(&self, slide: &Slide) -> Result<(Self, Vec<()>), Refusal> {
        let next = self.slid(*slide)?;
        let stages = if next.status() == Status::Won { DRIVE_OUT_STAGES } else { 0 };
        Ok((next, vec![(); stages]))
    }

    fn status(&self) -> Status {
        if self.cells(RED).any(|cell| cell == self.lot.exit) { Status::Won } else { Status::Playing }
    }
}

const DIRECTION_LETTERS: [char; 4] = ['U', 'L', 'D', 'R'];

#[derive(Debug, Error)]
#[error("a slide is a vehicle, a distance and U, D, L or R, such as 'c 2 L'")]
pub struct NotASlide;

impl Slide {
    pub fn reversed(self) -> Self {
        Self { direction: self.direction.opposite(), ..self }
    }
}

impl fmt::Display for Slide {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {} {}", self.vehicle, self.distance, DIRECTION_LETTERS[self.direction as usize])
    }
}

impl FromStr for Slide {
    type Err = NotASlide;

    fn from_str(text: &str) -> Result<Self, NotASlide> {
        let mut characters = text.trim().chars();
        let (vehicle, way) = characters.next().zip(characters.next_back()).ok_or(NotASlide)?;
        let way = DIRECTION_LETTERS.iter().position(|letter| letter.eq_ignore_ascii_case(&way)).ok_or(NotASlide)?;
        let digits = Some(characters.as_str().trim())
            .filter(|digits| !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit()));
        let distance = digits.ok_or(NotASlide)?.parse().unwrap_or(u32::MAX);
        Ok(Self { vehicle: vehicle.to_ascii_lowercase(), distance, direction: Direction::ALL[way] })
    }
}
