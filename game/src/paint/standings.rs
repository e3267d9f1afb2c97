//! A tournament's totals, and the statistics drawn from them. Totals are whole numbers, so their order of addition
//! cannot change them.

use serde_json::{Value, json};

use super::Paint;

/// A win shared by one, two, three or four is a whole number of these.
const SHARES: u64 = 12;

#[derive(Clone, Default)]
struct Row {
    games: u64,
    shares: u64,
    score: u64,
    faults: u64,
    /// Against each other bot: 2 for finishing ahead and 1 for level.
    half_points: Vec<u64>,
}

#[derive(Clone)]
pub struct Standings(Vec<Row>);

impl Standings {
    pub fn new(bots: usize) -> Self {
        Self(vec![Row { half_points: vec![0; bots], ..Row::default() }; bots])
    }

    /// `seating` has the bot in each seat.
    pub fn add(&mut self, seating: [usize; 4], end: &Paint, faults: [u32; 4]) {
        let winners = end.leaders();
        for (seat, &bot) in seating.iter().enumerate() {
            let row = &mut self.0[bot];
            row.games += 1;
            row.shares += if winners.contains(&seat) { SHARES / winners.len() as u64 } else { 0 };
            row.score += u64::from(end.scores[seat]);
            row.faults += u64::from(faults[seat]);
            for other in (0..4).filter(|&other| other != seat) {
                row.half_points[seating[other]] += (end.scores[seat].cmp(&end.scores[other]) as i64 + 1) as u64;
            }
        }
    }

    pub fn merged(mut self, other: Self) -> Self {
        for (row, more) in self.0.iter_mut().zip(other.0) {
            (row.games, row.shares) = (row.games + more.games, row.shares + more.shares);
            (row.score, row.faults) = (row.score + more.score, row.faults + more.faults);
            row.half_points.iter_mut().zip(more.half_points).for_each(|(points, more)| *points += more);
        }
        self
    }

    /// A Bradley-Terry fit of who finished ahead of whom, on the Elo scale around 1500. One imagined draw with an
    /// average bot keeps a perfect record finite.
    fn ratings(&self) -> Vec<f64> {
        let mut strengths = vec![1.0_f64; self.0.len()];
        for _ in 0..2000 {
            for (bot, row) in self.0.iter().enumerate() {
                let meetings = |other: usize| (row.half_points[other] + self.0[other].half_points[bot]) as f64;
                let expected: f64 =
                    (0..self.0.len()).map(|other| meetings(other) / (strengths[bot] + strengths[other])).sum();
                strengths[bot] =
                    (row.half_points.iter().sum::<u64>() as f64 + 1.0) / (expected + 2.0 / (strengths[bot] + 1.0));
            }
        }
        let mean = strengths.iter().map(|strength| strength.log10()).sum::<f64>() / strengths.len() as f64;
        strengths.iter().map(|strength| 1500.0 + 400.0 * (strength.log10() - mean)).collect()
    }

    /// One object for each name. Bots past the last name only filled seats.
    pub fn to_json(&self, names: &[&str]) -> Vec<Value> {
        let rounded = |value: f64| (value * 1e4).round() / 1e4;
        let object = |((name, row), rating): ((&&str, &Row), f64)| {
            let (wins, games) = (row.shares as f64 / SHARES as f64, row.games.max(1) as f64);
            json!({
                "name": name,
                "games": row.games,
                "wins": if row.shares.is_multiple_of(SHARES) { json!(row.shares / SHARES) } else { json!(wins) },
                "win_rate": rounded(wins / games),
                "win_rate_interval": if row.games == 0 { [0.0, 1.0] } else { wilson(wins / games, games).map(rounded) },
                "mean_score": rounded(row.score as f64 / games),
                "rating": rating.round() as i64,
                "faults": row.faults,
            })
        };
        names.iter().zip(&self.0).zip(self.ratings()).map(object).collect()
    }
}

/// Wilson's 95% interval.
pub fn wilson(rate: f64, trials: f64) -> [f64; 2] {
    let spread = 1.96_f64.powi(2) / trials;
    let radius = (spread * rate * (1.0 - rate) + spread * spread / 4.0).sqrt();
    [-radius, radius].map(|off| ((rate + spread / 2.0 + off) / (1.0 + spread)).clamp(0.0, 1.0))
}
