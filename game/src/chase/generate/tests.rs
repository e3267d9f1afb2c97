use chase_logic::{Direction, Pos};
use proptest::prelude::*;

use super::*;
use crate::chase::level;
use crate::testing::seeded;

fn assert_counts(chase: &Chase, parameters: Parameters) {
    let text = level::write(chase);
    let counts = ['o', 'O', 'x', '#', '.'].map(|piece| text.matches(piece).count());
    assert_eq!(counts, [1, 1, parameters.enemies, parameters.walls, parameters.empty_cells()], "{parameters:?}");
}

fn steps_to_goal(chase: &Chase) -> Option<usize> {
    let moves = |&cell: &Pos| Direction::ALL.map(|d| cell.step(d)).into_iter().filter(|&to| chase.terrain.is_floor(to));
    pathfinding::prelude::bfs(&chase.player, moves, |&cell| cell == chase.terrain.goal).map(|path| path.len() - 1)
}

fn assert_random_map(parameters: Parameters, seed: u64) {
    let chase = generate(parameters, seed);
    assert_counts(&chase, parameters);
    assert!(steps_to_goal(&chase).is_some(), "{parameters:?} {seed}");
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
