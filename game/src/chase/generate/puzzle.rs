//! Maps built around a win.
//!
//! A few *guards* come first, each placed so that it spoils the best win so far and leaves another. The other enemies
//! go on random cells where the last win still plays out. The exact solver then judges the finished map, so its par is
//! known and `solve` is sure to find it. Dull maps are thrown away, against a bar that sinks as the budget is spent.

use chase_logic::{Direction, Pos};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::plan::{positions, walled};
use super::{Difficulty, Map};
use crate::chase::Chase;
use crate::chase::parameters::Parameters;
use crate::chase::solve::{Round, Simulator, shortest};
use crate::engine::{Budget, Random, Spent};

/// Searching a larger field takes longer than a player will wait.
const LARGEST_SIZE: u16 = 160;
const STARTS_PER_TERRAIN: usize = 12;
const TRIES_PER_GUARD: usize = 12;
const SEARCHES_PER_GUARD: usize = 3;
const FILLINGS_PER_WIN: usize = 2;

/// Amounts of work for a field of 30 by 30. They grow with the field.
struct Effort {
    guards: usize,
    guard_search: u64,
    proof: u64,
    /// The interest demanded at first. It sinks by one for each `patience` spent.
    bar: u64,
    patience: u64,
    total: u64,
}

impl Effort {
    fn new(parameters: Parameters, difficulty: Difficulty) -> Self {
        let (guards, guard_search, proof, bar, patience) = match difficulty {
            Difficulty::Hard => (3, 1000, 8000, 10, 4000),
            Difficulty::Normal => (2, 600, 3000, 6, 1300),
            _ => (0, 0, 0, 0, 1),
        };
        let scaled = |units: u64| units * (parameters.cells() as u64 + 30) / 930;
        Self {
            guards: parameters.enemies.min(guards),
            guard_search: scaled(guard_search),
            proof: scaled(proof).min(100_000),
            bar,
            patience: scaled(patience).clamp(1, 50_000),
            total: scaled(1_000_000).min(4 * (parameters.cells() as u64).pow(2)).min(2_000_000),
        }
    }
}

/// The player, then the enemies, with a shortest win for them.
#[derive(Clone)]
struct Draft {
    pieces: Vec<Pos>,
    win: Vec<Direction>,
}

struct Builder<'a> {
    parameters: Parameters,
    difficulty: Difficulty,
    effort: &'a Effort,
    simulator: Simulator,
    /// Every cell that an enemy may stand on.
    ground: Vec<Pos>,
    random: &'a mut Random,
    budget: &'a mut Budget,
}

pub fn generate(parameters: Parameters, difficulty: Difficulty, random: &mut Random) -> Option<Map> {
    let size = u32::from(parameters.size);
    let least_steps = size.div_ceil(if difficulty == Difficulty::Easy { 3 } else { 2 });
    let has_room = parameters.empty_cells() + 1 >= least_steps as usize;
    if parameters.size > LARGEST_SIZE || !has_room || (parameters.enemies == 0 && difficulty > Difficulty::Easy) {
        return None;
    }
    let effort = &Effort::new(parameters, difficulty);
    let budget = &mut Budget::new(effort.total);
    loop {
        budget.spend(4 * parameters.cells()).ok()?;
        let simulator = Simulator::new(walled(parameters, least_steps, random).build().terrain);
        let ground: Vec<_> = positions(parameters.size).filter(|&pos| simulator.terrain.ground.is_open(pos)).collect();
        let is_start = |&pos: &Pos| (least_steps..=least_steps * 3 / 2).contains(&simulator.steps_to_goal(pos));
        let starts: Vec<_> = ground.iter().copied().filter(is_start).collect();
        let starts: Vec<_> = starts.choose_multiple(random, STARTS_PER_TERRAIN).copied().collect();
        let mut builder = Builder { parameters, difficulty, effort, simulator, ground, random, budget };
        for player in starts {
            if let Some(Draft { mut pieces, win }) = builder.build(player).ok()? {
                let chase = Chase { terrain: builder.simulator.terrain, player, enemies: pieces.split_off(1).into() };
                return Some(Map { chase, difficulty, par: Some(win.len()) });
            }
        }
    }
}

