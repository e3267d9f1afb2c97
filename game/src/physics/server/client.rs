//! One player on the server: the commands that come in, its flight, and the messages that go out.

use std::net::SocketAddr;

use super::connection::Connection;
use crate::physics::event::{Event, Happening, LeaveReason};
use crate::physics::protocol::{self, Message};
use crate::physics::view::Racer;
use crate::physics::world::{Object, Player, TICKS_PER_WARNING, Touch, World};

/// How long its waiting commands still count after a client has closed its end.
const TICKS_AFTER_CLOSE: u64 = 500;

pub struct Client {
    pub connection: Connection,
    pub peer: SocketAddr,
    number: u64,
    player: Player,
    joined: u64,
    /// The tick at which it counts as lost, once its socket has closed or failed.
    expires: Option<u64>,
}

impl Client {
    pub fn new(connection: Connection, peer: SocketAddr, number: u64, tick: u64) -> Self {
        Self { connection, peer, number, player: Player::NEW, joined: tick, expires: None }
    }

    /// A broken socket is noticed on the next tick.
    pub fn greet(&mut self, world: &World) {
        self.connection.queue(&protocol::greeting(world.mines.len()));
        let _ = self.connection.flush();
    }

    pub fn note_readiness(&mut self, readiness: &mio::event::Event, tick: u64) {
        self.connection.may_read = true;
        if readiness.is_error() {
            self.expires.get_or_insert(tick);
        } else if readiness.is_read_closed() {
            self.expires.get_or_insert(tick + TICKS_AFTER_CLOSE);
        }
    }

    /// Carries out its next command, if a whole one has arrived.
    pub fn steer(&mut self, world: &World, tick: u64) -> Result<(), LeaveReason> {
        if let Some(bytes) = self.connection.receive()?
            && let Some(command) = protocol::decode_command(bytes)
        {
            world.steer(&mut self.player, command);
        }
        if self.expires.is_some_and(|expires| expires <= tick) {
            return Err(LeaveReason::Lost);
        }
        Ok(())
    }

    /// Moves the player and sends it the news. A broken socket is noticed a tick later if something was touched, so
    /// that the touch is never lost.
    pub fn fly(&mut self, world: &World, tick: u64) -> Option<Happening> {
        let token_before = self.player.token;
        let touch = world.advance(&mut self.player);
        if touch.is_some_and(Touch::ends_run) {
            return touch.map(Happening::Touched);
        }
        if self.player.token != token_before {
            self.connection.queue(&Message::CurrentToken(Object::Token(self.player.token)).encode());
        }
        if tick.is_multiple_of(TICKS_PER_WARNING)
            && let Some(danger) = world.danger(&self.player)
        {
            self.connection.queue(&Message::Warning(danger).encode());
        }
        let flushed = self.connection.flush();
        match touch {
            Some(touch) => Some(Happening::Touched(touch)),
            None => flushed.err().map(Happening::Left),
        }
    }

    pub fn event(&self, happening: Happening, tick: u64) -> Event {
        Event { happening, player: self.number, peer: self.peer, tick, ticks_played: tick - self.joined, dropped: 0 }
    }

    pub fn racer(&self, tick: u64) -> Racer {
        Racer { number: self.number, label: self.peer.ip().to_string(), player: self.player, ticks: tick - self.joined }
    }
}
