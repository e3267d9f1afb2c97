//! Keeping the draft on the disk, on a thread of its own.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::store::{DraftFile, KeptDraft, Target};
use crate::terminal::Waker;

/// Dropping it waits for the last write.
pub struct Keeper<D> {
    /// Where the draft is saved to.
    pub target: Option<Target>,
    orders: Option<Sender<Order<D>>>,
    troubles: Receiver<String>,
    thread: Option<JoinHandle<()>>,
}

struct Order<D> {
    /// `None` removes the file.
    kept: Option<KeptDraft<D>>,
    /// Is told how it went.
    receipt: Option<Sender<Result<(), String>>>,
}

impl<D: Serialize + DeserializeOwned + Send + 'static> Keeper<D> {
    pub fn start(mut file: io::Result<DraftFile>, target: Option<Target>, waker: Waker) -> Self {
        let (orders, inbox) = mpsc::channel::<Order<D>>();
        let (outbox, troubles) = mpsc::channel();
        let thread = thread::spawn(move || {
            let mut was_failing = false;
            while let Ok(first) = inbox.recv() {
                let Order { kept, receipt } = inbox.try_iter().last().unwrap_or(first);
                let written = match (&mut file, kept) {
                    (Ok(file), Some(kept)) => file.write(&kept).map_err(|error| error.to_string()),
                    (Ok(file), None) => file.remove().map_err(|error| error.to_string()),
                    (Err(error), _) => Err(error.to_string()),
                };
                let written =
                    written.map_err(|error| format!("the draft cannot be kept, so save it yourself: {error}"));
                if let (Err(trouble), false) = (&written, was_failing) {
                    let _ = outbox.send(trouble.clone());
                    waker.wake();
                }
                was_failing = written.is_err();
                if let Some(receipt) = receipt {
                    let _ = receipt.send(written);
                }
            }
        });
        Self { target, orders: Some(orders), troubles, thread: Some(thread) }
    }

    /// `None` forgets it.
    pub fn keep(&self, draft: Option<D>) {
        self.order(draft, None);
    }

    /// Waits until it is written.
    pub fn keep_for_sure(&self, draft: D) -> Result<(), String> {
        let (receipt, answer) = mpsc::channel();
        self.order(Some(draft), Some(receipt));
        answer.recv().map_err(|error| error.to_string())?
    }

    fn order(&self, draft: Option<D>, receipt: Option<Sender<Result<(), String>>>) {
        if let Some(orders) = &self.orders {
            let _ = orders.send(Order { kept: draft.map(|draft| KeptDraft::new(self.target.clone(), draft)), receipt });
        }
    }

    pub fn next_trouble(&self) -> Option<String> {
        self.troubles.try_recv().ok()
    }
}

impl<D> Drop for Keeper<D> {
    fn drop(&mut self) {
        self.orders = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
