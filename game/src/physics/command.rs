//! `game physics`.

use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::{Duration, Instant};

use clap::{Args, Subcommand, value_parser};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde_json::json;

use super::bot::{self, Guess};
use super::event::Event;
use super::generate::generate;
use super::layout::{Layout, MOST_MINES};
use super::live::Live;
use super::server::Server;
use super::solo::Solo;
use super::view::Theatre;
use super::world::World;
use crate::command::{Home, Host, ProfileOption, SeedOption, random_seed};
use crate::failure::{Failure, warn};
use crate::profile::Profile;
use crate::store;
use crate::terminal::draw::{Help, Message};
use crate::terminal::{self, Console, Leave};

/// Clients that join on one tick all meet the same fate, so a crowd joins over this long.
const JOINING_TIME: Duration = Duration::from_secs(5);

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct PhysicsCommand {
    #[command(subcommand)]
    tool: Option<Tool>,
    #[command(flatten)]
    world: WorldOptions,
    #[command(flatten)]
    profile: ProfileOption,
}

#[derive(Args)]
struct WorldOptions {
    #[command(flatten)]
    seed: SeedOption,
    /// How many mines, from 0 to 20
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(..=MOST_MINES as i64))]
    mines: u8,
}

#[derive(Subcommand)]
enum Tool {
    /// Run the exam server
    Serve(ServeOptions),
    /// Run the model client
    Bot {
        /// The server's name or address
        #[arg(long, default_value = "127.0.0.1")]
        host: String,
        /// The server's port
        #[arg(long, default_value_t = 20000)]
        port: u16,
        /// How many clients, from 1 to 2000
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=2000))]
        count: u32,
    },
    /// Print a fair world as TOML, for editing
    World(WorldOptions),
}

#[derive(Args)]
struct ServeOptions {
    /// The address to listen on; 0.0.0.0 opens the server to the network
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    bind: IpAddr,
    /// 0 takes a free one
    #[arg(long, default_value_t = 20000)]
    port: u16,
    #[command(flatten)]
    generated: WorldOptions,
    /// A world file, as `game physics world` prints
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "mines"])]
    world: Option<PathBuf>,
    /// Print events, one JSON object per line, in place of the live view
    #[arg(long, conflicts_with = "profile")]
    json: bool,
    #[command(flatten)]
    profile: ProfileOption,
}

impl WorldOptions {
    fn make(&self) -> (Layout, u64) {
        let seed = self.seed.or_random();
        let generated = generate(seed, self.mines.into());
        if let Some([plain, heedless]) = generated.unfair_rates.map(|rates| rates.map(|rate| 100.0 * rate)) {
            warn(format_args!(
                "found no fair world; in the best, the plain strategy wins {plain:.0}% and ignoring warnings {heedless:.0}%"
            ));
        }
        (generated.layout, seed)
    }
}

impl PhysicsCommand {
    pub fn run(self, home: Home) -> Result<(), Failure> {
        match &self.tool {
            Some(Tool::Serve(options)) => options.serve(),
            Some(Tool::Bot { host, port, count }) => run_bots(host, *port, *count),
            Some(Tool::World(options)) => {
                let (layout, seed) = options.make();
                Ok(write!(io::stdout(), "# Seed {seed}\n{layout}")?)
            }
            None if !terminal::is_interactive() => {
                Err(Failure::input("steering needs a terminal; try game physics serve"))
            }
            None => {
                let (profile, (layout, seed)) = (self.profile.load()?, self.world.make());
                Host::run(&profile, false, home, |host| fly(host, &layout, seed))
            }
        }
    }
}

pub fn from_menu(host: &mut Host) -> Result<Leave, Failure> {
    let seed = random_seed();
    fly(host, &generate(seed, 1).layout, seed)
}

fn fly(host: &mut Host, layout: &Layout, seed: u64) -> Result<Leave, Failure> {
    let mut solo = Solo::new(World::new(layout), seed, host.profile);
    let leave = host.console.run(&mut solo);
    solo.endings.iter().for_each(|&is_won| host.score("physics", is_won));
    leave
}

