//! Fair worlds: those that the plain strategy nearly always wins, and that ignoring warnings nearly always loses.
//!
//! The generator scatters a world at random and puts it through trials. A trial flies two simulated clients, one that
//! heeds warnings and one that does not, and each trial joins later than the last, since the mines never rest. A world
//! that fails too often is dropped early for the next. When the budget is spent, the best one so far has to do.

use std::collections::VecDeque;

use rand::Rng;

use super::layout::{FIRST_MINE, Layout};
use super::strategy::Pilot;
use super::vector::Vector;
use super::world::{Object, Player, REPULSORS, SIZE, START, TICKS_PER_WARNING, TOKENS, Touch, World};
use crate::engine::{Random, random_stream};

/// The least distance between any two of the start, the first mine, the repulsors and the tokens.
const SPACING: f64 = 110.0;
/// The least distance between the start and any mine after the first.
const MINE_CLEARANCE: f64 = 3.0 * SPACING;
/// Nothing is scattered nearer than this to an edge.
const MARGIN: u32 = 60;
/// In ticks, which makes 60 seconds.
const LONGEST_RUN: u64 = 3000;
const MOST_LAG: usize = 4;
/// With up to one mine. More mines make each trial dearer, so they get fewer, and half the budget.
const TRIALS: u32 = 240;
const FEWEST_TRIALS: u32 = 40;
/// In ticks of one body.
const BUDGET: u64 = 12_000_000;

pub struct Generated {
    pub layout: Layout,
    /// Set when no fair world was found.
    pub unfair_rates: Option<WinRates>,
}

/// The shares of runs that are won with and without heeding warnings.
#[derive(Clone, Copy)]
pub struct WinRates {
    pub plain: f64,
    pub heedless: f64,
}

/// One client's way of playing.
#[derive(Clone, Copy)]
pub struct Run {
    pub heeds_warnings: bool,
    /// The ticks between a command and its effect.
    pub lag: usize,
    /// The server's tick at joining, which sets the beat of the warnings.
    pub joined: u64,
}

pub struct RunResult {
    pub is_won: bool,
    ticks: u64,
}

impl Run {
    pub fn fly(self, mut world: World) -> RunResult {
        let mut player = Player::NEW;
        let mut pilot = Pilot::NEW;
        let mut delayed_commands = VecDeque::from(vec![None; self.lag]);
        for tick in 0..LONGEST_RUN {
            if self.heeds_warnings
                && (self.joined + tick).is_multiple_of(TICKS_PER_WARNING)
                && let Some(danger) = world.danger(&player)
            {
                pilot.warn(danger);
            }
            pilot.token = Object::Token(player.token);
            delayed_commands.push_back(Some(pilot.next_command()));
            if let Some(command) = delayed_commands.pop_front().flatten() {
                world.steer(&mut player, command);
            }
            world.tick();
            if let Some(touch) = world.advance(&mut player)
                && touch.ends_run()
            {
                return RunResult { is_won: touch == Touch::Won, ticks: tick };
            }
        }
        RunResult { is_won: false, ticks: LONGEST_RUN }
    }
}

/// How a world's trials have gone.
#[derive(Clone, Copy, Default)]
struct Tally {
    trials: u32,
    plain_losses: u32,
    heedless_wins: u32,
}

impl Tally {
    /// The plain strategy loses at most 5%, and ignoring warnings wins at most 10%.
    fn is_fair(self) -> bool {
        20 * self.plain_losses <= self.trials && 10 * self.heedless_wins <= self.trials
    }

    /// Allows for bad luck in the first trials. In the long run it is stricter than fairness, which leaves a margin
    /// for the joining times that are not tried.
    fn is_promising(self) -> bool {
        50 * self.plain_losses <= 75 + self.trials && 16 * self.heedless_wins <= 32 + self.trials
    }

    fn plain_wins(self) -> u32 {
        self.trials - self.plain_losses
    }

    fn win_rates(self) -> WinRates {
        let trials = f64::from(self.trials);
        WinRates {
            plain: 1.0 - f64::from(self.plain_losses) / trials,
            heedless: f64::from(self.heedless_wins) / trials,
        }
    }
}

