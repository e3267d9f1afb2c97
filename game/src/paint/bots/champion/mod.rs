//! Monte Carlo tree search over the champion's own moves, with the rivals drawn from a greedy model.
//!
//! Early paint is nearly all painted over, so most of the work goes into the last rounds.

use chase_logic::Pos;
use rand::RngCore;

use crate::engine::Random;
use crate::paint::Paint;
use crate::paint::rules::Step;

const HORIZON_ROUNDS: u32 = 10;
const ENDGAME_ROUNDS: u32 = 45;
/// Simulated moves for one real one.
const OPENING_WORK: u32 = 12_000;
const ENDGAME_WORK: u32 = 130_000;
const EXPLORATION: f32 = 15.0;
/// How much the best rival's score counts against the champion's, beside the rivals' mean.
const RIVALRY: f32 = 0.45;

/// Every first move is tried against the same futures in the same order, so luck cancels out between them.
const FUTURES: usize = 1024;

/// Cells hold a seat, or one of these.
const BLANK: u8 = 4;
const BLOCKED: u8 = 5;

/// A copy of the board with a frame, in which a pawn's cell is blocked until it leaves.
#[derive(Clone)]
struct Model {
    cells: Vec<u8>,
    pawns: [usize; 4],
    scores: [i32; 6],
    offsets: [isize; 8],
}

/// For each seat and cell, a bit in the byte of its preference: a rival's paint, then blank, then its own.
const APPEAL: [[u32; 8]; 4] = {
    let mut table = [[1, 1, 1, 1, 1 << 8, 0, 0, 0]; 4];
    let mut seat = 0;
    while seat < 4 {
        table[seat][seat] = 1 << 16;
        seat += 1;
    }
    table
};

/// The positions of each byte's set bits, repeated to fill a row, so that a random column picks one nearly evenly.
static SET_BITS: [[u8; 64]; 256] = {
    let mut table = [[0; 64]; 256];
    let mut byte = 1;
    while byte < 256 {
        let (mut filled, mut bit) = (0, 0);
        while filled < 64 {
            table[byte][filled] = bit;
            filled += byte >> bit & 1;
            bit = (bit + 1) % 8;
        }
        byte += 1;
    }
    table
};

impl Model {
    fn new(paint: &Paint) -> Self {
        let stride = usize::from(paint.size) + 2;
        let index = |cell: Pos| (usize::from(cell.y) + 1) * stride + usize::from(cell.x) + 1;
        let mut cells = vec![BLOCKED; stride * stride];
        for cell in (0..paint.size)
            .flat_map(|y| (0..paint.size).map(move |x| Pos::new(x, y)))
            .filter(|cell| !paint.pawns.contains(cell))
        {
            cells[index(cell)] = paint.owner(cell).map_or(BLANK, |seat| seat as u8);
        }
        Self {
            cells,
            pawns: paint.pawns.map(index),
            scores: std::array::from_fn(|seat| paint.scores.get(seat).map_or(0, |&score| score as i32)),
            offsets: Step::MOVES.map(|step| isize::from(step.dy) * stride as isize + isize::from(step.dx)),
        }
    }

    /// The ways that lead to each kind of cell, a byte for each, as in [`APPEAL`].
    #[inline]
    fn ways(&self, seat: usize) -> u32 {
        let appeal = |way: usize| {
            APPEAL[seat][usize::from(self.cells[self.pawns[seat].wrapping_add_signed(self.offsets[way])] & 7)] << way
        };
        (0..8).fold(0, |ways, way| ways | appeal(way))
    }

    #[inline]
    fn go(&mut self, seat: usize, way: usize) {
        let (from, to) = (self.pawns[seat], self.pawns[seat].wrapping_add_signed(self.offsets[way]));
        self.scores[usize::from(self.cells[to])] -= 1;
        self.scores[seat] += 1;
        (self.cells[from], self.cells[to], self.pawns[seat]) = (seat as u8, BLOCKED, to);
    }

    #[inline]
    fn go_greedily(&mut self, seat: usize, chance: u32) {
        let ways = self.ways(seat);
        if ways != 0 {
            let best = ways >> (ways.trailing_zeros() & !7) & 0xff;
            self.go(seat, SET_BITS[best as usize][chance as usize % 64].into());
        }
    }

    fn value(&self, me: usize) -> f32 {
        let rivals = [1, 2, 3].map(|after| self.scores[(me + after) % 4] as f32);
        let (best, mean) = (rivals.into_iter().fold(0.0, f32::max), rivals.into_iter().sum::<f32>() / 3.0);
        self.scores[me] as f32 - RIVALRY * best - (1.0 - RIVALRY) * mean
    }
}

#[derive(Clone, Copy, Default)]
struct Node {
    visits: f32,
    total: f32,
    /// Where its eight children start, or 0 before it has any.
    children: usize,
}

/// The legal way with the highest upper confidence bound.
fn select(tree: &[Node], parent: usize, ways: u32) -> Option<usize> {
    let legal = (ways | ways >> 8 | ways >> 16) & 0xff;
    let doubt = EXPLORATION * (tree[parent].visits + 1.0).ln().sqrt();
    let bound = |way: usize| {
        let Node { visits, total, .. } = tree[tree[parent].children + way];
        if visits == 0.0 { f32::MAX } else { total / visits + doubt / visits.sqrt() }
    };
    (0..8)
        .filter(|way| legal >> way & 1 == 1)
        .map(|way| (way, bound(way)))
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(way, _)| way)
}

pub fn champion(paint: &Paint, random: &mut Random) -> Step {
    /// A node gets children once it has been tried this often.
    const TRIES_BEFORE_GROWING: f32 = 12.0;
    let (me, turns_left) = (paint.seat(), 4 * paint.rounds - paint.turns);
    let turns = turns_left.min(4 * HORIZON_ROUNDS);
    let work = if turns_left > 4 * ENDGAME_ROUNDS { OPENING_WORK } else { ENDGAME_WORK };
    let mut chances = vec![0_u8; FUTURES * turns as usize];
    random.fill_bytes(&mut chances);
    let start = Model::new(paint);
    let (mut model, mut path) = (start.clone(), Vec::new());
    let mut tree = vec![Node::default(); 9];
    tree[0].children = 1;
    for _ in 0..work / (turns + 20 + start.cells.len() as u32 / 256) {
        model.cells.copy_from_slice(&start.cells);
        (model.pawns, model.scores) = (start.pawns, start.scores);
        path.clear();
        let (mut node, mut future) = (0, 0);
        for turn in 0..turns as usize {
            let chosen =
                (turn % 4 == 0 && tree[node].children != 0).then(|| select(&tree, node, model.ways(me))).flatten();
            if let Some(way) = chosen {
                model.go(me, way);
                node = tree[node].children + way;
                path.push(node);
                if turn == 0 {
                    future = tree[node].visits as usize % FUTURES * turns as usize;
                }
            } else {
                model.go_greedily((me + turn) % 4, chances[future + turn].into());
            }
        }
        if tree[node].children == 0 && tree[node].visits >= TRIES_BEFORE_GROWING {
            tree[node].children = tree.len();
            tree.extend([Node::default(); 8]);
        }
        let value = model.value(me);
        for &node in path.iter().chain(&[0]) {
            (tree[node].visits, tree[node].total) = (tree[node].visits + 1.0, tree[node].total + value);
        }
    }
    let tried = Step::MOVES.into_iter().zip(&tree[1..9]).filter(|(_, node)| node.visits > 0.0);
    tried.max_by(|a, b| a.1.visits.total_cmp(&b.1.visits)).map_or(Step::STAY, |(step, _)| step)
}
