//! What every turn-based game shares. Nothing here touches the terminal, files or the clock.

mod hint;
mod history;
mod random;
mod record;
mod session;
mod solver;
mod states;
mod walk;

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::str::FromStr;

pub use hint::{Advice, advise};
pub use history::{History, Move, Refused};
pub use random::{Random, random_stream};
pub use record::{Record, Snapshot};
pub use session::{Command, Session};
pub use solver::{Budget, Puzzle, Solution, Spent, Verdict, solve};
pub use states::{States, trace};
pub use walk::{Walk, direction_name};

use crate::text::Flaw;

/// Each level costs memory of its own, so a file of tiny ones must not hold millions.
const MOST_LEVELS_IN_A_FILE: usize = 100_000;

/// Adds a level that starts on `line` to those of a file.
pub fn add_level<G>(levels: &mut Vec<Level<G>>, level: Level<G>, line: usize) -> Result<(), Flaw> {
    if levels.len() == MOST_LEVELS_IN_A_FILE {
        return Err(Flaw::new(line, format!("the file passes the limit of {MOST_LEVELS_IN_A_FILE} levels")));
    }
    levels.push(level);
    Ok(())
}

/// A position of a game, and the pure function that leads to the next one.
pub trait Rules: Clone + Send + Sync + 'static {
    /// The game's name in commands and stored files.
    const NAME: &'static str;

    /// Whether a lost level must be played again before the next one.
    const MUST_WIN_TO_GO_ON: bool = false;

    /// What was decided, never which key was pressed.
    type Action: Clone + Debug + Display + FromStr<Err: Display> + PartialEq + Send + Sync;
    /// Something that followed from an action, for the view to show in turn.
    type Event;
    /// Why an action is not allowed. It changes nothing and is never recorded.
    type Refusal: Error;

    /// Reads a level file: at least one level, or the first flaw.
    fn read(text: &str) -> Result<Vec<Level<Self>>, Flaw>;

    /// Whether a file's name, in lower case, marks it as a level. In a folder with any such file, only those count.
    fn is_campaign_file(_name: &str) -> bool {
        false
    }

    /// Only called while the status is [`Status::Playing`].
    fn apply(&self, action: &Self::Action) -> Result<(Self, Vec<Self::Event>), Self::Refusal>;

    fn status(&self) -> Status;

    /// Roughly the bytes that a copy takes, which sets how many positions a history keeps.
    fn weight(&self) -> usize {
        0
    }

    /// Whether a loss on this level cannot be undone.
    fn is_loss_final(_level: &Level<Self>) -> bool {
        false
    }

    /// The level that a game can make up to follow `level`, such as a new random map.
    fn sequel(_level: &Level<Self>, _status: Status) -> Option<Sequel<Self>> {
        None
    }
}

/// A level that is made when it is asked for.
pub struct Sequel<G> {
    /// It carries the campaign on, where another starts afresh.
    pub is_earned: bool,
    pub make: Box<dyn FnOnce() -> Level<G>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Playing,
    Won,
    Lost(Loss),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    Caught,
    Surrounded,
    GaveUp,
}

/// A starting position, with the text that it can be read from again.
#[derive(Clone, Debug)]
pub struct Level<G> {
    pub start: G,
    pub text: String,
    pub title: String,
    /// A line that the level opens with.
    pub intro: String,
    /// The fewest moves that win, where that is proven.
    pub par: Option<usize>,
    /// What else the game knows of the level, such as its seed. Play never depends on it.
    pub tags: BTreeMap<String, String>,
    /// The file that it was read from, and its number there.
    pub source: Option<(std::path::PathBuf, usize)>,
    pub warnings: Vec<String>,
}

impl<G> Level<G> {
    pub fn new(start: G, text: String) -> Self {
        Self {
            start,
            text,
            title: String::new(),
            intro: String::new(),
            par: None,
            source: None,
            tags: BTreeMap::new(),
            warnings: Vec::new(),
        }
    }
}
