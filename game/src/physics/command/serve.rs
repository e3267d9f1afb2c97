//! `game physics serve`: the server on one thread, and its live view or its log on another.

use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::Instant;

use clap::Args;
use serde_json::json;

use super::world::WorldOptions;
use crate::command::{Preferences, ProfileOption};
use crate::failure::Failure;
use crate::physics::event::Event;
use crate::physics::layout::Layout;
use crate::physics::live::Live;
use crate::physics::server::Server;
use crate::physics::view::Theatre;
use crate::physics::world::World;
use crate::play::Keymap;
use crate::scene::Message;
use crate::store;
use crate::terminal::{self, Console};

#[derive(Args)]
pub struct ServeOptions {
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

impl ServeOptions {
    /// The world, and its seed unless it comes from a file.
    fn layout(&self) -> Result<(Layout, Option<u64>), Failure> {
        let Some(path) = &self.world else {
            let (layout, seed) = self.generated.generate();
            return Ok((layout, Some(seed)));
        };
        let text = store::read_text(path)?;
        let layout = Layout::read(&text).map_err(|flaw| Failure::in_file(path, flaw))?;
        Ok((layout, None))
    }

    fn listen(&self, layout: &Layout) -> Result<(Server, Receiver<Event>), Failure> {
        let address = SocketAddr::new(self.bind, self.port);
        Server::bind(address, World::new(layout)).map_err(|error| {
            Failure::System(format!("cannot listen on {address}: {error}; choose another --port or --bind"))
        })
    }

    /// `None` if events are to be printed instead. Either way, a signal now stops the server in good order.
    fn open_console(&self) -> Result<Option<Console>, Failure> {
        if self.json || !terminal::is_interactive() {
            terminal::watch_for_stop()?;
            return Ok(None);
        }
        Ok(Some(Console::full_screen()?))
    }
}

pub fn run(options: &ServeOptions) -> Result<(), Failure> {
    let preferences = Preferences::load(&options.profile)?;
    let (layout, seed) = options.layout()?;
    let (server, events) = options.listen(&layout)?;
    let address = server.address()?;
    let shared = Arc::clone(&server.shared);
    let console = options.open_console()?;
    let server_thread = thread::spawn(move || server.run());
    let shown = if let Some(console) = console {
        let live = Live {
            theatre: Theatre::new(World::new(&layout), address.to_string(), &preferences.profile),
            shared: Arc::clone(&shared),
            events,
            message: waiting_message(seed),
            due: Instant::now(),
        };
        show_live(console, live, &preferences.keymap)
    } else {
        print_events(address.port(), seed, &events)
    };
    shared.is_stopping.store(true, Ordering::Relaxed);
    if server_thread.join().is_err() {
        return Err(Failure::System("the server stopped unexpectedly".into()));
    }
    shown
}

fn waiting_message(seed: Option<u64>) -> Message {
    let seed_note = seed.map(|seed| format!("Seed {seed}.")).unwrap_or_default();
    Message::plain(format!("Waiting for players. {seed_note}"))
}

/// A signal is a normal way to stop a server. The best times stay on the main screen afterwards.
fn show_live(mut console: Console, mut live: Live, keymap: &Keymap) -> Result<(), Failure> {
    let shown = console.run(&mut live, keymap);
    drop(console);
    live.tick();
    for line in live.theatre.best_times() {
        writeln!(io::stdout(), "{line}")?;
    }
    match shown {
        Err(Failure::Signal(_)) => Ok(()),
        other => other.map(drop),
    }
}

/// Until the server stops.
fn print_events(port: u16, seed: Option<u64>, events: &Receiver<Event>) -> Result<(), Failure> {
    let seed = seed.map(|seed| seed.to_string());
    let listening = json!({ "event": "listening", "port": port, "seed": seed });
    writeln!(io::stdout(), "{listening}")?;
    for event in events {
        writeln!(io::stdout(), "{}", event.to_json())?;
    }
    Ok(())
}
