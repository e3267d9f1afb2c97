//! Advice from a solver: a win from here, or from the last position that still had one.

use super::{Budget, History, Puzzle, Solution, Verdict, solve};
use crate::text::counted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice<A> {
    /// On the position that was asked about.
    pub verdict: Verdict<A>,
    /// When that has no win: the latest cursor with a known one, and that win.
    pub rescue: Option<(usize, Solution<A>)>,
    /// Whether every position after the rescue, or every one at all if there is none, is proven lost.
    pub certain: bool,
    cursor: usize,
}

/// Each position that is examined gets a copy of `budget`.
pub fn advise<G: Puzzle>(history: &History<G>, budget: &Budget) -> Advice<G::Action> {
    let cursor = history.score();
    let mut earlier = history.clone();
    let mut verdict_at = |cursor| {
        earlier.seek(cursor);
        solve(earlier.position(), budget.clone())
    };
    let mut advice = Advice { verdict: verdict_at(cursor), rescue: None, certain: true, cursor };
    if advice.verdict != Verdict::Impossible {
        return advice;
    }
    let (mut low, mut lost, mut stride) = (0, cursor, 1);
    while low < lost {
        let probe = if advice.rescue.is_some() { low.midpoint(lost) } else { lost.saturating_sub(stride) };
        match verdict_at(probe) {
            Verdict::Solved(solution) => (low, advice.rescue) = (probe + 1, Some((probe, solution))),
            verdict => (lost, advice.certain) = (probe, verdict == Verdict::Impossible),
        }
        stride *= 2;
    }
    advice
}

impl<A> Advice<A> {
    /// The win to show, and the cursor that it starts from.
    pub fn into_win(self) -> Option<(usize, Solution<A>)> {
        match self.verdict {
            Verdict::Solved(solution) => Some((self.cursor, solution)),
            _ => self.rescue,
        }
    }

    pub fn sentence(&self, describe: impl Fn(&A) -> String) -> String {
        match (&self.verdict, &self.rescue) {
            (Verdict::Solved(solution), _) => solution.sentence(describe),
            (Verdict::Unknown, _) => "No hint: the solver found neither a win nor a proof that there is none.".into(),
            (Verdict::Impossible, Some((cursor, _))) => {
                let which = if self.certain { "The last position that can be won" } else { "The last known win" };
                format!("No win is left from here. {which} is {} back.", counted(self.cursor - cursor, "move"))
            }
            (Verdict::Impossible, None) if self.certain => "This level cannot be won, not even from the start.".into(),
            (Verdict::Impossible, None) => "No win is left from here, and the solver found no earlier one.".into(),
        }
    }
}

impl<A> Solution<A> {
    pub fn sentence(&self, describe: impl Fn(&A) -> String) -> String {
        let Some(next) = self.moves.first() else { return "You have won already.".into() };
        let which = if self.optimal { "The shortest win" } else { "One win" };
        format!("Hint: {}. {which} from here takes {}.", describe(next), counted(self.moves.len(), "move"))
    }
}
