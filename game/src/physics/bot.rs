//! The model client: the plain strategy over a real socket.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use super::protocol::{Message, encode_command};
use super::strategy::Pilot;
use super::world::{Object, TICK, TOKENS};

const PATIENCE: Duration = Duration::from_mins(2);
const TIME_TO_CONNECT: Duration = Duration::from_secs(5);
/// A mine that was warned of this recently may be why the connection closed.
const SUSPICION: Duration = Duration::from_millis(250);

/// The wire does not say why a connection closed, so this is the client's best guess.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guess {
    Won,
    WonOrMine,
    Lost,
    GaveUp,
}

pub fn allow_many_sockets() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let limit = getrlimit(Resource::Nofile);
        let _ =
            setrlimit(Resource::Nofile, Rlimit { current: limit.maximum.or(limit.current.max(Some(10_000))), ..limit });
    }
}

pub fn connect(addresses: &[SocketAddr]) -> io::Result<TcpStream> {
    let none = Err(io::Error::other("the host has no address"));
    addresses
        .iter()
        .fold(none, |found, address| found.or_else(|_| TcpStream::connect_timeout(address, TIME_TO_CONNECT)))
}

pub fn play(mut stream: TcpStream) -> io::Result<(Guess, Duration)> {
    stream.set_nodelay(true)?;
    stream.set_nonblocking(true)?;
    let (started, mut pilot, mut inbox, mut mine_warning) = (Instant::now(), Pilot::NEW, Vec::new(), None);
    let mut due = started;
    while started.elapsed() < PATIENCE {
        let mut bytes = [0; 4096];
        let count = stream
            .read(&mut bytes)
            .or_else(|error| if error.kind() == io::ErrorKind::WouldBlock { Err(()) } else { Ok(0) });
        inbox.extend(&bytes[..count.unwrap_or(0)]);
        let foreign = |byte| io::Error::other(format!("this is not a physics server: it sent the byte {byte:#04x}"));
        while let Some(message) = Message::decode(&mut inbox).map_err(foreign)? {
            match message {
                Message::Object(_) => {}
                Message::CurrentToken(token) => pilot.token = token,
                Message::Warning(danger) => {
                    pilot.warn(danger);
                    mine_warning = matches!(danger, Object::Mine(_)).then(Instant::now).or(mine_warning);
                }
            }
        }
        if count == Ok(0) {
            let guess = match mine_warning.filter(|warned| warned.elapsed() < SUSPICION) {
                _ if pilot.token != Object::Token(TOKENS - 1) => Guess::Lost,
                Some(_) => Guess::WonOrMine,
                None => Guess::Won,
            };
            return Ok((guess, started.elapsed()));
        }
        let _ = stream.write_all(&encode_command(pilot.next_command()));
        due = (due + TICK).max(Instant::now());
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
    }
    Ok((Guess::GaveUp, PATIENCE))
}
