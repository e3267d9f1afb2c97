//! What a pursuit asks of the allocator.

use allocation_counter::measure;
use chase_logic::{Grid, Pos, Pursuit};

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
