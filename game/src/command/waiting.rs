//! Continue: the unfinished games, to resume or discard.

use std::collections::BTreeMap;

use super::stored::Picture;
use super::{Host, Openers, Stored};
use crate::failure::Failure;
use crate::play::{Command, ScreenKind};
use crate::scene::Message;
use crate::store::{KeptGame, RecordSource};
use crate::terminal::menu::{Choice, Entry, Menu};
use crate::text::counted;

/// A larger record is read only when it is opened.
const LARGEST_PREVIEWED: u64 = 4 << 20;

/// Until the player goes back, or has played one. When none is left, it returns what to say.
pub fn continue_a_game(host: &mut Host, games: &[Openers]) -> Result<Option<Message>, Failure> {
    let mut selected = 0;
    let mut message = None;
    loop {
        let waiting = host.data.waiting_games();
        if waiting.is_empty() {
            return Ok(message.or(Some(Message::plain("No unfinished game is waiting."))));
        }
        let Some(choice) = choose(host, &waiting, games, selected, message.take())? else { return Ok(None) };
        selected = choice.value;
        let game = &waiting[selected];
        if choice.command == Command::Discard {
            message = Some(match host.data.discard(&game.path) {
                Ok(()) => Message::plain("Discarded. Its record is in the data folder, under discarded."),
                Err(error) => Message::bad(format!("cannot discard it: {error}")),
            });
            continue;
        }
        match open(game, games, |stored| (stored.openers.go_on)(stored, host)) {
            Err(Failure::Input(cause)) => message = Some(Message::bad(cause)),
            played => return played.map(|()| None),
        }
    }
}

fn open<T>(game: &KeptGame, games: &[Openers], work: impl FnOnce(&Stored) -> Result<T, Failure>) -> Result<T, Failure> {
    let source = RecordSource::read(&game.path)?;
    work(&Stored::new(&source, games)?)
}

fn choose(
    host: &mut Host,
    waiting: &[KeptGame],
    games: &[Openers],
    selected: usize,
    message: Option<Message>,
) -> Result<Option<Choice<usize>>, Failure> {
    let entries = waiting.iter().enumerate().map(|(index, game)| entry(index, game, games)).collect();
    let profile = host.profile();
    let mut pictures = BTreeMap::new();
    let mut menu = Menu::new("Continue", entries, |&index, buffer, area| {
        if let Some(picture) = pictures.entry(index).or_insert_with(|| picture(&waiting[index], games)) {
            picture(buffer, area, &profile);
        }
    });
    menu.kind = ScreenKind::WaitingGames;
    menu.message = message;
    menu.select(&selected.min(waiting.len() - 1));
    host.show(&mut menu)
}

fn picture(game: &KeptGame, games: &[Openers]) -> Option<Picture> {
    if game.bytes > LARGEST_PREVIEWED {
        return None;
    }
    open(game, games, |stored| (stored.openers.picture)(stored)).ok()
}

fn entry(index: usize, game: &KeptGame, games: &[Openers]) -> Entry<usize> {
    let file_name = game.path.file_name().unwrap_or_default().to_string_lossy();
    let entry = if game.bytes > LARGEST_PREVIEWED {
        Entry::new(index, &file_name, "It is too large for a preview.")
    } else {
        match open(game, games, |stored| Ok(format!("{}: {}", stored.openers.title, stored.level_name()?))) {
            Ok(label) => Entry::new(index, &label, ""),
            Err(failure) => Entry::new(index, &file_name, &failure.cause()),
        }
    };
    entry.with_detail(age(game.played_at.elapsed().unwrap_or_default().as_secs()))
}

fn age(seconds: u64) -> String {
    for (unit, length) in [("day", 86_400), ("hour", 3600), ("minute", 60)] {
        if seconds >= length {
            return format!("{} ago", counted((seconds / length) as usize, unit));
        }
    }
    "just now".into()
}
