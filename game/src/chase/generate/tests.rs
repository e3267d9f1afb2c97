use std::collections::HashMap;

use chase_logic::{Direction, Pos};
use pathfinding::prelude::dijkstra_reach;
use proptest::prelude::*;

use super::*;
use crate::chase::level;
use crate::engine::{Budget, Puzzle, Rules, Status, Verdict, Walk, solve};
use crate::testing::{played, seeded};

fn assert_counts(chase: &Chase, parameters: Parameters) {
    let text = level::write(chase);
    let counts = ['o', 'O', 'x', '#', '.'].map(|piece| text.matches(piece).count());
    assert_eq!(counts, [1, 1, parameters.enemies, parameters.walls, parameters.empty_cells()], "{parameters:?}");
}

/// Each cell's steps to the goal, by a search that shares nothing with the generator.
fn steps_to_goal(chase: &Chase) -> HashMap<Pos, usize> {
    let moves =
        |&cell: &Pos| Direction::ALL.map(|d| (cell.step(d), 1)).into_iter().filter(|to| chase.terrain.is_floor(to.0));
    dijkstra_reach(&chase.terrain.goal, moves).map(|reached| (reached.node, reached.total_cost)).collect()
}

/// The cautious walk, or with `careless` the straight one, through the game's own rules.
fn walk_wins(start: &Chase, steps: &HashMap<Pos, usize>, careless: bool) -> bool {
    let mut chase = start.clone();
    for _ in 0..4 * start.terrain.ground.width() {
        let after = |direction| chase.apply(&Walk(direction)).ok().map(|(next, _)| next);
        let survives =
            |&direction: &Direction| after(direction).is_some_and(|next| !next.enemies.contains(&next.player));
        let rank = |&direction: &Direction| {
            let cell = chase.player.step(direction);
            (steps.get(&cell).copied().unwrap_or(usize::MAX), cell.squared_distance(start.terrain.goal))
        };
        let choice = Direction::ALL.into_iter().filter(|direction| careless || survives(direction)).min_by_key(rank);
        let Some(next) = choice.and_then(after) else { return false };
        chase = next;
        if chase.status() != Status::Playing {
            break;
        }
    }
    chase.status() == Status::Won
}

/// Holds a map to the definition of the difficulty that it claims, and returns that.
fn checked(parameters: Parameters, wanted: Difficulty, seed: u64) -> Difficulty {
    let Map { chase, difficulty, par } = generate(parameters, wanted, seed);
    let context = format!("{parameters:?} {wanted} {seed}");
    assert_counts(&chase, parameters);
    let verdict = solve(&chase, Budget::new(Chase::DEFAULT_BUDGET));
    assert!(par.is_some() && verdict.par() == par, "{context}");
    let Verdict::Solved(solution) = verdict else { unreachable!() };
    assert_eq!(played(&chase, solution.moves).status(), Status::Won, "{context}");
    let steps = steps_to_goal(&chase);
    let (distance, size) = (steps[&chase.player], usize::from(parameters.size));
    let ahead = chase.enemies.iter().filter(|enemy| steps.get(enemy).is_some_and(|&enemy| enemy < distance)).count();
    let is_normal = || 2 * distance >= size && 3 * ahead >= parameters.enemies && !walk_wins(&chase, &steps, false);
    let meets_definition = match difficulty {
        Difficulty::Random => false,
        Difficulty::Short => walk_wins(&chase, &steps, true),
        Difficulty::Easy => 3 * distance >= size && walk_wins(&chase, &steps, true),
        Difficulty::Normal => is_normal(),
        Difficulty::Hard => is_normal() && par > Some(distance),
    };
    assert!(meets_definition, "{context}");
    difficulty
}

fn assert_no_stepping_down(default_seeds: u64, other_seeds: u64) {
    for difficulty in [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard] {
        (0..default_seeds).for_each(|seed| assert_eq!(checked(Parameters::DEFAULT, difficulty, seed), difficulty));
    }
    for (size, enemies, walls) in [(10, 3, 10), (30, 10, 300), (30, 50, 100)] {
        let parameters = Parameters { size, enemies, walls };
        (0..other_seeds).for_each(|seed| assert_eq!(checked(parameters, Difficulty::Normal, seed), Difficulty::Normal));
    }
}

fn assert_every_triple_can_be_won(sizes: std::ops::RangeInclusive<u16>) {
    for (seed, parameters) in (0..).zip(sizes.flat_map(Parameters::all)) {
        checked(parameters, Difficulty::Normal, seed);
    }
}

#[test]
fn maps_meet_their_definitions() {
    assert_no_stepping_down(30, 10);
}

#[test]
#[ignore = "slow"]
fn slow_a_thousand_maps_of_each_difficulty_meet_their_definitions() {
    assert_no_stepping_down(1000, 200);
}

#[test]
fn every_legal_triple_of_a_small_size_can_be_won() {
    assert_every_triple_can_be_won(2..=5);
}

#[test]
#[ignore = "slow"]
fn slow_every_legal_triple_up_to_size_ten_can_be_won() {
    assert_every_triple_can_be_won(6..=10);
}

#[test]
fn large_and_crowded_fields_can_be_won() {
    for (size, enemies, walls, reached) in [
        (100, 100, 2000, Difficulty::Normal),
        (100, 9000, 900, Difficulty::Short),
        (30, 0, 10, Difficulty::Easy),
        (300, 100, 20_000, Difficulty::Easy),
        (300, 44_999, 44_999, Difficulty::Short),
    ] {
        assert_eq!(checked(Parameters { size, enemies, walls }, Difficulty::Normal, 1), reached);
    }
}

#[test]
fn the_catalogue_of_seeds_does_not_change() {
    let mut catalogue = Vec::new();
    for difficulty in [Difficulty::Random, Difficulty::Easy, Difficulty::Normal, Difficulty::Hard] {
        for (parameters, seed) in [(Parameters::DEFAULT, 1), (Parameters { size: 10, enemies: 3, walls: 10 }, u64::MAX)]
        {
            let Map { chase, par, .. } = generate(parameters, difficulty, seed);
            let par = par.map_or("unknown".into(), |par| par.to_string());
            catalogue.push(format!("; {difficulty}, seed {seed}, par {par}\n{}", level::write(&chase)));
        }
    }
    insta::assert_snapshot!(catalogue.join("\n"));
}

fn assert_random_map(parameters: Parameters, seed: u64) {
    let chase = generate(parameters, Difficulty::Random, seed).chase;
    assert_counts(&chase, parameters);
    assert!(steps_to_goal(&chase).contains_key(&chase.player), "{parameters:?} {seed}");
}

#[test]
fn every_legal_triple_of_a_small_size_gives_a_random_map() {
    for (seed, parameters) in (0..).zip((2..=6).flat_map(Parameters::all)) {
        assert_random_map(parameters, seed);
    }
}

#[test]
fn full_fields_give_a_random_map() {
    for enemies in [0, 1, 5000, 9998] {
        assert_random_map(Parameters { size: 100, enemies, walls: 9998 - enemies }, 7);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_random_map_has_its_counts_and_a_reachable_goal(size in 2..40_u16, filled in 0.0..=1.0, walled in 0.0..=1.0, seed: u64) {
        let pieces = f64::from(size * size - 2) * filled;
        let walls = (pieces * walled) as usize;
        assert_random_map(Parameters { size, enemies: pieces as usize - walls, walls }, seed);
    }
}