impl Builder<'_> {
    fn build(&mut self, player: Pos) -> Result<Option<Draft>, Spent> {
        let mut draft = Draft { pieces: vec![player], win: self.simulator.straight_walk(player) };
        if self.difficulty == Difficulty::Easy {
            return self.fill(draft);
        }
        for _ in 0..self.effort.guards {
            self.add_guard(&mut draft)?;
        }
        if !self.is_worthy(&draft)? {
            return Ok(None);
        }
        for _ in 0..FILLINGS_PER_WIN {
            let Some(Draft { pieces, .. }) = self.fill(draft.clone())? else { break };
            let Some(finished) = self.solved(pieces, self.effort.proof) else { continue };
            if self.is_worthy(&finished)? {
                return Ok(Some(finished));
            }
        }
        Ok(None)
    }

    fn solved(&mut self, pieces: Vec<Pos>, units: u64) -> Option<Draft> {
        let win = self.budget.within(units, |budget| shortest(&mut self.simulator, &pieces, budget)).ok()??;
        Some(Draft { pieces, win })
    }

    fn add_guard(&mut self, draft: &mut Draft) -> Result<(), Spent> {
        let mut searches = SEARCHES_PER_GUARD;
        for _ in 0..TRIES_PER_GUARD {
            let Some(guard) = self.cell_near_the_win(draft) else { continue };
            let pieces = [&draft.pieces[..], &[guard]].concat();
            if self.simulator.wins(&pieces, &draft.win, self.budget)? {
                continue;
            }
            if let Some(guarded) = self.solved(pieces, self.effort.guard_search) {
                *draft = guarded;
                break;
            }
            searches -= 1;
            if searches == 0 {
                break;
            }
        }
        Ok(())
    }

    /// A free cell from which an enemy could meet the player somewhere along the win.
    fn cell_near_the_win(&mut self, draft: &Draft) -> Option<Pos> {
        let moves = self.random.random_range(1..=draft.win.len());
        let meeting = draft.win[..moves].iter().fold(draft.pieces[0], |cell, &direction| cell.step(direction));
        let reach = (moves as i16).min(self.parameters.size as i16 / 5 + 1);
        let [x, y] =
            [meeting.x, meeting.y].map(|along| along.wrapping_add_signed(self.random.random_range(-reach..=reach)));
        Some(Pos::new(x, y))
            .filter(|&cell| self.simulator.terrain.ground.is_open(cell) && !draft.pieces.contains(&cell))
    }

    /// Adds the remaining enemies, first those that must start nearer the goal than the player.
    fn fill(&mut self, mut draft: Draft) -> Result<Option<Draft>, Spent> {
        self.budget.spend(self.ground.len())?;
        self.ground.shuffle(self.random);
        let must_be_ahead = if self.difficulty == Difficulty::Easy { 0 } else { self.parameters.enemies.div_ceil(3) };
        let player_steps = self.simulator.steps_to_goal(draft.pieces[0]);
        let is_ahead = |simulator: &Simulator, cell| simulator.steps_to_goal(cell) < player_steps;
        let mut ahead = draft.pieces.iter().filter(|&&cell| is_ahead(&self.simulator, cell)).count();
        for &cell in &self.ground {
            let missing = self.parameters.enemies + 1 - draft.pieces.len();
            if missing == 0 {
                break;
            }
            let counts = is_ahead(&self.simulator, cell);
            if (!counts && ahead < must_be_ahead) || draft.pieces.contains(&cell) {
                continue;
            }
            draft.pieces.push(cell);
            if self.simulator.wins(&draft.pieces, &draft.win, self.budget)? {
                ahead += usize::from(counts);
            } else {
                draft.pieces.pop();
            }
        }
        Ok((draft.pieces.len() > self.parameters.enemies && ahead >= must_be_ahead).then_some(draft))
    }

    fn is_worthy(&mut self, draft: &Draft) -> Result<bool, Spent> {
        let is_direct = draft.win.len() == self.simulator.steps_to_goal(draft.pieces[0]) as usize;
        if (is_direct && self.difficulty == Difficulty::Hard)
            || self.simulator.cautious_walk_wins(&draft.pieces, self.budget)?
        {
            return Ok(false);
        }
        let bar = self.effort.bar.saturating_sub((self.effort.total - self.budget.units_left()) / self.effort.patience);
        Ok(self.interest(draft)? >= bar)
    }

    /// A point for each separate moment of the win at which the obvious move is the wrong one, while carrying on
    /// without thought would still lose, two for each separate retreat from the goal, and two if such a moment
    /// falls in the second half, so that the game does not end in a long idle walk.
    fn interest(&mut self, draft: &Draft) -> Result<u64, Spent> {
        let mut position = draft.pieces.clone();
        let (mut points, mut was_surprising, mut was_retreating) = (0, false, false);
        let mut last_surprise = 0;
        for (moves, &direction) in draft.win.iter().enumerate() {
            let is_surprising = self.simulator.cautious_move(&position) != Some(direction);
            if is_surprising && !was_surprising {
                if self.simulator.cautious_walk_wins(&position, self.budget)? {
                    break;
                }
                (points, last_surprise) = (points + 1, moves);
            }
            let steps = [position[0], position[0].step(direction)].map(|cell| self.simulator.steps_to_goal(cell));
            let is_retreating = steps[1] > steps[0];
            points += 2 * u64::from(is_retreating && !was_retreating);
            (was_surprising, was_retreating) = (is_surprising, is_retreating);
            if self.simulator.play(&mut position, direction, self.budget)? != Round::GoesOn {
                break;
            }
        }
        Ok(points + 2 * u64::from(2 * last_surprise >= draft.win.len()))
    }
}
