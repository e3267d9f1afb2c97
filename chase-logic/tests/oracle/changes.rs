//! Routers and pursuits that live through long random sequences of changes.

use chase_logic::{Direction, Grid, Pos, Pursuit, Router, Stance};
use proptest::prelude::*;
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::board::{Board, LARGE_SIDES, SIDES, SMALL_SIDES, boards};
use crate::plain::{self, taken};
use crate::{assert_walkable, config};

fn any_radius(board: &mut Board) -> Option<u32> {
    board.rng.random_bool(0.4).then(|| board.rng.random_range(0..30))
}

/// A chase whose pieces stay within `spread` cells of the target when they are placed.
struct Chase {
    board: Board,
    pursuit: Pursuit,
    target: Pos,
    heading: Direction,
    enemies: Vec<Pos>,
    radius: Option<u32>,
    spread: i16,
}

impl Chase {
    fn new(mut board: Board) -> Self {
        let pursuit = Pursuit::new(&board.grid);
        let target = board.open_cell();
        let spread = *[3, 8, 20].choose(&mut board.rng).unwrap();
        Self { board, pursuit, target, heading: Direction::Right, enemies: Vec::new(), radius: None, spread }
    }

    fn change_something(&mut self) {
        let cell = self.board.cell_near(self.target, self.spread);
        match self.board.rng.random_range(0..30) {
            0 => self.target = self.board.any_cell(),
            1 => {
                self.radius = any_radius(&mut self.board);
                self.pursuit.set_radius(self.radius);
            }
            2..8 if !self.enemies.contains(&cell) => self.enemies.push(cell),
            8..11 if !self.enemies.is_empty() => {
                self.enemies.swap_remove(self.board.rng.random_range(0..self.enemies.len()));
            }
            11..20 => self.pursuit.set_open(cell, self.board.toggle(cell)),
            _ => {}
        }
    }

    /// Mostly straight on, so that the target nears the rim of what was flooded.
    fn walk(&mut self) {
        if self.board.rng.random_bool(0.2) || !self.board.grid.is_open(self.target.step(self.heading)) {
            self.heading = *Direction::ALL.choose(&mut self.board.rng).unwrap();
        }
        if self.board.grid.is_open(self.target.step(self.heading)) {
            self.target = self.target.step(self.heading);
        }
    }

    fn check_turn(&mut self, stance: Stance) {
        let mut expected = self.enemies.clone();
        let expected_steps = plain::turn_within(&self.board.grid, &[self.target], self.radius, stance, &mut expected);
        let steps = match stance {
            Stance::Surround => self.pursuit.surround(self.target, &mut self.enemies),
            _ => self.pursuit.advance(self.target, &mut self.enemies),
        };
        assert_eq!(taken(steps), expected_steps);
        assert_eq!(self.enemies, expected);
        self.enemies.retain(|&enemy| enemy != self.target);
    }
}

/// Checks the path to `to`, and the approach to it.
fn check_paths(router: &mut Router, grid: &Grid, radius: Option<u32>, from: Pos, to: Pos) {
    let mut opened = grid.clone();
    if grid.is_open(from) {
        opened.set_open(to, true);
    }
    let expected =
        |grid| plain::steps_between(grid, &[], from, to).filter(|&steps| steps <= radius.unwrap_or(u32::MAX));
    assert_eq!(router.shortest_path(from, to).map(|path| assert_walkable(grid, &[], path, from, to)), expected(grid));
    assert_eq!(router.approach(from, to).map(|path| assert_walkable(&opened, &[], path, from, to)), expected(&opened));
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_pursuit_follows_arrivals_deaths_and_walls(board in prop_oneof![boards(SIDES), boards(&LARGE_SIDES[..3])]) {
        let mut chase = Chase::new(board);
        let stance = *[Stance::Chase, Stance::Surround].choose(&mut chase.board.rng).unwrap();
        for _ in 0..60 {
            for _ in 0..chase.board.rng.random_range(0..3) {
                chase.change_something();
            }
            chase.walk();
            chase.check_turn(stance);
        }
    }

    #[test]
    fn a_router_follows_the_walls(mut board in prop_oneof![boards(SMALL_SIDES), boards(&LARGE_SIDES[..4])]) {
        let mut router = Router::new(&board.grid);
        for _ in 0..20 {
            let radius = any_radius(&mut board);
            router.set_radius(radius);
            let (from, to) = (board.open_cell(), board.any_cell());
            check_paths(&mut router, &board.grid, radius, from, to);
            for _ in 0..board.rng.random_range(0..8) {
                let cell = board.any_cell();
                router.set_open(cell, board.toggle(cell));
            }
        }
    }
}
