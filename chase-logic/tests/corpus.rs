//! Known distances on the Moving AI benchmark maps in `$GAME_CORPUS/grids`.

use std::fs;
use std::path::PathBuf;

use chase_logic::{DistanceField, Grid, Pos, Pursuit, Router};

#[test]
#[ignore = "reads the folder named by GAME_CORPUS"]
fn all_published_distances_match() {
    let folder = PathBuf::from(std::env::var("GAME_CORPUS").unwrap()).join("grids");
    let mut checked = 0;
    for name in ["random-32-32-10", "random512-20-0", "maze512-1-0"] {
        let map = fs::read_to_string(folder.join(format!("{name}.map"))).unwrap();
        let rows: Vec<_> = map.lines().skip(4).map(str::as_bytes).collect();
        let grid = Grid::from_fn(rows[0].len() as u16, rows.len() as u16, |pos| {
            rows[usize::from(pos.y)][usize::from(pos.x)] == b'.'
        });
        let (mut router, mut pursuit) = (Router::new(&grid), Pursuit::new(&grid));
        for line in fs::read_to_string(folder.join(format!("{name}.tsv"))).unwrap().lines().skip(1) {
            let numbers: Vec<u32> = line.split('\t').map(|number| number.parse().unwrap()).collect();
            let [from, to] = [0, 2].map(|at| Pos::new(numbers[at] as u16, numbers[at + 1] as u16));
            let steps = Some(numbers[4]);
            assert_eq!(router.shortest_path(from, to).map(|path| path.len() as u32 - 1), steps, "{name}: {line}");
            assert_eq!(DistanceField::new(&grid, to).distance(from), steps, "{name}: {line}");
            assert_eq!(pursuit.advance(to, &mut [from])[0].distance(), steps, "{name}: {line}");
            checked += 1;
        }
    }
    assert_eq!(checked, 600);
}
