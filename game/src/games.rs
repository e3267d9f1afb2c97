//! The one list of games, and the main menu that is made from it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::command::{Host, Openers, Stored, score_lines};
use crate::engine::{Rules, Session};
use crate::failure::Failure;
use crate::profile::Profile;
use crate::store::{self, Saver};
use crate::terminal::Leave;
use crate::terminal::draw::{self, Message};
use crate::terminal::menu::{Choice, Entry, Menu, Page};
use crate::terminal::play::Manner;
use crate::{chase, dungeon, paint, parking, physics};

struct Game {
    title: &'static str,
    about: &'static str,
    open: fn(&mut Host) -> Result<Leave, Failure>,
    preview: fn(&mut Buffer, Rect, &Profile),
    /// For a game that writes records: its name in them, and how they open.
    records: Option<(&'static str, Openers)>,
}

const GAMES: [Game; 5] = [
    Game {
        title: "Chase",
        about: "Reach the goal while enemies hunt you. With a daily map and streaks.",
        open: chase::menu::show,
        preview: |buffer, area, profile| {
            draw::preview(buffer, area, &Session::new([chase::menu::sample()], 0), profile)
        },
        records: Some((chase::Chase::NAME, Openers::puzzle::<chase::Chase>())),
    },
    Game {
        title: "Dungeon",
        about: "Keys, boulders, portals and enemies.",
        open: |host| host.campaign(&dungeon::command::campaign().into(), &Manner::saving(Saver::default())),
        preview: |buffer, area, profile| {
            draw::preview(buffer, area, &Session::new(dungeon::command::campaign(), 15), profile)
        },
        records: Some((dungeon::Dungeon::NAME, Openers::puzzle::<dungeon::Dungeon>())),
    },
    Game {
        title: "Parking",
        about: "Slide vehicles until the red car can leave.",
        open: |host| {
            parking::command::menu(host, &parking::command::campaign().into(), &Manner::saving(Saver::default()))
        },
        preview: |buffer, area, profile| {
            draw::preview(buffer, area, &Session::new(parking::command::campaign(), 17), profile)
        },
        records: Some((parking::Parking::NAME, Openers::puzzle::<parking::Parking>())),
    },
    Game {
        title: "Paint",
        about: "Paint more of the board than three bots. To enter your own bot: game paint --help",
        open: paint::command::from_menu,
        preview: |buffer, area, profile| {
            draw::preview(buffer, area, &Session::new([paint::command::sample()], 0), profile)
        },
        records: Some((paint::Paint::NAME, Openers::spectacle::<paint::Paint>())),
    },
    Game {
        title: "Physics",
        about: "Fly to five tokens in order. To run the exam server: game physics --help",
        open: physics::command::from_menu,
        preview: physics::command::preview,
        records: None,
    },
];

pub fn openers(stored: &Stored) -> Result<Openers, Failure> {
    stored.find(GAMES.iter().filter_map(|game| game.records))
}

pub fn main_menu(host: &mut Host) -> Result<Leave, Failure> {
    let others = [
        Entry::new("Continue", "Go on with the last unfinished game."),
        Entry::new("Scores", "Wins, streaks, and your best against par."),
        Entry::new("Quit", ""),
    ];
    let (entries, profile) =
        (GAMES.iter().map(|game| Entry::new(game.title, game.about)).chain(others).collect(), host.profile);
    let preview = |index: usize, buffer: &mut Buffer, area| {
        GAMES.get(index).into_iter().for_each(|game| (game.preview)(buffer, area, profile))
    };
    let mut menu = Menu::new("Choose a game", entries, Box::new(preview));
    loop {
        let Choice::Entry(index) = host.console.run(&mut menu)? else { return Ok(Leave::Quit) };
        let visit = match index.checked_sub(GAMES.len()) {
            None => (GAMES[index].open)(host),
            Some(0) => go_on(host),
            Some(1) => score_lines().and_then(|lines| host.console.run(&mut Page::new("Scores", &lines))),
            Some(_) => Ok(Leave::Quit),
        };
        match visit {
            Ok(Leave::Back) => {}
            Err(Failure::Input(cause)) => menu.message = Some(Message::bad(cause)),
            end => return end,
        }
    }
}

fn go_on(host: &mut Host) -> Result<Leave, Failure> {
    let path = store::waiting_game().ok_or_else(|| Failure::input("no unfinished game is waiting"))?;
    Stored::open(&path, |stored| (openers(stored)?.go_on)(stored, host))
}
