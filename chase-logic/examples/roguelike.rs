//! A hero digs to a treasure while orcs close in, rats chase whoever is nearest, and a thief slips away.
//!
//! Run it with `cargo run -p chase-logic --example roguelike`.

use chase_logic::{DistanceField, Grid, Pos, Pursuit, Router, Stance, Turn, path_to_nearest};

const MAP: [&str; 7] = [
    "..........#.............",
    ".####.###.#.####.######.",
    ".#......#.#....#......#.",
    ".#.####.#.####.#.####.#.",
    "...#......#..#...#....#.",
    ".###.####.#..#####.####.",
    "..........#.............",
];
const ORC_SIGHT: u32 = 12;
const RAT_SIGHT: u32 = 20;
const TURNS: usize = 40;

fn main() {
    let mut grid = Grid::from_rows(&MAP);
    let mut hero = Pos::from((0, 0));
    let dog = Pos::from((23, 6));
    let treasures = [(23, 0), (14, 4)].map(Pos::from);
    let crack = Pos::from((10, 0));
    let mut orcs = vec![Pos::from((0, 6)), Pos::from((9, 6)), Pos::from((19, 0))];
    let mut rats = [(4, 2), (18, 6)].map(Pos::from);
    let mut thief = [Pos::from((5, 0))];

    let mut router = Router::new(&grid);
    let mut pursuit = Pursuit::new(&grid);
    pursuit.set_radius(Some(ORC_SIGHT));
    let mut turn = Turn::new();

    for number in 1..=TURNS {
        let to_treasure = path_to_nearest(&grid, &[], hero, &treasures);
        let path = to_treasure.as_deref().or_else(|| router.approach(hero, crack));
        let Some(&[_, next, ..]) = path else { break };
        if let Some(orc) = orcs.iter().position(|&orc| orc == next) {
            orcs.remove(orc);
            println!("{number}: the hero fells an orc");
        } else if grid.is_open(next) {
            hero = next;
        } else {
            grid.set_open(next, true);
            router.set_open(next, true);
            pursuit.set_open(next, true);
            println!("{number}: the hero digs through the wall");
        }

        for step in pursuit.surround(hero, &mut orcs) {
            if step.distance() == Some(1) {
                println!("{number}: the orc on {:?} attacks", <(u16, u16)>::from(step.from()));
            }
        }
        turn.play(&DistanceField::to_nearest(&grid, &[hero, dog], Some(RAT_SIGHT)), Stance::Surround, &mut rats);
        turn.play(&DistanceField::new(&grid, hero), Stance::Escape, &mut thief);
    }

    draw(&grid, &[('@', &[hero]), ('d', &[dog]), ('o', &orcs), ('r', &rats), ('t', &thief), ('$', &treasures)]);
}

fn draw(grid: &Grid, pieces: &[(char, &[Pos])]) {
    for y in 0..grid.height() {
        for x in 0..grid.width() {
            let cell = Pos::new(x, y);
            let ground = if grid.is_open(cell) { '.' } else { '#' };
            let piece = pieces.iter().find(|(_, cells)| cells.contains(&cell));
            print!("{}", piece.map_or(ground, |&(sign, _)| sign));
        }
        println!();
    }
}