pub fn preview(buffer: &mut Buffer, area: Rect, profile: &Profile) {
    let sample = "repulsors = [[300, 250], [700, 400], [500, 650]]\ntokens = [[600, 120], [900, 300], [800, 700], [130, 600], [400, 150]]\nmines = [[350, 440]]";
    Theatre::new(World::new(&Layout::read(sample).expect("a valid world")), String::new(), profile)
        .draw_world(buffer, area, 0);
}

impl ServeOptions {
    fn serve(&self) -> Result<(), Failure> {
        let profile = self.profile.load()?;
        let (layout, seed) = if let Some(path) = &self.world {
            (Layout::read(&store::read_text(path)?).map_err(|flaw| Failure::in_file(path, flaw))?, None)
        } else {
            let (layout, seed) = self.generated.make();
            (layout, Some(seed.to_string()))
        };
        let wanted = SocketAddr::new(self.bind, self.port);
        let cannot =
            |error| Failure::System(format!("cannot listen on {wanted}: {error}; choose another --port or --bind"));
        let (server, events) = Server::bind(wanted, World::new(&layout)).map_err(cannot)?;
        let (address, shared) = (server.address()?, server.shared.clone());
        let console = if self.json || !terminal::is_interactive() {
            terminal::watch_for_stop().map(|()| None)?
        } else {
            Some(Console::full_screen()?)
        };
        let running = thread::spawn(move || server.run());
        let shown = if let Some(console) = console {
            let theatre = Theatre::new(World::new(&layout), address.to_string(), &profile);
            let message = Message::plain(format!(
                "Waiting for players. {}",
                seed.map(|seed| format!("Seed {seed}.")).unwrap_or_default()
            ));
            show_live(
                console,
                Live { theatre, shared: shared.clone(), events, message, help: Help::default(), due: Instant::now() },
            )
        } else {
            print_events(address.port(), seed.as_deref(), &events)
        };
        shared.is_stopping.store(true, Ordering::Relaxed);
        running.join().map_err(|_| Failure::System("the server stopped unexpectedly".into())).and(shown)
    }
}

/// The best times stay on the main screen afterwards.
fn show_live(mut console: Console, mut live: Live) -> Result<(), Failure> {
    let shown = console
        .run(&mut live)
        .or_else(|failure| if matches!(failure, Failure::Signal(_)) { Ok(()) } else { Err(failure) });
    drop(console);
    live.tick();
    live.theatre.best_times().iter().try_for_each(|line| writeln!(io::stdout(), "{line}"))?;
    shown
}

fn print_events(port: u16, seed: Option<&str>, events: &Receiver<Event>) -> Result<(), Failure> {
    let lines = [json!({ "event": "listening", "port": port, "seed": seed })]
        .into_iter()
        .chain(events.iter().map(Event::to_json));
    Ok(lines.into_iter().try_for_each(|line| writeln!(io::stdout(), "{line}"))?)
}

fn run_bots(host: &str, port: u16, count: u32) -> Result<(), Failure> {
    let trouble = |error| {
        Failure::System(format!("cannot play on {host}, port {port}: {error}; is game physics serve running there?"))
    };
    let addresses: Vec<_> = (host, port).to_socket_addrs().map_err(trouble)?.collect();
    bot::allow_many_sockets();
    let mut clients = Vec::new();
    for number in 0..count {
        thread::sleep(if number == 0 { Duration::ZERO } else { (JOINING_TIME / count).min(JOINING_TIME / 20) });
        let stream = bot::connect(&addresses).map_err(trouble)?;
        clients.push(thread::Builder::new().stack_size(128 << 10).spawn(move || bot::play(stream))?);
    }
    let mut wins = 0;
    for (number, client) in (1..).zip(clients) {
        let (guess, time) =
            client.join().map_err(|_| Failure::System("a client stopped unexpectedly".into()))?.map_err(trouble)?;
        let words = ["won", "ended on the last token with a mine near", "was cut off before the last token", "gave up"]
            [guess as usize];
        wins += u32::from(guess == Guess::Won);
        writeln!(io::stdout(), "Client {number} {words} after {:.1} s.", time.as_secs_f64())?;
    }
    Ok(writeln!(io::stdout(), "Won {wins} of {count}, as far as a client can tell. The server's log decides.")?)
}
