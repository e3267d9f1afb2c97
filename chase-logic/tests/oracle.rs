//! Every search and turn against plain versions built on the `pathfinding` crate.

use std::cmp::Reverse;
use std::collections::HashMap;

use chase_logic::{Direction, DistanceField, Grid, Portal, Pos, Pursuit, Router, Stance, Step, Turn, next_step};
use pathfinding::prelude::{bfs, dijkstra_all};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const SIDES: &[u16] = &[1, 2, 3, 7, 8, 9, 15, 16, 17, 30, 31, 32, 33, 63, 64, 65];

#[derive(Debug)]
struct Board {
    grid: Grid,
    rng: ChaCha8Rng,
}

impl Board {
    /// Now and then a wall, or a cell outside the grid.
    fn any_cell(&mut self) -> Pos {
        match self.rng.random_range(0..40) {
            0 => Pos::new(self.grid.width(), 0),
            1 => Pos::new(u16::MAX, u16::MAX),
            _ => Pos::new(self.rng.random_range(0..self.grid.width()), self.rng.random_range(0..self.grid.height())),
        }
    }

    fn enemies(&mut self) -> Vec<Pos> {
        let mut enemies = Vec::new();
        for _ in 0..self.rng.random_range(0..40) {
            let cell = self.any_cell();
            if !enemies.contains(&cell) {
                enemies.push(cell);
            }
        }
        enemies
    }
}

fn boards(sides: &'static [u16]) -> impl Strategy<Value = Board> {
    let side = || proptest::sample::select(sides);
    (side(), side(), 0..45_u32, any::<u64>()).prop_map(|(width, height, walls, seed)| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        Board { grid: Grid::from_fn(width, height, |_| !rng.random_ratio(walls, 100)), rng }
    })
}

fn moves(grid: &Grid, portals: &[Portal], from: Pos) -> Vec<Pos> {
    let land = |cell| portals.iter().find(|portal| portal.entry == cell).map_or(cell, |portal| portal.landing);
    let entered = Direction::ALL.into_iter().map(|direction| from.step(direction));
    entered.filter(|&cell| grid.is_open(cell)).map(land).filter(|&cell| grid.is_open(cell)).collect()
}

fn steps_between(grid: &Grid, portals: &[Portal], from: Pos, to: Pos) -> Option<u32> {
    let path = bfs(&from, |&cell| moves(grid, portals, cell), |&cell| cell == to)?;
    grid.is_open(from).then_some(path.len() as u32 - 1)
}

fn distances(grid: &Grid, target: Pos) -> HashMap<Pos, u32> {
    if !grid.is_open(target) {
        return HashMap::new();
    }
    let reached = dijkstra_all(&target, |&cell| moves(grid, &[], cell).into_iter().map(|next| (next, 1)));
    reached.into_iter().map(|(cell, (_, steps))| (cell, steps)).chain([(target, 0)]).collect()
}

type Taken = Vec<(usize, Pos, Pos, Option<u32>)>;

fn plain_turn(grid: &Grid, target: Pos, stance: Stance, enemies: &mut [Pos]) -> Taken {
    let distances = distances(grid, target);
    let sign = if stance == Stance::Flee { -1 } else { 1 };
    let rank = |cell: Pos| distances.get(&cell).map(|&distance| sign * i64::from(distance));
    let mut order: Vec<usize> = (0..enemies.len()).collect();
    order.sort_by_key(|&enemy| (Reverse(rank(enemies[enemy]).is_some()), rank(enemies[enemy]), enemies[enemy]));
    let mut taken = Vec::new();
    for enemy in order {
        let from = enemies[enemy];
        let to = moves(grid, &[], from)
            .into_iter()
            .filter(|&to| rank(from).is_some_and(|now| rank(to) == Some(now - 1)))
            .filter(|to| *to == target || !enemies.contains(to))
            .min_by_key(|to| sign * to.squared_distance(target) as i64)
            .unwrap_or(from);
        enemies[enemy] = to;
        taken.push((enemy, from, to, distances.get(&from).copied()));
        if stance == Stance::Chase && distances.get(&to) == Some(&0) {
            break;
        }
    }
    taken
}

