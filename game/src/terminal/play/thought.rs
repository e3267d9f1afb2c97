//! A solver at work in the background.

use std::sync::mpsc::{self, Receiver};
use std::thread;

use crate::engine::Budget;
use crate::terminal::Waker;

/// Dropping it cancels the work.
pub struct Thought<T> {
    budget: Budget,
    result: Receiver<T>,
}

impl<T: Send + 'static> Thought<T> {
    pub fn start(units: u64, waker: Waker, think: impl FnOnce(Budget) -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let budget = Budget::new(units);
        let lent = budget.clone();
        thread::spawn(move || {
            if sender.send(think(lent)).is_ok() {
                waker.wake();
            }
        });
        Self { budget, result }
    }

    /// Empties the slot if its thought has finished.
    pub fn take(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_ref()?.result.try_recv().ok()?;
        *slot = None;
        Some(result)
    }
}

impl<T> Drop for Thought<T> {
    fn drop(&mut self) {
        self.budget.cancel();
    }
}