struct Generator {
    mines: usize,
    random: Random,
    /// What has been spent of the budget.
    work: u64,
}

impl Generator {
    /// Runs trials at ever later joining times, for as long as `goes_on` accepts the tally.
    fn examine(&mut self, layout: &Layout, goes_on: impl Fn(Tally) -> bool) -> Tally {
        let mut world = World::new(layout);
        let mut joined = 0;
        let mut tally = Tally::default();
        while goes_on(tally) {
            let pause = self.random.random_range(1..20 + 2 * u64::from(tally.trials));
            for _ in 0..pause {
                world.tick();
            }
            joined += pause;
            self.work += pause * self.mines as u64;

            tally.trials += 1;
            let plain = Run { heeds_warnings: true, lag: self.random_lag(), joined };
            if !self.wins(plain, &world) {
                tally.plain_losses += 1;
            }
            let heedless = Run { heeds_warnings: false, lag: self.random_lag(), joined };
            if self.wins(heedless, &world) {
                tally.heedless_wins += 1;
            }
        }
        tally
    }

    /// Flies a run, and charges it to the budget.
    fn wins(&mut self, run: Run, world: &World) -> bool {
        let result = run.fly(world.clone());
        let bodies = 1 + self.mines as u64;
        self.work += result.ticks * bodies;
        result.is_won
    }

    fn random_lag(&mut self) -> usize {
        self.random.random_range(0..=MOST_LAG)
    }

    fn random_layout(&mut self) -> Layout {
        let mut taken = vec![START, FIRST_MINE];
        let repulsors: [Vector; REPULSORS] = std::array::from_fn(|_| self.claim_place(&mut taken));
        let tokens: [Vector; TOKENS] = std::array::from_fn(|_| self.claim_place(&mut taken));
        let mines = self.random_mines();
        Layout { repulsors, tokens, mines }
    }

    /// Finds a place well away from all that are taken, and adds it to them.
    fn claim_place(&mut self, taken: &mut Vec<Vector>) -> Vector {
        loop {
            let place = self.random_place();
            if taken.iter().all(|&other| (other - place).squared() >= SPACING.powi(2)) {
                taken.push(place);
                return place;
            }
        }
    }

    fn random_mines(&mut self) -> Vec<Vector> {
        if self.mines == 0 {
            return Vec::new();
        }
        let mut mines = vec![FIRST_MINE];
        while mines.len() < self.mines {
            let place = self.random_place();
            if (place - START).squared() >= MINE_CLEARANCE.powi(2) {
                mines.push(place);
            }
        }
        mines
    }

    fn random_place(&mut self) -> Vector {
        let x = self.random.random_range(MARGIN..SIZE.x as u32 - MARGIN);
        let y = self.random.random_range(MARGIN..SIZE.y as u32 - MARGIN);
        Vector::new(x.into(), y.into())
    }
}

pub fn generate(seed: u64, mines: usize) -> Generated {
    let enough_trials = (TRIALS / mines.max(1) as u32).max(FEWEST_TRIALS);
    let budget = if mines > 1 { BUDGET / 2 } else { BUDGET };
    let mut generator = Generator { mines, random: random_stream(seed, mines as u64), work: 0 };
    let mut best_layout = generator.random_layout();
    let mut most_plain_wins = 0;
    while generator.work < budget {
        let layout = generator.random_layout();
        let tally = generator.examine(&layout, |tally| tally.trials < enough_trials && tally.is_promising());
        if tally.is_promising() && tally.is_fair() {
            return Generated { layout, unfair_rates: None };
        }
        if tally.plain_wins() > most_plain_wins {
            most_plain_wins = tally.plain_wins();
            best_layout = layout;
        }
    }
    let tally = generator.examine(&best_layout, |tally| tally.trials < FEWEST_TRIALS);
    let unfair_rates = if tally.is_fair() { None } else { Some(tally.win_rates()) };
    Generated { layout: best_layout, unfair_rates }
}
