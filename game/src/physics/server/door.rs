//! Letting connections in, or turning them away when there is no room.

use std::io;
use std::net::{IpAddr, SocketAddr};

use mio::net::{TcpListener, TcpStream};

const MOST_PLAYERS: usize = 2000;
/// So that one client that leaks sockets cannot lock a class out.
const MOST_FROM_ONE_ADDRESS: usize = 1000;

pub struct Door {
    pub listener: TcpListener,
    /// A descriptor held back, so that a connection can still be accepted and closed when there are no others.
    spare: Option<mio::Poll>,
}

pub enum Knock {
    Guest(TcpStream, SocketAddr),
    TurnedAway(SocketAddr, &'static str),
}

impl Door {
    pub fn open(address: SocketAddr) -> io::Result<Self> {
        crate::physics::bot::allow_many_sockets();
        Ok(Self { listener: TcpListener::bind(address)?, spare: mio::Poll::new().ok() })
    }

    /// `players` has the address of each.
    pub fn answer(&mut self, players: impl ExactSizeIterator<Item = IpAddr>) -> Option<Knock> {
        match self.listener.accept() {
            Ok((_, peer)) if players.len() >= MOST_PLAYERS => Some(Knock::TurnedAway(peer, "full")),
            Ok((stream, peer)) => {
                let is_hogging = !peer.ip().is_loopback()
                    && players.filter(|&address| address == peer.ip()).count() >= MOST_FROM_ONE_ADDRESS;
                Some(if is_hogging { Knock::TurnedAway(peer, "full") } else { Knock::Guest(stream, peer) })
            }
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => None,
            Err(error) if matches!(error.kind(), io::ErrorKind::ConnectionAborted | io::ErrorKind::Interrupted) => None,
            Err(_) => {
                self.spare = None;
                let peer = self.listener.accept().ok().map(|(_, peer)| peer);
                self.spare = mio::Poll::new().ok();
                peer.map(|peer| Knock::TurnedAway(peer, "out-of-descriptors"))
            }
        }
    }
}
