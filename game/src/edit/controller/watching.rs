//! The solution, played on the editor's board.

use std::time::{Duration, Instant};

use chase_logic::Pos;

use super::{Editor, Mode};
use crate::edit::{Editable, Standing, level_of};
use crate::engine::Level;
use crate::play::Walking;

/// A long solution is played faster, so that it takes about this long.
const WHOLE_TIME: Duration = Duration::from_secs(8);
const SHORTEST_PAUSE: Duration = Duration::from_millis(25);
const LONGEST_PAUSE: Duration = Duration::from_millis(500);

pub struct Watching<G: Editable> {
    pub level: Level<G>,
    pub position: G,
    pub moves: Vec<G::Action>,
    pub played: usize,
    /// The player's cell at the start and after each move so far, in a game that has one.
    pub trail: Vec<Pos>,
    walking: Option<&'static Walking<G>>,
    due: Instant,
}

impl<G: Editable> Editor<G> {
    pub(super) fn start_watching(&mut self, now: Instant) {
        let (Some(Standing::Solved(solution)), Ok(level)) = (&self.assessment.standing, level_of::<G>(&self.draft))
        else {
            return self.complain("there is no solution to show");
        };
        let walking = G::setup(&G::plain_options()).walking;
        self.mode = Mode::Watching(Watching {
            position: level.start.clone(),
            trail: walking.map(|walking| (walking.player)(&level.start)).into_iter().collect(),
            moves: solution.moves.clone(),
            played: 0,
            due: now + LONGEST_PAUSE,
            level,
            walking,
        });
    }

    /// When it next wants a tick.
    pub fn deadline(&self) -> Option<Instant> {
        match &self.mode {
            Mode::Watching(watching) if watching.played < watching.moves.len() => Some(watching.due),
            _ => None,
        }
    }

    pub(super) fn watch_on(&mut self, now: Instant) {
        let is_due = self.deadline().is_some_and(|due| due <= now);
        let (Mode::Watching(watching), true) = (&mut self.mode, is_due) else { return };
        if let Ok((next, _)) = watching.position.apply(&watching.moves[watching.played]) {
            watching.position = next;
        }
        watching.played += 1;
        if let Some(walking) = watching.walking {
            watching.trail.push((walking.player)(&watching.position));
        }
        watching.due = now + (WHOLE_TIME / watching.moves.len() as u32).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
    }
}
