//! One game's scores, and how each event changes them.

use std::collections::BTreeMap;

use jiff::civil::Date;
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

use super::event::{Occasion, ScoreEventKind, Subject, Win};
use crate::engine::{LevelId, Stars};

/// A level remembers help for this long, so that starting it again does not wipe the mark.
pub const HELP_REMEMBERED_SECONDS: u64 = 24 * 60 * 60;
/// Skill is in points: a win without help gains some, a map that is lost costs one, and so many make a star.
const SKILL_PER_WIN: usize = 2;
const SKILL_PER_STAR: usize = 3;
const MOST_SKILL: usize = 5 * SKILL_PER_STAR - 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameScores {
    pub wins: u64,
    pub losses: u64,
    /// Wins in a row.
    pub streak: u64,
    pub best_streak: u64,
    /// By a level's identity. Format 1 also had a row for each kind of generated map.
    pub levels: BTreeMap<String, Best>,
    /// When help was last used on a level, in seconds since 1970.
    #[serde(default, skip_serializing_if = "is_default")]
    helped_at: BTreeMap<LevelId, u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_stars: BTreeMap<Stars, StarTally>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub daily: BTreeMap<Date, DailyResult>,
    /// The maps won in one game of the streak campaign.
    #[serde(default, skip_serializing_if = "is_default")]
    pub longest_streak: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    skill: usize,
    /// More wins on it bring no more skill.
    #[serde(default, skip_serializing_if = "is_default")]
    last_won: Option<LevelId>,
    /// More losses on it cost no more.
    #[serde(default, skip_serializing_if = "is_default")]
    last_lost: Option<LevelId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub knows_campaign: bool,
}

