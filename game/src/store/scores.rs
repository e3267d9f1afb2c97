//! Wins, streaks and best results, kept in one file that several copies of the game can update at once.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};

use super::{DataFolder, read_text, write_atomically};
use crate::engine::{Level, LevelId, Rules, Session, Status};

const FILE: &str = "scores.json";
const LOCK: &str = ".scores.lock";
const FORMAT: u64 = 2;
/// A level remembers help for this long, so that starting it again does not wipe the mark.
const HELP_REMEMBERED_SECONDS: u64 = 24 * 60 * 60;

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
    /// By a level's identity, or a generated level's group.
    pub levels: BTreeMap<String, Best>,
    /// When help was last used on a level, in seconds since 1970.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    helped_at: BTreeMap<LevelId, u64>,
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

#[derive(Debug, PartialEq)]
pub enum ScoreEvent {
    Helped { game: &'static str, level: LevelId },
    Ended(Ending),
}

/// How a try ended.
#[derive(Debug, PartialEq)]
pub struct Ending {
    game: &'static str,
    is_won: bool,
    win: Option<Win>,
}

#[derive(Debug, PartialEq)]
struct Win {
    level: LevelId,
    row: String,
    result: Best,
}

fn row_of<G>(level: &Level<G>) -> String {
    match level.generated() {
        Some(generated) => generated.group.clone(),
        None => level.id().to_string(),
    }
}

impl Ending {
    /// For a game that has no levels.
    pub fn bare(game: &'static str, is_won: bool) -> Self {
        Self { game, is_won, win: None }
    }

    pub fn of<G: Rules>(session: &Session<G>, par: Option<usize>) -> Self {
        if session.status() != Status::Won {
            return Self::bare(G::NAME, false);
        }
        let level = session.level();
        let title = level.generated().map_or(&level.title, |generated| &generated.group).clone();
        let result = Best { title, wins: 1, moves: session.score(), par, helped: session.attempt().is_helped() };
        Self { game: G::NAME, is_won: true, win: Some(Win { level: level.id(), row: row_of(level), result }) }
    }
}

impl Best {
    /// Against par where both have one. Of two equal results the one without help is better.
    fn beats(&self, other: &Self) -> bool {
        let (par, other_par) = self.par.zip(other.par).unwrap_or((0, 0));
        (self.moves.saturating_sub(par), self.helped) < (other.moves.saturating_sub(other_par), other.helped)
    }
}

impl GameScores {
    fn add(&mut self, ending: Ending) {
        if !ending.is_won {
            self.losses = self.losses.saturating_add(1);
            self.streak = 0;
            return;
        }
        self.wins = self.wins.saturating_add(1);
        self.streak = self.streak.saturating_add(1);
        self.best_streak = self.best_streak.max(self.streak);
        if let Some(win) = ending.win {
            self.add_win(win);
        }
    }

    fn add_win(&mut self, Win { level, row, mut result }: Win) {
        result.helped |= self.helped_at.contains_key(&level);
        let Some(best) = self.levels.get_mut(&row) else {
            self.levels.insert(row, result);
            return;
        };
        best.wins = best.wins.saturating_add(1);
        if result.beats(best) {
            *best = Best { wins: best.wins, par: result.par.or(best.par), ..result };
        }
    }
}

impl Scores {
    /// Format 1 is format 2 without its further fields.
    pub fn read(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Head {
            format: u64,
        }
        let Head { format } = serde_json::from_str(text).map_err(|error| error.to_string())?;
        if !(1..=FORMAT).contains(&format) {
            return Err(format!("the scores have format {format}, and this release reads up to format {FORMAT}"));
        }
        serde_json::from_str(text).map_err(|error| error.to_string())
    }

    pub fn to_text(&self) -> String {
        serde_json::to_string_pretty(self).expect("scores are plain data") + "\n"
    }

    /// `now` is in seconds since 1970.
    pub fn add(&mut self, event: ScoreEvent, now: u64) {
        self.format = FORMAT;
        match event {
            ScoreEvent::Helped { game, level } => {
                self.games.entry(game.to_owned()).or_default().helped_at.insert(level, now);
            }
            ScoreEvent::Ended(ending) => self.games.entry(ending.game.to_owned()).or_default().add(ending),
        }
    }

    fn forget_old_help(&mut self, now: u64) {
        for game in self.games.values_mut() {
            game.helped_at.retain(|_, &mut time| now.saturating_sub(time) < HELP_REMEMBERED_SECONDS);
        }
    }

    /// The levels on which help has been used lately.
    pub fn helped_levels<G: Rules>(&self) -> BTreeSet<LevelId> {
        self.games.get(G::NAME).map(|game| game.helped_at.keys().cloned().collect()).unwrap_or_default()
    }

    pub fn best<G: Rules>(&self, level: &Level<G>) -> Option<&Best> {
        self.games.get(G::NAME)?.levels.get(&row_of(level))
    }
}

fn seconds_since_1970() -> u64 {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

impl DataFolder {
    pub fn scores(&self) -> Result<Scores, String> {
        let Some(path) = self.join(FILE).ok().filter(|path| path.exists()) else { return Ok(Scores::default()) };
        let text = read_text(&path).map_err(|failure| failure.cause())?;
        let mut scores =
            Scores::read(&text).map_err(|cause| format!("{}: {cause}; it is left as it is", path.display()))?;
        scores.forget_old_help(seconds_since_1970());
        Ok(scores)
    }

    /// A damaged or newer file is reported and left as it is.
    pub fn update_scores(&self, event: ScoreEvent) -> Result<(), String> {
        let trouble = |error| format!("cannot save the score: {error}");
        let _lock = self.lock_scores().map_err(trouble)?;
        let mut scores = self.scores()?;
        scores.add(event, seconds_since_1970());
        self.join(FILE).and_then(|path| write_atomically(&path, &scores.to_text())).map_err(trouble)
    }

    fn lock_scores(&self) -> io::Result<File> {
        fs::create_dir_all(self.join("")?)?;
        let lock = File::create(self.join(LOCK)?)?;
        lock.lock()?;
        Ok(lock)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn win_after_help(seconds_later: u64) -> Best {
        let level = Level::new((), "oO".into()).id();
        let mut scores = Scores::default();
        scores.add(ScoreEvent::Helped { game: "chase", level: level.clone() }, 1000);
        scores.forget_old_help(1000 + seconds_later);
        let result = Best { title: String::new(), wins: 1, moves: 1, par: None, helped: false };
        let win = Some(Win { level, row: "row".into(), result });
        scores.add(ScoreEvent::Ended(Ending { game: "chase", is_won: true, win }), 1000 + seconds_later);
        scores.games["chase"].levels["row"].clone()
    }

    #[test]
    fn a_level_remembers_help_for_a_day() {
        assert!(win_after_help(HELP_REMEMBERED_SECONDS - 1).helped);
        assert!(!win_after_help(HELP_REMEMBERED_SECONDS).helped);
    }
}
