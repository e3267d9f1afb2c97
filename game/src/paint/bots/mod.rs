//! The built-in bots.

mod champion;

pub use champion::champion;
use chase_logic::Pos;
use rand::Rng;

use super::Paint;
use super::rules::Step;
use crate::engine::Random;

pub type Strategy = fn(&Paint, &mut Random) -> Step;

pub const BUILT_IN: [(&str, Strategy); 3] = [("random", random), ("greedy", greedy), ("champion", champion)];

/// One of the legal moves with the lowest cost, drawn evenly. With none, the pawn stays.
#[inline]
pub fn cheapest(paint: &Paint, random: &mut Random, cost: impl Fn(Pos) -> u32) -> Step {
    let costs = Step::MOVES.map(|step| paint.destination(step).map_or(u32::MAX, &cost));
    let lowest = costs.into_iter().fold(u32::MAX - 1, u32::min);
    let (mut best, mut count) = ([Step::STAY; 9], 0);
    for (step, cost) in Step::MOVES.into_iter().zip(costs) {
        best[count] = step;
        count += usize::from(cost == lowest);
    }
    if count == 0 { Step::STAY } else { best[random.random_range(0..count as u32) as usize] }
}

pub fn random(paint: &Paint, random: &mut Random) -> Step {
    cheapest(paint, random, |_| 0)
}

pub fn greedy(paint: &Paint, random: &mut Random) -> Step {
    let me = Some(paint.seat());
    let is_gain = |step| paint.destination(step).is_some_and(|cell| paint.owner(cell) != me);
    if Step::MOVES.into_iter().any(is_gain) {
        return cheapest(paint, random, |cell| {
            if paint.owner(cell) == me { 2 } else { u32::from(paint.owner(cell).is_none()) }
        });
    }
    let cells = (0..paint.size).flat_map(|y| (0..paint.size).map(move |x| Pos::new(x, y)));
    let targets: Vec<_> = cells.filter(|&cell| paint.owner(cell) != me && !paint.pawns.contains(&cell)).collect();
    let steps = |from: Pos, to: &Pos| u32::from(from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)));
    cheapest(paint, random, |cell| targets.iter().map(|target| steps(cell, target)).min().unwrap_or(0))
}
