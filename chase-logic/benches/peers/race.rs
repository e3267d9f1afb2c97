//! Checking and timing all contestants on one job.

use std::fmt;
use std::hint::black_box;
use std::time::Instant;

use chase_logic::Pos;

use crate::contestants::{Contestant, PathFinder, TurnPlayer, path_finders, turn_players};
use crate::workload::{Map, Workload};

/// The best of this many counts.
pub const ROUNDS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Turns after a target that lands anywhere.
    Jump,
    /// Turns after a target that walks.
    Turn,
    Path,
}

#[derive(Clone, Copy)]
pub struct Label {
    pub kind: Kind,
    workload: &'static str,
}

impl fmt::Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            Kind::Jump => "jump",
            Kind::Turn => "turn",
            Kind::Path => "path",
        };
        write!(formatter, "{kind} {}", self.workload)
    }
}

pub struct Outcome {
    pub label: Label,
    /// How many times as long the fastest peer took.
    pub ratio: f64,
}

pub trait Race {
    /// Panics if a peer's result differs from ours.
    fn check(&mut self);
    /// Prints each contestant's time.
    fn time(&mut self) -> Outcome;
}

/// One row of the table: who takes part, and a job whose result they must agree on.
struct Row<'a, F, R> {
    label: Label,
    maps: &'a [Map],
    /// A set for each map.
    contestants: Vec<Vec<Contestant<F>>>,
    job: fn(&mut F, &Map) -> R,
    /// The turns or paths in one job.
    operations: usize,
}

impl<F, R> Row<'_, F, R> {
    /// Each contestant's best time, summed over the maps. They take turns, so that all meet the same noise.
    fn total_seconds(&mut self) -> Vec<f64> {
        let mut totals = vec![0.0; self.contestants[0].len()];
        for (map, contestants) in self.maps.iter().zip(&mut self.contestants) {
            let mut best = vec![f64::MAX; totals.len()];
            for _ in 0..ROUNDS {
                for (contestant, best) in contestants.iter_mut().zip(&mut best) {
                    let start = Instant::now();
                    black_box((self.job)(&mut contestant.run, black_box(map)));
                    *best = best.min(start.elapsed().as_secs_f64());
                }
            }
            for (total, best) in totals.iter_mut().zip(best) {
                *total += best;
            }
        }
        totals
    }
}

impl<F, R: PartialEq> Race for Row<'_, F, R> {
    fn check(&mut self) {
        for (map, contestants) in self.maps.iter().zip(&mut self.contestants) {
            let ours = (self.job)(&mut contestants[0].run, map);
            for peer in &mut contestants[1..] {
                let theirs = (self.job)(&mut peer.run, map);
                assert!(theirs == ours, "{} disagrees on {}", peer.name, self.label);
            }
        }
    }

    fn time(&mut self) -> Outcome {
        let totals = self.total_seconds();
        let operations = (self.maps.len() * self.operations) as f64;
        let mut times = Vec::new();
        for (contestant, seconds) in self.contestants[0].iter().zip(&totals) {
            times.push(format!("{} {:.2}", contestant.name, seconds * 1e6 / operations));
        }
        println!("{}, in microseconds: {}", self.label, times.join(", "));
        let fastest_peer = totals[1..].iter().copied().fold(f64::MAX, f64::min);
        Outcome { label: self.label, ratio: fastest_peer / totals[0] }
    }
}

pub fn races<'a>(workload: &Workload, maps: &'a [Map]) -> [Box<dyn Race + 'a>; 3] {
    let label = |kind| Label { kind, workload: workload.name };
    let jumps = Row {
        label: label(Kind::Jump),
        maps,
        contestants: maps.iter().map(|map| turn_players(&map.grid)).collect(),
        job: |player, map| chase(player, map, &map.jumps),
        operations: maps[0].jumps.len(),
    };
    let turns = Row {
        label: label(Kind::Turn),
        maps,
        contestants: maps.iter().map(|map| turn_players(&map.grid)).collect(),
        job: |player, map| chase(player, map, &map.walk),
        operations: workload.turns,
    };
    let paths = Row {
        label: label(Kind::Path),
        maps,
        contestants: maps.iter().map(|map| path_finders(&map.grid)).collect(),
        job: path_lengths,
        operations: workload.queries,
    };
    [Box::new(jumps), Box::new(turns), Box::new(paths)]
}

/// Where the enemies stand after one turn for each target.
pub fn chase(play_turn: &mut TurnPlayer, map: &Map, targets: &[Pos]) -> Vec<Pos> {
    let mut enemies = map.enemies.clone();
    for &target in targets {
        play_turn(target, &mut enemies);
    }
    enemies
}

fn path_lengths(find_path: &mut PathFinder, map: &Map) -> Vec<usize> {
    map.queries.iter().map(|&(from, to)| find_path(from, to)).collect()
}
