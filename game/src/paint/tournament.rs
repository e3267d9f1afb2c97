//! Many matches, on every core.

use std::fmt::Write;
use std::time::Duration;

use rand::RngCore;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde_json::Value;

use super::Paint;
use super::referee::{Bot, Referee};
use super::standings::Standings;
use crate::engine::random_stream;
use crate::failure::Failure;
use crate::text::printable;

pub struct Tournament {
    /// At least four.
    pub bots: Vec<Bot>,
    pub start: Paint,
    pub games: u64,
    pub seed: u64,
    pub timeout: Option<Duration>,
}

/// Four games in a row turn one table through the four seats. Tables are dealt from a shuffled deck of the bots, going
/// round it until each has sat at four, and then it is shuffled again.
pub fn seating(bots: usize, game: u64, seed: u64) -> [usize; 4] {
    let (table, tables_per_deck) = (game / 4, if bots.is_multiple_of(4) { bots / 4 } else { bots } as u64);
    let mut deck: Vec<_> = (0..bots).collect();
    deck.shuffle(&mut random_stream(seed, 2 * (table / tables_per_deck)));
    std::array::from_fn(|seat| {
        deck[((4 * (table % tables_per_deck) + (seat as u64 + game) % 4) % bots as u64) as usize]
    })
}

impl Tournament {
    pub fn play(&self, finished_one: impl Fn() + Sync) -> Result<Standings, Failure> {
        let play = |mut standings: Standings, game: u64| {
            let (seating, mut paint) = (seating(self.bots.len(), game, self.seed), self.start.clone());
            let seed = random_stream(self.seed, 2 * game + 1).next_u32().into();
            let mut referee = Referee::seat(seating.map(|bot| &self.bots[bot]), &paint, seed, self.timeout)?;
            referee.play_out(&mut paint, drop)?;
            standings.add(seating, &paint, referee.reports.each_ref().map(super::referee::Report::faults));
            finished_one();
            Ok(standings)
        };
        let empty = || Standings::new(self.bots.len());
        let games = (0..self.games as usize).into_par_iter().with_max_len((self.games as usize / 500).max(1));
        games.map(|game| game as u64).try_fold(empty, play).try_reduce(empty, |a, b| Ok(a.merged(b)))
    }
}

/// The objects of `--json` as a table, the best first.
pub fn table(mut bots: Vec<Value>) -> String {
    let number = |value: &Value| value.as_f64().unwrap_or(0.0);
    bots.sort_by(|a, b| number(&b["win_rate"]).total_cmp(&number(&a["win_rate"])));
    let name = |bot: &Value| printable(bot["name"].as_str().unwrap_or_default());
    let width = bots.iter().map(|bot| name(bot).chars().count()).max().unwrap_or(0).max(3);
    let mut table = format!("{:width$}   games     wins    rate   95% interval  mean score  rating  faults\n", "bot");
    for bot in &bots {
        let [games, wins, score, rating, faults] =
            ["games", "wins", "mean_score", "rating", "faults"].map(|key| number(&bot[key]));
        let [rate, low, high] = [&bot["win_rate"], &bot["win_rate_interval"][0], &bot["win_rate_interval"][1]]
            .map(|share| 100.0 * number(share));
        let _ = writeln!(
            table,
            "{:width$} {games:7} {wins:8.1} {rate:6.1}% {low:6.1} to {high:4.1} {score:11.1} {rating:7} {faults:7}",
            name(bot)
        );
    }
    table
}
