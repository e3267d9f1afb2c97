//! The cell that the player points at, and what a walk there would do.

use chase_logic::Pos;

use super::solver_task::Pending;
use super::{Forecast, WalkEnd};
use crate::scene::{Message, Tone};
use crate::text::counted;

pub struct Look {
    pub cell: Pos,
    /// The moving keys steer a cursor, and the view follows it.
    pub is_by_keyboard: bool,
    /// Of the cell before, until the new one has come, so that nothing flickers.
    pub forecast: Option<Forecast>,
    /// `None` once the forecast is this cell's.
    pub(super) pending: Option<Pending>,
    pub is_on_player: bool,
}

impl Look {
    pub fn message(&self) -> Message {
        if self.is_on_player {
            return Message::plain(if self.is_by_keyboard { "Point at a cell to see the walk there." } else { "" });
        }
        if self.pending.is_some() {
            return Message::default();
        }
        let Some(forecast) = &self.forecast else { return Message::default() };
        if forecast.route.is_empty() {
            return Message::plain("There is no way there.");
        }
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
