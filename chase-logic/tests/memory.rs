//! What the searches ask of the allocator.

use allocation_counter::measure;
use chase_logic::{Grid, Pos, Pursuit, next_step, shortest_path};

#[test]
fn a_turn_needs_under_four_bytes_a_cell_and_allocates_nothing_once_warm() {
    for side in [30, 256, 1024] {
        let grid = Grid::from_fn(side, side, |pos| pos.y == 0 || (pos.x * 7 + pos.y * 13) % 5 != 0);
        let mut enemies: Vec<_> = (0..side / 3).map(|x| Pos::new(x, side - 1)).collect();
        let mut pursuit = None;
        let first = measure(|| {
            let pursuit = pursuit.insert(Pursuit::new(&grid));
            pursuit.advance(Pos::new(0, 0), &mut enemies);
        });
        let cells = u64::from(side).pow(2);
        assert!(first.bytes_max <= 4 * cells, "{side}: {first:?}");

        let mut pursuit = pursuit.unwrap();
        let later = measure(|| {
            for x in [1, 2, 2, 20, 21, 0] {
                pursuit.advance(Pos::new(x, 0), &mut enemies);
            }
        });
        assert_eq!(later.count_total, 0);
    }
}

#[test]
fn a_near_or_sealed_in_target_costs_nothing_for_the_size_of_the_grid() {
    let target = Pos::new(1000, 1000);
    let mut grid = Grid::from_fn(2048, 2048, |pos| pos.manhattan(target) != 3);
    let far = Pos::new(5, 5);
    let sealed =
        measure(|| assert_eq!((next_step(&grid, far, target), shortest_path(&grid, far, target)), (None, None)));
    grid.set_open(Pos::new(1003, 1000), true);
    let near = measure(|| assert!(shortest_path(&grid, Pos::new(995, 1000), target).is_some()));
    assert!(sealed.bytes_max < 16_384 && near.bytes_max < 16_384, "{sealed:?}, {near:?}");
}
