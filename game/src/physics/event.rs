//! What the server tells its owner, since the wire cannot.

use std::fmt;
use std::net::SocketAddr;

use serde_json::{Value, json};

use super::world::{TICK, Touch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    Joined,
    Touched(Touch),
    Left(LeaveReason),
    TurnedAway(RefusalReason),
}

/// Why a player's connection ended before its run did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeaveReason {
    Closed,
    Lost,
    NotReading,
    Shutdown,
}

/// Why a connection was not let in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RefusalReason {
    Full,
    OutOfDescriptors,
}

#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub happening: Happening,
    /// From 1, or 0 for a connection that was turned away.
    pub player: u64,
    pub peer: SocketAddr,
    /// Since the server started.
    pub tick: u64,
    /// Since the player joined.
    pub ticks_played: u64,
    /// How many events before this one were dropped because nobody read them.
    pub dropped: u64,
}

pub fn seconds(ticks: u64) -> f64 {
    let milliseconds = ticks * TICK.as_millis() as u64;
    milliseconds as f64 / 1000.0
}

impl Happening {
    /// Its name in the log.
    fn name(self) -> &'static str {
        match self {
            Self::Joined => "joined",
            Self::Touched(Touch::Token(_)) => "token",
            Self::Touched(Touch::WrongToken(_)) => "wrong-token",
            Self::Touched(Touch::Mine) => "mine",
            Self::Touched(Touch::Won) => "won",
            Self::Left(_) => "left",
            Self::TurnedAway(_) => "refused",
        }
    }
}

impl Event {
    pub fn to_json(self) -> Value {
        let mut object = json!({
            "event": self.happening.name(),
            "player": self.player,
            "peer": self.peer.to_string(),
            "seconds": seconds(self.ticks_played),
            "tick": self.tick,
        });
        match self.happening {
            Happening::Touched(Touch::Token(token) | Touch::WrongToken(token)) => object["token"] = json!(token + 1),
            Happening::Left(reason) => object["reason"] = json!(reason.to_string()),
            Happening::TurnedAway(reason) => object["reason"] = json!(reason.to_string()),
            Happening::Joined | Happening::Touched(Touch::Mine | Touch::Won) => {}
        }
        if self.dropped > 0 {
            object["dropped_before"] = json!(self.dropped);
        }
        object
    }
}

impl fmt::Display for LeaveReason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Closed => "closed",
            Self::Lost => "lost",
            Self::NotReading => "not-reading",
            Self::Shutdown => "shutdown",
        })
    }
}

impl fmt::Display for RefusalReason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Full => "full",
            Self::OutOfDescriptors => "out-of-descriptors",
        })
    }
}
