//! The words around a puzzle: its facts, its keys, its opening line and its help.

use super::ending;
use crate::engine::{Level, Next};
use crate::play::{Command, Controller, Game, KeyHint, Keymap, Playable};
use crate::scene::{Fact, Message, Tone};
use crate::terminal::draw::{Hud, Page};

const SHARED_RULES: &str = "Par is the fewest moves that win. The game is saved after every move: \"game resume\" or \
    Continue in the menu goes on with it.";

/// The ending waits until nothing moves.
pub fn hud<G: Playable>(controller: &Controller<G>, keymap: &Keymap, is_animating: bool) -> Hud {
    let game = controller.game();
    let mut hud = Hud::of(&game.session, controller.par());
    hud.keys = key_hints(game, keymap);
    hud.has_buttons = game.setup.uses_mouse;
    if !is_animating && !controller.is_busy() {
        hud.dialog = ending::dialog(game, controller.par(), keymap);
    }
    if controller.idle_deadline().is_some() {
        hud.facts.push(Fact::value("Time", "running"));
    } else if game.setup.idle_action.is_some() {
        hud.facts.push(Fact::value("Paused", "until you move"));
    }
    hud
}

fn key_hints<G: Playable>(game: &Game<G>, keymap: &Keymap) -> Vec<KeyHint> {
    let mut hints = Vec::new();
    if !game.is_lost_for_good() {
        hints.extend((game.setup.key_hints)(keymap));
        hints.extend(keymap.hints(&[Command::Undo, Command::Redo]));
        hints.push(keymap.hint(Command::Restart).labelled(game.setup.words.restart));
        hints.extend(keymap.hints(&[Command::Hint, Command::ShowWin, Command::GiveUp]));
    }
    if game.setup.campaign.next(&game.session) == Ok(Next::NewGame) {
        hints.push(keymap.hint(Command::Next).labelled("New map"));
    }
    hints.extend(keymap.hints(&[Command::Menu, Command::Help, Command::Quit]));
    hints
}

pub fn help<G: Playable>(level: &Level<G>, other_warnings: &[String]) -> Page {
    let warnings = other_warnings.iter().chain(&level.warnings).map(|warning| format!("Warning: {warning}"));
    let rules = G::ABOUT.rules.iter().chain([&SHARED_RULES]).map(ToString::to_string);
    Page::new(G::ABOUT.title, warnings.chain(rules))
}

/// The level's own first line, unless there are warnings: a full screen hides standard error.
pub fn opening<G>(level: &Level<G>, other_warnings: &[String], keymap: &Keymap) -> Message {
    let mut warnings = other_warnings.iter().chain(&level.warnings);
    let Some(first) = warnings.next() else { return Message::plain(&level.intro) };
    let more = match warnings.count() {
        0 => String::new(),
        count => format!(" ({} shows {count} more)", keymap.key(Command::Help)),
    };
    Message { text: format!("Warning: {}{more}", without_folders(first)), tone: Tone::Bad }
}

/// Shortens the path that a warning starts with to its file's name.
fn without_folders(warning: &str) -> String {
    let Some((path, rest)) = warning.split_once(": ") else { return warning.to_owned() };
    let name = path.rsplit(std::path::is_separator).next().unwrap_or(path);
    format!("{name}: {rest}")
}
