//! Saving on a thread of its own, so that it never delays a key.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use crate::engine::Rules;
use crate::store::{Save, Saver, ScoreEvent};
use crate::terminal::Waker;

pub enum Job<G: Rules> {
    Write(Save<G>),
    StartAnother,
    Score(ScoreEvent),
}

/// What is left when the last job is done.
#[derive(Default)]
pub struct Saved {
    pub saver: Saver,
    /// Why the last write failed.
    pub trouble: Option<String>,
    pub notices: Vec<String>,
}

pub struct Autosave<G: Rules> {
    jobs: Option<Sender<Job<G>>>,
    reports: Receiver<String>,
    thread: Option<JoinHandle<Saved>>,
}

impl<G: Rules> Autosave<G> {
    pub fn start(saver: Saver, waker: Waker) -> Self {
        let (jobs, inbox) = mpsc::channel();
        let (outbox, reports) = mpsc::channel();
        let worker = Worker { saved: Saved { saver, ..Saved::default() }, outbox, waker };
        Self { jobs: Some(jobs), reports, thread: Some(thread::spawn(move || worker.run(&inbox))) }
    }

    pub fn send(&self, job: Job<G>) {
        if let Some(jobs) = &self.jobs {
            let _ = jobs.send(job);
        }
    }

    /// Trouble is reported once, when saving starts to fail.
    pub fn next_report(&self) -> Option<String> {
        self.reports.try_recv().ok()
    }

    /// Waits for the last write.
    pub fn finish(&mut self) -> Saved {
        self.jobs = None;
        self.thread.take().and_then(|thread| thread.join().ok()).unwrap_or_default()
    }
}

impl<G: Rules> Drop for Autosave<G> {
    fn drop(&mut self) {
        self.finish();
    }
}

struct Worker {
    saved: Saved,
    outbox: Sender<String>,
    waker: Waker,
}

impl Worker {
    /// Syncs whenever the jobs run out.
    fn run<G: Rules>(mut self, inbox: &Receiver<Job<G>>) -> Saved {
        while let Ok(first) = inbox.recv() {
            self.work(first);
            while let Ok(job) = inbox.try_recv() {
                self.work(job);
            }
            if self.saved.trouble.is_none() {
                self.write(Saver::sync);
            }
        }
        self.write(Saver::finish);
        self.saved
    }

    fn work<G: Rules>(&mut self, job: Job<G>) {
        match job {
            Job::Write(save) => self.write(|saver| saver.write(&save)),
            Job::StartAnother => {
                self.write(Saver::finish);
                self.saved.saver.start_another();
            }
            Job::Score(event) => {
                if let Err(trouble) = self.saved.saver.score(event) {
                    self.report(trouble);
                }
            }
        }
    }

    fn write(&mut self, write: impl FnOnce(&mut Saver) -> Result<(), String>) {
        let trouble = write(&mut self.saved.saver).err();
        if let (None, Some(new)) = (&self.saved.trouble, &trouble) {
            self.report(new.clone());
        }
        self.saved.trouble = trouble;
        for notice in self.saved.saver.take_notices() {
            self.report(notice.clone());
            self.saved.notices.push(notice);
        }
    }

    fn report(&self, text: String) {
        let _ = self.outbox.send(text);
        self.waker.wake();
    }
}
