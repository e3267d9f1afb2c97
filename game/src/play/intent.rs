//! What goes into the controller, and what comes out.

use std::time::Duration;

use chase_logic::Pos;

use super::{Answer, Command, SolverTask};
use crate::engine::{Rules, Verdict};
use crate::scene::{Message, Playback};
use crate::store::{Save, ScoreEvent};

/// In real time, a player who is idle this long has a move made for them.
pub const IDLE_TIME: Duration = Duration::from_millis(500);

pub enum Intent<G: Rules> {
    Command(Command),
    /// An action that was spelt out, as in line mode.
    Act(G::Action),
    Point(Pointer),
    Paste(String),
    /// A key with no meaning, which still stops whatever is going on by itself.
    Interrupt,
    /// The player's attention is elsewhere, so real time stops too.
    Pause,
    /// By its index in the campaign's list.
    OpenLevel(usize),
    /// The controller's deadline may have passed.
    Tick,
    Solved(Answer<G>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    Press,
    Drag,
    Release,
    /// The mouse has moved with no button down.
    Hover,
}

/// The mouse, in cells from the board's top left corner. It may be off the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    pub touch: Touch,
    pub x: f32,
    pub y: f32,
}

impl Pointer {
    pub fn on(cell: Pos, touch: Touch) -> Self {
        Self { touch, x: f32::from(cell.x) + 0.5, y: f32::from(cell.y) + 0.5 }
    }

    /// `None` above or left of the board.
    pub fn cell(self) -> Option<Pos> {
        (self.x >= 0.0 && self.y >= 0.0).then(|| Pos::new(self.x as u16, self.y as u16))
    }
}

/// What a driver must do, in order.
pub enum Effect<G: Rules> {
    /// The position has changed.
    Show(Playback<G>),
    /// A level has been opened.
    Introduce,
    /// A remark for the full screen.
    Say(Message),
    /// The intent changed nothing, and this says why.
    Refuse(String),
    /// The answer to a request for a hint.
    Advise {
        message: Message,
        verdict: Verdict<G::Action>,
    },
    /// The solver has proven that the level cannot be won.
    Unwinnable,
    Bell,
    Save(Save<G>),
    /// Later saves belong to another game.
    StartAnother,
    Score(ScoreEvent),
    /// To be run, here or on another thread, and handed back as [`Intent::Solved`].
    Solve(SolverTask<G>),
    /// Save in the game's own format.
    Export,
    HandOut(Handout),
    /// Hand out the level's code.
    Share,
    /// Open the level in the editor.
    Edit,
}

/// A text that the player wants to take elsewhere.
#[derive(Clone)]
pub struct Handout {
    pub title: String,
    /// What it is good for.
    pub note: String,
    pub text: String,
}
