//! A hint or a shown win, from the request until its last move.

use std::time::{Duration, Instant};

use super::solver_task::Pending;
use crate::engine::Solution;

const SHOWN_MOVE_PAUSE: Duration = Duration::from_millis(220);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AdviceKind {
    Hint,
    ShowWin,
}

enum Activity {
    Idle,
    Thinking(AdviceKind, #[expect(dead_code, reason = "dropping it cancels the solver")] Pending),
    Hinting,
    /// The next move is due at this time.
    Showing(Instant),
}

pub struct Advisor<A> {
    activity: Activity,
    /// A win from the current position, kept while the player follows it so that hints never go round in circles.
    plan: Option<Solution<A>>,
}

impl<A: Clone + PartialEq> Advisor<A> {
    pub fn new() -> Self {
        Self { activity: Activity::Idle, plan: None }
    }

    pub fn plan(&self) -> Option<&Solution<A>> {
        self.plan.as_ref()
    }

    pub fn adopt(&mut self, plan: Solution<A>) {
        self.plan = Some(plan);
    }

    pub fn think(&mut self, request: AdviceKind, pending: Pending) {
        self.plan = None;
        self.activity = Activity::Thinking(request, pending);
    }

    /// Ends the thinking, and returns what it was for.
    pub fn stop_thinking(&mut self) -> Option<AdviceKind> {
        let Activity::Thinking(request, _) = self.activity else { return None };
        self.activity = Activity::Idle;
        Some(request)
    }

    /// Starts to point at the plan's next move, or to play the plan.
    pub fn present(&mut self, request: AdviceKind, now: Instant) {
        self.activity = match request {
            AdviceKind::Hint => Activity::Hinting,
            AdviceKind::ShowWin => Activity::Showing(now + 2 * SHOWN_MOVE_PAUSE),
        };
    }

    pub fn stop(&mut self) {
        self.activity = Activity::Idle;
    }

    pub fn is_busy(&self) -> bool {
        matches!(self.activity, Activity::Thinking(..) | Activity::Showing(_))
    }

    pub fn is_showing(&self) -> bool {
        matches!(self.activity, Activity::Showing(_))
    }

    pub fn hinted(&self) -> Option<&A> {
        match self.activity {
            Activity::Hinting => self.plan.as_ref()?.moves.first(),
            _ => None,
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        match self.activity {
            Activity::Showing(due) => Some(due),
            _ => None,
        }
    }

    /// The next move of a shown win, if it is time for it.
    pub fn due_move(&mut self, now: Instant) -> Option<A> {
        if self.deadline()? > now {
            return None;
        }
        self.activity = Activity::Showing(now + SHOWN_MOVE_PAUSE);
        self.plan.as_ref()?.moves.first().cloned()
    }

    /// To be told of every change of position, with the action that made it if there was one.
    pub fn follow(&mut self, action: Option<&A>) {
        match &mut self.plan {
            Some(plan) if plan.moves.len() > 1 && plan.moves.first() == action => {
                plan.moves.remove(0);
            }
            _ => self.plan = None,
        }
        if self.plan.is_none() || !self.is_showing() {
            self.stop();
        }
    }
}
