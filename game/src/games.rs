//! The one list of games, and the main menu that is made from it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::command::{Chapters, CodeOpener, Host, Openers, continue_a_game, score_lines};
use crate::failure::Failure;
use crate::profile::Profile;
use crate::scene::Message;
use crate::store::DataFolder;
use crate::terminal::PageScreen;
use crate::terminal::draw::{Page, preview_level};
use crate::terminal::menu::{Entry, Menu};
use crate::{chase, dungeon, paint, parking, physics, settings_menu};

struct Listing {
    title: &'static str,
    about: &'static str,
    open: fn(&mut Host) -> Result<(), Failure>,
    preview: fn(&mut Buffer, Rect, &Profile),
    /// For a game that writes records.
    records: Option<Openers>,
    /// For a game whose levels can be shared.
    codes: Option<CodeOpener>,
}

const GAMES: [Listing; 5] = [
    Listing {
        title: "Chase",
        about: "Reach the goal while enemies hunt you. With a campaign, a daily map and streaks.",
        open: chase::menu::show,
        preview: |buffer, area, profile| preview_level(buffer, area, &chase::menu::sample(), profile),
        records: Some(Openers::puzzle::<chase::Chase>()),
        codes: Some(CodeOpener::of::<chase::Chase>()),
    },
    Listing {
        title: "Dungeon",
        about: "Keys, boulders, portals and enemies.",
        open: dungeon::command::from_menu,
        preview: |buffer, area, profile| preview_level(buffer, area, &dungeon::command::campaign()[15], profile),
        records: Some(Openers::puzzle::<dungeon::Dungeon>()),
        codes: Some(CodeOpener::of::<dungeon::Dungeon>()),
    },
    Listing {
        title: "Parking",
        about: "Slide vehicles until the red car can leave.",
        open: parking::command::from_menu,
        preview: |buffer, area, profile| preview_level(buffer, area, &parking::command::campaign()[17], profile),
        records: Some(Openers::puzzle::<parking::Parking>()),
        codes: Some(CodeOpener::of::<parking::Parking>()),
    },
    Listing {
        title: "Paint",
        about: "Paint more of the board than three bots. To enter your own bot: game paint --help",
        open: paint::command::from_menu,
        preview: |buffer, area, profile| preview_level(buffer, area, &paint::command::sample(), profile),
        records: Some(Openers::replay_only::<paint::Paint>(paint::command::replay)),
        codes: None,
    },
    Listing {
        title: "Physics",
        about: "Fly to five tokens in order. To run the exam server: game physics --help",
        open: physics::command::from_menu,
        preview: physics::command::preview,
        records: None,
        codes: None,
    },
];

pub fn openers() -> Vec<Openers> {
    GAMES.iter().filter_map(|game| game.records).collect()
}

pub fn code_openers() -> Vec<CodeOpener> {
    GAMES.iter().filter_map(|game| game.codes).collect()
}

pub fn scores(data: &DataFolder) -> Result<Vec<String>, Failure> {
    score_lines(data, &Chapters::of(&chase::campaign::levels()))
}

#[derive(Clone, Copy, PartialEq)]
enum Item {
    /// By its place in [`GAMES`].
    Game(usize),
    Continue,
    Scores,
    Settings,
    Quit,
}

fn entries() -> Vec<Entry<Item>> {
    let mut entries = Vec::new();
    for (index, game) in GAMES.iter().enumerate() {
        entries.push(Entry::new(Item::Game(index), game.title, game.about));
    }
    entries.extend([
        Entry::new(Item::Continue, "Continue", "Go on with an unfinished game."),
        Entry::new(Item::Scores, "Scores", "Wins by stars, medals, the daily calendar and your best against par."),
        Entry::new(Item::Settings, "Settings", "The look, the keys and the chase's maps."),
        Entry::new(Item::Quit, "Quit", ""),
    ]);
    entries
}

pub fn main_menu(host: &mut Host) -> Result<(), Failure> {
    let mut selected = Item::Game(0);
    let mut message = host.preferences.troubles.first().map(Message::bad);
    loop {
        let profile = host.profile();
        let mut menu = Menu::new("Choose a game", entries(), |item, buffer, area| {
            if let Item::Game(index) = *item {
                (GAMES[index].preview)(buffer, area, &profile);
            }
        });
        menu.select(&selected);
        menu.message = message.take();
        let Some(choice) = host.show(&mut menu)? else { return Ok(()) };
        selected = choice.value;
        match open(selected, host) {
            Ok(said) => message = said,
            Err(Failure::Input(cause)) => message = Some(Message::bad(cause)),
            Err(failure) => return Err(failure),
        }
    }
}

/// Returns what the menu should say afterward.
fn open(item: Item, host: &mut Host) -> Result<Option<Message>, Failure> {
    match item {
        Item::Game(index) => (GAMES[index].open)(host)?,
        Item::Continue => return continue_a_game(host, &openers()),
        Item::Scores => {
            let page = Page::new("Scores", [scores(&host.data)?.join("\n")]);
            host.show(&mut PageScreen(page))?;
        }
        Item::Settings => settings_menu::show(host)?,
        Item::Quit => return Err(Failure::Quit),
    }
    Ok(None)
}
