//! Letting connections in, or turning them away when there is no room.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr};

use mio::Poll;
use mio::net::{TcpListener, TcpStream};

use crate::physics::descriptors::raise_descriptor_limit;
use crate::physics::event::RefusalReason;

const MOST_PLAYERS: usize = 2000;
/// So that one client that leaks sockets cannot lock a class out.
const MOST_FROM_ONE_ADDRESS: usize = 1000;

pub struct Acceptor {
    pub listener: TcpListener,
    /// Held back, so that a connection can still be accepted and closed when there are no others.
    spare_descriptor: Option<Poll>,
}

pub enum Incoming {
    Accepted(TcpStream, SocketAddr),
    Refused(SocketAddr, RefusalReason),
}

impl Acceptor {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        raise_descriptor_limit();
        let listener = TcpListener::bind(address)?;
        Ok(Self { listener, spare_descriptor: Poll::new().ok() })
    }

    /// `None` if no connection waits. `players` has the address of each player so far.
    pub fn accept(&mut self, players: impl ExactSizeIterator<Item = IpAddr>) -> Option<Incoming> {
        let (stream, peer) = match self.listener.accept() {
            Ok(connection) => connection,
            Err(error) if is_transient(&error) => return None,
            Err(_) => return self.refuse_with_spare_descriptor(),
        };
        if has_room_for(peer.ip(), players) {
            Some(Incoming::Accepted(stream, peer))
        } else {
            Some(Incoming::Refused(peer, RefusalReason::Full))
        }
    }

    fn refuse_with_spare_descriptor(&mut self) -> Option<Incoming> {
        self.spare_descriptor = None;
        let peer = self.accept_and_close();
        self.spare_descriptor = Poll::new().ok();
        Some(Incoming::Refused(peer?, RefusalReason::OutOfDescriptors))
    }

    fn accept_and_close(&self) -> Option<SocketAddr> {
        let (_stream, peer) = self.listener.accept().ok()?;
        Some(peer)
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::ConnectionAborted | ErrorKind::Interrupted)
}

fn has_room_for(newcomer: IpAddr, players: impl ExactSizeIterator<Item = IpAddr>) -> bool {
    if players.len() >= MOST_PLAYERS {
        return false;
    }
    newcomer.is_loopback() || players.filter(|&address| address == newcomer).count() < MOST_FROM_ONE_ADDRESS
}
