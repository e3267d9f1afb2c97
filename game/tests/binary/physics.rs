//! The physics server over loopback sockets.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::pty::Terminal;
use crate::sandbox::{GAME, PATIENCE, Sandbox};

/// Token 2 is straight below the start, and the others lie in a row to its right.
const TOKENS_IN_REACH: &str = "repulsors = [[900, 700], [900, 600], [900, 500]]
tokens = [[135, 100], [100, 140], [200, 100], [240, 100], [280, 100]]
mines = []";
const GREETING: &[u8; 59] = b"\0\x03\0\0\0\0\0\x03\0\0\0\x01\0\x03\0\0\0\x02\0\x02\0\0\0\x03\0\x01\0\0\0\x04\
    \0\x02\0\0\0\x05\0\x02\0\0\0\x06\0\x02\0\0\0\x07\0\x02\0\0\0\x08\x01\0\0\0\x03";

struct Server {
    child: Child,
    events: BufReader<ChildStdout>,
    port: u16,
    sandbox: Sandbox,
}

impl Server {
    fn start(before: &str, options: &str, world: &str) -> Self {
        let (sandbox, script) =
            (Sandbox::with_map(world), format!("{before} exec '{GAME}' physics serve --port 0 {options}"));
        let mut child = Command::new("sh")
            .args(["-c", &script])
            .current_dir(sandbox.path(""))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut server = Self { events: BufReader::new(child.stdout.take().unwrap()), child, port: 0, sandbox };
        server.port = server.next("listening")["port"].as_u64().unwrap() as u16;
        server
    }

    fn on(world: &str) -> Self {
        Self::start("", "--world map", world)
    }

