//! The server: one thread that accepts, ticks and never waits for anybody.

mod acceptor;
mod client;
mod connection;
mod journal;

use std::collections::BTreeMap;
use std::io;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};

use self::acceptor::{Acceptor, Incoming};
use self::client::Client;
use self::connection::Connection;
use self::journal::Journal;
use super::event::{Event, Happening, LeaveReason, RefusalReason};
use super::view::Snapshot;
use super::world::{TICK, World};
use crate::terminal::stop_requested;

/// In the poll, a client goes by its player's number, which starts from 1.
const LISTENER: Token = Token(0);
const MOST_ACCEPTED_AT_ONCE: usize = 256;
/// How long a closing connection may go on sending.
const LINGER_TICKS: u64 = 100;
/// After a longer stall, such as Ctrl-Z, the world goes on from where it was.
const MOST_TICKS_CAUGHT_UP: u32 = 10;

/// What the server shares with its owner.
#[derive(Default)]
pub struct Shared {
    pub is_stopping: AtomicBool,
    /// The owner takes the frame, and the server then leaves a new one.
    pub frame: Mutex<Option<Snapshot>>,
}

/// A connection that the server has hung up on.
struct Closing {
    connection: Connection,
    /// The tick at which it is closed outright.
    deadline: u64,
}

pub struct Server {
    world: World,
    tick: u64,
    poll: Poll,
    acceptor: Acceptor,
    /// By player number.
    clients: BTreeMap<u64, Client>,
    last_number: u64,
    closing: Vec<Closing>,
    journal: Journal,
    pub shared: Arc<Shared>,
}

impl Server {
    pub fn bind(address: SocketAddr, world: World) -> io::Result<(Self, Receiver<Event>)> {
        let poll = Poll::new()?;
        let mut acceptor = Acceptor::bind(address)?;
        poll.registry().register(&mut acceptor.listener, LISTENER, Interest::READABLE)?;
        let (journal, events) = Journal::new();
        let server = Self {
            world,
            tick: 0,
            poll,
            acceptor,
            clients: BTreeMap::new(),
            last_number: 0,
            closing: Vec::new(),
            journal,
            shared: Arc::default(),
        };
        Ok((server, events))
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.acceptor.listener.local_addr()
    }

    /// Until a signal or its owner stops it.
    pub fn run(mut self) {
        let mut ready_sockets = Events::with_capacity(4096);
        let mut due = Instant::now() + TICK;
        while !self.should_stop() {
            let time_to_tick = due.saturating_duration_since(Instant::now());
            let _ = self.poll.poll(&mut ready_sockets, Some(time_to_tick));
            for readiness in &ready_sockets {
                self.note_readiness(readiness);
            }
            if Instant::now() >= due {
                self.accept_waiting();
                self.run_tick();
                due = next_tick_due(due);
            }
        }
        for client in self.clients.values() {
            self.journal.record(client.event(Happening::Left(LeaveReason::Shutdown), self.tick));
        }
    }

    fn should_stop(&self) -> bool {
        stop_requested().is_some() || self.shared.is_stopping.load(Ordering::Relaxed)
    }

    fn note_readiness(&mut self, readiness: &mio::event::Event) {
        if readiness.token() == LISTENER {
            self.accept_waiting();
            return;
        }
        let number = readiness.token().0 as u64;
        if let Some(client) = self.clients.get_mut(&number) {
            client.note_readiness(readiness, self.tick);
        }
    }

    fn accept_waiting(&mut self) {
        for _ in 0..MOST_ACCEPTED_AT_ONCE {
            let addresses = self.clients.values().map(|client| client.peer.ip());
            match self.acceptor.accept(addresses) {
                Some(Incoming::Accepted(stream, peer)) => self.add_client(stream, peer),
                Some(Incoming::Refused(peer, reason)) => self.record_refusal(peer, reason),
                None => return,
            }
        }
    }

    fn add_client(&mut self, mut stream: TcpStream, peer: SocketAddr) {
        self.last_number += 1;
        let number = self.last_number;
        if self.poll.registry().register(&mut stream, Token(number as usize), Interest::READABLE).is_err() {
            self.record_refusal(peer, RefusalReason::OutOfDescriptors);
            return;
        }
        let mut client = Client::new(Connection::new(stream), peer, number, self.tick);
        client.greet(&self.world);
        self.journal.record(client.event(Happening::Joined, self.tick));
        self.clients.insert(number, client);
    }

    fn record_refusal(&mut self, peer: SocketAddr, reason: RefusalReason) {
        let happening = Happening::TurnedAway(reason);
        self.journal.record(Event { happening, player: 0, peer, tick: self.tick, ticks_played: 0, dropped: 0 });
    }

    fn run_tick(&mut self) {
        self.tick += 1;
        for number in self.move_everything() {
            self.hang_up_on(number);
        }
        self.closing.retain_mut(|closing| {
            let has_closed = closing.connection.drain();
            !has_closed && self.tick < closing.deadline
        });
        self.journal.release_wins();
        self.publish_frame();
    }

    /// Every player steers, then the mines move, then the players. Returns the numbers of those who are done.
    fn move_everything(&mut self) -> Vec<u64> {
        let mut steering_results = Vec::with_capacity(self.clients.len());
        for client in self.clients.values_mut() {
            steering_results.push(client.steer(&self.world, self.tick));
        }
        self.world.tick();
        let mut done = Vec::new();
        for ((&number, client), steered) in self.clients.iter_mut().zip(steering_results) {
            let happening = match steered {
                Ok(()) => client.fly(&self.world, self.tick),
                Err(reason) => Some(Happening::Left(reason)),
            };
            let Some(happening) = happening else { continue };
            self.journal.record(client.event(happening, self.tick));
            if ends_connection(happening) {
                done.push(number);
            }
        }
        done
    }

    fn hang_up_on(&mut self, number: u64) {
        let Some(Client { mut connection, .. }) = self.clients.remove(&number) else { return };
        connection.hang_up();
        self.closing.push(Closing { connection, deadline: self.tick + LINGER_TICKS });
    }

    /// Only once the owner has taken the last one, so that a server without a view makes no frames.
    fn publish_frame(&self) {
        let Ok(mut frame) = self.shared.frame.try_lock() else { return };
        if frame.is_none() {
            let racers = self.clients.values().map(|client| client.racer(self.tick)).collect();
            *frame = Some(Snapshot { world: self.world.clone(), racers });
        }
    }
}

fn next_tick_due(last_due: Instant) -> Instant {
    let has_stalled = last_due.elapsed() > TICK * MOST_TICKS_CAUGHT_UP;
    if has_stalled { Instant::now() + TICK } else { last_due + TICK }
}

fn ends_connection(happening: Happening) -> bool {
    match happening {
        Happening::Joined => false,
        Happening::Touched(touch) => touch.ends_run(),
        Happening::Left(_) | Happening::TurnedAway(_) => true,
    }
}
