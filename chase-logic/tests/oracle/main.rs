//! Every search and turn against plain versions built on the `pathfinding` crate.

mod board;
mod plain;

use board::{SIDES, SMALL_SIDES, boards};
use chase_logic::{Direction, DistanceField, Grid, Pos, Pursuit, Router, Stance, Turn, next_step};
use plain::taken;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::Rng;
use rand::seq::IndexedRandom;

fn steps_of(path: &[Pos]) -> u32 {
    path.len() as u32 - 1
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_field_holds_every_distance(mut board in boards(SIDES)) {
        let target = board.any_cell();
        let field = DistanceField::new(&board.grid, target);
        let expected = plain::distances(&board.grid, target);
        for cell in board.cells_and_margin() {
            prop_assert_eq!(field.distance(cell), expected.get(&cell).copied());
        }
    }

    #[test]
    fn a_field_after_a_step_equals_a_new_one(mut board in boards(SIDES)) {
        let start = board.any_cell();
        let field = DistanceField::new(&board.grid, start);
        for direction in Direction::ALL {
            let target = start.step(direction);
            let stepped = field.after_step(target);
            prop_assert_eq!(stepped.is_some(), board.grid.is_open(start) && board.grid.is_open(target));
            let Some(stepped) = stepped else { continue };
            let new = DistanceField::new(&board.grid, target);
            for cell in board.cells_and_margin() {
                prop_assert_eq!(stepped.distance(cell), new.distance(cell));
                prop_assert_eq!(stepped.next_step(cell), new.next_step(cell));
            }
        }
    }

    #[test]
    fn paths_are_walkable_and_shortest(mut board in boards(SIDES)) {
        let mut router = Router::new(&board.grid);
        for _ in 0..8 {
            let from = board.any_cell();
            let to = board.any_cell();
            let path = router.shortest_path(from, to);
            prop_assert_eq!(path.map(steps_of), plain::steps_between(&board.grid, &[], from, to));
            let Some(path) = path else { continue };
            prop_assert_eq!(path.first(), Some(&from));
            prop_assert_eq!(path.last(), Some(&to));
            for pair in path.windows(2) {
                prop_assert!(plain::moves(&board.grid, &[], pair[0]).contains(&pair[1]));
            }
        }
    }

    #[test]
    fn a_lone_enemy_takes_the_next_step(mut board in boards(SIDES)) {
        let from = board.any_cell();
        let target = board.any_cell();
        let mut lone = [from];
        plain::turn(&board.grid, target, Stance::Chase, &mut lone);
        let expected = (lone[0] != from).then_some(lone[0]);
        prop_assert_eq!(next_step(&board.grid, from, target), expected);
    }

    #[test]
    fn a_turn_follows_the_rules_in_every_stance(mut board in boards(SIDES)) {
        let mut turn = Turn::default();
        for stance in [Stance::Chase, Stance::Swarm, Stance::Flee] {
            let target = board.any_cell();
            let mut enemies = board.enemies();
            let mut expected = enemies.clone();
            let steps = turn.play(&DistanceField::new(&board.grid, target), stance, &mut enemies);
            prop_assert_eq!(taken(steps), plain::turn(&board.grid, target, stance, &mut expected));
            prop_assert_eq!(enemies, expected);
        }
    }

    #[test]
    fn a_pursuit_follows_a_target_that_walks_waits_and_jumps(mut board in boards(SIDES)) {
        let mut pursuit = Pursuit::new(&board.grid);
        let mut target = board.any_cell();
        let mut enemies = board.enemies();
        for _ in 0..12 {
            match board.rng.random_range(0..16) {
                0 => target = board.any_cell(),
                1 => enemies = board.enemies(),
                2 => {}
                3 => target = target.step(Direction::Left),
                _ => {
                    let moves = plain::moves(&board.grid, &[], target);
                    target = *moves.choose(&mut board.rng).unwrap_or(&target);
                }
            }
            let mut expected = enemies.clone();
            let steps = pursuit.advance(target, &mut enemies);
            prop_assert_eq!(taken(steps), plain::turn(&board.grid, target, Stance::Chase, &mut expected));
            prop_assert_eq!(&enemies, &expected);
        }
    }

    #[test]
    fn routes_lead_through_portals(mut board in boards(SMALL_SIDES)) {
        let portals: Vec<_> = (0..5).map(|_| board.any_portal()).collect();
        let target = board.any_cell();
        let field = DistanceField::with_portals(&board.grid, &portals, target);
        for from in board.enemies() {
            let steps = plain::steps_between(&board.grid, &portals, from, target);
            prop_assert_eq!(field.distance(from), steps);

            let next = field.next_step(from);
            let one_fewer = steps.and_then(|steps| steps.checked_sub(1));
            prop_assert_eq!(next.and_then(|to| field.distance(to)), one_fewer);
            if let Some(to) = next {
                prop_assert!(plain::moves(&board.grid, &portals, from).contains(&to));
            }

            let mut lone = [from];
            Turn::default().play(&field, Stance::Chase, &mut lone);
            prop_assert_eq!(lone[0], next.unwrap_or(from));
        }
    }
}

#[test]
fn a_grid_with_no_cells_has_no_routes() {
    let origin = Pos::new(0, 0);
    for grid in [Grid::new(0, 0), Grid::new(0, 5), Grid::new(5, 0)] {
        assert_eq!(next_step(&grid, origin, origin), None);
        assert_eq!(Router::new(&grid).shortest_path(origin, origin), None);
        assert_eq!(Pursuit::new(&grid).advance(origin, &mut [origin])[0].distance(), None);
    }
}

/// One corridor that winds through every other row, which no estimate helps with.
fn winding_corridor() -> Grid {
    Grid::from_fn(9, 81, |pos| match pos.y % 4 {
        1 => pos.x == 8,
        3 => pos.x == 0,
        _ => true,
    })
}

#[test]
fn a_winding_corridor_is_followed_to_its_end_or_found_blocked() {
    let mut grid = winding_corridor();
    let from = Pos::new(0, 0);
    let to = Pos::new(0, 80);
    for blocked in [false, true] {
        grid.set_open(Pos::new(4, 70), !blocked);
        let mut router = Router::new(&grid);
        for _ in 0..2 {
            let steps = router.shortest_path(from, to).map(steps_of);
            assert_eq!(steps, plain::steps_between(&grid, &[], from, to));
            assert_eq!(steps.is_none(), blocked);
        }
    }
}
