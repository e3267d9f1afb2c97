//! What a game needs to have running, walks to a cell, and trails.

use chase_logic::{Direction, DistanceField, Grid, Pos};

use crate::engine::{Budget, Rules, Status};

/// A longer walk is looked into only this far.
const LONGEST_FORECAST: usize = 500;

/// For a game in which one piece walks over a grid.
pub struct Walking<G: Rules> {
    pub step: fn(Direction) -> G::Action,
    pub player: fn(&G) -> Pos,
    pub enemies: fn(&G) -> &[Pos],
    /// Open for everything but walls.
    pub floor: fn(&G) -> &Grid,
    /// Whether a walk may lead over this cell without being asked to: it pushes, opens and sets off nothing.
    pub is_passable: fn(&G, Pos) -> bool,
    /// What is worth pointing at, given whether a piece is in hand.
    pub places: fn(&G, bool) -> Vec<Pos>,
    /// Whether a run goes round the bends of a corridor, and stops where a way branches off.
    pub follows_corridors: bool,
}

/// What would come of a walk to a cell.
pub struct Forecast {
    /// Without the player's own cell. Empty if there is no way there.
    pub route: Vec<Pos>,
    /// How many of its steps would be taken.
    pub steps: usize,
    pub end: WalkEnd,
    /// After those steps.
    pub enemies: Vec<Pos>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WalkEnd {
    Arrives,
    Wins,
    /// The next step would lose.
    Deadly,
    Refused(String),
    OutOfSight,
}

/// The position after a step, unless a walk must stop before it.
pub fn try_step<G: Rules>(position: &G, action: &G::Action) -> Result<G, WalkEnd> {
    match position.apply(action) {
        Ok((next, _)) if next.status().is_lost() => Err(WalkEnd::Deadly),
        Ok((next, _)) => Ok(next),
        Err(refusal) => Err(WalkEnd::Refused(refusal.to_string())),
    }
}

impl<G: Rules> Walking<G> {
    /// A shortest way around whatever stands still, that bends as seldom as it can see to. It ignores enemies, so it
    /// gives nothing away.
    pub fn route(&self, position: &G, target: Pos) -> Vec<Direction> {
        let floor = (self.floor)(position);
        let mut cell = (self.player)(position);
        let is_open =
            |other| other == cell || (self.is_passable)(position, other) || other == target && floor.is_open(other);
        let field = DistanceField::new(&Grid::from_fn(floor.width(), floor.height(), is_open), target);
        let mut route: Vec<Direction> = Vec::new();
        while let Some(next) = field.next_step(cell) {
            let straight_on =
                route.last().copied().filter(|&last| field.distance(cell.step(last)) == field.distance(next));
            let Some(direction) = straight_on.or(Direction::between(cell, next)) else { break };
            route.push(direction);
            cell = cell.step(direction);
        }
        route
    }

    /// The places that the player can walk to, the nearest first. With a piece in hand, the others follow.
    pub fn places_in_order(&self, position: &G, is_holding: bool) -> Vec<Pos> {
        let floor = (self.floor)(position);
        let player = (self.player)(position);
        let is_open = |cell| cell == player || (self.is_passable)(position, cell);
        let field = DistanceField::new(&Grid::from_fn(floor.width(), floor.height(), is_open), player);
        let steps_to_beside =
            |place: Pos| Direction::ALL.into_iter().filter_map(|way| field.distance(place.step(way))).min();
        let mut places = (self.places)(position, is_holding);
        places.retain(|&place| is_holding || (place != player && steps_to_beside(place).is_some()));
        places.sort_by_cached_key(|&place| (steps_to_beside(place).unwrap_or(u32::MAX), place));
        places.dedup();
        places
    }

    /// Where a run goes on after a step that way, if it does.
    pub fn onward(&self, position: &G, last: Direction) -> Option<Direction> {
        let floor = (self.floor)(position);
        let cell = (self.player)(position);
        let is_passable = |way: &Direction| (self.is_passable)(position, cell.step(*way));
        if !self.follows_corridors {
            return Some(last).filter(is_passable);
        }
        let before = cell.step(last.opposite());
        let sideways = Direction::ALL.into_iter().filter(|&way| way != last && way != last.opposite());
        let openings: Vec<_> = sideways.filter(|&way| floor.is_open(cell.step(way))).collect();
        let is_new = |&way: &Direction| !floor.is_open(before.step(way));
        match openings[..] {
            [bend] if is_new(&bend) && !floor.is_open(cell.step(last)) => Some(bend).filter(is_passable),
            _ if openings.iter().any(is_new) => None,
            _ => Some(last).filter(is_passable),
        }
    }

    pub fn forecast(&self, mut position: G, target: Pos, budget: &Budget) -> Forecast {
        let directions = self.route(&position, target);
        let mut cell = (self.player)(&position);
        let mut forecast = Forecast { route: Vec::new(), steps: 0, end: WalkEnd::Arrives, enemies: Vec::new() };
        for &direction in &directions {
            cell = cell.step(direction);
            forecast.route.push(cell);
        }
        for direction in directions {
            if forecast.steps == LONGEST_FORECAST || budget.is_cancelled() {
                forecast.end = WalkEnd::OutOfSight;
                break;
            }
            match try_step(&position, &(self.step)(direction)) {
                Ok(next) => position = next,
                Err(end) => {
                    forecast.end = end;
                    break;
                }
            }
            forecast.steps += 1;
            if position.status() == Status::Won {
                forecast.end = WalkEnd::Wins;
                break;
            }
        }
        forecast.enemies = (self.enemies)(&position).to_vec();
        forecast
    }

    /// The player's cell at the start and after each action, until the budget is cancelled.
    pub fn trail(&self, start: &G, actions: &[G::Action], budget: &Budget) -> Vec<Pos> {
        let mut position = start.clone();
        let mut cells = vec![(self.player)(start)];
        for action in actions.iter().take_while(|_| !budget.is_cancelled()) {
            let Ok((next, _)) = position.apply(action) else { break };
            position = next;
            cells.push((self.player)(&position));
        }
        cells
    }
}
