//! Work that may take long, which the controller asks for and a driver carries out.

use super::{Forecast, Review};
use crate::engine::{Advice, Budget, Rules, Verdict};

type Work<G> = Box<dyn FnOnce(&Budget) -> Solved<G> + Send>;

pub struct SolverTask<G: Rules> {
    work: Work<G>,
    budget: Budget,
}

pub struct Answer<G: Rules> {
    solved: Solved<G>,
    budget: Budget,
}

pub(super) enum Solved<G: Rules> {
    /// On the level's start.
    Par(Verdict<G::Action>),
    /// On the current position, for a program.
    Verdict(Verdict<G::Action>),
    /// The same, for the coach.
    Coach(Verdict<G::Action>),
    Advice(Advice<G::Action>),
    Review(Box<Review<G>>),
    Forecast(Forecast),
}

/// Stands for a task while its answer is wanted. Dropping it cancels the work.
pub(super) struct Pending(Budget);

impl Drop for Pending {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl<G: Rules> SolverTask<G> {
    pub(super) fn new(units: u64, work: impl FnOnce(&Budget) -> Solved<G> + Send + 'static) -> (Self, Pending) {
        let budget = Budget::new(units);
        let pending = Pending(budget.clone());
        (Self { work: Box::new(work), budget }, pending)
    }

    pub fn run(self) -> Answer<G> {
        Answer { solved: (self.work)(&self.budget), budget: self.budget }
    }
}

impl<G: Rules> Answer<G> {
    /// `None` if the task was cancelled, however late.
    pub(super) fn into_solved(self) -> Option<Solved<G>> {
        if self.budget.is_cancelled() { None } else { Some(self.solved) }
    }
}
