//! Wins, streaks and best results, kept in one file that several copies of the game can update at once.

use std::collections::BTreeMap;
use std::fs::{self, File};

use serde::{Deserialize, Serialize};

use super::{data_folder, read_text, write_atomically};
use crate::engine::{Level, Rules, Session, Status};

const FILE: &str = "scores.json";
const FORMAT: u64 = 1;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    format: u64,
    pub games: BTreeMap<String, GameScores>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameScores {
    pub wins: u64,
    pub losses: u64,
    pub streak: u64,
    pub best_streak: u64,
    /// By [`level_key`].
    pub levels: BTreeMap<String, Best>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Best {
    pub title: String,
    pub wins: u64,
    pub moves: usize,
    pub par: Option<usize>,
    /// By a hint or an undo.
    pub helped: bool,
}

/// How a level ended.
pub struct Ending {
    game: &'static str,
    is_won: bool,
    win: Option<(String, Best)>,
}

/// A level is known by its text, so that it keeps its score when its file moves. Generated ones count by their series.
fn level_key<G>(level: &Level<G>) -> String {
    let checksum = || {
        let words: Vec<_> = level.text.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect();
        format!("{:08x}", crc32fast::hash(words.join("\n").as_bytes()))
    };
    level.tags.get("series").cloned().unwrap_or_else(checksum)
}

impl Ending {
    pub fn bare(game: &'static str, is_won: bool) -> Self {
        Self { game, is_won, win: None }
    }

    pub fn of<G: Rules>(session: &Session<G>, par: Option<usize>) -> Self {
        let level = session.level();
        let title = level.tags.get("series").unwrap_or(&level.title).clone();
        let best = Best { title, wins: 1, moves: session.history.score(), par, helped: session.helped };
        Self {
            game: G::NAME,
            is_won: session.history.status() == Status::Won,
            win: (session.history.status() == Status::Won).then(|| (level_key(level), best)),
        }
    }

    /// A damaged or newer file is reported and left as it is.
    pub fn record(self) -> Result<(), String> {
        let trouble = |error| format!("cannot save the score: {error}");
        let folder = data_folder().map_err(trouble)?;
        let lock =
            fs::create_dir_all(&folder).and_then(|()| File::create(folder.join(".scores.lock"))).map_err(trouble)?;
        lock.lock().map_err(trouble)?;
        let mut scores = Scores::load()?;
        scores.add(self);
        write_atomically(&folder.join(FILE), &scores.to_text()).map_err(trouble)
    }
}

impl Best {
    /// Against par where there is one. Of two equal results the one without help is better.
    fn rank(&self, with_par: bool) -> (usize, bool) {
        (self.moves.saturating_sub(self.par.filter(|_| with_par).unwrap_or(0)), self.helped)
    }
}

impl Scores {
    pub fn load() -> Result<Self, String> {
        let Some(path) = data_folder().ok().map(|folder| folder.join(FILE)).filter(|path| path.exists()) else {
            return Ok(Self::default());
        };
        let text = read_text(&path).map_err(|failure| failure.cause())?;
        Self::read(&text).map_err(|cause| format!("{}: {cause}; it is left as it is", path.display()))
    }

    pub fn read(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Head {
            format: u64,
        }
        match serde_json::from_str(text).map_err(|error| error.to_string())? {
            Head { format: FORMAT } => serde_json::from_str(text).map_err(|error| error.to_string()),
            Head { format } => Err(format!("the scores have format {format}, and this release reads format {FORMAT}")),
        }
    }

    pub fn to_text(&self) -> String {
        serde_json::to_string_pretty(self).expect("scores are plain data") + "\n"
    }

    pub fn add(&mut self, ending: Ending) {
        self.format = FORMAT;
        let game = self.games.entry(ending.game.to_owned()).or_default();
        if !ending.is_won {
            (game.losses, game.streak) = (game.losses.saturating_add(1), 0);
            return;
        }
        (game.wins, game.streak) = (game.wins.saturating_add(1), game.streak.saturating_add(1));
        game.best_streak = game.best_streak.max(game.streak);
        let Some((key, new)) = ending.win else { return };
        let best = game.levels.entry(key).or_insert_with(|| Best { wins: 0, ..new.clone() });
        let (wins, with_par) = (best.wins.saturating_add(1), best.par.is_some() && new.par.is_some());
        if new.rank(with_par) < best.rank(with_par) {
            *best = Best { par: new.par.or(best.par), ..new };
        }
        best.wins = wins;
    }

    pub fn best<G: Rules>(&self, level: &Level<G>) -> Option<&Best> {
        self.games.get(G::NAME)?.levels.get(&level_key(level))
    }
}
