//! Fair worlds: those that the plain strategy nearly always wins, and that ignoring warnings nearly always loses.

use std::collections::VecDeque;

use rand::Rng;

use super::layout::{FIRST_MINE, Layout};
use super::strategy::Pilot;
use super::vector::Vector;
use super::world::{Object, Player, SIZE, START, TICKS_PER_WARNING, TOKENS, Touch, World};
use crate::engine::{Random, random_stream};

const SPACING: f64 = 110.0;
const MARGIN: u32 = 60;
/// 60 seconds.
const LONGEST_RUN: u64 = 3000;
const MOST_LAG: usize = 4;
/// With up to one mine. More mines make each trial dearer, so they get fewer, and half the budget.
const TRIALS: u32 = 240;
const FEWEST_TRIALS: u32 = 40;
/// In ticks of one body.
const BUDGET: u64 = 12_000_000;

pub struct Generated {
    pub layout: Layout,
    /// Set when no fair world was found: the shares of runs that are won with and without heeding warnings.
    pub unfair_rates: Option<[f64; 2]>,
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

impl Run {
    /// Returns whether it wins, and the ticks that it took.
    pub fn fly(self, mut world: World) -> (bool, u64) {
        let (mut player, mut pilot, mut in_flight) = (Player::NEW, Pilot::NEW, VecDeque::from(vec![None; self.lag]));
        for tick in 0..LONGEST_RUN {
            if self.heeds_warnings
                && (self.joined + tick).is_multiple_of(TICKS_PER_WARNING)
                && let Some(danger) = world.danger(&player)
            {
                pilot.warn(danger);
            }
            pilot.token = Object::Token(player.token);
            in_flight.push_back(Some(pilot.next_command()));
            in_flight.pop_front().flatten().into_iter().for_each(|command| world.steer(&mut player, command));
            world.tick();
            if let Some(end @ (Touch::Won | Touch::Mine)) = world.advance(&mut player) {
                return (end == Touch::Won, tick);
            }
        }
        (false, LONGEST_RUN)
    }
}

/// Flies both kinds of client at ever later joining times, until `goes_on` declines the trials and failures so far.
/// Returns those: the plain strategy's losses and the heedless one's wins.
fn examine(
    layout: &Layout,
    random: &mut Random,
    work: &mut u64,
    goes_on: impl Fn(u32, [u32; 2]) -> bool,
) -> (u32, [u32; 2]) {
    let (mut world, mut joined, mut trials, mut failures) = (World::new(layout), 0, 0, [0; 2]);
    while goes_on(trials, failures) {
        let pause = random.random_range(1..20 + 2 * u64::from(trials));
        (0..pause).for_each(|_| world.tick());
        (joined, trials) = (joined + pause, trials + 1);
        *work += pause * layout.mines.len() as u64;
        for (failures, heeds_warnings) in failures.iter_mut().zip([true, false]) {
            let (wins, ticks) =
                Run { heeds_warnings, lag: random.random_range(0..=MOST_LAG), joined }.fly(world.clone());
            *failures += u32::from(wins != heeds_warnings);
            *work += ticks * (1 + layout.mines.len() as u64);
        }
    }
    (trials, failures)
}

fn scattered(mines: usize, random: &mut Random) -> Layout {
    let mut any = || {
        Vector::new(
            random.random_range(MARGIN..SIZE.x as u32 - MARGIN).into(),
            random.random_range(MARGIN..SIZE.y as u32 - MARGIN).into(),
        )
    };
    let mut places = vec![START, FIRST_MINE];
    while places.len() < 2 + 3 + TOKENS {
        let place = any();
        places.extend(places.iter().all(|&other| (other - place).squared() >= SPACING.powi(2)).then_some(place));
    }
    let extra = std::iter::repeat_with(any).filter(|&place| (place - START).squared() >= (3.0 * SPACING).powi(2));
    Layout {
        repulsors: std::array::from_fn(|index| places[2 + index]),
        tokens: std::array::from_fn(|index| places[5 + index]),
        mines: [FIRST_MINE].into_iter().chain(extra).take(mines).collect(),
    }
}

/// A world is dropped as soon as it fails more often than a fair one plausibly would, with a margin for joining times
/// that are not tried.
pub fn generate(seed: u64, mines: usize) -> Generated {
    let (random, mut work) = (&mut random_stream(seed, mines as u64), 0);
    let is_promising = |trials, [losses, wins]: [u32; 2]| 50 * losses <= 75 + trials && 16 * wins <= 32 + trials;
    let mut best = (0, scattered(mines, random));
    let (enough, budget) =
        ((TRIALS / mines.max(1) as u32).max(FEWEST_TRIALS), if mines > 1 { BUDGET / 2 } else { BUDGET });
    while work < budget {
        let layout = scattered(mines, random);
        let (trials, failures) =
            examine(&layout, random, &mut work, |trials, failures| trials < enough && is_promising(trials, failures));
        if is_promising(trials, failures) && 20 * failures[0] <= trials && 10 * failures[1] <= trials {
            return Generated { layout, unfair_rates: None };
        }
        if trials - failures[0] > best.0 {
            best = (trials - failures[0], layout);
        }
    }
    let (trials, failures) = examine(&best.1, random, &mut work, |trials, _| trials < FEWEST_TRIALS);
    let [losses, wins] = failures.map(|count| f64::from(count) / f64::from(trials));
    Generated { layout: best.1, unfair_rates: (losses > 0.05 || wins > 0.1).then_some([1.0 - losses, wins]) }
}
