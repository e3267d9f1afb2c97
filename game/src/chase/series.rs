//! Maps that belong together: the daily one, and the ever harder ones of a streak.

use super::Chase;
use super::generate::Difficulty;
use super::parameters::Parameters;
use super::recipe::Recipe;
use crate::engine::{Level, Sequel, Status};

const DAILY: &str = "Daily";
/// So that the map after a daily one is not tomorrow's.
const PAST_ALL_DATES: u64 = 100_000_000;
const STREAK: &str = "streak";

/// Its seed is the UTC date, as in 20261225.
pub fn daily(recipe: Recipe, days_since_1970: u64) -> Level<Chase> {
    let (year, month, day) = date(days_since_1970);
    let level = Recipe { seed: year * 10_000 + month * 100 + day, ..recipe }.make();
    let is_standard = (recipe.parameters, recipe.difficulty) == (Parameters::DEFAULT, Difficulty::Normal);
    titled(level, format!("{DAILY} {year}-{month:02}-{day:02}"), is_standard)
}

fn date(mut days: u64) -> (u64, u64, u64) {
    let (mut year, mut month) = (1970_u64, 1);
    loop {
        let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let length = [31, 28 + u64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month as usize - 1];
        let Some(left) = days.checked_sub(length) else { return (year, month, days + 1) };
        (days, year, month) = (left, year + month / 12, month % 12 + 1);
    }
}

fn titled(mut level: Level<Chase>, title: String, has_own_score: bool) -> Level<Chase> {
    level.tags.extend(has_own_score.then(|| ("series".into(), title.clone())));
    Level { title, ..level }
}

/// `stage` counts from 1.
pub fn streak(stage: usize, seed: u64) -> Level<Chase> {
    let size = (8 + 2 * stage.min(11)) as u16;
    let difficulty = match stage {
        ..=1 => Difficulty::Easy,
        2..=4 => Difficulty::Normal,
        _ => Difficulty::Hard,
    };
    let parameters = Parameters { size, enemies: 1 + stage.min(39), walls: usize::from(size) + 2 * stage.min(39) };
    let mut level = titled(Recipe { parameters, difficulty, seed }.make(), format!("Streak, map {stage}"), true);
    level.tags.insert(STREAK.into(), stage.to_string());
    Level { intro: "Each map is harder than the last, and the first loss ends the streak.".into(), ..level }
}

pub fn streak_stage(level: &Level<Chase>) -> Option<usize> {
    level.tags.get(STREAK)?.parse().ok()
}

pub fn sequel(level: &Level<Chase>, status: Status) -> Option<Sequel<Chase>> {
    let recipe = Recipe::of(level)?;
    let stride = if level.title.starts_with(DAILY) { PAST_ALL_DATES } else { 1 };
    let next = Recipe { seed: recipe.seed.wrapping_add(stride), ..recipe };
    let (is_earned, stage) = match (streak_stage(level), status) {
        (Some(_), Status::Playing) => return None,
        (Some(stage), Status::Won) => (true, Some(stage.saturating_add(1))),
        (stage, _) => (false, stage.map(|_| 1)),
    };
    Some(Sequel {
        is_earned,
        make: Box::new(move || stage.map_or_else(|| next.make(), |stage| streak(stage, next.seed))),
    })
}

#[cfg(test)]
mod tests {
    use super::date;

    #[test]
    fn days_become_dates_across_leap_years() {
        assert_eq!([0, 11_016, 20_812, 47_541].map(date), [(1970, 1, 1), (2000, 2, 29), (2026, 12, 25), (2100, 3, 1)]);
    }
}
