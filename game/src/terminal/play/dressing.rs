//! The words around a game: its facts, its keys and its rules.

use crate::engine::{Level, Session};
use crate::profile::Profile;
use crate::scene::{Fact, View};
use crate::terminal::draw::{Dressing, Help, KeyHint, Message, Tone};

const SHARED_HELP: &str = "u undoes a move, y redoes it and r restarts. h shows the next move of a win, and p plays \
    one for you, from the last position that has one. Par is the fewest moves that win. The game is saved after every \
    move: \"game resume\" goes on with it. On a field larger than the screen, z shows all of it.";

/// The title and the facts that every level has.
pub fn plain<G: View>(session: &Session<G>, par: Option<usize>) -> Dressing {
    let (level, count) = (session.level(), session.levels().len());
    let mut facts = Vec::new();
    facts.extend((count > 1).then(|| Fact::value("Level", format!("{} of {count}", session.number()))));
    facts.push(Fact::value(G::WORDS.score, session.history.score()));
    facts.extend(par.map(|par| Fact::value("Par", par)));
    Dressing {
        title: if level.title.is_empty() { G::TITLE.into() } else { level.title.clone() },
        facts,
        has_buttons: G::USES_MOUSE,
        ..Dressing::default()
    }
}

pub fn keys<G: View>(session: &Session<G>) -> Vec<KeyHint> {
    let mut keys = G::KEYS.to_vec();
    keys.extend([
        ("u", "Undo"),
        ("y", "Redo"),
        ("r", G::WORDS.restart),
        ("h", "Hint"),
        ("p", "Show me"),
        ("9", "Give up"),
    ]);
    keys.retain(|_| !session.is_final());
    keys.extend(session.offers_sequel().then_some(("n", "New map")));
    keys.extend([("m", "Menu"), ("?", "Rules"), ("q", "Quit")]);
    keys
}

pub fn help<G: View>(session: &Session<G>, profile: &Profile) -> Help {
    let warnings =
        profile.warnings.iter().chain(&session.level().warnings).map(|warning| format!("Warning: {warning}"));
    Help::new(G::TITLE, warnings.chain(G::HELP.iter().chain([&SHARED_HELP]).map(ToString::to_string)))
}

/// The level's own first line, unless there are warnings: a full screen hides standard error.
pub fn opening<G>(level: &Level<G>, other_warnings: &[String]) -> Message {
    let mut warnings = other_warnings.iter().chain(&level.warnings);
    let Some(first) = warnings.next() else { return Message::plain(&level.intro) };
    let first = first.split_once(": ").map_or(first.clone(), |(path, rest)| {
        format!("{}: {rest}", path.rsplit(std::path::is_separator).next().unwrap_or(path))
    });
    let more = match warnings.count() {
        0 => String::new(),
        count => format!(" (? shows {count} more)"),
    };
    Message { text: format!("Warning: {first}{more}"), tone: Tone::Bad }
}
