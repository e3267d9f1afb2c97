//! Pointing at a cell, by mouse or by a cursor, to see the walk there before taking it.

use std::time::Instant;

use chase_logic::{Direction, Pos};

use super::Controller;
use crate::engine::{Refused, Status};
use crate::play::solver_task::{Pending, Solved};
use crate::play::{Command, Forecast, Playable, Pointer, Touch, WalkEnd};
use crate::scene::{Message, Tone};
use crate::text::counted;

/// The cells that the cursor jumps for a running key.
const CURSOR_JUMP: usize = 5;

pub struct Look {
    pub cell: Pos,
    /// The moving keys steer a cursor, and the view follows it.
    pub is_by_keyboard: bool,
    /// Of the cell before, until the new one has come, so that nothing flickers.
    pub forecast: Option<Forecast>,
    _pending: Option<Pending>,
}

impl Look {
    pub fn message(&self) -> Message {
        let Some(forecast) = self.forecast.as_ref().filter(|forecast| !forecast.route.is_empty()) else {
            return Message::plain(if self.is_by_keyboard { "Point at a cell to see the walk there." } else { "" });
        };
        let moves = counted(forecast.steps, "move");
        let enemies = if forecast.enemies.is_empty() { "" } else { " The enemies would stand on their shadows." };
        match &forecast.end {
            WalkEnd::Arrives => Message::plain(format!("{moves}.{enemies}")),
            WalkEnd::Wins => Message { text: format!("This walk wins, in {moves}."), tone: Tone::Good },
            WalkEnd::Deadly => Message::bad(format!("stops after {moves}: the next would be caught")),
            WalkEnd::Refused(why) => Message::bad(format!("stops after {moves}: {why}")),
            WalkEnd::OutOfSight => Message::plain(format!("The first {moves} are safe.")),
        }
    }
}

impl<G: Playable> Controller<G> {
    pub(super) fn start_looking(&mut self) {
        match self.game.setup.walking {
            Some(_) if self.session().status() != Status::Playing => self.refuse(&Refused::Over),
            Some(walking) => self.look_at((walking.player)(self.session().position()), true),
            None => {}
        }
    }

    /// Returns whether the cursor took the command. Any other ends the looking, except that marks can be changed.
    pub(super) fn steer_cursor(&mut self, command: Command, now: Instant) -> bool {
        let Some(cell) = self.look.as_ref().filter(|look| look.is_by_keyboard).map(|look| look.cell) else {
            self.look = None;
            return false;
        };
        if let Some(direction) = command.direction() {
            self.move_cursor(cell, direction, 1);
        } else if let Some(direction) = command.run_direction() {
            self.move_cursor(cell, direction, CURSOR_JUMP);
        } else if command != Command::Marks {
            self.look = None;
            if command == Command::Go {
                self.walk_to(cell, now);
            }
        }
        command.direction().or(command.run_direction()).is_some() || [Command::Go, Command::Look].contains(&command)
    }

    fn is_on_board(&self, cell: Pos) -> bool {
        self.game.setup.walking.is_some_and(|walking| (walking.floor)(self.session().position()).contains(cell))
    }

    fn move_cursor(&mut self, mut cell: Pos, direction: Direction, steps: usize) {
        for _ in 0..steps {
            if self.is_on_board(cell.step(direction)) {
                cell = cell.step(direction);
            }
        }
        self.look_at(cell, true);
    }

    /// A click walks, and a mouse that only passes looks.
    pub(super) fn point_to_walk(&mut self, pointer: Pointer, now: Instant) {
        let is_free = self.session().status() == Status::Playing && !self.is_busy();
        let cell = pointer.cell().filter(|&cell| is_free && self.is_on_board(cell));
        match (pointer.touch, cell) {
            (Touch::Press, Some(cell)) => {
                self.look = None;
                self.walk_to(cell, now);
            }
            (Touch::Hover, Some(cell)) if self.look.as_ref().is_none_or(|look| look.cell != cell) => {
                self.say("");
                self.look_at(cell, false);
            }
            (Touch::Hover, None) => drop(self.look.take_if(|look| !look.is_by_keyboard)),
            _ => {}
        }
    }

    fn look_at(&mut self, cell: Pos, is_by_keyboard: bool) {
        let Some(walking) = self.game.setup.walking else { return };
        let position = self.session().position().clone();
        let pending = self.solve(0, move |budget| Solved::Forecast(walking.forecast(position, cell, budget)));
        let forecast = self.look.take().and_then(|look| look.forecast);
        self.look = Some(Look { cell, is_by_keyboard, forecast, _pending: Some(pending) });
        self.idle_due = None;
    }
}
