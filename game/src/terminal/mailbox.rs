//! News from background work, for the screen that waits for it.

use std::sync::{Arc, Mutex, PoisonError};

use super::console::Waker;

/// Copies share their letters.
pub struct Mailbox<T> {
    letters: Arc<Mutex<Vec<T>>>,
    waker: Waker,
}

impl<T> Clone for Mailbox<T> {
    fn clone(&self) -> Self {
        Self { letters: Arc::clone(&self.letters), waker: self.waker.clone() }
    }
}

impl<T> Mailbox<T> {
    pub fn new(waker: Waker) -> Self {
        Self { letters: Arc::default(), waker }
    }

    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// The screen gets a tick.
    pub fn post(&self, letter: T) {
        self.letters.lock().unwrap_or_else(PoisonError::into_inner).push(letter);
        self.waker.wake();
    }

    /// The oldest first.
    pub fn take_all(&self) -> Vec<T> {
        std::mem::take(&mut self.letters.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// The box spares the binary a copy of the code that starts a thread for every kind of work.
pub fn in_background(work: Box<dyn FnOnce() + Send>) {
    std::thread::spawn(work);
}