/// A try that runs a little past midnight still counts for its day.
fn is_too_late(date: Date, now: u64) -> bool {
    const OPEN_SECONDS: i64 = 25 * 60 * 60;
    let start = Offset::UTC.to_timestamp(date.at(0, 0, 0, 0));
    start.is_ok_and(|start| now as i64 > start.as_second() + OPEN_SECONDS)
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Best {
    pub title: String,
    pub wins: u64,
    pub moves: usize,
    pub par: Option<usize>,
    pub helped: bool,
    /// By any win, the best or not.
    #[serde(default, skip_serializing_if = "is_default")]
    won_without_help: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StarTally {
    pub tries: u64,
    pub wins: u64,
    pub wins_without_help: u64,
}

/// It stands once the map is won.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DailyResult {
    /// 0 for a result from format 1, which did not count them.
    pub tries: usize,
    pub helped: bool,
    pub win: Option<DailyWin>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DailyWin {
    pub moves: usize,
    pub par: Option<usize>,
}

impl Best {
    /// For a win, a win at par and a win without help.
    pub fn medals(&self, par: Option<usize>) -> [bool; 3] {
        [true, Some(self.moves) == par.or(self.par), self.won_without_help || !self.helped]
    }
}

impl GameScores {
    pub(super) fn add(&mut self, subject: Option<Subject>, mut kind: ScoreEventKind, now: u64) {
        let Some(subject) = subject else {
            self.count(kind);
            return;
        };
        if kind == ScoreEventKind::Helped {
            self.helped_at.insert(subject.level.clone(), now);
        }
        let has_had_help = self.has_had_help(&subject.level);
        if let ScoreEventKind::Won(win) = &mut kind {
            win.helped |= has_had_help;
        }
        if let Occasion::Daily(date) = subject.occasion {
            if self.is_won(date) {
                return;
            }
            if !is_too_late(date, now) {
                self.add_to_day(date, kind, has_had_help);
            }
        }
        self.count(kind);
        if let Some(stars) = subject.stars {
            self.add_by_stars(stars, &subject.level, kind);
        }
        match (subject.occasion, kind) {
            (Occasion::Listed(title), ScoreEventKind::Won(win)) => self.add_best(&subject.level, title, win),
            (Occasion::Streak(length), ScoreEventKind::Won(Win { helped: false, .. })) => {
                self.longest_streak = self.longest_streak.max(length)
            }
            _ => {}
        }
    }

    fn count(&mut self, kind: ScoreEventKind) {
        match kind {
            ScoreEventKind::Lost => {
                self.losses = self.losses.saturating_add(1);
                self.streak = 0;
            }
            ScoreEventKind::Won(_) => {
                self.wins = self.wins.saturating_add(1);
                self.streak = self.streak.saturating_add(1);
                self.best_streak = self.best_streak.max(self.streak);
            }
            ScoreEventKind::HeardOfCampaign => self.knows_campaign = true,
            ScoreEventKind::Began | ScoreEventKind::Helped => {}
        }
    }

    /// Once a day's map is won, nothing more on it counts.
    fn is_won(&self, date: Date) -> bool {
        self.daily.get(&date).is_some_and(|day| day.win.is_some())
    }

    fn add_to_day(&mut self, date: Date, kind: ScoreEventKind, has_had_help: bool) {
        let day = self.daily.entry(date).or_default();
        day.helped |= has_had_help;
        match kind {
            ScoreEventKind::Began => day.tries = day.tries.saturating_add(1),
            ScoreEventKind::Won(Win { moves, par, helped }) => {
                day.tries = day.tries.max(1);
                day.helped |= helped;
                day.win = Some(DailyWin { moves, par });
            }
            _ => {}
        }
    }

    /// A win well below the player's stars says nothing of their skill, nor does a loss above them, nor a repeat.
    fn add_by_stars(&mut self, stars: Stars, level: &LevelId, kind: ScoreEventKind) {
        let suited = self.suited_stars();
        let is_a_test = stars.count() + 1 >= suited.count() && self.last_won.as_ref() != Some(level);
        let tally = self.by_stars.entry(stars).or_default();
        match kind {
            ScoreEventKind::Began => tally.tries = tally.tries.saturating_add(1),
            ScoreEventKind::Won(win) => {
                tally.wins = tally.wins.saturating_add(1);
                tally.tries = tally.tries.max(tally.wins);
                if !win.helped {
                    tally.wins_without_help = tally.wins_without_help.saturating_add(1);
                }
                self.last_won = Some(level.clone());
                if !win.helped && is_a_test {
                    self.skill = self.skill.saturating_add(SKILL_PER_WIN).min(MOST_SKILL);
                }
            }
            ScoreEventKind::Lost if stars <= suited && self.last_lost.as_ref() != Some(level) => {
                self.last_lost = Some(level.clone());
                self.skill = self.skill.saturating_sub(1);
            }
            _ => {}
        }
    }

    /// Of two equal results the one without help is better.
    fn add_best(&mut self, level: &LevelId, title: String, Win { moves, par, helped }: Win) {
        let first = Best { title, wins: 0, moves, par, helped, won_without_help: false };
        let best = self.levels.entry(level.to_string()).or_insert(first);
        best.wins = best.wins.saturating_add(1);
        best.par = par.or(best.par);
        best.won_without_help |= !helped || !best.helped;
        if (moves, helped) < (best.moves, best.helped) {
            best.moves = moves;
            best.helped = helped;
        }
    }

    /// Format 1 knew a daily map and a streak's maps only by the titles of their rows, which stay.
    pub(super) fn take_over_format_1(&mut self) {
        for (row, best) in &self.levels {
            if let Some(date) = row.strip_prefix("Daily ").and_then(|date| date.parse().ok()) {
                let win = Some(DailyWin { moves: best.moves, par: best.par });
                self.daily.entry(date).or_insert(DailyResult { tries: 0, helped: best.helped, win });
            }
        }
        let was_won_alone =
            |number: &usize| self.levels.get(&format!("Streak, map {number}")).is_some_and(|best| !best.helped);
        self.longest_streak = (1..=self.levels.len()).take_while(was_won_alone).count();
    }

    pub(super) fn forget_old_help(&mut self, now: u64) {
        self.helped_at.retain(|_, &mut time| now.saturating_sub(time) < HELP_REMEMBERED_SECONDS);
    }

    /// Lately, in any game.
    pub fn has_had_help(&self, level: &LevelId) -> bool {
        self.helped_at.contains_key(level)
    }

    pub fn remembers_any_help(&self) -> bool {
        !self.helped_at.is_empty()
    }

    pub fn best(&self, level: &LevelId) -> Option<&Best> {
        self.levels.get(&level.to_string())
    }

    pub fn suited_stars(&self) -> Stars {
        Stars::above_one(self.skill / SKILL_PER_STAR)
    }

    /// The days in a row whose map was won, up to `today`, or up to yesterday while today's is still open.
    pub fn run_of_days(&self, today: Date) -> usize {
        let last = if self.is_won(today) { Some(today) } else { today.yesterday().ok() };
        std::iter::successors(last, |date| date.yesterday().ok()).take_while(|&date| self.is_won(date)).count()
    }
}
