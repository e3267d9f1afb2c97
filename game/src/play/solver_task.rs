//! Work for a solver, which the controller asks for and a driver carries out.

use crate::engine::{Advice, Budget, History, Puzzle, Rules, Verdict, advise, solve};

pub struct SolverTask<G: Rules> {
    question: Question<G>,
    budget: Budget,
}

pub(super) enum Question<G: Rules> {
    /// What is the par of the level that starts here?
    Par(G),
    /// Can this position be won?
    Verdict(G),
    /// How can this game be won, from here or from earlier?
    Advice(History<G>),
}

pub struct Answer<G: Rules> {
    finding: Finding<G::Action>,
    budget: Budget,
}

pub(super) enum Finding<A> {
    Par(Verdict<A>),
    Verdict(Verdict<A>),
    Advice(Advice<A>),
}

/// Stands for a task while its answer is wanted. Dropping it cancels the work.
pub(super) struct Pending(Budget);

impl Drop for Pending {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl<G: Puzzle> SolverTask<G> {
    pub(super) fn new(question: Question<G>, units: u64) -> (Self, Pending) {
        let budget = Budget::new(units);
        let pending = Pending(budget.clone());
        (Self { question, budget }, pending)
    }

    pub fn run(self) -> Answer<G> {
        let budget = self.budget;
        let finding = match self.question {
            Question::Par(start) => Finding::Par(solve(&start, budget.clone())),
            Question::Verdict(position) => Finding::Verdict(solve(&position, budget.clone())),
            Question::Advice(history) => Finding::Advice(advise(history, &budget)),
        };
        Answer { finding, budget }
    }
}

impl<G: Rules> Answer<G> {
    /// `None` if the task was cancelled, however late.
    pub(super) fn into_finding(self) -> Option<Finding<G::Action>> {
        if self.budget.is_cancelled() { None } else { Some(self.finding) }
    }
}