fn taken(steps: &[Step]) -> Taken {
    steps.iter().map(|step| (step.enemy(), step.from(), step.to(), step.distance())).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_field_holds_every_distance(mut board in boards(SIDES)) {
        let target = board.any_cell();
        let (field, expected) = (DistanceField::new(&board.grid, target), distances(&board.grid, target));
        for y in 0..=board.grid.height() {
            for x in 0..=board.grid.width() {
                prop_assert_eq!(field.distance(Pos::new(x, y)), expected.get(&Pos::new(x, y)).copied());
            }
        }
    }

    #[test]
    fn a_field_after_a_step_equals_a_new_one(mut board in boards(SIDES)) {
        let start = board.any_cell();
        let field = DistanceField::new(&board.grid, start);
        for target in Direction::ALL.map(|direction| start.step(direction)) {
            let stepped = field.after_step(target);
            prop_assert_eq!(stepped.is_some(), board.grid.is_open(start) && board.grid.is_open(target));
            let Some(stepped) = stepped else { continue };
            let new = DistanceField::new(&board.grid, target);
            for cell in (0..=board.grid.height()).flat_map(|y| (0..=board.grid.width()).map(move |x| Pos::new(x, y))) {
                prop_assert_eq!((stepped.distance(cell), stepped.next_step(cell)), (new.distance(cell), new.next_step(cell)));
            }
        }
    }

    #[test]
    fn paths_are_walkable_and_shortest(mut board in boards(SIDES)) {
        let mut router = Router::new(&board.grid);
        for _ in 0..8 {
            let (from, to) = (board.any_cell(), board.any_cell());
            let path = router.shortest_path(from, to);
            prop_assert_eq!(path.map(|path| path.len() as u32 - 1), steps_between(&board.grid, &[], from, to));
            if let Some(path) = path {
                prop_assert_eq!((path[0], path[path.len() - 1]), (from, to));
                prop_assert!(path.windows(2).all(|pair| moves(&board.grid, &[], pair[0]).contains(&pair[1])));
            }
        }
    }

    #[test]
    fn a_lone_enemy_takes_the_next_step(mut board in boards(SIDES)) {
        let (from, target) = (board.any_cell(), board.any_cell());
        let mut lone = [from];
        plain_turn(&board.grid, target, Stance::Chase, &mut lone);
        prop_assert_eq!(next_step(&board.grid, from, target), Some(lone[0]).filter(|&to| to != from));
    }

    #[test]
    fn a_turn_follows_the_rules_in_every_stance(mut board in boards(SIDES)) {
        let mut turn = Turn::default();
        for stance in [Stance::Chase, Stance::Swarm, Stance::Flee] {
            let (target, mut enemies) = (board.any_cell(), board.enemies());
            let mut expected = enemies.clone();
            let steps = turn.play(&DistanceField::new(&board.grid, target), stance, &mut enemies);
            prop_assert_eq!(taken(steps), plain_turn(&board.grid, target, stance, &mut expected));
            prop_assert_eq!(enemies, expected);
        }
    }

    #[test]
    fn a_pursuit_follows_a_target_that_walks_waits_and_jumps(mut board in boards(SIDES)) {
        let mut pursuit = Pursuit::new(&board.grid);
        let (mut target, mut enemies) = (board.any_cell(), board.enemies());
        for _ in 0..12 {
            match board.rng.random_range(0..16) {
                0 => target = board.any_cell(),
                1 => enemies = board.enemies(),
                2 => {}
                3 => target = target.step(Direction::Left),
                _ => target = *moves(&board.grid, &[], target).choose(&mut board.rng).unwrap_or(&target),
            }
            let mut expected = enemies.clone();
            let steps = taken(pursuit.advance(target, &mut enemies));
            prop_assert_eq!(steps, plain_turn(&board.grid, target, Stance::Chase, &mut expected));
            prop_assert_eq!(&enemies, &expected);
        }
    }

    #[test]
    fn routes_lead_through_portals(mut board in boards(&SIDES[..6])) {
        let portals: Vec<_> = (0..5).map(|_| Portal { entry: board.any_cell(), landing: board.any_cell() }).collect();
        let target = board.any_cell();
        let field = DistanceField::with_portals(&board.grid, &portals, target);
        for from in board.enemies() {
            let steps = steps_between(&board.grid, &portals, from, target);
            prop_assert_eq!(field.distance(from), steps);
            let next = field.next_step(from);
            prop_assert_eq!(next.and_then(|to| field.distance(to)), steps.and_then(|steps| steps.checked_sub(1)));
            let mut lone = [from];
            Turn::default().play(&field, Stance::Chase, &mut lone);
            prop_assert_eq!(lone[0], next.unwrap_or(from));
            prop_assert!(next.is_none_or(|to| moves(&board.grid, &portals, from).contains(&to)));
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
#[test]
fn a_winding_corridor_is_followed_to_its_end_or_found_blocked() {
    let mut grid = Grid::from_fn(9, 81, |pos| pos.y % 2 == 0 || pos.x == if pos.y % 4 == 1 { 8 } else { 0 });
    let (from, to) = (Pos::new(0, 0), Pos::new(0, 80));
    for blocked in [false, true] {
        grid.set_open(Pos::new(4, 70), !blocked);
        let mut router = Router::new(&grid);
        for _ in 0..2 {
            let steps = router.shortest_path(from, to).map(|path| path.len() as u32 - 1);
            assert_eq!((steps, steps.is_none()), (steps_between(&grid, &[], from, to), blocked));
        }
    }
}
