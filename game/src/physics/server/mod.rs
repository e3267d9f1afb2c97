//! The server: one thread that accepts, ticks and never waits for anybody.

mod connection;
mod door;

use std::collections::BTreeMap;
use std::io;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use connection::{Connection, Ending};
use door::{Door, Knock};
use mio::{Events, Interest, Poll, Token};

use super::event::{Event, Happening};
use super::protocol::{self, Message};
use super::view::{Frame, Racer};
use super::world::{Object, Player, TICK, TICKS_PER_WARNING, Touch, World};
use crate::terminal::stop_requested;

const DOOR: Token = Token(0);
const EVENTS_KEPT: usize = 50_000;
const MOST_KNOCKS_AT_ONCE: usize = 256;
/// How long a closing connection may go on sending.
const LINGER_TICKS: u64 = 100;
/// After a longer stall, such as Ctrl-Z, the world goes on from where it was.
const MOST_TICKS_CAUGHT_UP: u32 = 10;

struct Client {
    connection: Connection,
    peer: SocketAddr,
    player: Player,
    joined: u64,
    /// When its waiting commands stop counting, once it has closed its end.
    expires: Option<u64>,
}

/// What the server shares with its owner.
#[derive(Default)]
pub struct Shared {
    pub is_stopping: AtomicBool,
    /// The owner takes the frame, and the server then leaves a new one.
    pub frame: Mutex<Option<Frame>>,
}

struct Journal {
    sender: SyncSender<Event>,
    tick: u64,
    dropped: u64,
    /// Wins that found the queue full. Grades depend on them, so they wait here.
    held_wins: Vec<Event>,
}

impl Journal {
    fn note(&mut self, happening: Happening, player: u64, peer: SocketAddr, joined: u64) {
        let event =
            Event { happening, player, peer, tick: self.tick, ticks_played: self.tick - joined, dropped: self.dropped };
        match self.sender.try_send(event) {
            Ok(()) => self.dropped = 0,
            Err(_) if happening == Happening::Touched(Touch::Won) && self.held_wins.len() < EVENTS_KEPT => {
                self.held_wins.push(Event { dropped: 0, ..event })
            }
            Err(_) => self.dropped += 1,
        }
    }

    fn release_wins(&mut self) {
        while self.held_wins.pop_if(|win| self.sender.try_send(*win).is_ok()).is_some() {}
    }
}

pub struct Server {
    world: World,
    poll: Poll,
    door: Door,
    clients: BTreeMap<u64, Client>,
    last_player: u64,
    /// With the tick at which each is closed outright.
    closing: Vec<(Connection, u64)>,
    journal: Journal,
    pub shared: Arc<Shared>,
}

impl Server {
    pub fn bind(address: SocketAddr, world: World) -> io::Result<(Self, Receiver<Event>)> {
        let (poll, mut door, (sender, events)) = (Poll::new()?, Door::open(address)?, mpsc::sync_channel(EVENTS_KEPT));
        poll.registry().register(&mut door.listener, DOOR, Interest::READABLE)?;
        let (clients, last_player, closing, shared) = Default::default();
        Ok((
            Self {
                world,
                poll,
                door,
                clients,
                last_player,
                closing,
                journal: Journal { sender, tick: 0, dropped: 0, held_wins: Vec::new() },
                shared,
            },
            events,
        ))
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.door.listener.local_addr()
    }

    /// Until a signal or its owner stops it.
    pub fn run(mut self) {
        let (mut readiness, mut due) = (Events::with_capacity(4096), Instant::now() + TICK);
        while stop_requested().is_none() && !self.shared.is_stopping.load(Ordering::Relaxed) {
            let _ = self.poll.poll(&mut readiness, Some(due.saturating_duration_since(Instant::now())));
            readiness.iter().for_each(|ready| self.note_readiness(ready));
            if Instant::now() >= due {
                self.admit();
                self.tick();
                due = if due.elapsed() > TICK * MOST_TICKS_CAUGHT_UP { Instant::now() } else { due } + TICK;
            }
        }
        for (&number, client) in &self.clients {
            self.journal.note(Happening::Left("shutdown"), number, client.peer, client.joined);
        }
    }

