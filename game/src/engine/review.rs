//! Where a win that took more than par lost its moves.

use std::ops::Range;

use super::{Budget, History, Puzzle, solve};

/// A move after which the shortest win was this much longer than before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slip {
    /// From 1.
    pub number: usize,
    pub cost: usize,
}

/// Each position that is examined gets a copy of `budget`. Slips that the solver cannot prove are left out.
pub fn find_slips<G: Puzzle>(mut history: History<G>, par: usize, budget: &Budget) -> Vec<Slip> {
    let moves = history.score();
    let mut best_total_at = |cursor| {
        history.seek(cursor);
        solve(history.position(), budget.clone()).par().map(|left| cursor + left)
    };
    let mut slips = Vec::new();
    bisect(0..moves, par..moves, &mut best_total_at, &mut slips);
    slips
}

/// The best total never falls as a game goes on, so moves between two equal totals hold no slip.
fn bisect(
    cursors: Range<usize>,
    totals: Range<usize>,
    best_total_at: &mut impl FnMut(usize) -> Option<usize>,
    slips: &mut Vec<Slip>,
) {
    if totals.is_empty() {
        return;
    }
    if cursors.len() <= 1 {
        return slips.push(Slip { number: cursors.end, cost: totals.len() });
    }
    let middle = cursors.start.midpoint(cursors.end);
    if let Some(total) = best_total_at(middle) {
        bisect(cursors.start..middle, totals.start..total, best_total_at, slips);
        bisect(middle..cursors.end, total..totals.end, best_total_at, slips);
    }
}