    fn next(&mut self, name: &str) -> Value {
        let mut events = (&mut self.events).lines().map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
        events.find(|event| event["event"] == name).unwrap()
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).and(stream.set_nodelay(true)).unwrap();
        stream
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn follow(id: u8, ticks: usize) -> Vec<u8> {
    [3, 0, 0, 0, id].repeat(ticks)
}

fn read<const LENGTH: usize>(stream: &mut TcpStream) -> [u8; LENGTH] {
    let mut bytes = [0; LENGTH];
    stream.read_exact(&mut bytes).unwrap();
    bytes
}

fn next_token(stream: &mut TcpStream) -> u8 {
    std::iter::repeat_with(|| read::<5>(stream)).find(|message| message[0] == 1).unwrap()[4]
}

#[test]
fn the_greeting_is_the_originals_and_the_server_is_on_loopback_alone() {
    let server = Server::start("", "--seed 7", "");
    assert_eq!(&read(&mut server.connect()), GREETING);
    #[cfg(target_os = "linux")]
    assert!(
        std::fs::read_to_string("/proc/net/tcp")
            .unwrap()
            .contains(&format!(" 0100007F:{:04X} 00000000:0000 0A", server.port))
    );
}

#[test]
fn early_split_and_unknown_commands_each_take_their_turn() {
    let mut server = Server::on(TOKENS_IN_REACH);
    let mut client = server.connect();
    client.write_all(&[[9, 0, 0, 0, 5], [3, 0, 0, 0, 99], [4, 255, 255, 255, 255]].concat().repeat(10)).unwrap();
    for piece in follow(3, 12).chunks(3) {
        client.write_all(piece).unwrap();
        std::thread::sleep(Duration::from_millis(45));
    }
    read::<53>(&mut client);
    assert_eq!((read(&mut client), next_token(&mut client)), ([2, 0, 0, 0, 5], 5));
    assert!(server.next("token")["seconds"].as_f64() > Some(0.6));
}

#[test]
fn a_wrong_token_is_logged_and_names_token_1_again() {
    let mut server = Server::on(&TOKENS_IN_REACH.replace("[200, 100]", "[150, 100]"));
    let mut client = server.connect();
    read::<53>(&mut client);
    client.write_all(&follow(3, 30)).unwrap();
    assert_eq!([next_token(&mut client), next_token(&mut client)], [5, 3]);
    assert_eq!(server.next("wrong-token")["token"], 3);
}

#[test]
fn a_mine_closes_the_connection_without_a_word() {
    let mut server = Server::start("", "--seed 7", "");
    let mut client = server.connect();
    client.write_all(&follow(4, 3000)).unwrap();
    assert_eq!(server.next("mine")["player"], 1);
    let mut bytes = Vec::new();
    client.read_to_end(&mut bytes).unwrap();
    assert!(bytes[59..].chunks(5).all(|message| message.len() == 5 && [1, 2].contains(&message[0])));
}

#[test]
fn rude_clients_harm_nobody_and_a_winner_gets_an_end_of_file() {
    let mut server = Server::on(&TOKENS_IN_REACH.replace("[100, 140]", "[165, 100]"));
    let mut flooder = server.connect();
    flooder.set_nonblocking(true).unwrap();
    assert!((0..10_000).any(|_| flooder.write(&[0xee; 8192]).is_err()));
    drop(server.connect());
    assert_eq!(server.next("left")["player"], 2);
    let mut client = server.connect();
    client.write_all(&follow(8, 500)).unwrap();
    assert_eq!(server.next("won")["peer"], client.local_addr().unwrap().to_string());
    assert!(client.read_to_end(&mut Vec::new()).is_ok());
    drop(flooder);
    assert_eq!(server.next("left")["player"], 1);
}

#[test]
fn out_of_descriptors_it_turns_guests_away_and_plays_on() {
    let mut server = Server::start("ulimit -n 24;", "--world map", TOKENS_IN_REACH);
    let mut clients: Vec<_> = (0..30).map(|_| server.connect()).collect();
    assert_eq!(server.next("refused")["reason"], "out-of-descriptors");
    clients[0].write_all(&follow(3, 20)).unwrap();
    assert_eq!(server.next("token")["player"], 1);
}

#[test]
fn an_unread_log_stalls_nothing_and_sigterm_flushes_it() {
    let mut server = Server::on(TOKENS_IN_REACH);
    (0..1500).for_each(|_| assert_eq!(read::<53>(&mut server.connect())[48], 1));
    let mut client = server.connect();
    read::<53>(&mut client);
    client.write_all(&follow(3, 20)).unwrap();
    assert_eq!(next_token(&mut client), 5);
    kill_process(Pid::from_child(&server.child), Signal::TERM).unwrap();
    let last: Value = serde_json::from_str(&(&mut server.events).lines().last().unwrap().unwrap()).unwrap();
    assert_eq!(
        (&last["player"], &last["reason"], server.child.wait().unwrap().code()),
        (&json!(1501), &json!("shutdown"), Some(0))
    );
}

#[test]
fn a_busy_port_a_refused_connection_and_a_broken_world_are_explained() {
    let mut server = Server::on(TOKENS_IN_REACH);
    let busy = server.sandbox.run(&format!("physics serve --world map --port {}", server.port), "");
    assert!(busy.code == Some(1) && busy.stderr.contains("cannot listen on 127.0.0.1"), "{}", busy.stderr);
    server.child.kill().and(server.child.wait()).unwrap();
    let refused = server.sandbox.run(&format!("physics bot --port {}", server.port), "");
    assert!(refused.code == Some(1) && refused.stderr.contains("refused"), "{}", refused.stderr);
    Sandbox::with_map("\ntokens = 3").run("physics serve --port 0 --world map", "").assert_refused("map: line 2");
}

#[test]
fn the_live_view_shows_a_player_and_a_best_time() {
    let sandbox = Sandbox::with_map(&TOKENS_IN_REACH.replace("[100, 140]", "[165, 100]"));
    let mut terminal = Terminal::game(&sandbox, "physics serve --port 0 --world map");
    let address = terminal
        .see("Flying: 0")
        .text()
        .split_whitespace()
        .find(|word| word.starts_with("127.0.0.1:"))
        .unwrap()
        .to_owned();
    let mut client = TcpStream::connect(address).unwrap();
    terminal.see("A 127.0.0.1 ·····");
    client.write_all(&follow(8, 500)).unwrap();
    assert_eq!(terminal.see("won in").send("\x03").exit().code(), Some(0));
    terminal.see("127.0.0.1").assert_restored();
}

#[test]
fn a_person_steers_from_the_keyboard() {
    Terminal::game(&Sandbox::new(), "physics --seed 7")
        .see("Press ↑")
        .send("w")
        .see("Following token 1")
        .send("s")
        .see("Evading")
        .send(" ")
        .see("Paused");
}

#[test]
fn past_its_limit_of_players_it_turns_guests_away() {
    let limit = rustix::process::getrlimit(rustix::process::Resource::Nofile);
    rustix::process::setrlimit(
        rustix::process::Resource::Nofile,
        rustix::process::Rlimit { current: limit.maximum, ..limit },
    )
    .unwrap();
    let mut server = Server::on(TOKENS_IN_REACH);
    let _players: Vec<_> =
        (0..2000).map(|_| server.connect()).inspect(|stream| assert!(stream.peek(&mut [0]).is_ok())).collect();
    assert_eq!(server.connect().read(&mut [0]).unwrap_or(0), 0);
    assert_eq!(server.next("refused")["reason"], "full");
}
