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
    /// `None` removes the file.
    drafts: Option<Sender<Option<KeptDraft<D>>>>,
    troubles: Receiver<String>,
    thread: Option<JoinHandle<()>>,
}

impl<D: Serialize + DeserializeOwned + Send + 'static> Keeper<D> {
    pub fn start(mut file: io::Result<DraftFile>, target: Option<Target>, waker: Waker) -> Self {
        let (drafts, inbox) = mpsc::channel::<Option<KeptDraft<D>>>();
        let (outbox, troubles) = mpsc::channel();
        let thread = thread::spawn(move || {
            let mut was_failing = false;
            while let Ok(first) = inbox.recv() {
                let written = match (&mut file, inbox.try_iter().last().unwrap_or(first)) {
                    (Ok(file), Some(kept)) => file.write(&kept).map_err(|error| error.to_string()),
                    (Ok(file), None) => file.remove().map_err(|error| error.to_string()),
                    (Err(error), _) => Err(error.to_string()),
                };
                if let (Err(error), false) = (&written, was_failing) {
                    let _ = outbox.send(format!("the draft cannot be kept, so save it yourself: {error}"));
                    waker.wake();
                }
                was_failing = written.is_err();
            }
        });
        Self { target, drafts: Some(drafts), troubles, thread: Some(thread) }
    }

    /// `None` forgets it.
    pub fn keep(&self, draft: Option<D>) {
        if let Some(drafts) = &self.drafts {
            let _ = drafts.send(draft.map(|draft| KeptDraft::new(self.target.clone(), draft)));
        }
    }

    pub fn next_trouble(&self) -> Option<String> {
        self.troubles.try_recv().ok()
    }
}

impl<D> Drop for Keeper<D> {
    fn drop(&mut self) {
        self.drafts = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