    fn note_readiness(&mut self, ready: &mio::event::Event) {
        if ready.token() == DOOR {
            self.admit();
        } else if let Some(client) = self.clients.get_mut(&(ready.token().0 as u64)) {
            client.connection.may_read = true;
            if ready.is_read_closed() || ready.is_error() {
                client.expires.get_or_insert(self.journal.tick + if ready.is_error() { 0 } else { 5 * LINGER_TICKS });
            }
        }
    }

    fn admit(&mut self) {
        for _ in 0..MOST_KNOCKS_AT_ONCE {
            let joined = self.journal.tick;
            let (mut stream, peer) = match self.door.answer(self.clients.values().map(|client| client.peer.ip())) {
                None => return,
                Some(Knock::Guest(stream, peer)) => (stream, peer),
                Some(Knock::TurnedAway(peer, reason)) => {
                    self.journal.note(Happening::TurnedAway(reason), 0, peer, joined);
                    continue;
                }
            };
            self.last_player += 1;
            if self.poll.registry().register(&mut stream, Token(self.last_player as usize), Interest::READABLE).is_ok()
            {
                let mut connection = Connection::new(stream);
                connection.queue(&protocol::greeting(self.world.mines.len()));
                let _ = connection.flush();
                self.clients
                    .insert(self.last_player, Client { connection, peer, player: Player::NEW, joined, expires: None });
                self.journal.note(Happening::Joined, self.last_player, peer, joined);
            } else {
                self.journal.note(Happening::TurnedAway("out-of-descriptors"), 0, peer, joined);
            }
        }
    }

    fn tick(&mut self) {
        self.journal.tick += 1;
        let (world, tick) = (&mut self.world, self.journal.tick);
        let heard: Vec<_> = self.clients.values_mut().map(|client| client.obey(world, tick)).collect();
        world.tick();
        let mut ended = Vec::new();
        for ((&number, client), heard) in self.clients.iter_mut().zip(heard) {
            let happening = heard
                .and_then(|()| client.fly(world, tick))
                .map_or_else(|reason| Some(Happening::Left(reason)), |touch| touch.map(Happening::Touched));
            happening
                .into_iter()
                .for_each(|happening| self.journal.note(happening, number, client.peer, client.joined));
            ended.extend(
                matches!(happening, Some(Happening::Left(_) | Happening::Touched(Touch::Mine | Touch::Won)))
                    .then_some(number),
            );
        }
        for mut client in ended.into_iter().filter_map(|number| self.clients.remove(&number)) {
            client.connection.hang_up();
            self.closing.push((client.connection, tick + LINGER_TICKS));
        }
        self.closing.retain_mut(|(connection, deadline)| !connection.drain() && tick < *deadline);
        self.journal.release_wins();
        self.publish();
    }

    fn publish(&self) {
        let racer = |(&number, client): (&u64, &Client)| Racer {
            number,
            label: client.peer.ip().to_string(),
            player: client.player,
            ticks: self.journal.tick - client.joined,
        };
        if let Ok(mut frame) = self.shared.frame.try_lock() {
            frame.get_or_insert_with(|| Frame {
                world: self.world.clone(),
                racers: self.clients.iter().map(racer).collect(),
            });
        }
    }
}

impl Client {
    fn obey(&mut self, world: &World, tick: u64) -> Result<(), Ending> {
        if let Some(command) = self.connection.receive()?.and_then(protocol::decode_command) {
            world.steer(&mut self.player, command);
        }
        if self.expires.is_some_and(|expires| expires <= tick) { Err("lost") } else { Ok(()) }
    }

    /// A broken socket is noticed a tick later if something was touched, so that the touch is never lost.
    fn fly(&mut self, world: &World, tick: u64) -> Result<Option<Touch>, Ending> {
        let needed = self.player.token;
        let touch = world.advance(&mut self.player);
        if matches!(touch, Some(Touch::Mine | Touch::Won)) {
            return Ok(touch);
        }
        if self.player.token != needed {
            self.connection.queue(&Message::CurrentToken(Object::Token(self.player.token)).encode());
        }
        if tick.is_multiple_of(TICKS_PER_WARNING)
            && let Some(danger) = world.danger(&self.player)
        {
            self.connection.queue(&Message::Warning(danger).encode());
        }
        self.connection.flush().map(|()| touch).or_else(|ending| touch.map(Some).ok_or(ending))
    }
}
