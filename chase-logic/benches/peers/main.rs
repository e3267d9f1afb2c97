//! `chase-logic` beside its peers. `docs/performance.md` gives the method. Arguments pick workloads by name.

mod contestants;
mod workload;

use std::hint::black_box;
use std::time::Instant;

use chase_logic::Pos;
use contestants::{Contestants, Finder, Mover, finders, movers};
use workload::{Map, Workload};

const ROUNDS: usize = 3;

const fn fifth_walled(name: &'static str, side: u16, enemies: usize, maps: u64, queries: usize) -> Workload {
    Workload { name, side, walls: Some(side as usize * side as usize / 5), enemies, maps, turns: 24, queries }
}

const WORKLOADS: [Workload; 4] = [
    Workload { name: "small", side: 30, walls: Some(10), enemies: 10, maps: 200, turns: 24, queries: 100 },
    fifth_walled("medium", 256, 100, 8, 100),
    fifth_walled("large", 1024, 1000, 2, 40),
    Workload { name: "maze", side: 511, walls: None, enemies: 100, maps: 6, turns: 24, queries: 20 },
];

fn chase(mover: &mut Mover, map: &Map, targets: &[Pos]) -> Vec<Pos> {
    let mut enemies = map.enemies.clone();
    targets.iter().for_each(|&target| mover(target, &mut enemies));
    enemies
}

fn lengths(finder: &mut Finder, map: &Map) -> Vec<usize> {
    map.queries.iter().map(|&(from, to)| finder(from, to)).collect()
}

/// One row of the table: who takes part, and a job whose result they must agree on.
struct Row<'a, C, R> {
    label: String,
    maps: &'a [Map],
    contestants: Vec<Contestants<C>>,
    job: fn(&mut C, &Map) -> R,
    operations: usize,
}

trait Race {
    fn check(&mut self);
    /// Returns the label, and how many times as long the fastest peer took.
    fn time(&mut self) -> (String, f64);
}

impl<C, R: PartialEq> Race for Row<'_, C, R> {
    fn check(&mut self) {
        for (map, contestants) in self.maps.iter().zip(&mut self.contestants) {
            let ours = (self.job)(&mut contestants[0].1, map);
            for (name, peer) in &mut contestants[1..] {
                assert!((self.job)(peer, map) == ours, "{name} disagrees on {}", self.label);
            }
        }
    }

    fn time(&mut self) -> (String, f64) {
        let mut totals = vec![0.0; self.contestants[0].len()];
        for (map, contestants) in self.maps.iter().zip(&mut self.contestants) {
            let mut best = vec![f64::MAX; totals.len()];
            for _ in 0..ROUNDS {
                for ((_, contestant), best) in contestants.iter_mut().zip(&mut best) {
                    let start = Instant::now();
                    black_box((self.job)(contestant, black_box(map)));
                    *best = best.min(start.elapsed().as_secs_f64());
                }
            }
            totals.iter_mut().zip(best).for_each(|(total, best)| *total += best);
        }
        let each = 1e6 / (self.maps.len() * self.operations) as f64;
        let times =
            self.contestants[0].iter().zip(&totals).map(|((name, _), total)| format!("{name} {:.2}", total * each));
        println!("{}, in microseconds: {}", self.label, times.collect::<Vec<_>>().join(", "));
        (self.label.clone(), totals[1..].iter().copied().fold(f64::MAX, f64::min) / totals[0])
    }
}

fn rows<'a>(workload: &Workload, maps: &'a [Map]) -> [Box<dyn Race + 'a>; 3] {
    let turns = |kind, job, operations| {
        let contestants = maps.iter().map(|map| movers(&map.grid)).collect();
        Box::new(Row { label: format!("{kind} {}", workload.name), maps, contestants, job, operations })
    };
    let (label, contestants) = (format!("path {}", workload.name), maps.iter().map(|map| finders(&map.grid)).collect());
    [
        turns("jump", |mover, map| chase(mover, map, &map.jumps), maps[0].jumps.len()),
        turns("turn", |mover, map| chase(mover, map, &map.walk), workload.turns),
        Box::new(Row { label, maps, contestants, job: lengths, operations: workload.queries }),
    ]
}

fn nanoseconds_a_cell(side: u16) -> f64 {
    let workload = fifth_walled("scaling", side, 1000, 2, 0);
    let seconds = (0..workload.maps).map(|seed| {
        let map = workload.map(seed);
        let mut ours = movers(&map.grid).swap_remove(0).1;
        let start = Instant::now();
        black_box(chase(&mut ours, &map, &map.walk));
        start.elapsed().as_secs_f64()
    });
    seconds.sum::<f64>() * 1e9 / (workload.maps as f64 * workload.turns as f64 * f64::from(side).powi(2))
}

fn main() {
    let names: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let workloads: Vec<_> = WORKLOADS
        .iter()
        .filter(|workload| names.is_empty() || names.iter().any(|name| name == workload.name))
        .collect();
    let maps: Vec<Vec<_>> =
        workloads.iter().map(|workload| (0..workload.maps).map(|seed| workload.map(seed)).collect()).collect();
    let mut races: Vec<_> = workloads.iter().zip(&maps).flat_map(|(workload, maps)| rows(workload, maps)).collect();
    races.iter_mut().for_each(|race| race.check());
    println!("all contestants agree");
    let (jumps, ratios): (Vec<_>, Vec<_>) =
        races.iter_mut().map(|race| race.time()).partition(|(label, _)| label.starts_with("jump"));
    if names.is_empty() {
        let [small, huge] = [1024, 4096].map(nanoseconds_a_cell);
        println!(
            "a turn, in nanoseconds a cell: {small:.2} at 1024, {huge:.2} at 4096, which is {:.2} times as much",
            huge / small
        );
    }
    for (label, ratio) in jumps {
        println!("with nothing to reuse, {label}: {ratio:.1} times the fastest peer");
    }
    for (label, ratio) in ratios {
        println!("ratio {label} {ratio:.1}");
    }
}
