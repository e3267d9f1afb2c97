//! The chase's own menu: what to play, and the parameters of a new map.

use super::Chase;
use super::dials::{self, Dial};
use super::parameters::Parameters;
use super::recipe::Recipe;
use super::series::{self, Series};
use crate::command::{Host, Settings, days_since_1970, random_seed};
use crate::engine::Level;
use crate::failure::Failure;
use crate::scene::Message;
use crate::store::Saver;
use crate::terminal::draw::preview_level;
use crate::terminal::menu::{Entry, Menu};

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Play,
    Daily,
    Streak,
    Dial(Dial),
}

pub fn sample() -> Level<Chase> {
    Recipe { parameters: Parameters { size: 16, enemies: 6, walls: 16 }, ..Recipe::STANDARD }.make(0)
}

fn entries(settings: &Settings) -> Vec<Entry<Item>> {
    let mut entries = vec![
        Entry::new(Item::Play, "Play", "The map beside this list."),
        Entry::new(Item::Daily, "Daily map", "The same for everyone on a UTC date."),
        Entry::new(Item::Streak, "Streak", "Ever harder maps, until the first loss."),
    ];
    entries.extend(dials::entries(settings, Item::Dial));
    entries
}

pub fn show(host: &mut Host) -> Result<(), Failure> {
    let profile = host.profile();
    let mut selected = Item::Play;
    let mut trouble = None;
    loop {
        let recipe = dials::chosen_recipe(&mut host.preferences);
        let map = recipe.make(random_seed());
        let entries = entries(&host.preferences.settings);
        let mut menu = Menu::new("Chase", entries, |_, buffer, area| preview_level(buffer, area, &map, &profile));
        menu.select(&selected);
        menu.message = trouble.take().map(Message::bad);
        let Some(choice) = host.show(&mut menu)? else { return Ok(()) };
        selected = choice.value;
        let game = match selected {
            Item::Play => Series::Single(recipe).game(map.clone()),
            Item::Daily => Series::Daily(Recipe::STANDARD).game(series::daily(Recipe::STANDARD, days_since_1970())),
            Item::Streak => Series::Streak.game(series::streak(1, random_seed())),
            Item::Dial(dial) => {
                trouble = dials::turn(&mut host.preferences, dial, &choice).err();
                continue;
            }
        };
        host.play(game, &mut Saver::default())?;
    }
}
