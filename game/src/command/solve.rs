//! `solve`, for every puzzle.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::play::level_index;
use crate::engine::{Budget, Puzzle, Solution, Verdict, solve};
use crate::failure::{Failure, warn};
use crate::store::{self, FileFilter};
use crate::text::counted;

#[derive(Args)]
pub struct SolveCommand {
    /// A level file or a folder of them, or - for standard input
    file: PathBuf,
    /// Solve only this level, counting from 1
    #[arg(long, value_name = "N")]
    number: Option<usize>,
    /// The most work for one level, in positions examined; a larger one needs more memory
    #[arg(long, value_name = "N")]
    budget: Option<u64>,
    /// Print one JSON object per level
    #[arg(long)]
    json: bool,
}

impl SolveCommand {
    pub fn run<G: Puzzle>(&self, filter: FileFilter) -> Result<(), Failure> {
        let levels = store::read_levels::<G>(&self.file, filter)?;
        let only = self.number.map(|number| level_index(number, levels.len())).transpose()?;
        let budget = self.budget.unwrap_or(G::DEFAULT_BUDGET);
        for (index, level) in levels.iter().enumerate() {
            if only.is_some_and(|only| only != index) {
                continue;
            }
            for warning in &level.warnings {
                warn(warning);
            }
            let verdict = solve(&level.start, Budget::new(budget));
            if self.json {
                writeln!(io::stdout(), "{}", verdict.to_json())?;
            } else {
                writeln!(io::stdout(), "Level {}: {}", index + 1, report(&verdict, budget))?;
            }
        }
        Ok(())
    }
}

fn report<A: ToString>(verdict: &Verdict<A>, budget: u64) -> String {
    match verdict {
        Verdict::Solved(Solution { moves, optimal }) => {
            let words: Vec<_> = moves.iter().map(A::to_string).collect();
            let separator = if words.iter().any(|word| word.contains(' ')) { ", " } else { " " };
            let proof = if *optimal { "the fewest possible" } else { "not proven to be the fewest" };
            format!("solved in {}, {proof}: {}", counted(moves.len(), "move"), words.join(separator))
        }
        Verdict::Impossible => "impossible: no sequence of moves wins".into(),
        Verdict::Unknown => format!("unknown: the budget of {budget} ran out; a larger --budget may settle it"),
    }
}
