//! The chase's own menu: what to play, and the settings of a new map.

use super::generate::Difficulty;
use super::parameters::Parameters;
use super::recipe::Recipe;
use super::{Chase, series};
use crate::command::{Host, days_since_1970, random_seed};
use crate::engine::{Level, Session};
use crate::failure::Failure;
use crate::store::Saver;
use crate::terminal::Leave;
use crate::terminal::draw::{self, Message};
use crate::terminal::menu::{Choice, Entry, Menu};
use crate::terminal::play::Manner;

const DIFFICULTIES: [Difficulty; 4] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard, Difficulty::Random];
const SIZES: [u16; 7] = [8, 12, 16, 20, 30, 40, 60];
const COUNTS: [usize; 10] = [0, 1, 3, 5, 10, 20, 30, 50, 100, 300];
const STANDARD: Recipe = Recipe { parameters: Parameters::DEFAULT, difficulty: Difficulty::Normal, seed: 0 };

pub fn sample() -> Level<Chase> {
    Recipe { parameters: Parameters { size: 16, enemies: 6, walls: 16 }, ..STANDARD }.make()
}

fn turn<T: Copy + PartialEq>(value: &mut T, choices: &[T], is_backward: bool) {
    let index = choices.iter().position(|choice| choice == value).unwrap_or(0);
    *value = choices[(index + if is_backward { choices.len() - 1 } else { 1 }) % choices.len()];
}

fn entries(Recipe { parameters, difficulty, .. }: Recipe) -> Vec<Entry> {
    vec![
        Entry::new("Play", "The map beside this list."),
        Entry::new("Daily map", "The same for everyone on a UTC date."),
        Entry::new("Streak", "Ever harder maps, until the first loss."),
        Entry::setting("Difficulty", difficulty),
        Entry::setting("Size", parameters.size),
        Entry::setting("Enemies", parameters.enemies),
        Entry::setting("Walls", parameters.walls),
    ]
}

pub fn show(host: &mut Host) -> Result<Leave, Failure> {
    let (mut recipe, mut selected, mut message, profile) = (STANDARD, 0, None, host.profile);
    loop {
        let map = Session::new([Recipe { seed: random_seed(), ..recipe }.make()], 0);
        let mut menu =
            Menu::new("Chase", entries(recipe), Box::new(|_, buffer, area| draw::preview(buffer, area, &map, profile)));
        (menu.selected, menu.message) = (selected, message.take());
        let session = match host.console.run(&mut menu)? {
            Choice::Back => return Ok(Leave::Back),
            Choice::Quit => return Ok(Leave::Quit),
            Choice::Entry(0) => Some(map.clone()),
            Choice::Entry(1) => Some(Session::new([series::daily(STANDARD, days_since_1970())], 0)),
            Choice::Entry(2) => Some(Session::new([series::streak(1, random_seed())], 0)),
            Choice::Entry(_) => None,
        };
        selected = menu.selected;
        match session {
            Some(session) if host.play(session.clone(), Manner::saving(Saver::default()))?.0 == Leave::Quit => {
                return Ok(Leave::Quit);
            }
            Some(_) => {}
            None => message = adjust(&mut recipe, selected, menu.turns_back).err().map(Message::bad),
        }
    }
}

/// A change that would not fit is refused.
fn adjust(recipe: &mut Recipe, entry: usize, is_backward: bool) -> Result<(), String> {
    let Parameters { mut size, mut enemies, mut walls } = recipe.parameters;
    match entry {
        3 => turn(&mut recipe.difficulty, &DIFFICULTIES, is_backward),
        4 => turn(&mut size, &SIZES, is_backward),
        5 => turn(&mut enemies, &COUNTS, is_backward),
        _ => turn(&mut walls, &COUNTS, is_backward),
    }
    recipe.parameters = Parameters::parse(&size.to_string(), &enemies.to_string(), &walls.to_string())
        .map_err(|_| "that would not fit the field")?;
    Ok(())
}
