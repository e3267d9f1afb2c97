//! Known distances on the Moving AI benchmark maps in `$GAME_CORPUS/grids`.

use std::fs;
use std::path::{Path, PathBuf};

use chase_logic::{DistanceField, Grid, Pos, Pursuit, Router};

const MAP_HEADER_LINES: usize = 4;

struct Query {
    from: Pos,
    to: Pos,
    steps: u32,
}

fn read_grid(path: &Path) -> Grid {
    let text = fs::read_to_string(path).unwrap();
    let rows: Vec<_> = text.lines().skip(MAP_HEADER_LINES).map(str::as_bytes).collect();
    let is_open = |pos: Pos| rows[usize::from(pos.y)][usize::from(pos.x)] == b'.';
    Grid::from_fn(rows[0].len() as u16, rows.len() as u16, is_open)
}

fn parse_query(line: &str) -> Query {
    let numbers: Vec<u32> = line.split('\t').map(|number| number.parse().unwrap()).collect();
    Query {
        from: Pos::new(numbers[0] as u16, numbers[1] as u16),
        to: Pos::new(numbers[2] as u16, numbers[3] as u16),
        steps: numbers[4],
    }
}

#[test]
#[ignore = "reads the folder named by GAME_CORPUS"]
fn all_published_distances_match() {
    let folder = PathBuf::from(std::env::var("GAME_CORPUS").unwrap()).join("grids");
    let mut checked = 0;
    for name in ["random-32-32-10", "random512-20-0", "maze512-1-0"] {
        let grid = read_grid(&folder.join(format!("{name}.map")));
        let table = fs::read_to_string(folder.join(format!("{name}.tsv"))).unwrap();
        let mut router = Router::new(&grid);
        let mut pursuit = Pursuit::new(&grid);
        for line in table.lines().skip(1) {
            let Query { from, to, steps } = parse_query(line);
            let by_router = router.shortest_path(from, to).map(|path| path.len() as u32 - 1);
            let by_field = DistanceField::new(&grid, to).distance(from);
            let by_pursuit = pursuit.advance(to, &mut [from])[0].distance();
            assert_eq!([by_router, by_field, by_pursuit], [Some(steps); 3], "{name}: {line}");
            checked += 1;
        }
    }
    assert_eq!(checked, 600);
}
