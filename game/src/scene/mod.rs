//! What a game shows and which input it takes, in terms that both drivers understand.

mod canvas;
mod input;

pub use canvas::{Canvas, Pixels};
use chase_logic::Pos;
pub use input::{Key, Pointer, Touch};
use serde_json::{Map, Value};

use crate::engine::{Loss, Rules, Session, Status};
use crate::profile::{Profile, Tile};

/// A position as tiles, and what stands beside them.
pub struct Scene<'a> {
    pub width: u16,
    pub height: u16,
    pub tile: Box<dyn Fn(Pos) -> Tile + 'a>,
    /// The cell that scrolling keeps in view.
    pub focus: Pos,
    /// What the player must be able to find when it is out of view, the most important first.
    pub landmarks: Box<dyn Fn() -> Landmarks<'a> + 'a>,
    pub facts: Vec<Fact>,
    pub legend: Vec<(Tile, String)>,
    /// The fewest columns that the facts and the legend need.
    pub panel_width: u16,
    /// Draws the board in place of its tiles, where cells can be at least two rows high.
    pub picture: Option<Painter<'a>>,
}

pub type Painter<'a> = Box<dyn Fn(&mut Canvas) + 'a>;

/// What a game calls the things that all of them have.
pub struct Words {
    pub score: &'static str,
    pub restart: &'static str,
    pub win: &'static str,
}

pub type Landmarks<'a> = Box<dyn Iterator<Item = (Pos, &'a Tile)> + 'a>;

/// A line of the status panel.
pub enum Fact {
    Value(&'static str, String),
    /// An entry of a checklist.
    Check {
        depth: usize,
        text: String,
        is_done: bool,
    },
}

impl Fact {
    pub fn value(label: &'static str, value: impl std::fmt::Display) -> Self {
        Self::Value(label, value.to_string())
    }
}

/// Everything besides the position that a scene depends on.
pub struct Setting<'a, G: View> {
    pub profile: &'a Profile,
    pub session: &'a Session<G>,
    /// `None` where nobody steers on the screen: the scene then holds the position alone.
    pub controls: Option<&'a G::Controls>,
    pub hint: Option<&'a G::Action>,
    /// The event that waits for confirmation.
    pub upcoming: Option<&'a G::Event>,
}

impl<'a, G: View> Setting<'a, G> {
    pub fn new(profile: &'a Profile, session: &'a Session<G>) -> Self {
        Self { profile, session, controls: None, hint: None, upcoming: None }
    }
}

/// A game's answer to a key.
pub enum Reaction<A> {
    Act(A),
    /// The controls changed, and this says how.
    Handled(String),
    /// The controls could not do that, and this says why.
    Refused(String),
    /// The driver may use the key.
    Ignored,
}

/// How a game looks and is steered.
pub trait View: Rules {
    const TITLE: &'static str;
    /// The rules in a few paragraphs, shown by `?`.
    const HELP: &'static [&'static str];
    /// The game's own keys, as key and meaning.
    const KEYS: &'static [(&'static str, &'static str)];
    /// The same for line mode, as a phrase.
    const LINE_KEYS: &'static str;
    /// Whether a profile in development mode makes announced events wait for confirmation.
    const HAS_DEVELOPMENT_MODE: bool = false;
    /// How a win is described after "you".
    const VICTORY: &'static str;

    const WORDS: Words = Words { score: "Moves", restart: "Restart", win: "You win!" };
    /// Whether line mode takes one action to a line, rather than one to a character.
    const READS_LINES: bool = false;
    const USES_MOUSE: bool = false;
    /// How long the events of one move take to show.
    const ANIMATION: std::time::Duration = std::time::Duration::from_millis(100);
    /// In moves a second.
    const REPLAY_SPEED: u32 = 4;

    /// What the player has set or selected. It is no part of the position.
    type Controls: Default;

    fn scene<'a>(&'a self, setting: &Setting<'a, Self>) -> Scene<'a>;

    fn react(&self, controls: &mut Self::Controls, key: Key) -> Reaction<Self::Action>;

    fn point(&self, _controls: &mut Self::Controls, _pointer: Pointer) -> Reaction<Self::Action> {
        Reaction::Ignored
    }

    /// An action as a hint words it, such as "go left".
    fn describe(action: &Self::Action) -> String;

    /// The `board` of `--json`, whatever the profile.
    fn rows(&self) -> Vec<String>;

    /// The game's own fields in `--json`.
    fn json_fields(_session: &Session<Self>) -> Map<String, Value> {
        Map::new()
    }

    /// This position as it was while the last events of its move were `pending`, if they are shown one by one.
    fn before(&self, _pending: &[Self::Event]) -> Option<Self> {
        None
    }

    /// What development mode says before an event that waits for confirmation.
    fn announce(_event: &Self::Event) -> Option<String> {
        None
    }

    /// How the game stands, where that is not a matter of one player's win or loss.
    fn result(&self) -> Option<String> {
        None
    }

    /// Lines that go with the end of a game.
    fn epilogue(_session: &Session<Self>) -> Vec<String> {
        Vec::new()
    }

    /// A line on what just happened.
    fn narrate(_events: &[Self::Event]) -> Option<String> {
        None
    }
}

/// How the level stands, in a line that starts with `Won`, `Lost` or `Unfinished`.
pub fn outcome<G: View>(session: &Session<G>) -> String {
    if let Some(result) = session.history.position().result() {
        return result;
    }
    let moves = crate::text::counted(session.history.score(), "move");
    match session.history.status() {
        Status::Playing => format!("Unfinished after {moves}: you left before the end."),
        Status::Won => format!("Won in {moves}: you {}.", G::VICTORY),
        Status::Lost(Loss::Caught) => format!("Lost after {moves}: caught by an enemy."),
        Status::Lost(Loss::Surrounded) => format!("Lost after {moves}: surrounded, with no move left."),
        Status::Lost(Loss::GaveUp) => format!("Lost after {moves}: you gave up."),
    }
}

pub fn hint_arrow(profile: &Profile, direction: chase_logic::Direction) -> Tile {
    profile.tile("hint").with_glyph(["↑", "←", "↓", "→"][direction as usize])
}
