//! A tournament's totals, and the statistics drawn from them. Totals are whole numbers, so their order of addition
//! cannot change them.

use std::cmp::Ordering;

use serde_json::{Value, json};

use super::Paint;

/// A win shared by one, two, three or four is a whole number of these.
const SHARES_PER_WIN: u64 = 12;
const FITTING_ROUNDS: u32 = 2000;
const MEAN_RATING: f64 = 1500.0;
/// On the Elo scale, a bot that is ten times as strong is rated this much higher.
const RATING_PER_DECADE: f64 = 400.0;

/// One bot's.
#[derive(Clone, Default)]
struct Totals {
    games: u64,
    win_shares: u64,
    score: u64,
    faults: u64,
    /// Against each other bot: 2 for finishing ahead and 1 for level.
    half_points: Vec<u64>,
}

#[derive(Clone)]
pub struct Standings {
    bots: Vec<Totals>,
}

/// What is published about one bot. Rates and means are rounded to four places.
pub struct Summary {
    pub name: String,
    pub games: u64,
    pub wins: f64,
    pub win_rate: f64,
    pub win_rate_interval: [f64; 2],
    pub mean_score: f64,
    pub rating: i64,
    pub faults: u64,
}

impl Standings {
    pub fn new(bots: usize) -> Self {
        let empty = Totals { half_points: vec![0; bots], ..Totals::default() };
        Self { bots: vec![empty; bots] }
    }

    /// `seating` has the bot in each seat.
    pub fn add(&mut self, seating: [usize; 4], end: &Paint, faults: [u32; 4]) {
        let winners = end.leaders();
        for (seat, &bot) in seating.iter().enumerate() {
            let totals = &mut self.bots[bot];
            totals.games += 1;
            if winners.contains(&seat) {
                totals.win_shares += SHARES_PER_WIN / winners.len() as u64;
            }
            totals.score += u64::from(end.scores[seat]);
            totals.faults += u64::from(faults[seat]);
            for (rival_seat, &rival) in seating.iter().enumerate() {
                if rival_seat != seat {
                    totals.half_points[rival] += half_points(end.scores[seat], end.scores[rival_seat]);
                }
            }
        }
    }

    pub fn merged(mut self, other: &Self) -> Self {
        for (totals, more) in self.bots.iter_mut().zip(&other.bots) {
            totals.add(more);
        }
        self
    }

    /// One for each name. Bots past the last name only filled seats.
    pub fn summaries(&self, names: &[&str]) -> Vec<Summary> {
        let ratings = self.ratings();
        names.iter().enumerate().map(|(bot, name)| self.bots[bot].summary(name, ratings[bot])).collect()
    }

    /// A Bradley-Terry fit of who finished ahead of whom, on the Elo scale. All bots start equally strong, and each in
    /// turn is refitted to the others until the strengths have settled.
    fn ratings(&self) -> Vec<f64> {
        let mut strengths = vec![1.0; self.bots.len()];
        for _ in 0..FITTING_ROUNDS {
            for bot in 0..self.bots.len() {
                strengths[bot] = self.refitted_strength(bot, &strengths);
            }
        }
        let logarithms: Vec<_> = strengths.into_iter().map(f64::log10).collect();
        let mean = logarithms.iter().sum::<f64>() / logarithms.len() as f64;
        logarithms.iter().map(|logarithm| MEAN_RATING + RATING_PER_DECADE * (logarithm - mean)).collect()
    }

    /// The strength at which a bot would expect the points that it got. One imagined draw with a bot of strength 1
    /// keeps a perfect record finite.
    fn refitted_strength(&self, bot: usize, strengths: &[f64]) -> f64 {
        let mut won = 1;
        let mut expected_per_strength = 0.0;
        for (rival, rival_totals) in self.bots.iter().enumerate() {
            let won_from_rival = self.bots[bot].half_points[rival];
            let at_stake = won_from_rival + rival_totals.half_points[bot];
            won += won_from_rival;
            expected_per_strength += at_stake as f64 / (strengths[bot] + strengths[rival]);
        }
        expected_per_strength += 2.0 / (strengths[bot] + 1.0);
        won as f64 / expected_per_strength
    }
}

impl Totals {
    fn add(&mut self, more: &Self) {
        self.games += more.games;
        self.win_shares += more.win_shares;
        self.score += more.score;
        self.faults += more.faults;
        for (points, more_points) in self.half_points.iter_mut().zip(&more.half_points) {
            *points += more_points;
        }
    }

    fn summary(&self, name: &str, rating: f64) -> Summary {
        let wins = self.win_shares as f64 / SHARES_PER_WIN as f64;
        let games = self.games.max(1) as f64;
        let interval = if self.games == 0 { [0.0, 1.0] } else { wilson(wins / games, games) };
        Summary {
            name: name.to_owned(),
            games: self.games,
            wins,
            win_rate: to_four_places(wins / games),
            win_rate_interval: interval.map(to_four_places),
            mean_score: to_four_places(self.score as f64 / games),
            rating: rating.round() as i64,
            faults: self.faults,
        }
    }
}

impl Summary {
    /// A whole number of wins is written without a fraction.
    pub fn to_json(&self) -> Value {
        let wins = if self.wins.fract() == 0.0 { json!(self.wins as u64) } else { json!(self.wins) };
        json!({
            "name": self.name,
            "games": self.games,
            "wins": wins,
            "win_rate": self.win_rate,
            "win_rate_interval": self.win_rate_interval,
            "mean_score": self.mean_score,
            "rating": self.rating,
            "faults": self.faults,
        })
    }
}

fn half_points(score: u32, rival_score: u32) -> u64 {
    match score.cmp(&rival_score) {
        Ordering::Less => 0,
        Ordering::Equal => 1,
        Ordering::Greater => 2,
    }
}

fn to_four_places(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

/// Wilson's 95% interval.
pub fn wilson(rate: f64, trials: f64) -> [f64; 2] {
    let spread = 1.96_f64.powi(2) / trials;
    let centre = rate + spread / 2.0;
    let radius = (spread * rate * (1.0 - rate) + spread * spread / 4.0).sqrt();
    [centre - radius, centre + radius].map(|bound| (bound / (1.0 + spread)).clamp(0.0, 1.0))
}
