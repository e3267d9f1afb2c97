//! One client's socket. Nothing here blocks, and nothing grows without bound.

use std::io::{self, Read, Write};
use std::net::Shutdown;

use mio::net::TcpStream;

use crate::physics::protocol::COMMAND_LENGTH;

/// Beyond what the system buffers.
const MOST_UNSENT: usize = 4096;

pub struct Connection {
    pub stream: TcpStream,
    /// Set by the poll, and cleared when a read would block.
    pub may_read: bool,
    command: [u8; COMMAND_LENGTH],
    filled: usize,
    unsent: Vec<u8>,
}

/// Why a connection is over, in the words of the event log.
pub type Ending = &'static str;

impl Connection {
    pub fn new(stream: TcpStream) -> Self {
        let _ = stream.set_nodelay(true);
        #[cfg(unix)]
        {
            use rustix::net::sockopt;
            let idle = std::time::Duration::from_secs(10);
            let _ = sockopt::set_socket_keepalive(&stream, true)
                .and(sockopt::set_tcp_keepidle(&stream, idle))
                .and(sockopt::set_tcp_keepintvl(&stream, idle / 5));
        }
        Self { stream, may_read: true, command: [0; COMMAND_LENGTH], filled: 0, unsent: Vec::new() }
    }

    /// Reads at most one command, so that faster ones wait in the socket.
    pub fn receive(&mut self) -> Result<Option<[u8; COMMAND_LENGTH]>, Ending> {
        while self.may_read && self.filled < COMMAND_LENGTH {
            match self.stream.read(&mut self.command[self.filled..]) {
                Ok(0) => return Err("closed"),
                Ok(count) => self.filled += count,
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => self.may_read = false,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(_) => return Err("lost"),
            }
        }
        let is_whole = self.filled == COMMAND_LENGTH;
        self.filled %= COMMAND_LENGTH;
        Ok(is_whole.then_some(self.command))
    }

    pub fn queue(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
    }

    pub fn flush(&mut self) -> Result<(), Ending> {
        if !self.unsent.is_empty() {
            match self.stream.write(&self.unsent) {
                Ok(count) => drop(self.unsent.drain(..count)),
                Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {}
                Err(_) => return Err("lost"),
            }
        }
        if self.unsent.len() > MOST_UNSENT { Err("not-reading") } else { Ok(()) }
    }

    /// Gives the client an end of file. Closing outright while its commands wait would give it a reset instead.
    pub fn hang_up(&mut self) {
        let _ = self.stream.shutdown(Shutdown::Write);
    }

    /// After hanging up: throws input away, and returns whether the client has closed its end too.
    pub fn drain(&mut self) -> bool {
        self.stream
            .read(&mut [0; 4096])
            .map_or_else(|error| error.kind() != io::ErrorKind::WouldBlock, |count| count == 0)
    }
}
