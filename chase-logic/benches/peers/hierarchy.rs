//! `fast_paths`, which prepares a contraction hierarchy.

use chase_logic::{Grid, Pos};
use fast_paths::InputGraph;

use crate::contestants::PathFinder;
use crate::script::open_cells;
use crate::walls::Walls;

pub fn hierarchy_paths(grid: &Grid) -> PathFinder {
    let walls = Walls::new(grid);
    let cells = open_cells(grid);
    let mut nodes = vec![0; walls.cells()];
    for (node, &cell) in cells.iter().enumerate() {
        nodes[walls.index(cell) as usize] = node;
    }
    let mut input = InputGraph::new();
    for (node, &cell) in cells.iter().enumerate() {
        for next in walls.moves(walls.index(cell)) {
            input.add_edge(node, nodes[next as usize], 1);
        }
    }
    input.freeze();
    let graph = fast_paths::prepare(&input);
    let mut calculator = fast_paths::create_calculator(&graph);
    Box::new(move |from, to| {
        let node = |cell: Pos| nodes[walls.index(cell) as usize];
        calculator.calc_path(&graph, node(from), node(to)).unwrap().get_nodes().len() - 1
    })
}
