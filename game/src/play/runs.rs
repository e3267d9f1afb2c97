//! The run that is under way, and the earlier ones, which are undone whole.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Instant;

use chase_logic::Direction;

pub struct Runs<A> {
    pub current: Option<Run<A>>,
    /// The cursors between which earlier runs lie, in order.
    spans: Vec<Range<usize>>,
    /// The key that makes the next direction a run has been pressed.
    pub is_announced: bool,
}

pub struct Run<A> {
    pub course: Course<A>,
    pub steps: usize,
    pub due: Instant,
}

pub enum Course<A> {
    /// The way of the last step.
    Onward(Direction),
    Route(VecDeque<A>),
}

impl<A> Runs<A> {
    pub fn new() -> Self {
        Self { current: None, spans: Vec::new(), is_announced: false }
    }

    pub fn is_running(&self) -> bool {
        self.current.is_some()
    }

    pub fn stop(&mut self) {
        self.current = None;
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.current.as_ref().map(|run| run.due)
    }

    /// Where one undo leads from `cursor`, if a run ends there.
    pub fn start_before(&self, cursor: usize) -> Option<usize> {
        self.spans.iter().rfind(|span| span.end == cursor).map(|span| span.start)
    }

    /// Where one redo leads from `cursor`, if a run starts there.
    pub fn end_after(&self, cursor: usize) -> Option<usize> {
        self.spans.iter().rfind(|span| span.start == cursor).map(|span| span.end)
    }

    /// To be told of every move that is played, with the cursor after it.
    pub fn follow(&mut self, cursor: usize) {
        while self.spans.last().is_some_and(|span| span.end >= cursor) {
            self.spans.pop();
        }
        let Some(run) = &mut self.current else { return };
        run.steps += 1;
        match self.spans.last_mut() {
            Some(span) if run.steps > 1 => span.end = cursor,
            _ => self.spans.push(cursor - 1..cursor),
        }
    }
}
