//! The command line, and the one list of games.

use clap::{Parser, Subcommand};

use crate::chase::Chase;
use crate::chase::command::{ChaseCommand, ChaseOptions};
use crate::command::{RecordOptions, Stored};
use crate::dungeon::Dungeon;
use crate::dungeon::command::DungeonCommand;
use crate::engine::Rules;
use crate::failure::Failure;
use crate::paint::Paint;
use crate::paint::command::PaintCommand;
use crate::parking::Parking;
use crate::parking::command::ParkingCommand;
use crate::physics::command::PhysicsCommand;

/// Cross the field to the goal before the enemies catch you.
#[derive(Parser)]
#[command(name = "game", version, args_conflicts_with_subcommands = true, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    chase: ChaseOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Play the chase, as with no command
    Chase(Box<ChaseCommand>),
    /// Keys, boulders, portals and enemies, in built-in dungeons or your own
    Dungeon(DungeonCommand),
    /// Slide vehicles until the red car can leave the lot
    Parking(ParkingCommand),
    /// A contest for bots, which fight to paint the board
    Paint(Box<PaintCommand>),
    /// An exam in network programming: steer to five tokens, by keyboard or over TCP
    Physics(Box<PhysicsCommand>),
    /// Go on with a saved game
    Resume(RecordOptions),
    /// Watch a saved game
    Replay(RecordOptions),
}

impl Cli {
    pub fn run(self) -> Result<(), Failure> {
        let Some(command) = self.command else { return self.chase.run() };
        match command {
            Command::Chase(chase) => chase.run(),
            Command::Physics(physics) => physics.run(),
            Command::Paint(paint) => paint.run(),
            Command::Parking(parking) => parking.run(),
            Command::Dungeon(dungeon) => dungeon.run(),
            Command::Resume(record) => record.open(|game, stored| opening(game).map(|[resume, _]| resume(stored))),
            Command::Replay(record) => record.open(|game, stored| opening(game).map(|[_, replay]| replay(stored))),
        }
    }
}

type Open = fn(&Stored) -> Result<(), Failure>;

/// How to resume and how to replay a record of the named game.
fn opening(game: &str) -> Option<[Open; 2]> {
    match game {
        Chase::NAME => Some([|stored| stored.resume::<Chase>(), |stored| stored.replay::<Chase>()]),
        Dungeon::NAME => Some([|stored| stored.resume::<Dungeon>(), |stored| stored.replay::<Dungeon>()]),
        Parking::NAME => Some([|stored| stored.resume::<Parking>(), |stored| stored.replay::<Parking>()]),
        Paint::NAME => Some([
            |_| Err(Failure::input("a match cannot go on without its bots; game replay shows it")),
            |stored| stored.replay::<Paint>(),
        ]),
        _ => None,
    }
}
