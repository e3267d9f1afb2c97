//! The physics server under a thousand students, with the log and the grades on, over loopback for twenty seconds.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::measure::{Spread, peak_mib};
use crate::sandbox::{GAME, Sandbox};

const CLIENTS: usize = 1000;
const TICKS: u32 = 1000;
const TICK: Duration = Duration::from_millis(20);
const EVASIONS_PER_WARNING: u8 = 10;

const GREETING_LENGTH: usize = 59;
const MESSAGE_LENGTH: usize = 5;
const CURRENT_TOKEN: u8 = 1;
const WARNING: u8 = 2;
const FOLLOW: u8 = 3;
const EVADE: u8 = 4;
const FIRST_TOKEN_ID: u8 = 3;

/// For each client's address, when it heard of each change of token.
type Arrivals = HashMap<String, Vec<Instant>>;

struct Client {
    stream: TcpStream,
    inbox: Vec<u8>,
    token: u8,
    danger: u8,
    evasions_left: u8,
}

impl Client {
    fn join(port: u16) -> Self {
        let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        stream.read_exact(&mut [0; GREETING_LENGTH]).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_nonblocking(true).unwrap();
        Self { stream, inbox: Vec::new(), token: FIRST_TOKEN_ID, danger: 0, evasions_left: 0 }
    }

    /// Plays one tick of the plain strategy, and returns whether the connection is still open.
    fn step(&mut self, arrivals: &mut Arrivals) -> bool {
        let mut bytes = [0; 256];
        match self.stream.read(&mut bytes) {
            Ok(count @ 1..) => self.inbox.extend(&bytes[..count]),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            _ => return false,
        }
        self.handle_messages(arrivals);
        let command = self.next_command();
        self.stream.write_all(&command).is_ok()
    }

    fn handle_messages(&mut self, arrivals: &mut Arrivals) {
        let (messages, _) = self.inbox.as_chunks::<MESSAGE_LENGTH>();
        for &[message_type, .., id] in messages {
            if message_type == CURRENT_TOKEN {
                self.token = id;
                let address = self.stream.local_addr().unwrap().to_string();
                arrivals.entry(address).or_default().push(Instant::now());
            } else if message_type == WARNING {
                self.danger = id;
                self.evasions_left = EVASIONS_PER_WARNING;
            }
        }
        let handled = messages.len() * MESSAGE_LENGTH;
        self.inbox.drain(..handled);
    }

    fn next_command(&mut self) -> [u8; MESSAGE_LENGTH] {
        if self.evasions_left == 0 {
            return [FOLLOW, 0, 0, 0, self.token];
        }
        self.evasions_left -= 1;
        [EVADE, 0, 0, 0, self.danger]
    }
}

struct LogEntry {
    read_at: Instant,
    event: Value,
}

struct Server {
    child: Child,
    ports: Vec<u16>,
    started: Instant,
    log_reader: JoinHandle<Vec<LogEntry>>,
}

impl Server {
    fn start(sandbox: &Sandbox) -> Self {
        let arguments =
            ["physics", "serve", "--port=0", "--seed=7", "--roster=class.csv", "--grades=grades.csv", "--log=log"];
        let names: Vec<_> = (0..CLIENTS).map(|number| format!("Student {number}")).collect();
        sandbox.write("class.csv", format!("name\n{}", names.join("\n")));
        let mut child =
            Command::new(GAME).current_dir(sandbox.path("")).args(arguments).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut events = lines.map_while(|line| serde_json::from_str::<Value>(&line.ok()?).ok());
        let listening = events.next().unwrap();
        let started = Instant::now();
        let seats = listening["seats"].as_array().unwrap();
        let ports = seats.iter().map(|seat| seat["port"].as_u64().unwrap() as u16).collect();
        let log_reader =
            thread::spawn(move || events.map(|event| LogEntry { read_at: Instant::now(), event }).collect());
        Self { child, ports, started, log_reader }
    }

    /// The 14th and 15th fields of `stat` are the time in the program and in the kernel, in hundredths of a second.
    fn cpu_seconds(&self) -> f64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.child.id())).unwrap();
        let hundredths: f64 = stat.split(' ').skip(13).take(2).map(|field| field.parse::<f64>().unwrap()).sum();
        hundredths / 100.0
    }

    fn stop(mut self) -> Vec<LogEntry> {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
        self.log_reader.join().unwrap()
    }
}

/// A client whose run is over joins again.
fn play(clients: &mut [Client], ports: &[u16]) -> Arrivals {
    let mut arrivals = Arrivals::new();
    let start = Instant::now();
    for tick in 1..=TICKS {
        for (client, &port) in clients.iter_mut().zip(ports) {
            if !client.step(&mut arrivals) {
                *client = Client::join(port);
            }
        }
        let due = start + TICK * tick;
        thread::sleep(due.saturating_duration_since(Instant::now()));
    }
    arrivals
}

/// From the start of the tick in which a token was taken until its client heard. `None` for any other event.
fn token_delay(event: &Value, server_started: Instant, arrivals: &Arrivals) -> Option<Duration> {
    if event["event"] != "token" {
        return None;
    }
    let tick = event["tick"].as_u64()? as u32;
    let tick_start = server_started + TICK * (tick - 1);
    let client_arrivals = arrivals.get(event["peer"].as_str()?)?;
    let arrival = client_arrivals.iter().find(|&&arrival| arrival >= tick_start)?;
    Some(*arrival - tick_start)
}

pub fn run() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    let server_started = server.started;
    let mut clients: Vec<_> = server.ports.iter().map(|&port| Client::join(port)).collect();
    let start = Instant::now();
    let arrivals = play(&mut clients, &server.ports);
    let seconds = start.elapsed().as_secs_f64();
    let mib = peak_mib(server.child.id());
    let percent_of_core = 100.0 * server.cpu_seconds() / seconds;
    let log = server.stop();

    let last = log.last().unwrap();
    let tick_rate = last.event["tick"].as_f64().unwrap() / (last.read_at - server_started).as_secs_f64();
    let delays: Spread = log.iter().filter_map(|entry| token_delay(&entry.event, server_started, &arrivals)).collect();
    println!("{CLIENTS} clients, {:.1} commands a second each", f64::from(TICKS) / seconds);
    println!("{tick_rate:.1} ticks a second, {percent_of_core:.0}% of a core, {mib:.1} MiB");
    println!("a token change, from the start of its tick to the client: {delays}");
}
