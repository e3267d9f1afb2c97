//! What line mode prints: boards and sentences for a person, or JSON objects for a program.

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};

use chase_logic::Pos;
use crossterm::style::{ContentStyle, Stylize};
use ratatui::backend::IntoCrossterm;
use ratatui::style::Color;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::engine::{Loss, Session, Status};
use crate::profile::{Profile, Tile};
use crate::scene::{Fact, Scene, Setting, View};
use crate::text::printable;

pub struct Printer<'a> {
    pub profile: &'a Profile,
    pub json: bool,
    /// A terminal in raw mode needs a carriage return too.
    pub newline: &'static str,
}

impl Printer<'_> {
    fn write(&self, text: &str) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        stdout.write_all(text.as_bytes())?;
        stdout.write_all(self.newline.as_bytes())?;
        stdout.flush()
    }

    /// A sentence for a person, which a program does not get.
    pub fn say(&self, text: &str) -> io::Result<()> {
        if self.json { Ok(()) } else { self.write(&printable(text)) }
    }

    pub fn answer(&self, object: &Value, sentence: &str) -> io::Result<()> {
        if self.json { self.write(&object.to_string()) } else { self.say(sentence) }
    }

    pub fn refuse(&self, why: &str) -> io::Result<()> {
        self.answer(&json!({ "refused": why }), &format!("Refused: {why}."))
    }

    pub fn state<G: View>(&self, session: &Session<G>) -> io::Result<()> {
        if self.json {
            return self.write(&state_object(session).to_string());
        }
        self.board(session, session.history.position(), session.history.score(), None)
    }

    pub fn board<G: View>(
        &self,
        session: &Session<G>,
        position: &G,
        moves: usize,
        upcoming: Option<&G::Event>,
    ) -> io::Result<()> {
        let upcoming = upcoming.filter(|_| io::stdout().is_terminal());
        let scene = position.scene(&Setting { upcoming, ..Setting::new(self.profile, session) });
        let cells = || (0..scene.height).flat_map(|y| (0..scene.width).map(move |x| Pos::new(x, y)));
        let square = io::stdout().is_terminal() || cells().any(|cell| (scene.tile)(cell).glyph.width() > 1);
        let mut text = self.newline.to_owned();
        for y in 0..scene.height {
            for x in 0..scene.width {
                write_tile(&mut text, &(scene.tile)(Pos::new(x, y)), square);
            }
            text += self.newline;
        }
        self.write(&(text + &printable(&status_line(&scene, G::WORDS.score, moves))))
    }
}

fn write_tile(text: &mut String, tile: &Tile, square: bool) {
    let glyph = if square {
        tile.padded()
    } else if tile.glyph.is_empty() {
        " ".into()
    } else {
        tile.glyph.clone()
    };
    if tile.tint().is_none() {
        return text.push_str(&glyph);
    }
    let style = tile.style();
    let [foreground_color, background_color] = [style.fg, style.bg]
        .map(|color| color.filter(|&color| color != Color::Reset).map(IntoCrossterm::into_crossterm));
    let style = ContentStyle { foreground_color, background_color, ..ContentStyle::new() };
    let _ = write!(text, "{}", style.apply(glyph).bold());
}

fn status_line(scene: &Scene, score: &str, moves: usize) -> String {
    let facts = scene.facts.iter().map(|fact| match fact {
        Fact::Check { text, is_done, .. } => format!("[{}] {text}", if *is_done { 'x' } else { ' ' }),
        Fact::Value(label, value) => format!("{label}: {value}"),
    });
    [format!("{score}: {moves}")].into_iter().chain(facts).collect::<Vec<_>>().join("  ")
}

pub fn state_object<G: View>(session: &Session<G>) -> Value {
    let (status, reason) = match session.history.status() {
        Status::Playing => ("playing", None),
        Status::Won => ("won", None),
        Status::Lost(Loss::Caught) => ("lost", Some("caught")),
        Status::Lost(Loss::Surrounded) => ("lost", Some("surrounded")),
        Status::Lost(Loss::GaveUp) => ("lost", Some("gave-up")),
    };
    let mut object = json!({ "level": session.number(), "moves": session.history.score(), "status": status });
    if let Some(reason) = reason {
        object["reason"] = reason.into();
    }
    object["board"] = session.history.position().rows().into();
    for (name, value) in G::json_fields(session) {
        object[name] = value;
    }
    object
}
