//! What the referee notes about a bot.

use std::collections::VecDeque;

use crate::paint::protocol::Heard;
use crate::text::printable;

const LINES_KEPT: usize = 40;
const CHARACTERS_KEPT: usize = 200;

/// The last lines that a bot wrote, safe to show.
#[derive(Clone, Debug, Default)]
pub struct Log {
    pub lines: VecDeque<String>,
}

impl Log {
    pub fn add(&mut self, line: &str) {
        if self.lines.len() == LINES_KEPT {
            self.lines.pop_front();
        }
        let shortened: String = line.chars().take(CHARACTERS_KEPT).collect();
        self.lines.push_back(printable(&shortened));
    }
}

/// Late answers and stray lines are no faults, and the other counts are.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub missed_ready: u32,
    pub timeouts: u32,
    pub malformed: u32,
    /// Turns missed because the process had ended.
    pub absences: u32,
    pub late_answers: u32,
    pub stray_lines: u32,
    pub log: Log,
}

impl Report {
    pub fn faults(&self) -> u32 {
        self.missed_ready + self.timeouts + self.malformed + self.absences
    }

    /// Notes a line that was not the one awaited. There can be only one late answer for each timeout.
    pub(super) fn note_skipped(&mut self, heard: &Heard, line: &str) {
        if *heard == Heard::Late && self.late_answers < self.timeouts {
            self.late_answers += 1;
        } else {
            self.stray_lines = self.stray_lines.saturating_add(1);
            self.log.add(line);
        }
    }
}
