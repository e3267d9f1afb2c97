//! The physics server under a thousand clients, on loopback for twenty seconds.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::measure::{Spread, peak_mib};
use crate::sandbox::GAME;

const CLIENTS: usize = 1000;
const TICKS: u32 = 1000;
const TICK: Duration = Duration::from_millis(20);

struct Client {
    stream: TcpStream,
    inbox: Vec<u8>,
    token: u8,
    /// What to evade, and for how many more commands.
    danger: (u8, u8),
}

impl Client {
    fn join(port: u16) -> Self {
        let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        stream.read_exact(&mut [0; 59]).and(stream.set_nodelay(true)).and(stream.set_nonblocking(true)).unwrap();
        Self { stream, inbox: Vec::new(), token: 3, danger: (0, 0) }
    }

    /// Plays the plain strategy, notes when each change arrives, and returns whether the connection is still open.
    fn step(&mut self, arrivals: &mut HashMap<String, Vec<Instant>>) -> bool {
        let mut bytes = [0; 256];
        match self.stream.read(&mut bytes) {
            Ok(count @ 1..) => self.inbox.extend(&bytes[..count]),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            _ => return false,
        }
        for message in self.inbox.as_chunks::<5>().0.iter().filter(|message| message[0] == 1) {
            self.token = message[4];
            arrivals.entry(self.stream.local_addr().unwrap().to_string()).or_default().push(Instant::now());
        }
        if let Some(warning) = self.inbox.as_chunks::<5>().0.iter().rfind(|message| message[0] == 2) {
            self.danger = (warning[4], 11);
        }
        self.danger.1 = self.danger.1.saturating_sub(1);
        self.inbox.drain(..self.inbox.len() / 5 * 5);
        self.stream
            .write_all(&if self.danger.1 > 0 { [4, 0, 0, 0, self.danger.0] } else { [3, 0, 0, 0, self.token] })
            .is_ok()
    }
}

pub fn run() {
    let mut server =
        Command::new(GAME).args(["physics", "serve", "--port=0", "--seed=7"]).stdout(Stdio::piped()).spawn().unwrap();
    let mut events = BufReader::new(server.stdout.take().unwrap())
        .lines()
        .map_while(|line| serde_json::from_str::<Value>(&line.ok()?).ok());
    let (port, tick_zero) = (events.next().unwrap()["port"].as_u64().unwrap() as u16, Instant::now());
    let log = std::thread::spawn(move || events.map(|event| (Instant::now(), event)).collect::<Vec<_>>());
    let (mut clients, mut arrivals): (Vec<_>, _) = ((0..CLIENTS).map(|_| Client::join(port)).collect(), HashMap::new());
    let start = Instant::now();
    for tick in 1..=TICKS {
        for client in &mut clients {
            if !client.step(&mut arrivals) {
                *client = Client::join(port);
            }
        }
        std::thread::sleep((start + TICK * tick).saturating_duration_since(Instant::now()));
    }
    let (seconds, mib) = (start.elapsed().as_secs_f64(), peak_mib(server.id()));
    let usage = std::fs::read_to_string(format!("/proc/{}/stat", server.id())).unwrap();
    let hundredths: f64 = usage.split(' ').skip(13).take(2).map(|field| field.parse::<f64>().unwrap()).sum();
    server.kill().and(server.wait()).unwrap();
    let log = log.join().unwrap();
    let (heard, last) = log.last().unwrap();
    let delays = log.iter().filter(|(_, event)| event["event"] == "token").filter_map(|(_, event)| {
        let due = tick_zero + TICK * (event["tick"].as_u64()? as u32 - 1);
        Some(*arrivals.get(event["peer"].as_str()?)?.iter().find(|&&arrival| arrival >= due)? - due)
    });
    println!("{CLIENTS} clients, {:.1} commands a second each", f64::from(TICKS) / seconds);
    println!(
        "{:.1} ticks a second, {:.0}% of a core, {mib:.1} MiB",
        last["tick"].as_f64().unwrap() / (*heard - tick_zero).as_secs_f64(),
        hundredths / seconds
    );
    println!("a token change, from the start of its tick to the client: {}", delays.collect::<Spread>());
}
