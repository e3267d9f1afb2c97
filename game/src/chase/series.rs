//! Where a game's maps come from: files, one seed after another, the date, or an ever harder streak.

use serde::{Deserialize, Serialize};

use super::Chase;
use super::generate::Difficulty;
use super::parameters::Parameters;
use super::recipe::Recipe;
use crate::engine::{Campaign, Gate, Level, Origin, Session};
use crate::play::{Game, Generator};
use crate::text::{counted, shell_word};

/// So that the map after a daily one is not tomorrow's.
const PAST_ALL_DATES: u64 = 100_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "series", rename_all = "lowercase")]
pub enum Series {
    Single(Recipe),
    Daily(Recipe),
    Streak,
    /// What a record means that names no series.
    #[serde(untagged)]
    Files(NoOptions),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoOptions {}

impl Series {
    pub const FILES: Self = Self::Files(NoOptions {});

    pub fn campaign(self) -> Campaign {
        match self {
            Self::Files(_) => Campaign::List(Gate::AnyEnding),
            Self::Single(_) => Campaign::Single,
            Self::Daily(_) => Campaign::Daily,
            Self::Streak => Campaign::Streak,
        }
    }

    pub fn game(self, first: Level<Chase>) -> Game<Chase> {
        Game::new(Session::single(first), &self)
    }

    /// The recipe of the level with this number.
    fn recipe(self, number: usize) -> Recipe {
        match self {
            Self::Single(recipe) | Self::Daily(recipe) => recipe,
            Self::Streak => streak_recipe(number),
            Self::Files(_) => Recipe::STANDARD,
        }
    }

    /// How a streak ended, and the command that plays the current map again.
    pub fn epilogue(self, session: &Session<Chase>) -> Vec<String> {
        let mut lines = Vec::new();
        if self == Self::Streak && session.status().is_lost() {
            lines.push(format!("Your streak ended after {}.", counted(session.number() - 1, "map")));
        }
        let command = match &session.level().origin {
            Origin::Generated(generated) => self.recipe(session.number()).command(generated.seed),
            Origin::File { path, number } => format!("game --level {} --number {number}", shell_word(path)),
            Origin::Text => return lines,
        };
        lines.push(format!("This map: {command}"));
        lines
    }
}

fn seed_after(session: &Session<Chase>, stride: u64) -> u64 {
    session.level().generated().map_or(0, |generated| generated.seed).wrapping_add(stride)
}

impl Generator<Chase> for Series {
    fn earned_level(&self, won: &Session<Chase>) -> Level<Chase> {
        streak(won.number() + 1, seed_after(won, 1))
    }

    fn new_game(&self, left: &Session<Chase>) -> Game<Chase> {
        let recipe = self.recipe(1);
        match self {
            Self::Streak => Self::Streak.game(streak(1, seed_after(left, 1))),
            Self::Daily(_) => Self::Single(recipe).game(recipe.make(seed_after(left, PAST_ALL_DATES))),
            Self::Single(_) | Self::Files(_) => Self::Single(recipe).game(recipe.make(seed_after(left, 1))),
        }
    }
}

/// Its seed is the UTC date, as in 20261225. Only the standard one has a row of its own in the scores.
pub fn daily(recipe: Recipe, days_since_1970: u64) -> Level<Chase> {
    let (year, month, day) = date(days_since_1970);
    let mut level = recipe.make(year * 10_000 + month * 100 + day);
    level.title = format!("Daily {year}-{month:02}-{day:02}");
    if recipe == Recipe::STANDARD {
        score_under_title(&mut level);
    }
    level
}

fn date(mut days: u64) -> (u64, u64, u64) {
    let mut year = 1970_u64;
    let mut month = 1;
    loop {
        let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let length = [31, 28 + u64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month as usize - 1];
        if days < length {
            return (year, month, days + 1);
        }
        days -= length;
        year += month / 12;
        month = month % 12 + 1;
    }
}

fn score_under_title(level: &mut Level<Chase>) {
    if let Origin::Generated(generated) = &mut level.origin {
        generated.group.clone_from(&level.title);
    }
}

fn streak_recipe(stage: usize) -> Recipe {
    let size = (8 + 2 * stage.min(11)) as u16;
    let difficulty = match stage {
        ..=1 => Difficulty::Easy,
        2..=4 => Difficulty::Normal,
        _ => Difficulty::Hard,
    };
    let parameters = Parameters { size, enemies: 1 + stage.min(39), walls: usize::from(size) + 2 * stage.min(39) };
    Recipe { parameters, difficulty }
}

/// `stage` counts from 1.
pub fn streak(stage: usize, seed: u64) -> Level<Chase> {
    let mut level = streak_recipe(stage).make(seed);
    level.title = format!("Streak, map {stage}");
    level.intro = "Each map is harder than the last, and the first loss ends the streak.".into();
    score_under_title(&mut level);
    level
}

#[cfg(test)]
mod tests {
    use super::date;

    #[test]
    fn days_become_dates_across_leap_years() {
        assert_eq!([0, 11_016, 20_812, 47_541].map(date), [(1970, 1, 1), (2000, 2, 29), (2026, 12, 25), (2100, 3, 1)]);
    }
}
