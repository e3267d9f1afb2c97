//! What the server tells its owner, since the wire cannot.

use std::net::SocketAddr;

use serde_json::{Value, json};

use super::world::{TICK, Touch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    Joined,
    Touched(Touch),
    /// With the reason.
    Left(&'static str),
    TurnedAway(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub happening: Happening,
    /// From 1, or 0 for a connection that was turned away.
    pub player: u64,
    pub peer: SocketAddr,
    /// The server's, and those since the player joined.
    pub tick: u64,
    pub ticks_played: u64,
    /// How many events before this one were dropped because nobody read them.
    pub dropped: u64,
}

pub fn seconds(ticks: u64) -> f64 {
    (ticks * TICK.as_millis() as u64) as f64 / 1000.0
}

impl Event {
    pub fn to_json(self) -> Value {
        let (name, detail) = match self.happening {
            Happening::Joined => ("joined", None),
            Happening::Touched(Touch::Token(token)) => ("token", Some(("token", json!(token + 1)))),
            Happening::Touched(Touch::WrongToken(token)) => ("wrong-token", Some(("token", json!(token + 1)))),
            Happening::Touched(Touch::Mine) => ("mine", None),
            Happening::Touched(Touch::Won) => ("won", None),
            Happening::Left(reason) => ("left", Some(("reason", json!(reason)))),
            Happening::TurnedAway(reason) => ("refused", Some(("reason", json!(reason)))),
        };
        let mut object = json!({ "event": name, "player": self.player, "peer": self.peer.to_string(), "seconds": seconds(self.ticks_played), "tick": self.tick });
        for (key, value) in
            detail.into_iter().chain((self.dropped > 0).then(|| ("dropped_before", json!(self.dropped))))
        {
            object[key] = value;
        }
        object
    }
}
