//! Saving on a thread of its own, so that it never delays a key.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use crate::store::{Ending, Save, Saver};
use crate::terminal::Waker;

pub enum Job {
    Write(Save),
    StartAnother,
    Score(Ending),
}

pub struct Autosave {
    jobs: Option<Sender<Job>>,
    troubles: Receiver<String>,
    thread: Option<JoinHandle<(Saver, Option<String>)>>,
}

impl Autosave {
    pub fn start(mut saver: Saver, waker: Waker) -> Self {
        let (jobs, inbox) = mpsc::channel();
        let (report, troubles) = mpsc::channel();
        let thread = thread::spawn(move || {
            let tell = |trouble| {
                let _ = report.send(trouble);
                waker.wake();
            };
            let mut trouble = None;
            while let Ok(first) = inbox.recv() {
                let mut waiting = [first].into_iter().chain(inbox.try_iter()).peekable();
                while let Some(job) = waiting.next() {
                    match job {
                        Job::StartAnother => saver.start_another(),
                        Job::Score(ending) => ending.record().unwrap_or_else(tell),
                        Job::Write(_) if matches!(waiting.peek(), Some(Job::Write(_))) => {}
                        Job::Write(save) => {
                            let earlier = std::mem::replace(&mut trouble, saver.write(save).err());
                            if let (None, Some(new)) = (earlier, &trouble) {
                                tell(new.clone());
                            }
                        }
                    }
                }
            }
            (saver, trouble)
        });
        Self { jobs: Some(jobs), troubles, thread: Some(thread) }
    }

    pub fn send(&self, job: Job) {
        let _ = self.jobs.as_ref().map(|jobs| jobs.send(job));
    }

    /// Said once, when saving starts to fail.
    pub fn new_trouble(&self) -> Option<String> {
        self.troubles.try_recv().ok()
    }

    /// Waits for the last write. Gives the saver back, or why that write failed.
    pub fn finish(&mut self) -> Result<Saver, String> {
        self.jobs = None;
        let (saver, trouble) = self.thread.take().and_then(|thread| thread.join().ok()).unwrap_or_default();
        trouble.map_or(Ok(saver), Err)
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}
