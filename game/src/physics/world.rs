//! The world as a fixed-step simulation, with the constants of the original Java server.
//!
//! A tick is each player's command, then [`World::tick`], then [`World::advance`] for each player.

use std::time::Duration;

use super::layout::Layout;
use super::vector::Vector;

pub const SIZE: Vector = Vector::new(1024.0, 768.0);
pub const START: Vector = Vector::new(100.0, 100.0);
pub const TICK: Duration = Duration::from_millis(20);
pub const TICKS_PER_WARNING: u64 = 5;
pub const TOKENS: usize = 5;
pub const REPULSOR_REACH: f64 = 80.0;
pub const TOUCH_SQUARED: f64 = 1000.0;
const WARNING_REACH: f64 = 100.0;
const ATTRACTORS: [Vector; 3] = [Vector::new(512.0, 153.0), Vector::new(204.0, 537.0), Vector::new(204.0, 614.0)];
const WANTED_SPEED: f64 = 3.0;
const IMPULSE: f64 = 0.1;

/// Each counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Object {
    Repulsor(usize),
    Token(usize),
    Mine(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Follow(Object),
    Evade(Object),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    pub position: Vector,
    pub velocity: Vector,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Player {
    pub body: Body,
    /// The one that is needed next, from 0.
    pub token: usize,
}

impl Player {
    pub const NEW: Self = Self { body: Body::at(START), token: 0 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    Token(usize),
    WrongToken(usize),
    Mine,
    Won,
}

#[derive(Clone, Debug)]
pub struct World {
    pub repulsors: [Vector; 3],
    pub tokens: [Vector; TOKENS],
    pub mines: Vec<Body>,
}

impl Body {
    pub const fn at(position: Vector) -> Self {
        Self { position, velocity: Vector::new(0.0, 0.0) }
    }

    fn feel(&mut self, repulsors: &[Vector]) {
        for away in repulsors.iter().map(|&repulsor| self.position - repulsor) {
            if away.squared() > 0.0 && away.squared() < REPULSOR_REACH.powi(2) {
                self.velocity += away * (10.0 / away.squared());
            }
        }
    }

    fn move_within_edges(&mut self) {
        let Self { position, velocity } = self;
        for (along, speed, end) in
            [(&mut position.x, &mut velocity.x, SIZE.x), (&mut position.y, &mut velocity.y, SIZE.y)]
        {
            *along += *speed;
            if *along < 0.0 || *along > end {
                *speed = -*speed;
                *along += *speed;
            }
        }
    }
}

impl World {
    pub fn new(layout: &Layout) -> Self {
        Self {
            repulsors: layout.repulsors,
            tokens: layout.tokens,
            mines: layout.mines.iter().copied().map(Body::at).collect(),
        }
    }

    pub fn body(&self, object: Object) -> Option<Body> {
        match object {
            Object::Repulsor(index) => self.repulsors.get(index).copied().map(Body::at),
            Object::Token(index) => self.tokens.get(index).copied().map(Body::at),
            Object::Mine(index) => self.mines.get(index).copied(),
        }
    }

    /// One impulse. An object that is not in this world does nothing.
    pub fn steer(&self, player: &mut Player, command: Command) {
        let (Command::Follow(object) | Command::Evade(object)) = command;
        let Some(target) = self.body(object).filter(|target| target.position != player.body.position) else { return };
        let toward @ Vector { x, y } = target.position - player.body.position;
        let sideways = Vector::new(-x - 4.0 * y, -y + 4.0 * x);
        let heading = match command {
            Command::Follow(_) => toward,
            Command::Evade(_) if sideways.dot(target.velocity) > 0.0 => Vector::new(-x + 4.0 * y, -y - 4.0 * x),
            Command::Evade(_) => sideways,
        };
        let change = heading.with_length(WANTED_SPEED) - player.body.velocity;
        if change.squared() > IMPULSE.powi(2) {
            player.body.velocity += change.with_length(IMPULSE);
        }
    }

    /// Moves the mines.
    pub fn tick(&mut self) {
        for mine in &mut self.mines {
            for pull in ATTRACTORS.map(|attractor| attractor - mine.position) {
                if mine.velocity.squared() > 4.0 * 4.0 {
                    mine.velocity = mine.velocity * 0.94;
                }
                mine.velocity += pull * (5e-9 * pull.squared());
            }
            mine.feel(&self.repulsors);
            mine.position += mine.velocity;
        }
    }

    pub fn advance(&self, player: &mut Player) -> Option<Touch> {
        player.body.feel(&self.repulsors);
        let touch = self.touch(player);
        match touch {
            Some(Touch::Token(_)) => player.token += 1,
            Some(Touch::WrongToken(_)) => *player = Player::NEW,
            _ => {}
        }
        player.body.move_within_edges();
        touch
    }

    fn touch(&self, player: &Player) -> Option<Touch> {
        let touches = |position: Vector| (position - player.body.position).squared() < TOUCH_SQUARED;
        if self.mines.iter().any(|mine| touches(mine.position)) {
            return Some(Touch::Mine);
        }
        (player.token..TOKENS).find(|&token| touches(self.tokens[token])).map(|token| match token {
            _ if token > player.token => Touch::WrongToken(token),
            _ if token == TOKENS - 1 => Touch::Won,
            _ => Touch::Token(token),
        })
    }

    /// The nearest mine in range, or else the nearest token above the current one.
    pub fn danger(&self, player: &Player) -> Option<Object> {
        let mines = self.mines.iter().enumerate().map(|(index, mine)| (Object::Mine(index), mine.position));
        let tokens = (player.token + 1..TOKENS).map(|index| (Object::Token(index), self.tokens[index]));
        nearest_in_range(mines, player).or_else(|| nearest_in_range(tokens, player))
    }
}

fn nearest_in_range(objects: impl Iterator<Item = (Object, Vector)>, player: &Player) -> Option<Object> {
    let distances = objects.map(|(object, position)| (object, (position - player.body.position).squared()));
    distances
        .filter(|&(_, squared)| squared < WARNING_REACH.powi(2))
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(object, _)| object)
}
