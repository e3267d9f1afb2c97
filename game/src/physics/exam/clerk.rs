//! Between the server and whoever watches: it keeps the grades and the log, so that a slow disk never holds up a tick,
//! nor a stalled reader a grade.

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde_json::json;

use super::{Grades, LogFile, Seat};
use crate::physics::event::{Event, Report};
use crate::physics::server::Journal;
use crate::store::write_atomically;

/// After a failed write, the next is tried this much later at the latest.
const RETRY: Duration = Duration::from_secs(1);
const MOST_REPORTS_AT_ONCE: usize = 10_000;

/// What the clerk shares with whoever watches.
pub struct Office {
    pub seats: Vec<Seat>,
    desk: Mutex<Desk>,
}

#[derive(Default)]
pub struct Desk {
    pub grades: Grades,
    /// Why the grades, and why the log, cannot be written just now.
    pub troubles: [Option<String>; 2],
}

impl Office {
    pub fn new(seats: Vec<Seat>, grades: Grades) -> Self {
        Self { seats, desk: Mutex::new(Desk { grades, ..Desk::default() }) }
    }

    pub fn desk(&self) -> MutexGuard<'_, Desk> {
        self.desk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn name_of(&self, seat: Option<usize>) -> Option<&str> {
        seat.map(|seat| self.seats[seat].name.as_str())
    }
}

pub struct Clerk {
    pub office: Arc<Office>,
    pub grades_path: Option<PathBuf>,
    pub log: Option<(LogFile, PathBuf)>,
    /// Is told when a file starts to fail.
    pub complain: fn(&str),
}

impl Clerk {
    /// Until the server has stopped. An event is passed on only after the files have been told of it.
    pub fn run(mut self, reports: &Receiver<Report>, mut onward: Journal) {
        let mut has_changed = true;
        let mut events = Vec::new();
        let mut is_last_round = false;
        loop {
            has_changed = !self.write_files(has_changed);
            for event in events.drain(..) {
                onward.record(event);
            }
            onward.release_wins();
            if is_last_round {
                return onward.finish();
            }
            let first = reports.recv_timeout(RETRY);
            is_last_round = matches!(first, Err(RecvTimeoutError::Disconnected));
            for report in first.into_iter().chain(reports.try_iter().take(MOST_REPORTS_AT_ONCE)) {
                self.enter_in_log(&report);
                if let Report::Event(event) = report {
                    has_changed |= self.enter_in_grades(&event);
                    events.push(event);
                }
            }
        }
    }

    fn enter_in_log(&mut self, report: &Report) {
        let Some((log, _)) = &mut self.log else { return };
        match report {
            Report::Event(event) => log.add(&event.to_json(self.office.name_of(event.seat))),
            Report::Flight(stretch) => {
                let mut line = json!({ "event": "flight" });
                if let (Some(line), serde_json::Value::Object(fields)) = (line.as_object_mut(), json!(stretch)) {
                    line.extend(fields);
                }
                log.add(&line);
            }
        }
    }

    /// Whoever has no seat is known by their address.
    fn enter_in_grades(&self, event: &Event) -> bool {
        let by_address =
            (!self.office.seats.is_empty() || self.grades_path.is_some()).then(|| event.peer.ip().to_string());
        match self.office.name_of(event.seat).or(by_address.as_deref()) {
            Some(name) => self.office.desk().grades.note(name, event),
            None => false,
        }
    }

    /// Returns whether the file of grades is current.
    fn write_files(&mut self, grades_have_changed: bool) -> bool {
        if let Some((log, path)) = &mut self.log {
            let flushed = log.flush();
            let path = path.clone();
            self.note_result(1, &path, flushed);
        }
        let Some(path) = self.grades_path.as_ref().filter(|_| grades_have_changed) else { return true };
        let text = self.office.desk().grades.to_csv();
        self.note_result(0, path, write_atomically(path, text))
    }

    fn note_result(&self, file: usize, path: &std::path::Path, result: io::Result<()>) -> bool {
        let trouble = result
            .err()
            .map(|error| format!("cannot write {}: {error}; the exam goes on, and it is tried again", path.display()));
        let earlier = std::mem::replace(&mut self.office.desk().troubles[file], trouble.clone());
        if let (None, Some(trouble)) = (earlier, &trouble) {
            (self.complain)(trouble);
        }
        trouble.is_none()
    }
}
